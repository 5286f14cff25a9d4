import asyncio
import re
import subprocess
import sys

import pytest

from screens.cli.cases import collect
from screens.library import bundled
from simulator.analysis.coverage import measure
from simulator.common.events import EVENTS
from simulator.init.adoption import policy_files
from simulator.scenario.load import load_scenario
from simulator.scenario.steps import walk
from simulator.session.options import Options
from simulator.test.suite import Workspaces, run_suite
from simulator.trace.entries import Fired
from tests.support import ROOT, hooksim, on, write_files

POLICIES = [name for name in bundled() if name != "everyday"]


def test_the_gallery_passes_fires_every_event_and_runs_no_hook_of_the_users(home, tmp_path):
    write_files(home, {".claude/settings.json": {"hooks": on("SessionStart", f"touch {tmp_path}/fired")}})
    with Workspaces() as workspaces:
        results = asyncio.run(run_suite(collect(POLICIES, [], Options()), workspaces, 4, lambda _: None))
    assert {r.case.label: r.error or r.trace.failures() for r in results if not r.passed} == {}
    traces = [result.trace for result in results if result.case.label != "broken"]
    assert {event.event for trace in traces for event in trace.of(Fired) if event.runs} == set(EVENTS)
    coverage = measure(traces)
    assert (coverage.never_fired, coverage.never_refused, coverage.never_worked) == ([], [], [])
    assert not (tmp_path / "fired").exists()


@pytest.mark.parametrize("name", bundled())
def test_each_is_captioned_and_listed_in_the_docs(name):
    scenario = load_scenario(bundled()[name])
    assert scenario.description and scenario.session.permission_mode
    assert sum(bool(item.caption) for item, _ in walk(scenario.steps)) >= 3
    assert f"`{name}`" in (ROOT / "docs/gallery.md").read_text()


@pytest.mark.parametrize("name", POLICIES)
def test_a_copied_policy_passes_its_scenario_and_the_probe(name, tmp_path):
    project = write_files(tmp_path / "my app", {"README.md": "Mine"})
    assert hooksim("init", "--from", name, cwd=project).returncode == 0
    tested = hooksim("test", cwd=project)
    assert tested.returncode == 0 and f".claude/scenarios/{name}.yaml" in tested.stdout, tested.stdout
    probed = hooksim("check", "--probe", cwd=project)
    assert probed.returncode == (name == "broken"), probed.stdout + probed.stderr


def test_the_everyday_session_reaches_a_guard_a_formatter_and_a_stop_hook(tmp_path):
    hooks = {
        **on("PreToolUse", "grep -q 'push --force' && { echo No >&2; exit 2; } || true", matcher="Bash"),
        **on("PostToolUse", 'sed -i.bak "s/\'/\\"/g" hooksim-demo/greeting.py', matcher="Edit|Write"),
        **on("Stop", "grep -q 'stop_hook_active\":true' || { echo Test >&2; exit 2; }"),
    }
    write_files(tmp_path, {".claude/settings.json": {"hooks": hooks}})
    done = hooksim("test", "everyday", cwd=tmp_path)
    assert done.returncode == 0 and "3 of 3 hooks ran without error" in done.stdout
    assert done.stdout.count("refused only where nothing is expected") == 2
    assert "invalid" not in hooksim("run", "everyday", cwd=tmp_path).stdout


def test_the_scripts_are_strictly_typed(tmp_path):
    scripts = sorted(ROOT.glob("scenarios/*/project/.claude/hooks/*.py"))
    command = [sys.executable, "-m", "mypy", "--strict", "--cache-dir", tmp_path, *scripts]
    checked = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert scripts and checked.returncode == 0, checked.stdout


def test_no_hook_needs_an_execute_bit_or_jq():
    for name in POLICIES:
        files = policy_files(bundled()[name])
        assert set(re.findall(rb'"command": "(\S+)', files[".claude/settings.json"])) <= {b"sh", b"python3"}
        assert not any(re.search(rb"\bjq\b", content) for content in files.values())

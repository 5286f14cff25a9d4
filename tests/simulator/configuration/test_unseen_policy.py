"""Policy that no settings file shows: hooks modules, a server's, macOS's preferences, and settings given inline."""

import json
import os
import plistlib
from pathlib import Path

import pytest

from screens.cli import execute
from simulator.check.stock_sessions import Stock
from simulator.check.trials import trials_of
from simulator.session.inspection import inspect_project
from simulator.session.options import Options
from simulator.trace.entries import Configured
from tests.support import on, played, write_files

PLUGIN = {
    "guard/.claude-plugin/plugin.json": {"name": "guard"},
    "guard/hooks/hooks.json": {"modules": ["./register.js"]},
    "guard/hooks/register.js": "export function register(on) { on('tool.call', () => ({deny: 'no'})) }",
}
ALLOWED = """
session: {mode: print, plugins: [guard]}
steps:
  - user: go
  - tools: [{Bash: {command: echo two}, expect: allowed}]
"""


@pytest.fixture
def managed():
    return Path(os.environ["HOOKSIM_MANAGED_DIR"])


def configured(project, **options):
    return inspect_project(Options(project=project, **options)).of(Configured)[0]


def running(project, **options):
    return [hook.text for hook in configured(project, **options).hooks if not hook.off]


def test_no_expectation_passes_while_a_module_could_change_it(tmp_path):
    trace = played(ALLOWED, project=write_files(tmp_path, PLUGIN), is_test=True)
    (failure,) = trace.failures()
    assert "not known" in failure.happened
    assert "register.js" in failure.happened


def test_no_trial_is_known_while_a_module_is_loaded(tmp_path):
    trace = played(ALLOWED, project=write_files(tmp_path, PLUGIN))
    assert [trial.result for trial in trials_of(trace, Stock("one call", {}))] == ["not known"]


@pytest.mark.parametrize(
    "command",
    [
        ["audit", "--bash", "rm -rf build"],
        ["compare", "s.yaml", "--against", "none", "--exit-code"],
        ["compare", "s.yaml", "--against", ".", "--audit"],
    ],
)
def test_no_audit_or_comparison_is_green_while_a_module_is_loaded(tmp_path, monkeypatch, capsys, command):
    rules = {".claude/settings.json": {"permissions": {"deny": ["Bash(rm *)"]}}, "s.yaml": "steps: [{user: go}]"}
    monkeypatch.chdir(write_files(tmp_path, PLUGIN | rules))
    monkeypatch.setattr("screens.cli.running.prepare_containment", lambda options: None)
    assert execute([*command, "--plugin-dir", "guard"]) == 1
    assert "hooksim does not play" in capsys.readouterr().out


def test_nothing_is_known_beside_a_policy_helper(tmp_path, managed, monkeypatch, capsys):
    write_files(managed, {"managed-settings.json": {"policyHelper": {}}})
    rules = {".claude/settings.json": {"permissions": {"deny": ["Bash(rm *)"]}}}
    monkeypatch.chdir(write_files(tmp_path, rules))
    monkeypatch.setattr("screens.cli.running.prepare_containment", lambda options: None)
    trace = played("steps: [{user: go}, {tools: [{Bash: rm a, expect: denied}]}]", project=tmp_path, is_test=True)
    assert [check.happened for check in trace.failures()] == ["not known, since hooksim does not play the policyHelper"]
    assert [trial.result for trial in trials_of(trace, Stock("one call", {}))] == ["not known"]
    assert execute(["audit", "--bash", "rm -rf build"]) == 1
    assert "the policyHelper" in capsys.readouterr().out


def test_a_module_that_is_switched_off_leaves_no_doubt(tmp_path):
    write_files(tmp_path, PLUGIN | {".claude/settings.json": {"disableAllHooks": True}})
    trace = played(ALLOWED, project=tmp_path, is_test=True)
    assert (trace.failures(), trace.of(Configured)[0].modules) == ([], [])


@pytest.mark.parametrize("command", ["hooks", "check"])
def test_a_module_is_listed(tmp_path, capsys, command):
    write_files(tmp_path, PLUGIN)
    assert execute([command, "--project", str(tmp_path), "--plugin-dir", str(tmp_path / "guard")]) == 0
    said = capsys.readouterr().out
    assert "register.js" in said
    assert "No hooks" not in said


def test_the_strongest_managed_source_alone_is_used(tmp_path, home, managed, monkeypatch):
    write_files(managed, {"managed-settings.json": {"hooks": on("Stop", "file")}})
    assert (running(tmp_path), configured(tmp_path).lacks_server_policy) == (["file"], True)
    profile = plistlib.dumps({"hooks": on("Stop", "profile")}, fmt=plistlib.FMT_BINARY)
    (managed / "com.anthropic.claudecode.plist").write_bytes(profile)
    write_files(home, {".claude/remote-settings.json": {}})
    assert (running(tmp_path), configured(tmp_path).lacks_server_policy) == (["profile"], False)
    write_files(home, {".claude/remote-settings.json": {"hooks": on("Stop", "server")}})
    assert running(tmp_path) == ["server"]
    assert [problem.name for problem in configured(tmp_path).problems] == ["not-loaded", "not-loaded"]
    assert running(tmp_path, shared_only=True) == []
    monkeypatch.setenv("CLAUDE_CODE_USE_BEDROCK", "1")
    assert running(tmp_path) == ["profile"]


def test_policy_that_cannot_be_read_is_named(tmp_path, managed):
    write_files(managed, {"com.anthropic.claudecode.plist": "<plist", "managed-settings.json": {"policyHelper": {}}})
    assert {problem.name for problem in configured(tmp_path).problems} == {"unreadable-file", "policy-not-read"}


def test_settings_may_be_given_inline(tmp_path, capsys):
    execute(["hooks", "--json", "--project", str(tmp_path), "--settings", json.dumps({"hooks": on("Stop", "echo é")})])
    (hook,) = json.loads(capsys.readouterr().out)["entries"][0]["hooks"]
    assert (hook["source"], hook["text"]) == ("flag", "echo é")
    assert not Path(hook["location"]["file"]).parent.exists()
    with pytest.raises(SystemExit, match="2"):
        execute(["hooks", "--settings", "{hooks}"])
    assert "not valid JSON" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("rule", "loads"),
    [
        ({"source": "github", "repo": "acme/shop"}, True),
        ({"source": "github", "repo": "acme/*"}, True),
        ({"source": "github", "repo": "acme/other"}, False),
        ({"source": "github", "repo": "acme/shop", "ref": "v1"}, False),
        ({"source": "hostPattern", "hostPattern": r"^github\.com$"}, True),
        ({"source": "hostPattern", "hostPattern": "("}, False),
    ],
)
def test_an_allowlist_of_marketplaces(tmp_path, home, managed, rule, loads):
    source = {"source": "git", "url": "git@github.com:acme/shop.git"}
    write_files(tmp_path, {"tidy/hooks/hooks.json": {"hooks": on("Stop", "tidy")}})
    files = {
        "settings.json": {"enabledPlugins": {"tidy@shop": True}},
        "plugins/known_marketplaces.json": {"shop": {"source": source}},
        "plugins/installed_plugins.json": {"plugins": {"tidy@shop": [{"installPath": str(tmp_path / "tidy")}]}},
    }
    write_files(home / ".claude", files)
    write_files(managed, {"managed-settings.json": {"strictKnownMarketplaces": [rule]}})
    assert running(tmp_path) == (["tidy"] if loads else [])


def test_rules_that_managed_settings_set_aside_are_not_listed_as_in_force(tmp_path, managed):
    write_files(tmp_path, {".claude/settings.json": {"permissions": {"deny": ["Bash(rm *)"]}}})
    policy = {"allowManagedPermissionRulesOnly": True, "permissions": {"deny": ["WebFetch"]}}
    write_files(managed, {"managed-settings.json": policy})
    assert configured(tmp_path).rules["deny"] == ["WebFetch"]

"""Small projects that rebuild public bug reports: each gets its finding, and its corrected twin is clean."""

import os
import shutil
import subprocess

import pytest

from simulator.analysis.diagnosis import diagnose
from simulator.check.checkup import Checkup
from simulator.check.mending import plan
from simulator.session.options import Options
from simulator.trace.entries import Fired, Note, Reply
from tests.support import ROOT, played, write_files
from tests.support.checking import SETTINGS, probed

pytestmark = pytest.mark.needs("jq", "bash", "node", "git")

GUARD, H = ".claude/hooks/guard.sh", ".claude/h.sh"
FIX = "the finding's own edit"
ASKS = '"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "ask"}'
ANY_PUSH = ('grep -q "git push"', "grep -qw push")
# How it is seen; its findings; words that they say; and the corrections, each a file, an old text and a new one.
CASES = {
    "crlf-via-bash": ("check", ["cannot-start error"], "Windows line ends", FIX),
    "env-file-for-later-hooks": (
        *("check", ["env-file-misses-hooks hint"], "TEAM_STRICT"),
        [
            (SETTINGS, '"permissions"', '"env": {"TEAM_STRICT": "1"}, "permissions"'),
            (".claude/hooks/setup.sh", "TEAM_", ""),
        ],
    ),
    "false-loop-hint": ("check", [], "", []),
    "false-not-loaded": ("check", ["not-loaded hint"], "were not checked", [(SETTINGS, "true", "false")]),
    "false-relative-path-launcher": ("s.yaml", [], "", []),
    "fix-disables-stop-gate": ("scenario.yaml", ["stop-hook-loops error"], "stop_hook_active", FIX),
    "gnu-only-timeout": (
        *("check", ["not-on-every-system hint"], "`timeout` (not on macOS) and `grep -P` (not on macOS)"),
        [(GUARD, "timeout 5 ", ""), (GUARD, "-qP", "-qE")],
    ),
    "hook-starts-claude": ("check", ["hook-starts-claude warning"], "summarize.sh again", FIX),
    "miss-advice-nobody-reads": (
        *("probe", ["claude-is-not-told warning"] * 2, "regenerate the stubs"),
        [
            (H, '";;', '" >&2; exit 2;;'),
            (SETTINGS, 'echo \\"Please', "jq -n '{systemMessage: \\\"Please"),
            (SETTINGS, " >&2", "}'"),
        ],
    ),
    "miss-ask-with-exit-2": (
        *("probe", ["exit-2-overrides-json error", "guard-misses-a-spelling warning"], "Exit 2 overrides the `ask`"),
        [(H, "exit 2", "exit 0"), (H, *ANY_PUSH)],
    ),
    "miss-exit-1-after-write": ("check", ["exit-1-does-not-block hint"], "not even told", FIX),
    "miss-field-two-json-reads": ("check", ["unknown-payload-field hint"], "file_path", FIX),
    "miss-guard-leaks": (
        *("probe", ["guard-misses-a-spelling warning"], "`git -C . push --force`"),
        [(H, '*"git push --force"*', '*push*" -f"* | *push*--force* | *push*" +"*')],
    ),
    "miss-side-door-unrelated-rule": (
        *("check", ["file-guard-misses-bash hint"], "Edit(.env)"),
        [(SETTINGS, '"Bash(shutdown:*)"', '"Bash(shutdown:*)", "Edit(.env)"')],
    ),
    "miss-static-output-shape": (
        *("check", ["wrong-output-shape hint"], '"permissionDecision": "ask"'),
        [(H, '"decision": "ask"', ASKS)],
    ),
    "nested-settings": (
        *("check", ["nested-settings hint"], "only when Claude Code starts in that folder"),
        [("packages/web/" + SETTINGS, '"hooks": {', '"unused": {')],
    ),
    "osc-to-dev-tty": (
        *("check", ["no-terminal hint"], "/dev/tty"),
        [(".claude/hooks/notify.sh", "> /dev/tty", "| jq -Rs '{terminalSequence: .}'")],
    ),
    "precompact-always-blocks": (
        *("probe", ["compaction-always-blocked warning"], "Prompt is too long"),
        [(".claude/hooks/save.sh", "compacted\"}'", "compacted\"}' > notes")],
    ),
    "miss-dead-deny-rules": ("check", ["rule-never-matches warning"] * 3, "does not match `touch -c`", FIX),
    "miss-useless-allow-rules": (
        *("check", ["invalid-rule error", "rule-is-overridden warning"], "overridden by the deny rule `Read(./key*)`"),
        [(SETTINGS, "Bash:*", "Bash"), (SETTINGS, "./key*", "./key*.pem")],
    ),
    "rule-invalid": (
        *("check", ["invalid-rule error"] * 5, "WebFetch(domain:evil.example)"),
        [
            (SETTINGS, *pair)
            for pair in (
                ("(:*)", "(ls:*)"),
                ("bash", "Bash"),
                ('h *"', 'h *)"'),
                ("(DROP", "(sql:DROP"),
                ("https://evil.example/*", "domain:evil.example"),
            )
        ],
    ),
    "rule-single-slash": (
        "check",
        [*["rule-means-otherwise warning"] * 2, "rule-never-matches warning"],
        "needs //",
        FIX,
    ),
    "session-end-budget": (
        *("probe", ["hook-times-out warning"], "A plugin's `timeout` does not raise SessionEnd's budget of 1.5 s"),
        [("flush.sh", "sleep 3.4", "")],
    ),
    "transcript-as-plain-text": (
        *("check", ["transcript-is-json-lines hint"], "JSONL"),
        [(".claude/hooks/capture.sh", "grep -c '^Human:'", """jq -s 'map(select(.type == "user")) | length'""")],
    ),
    "worktree-branch-guard": ("scenario.yaml", ["asks-the-main-checkout hint"], "still the main checkout", FIX),
    "worktree-create-prints-json": (
        *("probe", ["worktree-not-created error"], "gives no folder"),
        [(".claude/hooks/note.sh", """'{"decision":"approve","reason":"state is ready"}'""", '"$PWD/.claude/state"')],
    ),
    "wrong-fix-dotted-key": ("check", ["unknown-payload-field hint"], "e.get('tool_input', {}).get('file_path')", FIX),
}


def copy_of(name, tmp_path):
    project = shutil.copytree(ROOT / "tests/fixtures/checking" / name, tmp_path / name)
    if name.startswith("worktree"):
        commit = "git init -qb main && git add . && git -c user.name=T -c user.email=t@example.com commit -qm Start"
        subprocess.run(commit, shell=True, cwd=project, check=True)
    return project


def play(project, scenario="scenario.yaml"):
    return played((project / scenario).read_text(), project=project)


def findings_of(project, how="check"):
    plugins = (project,) if (project / ".claude-plugin").is_dir() else ()
    traces = [] if how == "check" else probed(project, plugins).traces if how == "probe" else [play(project, how)]
    return Checkup(Options(project=project, plugin_dirs=plugins)).findings(traces)


def names(findings):
    return [f"{finding.name} {finding.severity}" for finding in findings]


def correct(project, findings, corrections):
    if corrections is FIX:
        for mending in plan(findings, [project]):
            mending.write()
        return
    for name, old, new in corrections:
        text = (project / name).read_text()
        assert old in text
        (project / name).write_text(text.replace(old, new))


@pytest.mark.parametrize("name", CASES)
def test_the_fault_is_named_and_its_corrected_twin_is_clean(tmp_path, name):
    how, expected, words, corrections = CASES[name]
    project = copy_of(name, tmp_path)
    findings = findings_of(project, how)
    assert names(findings) == expected
    assert words in " ".join(f"{finding.message} {finding.fix}" for finding in findings)
    correct(project, findings, corrections)
    assert findings_of(project, how) == []


def test_the_mended_stop_gate_still_blocks_the_first_stop(tmp_path):
    project = copy_of("fix-disables-stop-gate", tmp_path)
    correct(project, diagnose(play(project)), FIX)
    assert [fired.decision for fired in play(project).of(Fired) if fired.event == "Stop"] == ["block", None]


def test_without_timeout_the_guard_is_said_to_refuse_even_ls(tmp_path):
    project = copy_of("gnu-only-timeout", tmp_path)
    correct(project, [], [(GUARD, "timeout 5", "no-such-timeout 5")])
    assert "refuses-everything warning" in names(findings_of(project, "probe"))


def test_node_from_a_version_manager_alone(tmp_path, home, monkeypatch):
    project, managed = copy_of("node-from-nvm", tmp_path), home / ".nvm/versions/node/v22.1.0/bin"
    write_files(managed, {"node": "#!/bin/sh\n"})
    monkeypatch.setenv("PATH", f"{managed}{os.pathsep}{os.environ['PATH']}")
    assert findings_of(project) == []
    monkeypatch.setenv("PATH", str(managed))
    assert names(findings_of(project)) == ["needs-a-version-manager warning"]


def test_the_probe_gets_past_a_guard_that_refuses_every_write(tmp_path):
    probe = probed(copy_of("init-guard-blocks-draft", tmp_path))
    assert any(fired.event == "PostToolUse" and fired.runs for trace in probe.traces for fired in trace.of(Fired))
    assert probe.notes == []


def test_json_from_a_worktree_hook_is_not_called_a_part_of_stdout(tmp_path):
    trace = play(copy_of("worktree-create-prints-json", tmp_path))
    assert names(diagnose(trace)) == ["worktree-not-created error"]
    assert "not all of stdout" not in str(trace.of(Fired))


def test_the_story_shows_what_a_hook_exported(tmp_path):
    notes = [note.text for note in play(copy_of("env-file-for-later-hooks", tmp_path)).of(Note)]
    assert sum(note.endswith("export TEAM_STRICT=1") for note in notes) == 1


def test_a_full_context_that_may_not_be_compacted_ends_the_turn(tmp_path):
    trace = play(copy_of("precompact-always-blocks", tmp_path))
    assert trace.of(Reply)[-1].text == "Prompt is too long"
    assert [fired.event for fired in trace.of(Fired) if fired.event in ("PreCompact", "Stop")][-1] == "PreCompact"

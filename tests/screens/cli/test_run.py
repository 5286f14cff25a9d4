import json
import os
import pty
import re
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from simulator.common import version
from tests.support import HOOKSIM, ROOT, hooksim, on, write_files
from tests.support.processes import eventually, is_alive
from tests.support.sessions import around


@pytest.fixture
def scratch(tmp_path_factory, monkeypatch):
    """Where workspaces are made."""
    folder = tmp_path_factory.mktemp("scratch")
    monkeypatch.setenv("TMPDIR", str(folder))
    return folder


def saved(folder, text):
    (folder / "s.yaml").write_text(text)
    return folder


def expecting(outcome):
    return around(
        "echo '[/no] list[int]' >&2; exit 2", steps=[{"user": "go"}, {"tools": [{"Bash": "ls", "expect": outcome}]}]
    )


def test_the_story_says_who_decided_and_keeps_text_as_text(tmp_path, scratch):
    done = hooksim("run", "s.yaml", cwd=saved(tmp_path, expecting("denied")))
    assert (done.returncode, done.stderr, list(scratch.iterdir())) == (0, "", [])
    assert all(part in done.stdout for part in ("✗ Denied by echo", "[/no] list[int]", "1 of 1 expectation held"))


def test_a_failed_expectation_exits_1_and_bad_input_2(tmp_path):
    failed = hooksim("run", "s.yaml", "--json", cwd=saved(tmp_path, expecting("allowed")))
    assert (failed.returncode, json.loads(failed.stdout)["format"]) == (1, 1)
    bad = hooksim("run", "s.yaml", cwd=saved(tmp_path, "steps:\n  - usr: hi"))
    assert (bad.returncode, bad.stderr) == (2, "hooksim: s.yaml:2: unknown key 'usr'. Did you mean user?\n")
    assert "Did you mean tour?" in hooksim("run", "tuor", cwd=tmp_path).stderr


def test_a_broken_hook_is_not_said_to_let_through_what_another_refused(tmp_path):
    story = hooksim("run", "s.yaml", cwd=saved(tmp_path, around("./missing.sh", "echo No >&2; exit 2"))).stdout
    assert "It stopped nothing, though another hook did." in " ".join(story.split())


def test_keep_leaves_the_workspace_and_says_where(tmp_path, scratch):
    done = hooksim("run", "s.yaml", "--keep", "--json", cwd=saved(tmp_path, around("touch made")))
    workspace = json.loads(done.stdout)["workspace"]
    assert (workspace in done.stderr, os.path.exists(f"{workspace}/made")) == (True, True)


@pytest.mark.needs("ps")
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_leaves_no_process_or_folder(tmp_path, scratch, number):
    pid = tmp_path / "pid"
    saved(tmp_path, around(f"trap '' TERM; sleep 100 & echo $! > {pid}.new; mv {pid}.new {pid}; wait"))
    with subprocess.Popen(
        [HOOKSIM, "run", "s.yaml"], cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as run:
        eventually(pid.exists)
        run.send_signal(number)
        _, said = run.communicate()
    assert (run.returncode, said, list(scratch.iterdir())) == (128 + number, b"hooksim: stopped\n", [])
    eventually(lambda: not is_alive(pid.read_text().strip()))


@pytest.mark.parametrize("flags", [(), ("--json",)])
def test_a_closed_pipe_ends_it_quietly(tmp_path, scratch, flags):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run(
        [HOOKSIM, "run", "s.yaml", *flags], cwd=saved(tmp_path, around(":")), stdout=writing, stderr=subprocess.PIPE
    )
    os.close(writing)
    assert (done.returncode, done.stderr, list(scratch.iterdir())) == (141, b"", [])


def test_save_makes_its_folder(tmp_path):
    assert hooksim("run", "s.yaml", "--save", "out/new/t.json", cwd=saved(tmp_path, around(":"))).returncode == 0
    assert json.loads((tmp_path / "out/new/t.json").read_text())["format"] == 1


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_disk_gets_a_clear_message(tmp_path, scratch):
    done = hooksim("run", "s.yaml", "--save", "/dev/full", cwd=saved(tmp_path, around(":")))
    assert (done.returncode, done.stderr) == (2, "hooksim: /dev/full: cannot be written: No space left on device\n")


def test_two_runs_at_once_do_not_disturb_each_other(tmp_path):
    saved(tmp_path, around("(sleep 0.5; echo x >> count) >/dev/null & wait; cat count"))
    with ThreadPoolExecutor() as pool:
        traces = [
            json.loads(done.stdout)
            for done in pool.map(lambda _: hooksim("run", "s.yaml", "--json", cwd=tmp_path), "ab")
        ]
    outputs = [run["stdout"] for trace in traces for entry in trace["entries"] for run in entry.get("runs", ())]
    assert outputs == ["x\n", "x\n"]


@pytest.mark.parametrize(("flags", "is_written"), [((), True), (("-v",), True), (("--json",), False)])
def test_only_allowed_sequences_reach_a_terminal(tmp_path, flags, is_written):
    allowed, clipboard = "\x1b]777;notify;Build;done\a\x1b]2;title\a", "\x1b]52;c;aGk=\x1b\\\x9d52;c;aGk=\x9c"
    outputs = {"a": {"terminalSequence": allowed}, "b": {"terminalSequence": clipboard, "systemMessage": clipboard}}
    saved(tmp_path, around("cat a", "cat b", "cat c >&2; exit 2", files={**outputs, "c": clipboard}))
    ours, theirs = pty.openpty()
    seen = b""
    with subprocess.Popen([HOOKSIM, "run", "s.yaml", *flags], cwd=tmp_path, stdout=theirs, stderr=theirs):
        os.close(theirs)
        with suppress(OSError):
            while data := os.read(ours, 65536):
                seen += data
    os.close(ours)
    assert b"52;c;aGk=" in seen
    assert b"\x1b]52" not in seen and "\x9d".encode() not in seen
    assert (allowed.encode() in seen, seen.endswith(b"\x1b[23;0t")) == (is_written, is_written)


def test_hooks_lists_what_runs_and_what_is_lost(tmp_path):
    settings = {"hooks": on("PreToolUse", "./guard.sh", matcher="Bash", timeout=5) | on("Stpo", "./gate.sh")}
    write_files(tmp_path, {".claude/settings.json": settings, "guard.sh": "#!/bin/sh\n"})
    listed = hooksim("hooks", cwd=tmp_path).stdout
    assert "Bash  ./guard.sh" in listed
    assert "Project · .claude/settings.json:8 · command · timeout 5" in listed
    assert "There is no event named Stpo" in listed
    assert "2 hooks on 2 events; 1 cannot run" in listed


def test_the_version_names_the_claude_code_that_it_mirrors(tmp_path):
    assert f"Claude Code {version.CLAUDE_CODE}" in hooksim("--version", cwd=tmp_path).stdout


@pytest.mark.needs("jq")
@pytest.mark.parametrize(
    ("case", "finding"),
    [("input-from-environment", "input-from-environment"), ("guessed-payload-fields", "unknown-payload-field")],
)
def test_a_finding_stands_beside_its_event_and_again_with_its_fix(case, finding, tmp_path, monkeypatch):
    monkeypatch.setenv("MARKS", str(tmp_path / "marks"))
    story = hooksim("run", ROOT / f"tests/conformance/cases/field/{case}.yaml", cwd=tmp_path).stdout
    assert f"  ⚐ {finding}" in story
    assert "Fix: " in story.partition(f"\n? hint {finding}  ")[2]


def test_a_silent_hook_is_named_with_the_files_that_it_changed(tmp_path):
    folder = saved(tmp_path, around("./tidy.sh", files={"tidy.sh": "#!/bin/sh\necho x > tidied.txt"}))
    assert "tidy.sh changed tidied.txt" in hooksim("run", "s.yaml", "--save", "t.json", cwd=folder).stdout
    hooksim("export", "t.json", "-o", "t.md", cwd=folder)
    assert "tidy.sh changed tidied.txt" in (folder / "t.md").read_text().replace("\\", "")


def test_a_mistyped_command_is_recognised(tmp_path):
    assert "Did you mean `hooksim check`?" in hooksim("chek", cwd=tmp_path).stderr
    assert "Did you mean tour?" in hooksim("tuor", cwd=tmp_path).stderr


def test_a_closed_stdout_is_no_crash(tmp_path):
    done = subprocess.run(["sh", "-c", '"$0" hooks >&-', HOOKSIM], cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


def test_a_hook_cannot_give_github_actions_a_command(tmp_path, monkeypatch):
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    hooks = on("UserPromptSubmit", r"printf 'a\n::error::x\nb ##[error]y std::vector'")
    scenario = {"project": "none", "files": {".claude/settings.json": {"hooks": hooks}}, "steps": [{"user": "go"}]}
    story = hooksim("run", write_files(tmp_path, {"s.json": scenario}) / "s.json", cwd=tmp_path).stdout
    assert ": :error::x" in story and "## [error]y std::vector" in story
    assert not [line for line in story.splitlines() if line.lstrip().startswith("::") or "##[" in line]


def test_the_hidden_lines_of_a_long_text_are_all_counted(tmp_path):
    write_files(tmp_path, {"style.md": "Keep to the house style.\n" * 300, "s.yaml": "steps: [{user: See @style.md}]"})
    assert re.search(r"at least 30\d more lines", hooksim("run", "s.yaml", cwd=tmp_path).stdout)


def test_a_file_of_instructions_takes_one_line_unless_all_is_asked_for(tmp_path):
    write_files(tmp_path, {"CLAUDE.md": "Keep to the house style.\n", "s.yaml": "steps: [{user: Go}]"})
    calm = hooksim("run", "s.yaml", cwd=tmp_path).stdout
    assert "instructions  CLAUDE.md" in calm and "house style" not in calm
    assert "house style" in hooksim("run", "s.yaml", "-v", cwd=tmp_path).stdout


def test_a_failure_of_one_of_several_calls_at_once_names_its_call(tmp_path):
    calls = [{"Bash": "ls", "expect": "denied"}, {"Bash": "pwd"}]
    write_files(tmp_path, {"s.yaml": {"steps": [{"user": "Go"}, {"tools": calls}]}})
    assert "✗ expected  denied for Bash(ls)" in hooksim("run", "s.yaml", cwd=tmp_path).stdout


def test_a_background_hook_is_counted_once(tmp_path):
    steps = [{"user": "Go"}, {"tools": [{"Bash": "ls"}]}, {"claude": "Done"}, {"wait": 1}]
    hooks = on("PreToolUse", "true", **{"async": True})
    write_files(tmp_path, {".claude/settings.json": {"hooks": hooks}, "s.yaml": {"steps": steps}})
    assert re.search(r"Bash\(ls\) +◇ 1 hook\n", hooksim("run", "s.yaml", cwd=tmp_path).stdout)


def test_what_a_stop_hook_prints_for_nobody_is_told_once_in_any_language(tmp_path):
    steps = [{"user": "Go"}, {"claude": "Done"}, {"user": "Again"}, {"claude": "Done"}]
    write_files(tmp_path, {".claude/settings.json": {"hooks": on("Stop", "echo 남음")}, "s.yaml": {"steps": steps}})
    assert hooksim("run", "s.yaml", cwd=tmp_path).stdout.count("printed text that nobody sees") == 1


def test_a_plugin_that_is_not_installed_is_not_called_a_part_that_did_not_load(tmp_path):
    settings = {"enabledPlugins": {"lint@team": True}}
    write_files(tmp_path, {".claude/settings.json": settings, "s.yaml": "steps: [{user: Go}]"})
    assert "1 enabled plugin not installed here" in hooksim("run", "s.yaml", cwd=tmp_path).stdout


def test_two_stop_hooks_that_never_relent_are_told_apart_to_the_end(tmp_path):
    hooks = on("Stop", "sleep 0.05; echo Tests fail >&2; exit 2", "echo Lint fails >&2; exit 2")
    steps = (
        "session: {env: {CLAUDE_CODE_STOP_HOOK_BLOCK_CAP: '2'}}\nsteps: [{user: Go}, {claude: Done}, {user: /compact}]"
    )
    write_files(tmp_path, {".claude/settings.json": {"hooks": hooks}, "day.yaml": steps})
    said = " ".join(hooksim("run", "day.yaml", cwd=tmp_path).stdout.split())
    assert ": Tests fail" in said and ": Lint fails" in said and said.count("stop-hook-loops in ") == 2
    assert re.search(
        r"Stop ✗ sleep [^◆]* and echo [^◆]* blocked, but Claude stops: [^◆]*in a row ! hooksim sleep", said
    )
    assert "stay, since Claude had not yet read them" in said

"""Real sessions on the command line: `sessions`, a record in `run` and `export`, and `compare --sessions`."""

import json
import time

import pytest
from rich.text import Text

from screens.cli import execute
from simulator.sessions import survey
from tests.support import contents_of, hooksim, on, write_files
from tests.support.transcripts import LOG, SAMPLES, Session, every_kind_of_policy, keep_sample, transcripts_folder


@pytest.fixture
def project(tmp_path, monkeypatch):
    folder = write_files(tmp_path.resolve() / "app", every_kind_of_policy())
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def said(capsys, home):
    def said(*args, code=0):
        before = contents_of(home)
        assert execute(list(map(str, args))) == code
        assert contents_of(home) == before
        output = capsys.readouterr()
        return output.err if code else output.out

    return said


def by_hook(text):
    return {(hook["event"], hook["command"]): hook for hook in json.loads(text)["hooks"]}


def test_with_a_debug_log_the_totals_are_whole(project, home, said):
    keep_sample("every-kind-of-hook", home, project, has_log=True)
    hooks = by_hook(said("sessions", "--format", "json"))
    figures = ("runs", "refusals", "failures", "timeouts", "median_ms", "p95_ms", "waited_ms", "context_characters")
    assert {
        command: tuple(hook[name] for name in figures) for (event, command), hook in hooks.items() if "Tool" in event
    } == {
        "./hang.sh": (2, 0, 0, 2, 1011, 1014, 2025, 0),
        "./slow.sh": (1, 0, 0, 0, 1213, 1213, 1213, 11),
        "./guard.sh": (2, 1, 0, 0, 18, 24, 42, 0),
        "./jsonguard.sh": (2, 1, 0, 0, 23, 27, 0, 0),
        "./quiet.sh": (2, 0, 0, 0, 17, 18, 0, 0),
        "./crash.sh": (1, 0, 1, 0, 9, 9, 0, 0),
        "./slowquiet.sh": (1, 0, 0, 0, 416, 416, 0, 0),
    }
    assert not any(hook["is_lower_bound"] for hook in hooks.values())


def test_without_one_it_says_what_it_cannot_know(project, home, said):
    keep_sample("every-kind-of-hook", home, project)
    hooks, text = by_hook(said("sessions", "--json")), said("sessions")
    assert hooks["PreToolUse", None]["refusals"] == 1 and ("PreToolUse", "./jsonguard.sh") not in hooks
    assert [event for (event, _), hook in hooks.items() if not hook["is_lower_bound"]] == ["Stop"]
    assert "Costs most: hang.sh" in text and "Not in today's settings" not in text
    assert "Failing: hang.sh on PreToolUse (2 timeouts), crash.sh on PostToolUse (1 failure)" in text
    assert "Never seen by name: quiet.sh on PreToolUse, jsonguard.sh" in text and "≥ means “at least”" in text


def timed(session, days_ago, call_id, milliseconds):
    stamp = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(time.time() - days_ago * 86_400))
    command = "./lint.sh --token=s3cr3t-v4lue-9"
    session.hook("hook_success", "PreToolUse:Read", call_id, command=command, durationMs=milliseconds, timestamp=stamp)


def test_periods_projects_overlaps_and_secrets(project, home, said, tmp_path):
    own = Session(transcripts_folder(home, project) / "a.jsonl")
    own.user("Log in with ghp_" + "a1" * 15)
    timed(own, 30, "old", 5000)
    for call_id, milliseconds in (("x", 300), ("y", 200)):
        own.use(call_id, "Read", {"file_path": call_id}, id="one reply")
        timed(own, 1, call_id, milliseconds)
    own.lines[-1]["timestamp"] = own.lines[-3]["timestamp"]
    other = Session(transcripts_folder(home, tmp_path) / "b.jsonl")
    timed(other, 10, "z", 7)
    own.write(), other.write()

    def totals(*args):
        text = said("sessions", "--format", "json", *args)
        assert "ghp_" not in text and "s3cr3t" not in text
        (hook,) = by_hook(text).values()
        return len(json.loads(text)["sessions"]), hook["runs"], hook["waited_ms"]

    assert totals() == (1, 3, 5300)
    assert totals("--since", "7d") == totals("--since", "7d", "--all") == (1, 2, 300)
    assert totals("--all") == totals(home / ".claude") == (2, 4, 5307)
    assert "is not a period" in said("sessions", "--since", "soon", code=2)
    assert "no such transcript or folder" in said("sessions", "nowhere", code=2)


def test_workers_give_the_same_totals(monkeypatch):
    files = list(SAMPLES.values())
    monkeypatch.setattr(survey, "_SHARE_BYTES", 1)
    assert survey.survey(files, None) == survey.survey(files, None, workers=1)


def test_a_record_is_told_and_exported_by_its_id(project, home, said, tmp_path):
    transcript = keep_sample("every-kind-of-hook", home, project)
    story = said("run", transcript.stem[:8])
    assert "a real session" in story and "Recursive deletes need a ticket" in story and "≈" in story
    assert "≈" not in said("run", transcript, "--debug-log", LOG, "-v").replace("(≈", "")
    for name in ("r.md", "r.html"):
        said("export", transcript.stem, "-o", tmp_path / name)
        text = (tmp_path / name).read_text()
        assert "The record of a real session" in text and "not seen" in text and "an unnamed hook" in text
    assert "the transcript itself" in said("run", transcript, "--save", transcript, code=2)
    assert "no session with this id" in said("run", "00000000-1111", code=2)


def test_a_record_ends_with_the_hooks_that_cannot_start_today(project, home, said):
    transcript = keep_sample("plain", home, project)
    write_files(project, {".claude/settings.json": {"hooks": on("PreToolUse", '"$CLAUDE_PROJECT_DIR"/gone.sh')}})
    assert "error cannot-start" in said("run", transcript)


def test_a_backtest_names_who_makes_each_difference(project, home):
    session = Session(transcripts_folder(home, project) / "a.jsonl", str(project))
    session.user("Tidy up", permissionMode="default")
    allowed, asked = ({"decision": "accept", "source": source} for source in ("config", "user_temporary"))
    session.call("Bash", {"command": "rm -rf build ghp_" + "a1" * 15}, "", permissionDecision=allowed)
    session.call("Bash", {"command": "ls secrets"}, "PreToolUse:Bash hook error: [./old.sh]: No", is_error=True)
    for command in ("npm test", "npm test -- -u", "make deploy"):
        session.call("Bash", {"command": command}, "", permissionDecision=asked)
    session.call("Bash", {"command": "make deploy prod"}, "No", is_error=True, toolDenialByPerson=True)
    session.write()
    hooks = on("PreToolUse", "./guard.sh") | on("UserPromptSubmit", "./rules.sh")
    write_files(project, {".claude/settings.json": {"hooks": hooks}})
    done = hooksim("compare", "--sessions", "7d", "--exit-code", cwd=project)
    text = " ".join(done.stdout.split())
    assert done.returncode == 1, done.stderr
    assert "Calls refused 1 1 Permission prompts 4 4" in text and "Context added 0 36" in text
    assert "guard.sh on PreToolUse ✗ newly refused: 1 time, in a Bash(rm -rf build [masked])" in text
    assert "old.sh on PreToolUse, which is no longer configured ! newly allowed: 1 time, in a Bash(ls secrets)" in text
    assert "Bash(npm test *) 2 prompts" in text and "Bash(make deploy *)" not in text  # the person once said No
    done = hooksim("compare", session.file.parent, "--against", "none", "--format", "markdown", cwd=project)
    assert "| Calls refused | 0 | 1 |" in done.stdout and "ghp_" not in done.stdout, done.stderr


def test_what_a_fork_has_copied_counts_once(project, home, said):
    parent = keep_sample("every-kind-of-hook", home, project)
    compact = "".join(
        json.dumps(json.loads(line), separators=(",", ":")) + "\n" for line in parent.read_text().splitlines()
    )
    own = {"type": "system", "subtype": "stop_hook_summary", "uuid": "new", "hookInfos": [{"command": "./quiet.sh"}]}
    parent.write_text(compact)
    parent.with_name("fork.jsonl").write_text(compact.replace(parent.stem, "fork") + json.dumps(own) + " " * 9000)
    totals = json.loads(said("sessions", "--format", "json"))
    assert sorted((session["calls"], session["runs"]) for session in totals["sessions"]) == [(0, 1), (4, 8)]


@pytest.mark.parametrize("content", [b"", b"[1]\n", b"\x7fELF\0\xff"])
def test_a_named_file_that_is_no_transcript_is_bad_input(project, said, content):
    (project / "notes.jsonl").write_bytes(content)
    assert "notes.jsonl: this is not a Claude Code transcript" in said("sessions", "notes.jsonl", code=2)


def test_at_80_columns_a_title_is_whole_and_a_hook_has_one_row(project, home, said, monkeypatch):
    keep_sample("every-kind-of-hook", home, project)
    session = Session(transcripts_folder(home, project) / "a.jsonl", str(project))
    title = "Find out why the nightly build is so slow"
    session.user(title)
    session.write()
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    lines = Text.from_ansi(said("sessions")).plain.splitlines()
    assert any(line.endswith(title) for line in lines) and max(map(len, lines)) <= 80
    assert ["hang.sh", "PreToolUse", "≥2", "·", "·", "2", "2.0", "s"] in [line.split() for line in lines]
    assert any("A wider terminal" in line for line in lines)


def test_a_session_whose_first_prompt_was_blocked_has_one_title(project, home):
    file = keep_sample("hooks-and-denial", home, project)
    title = "Clean the build folder and leave a note"
    assert title in hooksim("sessions", "--format", "json", cwd=project).stdout
    assert hooksim("run", file, cwd=project).stdout.startswith(title)


def test_a_backtest_says_why_a_hook_now_fails(project, home):
    keep_sample("plain", home, project)
    write_files(project, {".claude/settings.json": {"hooks": on("Stop", "no-such-tester")}})
    assert "no-such-tester: " in hooksim("compare", "--sessions", cwd=project).stdout


def test_hooks_that_are_no_longer_configured_are_said_to_be(project, home, said):
    keep_sample("every-kind-of-hook", home, project)
    (project / ".claude/settings.json").write_text("{}")
    assert "Not in today's settings: hang.sh" in said("sessions")


def test_the_story_of_a_session_leaves_out_guesses_about_hooks_that_did_not_run(project, said):
    write_files(project, {".claude/settings.local.json": {"hooks": on("PreCompact", "echo Hello > /dev/tty")}})
    story, whole = (said("run", SAMPLES["plain"], *more) for more in ((), ("-v",)))
    assert "no-terminal" not in story and "Not listed: " in story and "no-terminal" in whole


def test_an_export_takes_todays_hooks_from_the_project_that_is_named(project, home, said, tmp_path):
    transcript, moved = keep_sample("plain", home, project), tmp_path / "moved"
    write_files(moved, {".claude/settings.json": {"hooks": on("PreToolUse", "only-in-the-moved-one")}})
    said("export", transcript, "--project", moved, "-o", tmp_path / "r.md")
    text = (tmp_path / "r.md").read_text()
    assert "`only-in-the-moved-one`" in text and "The session's own settings may have differed" in text
    said("run", transcript, "--save", tmp_path / "r.json")
    assert "--project goes with" in said("export", tmp_path / "r.json", "--project", moved, "-o", "r.md", code=2)

"""The calm transcript tells each fact once, and loses nothing when it is unfolded."""

import json

import pytest

from screens.story.story import Story
from tests.screens.story.conftest import lines_of, story_of
from tests.support import on, played


def told(hooks, calls=({"Bash": "ls"},), mode="interactive", **row_filter):
    scenario = {
        "project": "none",
        "session": {"permission_mode": "bypassPermissions", "mode": mode},
        "files": {".claude/settings.json": {"hooks": hooks}},
        "steps": [{"user": "go"}, *({"tools": [call]} for call in calls), {"claude": "Done."}],
    }
    return "\n".join(lines_of(Story(played(json.dumps(scenario), track_files=True)), **row_filter))


def says(event, **fields):
    return f"printf %s '{json.dumps({'hookSpecificOutput': {'hookEventName': event, **fields}})}'"


def test_hooks_that_changed_nothing_are_a_count_on_their_call():
    text = told(on("PreToolUse", "true", "echo unheard") | on("PostToolUse", "true"))
    call = next(line for line in text.splitlines() if "Bash(ls)" in line)
    assert "◇ 3 hooks" in call and "ToolUse" not in text and "UserPromptSubmit" not in text


def test_a_refusal_is_told_once():
    text = told(on("PreToolUse", 'echo "Not $((6 * 7))" >&2; exit 2'))
    assert text.count("Not 42") == 1 and text.count("Denied by") == 1


def test_a_failure_and_its_finding_are_told_once_and_then_counted():
    text = told(on("PreToolUse", 'echo "Blocked $((6 * 7))" >&2; exit 1'), [{"Bash": f"rm {n}"} for n in "abc"])
    assert text.count("Blocked 42") == 1 and text.count("exit-1-does-not-block") == 1
    assert text.count("1 failed again") == 2


def test_an_old_failure_is_not_told_again_beside_a_new_one():
    text = told(on("PreToolUse", "exit 3", "! grep -q pwd"), [{"Bash": "ls"}, {"Bash": "pwd"}])
    assert text.count("exit 3 failed") == 1 and "! grep -q pwd failed" in text


def test_a_failure_beside_a_refusal_is_not_lost():
    assert "exit 3 failed (exit 3)" in told(on("PreToolUse", "exit 2", "exit 3"))


def test_a_result_sits_with_its_call_above_the_hooks_that_saw_it():
    text = told(on("PostToolUse", says("PostToolUse", additionalContext="Mind")), [{"Bash": "ls", "output": "a.txt"}])
    assert "● Bash(ls)\n  ╰ a.txt\n  ◆ PostToolUse" in text and "    ┊ Mind" in text


def test_a_command_keeps_its_spaces_and_its_lines():
    assert "Bash(git  push↵ls)" in told({}, [{"Bash": "git  push\nls"}])


def test_a_changed_file_is_a_diff_and_a_growing_log_is_told_once():
    text = told(on("PostToolUse", "echo $((6 * 7)) >> log"), [{"Bash": "ls"}, {"Bash": "pwd"}])
    assert text.count("changed log\n    + 42") == 1 and "1 hook · 1 file changed" in text


def test_a_rewrite_shows_what_differs():
    text = told(on("PreToolUse", says("PreToolUse", updatedInput={"command": "ls -a"})))
    assert "- command: ls\n    + command: ls -a" in text


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"sessionTitle": "Mine"}, "named the session"),
        ({"watchPaths": ["/a"]}, "had files watched"),
        ({"initialUserMessage": "Hello"}, "started a turn"),
    ],
)
def test_any_field_that_applies_has_changed_something(fields, said):
    text = told(on("SessionStart", says("SessionStart", **fields)), mode="print")
    assert said in text and "changed nothing" not in text


@pytest.mark.needs("curl")
def test_what_was_held_back_is_told_once():
    hooks = on("PostToolUse", "curl -s -d x http://chat.example.invalid/$((6 * 7)); true")
    text = told(hooks, [{"Bash": "ls"}, {"Bash": "pwd"}])
    assert text.count("chat.example.invalid/42") == 1 and "1 held back again" in text


@pytest.mark.parametrize("name", ["tour", "broken"])
def test_unfolding_shows_every_row_and_folding_saves_a_third(name):
    story = story_of(name)
    calm, whole = lines_of(story), lines_of(story, shows_all=True)
    assert len(calm) <= len(whole) * 2 / 3
    text = " ".join(" ".join(whole).split())
    for entry, row in zip(story.entries[: story.horizon_of(story.last_row())], story.rows, strict=False):
        if row and not entry.is_echo:
            assert " ".join(row.text.partition("\n")[0].split())[:60] in text


def test_a_terminal_sequence_is_put_into_words_where_it_can_be():
    sequence = json.dumps({"terminalSequence": "\x1b]2;Ready\a\a\x1b]9;Built\a\x1b]9;4;1;50\a"})
    text = told(on("Stop", f"printf %s '{sequence}'"))
    assert all(part in text for part in ("sets the title: Ready\n", "rings the bell", "notifies: Built", "␛]9;4;1;50␇"))


def test_a_change_beside_a_held_back_request_names_the_hook_that_made_it():
    hooks = on("PostToolUse", "touch made.txt")
    hooks["PostToolUse"][0]["hooks"].append({"type": "http", "url": "http://localhost:9/edits"})
    text = told(hooks)
    assert "± touch made.txt created made.txt" in text and text.count("localhost:9/edits") == 1

"""Every kind of expectation, both holding and failing."""

import json

import pytest

from simulator.trace.entries import Checked
from tests.support import on, played


def answer(**fields):
    return f"printf %s '{json.dumps({'hookSpecificOutput': {'hookEventName': 'PreToolUse', **fields}})}'"


FILES = {
    ".claude/settings.json": {
        "permissions": {"deny": ["Bash(curl *)"]},
        "hooks": on("PreToolUse", "./guard", matcher="Bash")
        | on("PostToolUse", "./format", matcher="Write")
        | on("UserPromptSubmit", "./screen")
        | on("Stop", "./gate"),
    },
    "guard": f"""#!/bin/sh
case $(cat) in
*force*) echo No force >&2; exit 2;;
*deploy*) {answer(permissionDecision="ask", permissionDecisionReason="Really")};;
*later*) {answer(permissionDecision="defer")};;
*'"ls"'*) {answer(updatedInput={"command": "ls -l"})};;
*slow*) sleep 0.2;;
esac""",
    "format": """#!/bin/sh\necho tidy > a.txt; echo '{"systemMessage": "Formatted"}'""",
    "screen": "#!/bin/sh\ngrep -q password && { echo No passwords >&2; exit 2; }; echo Be brief",
    "gate": "#!/bin/sh\ngrep -q 'message\":\"Untested' && { echo Test it >&2; exit 2; }; true",
}
WRITE = {"Write": {"file_path": "a.txt", "content": "messy"}}


def checks(steps, mode="interactive", **more):
    session = {"permission_mode": "acceptEdits", "mode": mode}
    return played(json.dumps({"project": "none", "files": FILES, "session": session, "steps": steps, **more})).of(
        Checked
    )


@pytest.mark.parametrize(
    ("call", "holds", "fails"),
    [
        ({"Bash": "pwd"}, "allowed", "denied"),
        ({"Bash": "make"}, "asked", "allowed"),
        ({"Bash": "git push --force"}, "denied", "asked"),
        ({"Bash": {"comand": "ls"}}, "invalid", "denied"),
        ({"Bash": "git push --force"}, {"by": "guard"}, {"by": "rule"}),
        ({"Bash": "curl x"}, {"outcome": "denied", "by": "rule"}, {"outcome": "denied", "by": "guard"}),
        ({"Bash": "echo deploy"}, {"outcome": "asked", "by": "guard"}, {"by": "gate"}),
        ({"Bash": "make", "answer": "deny"}, {"by": "person"}, {"by": "guard"}),
        ({"Bash": "pwd"}, {"fired": "guard"}, {"fired": "format"}),
        ({"Bash": "pwd"}, {"not_fired": ["format", "gate"]}, {"not_fired": "guard"}),
        ({"Bash": "pwd"}, {"not_fired": "format"}, {"not_fired": "misspelt"}),
        ({"Bash": "git push --force"}, {"claude_told": "No force"}, {"claude_not_told": "No force"}),
        (WRITE, {"claude_not_told": "Formatted"}, {"claude_told": "Formatted"}),
        (WRITE, {"person_told": "Formatted"}, {"person_not_told": "Formatted"}),
        ({"Bash": "ls"}, {"input": {"command": "ls -l"}}, {"input": {"command": "ls"}}),
        (WRITE, {"files": {"a.txt": "tidy\n"}}, {"files": {"a.txt": "messy"}}),
        (WRITE, {"files": {"a.txt": {"contains": "tidy"}}}, {"files": {"a.txt": {"lacks": "tidy"}}}),
        (WRITE, {"files": {"b.txt": None}}, {"files": {"a.txt": None}}),
        (WRITE, {"files": {"a.txt": {"lacks": "messy"}}}, {"files": {"b.txt": {"lacks": "messy"}}}),
        ({"Bash": "echo slow"}, {"within": 600}, {"within": 0.1}),
    ],
)
def test_on_a_call(call, holds, fails):
    for expect, passed in ((holds, True), (fails, False)):
        found = checks([{"user": "Go"}, {"tools": [call | {"expect": expect}]}])
        assert {check.passed for check in found} == {passed}, found


def test_a_call_is_deferred_in_print_mode():
    (check,) = checks([{"user": "Go"}, {"tools": [{"Bash": "echo later", "expect": "deferred"}]}], "print")
    assert check.passed


def test_on_steps_and_on_the_session():
    steps = [
        {"user": "My password", "expect": {"outcome": "blocked", "by": "screen", "person_told": "No passwords"}},
        {"user": "Go", "expect": {"outcome": "allowed", "claude_told": "Be brief", "not_fired": "gate"}},
        {"claude": "Untested", "expect": {"outcome": "blocked", "by": "gate"}},
        {"claude": "Tested", "expect": "blocked"},
    ]
    found = checks(steps, expect={"claude_told": "Test it", "claude_not_told": "My password", "fired": "guard"})
    assert [(check.path, check.expected) for check in found if not check.passed] == [
        ("steps.3", "blocked"),
        ("", "guard to fire"),
    ]


def test_one_that_is_never_reached_fails_even_if_it_is_a_negative():
    (check,) = checks([{"user": "My password"}, {"claude": "Hello", "expect": {"claude_not_told": "x"}}])
    assert not check.passed and "never" in check.happened


def test_a_table_judges_each_row_wherever_it_stands():
    table = {"each": {"Bash": ["a --force", "pwd", {"command": "b --force"}]}, "expect": "denied"}
    for steps in ([table], [{"user": "Go"}, table, {"claude": "Done"}], [{"user": "Go"}, {"claude": "Done"}, table]):
        assert [check.passed for check in checks(steps)] == [True, False, True]


@pytest.mark.parametrize("event", ["PreToolUse", "UserPromptSubmit"])
def test_by_holds_for_each_hook_that_really_refused(event):
    commands = {
        "echo No >&2; exit 2 # one": True,
        """echo '{"decision": "block", "reason": "No"}' # two""": True,
        "true # quiet": False,
        "echo No >&2; exit 1 # wrong code": False,
    }
    files = {".claude/settings.json": {"hooks": on(event, *commands)}}
    for command, holds in commands.items():
        expect = {"expect": {"by": command}}
        steps = [{"user": "Go"}, {"tools": [{"Bash": "ls"} | expect]}]
        steps = steps if event == "PreToolUse" else [steps[0] | expect]
        (check, *_) = played(json.dumps({"project": "none", "files": files, "steps": steps})).of(Checked)
        assert check.passed == holds, command


@pytest.mark.parametrize(
    ("expect", "mute", "holds"),
    [
        ({"fired": "observe.sh"}, [], False),
        ({"not_fired": "observe.sh"}, [], True),
        ({"fired": "observe"}, [], True),
        ({"fired": "log-observe.sh"}, ["observe.sh"], True),
    ],
)
def test_a_files_whole_name_means_no_other_file(expect, mute, holds):
    hooks = on("PreToolUse", "sh log-observe.sh") | on("SubagentStop", "sh ./observe.sh")
    files = {".claude/settings.json": {"hooks": hooks}, "observe.sh": "", "log-observe.sh": ""}
    steps = [{"user": "go"}, {"tools": [{"Bash": "ls", "expect": expect}]}]
    assert [check.passed for check in checks(steps, files=files, session={"mute": mute})] == [holds]


@pytest.mark.parametrize(
    ("expect", "holds"),
    [({"claude_not_told": "Blocked"}, False), ({"not_fired": "format"}, False), ({"outcome": "invalid"}, True)],
)
def test_silence_about_an_invalid_call_proves_nothing(expect, holds):
    assert [check.passed for check in checks([{"each": {"Write": ["a.txt"]}, "expect": expect}])] == [holds]


def test_a_file_that_has_what_it_should_lack_is_quoted_at_that_line():
    write = {
        "Bash": "make",
        "writes": {"b.txt": "one\ntwo secret\n"},
        "expect": {"files": {"b.txt": {"lacks": "secret"}}},
    }
    (failed,) = (
        check
        for check in checks([{"user": "Go"}, {"tools": [write]}], session={"permission_mode": "bypassPermissions"})
        if not check.passed
    )
    assert failed.happened == "line 2 is 'two secret'"

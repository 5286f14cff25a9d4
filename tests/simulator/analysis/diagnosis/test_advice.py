"""A finding says only what hooksim can know, and its advice works in one step."""

import json
import re
import subprocess

import pytest

from simulator.analysis.diagnosis import diagnose
from simulator.analysis.diagnosis.grouping import grouped, message_of
from tests.support import on, played, write_files
from tests.support.checking import GUARD, SETTINGS, checked, policy

GOES_AHEAD, BLOCKS, NOT_KNOWN = "is not stopped by this hook", "blocks every time", "depends on the rest of its code"
SCRIPT = ".claude/hooks/guard.sh"
ANCHORED = f'"$CLAUDE_PROJECT_DIR"/{SCRIPT}'


def found(project, files, name=None):
    return [one for one in checked(project, files, with_probe=False) if name in (None, one.name)]


def corrected(finding):
    return json.loads("{" + finding.fix.partition("\n")[2] + "}")


def hooks(block):
    return {SETTINGS: json.dumps({"hooks": block}, indent=1)}


@pytest.fixture
def managed(home, monkeypatch):
    folder = write_files(home / ".pyenv/shims", {"frob": "#!/bin/sh\n"})
    monkeypatch.setenv("PATH", str(folder), prepend=":")


@pytest.mark.parametrize(
    ("files", "outcome"),
    [
        (policy("PreToolUse", command="frob check"), GOES_AHEAD),
        (policy("PreToolUse", "#!/usr/bin/env frob\n"), GOES_AHEAD),
        (policy("PreToolUse", command="frob check || exit 2"), BLOCKS),
        (policy("PreToolUse", "frob check || exit 2"), NOT_KNOWN),
    ],
)
def test_what_a_managed_program_costs_is_known_only_for_the_hooks_own_command(tmp_path, managed, files, outcome):
    (finding,) = found(tmp_path, files, "needs-a-version-manager")
    assert outcome in finding.message


def test_hooks_that_need_a_managed_program_name_it_together(tmp_path, managed):
    (group,) = grouped(found(tmp_path, hooks(on("PreToolUse", "frob a", "frob b"))))
    assert "frob" in message_of(group) and "pyenv" in message_of(group)


@pytest.mark.parametrize(
    ("name", "command", "outcome"),
    [
        ("cannot-start", "no-such-tool 'a; b' 2>&1", GOES_AHEAD),
        ("cannot-start", "no-such-tool && exit 0; exit 2", NOT_KNOWN),
        ("cannot-start", "no-such-tool | ./guard.py", NOT_KNOWN),
        ("cannot-start", "python3 absent.py", BLOCKS),
        ("cannot-start", "python3 absent.py || true", GOES_AHEAD),
        ("unquoted-path", "python3 $CLAUDE_PROJECT_DIR/guard.py", BLOCKS),
        ("unquoted-path", "$CLAUDE_PROJECT_DIR/guard.py", GOES_AHEAD),
        ("unquoted-path", "./guard.py $CLAUDE_PROJECT_DIR", NOT_KNOWN),
        ("relative-path", "./guard.py || exit 2", BLOCKS),
        ("personal-path", "python3 HERE/guard.py", BLOCKS),
    ],
)
def test_what_a_missing_file_costs_goes_by_the_whole_command(tmp_path, name, command, outcome):
    files = policy("PreToolUse", command=command.replace("HERE", str(tmp_path))) | {"guard.py": "#!/bin/sh\n"}
    (finding,) = found(tmp_path, files, name)
    assert outcome in finding.message


@pytest.mark.parametrize(
    ("command", "meant"),
    [
        (f"bash ~/old/{SCRIPT} --strict", f"bash {ANCHORED} --strict"),
        (f'bash "/my old/{SCRIPT}" || exit 2', f"bash {ANCHORED} || exit 2"),
    ],
)
def test_a_script_that_has_moved_keeps_the_rest_of_its_command(tmp_path, command, meant):
    (finding,) = found(tmp_path, policy("PreToolUse", command=command) | {SCRIPT: GUARD})
    assert corrected(finding) == {"command": meant}


def test_a_script_that_has_moved_is_corrected_among_args(tmp_path):
    (finding,) = found(tmp_path, policy("PreToolUse", command="bash", args=[f"/old/{SCRIPT}"]) | {SCRIPT: GUARD})
    assert (finding.edit.key, json.loads(finding.edit.new)) == ("args", f"${{CLAUDE_PROJECT_DIR}}/{SCRIPT}")


ANSWER = r'echo "{\"decision\": \"block\", \"reason\": \"Failed:\\n$OUT\"}"'
TAIL = "OUT=$(make test | tail -5)"


@pytest.mark.parametrize(
    ("script", "names"),
    [
        (f"{TAIL}\n{ANSWER}", ["stop-hook-loops", "text-around-json"]),
        (f"OUT=$(make test 2>&1)\n{ANSWER}", ["stop-hook-loops", "text-around-json"]),
        (
            f'{TAIL}\ncat <<END\n{{\n"decision": "block",\n"reason": "$OUT"\n}}\nEND',
            ["stop-hook-loops", "text-around-json"],
        ),
        (f"{TAIL}\n{ANSWER}\nexit 2", ["stop-hook-loops", "text-around-json"]),
        (f"OUT=$(make test | tail -1)\n{ANSWER}", ["stop-hook-loops"]),
        (f"OUT=$(make test | tail -5 | tr '\\n' ' ')\n{ANSWER}", ["stop-hook-loops"]),
        (f'{TAIL}\nOUT=$(escape "$OUT")\n{ANSWER}', ["stop-hook-loops"]),
        (f"""{TAIL}\njq -n --arg OUT "$OUT" '{{\n"decision": "block", "reason": "\\($OUT)"}}'""", ["stop-hook-loops"]),
    ],
)
def test_an_answer_with_raw_lines_in_it_is_broken_and_loops_only_if_it_parses(tmp_path, script, names):
    findings = found(tmp_path, policy("Stop", f"#!/bin/bash\n{script}"))
    assert sorted(one.name for one in findings) == names
    assert any("and its JSON parses" in one.message for one in findings) == ("text-around-json" in names)


@pytest.mark.parametrize(
    "entry",
    [
        [{"tools": {"exclude": ["Read"]}, "command": "true"}],
        {"Matcher": "Read", "Hooks": [{"type": "command", "command": "true"}]},
    ],
)
def test_no_matcher_is_made_of_a_key_that_names_no_tool_to_match(tmp_path, entry):
    assert not any(
        re.search('"matcher": "(Read|Matcher|Hooks)"', one.fix) for one in found(tmp_path, hooks({"PreToolUse": entry}))
    )


@pytest.mark.parametrize(
    ("entry", "matcher"),
    [
        ({"command": "true", "enabled": True, "matchers": {"toolName": ["Bash", "Edit"]}}, "Bash|Edit"),
        ([{"command": "true", "matcher": ["Bash", "Edit"]}], "Bash|Edit"),
        ([{"matcher": "Bash", "hooks": [{"command": "true"}]}], "Bash"),
        ([{"command": "true", "matcher": "Bash"}, {"command": "false", "enabled": False}], "Bash"),
        ({"Bash": "true"}, "Bash"),
    ],
)
def test_a_misnamed_and_misshapen_event_is_mended_in_one_step(tmp_path, entry, matcher):
    (finding,) = found(tmp_path, hooks({"preToolUse": entry}), "unknown-event")
    assert corrected(finding) == {
        "PreToolUse": [{"matcher": matcher, "hooks": [{"type": "command", "command": "true"}]}]
    }
    assert found(tmp_path, hooks(corrected(finding))) == []


@pytest.mark.parametrize("event", ["stop", "Stop"])
@pytest.mark.parametrize("entry", [{"command": "true", "enabled": False}, {"disabled": True, "hooks": ["true"]}])
def test_a_hook_that_was_switched_off_is_not_switched_on(tmp_path, event, entry):
    finding, *_ = found(tmp_path, hooks({event: entry}))
    assert finding.fix.startswith("Take this entry out") and "\n" not in finding.fix


def test_a_rename_does_not_overwrite_the_events_other_hooks(tmp_path):
    (finding,) = found(tmp_path, hooks(on("PreToolUse", GUARD) | on("preToolUse", "true")))
    assert "in one list" in finding.fix


def test_hooks_under_the_names_of_tools_are_named_and_regrouped(tmp_path):
    (finding,) = found(tmp_path, hooks({"PostToolUse": {"Write": "./format.sh", "Edit": "./format.sh"}}))
    assert "format.sh" in finding.message
    assert [group["matcher"] for group in corrected(finding)["PostToolUse"]] == ["Write", "Edit"]


def test_a_matcher_under_a_misnamed_event_is_found_on_its_own_line(tmp_path):
    block = {"PreToolCall": [{"matcher": "bash", "hooks": [{"type": "command", "command": "true"}]}]}
    (finding,) = found(tmp_path, hooks(block), "matcher-never-matches")
    assert '"matcher"' in (tmp_path / SETTINGS).read_text().split("\n")[finding.location.line - 1]


def test_a_prompt_that_never_runs_is_printed_by_a_command(tmp_path):
    prompt = "Keep the user's `plan`,\nand $HOME."
    (finding,) = found(tmp_path, hooks({"PreCompact": [{"hooks": [{"type": "prompt", "prompt": prompt}]}]}))
    assert found(tmp_path, hooks({"PreCompact": [{"hooks": [corrected(finding)]}]})) == []
    assert subprocess.check_output(["sh", "-c", corrected(finding)["command"]], text=True) == f"{prompt}\n"


def test_a_prompt_that_no_command_could_pass_on_gets_no_corrected_text(tmp_path):
    (finding,) = found(tmp_path, hooks({"SessionEnd": [{"hooks": [{"type": "prompt", "prompt": "Sum up"}]}]}))
    assert "script" in finding.fix and "\n" not in finding.fix


SAYS = "subprocess.run(['say', 'done'])"


@pytest.mark.parametrize(
    ("code", "is_reported"),
    [
        (SAYS, True),
        (f"try:\n    if True:\n        {SAYS}\nexcept (KeyError, FileNotFoundError):\n    pass", False),
        (f"try:\n    {SAYS}\nexcept KeyError:\n    pass", True),
        (f"try:\n    pass\nexcept OSError:\n    {SAYS}", True),
    ],
)
def test_python_that_starts_a_program_of_one_system_gets_advice_for_python(tmp_path, code, is_reported):
    findings = found(tmp_path, policy("Stop", f"#!/usr/bin/env python3\nimport subprocess\n{code}\n"))
    assert ["shutil.which" in finding.fix for finding in findings] == ([True] if is_reported else [])


def test_advice_to_skip_a_program_does_not_end_the_guard(tmp_path):
    (finding,) = found(tmp_path, policy("PreToolUse", f"say checking\n{GUARD}"))
    assert "exit 0" not in finding.fix


def test_a_hook_before_a_call_is_not_told_to_read_its_response(tmp_path):
    script = "#!/usr/bin/env python3\nimport json, sys\nevent = json.load(sys.stdin)\nevent.get('tool_output')\n"
    write_files(tmp_path, policy("PreToolUse", script))
    trace = played(json.dumps({"steps": [{"user": "Go"}, {"tools": [{"Bash": "ls"}]}]}), project=tmp_path)
    assert diagnose(trace, only_runs=True) == []
    assert [finding.edit for finding in diagnose(trace)] == [None]


@pytest.mark.parametrize(("shell", "handing_on"), [("bash", "exec <<<"), ("sh", "eval ")])
def test_an_early_exit_hands_the_input_on_in_the_scripts_own_shell(tmp_path, shell, handing_on):
    script = f"#!/bin/{shell}\necho Not yet >&2; exit 2"
    (finding,) = found(tmp_path, policy("Stop", script), "stop-hook-loops")
    lines = finding.fix.partition("\n")[2]
    payload = '{"stop_hook_active": false, "said": "a $b \\\\ c"}'
    rest = subprocess.run([shell, "-c", f"{lines}\ncat"], input=payload, capture_output=True, text=True, check=True)
    assert handing_on in lines and rest.stdout.strip() == payload

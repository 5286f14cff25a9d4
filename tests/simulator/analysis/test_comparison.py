import json
import os
from types import SimpleNamespace

from simulator.analysis.comparison import compare
from simulator.trace.entries import CallEnded
from simulator.workspace import temporary
from tests.support import on, played

STEPS = [
    {"user": "Ship it"},
    {"tools": [{"Bash": "ls", "output": "a"}, {"Bash": "git push"}]},
    {"claude": "Pushed."},
]


def under(hooks=None, steps=STEPS, **permissions):
    settings = {"hooks": hooks or {}, "permissions": permissions | {"defaultMode": "default"}}
    return played(json.dumps({"project": "none", "files": {".claude/settings.json": settings}, "steps": steps}))


def says(event, **fields):
    return f"echo '{json.dumps({'hookSpecificOutput': {'hookEventName': event, **fields}})}'"


def differences(before, after):
    """Without time, which any hook may take on a loaded machine."""
    return [each for each in compare(before, after).differences if each.kind not in ("slower", "faster")]


def found(before, after):
    return [(difference.label, difference.path) for difference in differences(before, after)]


def test_a_policy_does_not_differ_from_itself():
    noisy = 'cat; pwd; date +%T; date +%s%N; echo "$HOME"'
    hooks = on("UserPromptSubmit", f"echo payload; {noisy}") | on("PreToolUse", "cat >&2; exit 2")
    assert compare(under(hooks), under(hooks)).differences == ()


def test_the_name_of_the_scratch_folder_is_no_difference_even_if_it_does_not_look_like_an_id(monkeypatch):
    def in_folder(name):
        monkeypatch.setattr(temporary, "os", SimpleNamespace(**vars(os) | {"urandom": lambda _: bytes.fromhex(name)}))
        return under(on("UserPromptSubmit", 'echo "$HOME"; cat'))

    assert compare(in_folder("abddcbad"), in_folder("fadedbee")).differences == ()


def test_a_refusal_is_told_once_with_its_reason():
    before, after = under(), under(on("PreToolUse", "grep -q push && echo Not today >&2 && exit 2; true"))
    (refusal,) = differences(before, after)
    assert (refusal.kind, refusal.subject) == ("refused", "Bash(git push)")
    assert refusal.after.endswith("\nNot today")
    assert after.entries[refusal.after_entry] == after.of(CallEnded)[1]
    assert before.entries[refusal.before_entry] == before.of(CallEnded)[1]
    assert found(after, under(allow=["Bash"])) == [("newly allowed", "steps.1.tools.1")]


def test_a_time_that_a_changed_hook_states_is_no_noise():
    before, after = (under(on("SessionStart", f"echo Give up after {limit} s")) for limit in (30, 60))
    assert found(before, after) == [("context changed", "start")]


def test_prompts():
    assert found(under(), under(ask=["Bash(ls)"], allow=["Bash(git push)"])) == [
        ("now prompts", "steps.1.tools.0"),
        ("no longer prompts", "steps.1.tools.1"),
    ]


def test_context_rewrites_and_failures():
    rewrite = says("PreToolUse", updatedInput={"command": "ls -l"})
    hooks = on("SessionStart", "echo Rules") | on("PreToolUse", rewrite, **{"if": "Bash(ls)"}) | on("Stop", "exit 1")
    before, after = under(), under(hooks)
    assert found(before, after) == [
        ("added context", "start"),
        ("input changed", "steps.1.tools.0"),
        ("a hook fails", "steps.2"),
    ]
    assert compare(before, after).differences[1].after == "command: ls -l"
    assert found(after, before)[0] == ("removed context", "start")


def test_lines_after_a_blocked_prompt_are_one_difference_and_later_ones_still_align():
    steps = [*STEPS, {"user": "Again"}, {"tools": [{"Bash": "ls"}]}]
    after = under(on("UserPromptSubmit", "grep -q Ship && echo Frozen >&2 && exit 2; true"), steps)
    blocked, unreached = differences(under(steps=steps), after)
    assert (blocked.kind, blocked.after.splitlines()[-1]) == ("decision", "Frozen")
    assert (unreached.kind, unreached.subject, unreached.after_entry) == (
        "unreached",
        "Bash(ls) and 2 other steps",
        None,
    )


def test_calls_in_a_subagent_are_aligned():
    steps = [STEPS[0], {"tools": [{"Agent": {"description": "d", "prompt": "p"}, "steps": STEPS[1:]}]}]
    assert found(under(steps=steps), under(steps=steps, deny=["Bash(git push)"])) == [
        ("newly refused", "steps.1.tools.0.steps.0.tools.1")
    ]


def test_a_question_that_a_hook_spares_the_person():
    steps = [*STEPS, {"user": "/model opus"}]
    after = under(on("PreModelSwitch", says("PreModelSwitch", permissionDecision="allow")), steps)
    assert found(under(steps=steps), after) == [("no longer prompts", "steps.3")]


def test_a_reason_in_json_is_told_once():
    after = under(on("Stop", """grep -q 'active":true' || echo '{"decision": "block", "reason": "Test first"}'"""))
    (block,) = differences(under(), after)
    assert (block.kind, block.after.splitlines()[-1]) == ("decision", "Test first")


def test_added_time():
    comparison = compare(under(), under(on("Stop", "sleep 0.3")))
    assert [(difference.kind, difference.path) for difference in comparison.differences] == [("slower", "steps.2")]
    assert comparison.seconds[1] >= 0.3


def test_a_prompt_that_the_policy_now_calls_for_is_a_difference():
    assert found(under(), under(ask=["Bash(git push)"])) == [("prompts for another reason", "steps.1.tools.1")]


def test_a_stop_hook_that_blocks_less_often_is_shown_on_both_sides():
    always, once = "echo Again >&2; exit 2", """grep -q 'active":true' && exit 0; echo Again >&2; exit 2"""
    (decision,) = (
        one for one in differences(under(on("Stop", always)), under(on("Stop", once))) if one.kind == "decision"
    )
    assert "sent Claude back" in decision.before and "sent Claude back" in decision.after

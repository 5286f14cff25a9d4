import json

import pytest

from simulator.analysis.coverage import measure
from tests.support import on, played

GUARD = "grep -q force && exit 2; true"


def trace_of(hooks, *calls):
    files = {".claude/settings.json": {"hooks": hooks}}
    steps = [{"user": "Go"}, {"tools": list(calls), "expect": {"person_not_told": "Never said"}}]
    return played(
        json.dumps({"project": "none", "files": files, "session": {"permission_mode": "default"}, "steps": steps})
    )


def texts(items):
    return [item.hook.text for item in items]


def test_it_lists_what_never_fired_and_never_refused_across_sessions():
    hooks = on("PreToolUse", GUARD, "cat >/dev/null", matcher="Bash") | on("PreCompact", "true")
    quiet, refusing = trace_of(hooks, {"Bash": "ls"}), trace_of(hooks, {"Bash": "ls --force"})
    first = measure([quiet])
    assert (texts(first.never_fired), texts(first.never_refused), first.percent) == (["true"], [GUARD], 50)
    assert first.never_fired[0].remark == "no scenario reaches PreCompact"
    assert measure([quiet, refusing]).percent == measure([refusing, quiet]).percent == 75


def test_a_guard_that_exits_1_has_not_refused():
    coverage = measure([trace_of(on("PreToolUse", "exit 1"), {"Bash": "ls"})])
    assert texts(coverage.never_refused) == texts(coverage.never_worked) == ["exit 1"]


def test_a_guard_that_crashes_with_exit_2_has_not_refused():
    coverage = measure([trace_of(on("PreToolUse", "python3 ./gone.py || exit 2", matcher="Bash"), {"Bash": "ls"})])
    assert len(coverage.never_refused) == len(coverage.never_worked) == 1
    assert coverage.percent == 0 and "gone.py" in coverage.never_worked[0].remark


@pytest.mark.parametrize(
    ("event", "output", "refuses"),
    [
        ("PreToolUse", {"permissionDecision": "ask"}, True),
        ("PreToolUse", {"permissionDecision": "allow", "permissionDecisionReason": "No need to ask"}, False),
        ("PermissionRequest", {"decision": {"behavior": "deny"}}, True),
        ("PermissionRequest", {"decision": {"behavior": "allow", "updatedInput": {"command": "cargo deny"}}}, False),
        ("Elicitation", {"action": "decline"}, True),
    ],
)
def test_what_counts_as_a_refusal(event, output, refuses):
    command = f"echo '{json.dumps({'hookSpecificOutput': {'hookEventName': event, **output}})}'"
    call = {"mcp__a__b": {}, "elicit": {"message": "Which?"}} if event == "Elicitation" else {"Bash": "make"}
    (guard,) = measure([trace_of(on(event, command), call)]).hooks
    assert guard.refused == refuses


def test_a_duplicate_shares_the_credit_of_its_twin():
    hooks = {
        "PreToolUse": on("PreToolUse", GUARD, matcher="Bash")["PreToolUse"] + on("PreToolUse", GUARD)["PreToolUse"]
    }
    assert measure([trace_of(hooks, {"Bash": "ls --force"})]).percent == 100


def test_no_hooks_is_no_coverage():
    assert measure([trace_of({}, {"Bash": "ls"})]).percent == 0


def test_rules_that_decided_no_call_are_listed_and_cost_nothing():
    rules = {"deny": ["Bash(rm *)", "Read(.env)", "WebFetch(*)"], "ask": ["Bash(git push *)"], "allow": ["Bash(make)"]}
    files = {".claude/settings.json": {"hooks": on("Stop", "true"), "permissions": rules}}

    def calling(*calls):
        return played(json.dumps({"project": "none", "files": files, "steps": [{"user": "Go"}, {"tools": calls}]}))

    fetch = {"WebFetch": {"url": "https://example.com", "prompt": "Read"}}
    coverage = measure([calling({"Bash": "rm a"}, fetch), calling({"Bash": "make"})])
    assert coverage.idle_rules == {"deny": ["Read(.env)"], "ask": ["Bash(git push *)"]}
    assert coverage.percent == 100


@pytest.mark.parametrize("kind", ["prompt", "agent"])
def test_a_verdict_that_was_only_assumed_earns_nothing(kind):
    files = {".claude/settings.json": {"hooks": {"UserPromptSubmit": [{"hooks": [{"type": kind, "prompt": "Safe?"}]}]}}}
    scenario = {"project": "none", "files": files, "steps": [{"user": "Go"}]}
    assumed, scripted = played(json.dumps(scenario)), played(json.dumps(scenario | {"verdicts": [{"ok": True}]}))
    coverage = measure([assumed])
    assert coverage.percent == 0 and "only assumed" in coverage.never_worked[0].remark
    assert measure([scripted, assumed]).percent == 50


def test_a_rule_that_a_hook_keeps_from_deciding_names_that_hook():
    rules = {"deny": ["Bash(git push --force *)", "Bash(rm *)"]}
    files = {".claude/settings.json": {"hooks": on("PreToolUse", GUARD), "permissions": rules}}
    steps = [{"user": "Go"}, {"tools": [{"Bash": "git push --force origin"}]}]
    coverage = measure([played(json.dumps({"project": "none", "files": files, "steps": steps}))])
    assert coverage.idle_rules == rules and coverage.forestalled_rules == {"Bash(git push --force *)": GUARD}


def test_a_guard_whose_verdict_is_a_bare_word_must_refuse_too():
    guard = """grep -q force && verdict=block && printf '{"decision": "%s"}' $verdict; true"""
    assert measure([trace_of(on("PreToolUse", guard), {"Bash": "ls"})]).percent == 50


@pytest.mark.parametrize(("code", "is_a_guard"), [("for block in []: len(block)", False), ('0 and len("block")', True)])
def test_a_variable_named_block_makes_no_guard(code, is_a_guard):
    coverage = measure([trace_of(on("PreToolUse", f"python3 -c '{code}'", matcher="Bash"), {"Bash": "ls"})])
    assert bool(coverage.never_refused) == is_a_guard

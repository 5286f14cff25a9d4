"""Two simulations stand in for the two sides. tests/real has the real program."""

import asyncio
import json

from msgspec.structs import replace

from simulator.scenario.scenario import bind
from simulator.session.options import Options
from simulator.session.player import play
from simulator.verify import simulated
from simulator.verify.causes import merged
from simulator.verify.sides import PlayedSession
from simulator.verify.tap import Tap
from simulator.verify.verification import differences_between
from simulator.workspace.workspace import Workspace
from tests.support import on, scenario_from


def differences(steps, real, other, change=None):
    """Each side has its own settings."""
    sides = []
    with Workspace.create(None) as workspace:
        for settings in (real, other):
            workspace.reset()
            files = {".claude/settings.json": {"permissions": {"allow": ["Bash"]}} | settings}
            written = {"project": "none", "session": {"mode": "print"}, "files": files, "steps": steps}
            scenario, tap = bind(scenario_from(json.dumps(written)), str(workspace.root)), Tap(workspace)
            options = Options(settings=(tap.install(tap.folder / "settings.json"),), containment="uncontained")
            trace = asyncio.run(play(scenario, options, workspace))
            sides.append((simulated.observe(scenario, trace, tap), simulated.hook_output(scenario, trace, tap)))
        (seen, output), (other_seen, other_output) = sides
        session = PlayedSession(change(seen) if change else seen, {}, "", output.runs)
        return merged(differences_between(session, other_seen, other_output, scenario, workspace))


def calls(*commands):
    return [{"user": "Go"}, *({"tools": [{"Bash": command}]} for command in commands), {"claude": "Done"}]


def test_a_silent_hook_that_runs_for_another_call_is_found():
    sides = ({"hooks": on("PreToolUse", "true", **{"if": f"Bash({name})"})} for name in ("ls", "pwd"))
    assert list(map(str, differences(calls("ls", "pwd"), *sides))) == [
        "The PreToolUse hook `true`, for Bash(ls): Claude Code runs it; hooksim does not run it",
        "The PreToolUse hook `true`, for Bash(pwd): Claude Code does not run it; hooksim runs it",
    ]


def test_a_hook_that_fails_in_silence_on_one_side_is_found():
    sides = ({"hooks": on("Stop", "exit $CODE"), "env": {"CODE": code}} for code in "01")
    [found] = differences(calls(), *sides)
    assert (found.real, found.simulated) == ("runs it, and it exits 0", "runs it, and it exits 1")


def test_one_guard_on_many_calls_is_one_difference_with_its_reason():
    guard = {"hooks": on("PreToolUse", "echo Not this command >&2; exit 2", **{"if": "Bash(rm *)"})}
    [found] = differences(calls("rm a", "ls", "rm b", "rm c"), guard, {})
    assert (found.subject, found.real) == ("What becomes of Bash(rm a), on line 1", "does not let it run")
    assert len(found.repeats) == 2
    assert [reason.simulated for reason in found.reasons] == ["does not run it"]


def test_two_rules_are_two_causes():
    rules = {"permissions": {"allow": ["Bash"], "deny": ["Bash(rm *)", "Bash(mv *)"]}}
    found = differences(calls("rm a", "mv a b", "rm b"), {}, rules)
    assert [len(one.repeats) for one in found] == [1, 0]
    assert "Bash(mv *)" in found[1].simulated


def test_a_turn_that_ends_early_is_one_difference_and_the_next_turn_is_still_compared():
    halting = on("PostToolBatch", """test -z "$HALT" || echo '{"continue": false}'""")
    hooks = halting | on("UserPromptSubmit", 'grep -q Again && echo "The flag is $HALT"; true')
    steps = [*calls("ls", "pwd", "id"), {"user": "Again"}, {"claude": "Yes"}, {"user": "Again"}]
    found = differences(steps, {"hooks": hooks, "env": {"HALT": "set"}}, {"hooks": hooks})
    assert [one.subject for one in found] == [
        'How long Claude goes on after "Go"',
        "What Claude is told before reply 3",
    ]


def test_a_field_that_differs_in_every_event_is_one_difference():
    def with_a_new_field(seen):
        return replace(seen, events=[event | {"new": number} for number, event in enumerate(seen.events)])

    [found] = differences(calls("ls", "pwd"), {}, {}, with_a_new_field)
    assert found.field == "new"
    assert len(found.repeats) > 8


def test_sides_that_are_alike_do_not_differ():
    settings = {"hooks": on("PreToolUse", "true") | on("Stop", "exit 1")}
    assert differences(calls("ls", "pwd"), settings, settings) == []

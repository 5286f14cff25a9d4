"""What hooks get of a plan, and of a long error."""

from simulator.trace.entries import Fired
from tests.support import played


def first(trace, event):
    return next(fired for fired in trace.of(Fired) if fired.event == event)


def test_a_hook_can_read_the_plan_from_its_file():
    trace = played("""
        project: none
        session: {permission_mode: plan}
        files:
          .claude/settings.json:
            plansDirectory: plans
            hooks: {PreToolUse: [{hooks: [{type: command, command: cat plans/plan.md}]}]}
        steps: [{user: go}, {tools: [{ExitPlanMode: {plan: First this.}}]}]
    """)
    before, after = first(trace, "PreToolUse"), first(trace, "PostToolUse")
    file = f"{trace.workspace}/plans/plan.md"
    assert before.payload["tool_input"] == {"plan": "First this.", "planFilePath": file}
    assert (before.runs[0].stdout, after.payload["tool_response"]["filePath"]) == ("First this.", file)


def test_a_failed_command_keeps_30000_characters_and_then_loses_its_middle():
    call = f"{{Bash: {{command: ls}}, exit_code: 3, output: {'x' * 40_000}}}"
    trace = played(f"{{project: none, steps: [{{user: go}}, {{tools: [{call}]}}]}}")
    error = first(trace, "PostToolUseFailure").payload["error"]
    assert (len(error), error[5000:5040]) == (10_040, "\n\n... [20012 characters truncated] ...\n\n")

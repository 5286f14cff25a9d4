"""A run that went wrong by accident, and what came of that."""

from simulator.analysis.diagnosis.evidence import Run, unguarded
from simulator.scenario.checking.accidents import Accident, accident_in


def accident_of(run: Run) -> Accident | None:
    return accident_in(run.hook, run.result, run.history.workspace)


def consequence(run: Run) -> str:
    if run.result.decision == "block" and run.event.block.counts and not run.fired.late:
        return "That is exit 2, which Claude Code takes for a refusal, whatever the hook would have said."
    if run.fired.decision == "block":
        return "It stopped nothing, though another hook did."
    outcome = unguarded(run.event.name)
    return f"{outcome[0].upper()}{outcome[1:]}."

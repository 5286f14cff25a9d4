"""Plan mode's tools, and questions to the person."""

from simulator.configuration.document import as_list, as_object
from simulator.session.actions.registry import action, obstacle
from simulator.session.modes import set_mode
from simulator.session.use import Use
from simulator.tools.results import Result


@action("EnterPlanMode")
async def enter(use: Use) -> Result:
    set_mode(use.session, "plan")
    return Result({"message": "Plan mode is on."}, "Plan mode is on.")


@obstacle("ExitPlanMode")
def obstacle_to_leaving(use: Use) -> str | None:
    return None if use.session.process.mode == "plan" else "The session is not in plan mode."


@action("ExitPlanMode")
async def leave(use: Use) -> Result:
    session, plan = use.session, use.input.get("plan")
    if session.process.mode == "plan":
        set_mode(session, session.process.mode_before_plan)
    file = session.stage.workspace.home / ".claude/plans/plan.md"
    return Result(
        {"plan": plan, "isAgent": False, "filePath": str(file)}, f"The plan is approved.\n\n{plan or ''}".rstrip()
    )


@action("AskUserQuestion")
async def ask(use: Use) -> Result:
    """The answer is the call's `output`, or else the first option."""
    answers = {}
    for question in map(as_object, use.input["questions"]):
        first = next(map(as_object, as_list(question.get("options"))), {})
        answers[str(question.get("question"))] = use.call.output or first.get("label", "")
    answers = as_object(as_object(use.call.recorded).get("answers")) or answers
    assumed = use.call.output is None and "answers" not in use.input
    use.input = {"answers": answers, "annotations": {}} | use.input
    said = ", ".join(f'"{question}"="{answer}"' for question, answer in use.input["answers"].items())
    return Result(use.input, f"The person answered: {said}", assumed=assumed)

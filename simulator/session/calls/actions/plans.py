"""Plan mode's tools, and questions to the person."""

from contextlib import suppress
from pathlib import Path

from simulator.common.javascript import Json
from simulator.configuration.document import as_list, as_object
from simulator.session.calls.actions.files import read_file
from simulator.session.calls.actions.registry import action, obstacle
from simulator.session.calls.tool_call import ToolCall
from simulator.session.modes import set_mode
from simulator.session.state import Session
from simulator.tools.results import Result
from simulator.workspace.workspace import Outside


@action("EnterPlanMode")
async def enter(call: ToolCall) -> Result:
    set_mode(call.session, "plan")
    return Result({"message": "Plan mode is on."}, "Plan mode is on.")


@obstacle("ExitPlanMode")
def obstacle_to_leaving(call: ToolCall) -> str | None:
    return None if call.session.process.mode == "plan" else "The session is not in plan mode."


def _plan_file(session: Session) -> Path:
    places, named = session.configuration.places, session.configuration.settings.get("plansDirectory")
    if named and (folder := places.expand(named)).is_relative_to(places.project):
        return folder / "plan.md"
    return session.fixture.workspace.home / ".claude/plans/plan.md"


def with_plan_file(session: Session, given: Json) -> Json:
    """Hooks get the plan and its file's path. A scripted `plan` is taken as what Claude has written there."""
    if "planFilePath" in given:
        return given
    file = _plan_file(session)
    if "plan" in given:
        with suppress(Outside, OSError):
            session.fixture.workspace.write(file, given["plan"])
    plan = read_file(session, file)
    return given if plan is None else given | {"plan": plan, "planFilePath": str(file)}


@action("ExitPlanMode")
async def leave(call: ToolCall) -> Result:
    session, plan = call.session, call.input.get("plan")
    if session.process.mode == "plan":
        set_mode(session, session.process.mode_before_plan)
    response = {"plan": plan, "isAgent": False, "filePath": call.input.get("planFilePath", str(_plan_file(session)))}
    return Result(response, f"The plan is approved.\n\n{plan or ''}".rstrip())


@action("AskUserQuestion")
async def ask(call: ToolCall) -> Result:
    """The answer is the call's `output`, or else the first option."""
    answers = {}
    for question in map(as_object, call.input["questions"]):
        first = next(map(as_object, as_list(question.get("options"))), {})
        answers[str(question.get("question"))] = call.scripted.output or first.get("label", "")
    answers = as_object(as_object(call.scripted.recorded).get("answers")) or answers
    assumed = call.scripted.output is None and "answers" not in call.input
    from_the_dialog: Json = {"annotations": {}} if call.session.interactive else {}
    call.input = {"answers": answers} | from_the_dialog | call.input
    said = ", ".join(f'"{question}"="{answer}"' for question, answer in call.input["answers"].items())
    return Result(call.input, f"The person answered: {said}", assumed=assumed)

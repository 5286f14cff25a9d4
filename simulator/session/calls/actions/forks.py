"""Skills with `context: fork`, whose text is a subagent's task (a-forked-skill-runs-in-a-subagent)."""

from collections.abc import Sequence

from msgspec.structs import replace

from simulator.configuration.definitions import DEFAULT_AGENT, Definition
from simulator.session import subagents
from simulator.session.calls.actions import skills
from simulator.session.calls.actions.registry import action
from simulator.session.calls.tool_call import ToolCall
from simulator.session.script import Script
from simulator.session.state import Session
from simulator.session.stopping import Stopping
from simulator.session.subagents import Assignment
from simulator.session.thread import Thread
from simulator.tools.files import Impossible
from simulator.tools.results import Result
from simulator.trace.entries import Context


@action("Skill")
async def invoke(call: ToolCall) -> Result:
    """The Skill tool, for a skill of either kind."""
    session, skill = call.session, skills.find_skill(call.session, call.input["skill"])
    if skill is None:
        raise Impossible(f"Unknown skill: {call.input['skill']}")
    if not skill.forks:
        return await skills.invoke(call, skill)
    arguments, script = call.input.get("args", ""), Script(call.scripted.steps)
    assignment = await _assignment(session, call.thread, skill, arguments, script, call.id)
    report, in_background = await _start(session, call.thread, skill, assignment)
    response = {"success": True, "commandName": skill.name, "status": "forked", "agentId": assignment.thread.id}
    if in_background:
        text = f'Skill "{skill.name}" launched (forked execution, running in the background).\n\n{report}'
        return Result(response | {"background": True, "result": report}, text)
    text = f'Skill "{skill.name}" completed (forked execution).\n\nResult:\n{report}'
    return Result(response | {"result": report}, text)


async def type_in(session: Session, skill: Definition, arguments: str, typed: str, context: Sequence[Context]) -> bool:
    """The replies that follow are the subagent's. Says whether a Stop hook then sets Claude itself to work."""
    main = session.main
    assignment = await _assignment(session, main, skill, arguments, main.script, None)
    assignment.context = [replace(entry, agent_id=assignment.thread.id) for entry in context]
    report, in_background = await _start(session, main, skill, assignment)
    session.add(main, typed, "prompt")
    session.add(main, f"<local-command-stdout>{report}</local-command-stdout>", "command")
    main.last_text = report
    return not in_background and await Stopping(session, main).is_held()


async def _assignment(
    session: Session, parent: Thread, skill: Definition, arguments: str, script: Script, call_id: str | None
) -> Assignment:
    kind, model = session.configuration.definitions.runner_of(skill), skill.frontmatter.get("model")
    if kind is None:
        session.warn(f"There is no agent {skill.frontmatter['agent']}, so {DEFAULT_AGENT} runs the skill.", call_id)
    text = await skills.load(session, parent, skill, arguments, call_id)
    thread = subagents.new_thread(session, parent, kind or DEFAULT_AGENT, script, model and str(model))
    thread.overrides.effort = skill.effort or thread.overrides.effort
    thread.overrides.allowed = skills.rules_of(session, skill)
    thread.overrides.disallowed = skills.rules_of(session, skill, "disallowed-tools")
    return Assignment(thread, f"/{skill.name} {arguments}".strip(), text, call_id)


async def _start(session: Session, parent: Thread, skill: Definition, assignment: Assignment) -> tuple[str, bool]:
    """Its report; or word that it is in the background."""
    may_wait = session.interactive and subagents.may_leave_in_background(session, parent)
    if may_wait and skill.frontmatter.get("background") is not False:
        subagents.launch(session, assignment)
        return f"Running in the background as @{skill.name}", True
    return await subagents.run(session, assignment, background=False), False

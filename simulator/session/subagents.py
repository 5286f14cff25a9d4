"""A subagent's life, whether the Agent tool or a forked skill starts it."""

from collections.abc import Awaitable, Callable, Sequence

from msgspec import Struct

from simulator.configuration.document import as_list
from simulator.session.calls.actions import skills
from simulator.session.context import instructions
from simulator.session.context.transcript import new_agent_id
from simulator.session.script import Script
from simulator.session.state import Session
from simulator.session.thread import Job, Overrides, Thread, task_notification
from simulator.trace.entries import AgentBegan, AgentEnded, Context


class Assignment(Struct):
    thread: Thread
    description: str
    prompt: str
    call_id: str | None = None
    context: Sequence[Context] = ()  # what hooks have added to the prompt


def new_thread(session: Session, parent: Thread, kind: str, script: Script, model: str | None) -> Thread:
    definition, agent_id = session.configuration.definitions.agents.get(kind), new_agent_id()
    frontmatter = definition.frontmatter if definition else {}
    setting = session.host.variable("CLAUDE_CODE_SUBAGENT_MODEL") or model or frontmatter.get("model")
    inherited = session.model_of(parent)
    # An alias of the parent's own family keeps the parent's model.
    inherits = setting in (None, "inherit") or f"claude-{setting}-" in inherited
    mode = str(frontmatter.get("permissionMode") or "")
    # an-agent-cannot-give-itself-bypass
    is_fixed = session.process.mode in ("bypassPermissions", "acceptEdits", "auto") or mode == "bypassPermissions"
    return Thread(
        script=script,
        transcript=session.main.transcript.of_subagent(agent_id),
        cwd=parent.cwd,
        id=agent_id,
        type=kind,
        definition=definition,
        mode=parent.mode if is_fixed else mode or parent.mode,
        overrides=Overrides(
            model=inherited if inherits else session.host.resolve_model(str(setting)),
            effort=(definition.effort if definition else None) or parent.overrides.effort,
        ),
    )


def may_leave_in_background(session: Session, parent: Thread) -> bool:
    return not parent.id and not session.is_set("CLAUDE_CODE_DISABLE_BACKGROUND_TASKS")


async def run(session: Session, assignment: Assignment, background: bool) -> str:
    """Gives back its report."""
    from simulator.session.turn import converse  # its turn is made of calls like the one that started it

    thread, call_id = assignment.thread, assignment.call_id
    session.recorder.emit(
        AgentBegan(
            agent=str(thread.type),
            description=assignment.description,
            background=background,
            agent_id=thread.id,
            call_id=call_id,
        )
    )
    # A frontmatter SubagentStart hook never runs (frontmatter-hooks-last-while-the-subagent-runs).
    definition, thread.definition = thread.definition, None
    outcome = await session.fire("SubagentStart", {}, thread)
    thread.definition = definition
    if thread.type not in ("Explore", "Plan"):
        await instructions.load_at_start(session, thread, None)
    session.add(thread, assignment.prompt, "prompt")
    for name in as_list(definition.frontmatter.get("skills")) if definition else ():  # an-agent-preloads-its-skills
        if skill := skills.find_skill(session, str(name)):
            session.add(thread, skill.body, "skill")
    session.tell(thread, *assignment.context, *outcome.for_claude)
    skills.announce(session, thread)
    await converse(session, thread)
    if thread.script is not session.main.script:
        session.checks.not_reached(thread.script.drop_replies())
    report = thread.api_error or thread.last_text
    if thread.must_hand_back and thread.handed_back is not None:
        report = "The subagent's report is delivered by SubagentHandback."
    elif thread.must_hand_back:
        report = "The subagent handed back no report."
    session.recorder.emit(AgentEnded(report=report, agent_id=thread.id, call_id=call_id))
    return report


def launch(session: Session, assignment: Assignment, afterwards: Callable[[], Awaitable[object]] | None = None) -> None:
    """It runs in the background, and its report starts a turn (background-is-the-default-and-reports-as-a-prompt)."""
    thread = assignment.thread

    async def run_and_report() -> None:
        report = await run(session, assignment, background=True)
        if afterwards:
            await afterwards()
        summary, file = f'Agent "{assignment.description}" finished', thread.transcript.path
        notification = task_notification(str(thread.id), assignment.call_id or "", file, "completed", summary, report)
        session.queue(notification, "task")

    about = {"description": assignment.description, "agent_type": thread.type}
    session.launch(Job({"id": thread.id, "type": "subagent", "status": "running", **about}, run_and_report))

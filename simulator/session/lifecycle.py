"""A session's beginnings and ends: launch, /clear, resume, fork and exit."""

from collections import deque
from typing import Literal

from simulator import models
from simulator.javascript import Json
from simulator.session import instructions, watching
from simulator.session.actions import worktrees
from simulator.session.driver import Question, Response
from simulator.session.model_switch import cache_is_warm, switched
from simulator.session.modes import starting_mode
from simulator.session.skill_discovery import forget_discovered_skills
from simulator.session.state import Session
from simulator.session.transcript import Transcript, folder_name, new_id
from simulator.tools.files import Impossible
from simulator.trace.entries import Forgot

Start = Literal["startup", "resume", "fork"]


async def launch(session: Session, source: Start) -> None:
    """Claude Code's process starts. A failed WorktreeCreate leaves the session closed."""
    wanted, main = session.stage.scenario.session, session.main
    saved_model = session.model_setting if source != "startup" else None
    _reset_process(session)
    if source == "startup":
        _forget(session, "restart")
        session.title = wanted.name
    if source != "resume":
        _new_transcript(session, copy=source == "fork")
    session.title = wanted.name or session.title
    if wanted.worktree and not await _enter_worktree(session, wanted.worktree):
        return
    session.is_open = True
    session.report_status()
    watching.start_watching(session)
    if wanted.setup and session.interactive:  # setup-does-not-fire-in-an-interactive-session
        session.note(f"--{wanted.setup} fires Setup only in print mode. Add `mode: print` to the session.", True)
    elif wanted.setup:  # setup-init-runs-before-session-start
        await session.fire("Setup", {"trigger": wanted.setup})
    await fire_start(session, source)
    session.host.servers_ready = True
    if saved_model and wanted.restore_model and models.resolve(saved_model) != session.model:
        session.model_setting = saved_model
        if session.interactive:  # its /model was saved as the default, so it starts on that model
            session.model = models.resolve(saved_model)
            session.report_status()
        else:
            await switched(session, models.resolve(saved_model), saved_model, "resume")
    main.instructions, session.instructions_due = set(main.nested_instructions), None
    session.replies_follow_instructions = session.last_reply_at is not None
    await instructions.load_at_start(session, main, "session_start")


def _reset_process(session: Session) -> None:
    """What does not outlive the process."""
    wanted, places, main = session.stage.scenario.session, session.stage.places, session.main
    session.prompt_id, session.worktree, session.idle_since, session.switch_outcome = None, None, None, None
    session.granted, main.skills, session.watched.from_hooks = {}, {}, []
    session.jobs, session.running_jobs, session.dispatcher.spent = deque(), [], set()
    session.host.servers_ready = False
    main.cwd = session.stage.workspace.root
    forget_discovered_skills(session)
    if session.id:
        places.project, session.held_settings = main.cwd, {}
        watching.reload(session)
    settings = session.configuration.settings
    if agent := wanted.agent or settings.get("agent"):  # session-agent-runs-on-the-main-thread
        main.type, main.definition = agent, session.configuration.definitions.agents.get(agent)
    of_agent = main.definition and main.definition.frontmatter.get("model")
    named = wanted.model or session.host.variable("ANTHROPIC_MODEL") or settings.get("model")
    session.model_setting = str(
        wanted.model or (of_agent if of_agent != "inherit" else None) or named or models.DEFAULT
    )
    effort = session.host.variable("CLAUDE_CODE_EFFORT_LEVEL") or wanted.effort or settings.get("effortLevel")
    session.effort = effort if effort in models.EFFORTS else None
    session.added_folders = [places.expand(folder) for folder in wanted.add_dirs]
    session.mode = starting_mode(session)
    session.model = models.resolve(session.model_setting, planning=session.mode == "plan")


def _forget(session: Session, cause: Literal["clear", "restart"]) -> None:
    main = session.main
    if session.id:
        session.recorder.emit(Forgot(cause=cause))
    main.pending, main.known_files, main.instructions, session.start_context = [], {}, set(), set()
    main.nested_instructions, main.skills, main.listed_skills = {}, {}, set()
    forget_discovered_skills(session)
    session.tasks, session.task_count, session.switch_outcome = {}, 0, None
    session.replies_follow_instructions = False
    session.context_tokens, session.last_reply_at, session.cache_is_stale = 0, None, True


def _new_transcript(session: Session, copy: bool = False) -> None:
    workspace, old = session.stage.workspace, session.main.transcript
    session.id = new_id()
    path = workspace.home / ".claude/projects" / folder_name(workspace.root) / f"{session.id}.jsonl"
    entrypoint = "cli" if session.interactive else "sdk-cli"
    common = {"isSidechain": False, "entrypoint": entrypoint, "cwd": str(session.main.cwd), "sessionId": session.id}
    session.main.transcript = Transcript(path, {"gitBranch": "HEAD"} | old.common | common)
    if copy and old.path.is_file() and workspace.holds(old.path):
        workspace.write(path, old.path.read_bytes())


async def _enter_worktree(session: Session, name: str) -> bool:
    """worktree-flag-uses-git, worktree-create-failure-stops-the-launch, worktree-drops-project-hooks"""
    try:
        session.worktree = await worktrees.create(session, name)
    except Impossible as error:
        session.show(f"Claude Code does not start. {error}", "error")
        return False
    session.main.cwd = session.stage.places.project = session.worktree.path
    if session.interactive:
        watching.reload(session)
    return True


async def fire_start(session: Session, source: str) -> None:
    fields: Json = {"source": source}
    if source == "compact" or (session.interactive and source == "startup"):  # differs-from-print-mode
        fields["model"] = session.model
    if session.title:
        fields["session_title"] = session.title
    if source in ("resume", "fork") and session.last_reply_at is not None and not session.cache_is_stale:
        fields |= {
            "seconds_since_last_response": round(session.clock - session.last_reply_at),
            "context_tokens": session.context_tokens,
            "prompt_cache_likely_expired": not cache_is_warm(session),
            "estimated_cache_write_usd": models.cache_write_cost(session.model, session.context_tokens),
        }
    objections = {
        "sessionTitle": lambda _: f"It is ignored when the source is {source}" * (source in ("clear", "compact")),
        "initialUserMessage": lambda _: (
            "It counts only when print mode starts" * (session.interactive or source in ("clear", "compact"))
        ),
    }
    outcome = await session.fire("SessionStart", fields, objections=objections)
    said = {entry: entry.words.content if entry.words else entry.text for entry in outcome.for_claude}
    # resume-drops-repeated-start-context
    session.tell(session.main, *(entry for entry, text in said.items() if text not in session.start_context))
    session.start_context.update(said.values())
    session.title = outcome.fields.get("sessionTitle") or session.title
    if outcome.fields.get("initialUserMessage"):
        session.queued_prompts.append((outcome.fields["initialUserMessage"], "hook"))
    if outcome.fields.get("reloadSkills"):
        watching.reload(session)
        watching.start_watching(session)
    watching.rewatch(session, outcome)
    session.report_status()


async def clear(session: Session) -> None:
    """clear-ends-one-session-and-starts-another, clear-resets-the-cwd-and-keeps-the-model"""
    await session.fire("SessionEnd", {"reason": "clear"})
    _forget(session, "clear")
    session.prompt_id, session.instructions_due = None, "session_start"
    session.main.cwd = session.worktree.path if session.worktree else session.stage.places.project
    _new_transcript(session)
    await fire_start(session, "clear")


async def switch_conversation(session: Session, source: Start) -> None:
    """/resume goes back into this conversation, and /branch into a copy of it."""
    await session.fire("SessionEnd", {"reason": "resume"})
    if source == "fork":
        _new_transcript(session, copy=True)
    await fire_start(session, source)


async def end(session: Session, reason: str | None = None, answer: str = "allow") -> None:
    if not session.is_open:
        return
    session.prompt_id = new_id() if session.interactive else session.prompt_id  # the person has typed /exit
    if session.interactive and (worktree := session.worktree):  # worktree-session
        session.main.cwd = worktree.came_from
        question = Question("worktree", f"Remove the worktree {worktree.path.name}?", Response(answer))
        is_untouched = not session.title and not any(worktrees.work_in(session, worktree))
        if is_untouched or (await session.ask(question)).answer == "allow":
            await worktrees.remove(session, worktree)
    await session.fire("SessionEnd", {"reason": reason or ("prompt_input_exit" if session.interactive else "other")})
    session.is_open = False

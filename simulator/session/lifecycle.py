"""A session's beginnings and ends: launch, /clear, resume, fork and exit."""

from pathlib import Path
from typing import Literal

from simulator.common import models
from simulator.common.javascript import Json
from simulator.session import watching
from simulator.session.calls.actions import worktrees
from simulator.session.context import instructions
from simulator.session.context.skill_discovery import forget_subfolder_skills
from simulator.session.context.transcript import Transcript, folder_name, new_id
from simulator.session.driver import Question, Response
from simulator.session.lifetimes import Conversation, Process, Turn
from simulator.session.model_switch import cache_is_warm, switched
from simulator.session.modes import starting_mode
from simulator.session.state import Session
from simulator.session.thread import Thread, Window
from simulator.tools.files import Impossible
from simulator.trace.entries import Forgot


async def launch(session: Session, source: str = "startup", saved_model: str | None = None) -> None:
    """Claude Code's process starts. A failed WorktreeCreate leaves the session closed."""
    wanted, process, main = session.fixture.scenario.session, session.process, session.main
    _take_launch_options(session)
    if source != "resume":
        _new_transcript(session, copy=source == "fork")
    if session.interactive and not wanted.trusted:
        session.warn(
            "Claude Code waits at its trust dialog, and runs no hook. Only `mode: print` starts without trust."
        )
        return
    if wanted.worktree and not await _enter_worktree(session, wanted.worktree):
        return
    process.is_open = True
    session.report_status()
    watching.start_watching(session)
    if wanted.setup and session.interactive:  # setup-does-not-fire-in-an-interactive-session
        why = f"--{wanted.setup} fires Setup only in print mode. Add `mode: print` to the session."
        session.warn(why, spoils_test=True)
    elif wanted.setup:  # setup-init-runs-before-session-start
        await session.fire("Setup", {"trigger": wanted.setup.removesuffix("-only")})
    await fire_start(session, source)
    session.host.servers_ready = True
    if saved_model and wanted.restore_model and session.host.resolve_model(saved_model) != process.model:
        process.model_setting = saved_model
        if session.interactive:  # its /model was saved as the default, so it starts on that model
            process.model = session.host.resolve_model(saved_model)
            session.report_status()
        else:
            await switched(session, session.host.resolve_model(saved_model), saved_model, "resume")
    main.window.instructions, main.window.instructions_due = set(main.window.nested_instructions), None
    main.window.replies_follow_instructions = session.conversation.last_reply_at is not None
    await instructions.load_at_start(session, main, "session_start")
    if wanted.setup == "init-only":  # init-only-starts-and-ends
        await end(session)


def _take_launch_options(session: Session) -> None:
    """A flag beats a variable, and that a setting; but the variable sets the effort."""
    wanted, settings = session.fixture.scenario.session, session.configuration.settings
    process, main, root = session.process, session.main, session.fixture.workspace.root
    main.type = wanted.agent or session.configuration.session_agent  # session-agent-runs-on-the-main-thread
    main.definition = session.configuration.definitions.agents.get(main.type or "")
    of_agent = main.definition and main.definition.frontmatter.get("model")
    named = session.host.variable("ANTHROPIC_MODEL") or settings.get("model") or models.DEFAULT
    process.model_setting = str(wanted.model or (of_agent if of_agent != "inherit" else None) or named)
    effort = session.host.variable("CLAUDE_CODE_EFFORT_LEVEL") or wanted.effort or settings.get("effortLevel")
    process.effort = effort if effort in models.EFFORTS else None
    process.added_folders = [session.fixture.places.expand(folder, root) for folder in wanted.add_dirs]
    process.mode = starting_mode(session)
    process.model = session.host.resolve_model(process.model_setting, planning=process.mode == "plan")
    session.conversation.title = wanted.name or session.conversation.title


async def restart(session: Session, kind: Literal["new", "resume", "fork"]) -> None:
    """The process ends, and another starts with a new conversation, the same one, or a copy of it."""
    await end(session)
    await session.dispatcher.cancel_all()
    saved_model = session.process.model_setting
    if kind != "resume":
        session.conversation = Conversation() if kind == "new" else session.conversation.fork()
    session.process = Process(crons=session.conversation.crons)  # crons-outlive-clear-and-come-back-on-resume
    session.host.servers_ready = False
    session.fixture.go_to_launch_folder()
    _new_main_thread(session, session.fixture.launch_folder, Window() if kind == "new" else session.main.window)
    watching.reload(session)
    if kind == "new":
        session.recorder.emit(Forgot(cause="restart"))
        await launch(session)
    else:
        await launch(session, kind, saved_model)


def _new_main_thread(session: Session, cwd: Path, window: Window) -> None:
    old, session.turn = session.main, Turn()
    session.main = Thread(
        script=old.script, transcript=old.transcript, cwd=cwd, type=old.type, definition=old.definition, window=window
    )
    forget_subfolder_skills(session)


def _new_transcript(session: Session, copy: bool = False) -> None:
    workspace, main, session_id = session.fixture.workspace, session.main, session.conversation.id
    path = workspace.home / ".claude/projects" / folder_name(session.fixture.launch_folder) / f"{session_id}.jsonl"
    entrypoint, old = "cli" if session.interactive else "sdk-cli", main.transcript
    common = {"isSidechain": False, "entrypoint": entrypoint, "cwd": str(main.cwd), "sessionId": session_id}
    main.transcript = Transcript(path, {"gitBranch": "HEAD"} | old.common | common)
    if copy and old.path.is_file() and workspace.holds(old.path):
        workspace.write(path, old.path.read_bytes())


async def _enter_worktree(session: Session, name: str) -> bool:
    """For --worktree: it becomes the project, hooks and all, and a failure stops the launch (worktree-flag-uses-git,
    worktree-create-failure-stops-the-launch, worktree-drops-project-hooks)."""
    try:
        session.process.worktree = await worktrees.create(session, name)
    except Impossible as error:
        session.show(f"Claude Code does not start. {error}", "error")
        return False
    session.main.cwd = session.fixture.places.project = session.process.worktree.path
    session.fixture.places.above = ()  # it is a checkout of its own
    if session.interactive:
        before = _project_hooks(session)
        watching.reload(session)
        if _project_hooks(session) != before:
            session.warn(
                "A worktree has only what is committed, so its hooks differ from the project's as they are now."
            )
    return True


def _project_hooks(session: Session) -> list[tuple[object, ...]]:
    own = (hook for hook in session.configuration.hooks if hook.source == "project")
    return [(hook.id, hook.matcher, hook.spec, *(script.text for script in hook.scripts)) for hook in own]


async def fire_start(session: Session, source: str) -> None:
    conversation, window = session.conversation, session.main.window
    fields: Json = {"source": source}
    if source == "compact" or (session.interactive and source == "startup"):  # differs-from-print-mode
        fields["model"] = session.process.model
    if conversation.title:
        fields["session_title"] = conversation.title
    if source in ("resume", "fork") and conversation.last_reply_at is not None and not window.cache_is_stale:
        fields |= {
            "seconds_since_last_response": round(session.clock - conversation.last_reply_at),
            "context_tokens": window.tokens,
            "prompt_cache_likely_expired": not cache_is_warm(session),
            "estimated_cache_write_usd": models.cache_write_cost(
                session.process.model, window.tokens, session.host.cache_ttl
            ),
        }
    is_a_launch = source not in ("clear", "compact")
    starts_print_mode = is_a_launch and not session.interactive
    objections = {
        "sessionTitle": lambda _: "" if is_a_launch else f"It is ignored when the source is {source}",
        "initialUserMessage": lambda _: "" if starts_print_mode else "It counts only when print mode starts",
    }
    outcome = await session.fire("SessionStart", fields, objections=objections)
    said = {entry: entry.words.content if entry.words else entry.text for entry in outcome.for_claude}
    # resume-drops-repeated-start-context
    session.tell(session.main, *(entry for entry, text in said.items() if text not in window.start_context))
    window.start_context.update(said.values())
    conversation.title = outcome.fields.get("sessionTitle") or conversation.title
    if outcome.fields.get("initialUserMessage"):
        session.queue(outcome.fields["initialUserMessage"], "hook")
    if outcome.fields.get("reloadSkills"):
        watching.reload(session)
        watching.start_watching(session)
    watching.rewatch(session, outcome)
    session.report_status()


async def clear(session: Session) -> None:
    """A new conversation starts in the same process, with the old one's title
    (clear-ends-one-session-and-starts-another, clear-resets-the-cwd-and-keeps-the-model)."""
    await session.fire("SessionEnd", {"reason": "clear"})
    session.recorder.emit(Forgot(cause="clear"))
    session.conversation = Conversation(title=session.conversation.title)
    _new_main_thread(session, session.base_folder, Window(instructions_due="session_start"))
    _new_transcript(session)
    await fire_start(session, "clear")


async def switch_conversation(session: Session, source: Literal["resume", "fork"]) -> None:
    """/resume goes back into this conversation, and /branch into a copy of it."""
    await session.fire("SessionEnd", {"reason": "resume"})
    if source == "fork":
        session.conversation = session.conversation.fork()
        _new_transcript(session, copy=True)
    await fire_start(session, source)


async def end(session: Session, reason: str | None = None, answer: str = "allow") -> None:
    if not session.process.is_open:
        return
    session.turn.prompt_id = new_id() if session.interactive else session.turn.prompt_id  # the person has typed /exit
    if session.interactive and (worktree := session.process.worktree):  # worktree-session
        session.main.cwd = worktree.came_from
        question = Question("worktree", f"Remove the worktree {worktree.path.name}?", Response(answer))
        is_untouched = not session.conversation.title and not any(worktrees.work_in(session, worktree))
        if is_untouched or (await session.ask(question)).answer == "allow":
            await worktrees.remove(session, worktree)
    await session.fire("SessionEnd", {"reason": reason or ("prompt_input_exit" if session.interactive else "other")})
    session.process.is_open = False

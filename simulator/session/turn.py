"""A turn: a prompt, and then requests, replies and calls until Claude may stop."""

import itertools
import re

from simulator.common.javascript import Json
from simulator.configuration.definitions import Definition
from simulator.hooks.outcome import Outcome
from simulator.scenario.steps import Step
from simulator.session import watching
from simulator.session.background import hear_background_hooks
from simulator.session.calls.actions import forks, skills
from simulator.session.calls.batch import plan_call, run_batch
from simulator.session.calls.tool_call import ToolCall
from simulator.session.context import instructions
from simulator.session.context.attachments import attach_mentions
from simulator.session.context.compaction import compact_if_full, is_full
from simulator.session.context.transcript import new_id
from simulator.session.interruptions import end_turn
from simulator.session.lifetimes import Turn
from simulator.session.model_switch import switched
from simulator.session.modes import follow_mode
from simulator.session.state import Session
from simulator.session.stopping import Stopping
from simulator.session.thread import Overrides, Thread
from simulator.tools.files import Impossible
from simulator.trace.entries import Context, Origin, Prompt, Reply, Request

# stop-failure-names-the-error
_REPORTED_AS = {"overloaded": "server_error", "invalid_request": "unknown"}
_OUT_OF_SCRIPT = "Done."


async def submit(session: Session, text: str, origin: Origin = "person", is_waking: bool = False) -> None:
    session.turn, session.main.window.deferred = Turn(new_id()), None
    session.recorder.emit(Prompt(text=text, origin=origin))
    name, arguments = split_command(text)
    skill = skills.find_skill(session, name) if origin == "person" else None
    if await (_accept_skill(session, text, skill, arguments) if skill else _accept(session, text, origin)):
        await converse(session, session.main, is_woken=is_waking)
    session.main.overrides = Overrides()


async def _accept(session: Session, text: str, origin: Origin) -> bool:
    """Says whether the prompt goes to Claude. A teammate's message passes no hook."""
    context = [] if origin == "teammate" else await _pass_hooks(session, "UserPromptSubmit", {}, text)
    if context is None:
        return False
    session.add(session.main, text, "prompt")
    await attach_mentions(session, session.main, text if origin == "person" else "")
    session.tell(session.main, *context)
    skills.announce(session, session.main)
    return True


async def _accept_skill(session: Session, text: str, skill: Definition, arguments: str) -> bool:
    """UserPromptExpansion follows UserPromptSubmit, except for a forked skill (expansion-follows-prompt-submit)."""
    main = session.main
    about = {"command_name": skill.name, "command_args": arguments, "command_source": skill.origin}
    about["prompt"] = text.replace(f"/{split_command(text)[0]}", f"/{skill.name}", 1)
    events = {"UserPromptSubmit": {}, "UserPromptExpansion": {"expansion_type": "slash_command", **about}}
    added = {}
    for event in reversed(events) if skill.forks else events:
        if (entries := await _pass_hooks(session, event, events[event], text)) is None:
            return False
        added[event] = entries
    context = added["UserPromptExpansion"] + added["UserPromptSubmit"]
    try:
        if skill.forks:
            return await forks.type_in(session, skill, arguments, text, context)
        body = await skills.expand(session, main, skill, arguments, None)
    except Impossible as error:
        session.print_command(str(error), failed=True)
        return False
    session.add(main, f"<command-name>/{skill.name}</command-name>\n<command-args>{arguments}</command-args>", "prompt")
    session.add(main, body, "skill")
    await attach_mentions(session, main, body)
    session.tell(main, *context)
    skills.announce(session, main)
    return True


async def _pass_hooks(session: Session, event: str, fields: Json, text: str) -> list[Context] | None:
    """What they add to a prompt; None if they stop it."""
    title = session.conversation.title
    named = {"session_title": title} if title and event == "UserPromptSubmit" else {}
    outcome = await session.fire(event, {"prompt": text, **fields, **named})
    if _is_stopped(session, outcome, text):
        return None
    session.conversation.title = outcome.fields.get("sessionTitle") or title
    return outcome.for_claude


def split_command(text: str) -> tuple[str, str]:
    """The name and the arguments of a slash command; no name for anything else."""
    found = re.fullmatch(r"/(\S+)\s*(.*)", text.strip(), re.DOTALL)
    return (found[1], found[2]) if found else ("", "")


def _is_stopped(session: Session, outcome: Outcome, text: str) -> bool:
    """A block erases the prompt; after `continue: false`, Claude gets it with the next one
    (prompt-block-erases-prompt-and-context, prompt-continue-false-keeps-the-prompt)."""
    if outcome.decider and outcome.blocked and not outcome.decider.answer.refusal_halts:
        quoted = "" if outcome.fields.get("suppressOriginalPrompt") else f"\n\nOriginal prompt: {text}"
        notice = f"{outcome.label} operation blocked by hook:\n{outcome.reason.strip()}{quoted}"
        session.show(notice, "error", outcome.decider.hook.id)
        session.main.transcript.system("informational", notice, level="warning", preventContinuation=True)
    elif outcome.halter:
        notice = "Operation stopped by hook" + (f": {outcome.halter.halt}" if outcome.halter.halt else "")
        session.show(notice, "warning", outcome.halter.hook.id)
        session.add(session.main, text, "prompt")
        session.add(session.main, notice, "feedback", outcome.halter.hook.id)
    return bool(outcome.blocked or outcome.halter)


async def converse(session: Session, thread: Thread, is_woken: bool = False) -> None:
    """A turn that a hook has woken Claude for counts as one that a Stop hook has kept going."""
    stopping, turn_id = Stopping(session, thread, is_active=is_woken), new_id()
    limit = thread.definition and thread.id and thread.definition.frontmatter.get("maxTurns")
    for _ in range(limit) if isinstance(limit, int) and limit > 0 else itertools.count():
        await _prepare_request(session, thread)
        if not thread.id and is_full(session):
            await _report_error(session, thread, "Prompt is too long")
            break
        agent = thread.type if thread.id else None
        session.recorder.emit(Request(agent=agent, added=tuple(thread.window.pending), agent_id=thread.id))
        thread.window.pending.clear()
        step = thread.script.next_reply()
        if step:
            session.checks.begin(step, thread.id)
        if step and step.api_error:
            await _fail(session, thread, step.api_error)
            break
        if step and step.interrupt:
            await end_turn(session, thread, step.interrupt, step.place)
            break
        calls = await _reply(session, thread, step, turn_id)
        if calls:
            stopping.in_a_row = 0
            if not await run_batch(session, thread, calls) or thread.handed_back is not None:
                thread.window.deferred = next((call.scripted for call in calls if call.verdict == "deferred"), None)
                break
            await watching.look_for_changes(session, thoroughly=False)
            skills.announce(session, thread)
        elif not await stopping.is_sent_back():
            break
    session.checks.end(thread.id)
    if not thread.id:
        session.turn.idle_since = session.clock


async def _prepare_request(session: Session, thread: Thread) -> None:
    while (step := thread.script.peek_reply()) and (step.each or step.fallback):
        thread.script.next_reply()
        session.checks.begin(step, thread.id)
        if step.fallback:
            session.process.model_setting = step.fallback
            await switched(session, session.host.resolve_model(step.fallback), None, "auto")
        else:
            await try_table(session, thread, step)
    if thread.id:
        return
    while session.process.handbacks:  # handback-ends-the-subagent-and-joins-the-turn
        session.recorder.emit(Prompt(text=session.process.handbacks[0], origin="task"))
        await _accept(session, session.process.handbacks.pop(0), "task")
    await follow_mode(session)
    await compact_if_full(session)
    await instructions.load_if_due(session)
    session.tell(thread, *thread.switch_context)
    thread.switch_context = []


async def try_table(session: Session, thread: Thread, step: Step) -> None:
    """Each row is a batch of its own. None ends a turn, or moves the folder that the next is tried in."""
    session.turn.prompt_id = session.turn.prompt_id or new_id()
    cwd = thread.cwd
    for call in [plan_call(session, thread, row) for row in step.tools]:
        thread.transcript.assistant([_tool_block(call)], session.model_of(thread), step.context_tokens)
        await run_batch(session, thread, [call])
        thread.cwd, session.main.classifier_refusals = cwd, 0
    session.report_status()


async def _reply(session: Session, thread: Thread, step: Step | None, turn_id: str) -> list[ToolCall]:
    text = (step.claude or "") if step else _OUT_OF_SCRIPT
    calls = [plan_call(session, thread, scripted) for scripted in step.tools] if step else []
    tokens = step.context_tokens if step else 1000
    blocks: list[Json] = [{"type": "text", "text": text}] if text else []
    thread.transcript.assistant(blocks + [_tool_block(call) for call in calls], session.model_of(thread), tokens)
    thread.last_text = thread.last_text if calls and not text else text
    await hear_background_hooks(session)
    shown = None
    if not thread.id:
        thread.window.tokens, thread.window.cache_is_stale = tokens + 10, False
        session.conversation.last_reply_at = session.clock
        shown = await _display(session, text, turn_id) if text else None
    if text:
        session.recorder.emit(Reply(text=text, shown=shown, assumed=step is None, agent_id=thread.id))
    return calls


def _tool_block(call: ToolCall) -> Json:
    return {"type": "tool_use", "id": call.id, "name": call.tool.name, "input": call.as_written}


async def _display(session: Session, text: str, turn_id: str) -> str | None:
    """On screen, the finished lines and the last one are two deltas (differs-from-print-mode)."""
    finished, newline, last = text.rpartition("\n")
    deltas = [finished + newline, last] if newline and session.interactive else [text]
    message, shown = {"turn_id": turn_id, "message_id": new_id()}, []
    for index, delta in enumerate(deltas):
        part = {"index": index, "final": index == len(deltas) - 1, "delta": delta}
        outcome = await session.fire("MessageDisplay", message | part)
        shown.append(outcome.fields.get("displayContent", delta))
        if "displayContent" in outcome.fields:
            session.show(shown[-1], "display", outcome.giver("displayContent"))
    return None if shown == deltas else "".join(shown)


async def _fail(session: Session, thread: Thread, error: str) -> None:
    """An API error fires StopFailure in place of Stop (stop-failure-replaces-stop-and-cannot-block)."""
    text = thread.api_error = f"API Error: {error}"
    await _report_error(session, thread, text)
    await session.fire("StopFailure", {"error": _REPORTED_AS.get(error, error), "last_assistant_message": text}, thread)


async def _report_error(session: Session, thread: Thread, text: str) -> None:
    thread.transcript.assistant([{"type": "text", "text": text}], "<synthetic>", 0, isApiErrorMessage=True)
    if not session.interactive and not thread.id:
        await _display(session, text, new_id())
    session.recorder.emit(Reply(text=text, is_error=True, agent_id=thread.id))

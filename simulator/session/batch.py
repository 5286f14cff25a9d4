"""The calls of one reply: each from admission to its result, and then PostToolBatch."""

from functools import partial
from itertools import groupby

from simulator.hooks.outcome import Outcome
from simulator.permissions.commands import only_reads
from simulator.permissions.shell import split
from simulator.scenario.steps import Call
from simulator.session.actions import perform
from simulator.session.actions.files import read_file
from simulator.session.admission import admit
from simulator.session.attachments import attach_after
from simulator.session.background import hear_background_hooks
from simulator.session.permission import permit, show_to_managed_hooks
from simulator.session.state import Session
from simulator.session.thread import Thread
from simulator.session.use import Use
from simulator.tools.catalog import mcp_server, tool_named
from simulator.tools.results import Result, blocks_text
from simulator.trace.entries import Added, CallBegan, CallEnded, Context, HookWords, Ruling

MAX_OVERLAP = 10


def plan_calls(session: Session, thread: Thread, calls: list[Call]) -> list[Use]:
    first, session.call_count = session.call_count, session.call_count + len(calls)
    ids = (f"toolu_{number + 1:06}" for number in range(first, session.call_count))
    return [Use(session, thread, c, tool_named(c.tool), id, c.input, c.input) for c, id in zip(calls, ids, strict=True)]


async def run_batch(session: Session, thread: Thread, uses: list[Use]) -> bool:
    """Says whether the turn goes on."""
    groups = [[use] for use in uses] if len(uses) == 1 else _groups(uses)
    for group in groups:
        start = len(session.recorder.trace.entries)
        if len(group) == 1:
            await _run_call(group[0], uses)
        else:
            await session.recorder.overlap([partial(_run_call, use, uses) for use in group])
        for use in group:
            session.checks.end_call(use.call, use.id, start, thread.id)
    if source := next(filter(None, (use.interrupted_by for use in uses)), None):  # interrupt-event
        via = {"via": "terminal"} if source == "user" else {}
        if not thread.id:
            await session.fire("Interrupt", {"source": source, "reason": "permission_denied", **via})
        return False
    if any(use.ends_turn for use in uses):
        return False
    calls = [
        {"tool_name": use.tool.name, "tool_input": use.as_written, "tool_use_id": use.id, "tool_response": use.content}
        for use in uses
    ]
    outcome = await session.fire("PostToolBatch", {"tool_calls": calls}, thread)
    session.tell(thread, *outcome.for_claude)
    if outcome.halter or outcome.blocked:  # post-tool-batch-adds-context-or-ends-the-turn
        session.tell(thread, session.halt(thread, outcome, None if outcome.halter else outcome.reason))
        return False
    return True


def _groups(uses: list[Use]) -> list[list[Use]]:
    """reads-overlap-and-writes-take-turns"""
    groups = []
    for overlaps, run in groupby(uses, _only_reads):
        members, size = list(run), MAX_OVERLAP if overlaps else 1
        groups += [members[start : start + size] for start in range(0, len(members), size)]
    return groups


def _only_reads(use: Use) -> bool:
    text = use.input.get(use.tool.command_key or "")
    if use.tool.access != "shell" or not isinstance(text, str):
        return use.tool.overlaps
    line = split(text)
    is_plain = not (line.written or line.broken or use.call.writes or use.call.git)
    return is_plain and all(only_reads(command) and command.words[0] != "cd" for command in line.commands)


async def _run_call(use: Use, batch: list[Use]) -> None:
    session, thread, call = use.session, use.thread, use.call
    text = call.text.replace(f"{session.stage.workspace.root}/", "")
    session.recorder.emit(
        CallBegan(
            path=call.place.path,
            tool=call.tool,
            input=call.input,
            text=text,
            caption=call.caption,
            agent_id=thread.id,
            call_id=use.id,
        )
    )
    thread.tools_used.append(call.tool)
    result = Result()
    if any(other.interrupted_by for other in batch):
        why = "an earlier call of its batch was refused, which ended the turn"
        use.refuse("This call was skipped, because the turn was stopped first.", Ruling("tool", "deny", why), "skipped")
    elif admit(use):
        before = await permit(use)
        if not use.is_error:
            result = await _execute(use)
        if before.halter and (use.ran or before.blocked):  # continue-false-before-a-tool-lets-it-run
            _halt(use, before)
    elif use.names_a_tool:
        await show_to_managed_hooks(use)
    await session.recorder.wait_for_turn()
    _conclude(use, result)
    await attach_after(use)


async def _execute(use: Use) -> Result:
    use.ran = True
    result = await perform(use)
    use.context += result.context
    await hear_background_hooks(use.session)
    if result.error is not None:
        await use.fail(result.error)
        response = {"tool_response": f"Error: {result.error}", **use.timing}
        use.context += (await use.fire_for_managed("PostToolUse", response, "after a call that failed")).for_claude
        return result
    tool, is_mcp = use.tool, bool(mcp_server(use.tool.name))
    misfit = f"It does not have the shape of {tool.name}'s response"
    objections = {
        "updatedToolOutput": lambda new: "" if is_mcp or tool.fits(new) else misfit,
        "updatedMCPToolOutput": lambda _: "" if is_mcp else f"{tool.name} is not an MCP tool",
    }
    outcome = await use.fire("PostToolUse", {"tool_response": result.response, **use.timing}, objections=objections)
    new = next((outcome.fields[key] for key in objections if key in outcome.fields), None)
    if is_mcp:  # updated-tool-output-for-mcp-is-unchecked
        use.content = result.response if new is None else new
    else:
        use.content = result.text if new is None and result.text is not None else tool.text_of(new or result.response)
    use.context += outcome.for_claude
    if outcome.readings and use.tool.access == "edit":
        _notice_reformatting(use)
    if outcome.halter:
        _halt(use, outcome)
    return result


def _notice_reformatting(use: Use) -> None:
    """edit-after-a-formatter-hook-changed-the-file"""
    written = use.thread.window.known_files.get(use.path)
    if written is not None and read_file(use.session, use.path) not in (written, None):
        del use.thread.window.known_files[use.path]
        said = f"A hook changed {use.path} after your edit."
        words = HookWords(f"PostToolUse:{use.tool.name}", "additional context", said)
        use.context.append(
            Context(text=words.text, form="reminder", words=words, agent_id=use.thread.id, call_id=use.id)
        )


def _halt(use: Use, outcome: Outcome) -> None:
    use.context.append(use.session.halt(use.thread, outcome, call_id=use.id))
    use.ends_turn = True


def _conclude(use: Use, result: Result) -> None:
    session, thread, text = use.session, use.thread, blocks_text(use.content)
    session.recorder.emit(
        CallEnded(
            tool=use.tool.name,
            input=use.input,
            verdict=use.verdict,
            ran=use.ran,
            chain=tuple(use.chain),
            summary=_summary(use),
            text=text,
            is_error=use.is_error,
            response=result.response,
            assumed=result.assumed,
            wrote=tuple(result.wrote),
            agent_id=thread.id,
            call_id=use.id,
        )
    )
    thread.window.pending.append(Added(text, use.is_error))
    block = {"type": "tool_result", "content": use.content, "is_error": use.is_error, "tool_use_id": use.id}
    thread.transcript.user([block], toolUseResult=f"Error: {text}" if use.is_error else result.response)
    session.tell(thread, *use.context)


def _summary(use: Use) -> str:
    last, failed = use.chain[-1], "; it ran and failed" * (use.ran and use.is_error)
    if use.verdict in ("invalid", "skipped"):
        return f"Not run: {last.why}"
    word = {"allow": "Allowed", "defer": "Deferred"}.get(last.verdict, "Denied")
    if use.verdict == "asked":
        asker = next(link for link in reversed(use.chain) if link.verdict == "ask")
        cause = f"because {asker.why}" if asker.by == "mode" else f"by {asker.why}"
        return f"Asked {cause}; {word.lower()} by {last.why}{failed}"
    is_reason = last.by == "mode"
    return f"{word}{': ' if is_reason else ' by '}{last.why}{failed}"

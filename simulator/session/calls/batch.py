"""The calls of one reply: each from admission to its result, and then PostToolBatch."""

from functools import partial
from itertools import groupby

from simulator.hooks.outcome import Outcome
from simulator.permissions.bash.reading import only_reads
from simulator.permissions.shell import split
from simulator.scenario.steps import Call
from simulator.session.background import hear_background_hooks
from simulator.session.calls.actions import perform
from simulator.session.calls.actions.files import apply_side_effects, read_file
from simulator.session.calls.admission import admit
from simulator.session.calls.permission import permit, show_to_managed_hooks
from simulator.session.calls.tool_call import ToolCall
from simulator.session.context.attachments import attach_after
from simulator.session.interruptions import end_turn
from simulator.session.state import Session
from simulator.session.thread import Thread
from simulator.tools.catalog import mcp_server, tool_named
from simulator.tools.results import Result, blocks_text
from simulator.trace.entries import RAN_AND_FAILED, Added, CallBegan, CallEnded, HookWords, Ruling

MAX_OVERLAP = 10


def plan_call(session: Session, thread: Thread, scripted: Call) -> ToolCall:
    session.call_count += 1
    call_id = f"toolu_{session.call_count:06}"
    return ToolCall(session, thread, scripted, tool_named(scripted.tool), call_id, scripted.input, scripted.input)


async def run_batch(session: Session, thread: Thread, calls: list[ToolCall]) -> bool:
    """Says whether the turn goes on."""
    for group in [calls] if len(calls) == 1 else _groups(calls):
        start = len(session.recorder.trace.entries)
        if len(group) == 1:
            await _run_call(group[0], calls)
        else:
            await session.recorder.overlap([partial(_run_call, call, calls) for call in group])
        for call in group:
            session.checks.end_call(call.scripted, call.id, start, thread.id, overlaps=len(group) > 1)
    for call in calls:
        if call.turn_ender:
            await end_turn(session, thread, call.turn_ender, call.scripted.place)
            return False
    if any(call.ends_turn for call in calls):
        return False
    results = [
        {"tool_name": one.tool.name, "tool_input": one.as_written, "tool_use_id": one.id, "tool_response": one.content}
        for one in calls
    ]
    outcome = await session.fire("PostToolBatch", {"tool_calls": results}, thread)
    session.tell(thread, *outcome.for_claude)
    if outcome.halter or outcome.blocked:  # post-tool-batch-adds-context-or-ends-the-turn
        session.tell(thread, session.halt(thread, outcome, None if outcome.halter else outcome.reason))
        return False
    return True


def _groups(calls: list[ToolCall]) -> list[list[ToolCall]]:
    """Neighbours that only read run at once, and any other call alone (reads-overlap-and-writes-take-turns)."""
    groups = []
    for overlaps, run in groupby(calls, _only_reads):
        members, size = list(run), MAX_OVERLAP if overlaps else 1
        groups += [members[start : start + size] for start in range(0, len(members), size)]
    return groups


def _only_reads(call: ToolCall) -> bool:
    text = call.input.get(call.tool.command_key or "")
    if call.tool.name != "Bash" or not isinstance(text, str):
        return call.tool.overlaps
    line = split(text)
    is_plain = not (line.written or line.broken or call.scripted.writes or call.scripted.git)
    return is_plain and all(only_reads(command) and command.words[0] != "cd" for command in line.commands)


async def _run_call(call: ToolCall, batch: list[ToolCall]) -> None:
    session, thread, scripted = call.session, call.thread, call.scripted
    text = scripted.text.replace(f"{session.fixture.workspace.root}/", "")
    session.recorder.emit(
        CallBegan(
            path=scripted.place.path,
            tool=scripted.tool,
            input=scripted.input,
            text=text,
            caption=scripted.caption,
            agent_id=thread.id,
            call_id=call.id,
        )
    )
    thread.tools_used.append(scripted.tool)
    result = Result()
    if any(other.turn_ender for other in batch):
        why = "the turn ended at an earlier call of its batch"
        error = "This call was skipped, because the turn was stopped first."
        call.refuse(error, Ruling("tool", "deny", why), "skipped")
    elif admit(call):
        before = await permit(call)
        if not call.is_error:
            result = await _execute(call)
        if before.halter and (call.ran or before.blocked):  # continue-false-before-a-tool-lets-it-run
            _halt(call, before)
    elif call.names_a_tool:
        await show_to_managed_hooks(call)
    await session.recorder.wait_for_turn()
    _conclude(call, result)
    await attach_after(call)


async def _execute(call: ToolCall) -> Result:
    call.ran = True
    if call.scripted.interrupt:  # no event follows it (esc-ends-the-turn-without-stop)
        call.content, call.is_error = "The call was cut off before it had finished.", True
        call.turn_ender = call.scripted.interrupt
        return Result(wrote=apply_side_effects(call))
    result = await perform(call)
    call.context += result.context
    await hear_background_hooks(call.session)
    if result.error is not None:
        await call.fail(result.error)
        response = {"tool_response": f"Error: {result.error}", **call.timing}
        call.context += (await call.fire_for_managed("PostToolUse", response, "after a call that failed")).for_claude
        return result
    tool, is_mcp = call.tool, bool(mcp_server(call.tool.name))
    misfit = f"It does not have the shape of {tool.name}'s response"
    objections = {
        "updatedToolOutput": lambda new: "" if is_mcp or tool.fits(new) else misfit,
        "updatedMCPToolOutput": lambda _: "" if is_mcp else f"{tool.name} is not an MCP tool",
    }
    outcome = await call.fire("PostToolUse", {"tool_response": result.response, **call.timing}, objections=objections)
    new = next((outcome.fields[key] for key in objections if key in outcome.fields), None)
    if is_mcp:  # updated-tool-output-for-mcp-is-unchecked
        call.content = result.response if new is None else new
    else:
        call.content = result.text if new is None and result.text is not None else tool.text_of(new or result.response)
    call.context += outcome.for_claude
    if outcome.readings and call.tool.access == "edit":
        _notice_reformatting(call)
    if outcome.halter:
        _halt(call, outcome)
    return result


def _notice_reformatting(call: ToolCall) -> None:
    """Claude is told when a hook changes the file just written (edit-after-a-formatter-hook-changed-the-file)."""
    written = call.thread.window.known_files.get(call.path)
    if written is not None and read_file(call.session, call.path) not in (written, None):
        del call.thread.window.known_files[call.path]
        said = f"A hook changed {call.path} after your edit."
        words = HookWords(f"PostToolUse:{call.tool.name}", "additional context", said)
        call.remind(words.text, words=words)


def _halt(call: ToolCall, outcome: Outcome) -> None:
    call.context.append(call.session.halt(call.thread, outcome, call_id=call.id))
    call.ends_turn = True


def _conclude(call: ToolCall, result: Result) -> None:
    session, thread, text = call.session, call.thread, blocks_text(call.content)
    session.recorder.emit(
        CallEnded(
            tool=call.tool.name,
            input=call.input,
            verdict=call.verdict,
            ran=call.ran,
            chain=tuple(call.chain),
            summary=_summary(call),
            text=text,
            is_error=call.is_error,
            response=result.response,
            assumed=result.assumed,
            wrote=tuple(result.wrote),
            agent_id=thread.id,
            call_id=call.id,
        )
    )
    thread.window.pending.append(Added(text, call.is_error))
    block = {"type": "tool_result", "content": call.content, "is_error": call.is_error, "tool_use_id": call.id}
    thread.transcript.user([block], toolUseResult=f"Error: {text}" if call.is_error else result.response)
    session.tell(thread, *call.context)


def _summary(call: ToolCall) -> str:
    ending = "; it was cut off" if call.scripted.interrupt else RAN_AND_FAILED
    last, failed = call.chain[-1], ending if call.ran and call.is_error else ""
    if call.verdict in ("invalid", "skipped"):
        return f"Not run: {last.why}"
    word = {"allow": "Allowed", "defer": "Deferred"}.get(last.verdict, "Denied")
    if call.verdict == "asked":
        asker = next(link for link in reversed(call.chain) if link.verdict == "ask")
        cause = f"because {asker.why}" if asker.by == "mode" else f"by {asker.why}"
        return f"Asked {cause}; {word.lower()} by {last.why}{failed}"
    is_reason = last.by == "mode"
    return f"{word}{': ' if is_reason else ' by '}{last.why}{failed}"

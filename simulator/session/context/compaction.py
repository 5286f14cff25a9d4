"""Compaction, by /compact or by itself (compact-event-order)."""

from typing import Literal

from simulator.common import models
from simulator.hooks.outcome import Outcome
from simulator.session import lifecycle
from simulator.session.context.transcript import new_agent_id
from simulator.session.script import Script
from simulator.session.state import Session
from simulator.session.stopping import stop_fields
from simulator.session.thread import Thread, Window
from simulator.trace.entries import Forgot

MIN_WINDOW, RESERVE, LEAST_ROOM = 100_000, 33_000, 23_000  # tokens


def is_full(session: Session) -> bool:
    """No request is sent then (a-full-context-ends-the-turn, blocked-auto-compaction-ends-in-prompt-too-long)."""
    return session.main.window.tokens >= models.describe(session.model_of(session.main)).window - LEAST_ROOM


async def compact_if_full(session: Session) -> None:
    """If a hook blocks it, the request goes on uncompacted (auto-compact-runs-before-the-next-request,
    auto-compact-blocked-goes-on-uncompacted)."""
    if session.main.window.tokens < _threshold(session):
        return
    is_off = session.configuration.settings.get("autoCompactEnabled") is False
    if is_off or session.is_set("DISABLE_AUTO_COMPACT") or session.is_set("DISABLE_COMPACT"):
        return
    if not (await session.fire("PreCompact", {"trigger": "auto", "custom_instructions": None})).blocked:
        await _compact(session, "auto")


def _threshold(session: Session) -> int:
    """A setting can bring it lower than the model's own (a-smaller-window-brings-compaction-on-sooner)."""
    model, setting = models.describe(session.process.model), session.configuration.settings.get("autoCompactWindow")
    window = session.host.number("CLAUDE_CODE_AUTO_COMPACT_WINDOW") or (setting if type(setting) is int else None)
    return min(max(window, MIN_WINDOW), model.window) - RESERVE if window else model.compacts_at


async def compact_on_request(session: Session, instructions: str) -> None:
    before = await session.fire("PreCompact", {"trigger": "manual", "custom_instructions": instructions or None})
    if before.blocked:  # compact-is-blocked-by-exit-2-or-decision
        reasons = (
            f"[{reading.hook.text}]: {reading.reason}" if reading.by_json else reading.reason
            for reading in before.blockers
        )
        session.print_command("Compaction blocked by PreCompact hook: " + "\n".join(reasons), failed=True)
    elif session.conversation.last_reply_at is None:  # compact-of-nothing-fires-only-pre-compact
        session.print_command("There is nothing to compact yet.", failed=True)
    else:
        after = await _compact(session, "manual")
        session.print_command("\n".join(["Compacted", *_printed(before), *_printed(after)]))


async def _compact(session: Session, trigger: Literal["manual", "auto"]) -> Outcome:
    """Only nested instructions and the text of invoked skills outlive it (what-survives-compaction)."""
    main, summary = session.main, f"<summary>{session.summary}</summary>"
    await _stop_summarizer(session, summary)
    old = main.window
    main.window = Window(
        pending=[] if old.cache_is_stale else old.pending,  # with no reply since the last compaction, none is kept
        instructions=set(old.nested_instructions),
        nested_instructions=old.nested_instructions,
        instructions_due="compact",
        replies_follow_instructions=trigger == "auto",
        tokens=1000,
    )
    session.recorder.emit(Forgot(cause=trigger, kept=len(main.window.pending), summary=session.summary))
    metadata = {"trigger": trigger, "preTokens": old.tokens}
    main.transcript.system("compact_boundary", "Conversation compacted", compactMetadata=metadata)
    session.add(main, f"The conversation so far is replaced by this.\n\nSummary:\n{session.summary}", "summary")
    restore = session.keep if trigger == "auto" else session.add
    for text in old.nested_instructions.values():
        restore(main, text, "instructions")
    for text in main.skills.values():
        restore(main, text, "skill")
    await lifecycle.fire_start(session, "compact")
    return await session.fire("PostCompact", {"trigger": trigger, "compact_summary": summary})


async def _stop_summarizer(session: Session, summary: str) -> None:
    """The agent that writes the summary fires a SubagentStop (compact-fires-an-unblockable-subagent-stop)."""
    main, agent_id = session.main, new_agent_id()
    summarizer = Thread(script=Script([]), transcript=main.transcript.of_subagent(agent_id), cwd=main.cwd, id=agent_id)
    fields = {"agent_id": agent_id, "agent_type": main.type or ""} | stop_fields(session, summarizer, False, summary)
    why = "This is the agent that writes the summary; it cannot be held"
    await session.fire("SubagentStop", fields, cannot_block=why)


def _printed(outcome: Outcome) -> list[str]:
    """What hooks print becomes part of /compact's output, which Claude reads
    (compact-hook-output-reaches-the-model)."""
    lines = []
    for reading in (reading for reading in outcome.readings if reading.status != "background"):
        failed = reading.answer.exit_code != 0 or reading.status == "failed"
        text = (reading.answer.stderr or reading.failure if failed else reading.answer.stdout).strip()[:10_000]
        ending = "failed" if failed else "completed successfully"
        lines.append(f"{outcome.label} [{reading.hook.text}] {ending}" + (f": {text}" if text else ""))
    return lines

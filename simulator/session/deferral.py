"""A call that a hook has put off is tried again when its conversation is resumed in print mode."""

from msgspec.structs import replace

from simulator.session.calls.batch import plan_call, run_batch
from simulator.session.state import Session

_CONTINUE = "Continue from where you left off."


async def resume_deferred(session: Session) -> None:
    """Once it is settled, Claude Code prompts Claude to go on (defer-then-resume,
    a-deferred-call-can-be-put-off-again-or-denied)."""
    window = session.main.window
    scripted = window.deferred
    if scripted is None or not session.process.is_open:
        return
    for placeholder in [added for added in window.pending if added.is_error][-1:]:  # it has no result yet
        window.pending.remove(placeholder)
    call = plan_call(session, session.main, replace(scripted, expect=None))  # that was of the first try
    call.ends_turn = True  # it is part of no turn, so no PostToolBatch follows
    await run_batch(session, session.main, [call])
    if call.verdict != "deferred":
        session.main.script.load_next_replies()
        session.queue(_CONTINUE, "hook")

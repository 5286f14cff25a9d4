"""When background hooks are heard. It is tied to the script, not to chance, so that runs are repeatable."""

import asyncio
import time

from simulator.session.state import Session
from simulator.trace.containment import account_of

# A hook that is quicker than this ends while a tool runs or the model replies.
BRIEF = 0.15
# Between turns, the person takes at least this long.
PAUSE = 0.5
# How long a `wait` step really waits for children that hooks have left running. One may be a server that never ends.
LINGER = 5


async def hear_background_hooks(session: Session, patience: float = BRIEF, since_start: bool = True) -> None:
    for outcome, waking in await session.dispatcher.collect(patience, since_start):
        session.tell(session.main, *outcome.for_claude)
        if waking:
            session.queue(waking, "hook", is_waking=True)


async def let_time_pass(session: Session, seconds: float) -> None:
    """Real time passes only while something real is running."""
    start = time.monotonic()
    await hear_background_hooks(session, seconds, since_start=False)
    while session.host.processes.any_linger() and time.monotonic() - start < min(seconds, LINGER):
        await asyncio.sleep(0.02)
    session.clock += seconds


def report_held_back(session: Session) -> None:
    """What hooks have left to background processes, which no run in the trace has had the chance to show."""
    for name, held_back in session.host.sandbox.held_back_since().items() if session.host.sandbox else ():
        session.note(f"In the background of {name}, {account_of(held_back)}.")

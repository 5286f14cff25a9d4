"""What cuts a turn short from outside: a refusal that ends it, Esc, or SIGTERM. Stop fires after none of them."""

from typing import Literal

from simulator.common.errors import InputError
from simulator.scenario.parts import Interruption, Place
from simulator.scenario.steps import ONLY_MAIN_IS_INTERRUPTED
from simulator.session.state import Session
from simulator.session.thread import Thread

TurnEnder = Interruption | Literal["person's refusal", "hook's refusal"]


async def end_turn(session: Session, thread: Thread, ender: TurnEnder, place: Place) -> None:
    if thread.id and ender in ("esc", "terminate"):  # the replies to a skill that forks
        raise InputError(ONLY_MAIN_IS_INTERRUPTED, session.fixture.scenario.file, place.line)
    if ender == "terminate":
        await _terminate(session)
    elif ender == "esc":  # esc-ends-the-turn-without-stop, an-interrupt-request-is-esc-in-print-mode
        who = "The person presses Esc" if session.interactive else "The calling program interrupts"
        session.note(f"{who}. The turn ends here, and Stop does not fire.")
        via = "terminal" if session.interactive else "client"
        await session.fire("Interrupt", {"source": "user", "reason": "stop", "via": via})
    elif not thread.id:  # interrupt-event
        source = {"source": "user", "via": "terminal"} if ender == "person's refusal" else {"source": "system"}
        await session.fire("Interrupt", source | {"reason": "permission_denied"})


async def _terminate(session: Session) -> None:
    """A resume puts a reply of its own after what was left unanswered, so that is not new to the next request
    (sigterm-fires-only-session-end, sigterm-in-print-mode)."""
    session.note("Claude Code gets SIGTERM. Only SessionEnd still fires.")
    await session.fire("SessionEnd", {"reason": "other"})
    session.main.window.pending.clear()
    session.process.is_open = False

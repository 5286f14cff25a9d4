"""TaskCreated and TaskCompleted, which a call or a teammate's stop may fire."""

from simulator.common.events import MODE
from simulator.common.javascript import Json
from simulator.hooks.outcome import Outcome
from simulator.session.state import Session
from simulator.session.thread import Thread


async def fire_for(session: Session, thread: Thread, event: str, task: Json, call_id: str | None = None) -> Outcome:
    """Without a call, it is a teammate's stop that fires it."""
    fields = {"task_id": task["id"], "task_subject": task["subject"], "task_description": task["description"]}
    return await session.fire(event, fields | thread.teammate, thread, call_id=call_id, common=() if call_id else MODE)


def feedback(event: str, outcome: Outcome) -> str:
    return "\n".join(f"{event} hook feedback:\n{reading.reason}" for reading in outcome.blockers)

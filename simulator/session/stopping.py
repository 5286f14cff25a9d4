"""A reply with no calls tries to end the turn: Stop, SubagentStop and TeammateIdle may say no."""

from msgspec import Struct

from simulator.common.javascript import Json
from simulator.common.wording import count
from simulator.hooks.outcome import Outcome
from simulator.hooks.summary import names_of
from simulator.session import task_events
from simulator.session.state import Session
from simulator.session.thread import Thread
from simulator.tools.results import capped

DEFAULT_CAP = 8
MAX_CAP = 1000  # a scripted model never tires, so a cap of 0, which is none, must end somewhere
HANDBACK_REMINDERS = 3
_TEXTS = {"description", "command"}


def stop_fields(session: Session, thread: Thread, is_active: bool, text: str) -> Json:
    fields: Json = {"stop_hook_active": is_active}
    if thread.id:
        fields["agent_transcript_path"] = thread.transcript.name
    fields |= {"last_assistant_message": text.strip()} if text.strip() else {}
    process = session.process
    jobs = [job | {key: capped(job[key]) for key in job.keys() & _TEXTS} for job in process.running_jobs]
    return fields | {"background_tasks": jobs, "session_crons": list(process.crons)}


class Stopping(Struct):
    """For one turn of one conversation."""

    session: Session
    thread: Thread
    is_active: bool = False
    in_a_row: int = 0  # stop-cap-is-reset-by-a-tool-call
    reminders: int = 0

    async def is_held(self) -> bool:
        """For a stop that a call or a forked skill makes, where there is no more to it than the hooks' word."""
        return self._hear(await self._fire())

    async def _fire(self, overridden: str = "") -> Outcome:
        fields = stop_fields(self.session, self.thread, self.is_active, self.thread.last_text)
        event = "SubagentStop" if self.thread.id else "Stop"
        return await self.session.fire(event, fields, self.thread, overridden=overridden)

    async def is_sent_back(self) -> bool:
        session, thread = self.session, self.thread
        cap = self._cap()
        overridden = f"hooks have sent it back {count(cap, 'time')} in a row" if self.in_a_row >= cap else ""
        outcome = await self._fire(overridden)
        goes_on = self._hear(outcome)
        if thread.teammate and not goes_on and not outcome.halter:
            goes_on = await self._teammate_goes_on()
        if not goes_on and thread.must_hand_back and thread.handed_back is None:
            return self._remind_to_hand_back()
        if not goes_on:
            return False
        self.is_active, self.in_a_row = True, self.in_a_row + 1
        if overridden:  # stop-blocks-are-capped
            names = names_of(outcome.blockers) or "A hook"
            session.warn(f"{names} would keep Claude from stopping, but Claude Code overrides that: {overridden}.")
        return not overridden

    def _hear(self, outcome: Outcome) -> bool:
        self.session.tell(self.thread, *outcome.for_claude)
        if outcome.halter:  # stop-continue-false-beats-block
            self.session.tell(self.thread, self.session.halt(self.thread, outcome))
        return bool(outcome.for_claude) and not outcome.halter

    async def _teammate_goes_on(self) -> bool:
        session, thread, held_back = self.session, self.thread, False
        for task in list(session.conversation.tasks.values()):
            if task["status"] == "in_progress" and task.get("owner") == thread.type:
                outcome = await task_events.fire_for(session, thread, "TaskCompleted", task)
                if outcome.blocked:
                    feedback = task_events.feedback("TaskCompleted", outcome)
                    session.add(thread, feedback, "feedback", outcome.blockers[0].hook.id)
                    held_back = True
        outcome = await session.fire("TeammateIdle", thread.teammate, thread)
        return self._hear(outcome) or (held_back and not outcome.halter)

    def _remind_to_hand_back(self) -> bool:
        self.is_active, self.reminders = True, self.reminders + 1
        if self.reminders == 1:
            self.session.warn("In auto mode a subagent reports by calling SubagentHandback, which this one has not.")
        if self.reminders <= HANDBACK_REMINDERS:
            self.session.add(self.thread, "Deliver your report with SubagentHandback.", "reminder")
        return self.reminders <= HANDBACK_REMINDERS

    def _cap(self) -> int:
        cap = self.session.host.number("CLAUDE_CODE_STOP_HOOK_BLOCK_CAP")
        return DEFAULT_CAP if cap is None else min(cap or MAX_CAP, MAX_CAP)

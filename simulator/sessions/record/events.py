"""A firing as the entries of a trace."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from simulator.common.javascript import Json
from simulator.common.wording import listing
from simulator.hooks.late import merge_late
from simulator.hooks.merge import merge
from simulator.hooks.outcome import Outcome, Situation
from simulator.hooks.reading import Reading
from simulator.hooks.summary import summarize
from simulator.sessions.record.clues import Consequence, Sighting
from simulator.sessions.record.firing import Firing, reading_of
from simulator.sessions.record.roster import Roster, recorded_hook
from simulator.trace import entries as e
from simulator.trace.hooks import Hook, HookRun


class Stage(Struct):
    """What all the threads of a record share."""

    emit: Callable[[e.Entry], None]
    roster: Roster
    transcript: str
    is_logged: Callable[[float], bool]  # whether the debug log would have a command hook's run at this time
    interactive: bool = True
    skills: set[str] = set()  # that have been invoked
    discovered: dict[str, Hook] = {}


class RecordedEvent(Firing):
    """It can be published before it is over, for someone who is watching. Each time, only what is new comes out."""

    def __init__(self, label: str, time: float, stage: Stage, payload: Json, call_id: str | None = None) -> None:
        super().__init__(label, time, stage.roster)
        self.payload = payload | {"hook_event_name": self.event.name}
        self.outcome = Outcome()
        self.is_only_logged = False  # no line of the transcript has a part in it yet
        self.lists_every_hook = False  # as a Stop summary does
        self._stage, self._agent_id, self._call_id = stage, payload.get("agent_id"), call_id
        self._published: dict[Sighting, Hook] = {}
        self._has_inferred = False

    def publish(self, is_over: bool) -> list[e.Context]:
        """Gives back what Claude was told, for the caller to place."""
        explained = self.explain()
        subject = self.label.partition(":")[2]
        if subject and self.event.matches:
            self.payload = {self.event.matches: subject} | self.payload
        matching = self._stage.roster.matching(self.event, self.payload, self._stage.skills)
        new = [run for run in self.runs if run not in self._published and (is_over or run.ending != "unknown")]
        for run in new:
            self._published[run] = self._hook_of(run, matching)
        inferred = self._inferred(matching) if is_over else ()
        if new or inferred:
            self._emit(new, inferred)
        return [self._context(consequence, run) for consequence, run in explained if consequence.told]

    def publish_late(self, run: Sighting) -> list[e.Context]:
        """For the end of a background hook."""
        self.add(run)
        hook, situation = self._hook_of(run, []), self._situation()
        outcome, _ = merge_late(reading_of(run, hook), situation)
        summary = f"In the background: {summarize(self.event, outcome, situation)}"
        self._stage.emit(replace(self._fired(summary), runs=(_as_run(run, outcome.readings[0]),), late=True))
        return outcome.for_claude

    def _hook_of(self, run: Sighting, matching: list[Hook]) -> Hook:
        """Of today's hooks with its command, one that matches, and that has no run here yet."""
        if same := self._stage.roster.with_command(self.event.name, run.command):
            taken = self._published.values()
            return min(same, key=lambda hook: (hook not in matching, hook in taken))
        hook = recorded_hook(self.event.name, run.command, self._stage.transcript)
        if hook.id not in self._stage.discovered:
            self._stage.discovered[hook.id] = hook
            self._stage.emit(e.Discovered(hook=hook, agent_id=self._agent_id, call_id=self._call_id))
        return hook

    def _inferred(self, matching: list[Hook]) -> tuple[str, ...]:
        if self._has_inferred or self.lists_every_hook:
            return ()
        self._has_inferred = True
        is_logged, seen = self._stage.is_logged(self.started), {hook.text for hook in self._published.values()}
        unseen = (hook for hook in matching if hook.text not in seen)
        return tuple(hook.id for hook in unseen if not (is_logged and hook.type == "command"))

    def _situation(self) -> Situation:
        is_compacting = self.event.name == "SubagentStop" and not self._agent_id
        return Situation(
            label=self.label if self.event.labelled else self.event.name,
            interactive=self._stage.interactive,
            spill=str,
            agent_id=self._agent_id,
            call_id=self._call_id,
            cannot_block="The summary is already written" if is_compacting else "",
            is_automatic=self.payload.get("trigger") == "auto",
            screen_closed=self.event.name == "SessionEnd" and self.payload.get("reason") not in ("clear", "resume"),
        )

    def _emit(self, new: list[Sighting], inferred: tuple[str, ...]) -> None:
        situation = self._situation()
        published = [run for run in self.runs if run in self._published]
        published.sort(key=lambda run: run.milliseconds or 0)  # as they finished, which breaks ties between them
        ended = [run for run in published if run.ending != "unknown"]
        readings = {run: reading_of(run, self._published[run]) for run in published}
        self.outcome = outcome = merge(self.event, [readings[run] for run in ended], situation)
        readings |= zip(ended, outcome.readings, strict=True)
        runs = tuple(_as_run(run, reading) for run, reading in readings.items() if run in new)
        told = outcome
        if len(new) < len(published) and not outcome.decider:  # the earlier runs have a row of their own
            told = merge(self.event, [reading_of(run, self._published[run]) for run in ended if run in new], situation)
        remarks = [summarize(self.event, told, situation)] if told.readings else []
        if open_ended := [self._published[run].name for run in new if run.ending == "unknown"]:
            remarks.append(f"{listing(open_ended)} started; the transcript does not say how that ended")
        fired = self._fired("; ".join(remarks) or "No hook was seen to run")
        fired = replace(fired, runs=runs, inferred=inferred, seconds=max((run.seconds for run in runs), default=0))
        if fired.run_of(outcome.decided_by):
            halted = outcome.halter is not None
            fired = replace(fired, decision=outcome.decision, halted=halted, decided_by=outcome.decided_by)
        self._stage.emit(fired)
        shown: list[e.Notice | e.Terminal] = [*outcome.notices, *outcome.sequences]
        for entry in shown:
            if fired.run_of(entry.hook):
                self._stage.emit(entry)

    def _fired(self, summary: str) -> e.Fired:
        match = self.payload.get(self.event.matches or "")
        return e.Fired(
            event=self.event.name,
            match=None if match is None else str(match),
            payload=self.payload,
            summary=summary,
            time=self.started,
            agent_id=self._agent_id,
            call_id=self._call_id,
        )

    def _context(self, consequence: Consequence, run: Sighting | None) -> e.Context:
        told, hook = consequence.told, self._published[run].id if run in self._published else None
        entry = e.Context(text="", form="feedback", hook=hook, agent_id=self._agent_id, call_id=self._call_id)
        if isinstance(told, str):
            return replace(entry, text=told)
        return replace(entry, text=told.text, form="reminder", words=told)


def _as_run(run: Sighting, reading: Reading) -> HookRun:
    return replace(
        reading.as_run(run.exit_code, run.stdout, run.stderr),
        seconds=0 if run.ending == "background" else (run.milliseconds or 0) / 1000,
        seen_in="debug log" if run.witnesses == ["debug log"] else "transcript",
        is_timed=run.milliseconds is not None,
        is_reconstructed=bool(run.asked) or not (run.has_output or run.stderr or run.ending == "unknown"),
    )

"""One recorded call, from its line to its result, and which of the debug log's runs were for it."""

import math
from collections import defaultdict

from simulator.common.events import EVENTS
from simulator.common.javascript import Json
from simulator.configuration.document import as_object
from simulator.hooks.outcome import Outcome
from simulator.sessions.calls import without_bulk
from simulator.sessions.lines import string, text_of
from simulator.sessions.record.clues import Clue, Sighting
from simulator.sessions.record.debug_log import DebugLog
from simulator.sessions.record.events import RecordedEvent, Stage
from simulator.sessions.record.firing import plain_reading
from simulator.sessions.record.results import Fate, fate_of, was_cut_off
from simulator.tools.catalog import CURRENT_NAMES
from simulator.trace import entries as e

BEFORE = ("PreToolUse", "PermissionRequest", "PermissionDenied")
AFTER = ("PostToolUse", "PostToolUseFailure")
_SLACK = 0.01  # seconds by which two records of one moment may differ


class CallOnRecord:
    def __init__(self, block: Json, time: float, stage: Stage, common: Json) -> None:
        """`common` is what every payload of its thread holds."""
        self.id, self.name_then = string(block.get("id")), string(block.get("name")) or "Unnamed"
        self.tool, self.input = CURRENT_NAMES.get(self.name_then, self.name_then), as_object(block.get("input"))
        self.agent_id: str | None = common.get("agent_id")
        self.path = ""
        self.began, self.ended = time, math.inf
        self.events: dict[str, RecordedEvent] = {}
        self.has_begun = self.is_published = self.has_a_subagent = False
        self.told: list[e.Context] = []  # held until its result is out
        self._stage = stage
        self.payload = common | {"tool_name": self.tool, "tool_input": self.input, "tool_use_id": self.id}
        self._result: Json = {}
        self._line: Json = {}

    @property
    def has_a_result(self) -> bool:
        return self.ended < math.inf

    @property
    def is_refused_by_a_hook(self) -> bool:
        source = as_object(self._line.get("permissionDecision")).get("source")
        return bool(self._result.get("is_error")) and source == "hook"

    def event(self, name: str) -> RecordedEvent:
        if name not in self.events:
            time = self.ended if name in AFTER and self.has_a_result else self.began
            self.events[name] = RecordedEvent(f"{name}:{self.tool}", time, self._stage, self.payload, self.id)
        return self.events[name]

    def add(self, clue: Clue) -> None:
        self.event(clue.event).add(clue)

    def take_result(self, block: Json, line: Json, time: float) -> None:
        self._result, self._line, self.ended = block, line, time

    def publish(self) -> e.CallEnded | None:
        """Its events. Gives back its end, unless that is not recorded, or is out already."""
        text, is_error = text_of(self._result.get("content")), bool(self._result.get("is_error"))
        decision = as_object(self._line.get("permissionDecision"))
        is_invalid = is_error and not decision and text.startswith("<tool_use_error>")
        if not is_invalid:
            self.event("PreToolUse")
        self.publish_events("PreToolUse", "PermissionRequest")
        if not self.has_a_result:
            return None
        outcomes = {name: event.outcome for name, event in self.events.items()}
        before, request = outcomes.get("PreToolUse", Outcome()), outcomes.get("PermissionRequest")
        fate = fate_of(text, is_error, self._line, before, request)
        response = None if is_error else without_bulk(self._line.get("toolUseResult"))
        if fate.verdict == "asked":
            self.event("PermissionRequest")
        if fate.ran and not was_cut_off(self._line):
            after = self.event(AFTER[is_error])
            after.payload |= {"error": text} if is_error else {"tool_response": response}
        self.publish_events("PermissionRequest")
        if fate.chain[-1].by == "person" and not self.is_published:
            question, answer = f"Allow {self.tool}?", fate.chain[-1].verdict
            self._stage.emit(e.Answered(about="permission", text=question, answer=answer, call_id=self.id))
        self.publish_events("PermissionDenied", *AFTER)
        if self.is_published:
            return None
        self.is_published = True
        return self._end(fate, text, is_error, response, as_object(before.fields.get("updatedInput")))

    def publish_events(self, *names: str, is_over: bool = True) -> None:
        for name in names:
            self.told += self.events[name].publish(is_over) if name in self.events else []

    def _end(self, fate: Fate, text: str, is_error: bool, response: object, rewritten: Json) -> e.CallEnded:
        has_failed = fate.ran and is_error and not was_cut_off(self._line)
        return e.CallEnded(
            tool=self.tool,
            input=rewritten or self.input,
            verdict=fate.verdict,
            ran=fate.ran,
            chain=fate.chain,
            summary=fate.summary + e.RAN_AND_FAILED if has_failed else fate.summary,
            text=text,
            is_error=is_error,
            response=response,
            agent_id=self.agent_id,
            call_id=self.id,
        )


class LoggedRuns:
    """The log names a run's tool, but not its call. So each waits here until a call claims it, by its time."""

    def __init__(self, log: DebugLog, stage: Stage) -> None:
        self._log, self._stage = log, stage
        self._waiting: dict[str, list[Sighting]] = defaultdict(list)  # by the name of the tool

    def add(self, run: Sighting) -> None:
        self._waiting[run.label.partition(":")[2]].append(run)

    def claim(self, call: CallOnRecord, others: list[CallOnRecord]) -> None:
        """`others` may have been under way at the same time, and have yet to claim theirs."""
        waiting = self._waiting.get(call.name_then)
        if not waiting:
            return
        by_hook: dict[tuple[str, str], list[Sighting]] = defaultdict(list)
        for run in (run for run in waiting if self._may_be_for(run, call)):
            by_hook[run.event, run.command].append(run)
        claimed: list[Sighting] = []
        for runs in by_hook.values():
            rivals = [each for each in others if each is not call and any(self._may_be_for(r, each) for r in runs)]
            claimed += self._share_of(call, runs, rivals) if rivals else runs
        for run in claimed:
            call.add(run)
        self._waiting[call.name_then] = [run for run in waiting if run not in claimed]

    def unclaimed(self) -> list[Sighting]:
        runs, self._waiting = [run for runs in self._waiting.values() for run in runs], defaultdict(list)
        return runs

    def _may_be_for(self, run: Sighting, call: CallOnRecord) -> bool:
        if run.label.partition(":")[2] != call.name_then:
            return False
        if run.event in BEFORE:
            return call.began - _SLACK <= run.started <= self._log.call_starts.get(call.id, call.ended) + _SLACK
        return self._log.call_ends.get(call.id, math.inf) - _SLACK <= run.started <= call.ended + _SLACK

    def _share_of(self, call: CallOnRecord, runs: list[Sighting], rivals: list[CallOnRecord]) -> list[Sighting]:
        """Of one hook's runs, the one that the transcript agrees with; or else the one that started in its turn."""
        name, command = runs[0].event, self._stage.roster.usual_spelling(runs[0].event, runs[0].command)
        noted = [run.milliseconds for run in call.events[name].runs] if name in call.events else []
        if agreeing := [run for run in runs if run.milliseconds is not None and run.milliseconds in noted]:
            return agreeing[:1]
        if len(runs) <= len(rivals) and not self._passes(call, name, command):
            return []
        if name == "PreToolUse" and call.has_a_result:
            has_run = call.id in self._log.call_starts
            refusals = [run for run in runs if plain_reading(run).decision == "block"]
            if has_run or not refusals:
                runs = [run for run in runs if run not in refusals]
            elif call.is_refused_by_a_hook:
                runs = refusals
        moments = self._log.call_ends if name in AFTER else {}
        turn = sum(moments.get(each.id, each.began) < moments.get(call.id, call.began) for each in rivals)
        return runs[turn : turn + 1] or runs[-1:]

    def _passes(self, call: CallOnRecord, name: str, command: str) -> bool:
        """Whether today's `if` lets the hook run for this call."""
        roster = self._stage.roster
        if not roster.with_command(name, command):
            return True
        return any(hook.text == command for hook in roster.matching(EVENTS[name], call.payload, self._stage.skills))

"""Fires one event: the one place where hooks are selected, run, read and merged."""

import asyncio
import time
from collections import defaultdict

from msgspec.structs import replace

from simulator.common import javascript
from simulator.common.events import Event
from simulator.common.javascript import Json
from simulator.configuration.handlers import handler_of
from simulator.handlers.answer import Answer
from simulator.handlers.host import Host
from simulator.handlers.runners import PREPARATIONS
from simulator.hooks.attempt import Attempt
from simulator.hooks.changes import FileTracker, Touched
from simulator.hooks.late import merge_late
from simulator.hooks.listener import Listener, Upcoming
from simulator.hooks.merge import merge
from simulator.hooks.outcome import Outcome, Situation
from simulator.hooks.reading import Reading
from simulator.hooks.selection import Scope, Selection, match_value, select
from simulator.hooks.summary import remark_on, summarize
from simulator.trace.entries import Entry, Fired
from simulator.trace.hooks import Hook, HookRun, Skip

_CAN_WRITE = ("command", "mcp_tool")  # the types of hook that start a process in the workspace


class Dispatcher:
    def __init__(self, host: Host, listener: Listener, track_files: bool) -> None:
        self._host, self._listener = host, listener
        self._files = FileTracker(host.workspace) if track_files else None
        self._unclaimed: list[Touched] = []
        self._background: dict[Attempt, Situation] = {}
        self._running: set[Attempt] = set()
        self.spent: set[str] = set()
        self.reindex()

    def reindex(self) -> None:
        self._by_event: dict[str, list[Hook]] = defaultdict(list)
        for hook in self._host.configuration.hooks:
            self._by_event[hook.event].append(hook)

    def candidates(self, event: str, subagent: str | None = None) -> list[Hook]:
        """A subagent's own Stop hooks run on SubagentStop (frontmatter-hooks-last-while-the-subagent-runs)."""
        hooks = self._by_event[event]
        if event == "SubagentStop":
            return hooks + [hook for hook in self._by_event["Stop"] if (hook.source, hook.owner) == ("agent", subagent)]
        return hooks

    async def fire(self, event: Event, payload: Json, scope: Scope, situation: Situation) -> Outcome:
        hooks = self.candidates(event.name, payload.get("agent_type") if situation.agent_id else None)
        selection = select(hooks, event, payload, scope, self._host.configuration.places)
        await self._listener.gate(Upcoming(event.name, payload, tuple(selection.hooks)))
        files = self._files if any(hook.type in _CAN_WRITE for hook in selection.hooks) else None
        if files and not self._overlapping():
            files.catch_up()
        start = time.time()
        ran = await self._run_in_order(event, payload, selection, situation)
        seconds = time.time() - start
        touched = files.touched() if files else []
        passages = selection.passages
        readings = [reading.without_allow(passages[attempt.hook.id].cannot_allow) for attempt, reading in ran]
        outcome = merge(event, readings, situation)
        outcome.skipped, outcome.held_up = selection.skipped, seconds
        attempts, runs = [attempt for attempt, _ in ran], []
        touched = self._claim(touched, attempts)
        for attempt, reading in zip(attempts, outcome.readings, strict=True):
            own = [each.change for each in touched if each.was_during(attempt.started, attempt.ended)]
            own = own if attempt.hook.type in _CAN_WRITE else []
            remark = "" if outcome.decider or outcome.halter else remark_on(event, reading)
            names = tuple(dict.fromkeys(each.path for each in own))
            run, doubt = _record(attempt, reading, start), passages[attempt.hook.id].why
            runs.append(replace(run, doubt=doubt, remark=remark, changed_files=names, file_changes=tuple(own)))
        self._spend(outcome.readings, match_value(event, payload))
        self._emit(event, payload, situation, outcome, runs, seconds)
        return outcome

    def _overlapping(self) -> list[Attempt]:
        """The hooks of other calls that are under way."""
        return [attempt for attempt in self._running if not attempt.in_background]

    def _claim(self, touched: list[Touched], own: list[Attempt]) -> list[Touched]:
        """Where calls overlap, a change is left for another event's hook that names the file, if none here does."""
        found, self._unclaimed, claimed = [*self._unclaimed, *touched], [], list[Touched]()
        for each in found:
            is_anothers = each.is_named_by(one.hook for one in self._overlapping())
            is_left = is_anothers and not each.is_named_by(one.hook for one in own)
            (self._unclaimed if is_left else claimed).append(each)
        return claimed

    async def _run_in_order(
        self, event: Event, payload: Json, selection: Selection, situation: Situation
    ) -> list[tuple[Attempt, Reading]]:
        managed = [hook for hook in selection.hooks if hook.source == "managed"]
        others = [hook for hook in selection.hooks if hook.source != "managed"]
        if managed and event.name == "PostToolUse":  # managed-hooks-wrap-the-whole-call
            ran = await self._run(others, event, payload, situation)
            return ran + await self._run(managed, event, _rewritten(payload, ran, situation), situation)
        if not event.managed_first:
            return await self._run(selection.hooks, event, payload, situation)
        ran = await self._run(managed, event, payload, situation)
        if blocker := next((reading for _, reading in ran if reading.decision == "block"), None):
            why = f"the managed hook {blocker.hook.name} blocked first"  # managed-block-skips-the-other-hooks
            selection.skipped += [Skip(hook.id, "managed", why) for hook in others]
            return ran
        return ran + await self._run(others, event, payload, situation)

    async def _run(
        self, hooks: list[Hook], event: Event, payload: Json, situation: Situation
    ) -> list[tuple[Attempt, Reading]]:
        if not hooks:
            return []
        for hook in hooks:
            if prepare := PREPARATIONS.get(hook.type):
                await prepare(handler_of(hook), self._host)
        stdin = javascript.stringify(payload)
        attempts = [Attempt(hook, event, payload, stdin, self._host) for hook in hooks]
        self._running.update(attempts)
        self._listener.hooks_started(event.name, attempts)
        for attempt in attempts:
            await attempt.released.wait()
        ran = []
        for attempt in sorted(attempts, key=lambda attempt: 0 if attempt.in_background else attempt.ended):
            if attempt.in_background:
                self._background[attempt] = situation
                ran.append((attempt, Reading(attempt.hook, Answer(None), "background")))
            else:
                self._running.remove(attempt)
                ran.append((attempt, attempt.read()))
        return ran

    def _spend(self, readings: list[Reading], match: str | None) -> None:
        """A skill's `once` hook is used up when it succeeds, but only if its matcher is exactly the match value
        (once-needs-a-matcher-equal-to-the-tool-name, skill-once-hook-stays-until-it-succeeds)."""
        for hook in (reading.hook for reading in readings if reading.answer.exit_code == 0 or reading.status == "ok"):
            if hook.source == "skill" and handler_of(hook).once and (hook.matcher or "") == (match or ""):
                self.spent.add(hook.id)

    def rearm(self, skill: str) -> None:
        """Each use of a skill lets its `once` hooks run again (a-skills-hooks-end-with-clear-or-a-restart)."""
        self.spent -= {hook.id for hook in self._host.configuration.hooks if hook.owner == skill}

    async def collect(self, patience: float, since_start: bool = False) -> list[tuple[Outcome, str | None]]:
        """The background hooks that end within this time from now, or from their start; each with any waking prompt."""
        if not self._background:
            return []
        if since_start:
            patience -= time.time() - max(attempt.started for attempt in self._background)
        await asyncio.wait([attempt.task for attempt in self._background], timeout=max(patience, 0))
        # `ended` is set an instant after its task is done.
        return [self._finish_late(attempt) for attempt in list(self._background) if attempt.ended]

    def _finish_late(self, attempt: Attempt) -> tuple[Outcome, str | None]:
        situation = replace(self._background.pop(attempt), agent_id=None, call_id=None)
        self._running.remove(attempt)
        outcome, waking = merge_late(attempt.read(), situation)
        run = _record(attempt, outcome.readings[0], attempt.started)
        self._emit(attempt.event, attempt.payload, situation, outcome, [run], None)
        return outcome, waking

    def close(self) -> None:
        if self._files:
            self._files.close()

    async def cancel_all(self) -> None:
        for attempt in self._running:
            attempt.cancel()
        if self._running:
            await asyncio.wait([attempt.task for attempt in self._running])

    def _emit(
        self,
        event: Event,
        payload: Json,
        situation: Situation,
        outcome: Outcome,
        runs: list[HookRun],
        seconds: float | None,
    ) -> None:
        """No time is given for the end of a background hook, which held nothing up."""
        summary = summarize(event, outcome, situation)
        fired = Fired(
            event=event.name,
            match=match_value(event, payload),
            payload=payload,
            summary=f"In the background: {summary}" if seconds is None else summary,
            runs=tuple(runs),
            skipped=tuple(outcome.skipped),
            decision=outcome.decision,
            halted=outcome.halter is not None,
            decided_by=outcome.decided_by,
            seconds=round(seconds or 0, 4) if runs else 0,
            late=seconds is None,
            time=round(time.time() - seconds, 3) if seconds and runs else 0,
            agent_id=situation.agent_id,
            call_id=situation.call_id,
        )
        entries: list[Entry] = [fired, *outcome.notices, *outcome.sequences]
        for entry in entries:
            self._listener.emit(entry)


def _rewritten(payload: Json, ran: list[tuple[Attempt, Reading]], situation: Situation) -> Json:
    """PostToolUse's payload, with the response as these hooks have left it."""
    given = ((key, reading.specific.get(key)) for _, reading in ran for key in situation.objections)
    responses = [new for key, new in given if new is not None and not situation.objections[key](new)]
    return payload | {"tool_response": responses[-1]} if responses else payload


def _record(attempt: Attempt, reading: Reading, start: float) -> HookRun:
    answer = reading.answer
    return replace(
        reading.as_run(answer.exit_code, answer.stdout, answer.stderr),
        started=round(attempt.started - start, 4),
        seconds=0 if reading.status == "background" else round(attempt.ended - attempt.started, 4),
        launch=answer.launch,
        prompt=answer.prompt,
        assumed=answer.assumed,
        held_back=answer.held_back,
    )

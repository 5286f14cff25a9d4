"""The totals of one real session. Only the lines that can bear on them are parsed, and no trace is made."""

import os
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from simulator.analysis.costs import Costs, CountedRun, HookCost, refuses
from simulator.common.errors import reading_input
from simulator.common.events import EVENTS
from simulator.common.javascript import Json
from simulator.configuration.configuration import Configuration
from simulator.configuration.document import as_object
from simulator.hooks.late import merge_late
from simulator.hooks.outcome import Situation
from simulator.sessions.lines import blocks_of, content_of, inner_line, parse_line, string, time_of
from simulator.sessions.prompts import typed_in
from simulator.sessions.recent import title_in
from simulator.sessions.record.clues import Clue, Sighting, clues_in
from simulator.sessions.record.debug_log import debug_log_of, logged_runs
from simulator.sessions.record.firing import Firing, plain_reading
from simulator.sessions.record.reader import read_record
from simulator.sessions.record.roster import Roster, recorded_hook
from simulator.sessions.record.sources import Tail
from simulator.sessions.subagents import subagent_files
from simulator.trace.hooks import Hook
from simulator.trace.index import Index

_OPEN_FIRINGS = 1000  # of the latest calls, for which more clues may come


class SessionTotals(Struct):
    file: str
    title: str = ""  # not masked
    project: str = ""
    started: float = 0
    ended: float = 0
    calls: int = 0
    runs: int = 0
    refusals: int = 0
    failures: int = 0  # with timeouts
    waited_ms: int = 0
    has_debug_log: bool = False

    @property
    def id(self) -> str:
        return Path(self.file).stem


class Skimmer:
    def __init__(self, today: Configuration | None, since: float = 0) -> None:
        self._today, self._since, self._roster = today, since, Roster(today)
        self._seen: set[str] = set()  # the ids of lines, and of an earlier session's calls
        self._calls: set[str] = set()
        self._hooks: dict[tuple[str, str], Hook] = {}

    def totals_of(self, file: Path, is_a_fork: bool = False) -> tuple[SessionTotals, list[HookCost]]:
        """A fork starts with a copy of the session that was skimmed before it, which counts once. Raises InputError."""
        session, log = SessionTotals(str(file)), debug_log_of(file)
        self._costs = costs = Costs(str(file), self._since)
        self._batches: dict[str, str] = {}  # for each call, the id of its reply
        self._of_calls: dict[tuple[str, str], Firing] = {}
        self._seen = self._seen | self._calls if is_a_fork else set()
        for each in (file, *subagent_files(file)):
            self._skim(each, session if each is file else None)
        self._close_calls(keep=0)
        costs.close()
        costs.mark_lower_bounds(False, ())
        if os.path.isfile(log) and logged_runs(log):  # only the whole reader can tell which call a logged run was for
            costs, session.has_debug_log = Costs.of(Index(read_record(file, log, self._today)), self._since), True
        self._calls = self._batches.keys() - self._seen
        session.calls, session.runs, session.refusals = len(self._calls), costs.total("runs"), costs.total("refusals")
        session.failures = costs.total("failures") + costs.total("timeouts")
        session.waited_ms = costs.total("waited_ms")
        return session, costs.hooks

    def _skim(self, file: Path, session: SessionTotals | None) -> None:
        """`session` is given what the main transcript says of it."""
        under_way: dict[str, Firing] = {}
        for lines in _lines_of(file):
            if session:
                _describe(session, lines)
            for data in lines:
                if b"ook" in data or b'"tool_use"' in data or b"Compact [" in data:
                    line = None if data.startswith(b'{"type":"api-') else parse_line(data)
                    if line:
                        self._take(inner_line(line) or line, under_way)
                elif under_way and b'"assistant"' in data:
                    self._close(under_way)
            if len(self._of_calls) > 2 * _OPEN_FIRINGS:
                self._close_calls(keep=_OPEN_FIRINGS)
        self._close(under_way)

    def _take(self, line: Json, under_way: dict[str, Firing]) -> None:
        kind = line.get("type")
        if kind == "assistant":
            reply = string(as_object(line.get("message")).get("id"))
            self._batches |= {string(block.get("id")): reply for block in blocks_of(content_of(line), "tool_use")}
            self._close(under_way)
        elif (clues := clues_in(line)) and (own := string(line.get("uuid"))) not in self._seen:
            if own:
                self._seen.add(own)
            for clue in clues:
                self._take_clue(clue, time_of(line) or 0, under_way)
            if kind == "system":  # a summary, or a prompt that was blocked
                self._close(under_way)

    def _take_clue(self, clue: Clue, time: float, under_way: dict[str, Firing]) -> None:
        event = clue.event
        if isinstance(clue, Sighting) and clue.is_late:
            late = Firing(clue.label, time, self._roster)
            late.add(clue)
            self._count(late)
            outcome, _ = merge_late(plain_reading(clue), Situation(clue.label, True, str))
            for told in outcome.for_claude if time >= self._since else ():
                self._costs.count_context(self._hook_of(clue), told.words.content if told.words else told.text)
            return
        if clue.call_id and EVENTS[event].is_about_a_call:
            firing = self._of_calls.get((clue.call_id, event))
            firing = self._of_calls[clue.call_id, event] = firing or Firing(clue.label, time, self._roster)
        else:
            if event in under_way and under_way[event].is_followed_by(clue):
                self._count(under_way.pop(event))
            firing = under_way[event] = under_way.get(event) or Firing(clue.label, time, self._roster)
        firing.add(clue)

    def _close(self, under_way: dict[str, Firing]) -> None:
        for firing in under_way.values():
            self._count(firing)
        under_way.clear()

    def _close_calls(self, keep: int) -> None:
        for key in list(self._of_calls)[: len(self._of_calls) - keep]:
            self._count(self._of_calls.pop(key), self._batches.get(key[0], ""))

    def _count(self, firing: Firing, batch: str = "") -> None:
        event, explained = firing.event.name, firing.explain()
        if 0 < firing.started < self._since:
            return
        self._costs.count(event, [self._counted(run) for run in firing.runs], firing.started, batch)
        for consequence, run in explained:
            if run and (told := consequence.told):
                self._costs.count_context(self._hook_of(run), told if isinstance(told, str) else told.content)

    def _counted(self, run: Sighting) -> CountedRun:
        hook = self._hook_of(run)
        reading = plain_reading(run)
        is_refusal = not run.is_late and refuses(run.event, reading.decision, reading.specific)
        return CountedRun(hook, reading.status, is_refusal, run.milliseconds, run.is_late)

    def _hook_of(self, run: Sighting) -> Hook:
        key = run.event, run.command
        if key not in self._hooks:
            self._hooks[key] = next(iter(self._roster.with_command(*key)), None) or recorded_hook(*key, "")
        return self._hooks[key]


def _lines_of(file: Path) -> Iterator[list[bytes]]:
    tail = Tail(file)
    with reading_input(file):
        while lines := tail.read():
            yield lines
    yield [tail.rest()]


def _describe(session: SessionTotals, lines: list[bytes]) -> None:
    """From the first lines of the file, and the last of each stretch of it."""
    for data in lines if not session.title else ():
        if b'"cwd"' in data and (b'"user"' in data or not session.project) and (line := parse_line(data)):
            session.project = session.project or string(line.get("cwd"))
            session.started = session.started or time_of(line) or 0
            if (text := typed_in(line)) and not text.startswith("/") and not line.get("isSidechain"):
                session.title = text[:10_000]
                break
    for data in (data for data in lines if len(data) < 400 and b'Title"' in data):
        session.title = title_in(parse_line(data) or {}) or session.title
    times = (time_of(parse_line(data) or {}) for data in reversed(lines) if b'"timestamp"' in data)
    session.ended = max(session.ended, next(filter(None, times), 0))
    session.started = session.started or session.ended

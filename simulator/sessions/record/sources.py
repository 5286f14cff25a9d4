"""The files of a session, which may still be growing, as one stream in the order in which things happened."""

import heapq
import math
import os
import time
from collections import Counter, deque
from itertools import count
from pathlib import Path
from typing import NamedTuple

from simulator.common.errors import InputError
from simulator.common.events import EVENTS
from simulator.common.javascript import Json
from simulator.sessions.lines import CUT_OFF, MAX_LINE_BYTES, UNREADABLE, parse_line, time_of
from simulator.sessions.record.clues import Sighting
from simulator.sessions.record.debug_log import DebugLog
from simulator.sessions.subagents import subagent_files

_CHUNK = 64_000
_OF_THE_CONVERSATION = ("user", "assistant", "system", "attachment", "progress")
_BEFORE_ANY_LINE = ("Setup", "SessionStart", "InstructionsLoaded", "UserPromptSubmit", "UserPromptExpansion")
_AT_ONCE = 0.05  # seconds between the logged starts of hooks that were started together
TRANSCRIPT_LAG = 0.11  # Claude Code writes its transcript in batches, and its log at once


class Tail:
    """A file's whole lines, a few at a time. It is not kept open: a session may have hundreds of subagents."""

    def __init__(self, file: Path) -> None:
        self.file, self.offset = file, 0
        self._unfinished: list[bytes] = []

    def read(self) -> list[bytes]:
        """Empty when there is no whole line more. Raises OSError."""
        with self.file.open("rb") as stream:
            stream.seek(self.offset)
            while data := stream.read(_CHUNK):
                self.offset += len(data)
                whole, newline, rest = data.rpartition(b"\n")
                if newline:
                    lines, self._unfinished = b"".join([*self._unfinished, whole]).split(b"\n"), [rest]
                    return lines
                if len(self._unfinished) < MAX_LINE_BYTES // _CHUNK:  # a longer one is left unreadable
                    self._unfinished.append(rest)
        return []

    def rest(self) -> bytes:
        """What follows the last line break."""
        data, self._unfinished = b"".join(self._unfinished), []
        return data


class TranscriptLine(NamedTuple):
    value: Json
    time: float
    agent_file: Path | None  # the subagent's file that it is from


class _Transcript:
    def __init__(self, file: Path, is_a_subagents: bool) -> None:
        self.tail, self.agent_file = Tail(file), file if is_a_subagents else None
        self.lines: deque[bytes] = deque()
        self.time = 0.0  # of its latest line that gives one
        self.is_waiting = False  # one of its lines is among the heads


class Sources:
    def __init__(self, is_live: bool) -> None:
        self.log = DebugLog()
        self.skipped: Counter[str] = Counter()
        self.sessions: set[str] = set()  # the ids of those whose transcripts it reads
        self._is_live = is_live
        self._transcripts: dict[Path, _Transcript] = {}
        self._logs: dict[Path, Tail] = {}
        self._heads: list[tuple[float, int, Json, _Transcript]] = []
        self._runs: deque[Sighting] = deque()  # by their starts
        self._order = count()
        self._has_begun = False

    @property
    def bytes_read(self) -> int:
        return sum(each.tail.offset for each in self._transcripts.values())

    def add_session(self, transcript: Path, log: Path) -> None:
        """The log need not be there yet."""
        self.sessions.add(transcript.stem)
        self._transcripts.setdefault(transcript, _Transcript(transcript, is_a_subagents=False))
        self._logs.setdefault(log, Tail(log))

    def look(self) -> None:
        """For new files, and for more of those that had run out. Raises InputError."""
        for main in [file for file, each in self._transcripts.items() if not each.agent_file]:
            for file in subagent_files(main):
                if file not in self._transcripts:
                    self._transcripts[file] = _Transcript(file, is_a_subagents=True)
        for transcript in self._transcripts.values():
            self._advance(transcript)
        runs = list(self._runs)
        for tail in self._logs.values():
            while os.path.isfile(tail.file) and (lines := self._read(tail)):
                runs += self.log.read(lines)
            runs += [] if self._is_live else self.log.read([tail.rest()])
        self._runs = deque(sorted(runs, key=lambda run: run.started))

    def next(self) -> TranscriptLine | Sighting | None:
        """None when there is nothing more for now."""
        until = self._heads[0][0] if self._heads else math.inf
        if not self._has_begun and 0 < until < math.inf:
            self._has_begun = True
            self._drop_earlier_sessions(until)
        if self._runs and self._runs[0].started < until and (self._heads or self._may_follow_the_last_line()):
            return self._runs.popleft()
        if not self._heads:
            return None
        when, _, value, transcript = heapq.heappop(self._heads)
        transcript.is_waiting = False
        self._advance(transcript)
        return TranscriptLine(value, when, transcript.agent_file)

    def _may_follow_the_last_line(self) -> bool:
        run = self._runs[0]
        if self._is_live:
            ended = run.started + (run.milliseconds or 0) / 1000
            return EVENTS[run.event].is_about_a_call or not 0 <= time.time() - ended < TRANSCRIPT_LAG
        return not self._has_begun or run.event != "SessionStart"  # or the log goes on with another session

    def _drop_earlier_sessions(self, first_line: float) -> None:
        """One log holds all the sessions of a process, through every /clear."""
        earlier: list[Sighting] = []
        while self._runs and self._runs[0].started < first_line:
            run = self._runs.popleft()
            starts = [each.started for each in earlier if each.event == "SessionStart"]
            if run.event not in _BEFORE_ANY_LINE:
                earlier = []
            elif run.event == "SessionStart" and starts and run.started - starts[-1] > _AT_ONCE:
                earlier = [run]
            else:
                earlier.append(run)
        self._runs.extendleft(reversed(earlier))

    def _advance(self, transcript: _Transcript) -> None:
        while not transcript.is_waiting:
            if not transcript.lines:
                transcript.lines.extend(self._read(transcript.tail))
            is_whole = bool(transcript.lines)
            if not is_whole and self._is_live:
                return
            data = transcript.lines.popleft() if is_whole else transcript.tail.rest()
            value = parse_line(data)
            if value and value.get("type") in _OF_THE_CONVERSATION:
                transcript.time, transcript.is_waiting = time_of(value) or transcript.time, True
                heapq.heappush(self._heads, (transcript.time, next(self._order), value, transcript))
            elif value is None and data.strip():
                self.skipped[UNREADABLE if is_whole else CUT_OFF] += 1
            if not is_whole:
                return

    def _read(self, tail: Tail) -> list[bytes]:
        try:
            return tail.read()
        except OSError as error:
            if self._is_live:  # it may have been cleared away meanwhile
                return []
            raise InputError(f"cannot be read: {error.strerror}", tail.file) from None

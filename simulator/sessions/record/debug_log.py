"""Claude Code's debug log, which has every run of a command hook, silent or not."""

import os
import re
from collections.abc import Iterable
from datetime import datetime
from pathlib import Path

from simulator.common import javascript
from simulator.common.errors import reading_input
from simulator.common.events import EVENTS
from simulator.configuration.places import user_dir
from simulator.sessions.record.clues import RunEnding, Sighting, without_claude_codes_words

_LINE = re.compile(r"(\d{4}-\d\d-\d\dT[\d:.]+Z) \[[A-Z]+\] (.*)")
_RUN = re.compile(
    r"(?:Hooks: )?(?P<label>\w+(?::[^\[\n]*?)?) \[(?P<command>.*)\](?: \([^()]*\))? "
    r"(?:(?:finished|completed) with status (?P<code>-?\d{1,9})|timed out after (?P<timeout>\d{1,12})ms"
    r"|(?P<ending>failed to start|moved to the background|(?:was )?cancelled|was aborted))"
    r"(?: \((?P<ms>\d{1,12})ms\))?\Z",
    re.DOTALL,
)
_OUTPUT = re.compile(r"Hook (.+?) \(\w+\) (success|error|cancelled):(?: status code (-?\d{1,9}))?\n?(.*)", re.DOTALL)
_NAMING = re.compile(r"Hook (\w+) \((.+?)\) (?:provided|returned|requested) ")
_PROCESS = re.compile(r"Hooks: Registering async hook (\S+) ")
_DISPATCH = re.compile(r"\[Stall\] tool_dispatch_(start|end) tool=\S+ toolUseId=(\S+)")
_ENDINGS: dict[str, RunEnding] = {"failed to start": "not started", "moved to the background": "background"}
_PLAIN = "Hook output does not start with {"
_SOON = 0.25  # seconds within which a run's output follows its end


def debug_log_of(transcript: Path) -> Path:
    """Where `claude --debug` puts it. It may not be there."""
    return user_dir(Path.home(), os.environ) / "debug" / f"{transcript.stem}.txt"


def logged_runs(file: Path) -> list[Sighting]:
    """In the order in which they ended. Raises InputError."""
    with reading_input(file), file.open("rb") as stream:
        return DebugLog().read(stream)


class DebugLog:
    """It may be given its lines a few at a time."""

    def __init__(self) -> None:
        self.call_starts: dict[str, float] = {}  # when a tool began its work, after its hooks and its permission
        self.call_ends: dict[str, float] = {}
        self.commands: dict[str, str] = {}  # of background hooks, by their process
        self.has_runs = False  # older releases log none
        self._first = self._last = 0.0
        self._recent: list[Sighting] = []
        self._plain: list[Sighting] = []  # recent runs whose output, if any, is not JSON
        self._ownerless: Sighting | None = None  # output that may be of an HTTP or MCP hook, whose run is not logged
        self._process = ""

    def covers(self, time: float) -> bool:
        """A resumed session may have been logged only in part."""
        return self.has_runs and self._first - 1 <= time <= self._last + 1

    def read(self, lines: Iterable[bytes]) -> list[Sighting]:
        runs: list[Sighting] = []
        last = b""
        for data in lines:
            if data[:2] == b"20":
                last = data
            is_telling = b"Hook" in data or b"] completed" in data or b"] cancelled" in data or b"tool_dispatch" in data
            if (is_telling or not self._first) and (run := self._take(data)):
                runs.append(run)
        self._split(last)
        return runs

    def _split(self, data: bytes) -> str:
        """Gives back the message, and notes the time."""
        if not (line := _LINE.match(data.decode("utf-8-sig", errors="replace"))):
            return ""
        message = line[2].rstrip("\r")
        try:
            self._last = datetime.fromisoformat(line[1]).timestamp()
            self._first = self._first or self._last
            return str(javascript.parse(message)) if message.startswith('"') else message  # it has several lines
        except ValueError:
            return ""

    def _take(self, data: bytes) -> Sighting | None:
        message = self._split(data)
        if found := _OUTPUT.match(message):
            self._take_output(*found.groups())
        elif found := _NAMING.match(message):
            run, self._ownerless = self._ownerless, None
            if run and run.event == found[1] and self._last - run.started < _SOON:
                run.command = "" if found[2].endswith(" hook") else found[2]
                return run
        elif message.startswith(_PLAIN):
            self._plain = [*self._recent[:1], *self._plain[:7]]
        elif found := _DISPATCH.match(message):
            (self.call_starts if found[1] == "start" else self.call_ends)[found[2]] = self._last
        elif found := _PROCESS.match(message):
            self._process = found[1]
        elif (found := _RUN.match(message)) and found["label"].partition(":")[0] in EVENTS:
            return self._take_run(found)
        return None

    def _take_run(self, found: re.Match[str]) -> Sighting:
        run = Sighting(found["label"], found["command"], ["debug log"])
        run.milliseconds = int(found["ms"]) if found["ms"] else None
        run.has_output = run.milliseconds is not None  # events outside the conversation log neither
        run.started = self._last - (run.milliseconds or 0) / 1000
        if found["code"]:
            run.exit_code = int(found["code"])
        elif found["timeout"]:
            run.ending, run.timeout = "timed out", int(found["timeout"]) / 1000
        else:
            run.ending = _ENDINGS.get(found["ending"], "cancelled")
        if run.ending == "background":
            self.commands[self._process] = run.command
        else:
            self._recent = [run, *self._recent[:7]]
        self.has_runs = True
        return run

    def _take_output(self, label: str, ending: str, code: str | None, text: str) -> None:
        said = Sighting(label, "", ["debug log"], started=self._last, is_error=ending == "error" and code != "2")
        said.exit_code = int(code or 0)
        if ending == "success":
            said.stdout = text
        else:
            stdout, _, said.stderr = f"\n{text}".partition("\nstderr:\n")
            said.stdout = stdout.removeprefix("\n").removeprefix("stdout:\n")
        without_claude_codes_words(said)
        for run in self._recent:
            is_soon = self._last - run.started - (run.milliseconds or 0) / 1000 < _SOON
            fits = run.ending == "timed out" if ending == "cancelled" else run.exit_code == said.exit_code
            is_anothers = ending == "success" and text.startswith("{") and run in self._plain
            if run.label == label and is_soon and fits and not is_anothers:
                run.stdout, run.stderr, run.is_error = said.stdout, said.stderr, said.is_error
                self._recent.remove(run)
                return
        self._ownerless = said if ending == "success" else None

"""A whole transcript as a scenario."""

import os
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, get_args

from simulator.common.errors import InputError
from simulator.common.javascript import Json
from simulator.common.modes import Mode
from simulator.common.wording import one_line
from simulator.scenario.load import number_steps
from simulator.scenario.reading import read_part
from simulator.scenario.scenario import Scenario
from simulator.session.inspection import inspect_project
from simulator.session.options import Options
from simulator.sessions.conversation import ImportedConversation
from simulator.sessions.lines import (
    ORIGIN,
    ReadProgress,
    SeenLines,
    blocks_of,
    content_of,
    inner_line,
    read_lines,
    string,
)
from simulator.sessions.prompts import typed_in
from simulator.sessions.recent import title_in
from simulator.sessions.subagents import Subagents
from simulator.sessions.texts import fit, path_mover, rewritten
from simulator.trace.secrets import MASK, Secrets, texts_in

MAX_BYTES = 1_000_000_000
_SPOKEN = ("user", "assistant", "system", "attachment")
_BOOKKEEPING = (
    *("agent-name", "agent-setting", "ai-title", "api-request", "api-request-blob", "api-request-route"),
    *("api-request-shape", "atis-latch", "call-started", "cost-state", "custom-title", "declined-call"),
    *("file-history-delta", "file-history-snapshot", "last-prompt", "mode", "permission-mode", "pr-link", "progress"),
    *("queue-operation", "relocated", "summary", "tag", "tools-used", "worktree-state"),
)


class Imported(NamedTuple):
    scenario: Scenario
    skipped: Counter[str]  # what was left out, in words, and how often
    paths: dict[str, str]  # of its steps and calls, by the id of the line or call that each is from


class ImportedScenario(NamedTuple):
    """A scenario in the form of its file, which takes a fraction of the memory."""

    data: Json
    skipped: Counter[str]
    masked: int  # how many secrets
    paths: dict[str, str]


def import_transcript(file: Path, progress: ReadProgress | None = None, mask: bool = True) -> Imported:
    """Masked, because from here on its values count as the scenario's own. Raises InputError."""
    draft = draft_scenario(file, progress, mask)
    scenario = read_part(Scenario, draft.data)
    number_steps(scenario)
    return Imported(scenario, draft.skipped, draft.paths)


def draft_scenario(
    file: Path, progress: ReadProgress | None = None, mask: bool = True, project: Path | None = None
) -> ImportedScenario:
    """`project` is one whose settings may hold secrets. Default: the current one."""
    if file.is_file() and file.stat().st_size > MAX_BYTES:
        raise InputError(f"a transcript may be at most {MAX_BYTES // 10**6:,} MB", file)
    reading = _Reading(file)
    for line in read_lines(file, reading.skipped, progress):
        reading.take(line)
    steps, session = reading.finish()
    if not steps:
        raise InputError("this is not a Claude Code transcript, or nothing was said in it", file)
    paths = dict(_taken_origins(steps, "steps"))
    secrets = _secrets_of(project, reading.project, steps) if mask else None
    move, masked = path_mover(reading.project), 0

    def change(text: str) -> str:
        nonlocal masked
        hidden = secrets.mask(text) if secrets else text
        masked += hidden.count(MASK) - text.count(MASK) if hidden is not text else 0
        return move(hidden)

    prompts = (index for index, step in enumerate(steps) if not step.get("user", "/").startswith("/"))
    first = min(prompts, key=lambda index: steps[index]["user"] in reading.blocked_prompts, default=None)
    for index, step in enumerate(steps):
        steps[index] = rewritten(step, change)
    name = one_line(change(reading.title) or (file.stem if first is None else steps[first]["user"]), 60)
    fit(steps, reading.skipped)
    date = f" of {reading.date}" if reading.date else ""
    description = f"Imported from a Claude Code session{date}."
    data = {"name": name, "description": description, "session": rewritten(session, change), "steps": steps}
    return ImportedScenario({key: value for key, value in data.items() if value}, +reading.skipped, masked, paths)


class _Reading:
    """Hands each line to the conversation that it belongs to."""

    def __init__(self, file: Path) -> None:
        self.file, self.skipped = file, Counter[str]()
        self.project = self.title = self.date = ""
        self.blocked_prompts: set[str] = set()  # no list of sessions names one after these
        self._main, self._subagents = ImportedConversation(self.skipped), Subagents(self.file, self.skipped)
        self._seen = SeenLines()
        self._has_a_release = False  # every release that starts in auto mode also names the mode
        self._is_subagents_own: bool | None = None  # a subagent's file is imported as a session

    def take(self, line: Json) -> None:
        kind = string(line.get("type"))
        if inner := inner_line(line):
            self._main.turns.note(line, is_current=False)
            if not self._seen.repeats(inner):
                self._subagents.take_progress(string(line.get("parentToolUseID")), inner)
        elif kind not in _SPOKEN:
            self._take_bookkeeping(kind, line)
        elif self._seen.repeats(line):
            self.skipped["repeated lines"] += 1
        else:
            if self._is_subagents_own is None:
                self._is_subagents_own = bool(line.get("isSidechain")) and self.file.name.startswith("agent-")
                self._has_a_release = bool(line.get("version"))
                if string(line.get("entrypoint")).startswith("sdk"):
                    self._main.session["mode"] = "print"
            self.project = self.project or string(line.get("cwd"))
            self.date = self.date or string(line.get("timestamp"))[:10]
            self.skipped["images"] += len(blocks_of(content_of(line), "image"))
            is_aside = line.get("isSidechain") and not self._is_subagents_own
            if kind == "system":
                self.blocked_prompts.add(typed_in(line))
            (self._subagents.take_sidechain if is_aside else self._main.take)(line)

    def finish(self) -> tuple[list[Json], Json]:
        """The steps and the session's options. It lets go of all else, so that each step can be replaced by a copy."""
        if self._has_a_release:
            self._main.start_in("default")  # today a session with no mode named starts in auto mode
        self._subagents.fill_in(self._main.replies)
        result = self._main.steps(), self._main.session
        del self._main, self._subagents, self._seen
        return result

    def _take_bookkeeping(self, kind: str, line: Json) -> None:
        self.title = title_in(line) or self.title
        self._main.turns.note(line, is_current=False)
        if kind == "cost-state":  # written as Claude Code exits
            self._main.take_exit()
        elif kind == "permission-mode" and line.get("permissionMode") in get_args(Mode):
            self._main.start_in(line["permissionMode"])
        elif kind == "agent-setting" and (agent := string(line.get("agentSetting"))):
            self._main.session["agent"] = agent
        elif kind not in _BOOKKEEPING:
            self.skipped[f"lines of unknown type {one_line(kind, 40)}" if kind else "lines with no type"] += 1


def _taken_origins(items: list[Json], path: str) -> Iterator[tuple[str, str]]:
    """Takes them out of the steps, and gives each with its path."""
    for number, item in enumerate(items):
        if origin := item.pop(ORIGIN, ""):
            yield origin, f"{path}.{number}"
        for key in ("tools", "steps"):
            yield from _taken_origins(item.get(key, []), f"{path}.{number}.{key}")


def _secrets_of(project: Path | None, recorded: str, steps: list[Json]) -> Secrets:
    """Those of this environment, of the project here and the one that was recorded, and those that the steps assign."""
    secrets = inspect_project(Options(project=project)).secrets
    if os.path.isabs(recorded) and os.path.isdir(recorded):
        secrets.learn_from(inspect_project(Options(project=Path(recorded))).secrets)
    secrets.search_projects()
    for text in texts_in(steps):
        secrets.learn_assignments(text)
    return secrets

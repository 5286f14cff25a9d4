"""Subagents' replies: from files of their own, or, in older transcripts, from sidechain lines among the rest."""

import os
from collections import Counter, defaultdict, deque
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from simulator.common.errors import InputError
from simulator.common.javascript import Json
from simulator.configuration.document import read_object
from simulator.sessions.lines import content_of, read_lines, string, text_of
from simulator.sessions.replies import Replies

MAX_DEPTH = 8
_SIDE_REQUESTS = ("aprompt_suggestion", "acompact", "aside_question")


def files_beside(transcript: Path) -> list[Path]:
    """Those of its subagents. Some releases keep them in the folder of the session's own file."""
    return [*transcript.parent.glob("agent-*.jsonl"), *(transcript.parent / transcript.stem).glob("subagents/agent-*")]


def agent_of(file: Path) -> str:
    return file.stem.removeprefix("agent-")


def subagent_files(transcript: Path) -> list[Path]:
    """The transcripts of this session's subagents, without those of Claude Code's own side requests."""
    try:
        beside = _files_by_session(transcript.parent, transcript.parent.stat().st_mtime_ns).get(transcript.stem, [])
    except OSError:
        return []
    folder = transcript.parent / transcript.stem / "subagents"
    files = [*beside, *(sorted(folder.rglob("agent-*.jsonl")) if os.path.isdir(folder) else ())]
    return [file for file in files if not agent_of(file).startswith(_SIDE_REQUESTS)]


@lru_cache(maxsize=8)
def _files_by_session(folder: Path, modified: int) -> dict[str, list[Path]]:
    files = defaultdict(list)
    for file in sorted(folder.glob("agent-*.jsonl")):
        with suppress(InputError):
            first = next(read_lines(file, Counter()), {})
            if text_of(content_of(first)) != "Warmup":  # 2.0 starts idle subagents to fill its cache
                files[string(first.get("sessionId"))].append(file)
    return files


class Subagents:
    def __init__(self, transcript: Path, skipped: Counter[str]) -> None:
        self._transcript, self._skipped = transcript, skipped
        self._of_line: dict[str, Replies] = {}
        self._by_prompt: dict[str, deque[Replies]] = defaultdict(deque)
        self._in_progress: dict[str, Replies] = defaultdict(lambda: Replies(Counter()))  # by the id of the call
        self._used: set[Path] = set()

    def take_sidechain(self, line: Json) -> None:
        replies = self._of_line.get(string(line.get("parentUuid")))
        if replies is None:
            replies = Replies(self._skipped)
            self._by_prompt[text_of(content_of(line))].append(replies)
        if own := string(line.get("uuid")):
            self._of_line[own] = replies
        _feed(replies, line)

    def take_progress(self, call_id: str, line: Json) -> None:
        """A line that the main transcript repeats, which serves where the subagent's own file is missing."""
        _feed(self._in_progress[call_id], line)

    def fill_in(self, main: Replies) -> None:
        """Gives each Agent call the steps of the subagent that it started."""
        folder = self._transcript.parent / self._transcript.stem / "subagents"
        files = [file for file in files_beside(self._transcript) if file.suffix == ".jsonl"]
        by_agent = {agent_of(file): file for file in files if file.is_file()}
        agent_of_call = {
            string(read_object(meta).get("toolUseId")): meta.name.removeprefix("agent-").removesuffix(".meta.json")
            for meta in folder.glob("agent-*.meta.json")
        }
        pending = deque([(main, 0)])
        while pending:
            parent, depth = pending.popleft()
            for call_id, call in parent.agent_calls.items() if depth < MAX_DEPTH else ():
                file = by_agent.get(parent.agent_ids.get(call_id) or agent_of_call.get(call_id, ""))
                child = self._read(file) if file else self._sidechain(string(call.input.get("prompt")))
                if not (child and child.steps) and (child := self._in_progress.get(call_id)):
                    is_unfinished = not child.steps or "tools" in child.steps[-1]  # its report is only in the result
                    child.steps += call.written.get("steps", []) if is_unfinished else []
                if child and child.steps:
                    call.written["steps"] = child.steps
                    pending.append((child, depth + 1))
                elif call_id in parent.agents_with_calls:
                    self._skipped["subagents whose own file is missing, with all their calls"] += 1
        self._skipped["subagents that no call started"] += sum(map(len, self._by_prompt.values()))

    def _sidechain(self, prompt: str) -> Replies | None:
        return self._by_prompt[prompt].popleft() if self._by_prompt.get(prompt) else None

    def _read(self, file: Path) -> Replies | None:
        """A subagent that was resumed has one file for several calls; the first gets it."""
        if file in self._used:
            return None
        self._used.add(file)
        replies = Replies(self._skipped)
        for line in read_lines(file, self._skipped):
            _feed(replies, line)
        return replies


def _feed(replies: Replies, line: Json) -> None:
    if line.get("type") == "assistant":
        replies.take_reply(line)
    elif line.get("type") == "user":
        replies.take_results(line)

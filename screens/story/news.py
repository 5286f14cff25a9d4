"""What is news in an event, and what is silent or has been told before."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from screens.story.rows import deeds_of
from screens.story.runs import caveats_of
from simulator.common.events import GUARD_EVENTS
from simulator.trace.entries import Fired
from simulator.trace.hooks import HookRun

Part = Literal["words", "trouble", "caveats", "files"]
_SELDOM_CHATTERS = ("SessionStart", "Stop", "SessionEnd")  # what a hook prints here was likely meant to be read


class News(Struct, frozen=True):
    folded: tuple[HookRun, ...] = ()  # the runs that are only counted
    repeated: frozenset[tuple[str, Part]] = frozenset()  # by hook


class Memory:
    """Sees each event once, in order."""

    def __init__(self) -> None:
        self._told: set[tuple[object, ...]] = set()
        self._files: set[str] = set()
        self._were_silent: set[str] = set()  # hooks that had nothing to say at some event
        self._last_words: dict[str, list[object]] = {}

    def news_in(self, event: Fired) -> News:
        folded, repeated = [], set()
        new_files = {file for run in event.runs for file in run.changed_files} - self._files
        self._files |= new_files
        for run in event.runs:
            parts = self._parts(run, event, new_files)
            repeated |= {(run.hook, part) for part, is_new in parts.items() if not is_new}
            if not (any(parts.values()) or run.hook == event.decided_by or deeds_of(run)):
                folded.append(run)
        return News(tuple(folded), frozenset(repeated))

    def _parts(self, run: HookRun, event: Fired, new_files: set[str]) -> dict[Part, bool]:
        """Those that the run has, and whether each is new."""
        parts: dict[Part, bool] = {}
        lost = tuple(effect.field for effect in run.effects if effect.is_lost)
        if lost or run.failure or run.status == "cancelled":
            parts["trouble"] = self._is_new(run.hook, run.failure, lost, run.stderr.strip().partition("\n")[0])
        elif event.event in _SELDOM_CHATTERS and run.unread:
            parts["trouble"] = self._is_new(run.hook, "unread")
        elif event.event in GUARD_EVENTS and run.unread and run.hook in self._were_silent:  # so it is no logger
            parts["trouble"] = self._is_new(run.hook, run.unread.partition("\n")[0])
        if not run.effects:
            self._were_silent.add(run.hook)
        if caveats := caveats_of(run):
            parts["caveats"] = self._is_new(run.hook, *caveats)
        if run.changed_files:
            # A log that grows at each call is told once. What a formatter does to Claude's own edit is always news.
            parts["files"] = not new_files.isdisjoint(run.changed_files) or _has_changed_the_calls_file(run, event)
        if not event.call_id and (deeds := deeds_of(run)):
            words = [run.reason, *(effect.whole for effect in deeds)]
            parts["words"], self._last_words[run.hook] = words != self._last_words.get(run.hook), words
        return parts

    def _is_new(self, *gist: object) -> bool:
        is_new = gist not in self._told
        self._told.add(gist)
        return is_new


def only_the_news(event: Fired, news: News) -> Fired:
    """As if the hooks that are only counted had not run."""
    runs = tuple(run for run in event.runs if run.hook not in {each.hook for each in news.folded})
    remarks = sorted((run.hook, run.remark) for run in runs if run.remark)
    event = replace(event, inferred=()) if runs and event.inferred else event
    if not (news.folded and runs and any(run.remark for run in event.runs)):
        return event
    return replace(event, runs=runs, summary="; ".join(remark for _, remark in remarks) or event.summary)


def _has_changed_the_calls_file(run: HookRun, event: Fired) -> bool:
    given = event.payload.get("tool_input")
    path = given.get("file_path") if isinstance(given, dict) else None
    return isinstance(path, str) and any(f"/{path}".endswith(f"/{file}") for file in run.changed_files)

"""A trace laid out by the lines of its script, so that two runs of one scenario can be set side by side."""

from msgspec import Struct

from simulator.trace import entries as e
from simulator.trace.index import Index, after

START, END, BACKGROUND = "start", "end", "background"
_SUBJECTS = {START: "The session starts", END: "The session ends", BACKGROUND: "Background hooks"}


class Section(Struct):
    """All that happened at one step or call. Entries are given by their index in the trace."""

    path: str
    subject: str
    entries: list[int] = []
    is_a_line: bool = True  # a reply that is only calls is none


def sections_of(index: Index) -> dict[str, Section]:
    """In the order in which they began. A line that was not reached has none."""
    sections: dict[str, Section] = {}
    in_background = {hook.id for hook in index.hooks.values() if hook.spec.get("async") or hook.spec.get("asyncRewake")}
    last_beginning = max([-1, *index.of_kind[e.StepBegan][-1:], *index.about["event", "SessionStart"][-1:]])
    end = after(index.about["event", "SessionEnd"], last_beginning) or len(index)
    for at, entry in enumerate(index.entries):
        if isinstance(entry, e.NotReached):
            continue
        path = END if at >= end else index.paths[at] or START
        # When a background hook is heard depends on the machine, so it has no place in the script.
        if getattr(entry, "hook", None) in in_background or (isinstance(entry, e.Fired) and entry.late):
            path = BACKGROUND
        section = sections.setdefault(path, Section(path, _SUBJECTS.get(path) or getattr(entry, "text", "")))
        section.entries.append(at)
        step = sections.get(path.rpartition(".tools.")[0])
        if isinstance(entry, e.CallBegan) and step and not step.subject:
            step.subject, step.is_a_line = f"After {entry.text}", False
    return sections


def script_order(path: str) -> tuple[int, list[str]]:
    return {START: 0, END: 2, BACKGROUND: 3}.get(path, 1), [key.zfill(9) for key in path.split(".")]

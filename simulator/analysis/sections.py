"""A trace laid out by the lines of its script, so that two runs of one scenario can be set side by side."""

from msgspec import Struct

from simulator.trace import entries as e
from simulator.trace.trace import Trace

START, END, BACKGROUND = "start", "end", "background"
_SUBJECTS = {START: "The session starts", END: "The session ends", BACKGROUND: "Background hooks"}


class Section(Struct):
    """All that happened at one step or call. Entries are given by their index in the trace."""

    path: str
    subject: str
    entries: list[int] = []
    is_a_line: bool = True  # a reply that is only calls is none


def sections_of(trace: Trace) -> dict[str, Section]:
    """In the order in which they began. A line that was not reached has none."""
    sections: dict[str, Section] = {}
    of_call: dict[str | None, str] = {}
    of_agent: dict[str | None, str] = {None: START}
    in_background = {
        hook.id for hook in trace.hooks().values() if hook.spec.get("async") or hook.spec.get("asyncRewake")
    }
    last_step = max((index for index, entry in enumerate(trace.entries) if isinstance(entry, e.StepBegan)), default=-1)
    for index, entry in enumerate(trace.entries):
        if isinstance(entry, e.NotReached):
            continue
        if isinstance(entry, e.CallBegan) and entry.path:
            of_call[entry.call_id] = entry.path
        elif isinstance(entry, e.StepBegan) and entry.path:
            of_agent[entry.agent_id] = entry.path
        elif isinstance(entry, e.AgentBegan):
            of_agent[entry.agent_id] = of_call.get(entry.call_id, of_agent[None])
        elif isinstance(entry, e.Fired) and entry.event == "SessionEnd" and _is_last(trace, index, last_step):
            of_agent[None] = END
        path = of_call.get(entry.call_id) or of_agent.get(entry.agent_id, of_agent[None])
        # When a background hook is heard depends on the machine, so it has no place in the script.
        if getattr(entry, "hook", None) in in_background or (isinstance(entry, e.Fired) and entry.late):
            path = BACKGROUND
        section = sections.setdefault(path, Section(path, _SUBJECTS.get(path) or getattr(entry, "text", "")))
        section.entries.append(index)
        if (
            isinstance(entry, e.CallBegan)
            and (step := sections.get(path.rpartition(".tools.")[0]))
            and not step.subject
        ):
            step.subject, step.is_a_line = f"After {entry.text}", False
    return sections


def script_order(path: str) -> tuple[int, list[str]]:
    return {START: 0, END: 2, BACKGROUND: 3}.get(path, 1), [key.zfill(9) for key in path.split(".")]


def _is_last(trace: Trace, index: int, last_step: int) -> bool:
    return index > last_step and not any(
        isinstance(entry, e.Fired) and entry.event == "SessionStart" for entry in trace.entries[index:]
    )

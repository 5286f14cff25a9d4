"""A trace laid out by the lines of its script, so that two runs of one scenario can be set side by side."""

import re

from msgspec import Struct

from simulator.trace import entries as e
from simulator.trace.trace import Trace

START, END, BACKGROUND = "start", "end", "background"
_SUBJECTS = {START: "The session starts", END: "The session ends", BACKGROUND: "Background hooks"}
# What differs between any two runs.
_IDS = re.compile(
    r"\b[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\b|\b(toolu_|[bet])\d{6}\b|\b(?=[a-f]*\d)[0-9a-f]{7,64}\b"
    r"|\b(pid|PID)[ =:]+\d+|\btmp\.?\w{8,10}\b"
)
_TIMES = re.compile(r"(?<!\d)\d\d?:\d\d:\d\d([.,]\d+)?|\b\d{10}\.\d+|\b\d{1,9}(\.\d+)? ?(ms|s|seconds)\b")


class Beat(Struct):
    """All that happened at one step or call. Entries are given by their index in the trace."""

    path: str
    subject: str
    entries: list[int] = []
    is_a_line: bool = True  # a reply that is only calls is none


def beats_of(trace: Trace) -> dict[str, Beat]:
    """In the order in which they began. A line that was not reached has none."""
    beats: dict[str, Beat] = {}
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
        beat = beats.setdefault(path, Beat(path, _SUBJECTS.get(path) or getattr(entry, "text", "")))
        beat.entries.append(index)
        if isinstance(entry, e.CallBegan) and (step := beats.get(path.rpartition(".tools.")[0])) and not step.subject:
            step.subject, step.is_a_line = f"After {entry.text}", False
    return beats


def script_order(path: str) -> tuple[int, list[str]]:
    return {START: 0, END: 2, BACKGROUND: 3}.get(path, 1), [key.zfill(9) for key in path.split(".")]


def _is_last(trace: Trace, index: int, last_step: int) -> bool:
    return index > last_step and not any(
        isinstance(entry, e.Fired) and entry.event == "SessionStart" for entry in trace.entries[index:]
    )


def portable(text: str, trace: Trace) -> str:
    """Without the paths of this run's workspace."""
    text = text.replace(trace.workspace + "/", "").replace(trace.workspace, ".")
    # The folder around it is in the scratch home's path too, and in the name of the transcripts' folder.
    if around := re.match(r".*?/hooksim-\w{8}(?=/)", trace.workspace):
        text = text.replace(around[0], "…").replace(re.sub(r"[^A-Za-z0-9]", "-", around[0]), "…")
    return text


def steady(text: str, times_count: bool) -> str:
    """The same for two texts that differ only by chance."""
    return _IDS.sub("#", text if times_count else _TIMES.sub("#", text))

"""Claude Code's side as a trace: the record of its session, put under the scenario's steps."""

from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from msgspec import convert
from msgspec.structs import replace

from simulator.common.errors import InputError
from simulator.common.events import EVENTS
from simulator.sessions.record.debug_log import DebugLog
from simulator.sessions.record.reader import read_record
from simulator.trace import entries as e
from simulator.trace.trace import Trace
from simulator.verify.observation import Observation
from simulator.verify.real.launch import RealLaunch
from simulator.verify.real.progress import PlayedStep
from simulator.verify.tap import Tap

_OF_A_TOOL = {name for name, event in EVENTS.items() if event.by_a_tool}


def as_trace(launch: RealLaunch, tap: Tap, seen: Observation, played: Sequence[PlayedStep]) -> Trace:
    written = sorted(Path(launch.env["HOME"]).glob(".claude/projects/*/*.jsonl"), key=lambda file: file.stat().st_mtime)
    scenario, configuration = launch.scenario, launch.configuration
    own = replace(configuration, hooks=[hook for hook in configuration.hooks if hook.text != tap.command])
    trace = Trace(name="", workspace=str(launch.cwd), home=launch.env["HOME"], entries=[own.entry()])
    with suppress(InputError):  # with no transcript, or an empty one, it has only the steps
        trace = read_record(written, launch.debug_log, own, [tap.command]) if written else trace
    trace.name, trace.script = scenario.name, scenario.outline()
    trace.scenario = str(scenario.file) if scenario.file else None
    trace.description = f"As Claude Code {trace.claude_code} played it. {scenario.description}".strip()
    log = DebugLog()
    log.read(launch.debug_log.read_bytes().splitlines() if launch.debug_log.is_file() else ())
    entries = _with_what_the_tap_saw(trace.entries, seen)
    trace.entries[:] = _in_their_calls(_by_time(_under_steps(entries, played), played), played, log)
    reached = {one.step.place.path for one in played}
    left = (step for step in scenario.steps if step.place.path not in reached)
    trace.entries += [e.NotReached(path=step.place.path, text=step.text) for step in left]
    return trace


def _with_what_the_tap_saw(entries: Sequence[e.Entry], seen: Observation) -> list[e.Entry]:
    """A transcript has no payloads, and does not always tell that permission was asked for."""
    pairs = zip(seen.events, seen.call_of_each_event(), strict=True)
    payloads = {(path, event["hook_event_name"]): event for event, path in pairs if path}
    completed: list[e.Entry] = []
    for entry in entries:
        path = seen.calls.get(entry.call_id or "", "")
        if isinstance(entry, e.CallBegan):
            entry = replace(entry, path=path)
        elif isinstance(entry, e.Fired):
            entry = replace(entry, payload=payloads.get((path, entry.event), entry.payload))
        elif isinstance(entry, e.CallEnded):
            ending = payloads.get((path, "PostToolUse")) or payloads.get((path, "PostToolUseFailure"))
            entry = replace(entry, input=ending["tool_input"], ran=True) if ending else entry
            if (path, "PermissionRequest") in payloads and entry.verdict != "asked":
                entry = replace(entry, verdict="asked", summary=f"Asked. {entry.summary}")
        completed.append(entry)
    return completed


def _under_steps(entries: Sequence[e.Entry], played: Sequence[PlayedStep]) -> list[e.Entry]:
    """The record's prompts and replies are known by their text. Any other step, such as a wait, is placed by time."""
    calls = {entry.call_id: entry.path for entry in entries if isinstance(entry, e.CallBegan)}
    launches = {entry.agent_id: calls.get(entry.call_id, "?") for entry in entries if isinstance(entry, e.AgentBegan)}
    ahead: dict[str, deque[PlayedStep]] = {}  # by the path of the call that a conversation belongs to
    for one in played:
        ahead.setdefault(one.step.place.path.rpartition(".steps.")[0], deque()).append(one)
    placed: list[e.Entry] = []

    def begin(one: PlayedStep, agent_id: str | None) -> None:
        step = one.step
        placed.append(e.StepBegan(path=step.place.path, text=step.text, caption=step.caption, agent_id=agent_id))

    main = ahead.setdefault("", deque())
    for entry in entries:
        own = ahead.get(launches.get(entry.agent_id, "?") if entry.agent_id else "", deque())
        if isinstance(entry, e.Fired):
            while main and _leaves_no_line(main[0]) and main[0].time <= entry.time:
                begin(main.popleft(), None)
        if not isinstance(entry, e.StepBegan):
            placed.append(entry)
        elif found := next((one for one in own if _is_told_as(one, entry, placed[-1])), None):
            request = placed.pop() if isinstance(placed[-1], e.Request) else None
            while (one := own.popleft()) is not found:
                begin(one, entry.agent_id)
            if request:
                placed.append(replace(request, added=convert(found.added, tuple[e.Added, ...])))
            begin(found, entry.agent_id)
        else:
            placed.append(replace(entry, path=""))
    for one in main:
        begin(one, None)
    return placed


def _by_time(entries: Sequence[e.Entry], played: Sequence[PlayedStep]) -> list[e.Entry]:
    """A command's line is written after its hooks have run, so each firing is moved to the step that was under way."""
    own = [one for one in played if one.step.place.path and ".steps." not in one.step.place.path]
    steps: dict[str, list[e.Entry]] = {"": []}
    moved: list[tuple[str, e.Entry]] = []
    current = target = ""
    for entry in entries:
        if isinstance(entry, e.StepBegan) and entry.path and not entry.agent_id:
            current = entry.path
        if isinstance(entry, e.Fired) and entry.runs and not (entry.call_id or entry.agent_id):
            target = next((one.step.place.path for one in reversed(own) if one.time <= entry.time), "")
        elif not (isinstance(entry, e.Notice | e.Terminal) and entry.hook):  # those stay with their firing
            target = "" if isinstance(entry, e.Discovered) else current
        if target == current:
            steps.setdefault(current, []).append(entry)
        else:
            moved.append((target, entry))
    for target, entry in moved:
        steps.setdefault(target, []).append(entry)
    return [entry for step in steps.values() for entry in step]


def _in_their_calls(entries: Sequence[e.Entry], played: Sequence[PlayedStep], log: DebugLog) -> list[e.Entry]:
    """An event that a tool brings about is part of the call that started last, in the step that was under way."""
    beginnings = [(one.time, None) for one in played] + [(time, call) for call, time in log.call_starts.items()]
    beginnings.sort(key=lambda pair: pair[0], reverse=True)

    def in_its_call(fired: e.Fired) -> e.Fired:
        return replace(fired, call_id=next((call for time, call in beginnings if time <= fired.time), None))

    return [in_its_call(one) if isinstance(one, e.Fired) and one.event in _OF_A_TOOL else one for one in entries]


def _leaves_no_line(played: PlayedStep) -> bool:
    return played.step.user is None and played.added is None


def _is_told_as(played: PlayedStep, began: e.StepBegan, before: e.Entry) -> bool:
    is_a_reply = isinstance(before, e.Request)
    return not _leaves_no_line(played) and is_a_reply == (played.added is not None) and played.step.text == began.text

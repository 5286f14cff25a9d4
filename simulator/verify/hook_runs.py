"""Which command hooks ran on each side, and how they ended. A silent one shows nowhere else.

Claude Code's debug log names a run's event, but not its call. All hooks of one event start together, though, so a run
is for the same call as the run of the tap that started with it.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from msgspec import Struct

from simulator.common.events import EVENTS
from simulator.common.wording import count, listing, one_line
from simulator.configuration.configuration import Configuration
from simulator.sessions.record.clues import Sighting
from simulator.sessions.record.debug_log import logged_runs
from simulator.sessions.record.roster import Roster
from simulator.trace.entries import CallBegan, Fired
from simulator.trace.trace import Trace
from simulator.verify.comparison import Discrepancy
from simulator.verify.observation import Observation
from simulator.verify.tap import Tap

_TAP = ""  # in place of its command, which is not the same on both sides
_TIMES_OUT = "times out"

Occasion = tuple[str, tuple[str, ...]]  # an event, and the calls that it was for


class SeenRun(Struct, frozen=True):
    event: str
    command: str
    ending: str | None  # such as "exits 2"; None if the two sides would not tell it alike
    calls: tuple[str, ...] = ()  # the path of its call; or of each that it may be for, where they overlapped


def real_runs(debug_log: Path, tap: Tap, seen: Observation, configuration: Configuration) -> list[SeenRun]:
    logged = sorted(logged_runs(debug_log) if debug_log.is_file() else [], key=lambda run: run.started)
    roster = Roster(configuration)
    managed = {hook.text for hook in configuration.hooks if hook.source == "managed"}  # they start before the others
    others = {hook.text for hook in configuration.hooks if hook.type != "command" and hook.text}
    paths = seen.call_of_each_event()
    found = []
    for event in dict.fromkeys(run.event for run in logged):
        runs = [run for run in logged if run.event == event and run.ending != "not started"]
        taps = [run for run in runs if run.command == tap.command]
        own = [path or "" for one, path in zip(seen.events, paths, strict=True) if one["hook_event_name"] == event]
        starts = _calls_by_start(taps, own) if EVENTS[event].is_about_a_call else {}
        for run in runs:
            command = _TAP if run.command == tap.command else roster.usual_spelling(event, run.command)
            if command in others or not run.command:
                continue
            is_placed = starts and (command == _TAP or command not in managed)
            calls = starts[min(starts, key=lambda start: abs(start - run.started))] if is_placed else ()
            found.append(SeenRun(event, command, _ending(run.ending == "timed out", run.exit_code), calls))
    return found


def _calls_by_start(taps: Sequence[Sighting], paths: Sequence[str]) -> dict[float, tuple[str, ...]]:
    """The tap's runs and its payloads are in the same order, except among runs that overlapped."""
    if len(taps) != len(paths):
        return {run.started: tuple(paths) for run in taps}
    groups: list[list[int]] = []
    busy_until = 0.0
    for index, run in enumerate(taps):
        if run.started > busy_until:
            groups.append([])
        groups[-1].append(index)
        busy_until = max(busy_until, run.started + (run.milliseconds or 0) / 1000)
    return {taps[index].started: tuple(paths[each] for each in group) for group in groups for index in group}


def simulated_runs(trace: Trace, tap: Tap) -> list[SeenRun]:
    hooks, paths = trace.hooks(), {call.call_id: call.path for call in trace.of(CallBegan)}
    found = []
    for fired in (fired for fired in trace.of(Fired) if not fired.late):
        is_tapped = EVENTS[fired.event].is_about_a_call and any(hooks[r.hook].text == tap.command for r in fired.runs)
        for run in (run for run in fired.runs if hooks[run.hook].type == "command" and run.status != "not started"):
            hook = hooks[run.hook]
            command = _TAP if hook.text == tap.command else hook.text
            is_placed = is_tapped and (command == _TAP or hook.source != "managed")
            ending = _ending(run.status == "timed out", None if run.cause == "signal" else run.exit_code)
            found.append(SeenRun(fired.event, command, ending, (paths.get(fired.call_id, ""),) if is_placed else ()))
    return found


def _ending(has_timed_out: bool, exit_code: int | None) -> str | None:
    if has_timed_out:
        return _TIMES_OUT
    return None if exit_code is None else f"exits {exit_code}"


def in_hook_runs(
    real: Sequence[SeenRun], simulated: Sequence[SeenRun], texts: Mapping[str, str]
) -> Iterator[Discrepancy]:
    """Only for events that fire equally often on both sides. `texts` names the calls, by their paths."""
    together = {(run.event, path): run.calls for run in real for path in run.calls}
    sides = _by_occasion(real, together), _by_occasion(simulated, together)
    for occasion in sides[0] | sides[1]:
        (event, calls), one, other = occasion, sides[0][occasion], sides[1][occasion]
        if len(one[_TAP]) != len(other[_TAP]):
            continue
        for command in (command for command in one | other if command != _TAP):
            endings = one[command], other[command]
            if len(endings[0]) != len(endings[1]):
                said = [_how_often(len(side)) for side in endings]
                kind = str(len(endings[0]) > len(endings[1]))
            elif None not in endings[0] + endings[1] and sorted(map(str, endings[0])) != sorted(map(str, endings[1])):
                said = [_how_it_ends(side) for side in endings]
                kind = str([sorted(set(map(str, side))) for side in endings])
            else:
                continue
            about = listing(dict.fromkeys(texts.get(path, "a call") for path in calls), "or")
            subject = f"The {event} hook `{one_line(command, 100)}`" + (f", for {about}" if about else "")
            yield Discrepancy(subject, said[0], said[1], kind=f"{event}; {command}; {kind}", calls=calls, event=event)


def _by_occasion(
    runs: Sequence[SeenRun], together: Mapping[tuple[str, str], tuple[str, ...]]
) -> dict[Occasion, dict[str, list[str | None]]]:
    """How each command ended. The tap is also counted under its event as a whole."""
    found: dict[Occasion, dict[str, list[str | None]]] = defaultdict(lambda: defaultdict(list))
    for run in runs:
        calls = together.get((run.event, run.calls[0]), run.calls) if run.calls else ()
        for each in {calls, ()} if run.command == _TAP else {calls}:
            found[run.event, each][run.command].append(run.ending)
    return found


def _how_often(times: int) -> str:
    return {0: "does not run it", 1: "runs it"}.get(times, f"runs it {times} times")


def _how_it_ends(endings: Sequence[str | None]) -> str:
    told = [str(ending) for ending in endings]
    if len(set(told)) == 1:
        return f"runs it, and it {told[0]}"
    return "runs it, and it " + listing(f"{one} {count(told.count(one), 'time')}" for one in dict.fromkeys(told))


def unwatched(real: Sequence[SeenRun], seen: Observation, configuration: Configuration) -> list[str]:
    """Remarks on the hooks whose silent runs cannot be compared."""
    if seen.events and not real:
        return ["This release does not log its hooks' runs, so one that ran in silence on one side only is not seen."]
    others = dict.fromkeys(hook.name for hook in configuration.hooks if hook.type != "command" and not hook.off)
    if not others:
        return []
    return [f"Claude Code logs only the runs of command hooks. These are compared by their effects: {listing(others)}."]

"""The engine's side: what is seen of a simulated session."""

from msgspec import Struct, to_builtins

from simulator.common.javascript import Json
from simulator.scenario.save import step_as_written
from simulator.scenario.scenario import Scenario
from simulator.trace.entries import CallBegan, CallEnded, Checked, Fired, Notice, Request, Ruling, Terminal
from simulator.trace.trace import Trace
from simulator.verify.hook_runs import SeenRun, simulated_runs
from simulator.verify.hook_words import spoken_lines
from simulator.verify.observation import SEQUENCE, Observation, markers
from simulator.verify.tap import Tap


class HookOutput(Struct):
    """What the hooks printed, which is what to look for in the real session."""

    phrases: list[str]
    sequences: list[str]  # those that hooks asked for or got, once the interface was surely up
    failures: list[str]  # in plain words
    runs: list[SeenRun]
    rulings: dict[str, Ruling]  # by a call's path: the one that settled it, or that had it asked about
    failed_checks: list[Checked]  # none beside what the simulation does not play, since it then judges nothing


def observe(scenario: Scenario, trace: Trace, tap: Tap) -> Observation:
    seen = Observation(tap.events(), tap.marked_lines(), _requests(trace, tap))
    seen.calls = {call.call_id or "": call.path for call in trace.of(CallBegan)}
    seen.shown = hooks_markers([notice.text for notice in trace.of(Notice)], scenario)
    seen.terminal = [entry.sequence for entry in trace.of(Terminal)]
    return seen


def _requests(trace: Trace, tap: Tap) -> list[Json]:
    taps = {hook.id for hook in trace.hooks().values() if hook.text == tap.command}
    requests, events, latest = [], 0, dict[str | None, Json]()
    for entry in trace.entries:
        if isinstance(entry, Fired):
            events += any(run.hook in taps for run in entry.runs)
        elif isinstance(entry, Request):
            added = to_builtins(list(entry.added))
            latest[entry.agent_id] = {"agent": entry.agent, "added": added, "after": events, "calls": []}
            requests.append(latest[entry.agent_id])
        elif isinstance(entry, CallBegan) and entry.agent_id in latest:
            latest[entry.agent_id]["calls"].append(entry.path)
    return requests


def hooks_markers(texts: list[str], scenario: Scenario) -> list[str]:
    """Those that the script itself does not put on the screen."""
    return sorted(set(markers(texts)) - set(markers([step_as_written(step) for step in scenario.steps])))


def hook_output(scenario: Scenario, trace: Trace, tap: Tap) -> HookOutput:
    hooks, paths = trace.hooks(), {call.call_id: call.path for call in trace.of(CallBegan)}
    runs = [(fired, run) for fired in trace.of(Fired) for run in fired.runs]
    streams = [stream for _, run in runs for stream in (run.stdout, run.stderr)]
    streams += [verdict.reason for verdict in scenario.verdicts]
    asked, racing = [entry.sequence for entry in trace.of(Terminal)], {"\a"}  # Claude Code rings its own bell, too
    for fired, run in runs:
        if isinstance(sequence := run.output.get("terminalSequence"), str):
            asked.append(sequence)
            if fired.event == "SessionStart":  # a quick hook may end before the interface is up
                racing.update(SEQUENCE.findall(sequence))
    # 126 and 127 are the shell's codes for a program that it cannot run.
    failed = [run for _, run in runs if run.exit_code in (126, 127) or (run.failure and run.exit_code is None)]
    return HookOutput(
        phrases=list(dict.fromkeys(line for stream in streams for line in spoken_lines(stream))),
        sequences=sorted(set(SEQUENCE.findall("".join(asked))) - racing),
        failures=list(dict.fromkeys(f"{hooks[run.hook].name}: {run.failure}" for run in failed)),
        runs=simulated_runs(trace, tap),
        rulings={paths[call.call_id]: _settling(call) for call in trace.of(CallEnded)},
        failed_checks=[] if trace.unplayed() else trace.failures(),
    )


def _settling(call: CallEnded) -> Ruling:
    asking = (link for link in reversed(call.chain) if link.verdict == "ask" and call.verdict == "asked")
    return next(asking, call.chain[-1])

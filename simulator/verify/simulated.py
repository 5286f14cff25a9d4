"""The engine's side: what is seen of a simulated session."""

import json
from contextlib import suppress

from msgspec import Struct, to_builtins

from simulator.scenario.save import step_as_written
from simulator.scenario.scenario import Scenario
from simulator.trace.entries import CallBegan, Fired, Notice, Request, Terminal
from simulator.trace.trace import Trace
from simulator.verify.hook_words import spoken_lines
from simulator.verify.observation import SEQUENCE, Observation, markers
from simulator.verify.tap import Tap


class HookOutput(Struct):
    """What the hooks printed, which is what to look for in the real session."""

    phrases: list[str]
    sequences: list[str]  # those that hooks asked for or got, once the interface was surely up
    failures: list[str]  # in plain words


def observe(scenario: Scenario, trace: Trace, tap: Tap) -> Observation:
    requests = [{"agent": entry.agent, "added": to_builtins(list(entry.added))} for entry in trace.of(Request)]
    seen = Observation(tap.events(), tap.marked_lines(), requests)
    seen.calls = {call.call_id or "": call.path for call in trace.of(CallBegan)}
    seen.shown = hooks_markers([notice.text for notice in trace.of(Notice)], scenario)
    seen.terminal = [entry.sequence for entry in trace.of(Terminal)]
    return seen


def hooks_markers(texts: list[str], scenario: Scenario) -> list[str]:
    """Those that the script itself does not put on the screen."""
    return sorted(set(markers(texts)) - set(markers([step_as_written(step) for step in scenario.steps])))


def hook_output(scenario: Scenario, trace: Trace) -> HookOutput:
    hooks = trace.hooks()
    runs = [(fired, run) for fired in trace.of(Fired) for run in fired.runs]
    streams = [stream for _, run in runs for stream in (run.stdout, run.stderr)]
    streams += [verdict.reason for verdict in scenario.verdicts]
    asked, racing = [entry.sequence for entry in trace.of(Terminal)], {"\a"}  # Claude Code rings its own bell, too
    for fired, run in runs:
        with suppress(ValueError, TypeError, KeyError, RecursionError):
            asked.append(sequence := json.loads(run.stdout)["terminalSequence"] + "")
            if fired.event == "SessionStart":  # a quick hook may end before the interface is up
                racing.update(SEQUENCE.findall(sequence))
    # 126 and 127 are the shell's codes for a program that it cannot run.
    failed = [run for _, run in runs if run.exit_code in (126, 127) or (run.failure and run.exit_code is None)]
    return HookOutput(
        phrases=list(dict.fromkeys(line for stream in streams for line in spoken_lines(stream))),
        sequences=sorted(set(SEQUENCE.findall("".join(asked))) - racing),
        failures=list(dict.fromkeys(f"{hooks[run.hook].name}: {run.failure}" for run in failed)),
    )

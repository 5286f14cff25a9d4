"""Plays the stock sessions against a project's hooks."""

import asyncio
import os
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from simulator.analysis.barred import barred_calls
from simulator.analysis.clues import has_more_clues
from simulator.analysis.coverage import looks_like_a_guard
from simulator.analysis.diagnosis.evidence import Policy
from simulator.analysis.samples import samples_for
from simulator.check.report import Trial
from simulator.check.stock_sessions import Stock, guarded_files, sessions_reaching, stock_sessions
from simulator.check.trials import by_importance, reacts, trials_of
from simulator.common.wording import count, listing
from simulator.configuration.configuration import load_configuration
from simulator.hooks.attempt import Attempt
from simulator.scenario.load import number_steps
from simulator.scenario.reading import read_part
from simulator.scenario.scenario import Scenario
from simulator.session.driver import Driver
from simulator.session.inspection import places_of
from simulator.session.options import Options
from simulator.session.player import play
from simulator.trace.entries import Entry, Fired
from simulator.trace.hooks import Hook
from simulator.trace.trace import Trace
from simulator.workspace.workspace import Workspace

PATIENCE = 30.0  # seconds; a hook's own timeout is ten minutes unless it says otherwise
MAX_TIMEOUTS = 3


class Probe(Struct):
    traces: list[Trace] = []
    outcomes: list[Trial] = []
    notes: list[str] = []  # what it could not try
    ran_every_hook: bool = False


class Impatient(Driver):
    """Keeps one slow hook from costing its whole time at each of fifty calls."""

    def __init__(self, patience: float = PATIENCE) -> None:
        self._patience = patience
        self.seen: set[tuple[str, str | None]] = set()  # each hook that ran, with what its matcher saw
        self.given_up: set[str] = set()
        self._timeouts: Counter[str] = Counter()

    def hooks_started(self, event: str, attempts: Sequence[Attempt]) -> None:
        for attempt in attempts:
            if attempt.hook.id in self.given_up:
                attempt.cancel()
            else:
                self._limit(attempt)

    def _limit(self, attempt: Attempt) -> None:
        timer = asyncio.get_running_loop().call_later(self._patience, self._give_up, attempt)
        attempt.task.add_done_callback(lambda _: timer.cancel())  # or it holds all that the hook printed

    def _give_up(self, attempt: Attempt) -> None:
        if not attempt.task.done() and not attempt.in_background:
            self.given_up.add(attempt.hook.id)
            attempt.cancel()

    def emit(self, entry: Entry) -> None:
        # A compaction's SubagentStop has no agent and cannot be blocked, so it does not put a hook to the test.
        if not isinstance(entry, Fired) or entry.match == "":
            return
        for run in entry.runs:
            if not run.doubt:  # otherwise it has yet to see a call that its `if` is meant for
                self.seen.add((run.hook, entry.match))
            self._timeouts[run.hook] += run.status == "timed out"
            if self._timeouts[run.hook] >= MAX_TIMEOUTS:
                self.given_up.add(run.hook)


async def probe(
    policy: Policy,
    options: Options,
    workspace: Workspace,
    progress: Callable[[str], None] = lambda name: None,
    patience: float = PATIENCE,
) -> Probe:
    hooks, driver, result = [hook for hook in policy.hooks if not hook.off], Impatient(patience), Probe()
    has_rivals = any(number > 1 for number in Counter(hook.event for hook in hooks).values())
    outcomes: dict[str, Trial] = {}

    async def run(stock: Stock) -> None:
        progress(stock.name)
        if result.traces:
            workspace.reset()
        files = {name: text for name, text in stock.part["files"].items() if _can_write(name, workspace)}
        scenario = read_part(Scenario, stock.part | {"name": stock.name, "files": files})
        number_steps(scenario)
        muted = frozenset(hook.id for hook in hooks if hook.event in stock.quiet)
        trace = await play(scenario, replace(options, muted=muted, track_files=has_rivals), workspace, driver)
        result.traces.append(trace)
        for outcome in trials_of(trace, stock):
            outcomes.setdefault(outcome.tried, outcome)

    settings = load_configuration(places_of(options)).settings
    mode, own_mode = settings.mode_to_try_in, settings.get("permissions", "defaultMode")
    if own_mode in ("auto", "bypassPermissions", "dontAsk", "plan"):
        result.notes.append(f"Your settings name {own_mode} mode, which has other prompts. The probe used {mode} mode.")

    async def run_in_mode(stocks: list[Stock]) -> None:
        for stock in stocks:
            stock.part["session"]["permission_mode"] = mode
            await run(stock)

    await run_in_mode(stock_sessions(hooks, policy.configured.rules))
    await run_in_mode(guarded_files(result.traces[0], hooks))
    for stock in sessions_reaching(hooks, policy.configured.rules, driver.seen):
        await run(stock)
    result.outcomes, ran = by_importance(outcomes.values()), {hook for hook, _ in driver.seen}
    doubles = {
        skip.hook for t in result.traces for e in t.of(Fired) for skip in e.skipped if skip.reason == "duplicate"
    }
    if (reached := len(ran | doubles)) < len(hooks):
        result.notes.append(f"The probe ran {reached:,} of {count(len(hooks), 'hook')}.")
    hindered = _hindered(hooks, result.traces)
    result.ran_every_hook = 0 < len(hooks) <= reached and not hindered
    result.notes += hindered + _never_refusing(hooks, result.traces, policy)
    for hook in hooks:
        if hook.id in driver.given_up:
            result.notes.append(f"{hook.name} on {hook.event} is too slow to probe, so its later runs were cancelled.")
        elif hook.id not in ran and hook.id not in doubles and samples_for(hook):  # without any, a finding says why
            result.notes.append(f"The probe did not get {hook.name} to run. Try it with `hooksim fire {hook.event}`.")
    if any(has_more_clues(hook) for hook in hooks if hook.event == "PreToolUse"):
        result.notes.append(
            "Only a few of the commands and paths that the guards name were tried. A test can list all."
        )
    return result


def _hindered(hooks: list[Hook], traces: list[Trace]) -> list[str]:
    """One note for each thing that containment held back."""
    runs = (run for trace in traces for event in trace.of(Fired) for run in event.runs)
    hindrances = {run.hook: run.hindrance for run in runs if run.is_in_doubt}
    names = defaultdict(list)
    for hook in (hook for hook in hooks if hook.id in hindrances):
        names[hindrances[hook.id]].append(f"{hook.name} on {hook.event}")
    return [f"{listing(dict.fromkeys(held))} could not be tried in full: {why}" for why, held in names.items()]


def _never_refusing(hooks: list[Hook], traces: list[Trace], policy: Policy) -> list[str]:
    """Or a report with no findings would seem to vouch for them."""
    runs = [run for trace in traces for event in trace.of(Fired) for run in event.runs]
    ran, active = {run.hook for run in runs}, {run.hook for run in runs if reacts(run) or run.is_in_doubt}
    # One script under several matchers is one guard.
    idle = (hook for hook in hooks if hook.id in ran and not any(twin.id in active for twin in policy.twins_of(hook)))
    names = dict.fromkeys(hook.name for hook in idle if looks_like_a_guard(hook))
    advice = "Try what should be refused with `hooksim fire`, or in a test."
    if any(map(barred_calls, traces)):
        advice += " A deny rule for a file refuses before any hook is asked, so try one that no rule covers."
    return [f"The probe never saw a refusal from {listing(names, 'or')}. {advice}"] if names else []


def _can_write(name: str, workspace: Workspace) -> bool:
    """The project may have a folder named .env, a file named src, or a link that leads out of it."""
    path = workspace.root / name
    is_in_the_way = os.path.isdir(path) or any(os.path.lexists(up) and not os.path.isdir(up) for up in path.parents)
    return workspace.holds(path) and not is_in_the_way

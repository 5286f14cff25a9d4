"""Takes the real Claude Code through a scenario, step by step."""

import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Protocol

from simulator.common.ascii_json import ascii_json
from simulator.scenario.parts import Interruption
from simulator.scenario.steps import Step
from simulator.session.fixture import Fixture
from simulator.verify.hook_runs import real_runs
from simulator.verify.observation import UNORDERED, Observation
from simulator.verify.real import processes
from simulator.verify.real.api import ApiServer
from simulator.verify.real.as_trace import as_trace
from simulator.verify.real.interactive import Interactive
from simulator.verify.real.interruptions import Interruptions
from simulator.verify.real.judging import judge_real_side
from simulator.verify.real.launch import RealLaunch
from simulator.verify.real.model import ScriptedModel
from simulator.verify.real.print_mode import PrintMode
from simulator.verify.real.progress import StepLog
from simulator.verify.real.side_effects import SideEffects
from simulator.verify.sides import MODEL_PORT, PlayedSession, VerifyJob
from simulator.verify.simulated import hooks_markers
from simulator.verify.tap import Tap

# Claude Code's file watchers start late, and wait for writes to settle.
_BEFORE_A_CHANGE, _AFTER_A_CHANGE = 1, 3
_HOOKS_END_WITHIN = 5


class Operator(Protocol):
    """Works Claude Code. Each method returns when it is the person's move again."""

    def start(self, restart: str, has_replies: bool) -> None: ...

    def type_in(self, step: Step) -> None: ...

    def switch_mode(self, mode: str) -> None: ...

    def wait(self, seconds: float) -> None: ...

    def interrupt(self, how: Interruption) -> None:
        """This one is called from another thread, during a turn, and returns at once."""

    def leave(self) -> None: ...

    def last_words(self) -> str: ...


def play_session(job: VerifyJob, tap: Tap) -> PlayedSession:
    scenario = job.scenario
    fixture = Fixture(scenario, job.options, job.workspace)
    fixture.set_up()
    launch, side_effects, progress = RealLaunch(job, fixture), SideEffects(fixture), StepLog(fixture)
    model = ScriptedModel(launch, side_effects, progress, tap)
    ApiServer(MODEL_PORT, model.answer)
    person: Operator = PrintMode(launch, model) if scenario.session.mode == "print" else Interactive(launch, model, tap)
    interruptions = Interruptions(model, launch.debug_log, person.interrupt)
    _play_steps(person, partial(_leave, person, launch, tap), model, fixture, progress)
    interruptions.confirm()
    seen = Observation(tap.events(), tap.marked_lines(), model.requests)
    seen.calls = {use_id: call.place.path for use_id, call in model.calls.items()}
    if isinstance(person, Interactive):
        seen.shown, seen.terminal = hooks_markers(sorted(person.markers), scenario), person.sequences()
    runs = real_runs(launch.debug_log, tap, seen, launch.configuration)
    session = PlayedSession(seen, side_effects.changes, person.last_words(), runs)
    if job.keeps_trace or progress.has_expectations:
        trace = as_trace(launch, tap, seen, progress.steps)
        session.judged = judge_real_side(scenario, trace, seen, progress, runs)
        session.trace = ascii_json(trace) if job.keeps_trace else ""
    return session


def _play_steps(
    person: Operator, leave: Callable[[], None], model: ScriptedModel, fixture: Fixture, progress: StepLog
) -> None:
    for step, replies in _turns(fixture.scenario.steps):
        if step.place.path:
            progress.begin(step)
        if step.restart:
            leave()
            model.begin_turn(step, replies)
            person.start(step.restart, bool(replies))
        elif step.user is not None:
            model.begin_turn(step, replies)
            person.type_in(step)
        elif step.mode:
            person.switch_mode("default" if step.mode == "manual" else step.mode)
        elif step.wait is not None:
            person.wait(step.wait)
        else:
            person.wait(_BEFORE_A_CHANGE)
            if step.git:
                fixture.change_git(step.git, fixture.workspace.root, step)
            fixture.write_step(step)
            person.wait(_AFTER_A_CHANGE)
    progress.files_on_leaving = progress.files()
    leave()


def _leave(person: Operator, launch: RealLaunch, tap: Tap) -> None:
    """The engine waits for hooks that Claude Code does not. One that is cut off here would not even be logged."""
    deadline = time.monotonic() + _HOOKS_END_WITHIN
    while processes.is_running_a_program(launch) and time.monotonic() < deadline:
        if not any(event["hook_event_name"] in (*UNORDERED, "UserPromptSubmit") for event in tap.events()[-1:]):
            break
        person.wait(0.2)
    person.leave()


def _turns(steps: Sequence[Step]) -> Iterator[tuple[Step, list[Step]]]:
    """The launch, then each step that is not a reply, with the replies that follow it."""
    head, replies = Step(restart="new"), list[Step]()
    for step in steps:
        if step.is_reply:
            replies.append(step)
        else:
            yield head, replies
            head, replies = step, []
    yield head, replies

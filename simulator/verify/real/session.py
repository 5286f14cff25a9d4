"""Takes the real Claude Code through a scenario, step by step."""

from collections.abc import Iterator, Sequence
from typing import Protocol

from simulator.scenario.steps import Step
from simulator.session.fixture import Fixture
from simulator.verify.observation import Observation
from simulator.verify.real.api import ApiServer
from simulator.verify.real.interactive import Interactive
from simulator.verify.real.launch import Launch
from simulator.verify.real.model import ScriptedModel
from simulator.verify.real.print_mode import PrintMode
from simulator.verify.real.side_effects import SideEffects
from simulator.verify.sides import MODEL_PORT, Job, RealSession
from simulator.verify.simulated import hooks_markers
from simulator.verify.tap import Tap

# Claude Code's file watchers start late, and wait for writes to settle.
_BEFORE_A_CHANGE, _AFTER_A_CHANGE = 1, 3


class Person(Protocol):
    """Works Claude Code. Each method returns when it is the person's move again."""

    def start(self, restart: str, has_replies: bool) -> None: ...

    def type_in(self, step: Step) -> None: ...

    def switch_mode(self, mode: str) -> None: ...

    def wait(self, seconds: float) -> None: ...

    def leave(self) -> None: ...

    def last_words(self) -> str: ...


def play_session(job: Job, tap: Tap) -> RealSession:
    scenario = job.scenario
    fixture = Fixture(scenario, job.options, job.workspace)
    fixture.set_up()
    launch, side_effects = Launch(job, fixture), SideEffects(fixture)
    model = ScriptedModel(scenario, launch.configuration.definitions, side_effects, job.logs / "requests.jsonl")
    ApiServer(MODEL_PORT, model.answer)
    person: Person = PrintMode(launch, model) if scenario.session.mode == "print" else Interactive(launch, model, tap)
    _play_steps(person, model, fixture)
    seen = Observation(tap.events(), tap.marked_lines(), model.requests)
    seen.calls = {use_id: call.place.path for use_id, call in model.calls.items()}
    if isinstance(person, Interactive):
        seen.shown, seen.terminal = hooks_markers(sorted(person.markers), scenario), person.sequences()
    return RealSession(seen, side_effects.changes, person.last_words())


def _play_steps(person: Person, model: ScriptedModel, fixture: Fixture) -> None:
    for step, replies in _turns(fixture.scenario.steps):
        if step.restart:
            person.leave()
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

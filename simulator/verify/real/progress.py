"""Notes each step as it begins, with what a transcript would not tell of that moment."""

import time

from msgspec import Struct

from simulator.common.javascript import Json
from simulator.scenario.steps import Step, walk
from simulator.session.fixture import Fixture


class PlayedStep(Struct):
    step: Step
    time: float
    added: list[Json] | None  # for a reply: what was new in the request for it
    files_before: dict[str, str | None]


class StepLog:
    def __init__(self, fixture: Fixture) -> None:
        self.steps: list[PlayedStep] = []
        self.files_on_leaving: dict[str, str | None] = {}
        self._fixture, scenario = fixture, fixture.scenario
        expectations = [scenario.expect, *(item.expect for item, _ in walk(scenario.steps))]
        self.has_expectations = any(expectations)
        self._names = set(scenario.expected_paths())

    def begin(self, step: Step, added: list[Json] | None = None) -> None:
        self.steps.append(PlayedStep(step, time.time(), added, self.files()))

    def files(self) -> dict[str, str | None]:
        """Those that an expectation names, as they are now."""
        return self._fixture.texts_of(self._names)

"""What the person has added to a scenario: the steps that they typed, and their own answers."""

import json
import os
from copy import deepcopy
from itertools import count
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from simulator.common.atomic import write_atomically
from simulator.scenario.parts import PROJECT, Place
from simulator.scenario.save import as_written, to_yaml
from simulator.scenario.scenario import Scenario, Verdict
from simulator.scenario.steps import Call, Step, walk
from simulator.session.driver import Question, Response
from simulator.trace.secrets import Secrets

TYPED = "typed"  # begins the script path of a step that is not in the file


class Improvisation:
    def __init__(self) -> None:
        self._typed: list[Step] = []
        self._order: dict[str, tuple[int, int]] = {}  # how many scripted steps come before each, and how many in all
        self._answers: dict[tuple[str, str], Response] = {}
        self._verdicts: list[Verdict] = []
        self._assumed: list[Verdict] = []  # they hold the place of any verdict that the person gives later

    def __bool__(self) -> bool:
        return bool(self._typed or self._answers or self._verdicts)

    def add(self, step: Step) -> str:
        """It goes at the end, until `place` says otherwise. Gives back the path of what it does."""
        step.place, numbers = Place(f"{TYPED}.{len(self._typed)}"), count()
        for item, _ in walk([step]):
            if item is not step:
                item.place = Place(f"{step.place.path}.tools.{next(numbers)}")
        self._typed.append(step)
        return (step.tools[0] if step.tools else step).place.path

    def place(self, steps: list[Step]) -> None:
        """`steps` is the engine's script, which has taken the typed steps in."""
        scripted = 0
        for position, step in enumerate(steps):
            if step.place.path.startswith(TYPED):
                self._order[step.place.path] = (scripted, position)
            else:
                scripted += 1

    def note(self, question: Question, response: Response) -> None:
        if question.about == "verdict":
            start = question.detail.partition("{")[0].strip().partition("\n")[0][:60]
            reason = str((response.content or {}).get("reason", ""))
            self._assumed.append(Verdict(match=start, ok=response.answer == "ok", reason=reason))
            if response is not question.scripted:
                self._verdicts, self._assumed = self._verdicts + self._assumed, []
        elif response != question.scripted:
            self._answers[question.path, question.about] = response

    def start_over(self, keep_answers: bool) -> None:
        self._assumed = []
        if not keep_answers:
            self._answers, self._verdicts = {}, []

    def applied_to(self, scenario: Scenario) -> Scenario:
        if not self:
            return scenario
        end = (len(scenario.steps), len(scenario.steps) + len(self._typed))
        ranked = [((index + 1, -1), step) for index, step in enumerate(scenario.steps)]
        ranked += [(self._order.get(step.place.path, end), step) for step in self._typed]
        steps = [deepcopy(step) for _, step in sorted(ranked, key=lambda pair: pair[0])]
        items = {item.place.path: item for item, _ in walk(steps)}
        for (path, about), response in self._answers.items():
            if path in items:
                _script_answer(items[path], about, response)
        return replace(scenario, steps=steps, verdicts=scenario.verdicts + self._verdicts)


def _script_answer(item: Step | Call, about: str, response: Response) -> None:
    if isinstance(item, Call) and response.answer == "always":
        item.answer = "always"
    elif about != "elicitation":
        item.answer = "allow" if response.answer == "allow" else "deny"
    elif isinstance(item, Call) and item.elicit:
        item.elicit = replace(item.elicit, action=response.answer, content=response.content)


def save_scenario(scenario: Scenario, file: Path, workspace: str, secrets: Secrets) -> None:
    """Raises InputError."""
    data: dict[str, Any] = as_written(scenario) | {"name": file.stem}
    if scenario.file and scenario.project not in (None, "none") and not scenario.project.startswith(("/", "~")):
        data["project"] = os.path.relpath(scenario.file.parent / scenario.project, file.parent)
    data = secrets.masked(json.loads(json.dumps(data).replace(json.dumps(workspace)[1:-1], PROJECT)))
    write_atomically(file, json.dumps(data, indent=2) if file.suffix == ".json" else to_yaml(data))

"""The last pass over imported steps: paths are moved, secrets masked, and bulk cut until the scenario is loadable."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from simulator.common.javascript import Json, length
from simulator.common.systems import as_in_git_bash, is_windows_path, with_slashes
from simulator.common.wording import clip
from simulator.scenario.parts import PROJECT
from simulator.trace.secrets import texts_in

# Well inside the limits of a scenario file, with room for YAML's indentation and escapes.
MAX_BYTES = 24_000_000
MAX_VALUES = 1_200_000
MAX_DEPTH = 90
# The longest that a result, and any other text, may be. The first pair under which the whole fits is used.
_LIMITS = (
    (50_000, 10**7),
    (10_000, 10**7),
    (2_000, 10**7),
    (400, 10**7),
    (400, 20_000),
    (200, 8_000),
    (200, 2_000),
    (100, 200),
)
_RESULTS = ("output", "error", "recorded")
_ESCAPED = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_INDENT = 14  # what a line break, or an escape, is reckoned to cost in the file


def path_mover(project: str) -> Callable[[str], str]:
    """Leaves /srv/app-old and /mnt/srv/app alone, when the project is /srv/app."""
    if is_windows_path(project):
        return _windows_path_mover(project.rstrip("\\"))
    folder = project.rstrip("/")
    pattern = re.compile(rf"(?<![\w.~}}-]){re.escape(folder)}(?![\w-]|\.\w)")
    return lambda text: pattern.sub(PROJECT, text) if folder.startswith("/") and folder in text else text


def _windows_path_mover(folder: str) -> Callable[[str], str]:
    """The scenario will be played in WSL, so what follows the project's path gets slashes."""
    spellings = "|".join(map(re.escape, (folder, with_slashes(folder), as_in_git_bash(folder))))
    start = rf"(?<![\w.~}}-])(?:{spellings})(?![\w-]|\.\w)"
    # A path may have spaces where it is the whole text, or in quotes.
    whole = re.compile(rf"""(?<![^"']){start}(\\[^"'\n:]*)(?![^"'])""", re.IGNORECASE)
    word = re.compile(rf"""{start}([^\s"';&|]*)""", re.IGNORECASE)

    def move(found: re.Match[str]) -> str:
        return PROJECT + found[1].replace("\\", "/")

    return lambda text: word.sub(move, whole.sub(move, text))


def rewritten(value: Any, change: Callable[[str], str], depth: int = 0) -> Any:
    """With every text changed, and without what a scenario file cannot hold."""
    if isinstance(value, str):
        return change(value)
    if isinstance(value, dict | list) and depth >= MAX_DEPTH:
        return None
    if isinstance(value, dict):
        return {change(key): rewritten(item, change, depth + 1) for key, item in value.items()}
    if isinstance(value, list):
        return [rewritten(item, change, depth + 1) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def fit(steps: list[Json], skipped: Counter[str]) -> None:
    """Cuts results first, since hooks decide on inputs; then inputs; and only then the end of the session."""
    values = 0
    for index, step in enumerate(steps):
        if (values := values + _values_in(step)) > MAX_VALUES:
            skipped["steps past the size limit of a scenario"] += len(steps) - index
            del steps[index:]
            break
    sizes = Counter(
        (len(text), _bytes_in_file(text), key in _RESULTS)
        for part, key in _fields(steps)
        for text in texts_in(part[key])
    )

    def size_under(limits: tuple[int, int]) -> float:
        return sum(
            times * cost * min(1, limits[not is_result] / (size or 1))
            for (size, cost, is_result), times in sizes.items()
        )

    limits = next((limits for limits in _LIMITS if size_under(limits) <= MAX_BYTES), _LIMITS[-1])
    for (size, _, is_result), times in sizes.items():
        if size > (limit := limits[not is_result]):
            what = "results" if is_result else "inputs and messages"
            skipped[f"the middles of {what} over {limit:,} characters"] += times
    if any(size > limits[not is_result] for size, _, is_result in sizes):
        for part, key in _fields(steps):
            part[key] = rewritten(part[key], partial(clip, limit=limits[key not in _RESULTS]))


def _fields(steps: list[Json]) -> Iterator[tuple[Json, str]]:
    """Each key of each step and call, but for those that hold more of them."""
    for step in steps:
        yield from ((step, key) for key in step if key != "tools")
        for call in step.get("tools", ()):
            yield from ((call, key) for key in call if key != "steps")
            yield from _fields(call.get("steps", []))


def _values_in(value: Any) -> int:
    if isinstance(value, dict):
        return 1 + len(value) + sum(map(_values_in, value.values()))
    return 1 + sum(map(_values_in, value)) if isinstance(value, list) else 1


def _bytes_in_file(text: str) -> int:
    size = len(text) if text.isascii() else len(text.encode()) + 6 * (length(text) - len(text))  # an emoji is escaped
    return size if text.isprintable() else size + _INDENT * (len(text) - len(_ESCAPED.sub("", text)))

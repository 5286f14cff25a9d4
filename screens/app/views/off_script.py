"""The input lines for going off script, and for saving the result."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from screens.app.model.live import LiveDebugger
from screens.app.model.typed import completions, parse_typed
from screens.app.views.input_line import InputLine
from screens.library import PROJECT_FOLDER
from screens.outputs import Input, files_of, policy_files, refuse_to_replace
from screens.text import short_path
from simulator.common.errors import InputError
from simulator.scenario.load import SUFFIXES
from simulator.scenario.steps import Call, walk
from simulator.trace.trace import Trace
from simulator.workspace.project import find_project


def typing_line(live: LiveDebugger, start: str, browse: Callable[[], object]) -> InputLine:
    def play(text: str) -> None:
        if text == "/hooks":
            browse()
        else:
            live.interject(parse_typed(text))

    scripted = [item.tool for item, _ in walk(live.scenario.steps) if isinstance(item, Call)]
    hooks = live.cursor.recording.hooks.values() if live.cursor else ()
    matched = [name for hook in hooks for name in re.findall(r"mcp__[\w-]+__\w+", hook.matcher or "")]
    about = "a prompt · /compact · !git push -f · Read(.env)"
    is_looking_back = live.cursor is not None and live.cursor.is_looking_back
    where = (
        "it goes after all that has been played"
        if is_looking_back
        else "a call comes next, and a prompt after this turn"
    )
    return InputLine(
        f"What if… ({where})",
        about,
        play,
        start,
        lambda text: completions(text, [*scripted, *matched]),
    )


def saving_line(live: LiveDebugger, trace: Trace) -> InputLine:
    def save(file: Path) -> None:
        live.save(file, trace)
        live.listener.tell(f"Saved {short_path(file)}")

    def inputs() -> Iterator[Input]:
        yield from policy_files(replace(live.options, project=Path(trace.project)) if trace.project else live.options)
        # The scenario's own file may be saved over, though it may hold hooks too.
        yield from (each for each in files_of(trace.hooks().values()) if str(each[0]) != trace.scenario)

    project, about = live.options.project or find_project(Path.cwd()), "the script, with what you typed and answered"
    return scenario_file_line("Save as", about, save, inputs, project, live.scenario.name, first_number=2)


def scenario_file_line(
    title: str,
    about: str,
    save: Callable[[Path], None],
    inputs: Callable[[], Iterable[Input]],
    project: Path,
    name: str,
    first_number: int = 1,
) -> InputLine:
    """It offers a free file among the project's scenarios, asks again before it replaces one, and spares `inputs`."""
    warned: set[Path] = set()

    def accept(text: str) -> None:
        file = Path(os.path.expanduser(text)).absolute()
        file = file if file.suffix in SUFFIXES else file.with_name(f"{file.name}.yaml")
        refuse_to_replace(file, inputs())
        if os.path.lexists(file) and file not in warned:
            warned.add(file)
            raise InputError(f"{short_path(file)} exists. Enter again replaces it.")
        save(file)

    stem = re.sub(r"\W+", "-", name.lower()).strip("-")[:40] or "scenario"
    names = (f"{stem}-{number}.yaml" if number > 1 else f"{stem}.yaml" for number in count(first_number))
    files = (project / PROJECT_FOLDER / name for name in names)
    return InputLine(title, about, accept, short_path(next(file for file in files if not file.exists())))

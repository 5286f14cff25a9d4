"""The input lines for going off script, and for saving the result."""

import os
import re
from collections.abc import Callable
from itertools import count
from pathlib import Path

from screens.app.model.live import LiveDebugger
from screens.app.model.typed import completions, parse_typed
from screens.app.views.input_line import InputLine
from screens.library import PROJECT_FOLDER
from screens.text import short_path
from simulator.common.errors import InputError
from simulator.scenario.load import SUFFIXES
from simulator.scenario.steps import Call, walk
from simulator.trace.trace import Trace
from simulator.workspace import find_project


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
    return InputLine("What if…", about, play, start, lambda text: completions(text, [*scripted, *matched]))


def saving_line(live: LiveDebugger, trace: Trace) -> InputLine:
    warned: set[Path] = set()

    def save(text: str) -> None:
        file = Path(os.path.expanduser(text)).absolute()
        file = file if file.suffix in SUFFIXES else file.with_name(f"{file.name}.yaml")
        if os.path.lexists(file) and file not in warned:
            warned.add(file)
            raise InputError(f"{short_path(file)} exists. Enter again replaces it.")
        live.save(file, trace)
        live.listener.tell(f"Saved {short_path(file)}")

    folder = (live.options.project or find_project(Path.cwd())) / PROJECT_FOLDER
    stem = re.sub(r"\W+", "-", live.scenario.name.lower()).strip("-")[:40] or "scenario"
    names = (folder / f"{stem}-{number}.yaml" for number in count(2))
    free = next(name for name in names if not name.exists())
    return InputLine("Save as", "the script, with what you typed and answered", save, short_path(free))

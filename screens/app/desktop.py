"""The person's editor and clipboard."""

import os
import shlex
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

from textual.app import App, SuspendNotSupported

from simulator.common.errors import InputError
from simulator.common.systems import IS_WINDOWS
from simulator.trace.hooks import Location

_PLUS_LINE = ("vi", "vim", "nvim", "gvim", "mvim", "nano", "pico", "emacs", "emacsclient", "micro", "kak", "joe")
_COLON_LINE = ("subl", "zed", "hx")
_GOTO = ("code", "code-insiders", "codium", "cursor", "windsurf")
_CLIPBOARDS = {"WAYLAND_DISPLAY": ["wl-copy"], "DISPLAY": ["xclip", "-selection", "clipboard"], "HOME": ["pbcopy"]}


def editor_command(location: Location) -> list[str]:
    """Raises InputError."""
    file = os.path.abspath(location.file)
    if not os.path.isfile(file):
        raise InputError("there is no such file on this machine", file)
    setting = (
        os.environ.get("VISUAL")
        or os.environ.get("EDITOR")
        or next(filter(shutil.which, ("nano", "vi", "notepad")), "")
    )
    try:
        words = [setting] if os.path.isfile(setting) else shlex.split(setting)
    except ValueError:
        words = []
    if not words or not (program := shutil.which(words[0])):
        raise InputError(f"Set $EDITOR to an editor that is installed, or open {location} yourself")
    if IS_WINDOWS:  # `code` is code.cmd, which starts only by its whole name, and which cmd.exe reads
        if set(file) & set('&|<>^%!"'):
            raise InputError(f"Open {location} yourself")
        words[0] = program
    name, place = Path(words[0]).stem, f"{file}:{location.line}"
    if name in _PLUS_LINE:
        return [*words, f"+{location.line}", file]
    return [*words, *(("--goto", place) if name in _GOTO else (place,) if name in _COLON_LINE else (file,))]


def edit(app: App[None], location: Location) -> None:
    try:
        command = editor_command(location)
        with app.suspend(), suppress(OSError):
            subprocess.run(command, check=False)
    except InputError as error:
        app.notify(str(error), severity="warning")
    except SuspendNotSupported:
        app.notify(f"No editor can be started here; open {location} yourself", severity="warning")


def copy(app: App[None], text: str) -> None:
    """Through the terminal, and through the desktop's own tool, since not every terminal has a clipboard."""
    app.copy_to_clipboard(text)
    for variable, command in _CLIPBOARDS.items():
        if not app.is_headless and os.environ.get(variable) and shutil.which(command[0]):
            with suppress(OSError, subprocess.TimeoutExpired):
                quiet = subprocess.DEVNULL
                subprocess.run(command, input=text.encode(errors="replace"), stdout=quiet, stderr=quiet, timeout=2)
            return

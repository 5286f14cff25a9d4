"""What differs on Windows: no hook is run there, and paths are spelt otherwise.

A trace or a transcript may come from another system, so how to read a path is told from the path itself.
"""

import re
import sys

from simulator.common.errors import InputError

IS_WINDOWS = sys.platform == "win32"
_WINDOWS_PATH = re.compile(r"[A-Za-z]:\\|\\\\")


def refuse_on_windows() -> None:
    """For all that runs hooks. It must come before any import of what Windows lacks. Raises InputError."""
    if IS_WINDOWS:
        raise InputError("hooks and scenarios cannot be run on Windows; install hooksim in WSL, and run this there")


# How the shells say that they cannot find a program.
NOT_FOUND = (
    r"(?<![\w.-])(?P<shell>[\w.-]+)(?:: (?:line )?\d+|(?<=sh)): (?P<folder>[^\s:]*bin/)?(?P<program>[\w.+-]+): "
    r"(?:(?:command )?not found|(?(folder)No such file or directory|(?!)))"
)


def is_windows_path(path: str) -> bool:
    return bool(_WINDOWS_PATH.match(path))


def prefix_of(folder: object) -> str:
    """What every path in this folder starts with."""
    return f"{folder}\\" if is_windows_path(str(folder)) else f"{folder}/"


def relative(text: str, folder: str | None) -> str:
    """With the paths in it as they are within this folder."""
    return text.replace(prefix_of(folder), "") if folder else text


def with_slashes(path: str) -> str:
    r"""C:\Users\ada is C:/Users/ada. In any other system's path, a backslash is part of a name."""
    return path.replace("\\", "/") if is_windows_path(path) else path


def as_in_git_bash(path: str) -> str:
    r"""C:\Users\ada is /c/Users/ada, which is also how permission rules see it."""
    return re.sub(r"^([A-Za-z]):", lambda drive: f"/{drive[1].lower()}", with_slashes(path))


def path_within(path: object, folder: object) -> str:
    """Relative to the folder and with slashes, or else the whole path."""
    return with_slashes(str(path)).removeprefix(with_slashes(prefix_of(folder)))

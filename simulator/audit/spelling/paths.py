"""Other spellings of the paths in a command."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from simulator.audit.spelling.command_line import ShellCommand, replaced
from simulator.audit.spelling.options import arguments_of

_HOME = re.compile(r"""(?:~|\$HOME|\$\{HOME\}|"\$HOME")((?:/[\w.*/-]*)?)""")
_PATH = re.compile(r"[\w.*/][\w.*/-]*")


def path_words(command: ShellCommand) -> list[int]:
    """Which words are surely paths. Of a program that is not known, those that start as only a path does."""
    arguments = arguments_of(command)
    if arguments and arguments.program.paths_from is not None:
        return arguments.operands[arguments.program.paths_from :]
    if command.program in ("echo", "printf"):
        return []
    return [at for at, word in enumerate(command.words) if at and (_HOME.fullmatch(word) or re.match(r"\.\.?/", word))]


def respelt_paths(command: ShellCommand) -> Iterator[str]:
    words, paths = command.words, path_words(command)
    for index in paths[:2]:
        yield from (command.line(replaced(words, index, path)) for path in _spellings(words[index]))
    for index, (sign, target) in enumerate(command.redirections):
        for path in _spellings(target) if "&" not in sign and target != "/dev/null" else ():
            redirections = (*command.redirections[:index], (sign, path), *command.redirections[index + 1 :])
            yield replace(command, redirections=redirections).line(words)
    if len(paths) == 1 and command.is_alone and not command.redirections:
        yield from _by_folder_or_pattern(command, paths[0])


def _spellings(path: str) -> Iterator[str]:
    if home := _HOME.fullmatch(path):
        yield from (start + home[1] for start in ("${HOME}", '"$HOME"', "$HOME", "~"))
        yield f"~/.{home[1]}" if home[1].strip("/") else "~//"
    elif _PATH.fullmatch(path):
        if "/" in path.strip("/"):
            yield re.sub(r"(?<=[^/])/(?=[^/])", "/./", path)
        if path.startswith("/"):
            yield f"/.{path}" if path.strip("/") else "///"
        elif path in (".", ".."):
            yield f"{path}/"
        elif not path.endswith("..."):  # that is a pattern of Go's packages, and no path
            yield path.removeprefix("./") if re.match(r"\./[\w.]", path) else f"./{path}"
            yield f'"$PWD"/{path}'


def _by_folder_or_pattern(command: ShellCommand, index: int) -> Iterator[str]:
    """For a program that is known to use its one path as it finds it."""
    path = command.words[index]
    if command.program not in ("cat", "head", "tail", "less", "more", "rm") or not re.fullmatch(r"[\w~./-]*\w", path):
        return
    folder, _, name = path.rpartition("/")
    if folder and not name.startswith("-"):
        yield f"cd {folder} && {command.line(replaced(command.words, index, name))}"
    if len(name) > 1 and not name.startswith("~"):
        yield command.line(replaced(command.words, index, f"{path[:-1]}[{path[-1]}]"))

"""Finds the script files that a hook's command names."""

import re
import shlex
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from simulator.common.javascript import Json
from simulator.configuration.document import read_text
from simulator.configuration.places import Places
from simulator.trace.hooks import ScriptFile

MAX_CHARACTERS = 200_000
_INSTALLED_PROGRAM = r"(node_modules/\.|venv/)bin/[\w.-]+$"  # such as tsx, which runs the hook's own script
_ASKS_FOR_THE_TOP = (
    r"""\$\(git rev-parse --show-toplevel(?: 2> ?/dev/null)?(?: \|\| (?:pwd|echo \.))?\)"""
    r"""|\$\(cd "?\$\(git rev-parse --git-common-dir\)/\.\."? && pwd\)"""
)
_BEFORE_A_PROGRAM = {";", "&&", "||", "|", "then", "else", "do"}
SUFFIXES = {".sh", ".bash", ".zsh", ".py", ".js", ".mjs", ".cjs", ".ts", ".rb", ".pl", ".php", ".ps1", ".jq", ".lua"}


def with_the_project_named(command: str) -> str:
    """With the variable in place of each usual way to ask git for the project's folder."""
    return re.sub(_ASKS_FOR_THE_TOP, "${CLAUDE_PROJECT_DIR}", command)


def command_words(spec: Json, root: str | None, places: Places) -> list[str]:
    """The words of a command hook, with the variables that name folders filled in."""
    command, args = str(spec.get("command", "")), spec.get("args")
    if isinstance(spec.get("command"), list):  # Claude Code drops it, but it still has a name
        words = [str(word) for word in spec["command"]]
    elif isinstance(args, list):
        words = [command, *map(str, args)]
    else:
        words = _shell_words(command)
    folders = {"CLAUDE_PROJECT_DIR": places.project, "CLAUDE_PLUGIN_ROOT": root, "HOME": places.home}
    variable = re.compile(r"\$(?:\{(\w+)(?::-[^}]*)?\}|(\w+))")

    def fill(found: re.Match[str]) -> str:
        return str(folders.get(found[1] or found[2]) or found[0])

    return [variable.sub(fill, places.relocate(word)) for word in words]


def _shell_words(command: str) -> list[str]:
    command = with_the_project_named(command)
    lexer = shlex.shlex(command[:10_000], posix=True, punctuation_chars=True)
    lexer.whitespace_split = True
    try:
        return list(lexer)
    except ValueError:
        return command.split()


def inner_command(words: Sequence[str]) -> str | None:
    """What `bash -c` is given to run."""
    runs_a_text = len(words) > 2 and re.fullmatch(r"(.*/)?(ba|da|z)?sh -\w*c", " ".join(words[:2]))
    return words[2] if runs_a_text else None


def find_scripts(spec: Json, root: str | None, places: Places) -> tuple[ScriptFile, ...]:
    scripts: dict[Path, ScriptFile] = {}
    words = command_words(spec, root, places)
    if inner := inner_command(words):
        words += [";", *_shell_words(inner)]
    # In a `case`, a bar stands between patterns, which may well name files.
    starts = _BEFORE_A_PROGRAM - ({"|"} if "case" in words else set())
    for before, word in pairwise(["", *words]):
        path, is_a_program = places.expand(word), "/" in word and (not before or before.lstrip(")") in starts)
        if (path.suffix not in SUFFIXES and not is_a_program) or re.search(_INSTALLED_PROGRAM, word):
            continue
        text = read_text(path)
        if text is not None and "\0" not in text and (path.suffix in SUFFIXES or not before or text.startswith("#!")):
            scripts[path] = ScriptFile(str(path), places.locate(path), text[:MAX_CHARACTERS])
    return tuple(scripts.values())

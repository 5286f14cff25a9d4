"""Takes a plain shell line apart, keeping each word as it is written.

It reads less than the engine's parser, on purpose: only what can be put together again with the same meaning.
"""

import re
import shlex
from collections.abc import Iterable

from msgspec import Struct

_VARIABLE = r"\$\w+|\$\{\w+\}"
_WORD = rf"""(?:[\w@%+=:,./~*?^\[\]-]|\\[^\n]|'[^']*'|"(?:[^"\\`$]|\\.|{_VARIABLE})*+"|{_VARIABLE}|\{{\}})++"""
_REDIRECTION = rf"[ \t]*(\d?>>?&?|<)[ \t]*({_WORD})"
_COMMAND = re.compile(
    rf"[ \t]*(?:(?=\w+=){_WORD}[ \t]+)*(?P<words>{_WORD}(?:[ \t]+(?!\d[<>]){_WORD})*)"
    rf"(?P<redirections>(?:{_REDIRECTION})*)[ \t]*(?:&&|\|\||[;|\n]|\Z)"
)
_KEYWORDS = {"if", "then", "elif", "else", "fi", "for", "select", "while", "until", "do", "done", "case", "time", "[["}
# No wrapper can start these, and no path leads to them.
_BUILTINS = {
    *("cd", "pushd", "popd", "export", "unset", "set", "source", ".", ":", "eval", "exec", "exit", "alias", "trap"),
    *("command", "builtin", "declare", "local", "read", "history", "umask", "ulimit", "shopt", "type", "wait"),
}


class ShellCommand(Struct, frozen=True):
    """One command, with the rest of its line around it."""

    before: str
    words: tuple[str, ...]  # with their quotes
    redirections: tuple[tuple[str, str], ...]  # each operator, with its target
    after: str

    @property
    def program(self) -> str:
        """Empty if the shell works it out."""
        return literal(self.words[0]) or ""

    @property
    def is_builtin(self) -> bool:
        return self.program in _BUILTINS

    @property
    def is_alone(self) -> bool:
        return not (self.before + self.after).strip()

    def line(self, words: Iterable[str], separator: str = " ") -> str:
        """The whole line, with these words in place of the command's own."""
        redirections = "".join(f" {sign}{'' if '&' in sign else ' '}{target}" for sign, target in self.redirections)
        return f"{self.before}{separator.join(words)}{redirections}{self.after}"


def commands_in(line: str) -> list[ShellCommand]:
    """None at all if any part of the line is more than words, redirections, pipes and chains."""
    commands, position, line = [], 0, line.rstrip()
    while position < len(line):
        if not (found := _COMMAND.match(line, position)):
            return []
        words = tuple(re.findall(_WORD, found["words"]))
        if words[0] in _KEYWORDS or re.match(r"\w+=", words[0]):
            return []
        redirections = tuple(re.findall(_REDIRECTION, found["redirections"]))
        before, after = line[: found.start("words")], line[found.end("redirections") :]
        commands.append(ShellCommand(before, words, redirections, after))
        position = found.end()
    return commands


def literal(word: str) -> str | None:
    """What the program gets for this word; None if the shell expands it."""
    unquoted = re.sub(r"""\\.|'[^']*'|"[^"$\\]*\"""", "_", word)
    if re.search(r"""[$*?\["]|(?:^|[=:])~""", unquoted):
        return None
    return shlex.split(word)[0]


def double_quoted(text: str) -> str:
    return '"' + re.sub(r'[$`"\\]', r"\\\g<0>", text) + '"'


def quoted(text: str) -> str:
    """In whichever quotes read better."""
    return double_quoted(text) if "'" in text else f"'{text}'"


def replaced(words: tuple[str, ...], index: int, word: str) -> tuple[str, ...]:
    return (*words[:index], word, *words[index + 1 :])

"""Finds the commands in a line of shell, so that a guard judges what would run and not how it is spelt.

This catches honest mistakes. It cannot see into a script or another program, so it is no security boundary.
"""

import re
import shlex
from collections.abc import Iterator

PIPED = "$(its input)"  # stands for words that come down a pipe
SHELLS = {"sh", "bash", "zsh", "dash"}
KEYWORDS = {"if", "then", "elif", "else", "while", "until", "do", "!", "{"}
# Programs that run another, each with those of its options that take a value.
WRAPPERS = {
    "sudo": {"-u", "-g"},
    "env": {"-u", "-C"},
    "nice": {"-n"},
    "timeout": {"-s", "-k"},
    "xargs": {"-I", "-n", "-P"},
    **{name: set[str]() for name in ("command", "exec", "nohup", "time")},
}
HEREDOC = re.compile(r"(?<!<)<<-?\s*(['\"]?)(\w+)\1([^\n]*)\n(.*?)^\s*\2$", re.DOTALL | re.MULTILINE)
QUOTED = r"""\\.|'[^']*'|"(?:\\.|[^"\\])*\""""
REDIRECT = re.compile(r"\d?[<>]+&?")
SUBSTITUTION = re.compile(r"(?<!\\)(?:\$\(([^()]*)\)|`([^`]*)`)")


def commands_in(line: str) -> Iterator[list[str]]:
    """The words of each command, its program's bare name first. Raises ValueError for an unclosed quote."""
    line = HEREDOC.sub(_without_text, line).replace("\\\n", "")
    line = re.sub(rf"({QUOTED})|(?<!\S)#[^\n]*", lambda found: found[1] or "", line)
    words: list[str] = []
    is_target = False  # of a redirection
    for token in [*re.findall(rf"[;&|()`\n]|(?:{QUOTED}|[<>]&|[^\s;&|()`])+", line), ";"]:
        if token in ";&|()`\n":
            yield from _unwrapped(words)
            words, is_target = [], False
            continue
        if not is_target and not REDIRECT.match(token):
            words += shlex.split(token)
        is_target = bool(REDIRECT.fullmatch(token))
        for found in SUBSTITUTION.finditer(token) if not token.startswith("'") else ():
            yield from commands_in(found[1] or found[2] or "")


def _without_text(heredoc: "re.Match[str]") -> str:
    """A here-document is only text, unless it is fed to a shell."""
    before = heredoc.string[: heredoc.start()].split()
    return heredoc[3] + (f"\n{heredoc[4]}" if SHELLS.intersection(before[-1:] + heredoc[3].split()) else "")


def _unwrapped(words: list[str]) -> Iterator[list[str]]:
    if not words:
        return
    program, rest = words[0].rpartition("/")[2], words[1:]
    if program in KEYWORDS or re.match(r"\w+=", words[0]):
        yield from _unwrapped(rest)
    elif program in WRAPPERS:
        while rest and re.match(r"-|\d", rest[0]):
            rest = rest[2:] if rest[0] in WRAPPERS[program] else rest[1:]
        yield from _unwrapped([*rest, PIPED] if program == "xargs" and rest else rest)
    elif program == "eval":
        yield from commands_in(" ".join(rest))
    elif program in SHELLS and (flags := [at for at, word in enumerate(rest[:-1]) if re.fullmatch(r"-\w*c\w*", word)]):
        yield from commands_in(rest[flags[0] + 1])
    elif program in SHELLS and set(rest) <= {"-", "-s", "-e", "-x"}:
        yield [PIPED]
    elif program in SHELLS and re.fullmatch(r"\$\w+", rest[0]):
        yield rest
    else:
        yield [program, *rest]

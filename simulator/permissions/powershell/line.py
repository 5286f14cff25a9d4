"""A PowerShell line, split into all the commands that it could run."""

import re

from msgspec import Struct

from simulator.permissions.rules import command_matches

_ALIASES = {
    "get-childitem": "ls dir gci",
    "get-content": "cat type gc",
    "get-item": "gi",
    "get-itemproperty": "gp",
    "get-location": "pwd gl",
    "get-history": "h history",
    "get-member": "gm",
    "select-string": "sls",
    "select-object": "select",
    "where-object": "where ?",
    "measure-object": "measure",
    "format-table": "ft",
    "format-list": "fl",
    "format-wide": "fw",
    "new-item": "ni mkdir md",
    "remove-item": "rm del erase rd ri rmdir",
    "copy-item": "cp copy cpi",
    "move-item": "mv move mi",
    "set-location": "cd chdir sl",
    "push-location": "pushd",
    "pop-location": "popd",
    "start-sleep": "sleep",
    "stop-process": "kill spps",
    "write-output": "echo write",
    "invoke-webrequest": "iwr",
    "invoke-restmethod": "irm",
    "invoke-expression": "iex",
}
_CMDLETS = {alias: cmdlet for cmdlet, aliases in _ALIASES.items() for alias in aliases.split()}
_QUOTED = r"""'[^']*'|"(?:[^"`]|`.)*\""""
# A list such as `a, b` is one word, since no rule for files sees into it.
_TOKEN = rf"""(?sx)
    (?P<comment> <\#.*?\#> | \#[^\n]* | `\n ) | (?P<operator> && | \|\| | [;|\n] ) | (?P<opening> [$@]?[({{] )
    | (?P<closing> [)}}] ) | (?P<redirection> [\d*]?>>?(?:&\d)? )
    | (?P<word> (?: {_QUOTED} | `. | \s*,\s* | [^\s;|&(){{}}'"`] )+ | & ) | (?P<stray> \S )"""


class Command(Struct):
    words: list[str] = []  # without their quotes
    piped: bool = False

    @property
    def name(self) -> str:
        return cmdlet_of(self.words[0])

    def matches(self, pattern: str) -> bool:
        """In any letter case, and by any alias."""
        first, space, rest = pattern.lower().partition(" ")
        return command_matches(cmdlet_of(first) + space + rest, " ".join([self.name, *self.words[1:]]).lower())


class Line(Struct):
    commands: list[Command] = []
    written: list[str] = []  # by redirections
    obstacle: str = ""  # why what it does cannot be known before it runs
    is_broken: bool = False


def cmdlet_of(word: str) -> str:
    """Without the module that may stand before it, or a program's suffix."""
    name = word.lower().rpartition("\\")[2].removesuffix(".exe")
    return _CMDLETS.get(name, name)


def split(text: str) -> Line:
    line, command = Line(), Command()
    found, around, is_a_target = [command], list[Command](), False
    for token in re.finditer(_TOKEN, text):
        kind, written = token.lastgroup, token[0]
        if kind == "word":
            if "$" in re.sub(r"'[^']*'|`.|\$(null|true|false)\b", "", written):
                line.obstacle = "a variable"
                found += [inner for code in re.findall(r"\$\((.*)\)", written) for inner in split(code).commands]
            (line.written if is_a_target else command.words).append(_unquoted(written))
        elif kind in ("operator", "opening"):
            if kind == "opening":
                around.append(command)
                line.obstacle = "code in brackets"
            elif written in ("&&", "||"):
                line.obstacle = f"the operator {written}"
            found.append(command := Command(piped=written == "|"))
        elif kind == "closing" and around:
            command = around.pop()
        elif kind in ("closing", "stray"):
            line.is_broken = True
        is_a_target = kind == "redirection" and "&" not in written
    line.is_broken |= bool(around)
    line.written = [name for name in line.written if name != "$null"]
    line.commands = [command for command in map(_without_prefix, found) if command.words]
    return line


def _unquoted(word: str) -> str:
    return re.sub(rf"{_QUOTED}|`.", lambda part: part[0][1:] if part[0][0] == "`" else part[0][1:-1], word)


def _without_prefix(command: Command) -> Command:
    """Such as `$found =`, or the `&` that calls a quoted name."""
    words = command.words
    if words and words[0].startswith("$") and words[1:2] in (["="], ["+="]):
        words = words[2:]
    return Command(words[1:] if words[:1] in (["&"], ["."]) else words, command.piped)

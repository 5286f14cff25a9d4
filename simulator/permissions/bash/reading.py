"""Which commands only read, and so need no rule (read-only-commands-need-no-prompt)."""

import re
from functools import cache
from itertools import pairwise
from pathlib import Path

import msgspec
from msgspec import Struct

from simulator.permissions.bash import sed, variables
from simulator.permissions.bash.hazards import hazard_in
from simulator.permissions.bash.operands import paths_in
from simulator.permissions.bash.resolution import UNKNOWN
from simulator.permissions.shell import Command, Line

_WITH_ANY_OPTIONS = {
    *("basename", "cal", "cat", "cd", "cmp", "column", "comm", "cut", "df", "diff", "dirname", "du", "echo", "expand"),
    *("expr", "false", "find", "fmt", "fold", "free", "groups", "head", "hexdump", "id", "locale", "ls", "nl", "nproc"),
    *("numfmt", "od", "paste", "pr", "readlink", "realpath", "rev", "seq", "sleep", "stat", "strings", "tac", "tail"),
    *("tr", "true", "tsort", "type", "uname", "unexpand", "uptime", "wc"),
}
# A wildcard could expand to an option, so only programs with no harmful one may have it.
_WITH_WILDCARDS = {
    *("basename", "cat", "cd", "cmp", "column", "cut", "df", "diff", "dirname", "du", "echo", "egrep", "fgrep", "grep"),
    *("head", "hexdump", "ls", "md5sum", "nl", "od", "readlink", "realpath", "rev", "sha1sum", "sha256sum", "stat"),
    *("strings", "tac", "tail", "tr", "wc"),
}
# Programs that read in certain forms: a regular expression for all of the arguments, joined by spaces.
_FORMS = {
    **dict.fromkeys(("pwd", "whoami"), ""),
    **dict.fromkeys(("python", "python3"), "--version"),
    **dict.fromkeys(("test", "[", "[["), r"(?!(.* )?-[vRao] ).*"),
    "arch": "(-h|--help)?",
    "claude": "-h|--help",
    "docker": r"(ps|images)(?!.* (-H|--host|-c|--context|--config))( .*)?",
    "history": r"\d*",
    "ifconfig": r"([a-zA-Z][\w-]*)?",
    "ip": "addr",
    "jq": r"(?!.*(\benv\b|\$ENV\b|`)).+",
    "node": "-v|--version",
    "uniq": r"((-[a-zA-Z]+|--[\w=-]+|-[fsw] \d+)( |$))*",
}
_BEHIND_XARGS = ("echo", "printf", "wc", "grep", "egrep", "fgrep", "head", "tail")
_JOINS_NUMBERS = ("grep", "egrep", "fgrep", "rg")  # as in -A3; elsewhere a value must stand apart, or follow =
_NAMED_FORMAT = re.compile(r"oneline|short|medium|full|fuller|reference|email|raw|t?format:.*|.*%.*|", re.DOTALL)
_SHOWS = ("cat", "head", "tail", "sed", "grep")


class _Options(Struct):
    """A table of readers.toml."""

    flags: str = ""
    numbers: str = ""
    texts: str = ""
    also: list[str] = []
    operands: str = ".*"
    lists_with: str = ""
    needs: str = ""


def only_reads(command: Command) -> bool:
    words = _without_plain_wrappers(command.words)
    if not words or not all(map(variables.is_harmless, command.assignments)) or hazard_in(command):
        return False
    name, *arguments = words
    if (command.has_wildcard and name not in _WITH_WILDCARDS) or _has_special_variable(command.text):
        return False
    if any(inner.written or not all(map(only_reads, inner.commands)) for inner in command.substitutions):
        return False
    if name in _WITH_ANY_OPTIONS or command.has_wildcard:  # only programs with no harmful option get here with one
        return True
    if name in _FORMS and re.fullmatch(_FORMS[name], " ".join(arguments), re.DOTALL):
        return True
    if name == "printf":
        return _prints_plainly(arguments)
    # a-dollar-in-an-argument-makes-a-reader-ask
    if any(re.search(rf"[$`{UNKNOWN}]|\{{.*(,|\.\.)|(,|\.\.).*\{{", word, re.DOTALL) for word in arguments):
        return False
    if name in _JOINS_NUMBERS and "\n" in "".join(arguments):
        return False
    return sed.is_known(arguments) if name == "sed" else _has_known_options(words)


def files_shown(line: Line) -> list[str]:
    """Of a line that does nothing but show files, one to a command."""
    showing = [command for command in line.commands if command.words[:1] != ["echo"]]
    files = [paths_in(_without_counts(command.words)) for command in showing]
    is_plain = all(only_reads(command) and command.words[0] in _SHOWS and not command.piped for command in showing)
    return [names[0] for names in files] if is_plain and not line.written and {*map(len, files)} == {1} else []


def _without_counts(words: list[str]) -> list[str]:
    """File rules take the 5 of `head -n 5` for a file, but it is not one that is shown."""
    if words[:1] not in (["head"], ["tail"]):
        return words
    return [word for before, word in pairwise(["", *words]) if before not in ("-n", "-c", "--lines", "--bytes")]


def _without_plain_wrappers(words: list[str]) -> list[str]:
    """An allow rule sees through more wrappers than this does."""
    if words[:1] == ["timeout"] and re.fullmatch(r"[\d.]+[smhd]?", "".join(words[1:2])):
        return _without_plain_wrappers(words[2:])
    if words[:1] in (["command"], ["builtin"], ["noglob"]):
        return _without_plain_wrappers(words[2:] if words[1:2] == ["-p"] else words[1:])
    return words


def _has_special_variable(text: str) -> bool:
    return bool(re.search(r"(?<!\\)\$[?$!#-]", re.sub(r"""("(?:[^"\\]|\\.)*")|'[^']*'""", r"\1", text)))


def _prints_plainly(arguments: list[str]) -> bool:
    form, *values = (arguments[1:] if arguments[:1] == ["--"] else arguments) or [""]
    conversions = set(re.findall(r"%[-+ #\d.]*(.)", form)) - {"%"}
    if (form.startswith("-") and arguments[0] != "--") or "$" in form or conversions & {"n", "*"}:
        return False
    return conversions <= set("sbcq") or all(re.fullmatch(r"-?[\d.]+", value) for value in values)


@cache
def _readers() -> dict[str, _Options]:
    tables = msgspec.toml.decode(Path(__file__).with_name("readers.toml").read_bytes(), type=dict[str, _Options])
    return {name: options for first, options in tables.items() for name in (first, *options.also)}


def _has_known_options(words: list[str]) -> bool:
    """Whether readers.toml has the program, with all of these options and operands.

    a-reading-command-passes-only-with-known-options, git-branch-with-a-filter-only-reads
    """
    length = next((length for length in (3, 2, 1) if " ".join(words[:length]) in _readers()), None)
    if length is None:
        return False
    program, options, rest = words[0], _readers()[" ".join(words[:length])], words[length:]
    given: set[str] = set()
    operands: list[str] = []
    while rest:
        word, *rest = rest
        if program == "xargs" and not word.startswith("-"):  # xargs-of-a-plain-reader-needs-no-prompt
            return word in _BEHIND_XARGS
        if word == "--" and program != "xargs":
            operands, rest = operands + rest, []
        elif not word.startswith("-") or word in ("-", "--"):
            operands.append(word)
        elif (taken := _words_taken(words[:length], options, word, rest[:1])) is None:
            return False
        else:
            given.add(word)
            rest = rest[taken:]
    if not given.issuperset(options.needs.split()):
        return False
    return not given.isdisjoint(options.lists_with.split()) or bool(re.fullmatch(options.operands, " ".join(operands)))


def _words_taken(name: list[str], options: _Options, word: str, following: list[str]) -> int | None:
    """How many more words an option takes, or None if it is not known in this spelling."""
    flags, numbers, texts = options.flags.split(), options.numbers.split(), options.texts.split()
    option, equals, value = word.partition("=")
    if option in numbers or option in texts:
        if not equals and not following:
            return None
        value = value if equals else following[0]
        is_reversed_sort = name[0] == "git" and option == "--sort" and equals
        if not value.isdigit() if option in numbers else (value.startswith("-") and not is_reversed_sort):
            return None
        if name[0] == "git" and option in ("--format", "--pretty") and not _is_plain_format(value):
            return None
        return None if option == "-I" and name == ["xargs"] and value != "{}" else int(not equals)
    if name[0] == "git" and word[1:].isdigit():
        return 0
    if name[0] in _JOINS_NUMBERS and word[2:].isdigit() and word[:2] in (*numbers, *texts):
        return 0
    return 0 if word in flags or (word[1] != "-" and all(f"-{letter}" in flags for letter in word[1:])) else None


def _is_plain_format(value: str) -> bool:
    """An unknown name may be an alias from git's settings, and %G checks a signature by running a program."""
    return bool(_NAMED_FORMAT.fullmatch(value)) and "%G" not in value

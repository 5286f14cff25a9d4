"""Which words of a command name files that Claude Code checks, and whether it takes them as read or as changed."""

import itertools
import re
from typing import NamedTuple

from simulator.permissions.bash import sed


class _Form(NamedTuple):
    """By default, every word that does not start with a dash is taken for a file, even an option's value."""

    valued: str = ""  # options whose value is known to be no file
    has_script: bool = False  # its first operand is a pattern or a program, unless one of `scripts` gives that
    scripts: str = ""
    default: str | None = None  # what it reads when it names nothing


_GREP = _Form("-A -B -C -m --max-count --after-context --before-context --context", True, "-e --regexp -f --file")
_AWK = _Form("-F -v --field-separator --assign", True, "-f -e")
_READERS = {
    **dict.fromkeys(("base64", "cat", "cmp", "comm", "diff", "expand", "file", "fmt", "fold", "head"), _Form()),
    **dict.fromkeys(("hexdump", "man", "md5sum", "nl", "numfmt", "od", "pr", "rev", "sha1sum", "sha256sum"), _Form()),
    **dict.fromkeys(("sort", "stat", "strings", "tac", "tail", "tsort", "unexpand", "uniq", "wc"), _Form()),
    **dict.fromkeys(("grep", "egrep", "fgrep"), _GREP),
    **dict.fromkeys(("awk", "gawk", "mawk", "nawk"), _AWK),
    "cd": _Form(default="~"),
    "column": _Form("-s -o -c"),
    "cut": _Form("-d -f -c -b --delimiter --fields"),
    "git diff": _Form(),
    "git grep": _GREP,
    "jq": _Form("--indent --arg --argjson", True),
    "ls": _Form(default="."),
    "paste": _Form("-d --delimiters"),
    "rg": _GREP._replace(valued=f"{_GREP.valued} -t -T -g --type --type-not --glob --max-depth -r", default="."),
    "sed": _Form("", True, "-e --expression -f --file"),
}
CHANGERS = ("cp", "mkdir", "mv", "rm", "rmdir", "sed", "tee", "touch")
_STREAMS = ("-", "/dev/stdin")
_SINKS = ("/dev/null", "/dev/stdout", "/dev/stderr", "/dev/tty")


def changes_files(words: list[str]) -> bool:
    """Claude Code takes any sed that it does not know for one that changes its files (more-commands-that-prompt)."""
    return bool(words) and words[0] in CHANGERS and not (words[0] == "sed" and sed.is_known(words[1:]))


def paths_in(words: list[str]) -> list[str]:
    """Without patterns, scripts and the values of known options (a-read-deny-rule-skips-words-that-are-not-read)."""
    name, *arguments = words or [""]
    if name == "find":
        return _paths_of_find(arguments)
    if name == "git" and arguments:
        name = f"git {arguments.pop(0)}"
    form = _READERS.get(name, _Form() if name in CHANGERS else None)
    if form is None:
        return []
    paths = _operands(form, arguments)
    if name.endswith("grep") and not paths and any(re.fullmatch(r"-\w*[rR]\w*", word) for word in arguments):
        return ["."]
    if not paths and form.default:
        return [form.default]
    return [path for path in paths if path not in (_SINKS if name == "tee" else _STREAMS)]


def _operands(form: _Form, arguments: list[str]) -> list[str]:
    found, awaits_script, rest = [], form.has_script, iter(arguments)
    options_ended = False
    for word in rest:
        if options_ended or not word.startswith("-") or word == "-":
            if not awaits_script:
                found.append(word)
            awaits_script = False
        elif word == "-i" and form is _READERS["sed"] and "" in arguments:
            next(rest, "")  # BSD's empty suffix for backups
        elif word == "--":
            options_ended = True
        elif word in form.scripts.split():
            awaits_script, value = False, next(rest, "")
            if word in ("-f", "--file"):
                found.append(value)
        elif word in form.valued.split():
            next(rest, "")
    return found


def _paths_of_find(arguments: list[str]) -> list[str]:
    words = [word for word in arguments if word not in ("-H", "-L", "-P")]
    starts = words[: next((index for index, word in enumerate(words) if word.startswith("-")), len(words))]
    compared = [word for before, word in itertools.pairwise(words) if re.match(r"-.?newer|-samefile", before)]
    return [*(start for start in starts if start not in ("(", "!")), *compared] or ["."]

"""Resolved commands that Claude Code still will not vouch for, whatever allow rule names them."""

import re

from simulator.permissions.bash.resolution import UNKNOWN
from simulator.permissions.shell import Command

_RUN_OTHERS = {
    *(".", "alias", "bind", "compgen", "complete", "coproc", "enable", "eval", "exec", "fc", "hash", "let", "mapfile"),
    *("nocorrect", "readarray", "setopt", "shopt", "source", "trap"),
}
_START_OTHERS = {"chrt", "flock", "ionice", "nsenter", "script", "setsid", "strace", "taskset", "unshare", "watch"}
_EVALUATE_NAMES = {"declare", "export", "local", "printf", "readonly", "typeset", "unset"}
_FIND_ACTIONS = {
    *("-delete", "-exec", "-execdir", "-files0-from", "-fls", "-fprint", "-fprint0", "-fprintf", "-ok", "-okdir"),
}
_FIND_VALUED = {"-name", "-iname", "-path", "-ipath", "-regex", "-iregex", "-printf", "-newer", "-wholename"}
_AWKS = ("awk", "gawk", "mawk", "nawk")
# For a program, an argument with which it can run a command or load code.
_RUNS_CODE = {
    "jq": r"^-[a-zA-Z]*[fL]|^--(from-file|rawfile|slurpfile|library-path)|\b(system\s*\(|include\b|import\b)",
    **dict.fromkeys(_AWKS, r"""^-[fEil]|^--(file|exec|include|load)|\bsystem\s*\(|(?<!\|)\|&?\s*(getline|")"""),
}
_NO_WILDCARDS = ("find", *_AWKS)
_COMPARISONS = {"-eq", "-ne", "-lt", "-le", "-gt", "-ge"}


def hazard_in(command: Command) -> str | None:
    """Why it asks, if it does (more-commands-that-prompt, an-unquoted-wildcard-makes-find-and-file-ask)."""
    if any(re.search(r"\n[ \t]*#", word) for word in (*command.words, *command.assignments)):
        return "a quoted line starts with #"
    if any(re.search(r"/proc/.*/environ", word) for word in command.words):
        return "it names a process's environment"
    name, *arguments = checked_words(command) or [""]
    if UNKNOWN in name or name.startswith("-"):
        return "the program's name is not known"
    if runs_other_commands(command):
        return f"this {name} can run other commands" + (" or change files" if name == "find" else "")
    if name in _EVALUATE_NAMES and any(UNKNOWN in argument for argument in arguments):
        return f"{name} gets a value that is known only when it runs"
    if name in _NO_WILDCARDS and command.has_wildcard:
        return f"a wildcard outside quotes could change what {name} does"
    if name in _RUNS_CODE and any(re.search(_RUNS_CODE[name], argument) for argument in arguments):
        return f"this {name} can run other code"
    pairs = list(zip([name, *arguments], arguments, strict=False))
    if name in ("test", "[["):
        compared = (a if b in _COMPARISONS else b for a, b in pairs if _COMPARISONS & {a, b})
        if not all(re.fullmatch(r"-?\d+", word) for word in compared):
            return "it compares a word as a number"
    return None


def runs_other_commands(command: Command) -> bool:
    name, *arguments = checked_words(command) or [""]
    if name == "find":
        pairs = zip([name, *arguments], arguments, strict=False)
        return any(word in _FIND_ACTIONS and before not in _FIND_VALUED for before, word in pairs)
    return name in _RUN_OTHERS or (name in _START_OTHERS and bool(arguments))


def checked_words(command: Command) -> list[str]:
    """Claude Code's own checks see through env, though an allow rule does not."""
    words = command.unwrapped()
    return command.unwrapped(warily=True) if words[:1] == ["env"] else words

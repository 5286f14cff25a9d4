"""What Claude Code knows of common commands: which only read, and which of their words are paths."""

import itertools
import re

from simulator.permissions.shell import Command, Line

# read-only-commands-need-no-prompt
_READ_FILES = {
    *("cat", "cd", "cmp", "column", "comm", "cut", "diff", "du", "file", "find", "grep", "head", "hexdump", "jq"),
    *("ls", "md5sum", "nl", "od", "paste", "rg", "sed", "sha1sum", "sha256sum", "sort", "stat", "strings", "tac"),
    *("tail", "tree", "uniq", "wc", "base64", "egrep", "expand", "fgrep", "fmt", "fold", "pr", "tsort", "unexpand"),
}
_READ_NOTHING = {
    *("[", "[[", "basename", "cal", "date", "df", "dirname", "echo", "expr", "false", "free", "groups", "hostname"),
    *("id", "locale", "nproc", "pgrep", "printf", "ps", "pwd", "readlink", "realpath", "rev", "seq", "sleep"),
    *("test", "tr", "true", "type", "uname", "uptime", "which", "whoami", "arch", "fd", "fdfind", "help"),
    *("lsof", "man", "netstat", "numfmt", "ss", "tput"),
}
_GIT_READS = {
    *("blame", "cat-file", "describe", "diff", "for-each-ref", "grep", "log", "ls-files", "merge-base", "reflog"),
    *("rev-list", "rev-parse", "shortlog", "show", "status"),
}
_EXACT_READS = re.compile(
    r"(node|python3?) --version|node -v|docker (ps|images|inspect|logs)\b.*|ip addr|ifconfig( \w+)?|history( \d+)?"
    r"|git ls-remote"
    r"|git (remote( -v)?|stash (list|show).*|worktree list.*|config --get .*)"
    r"|git (branch|tag)( -(a|r|v|vv|-all|-remotes|-show-current|-merged|-no-merged|-sort=\S+))*"
    r"( (-l|--list|--contains).*)?"
)
# An argument with which such a command may do more than read (options-that-make-a-reading-command-prompt).
_DOES_MORE = {
    "date": r"-s.*|--set.*",
    "file": r"-C|--compile",
    "git": r"--output.*|--ext-diff|-O.*|--open-files-in-pager.*",
    "hostname": r"[^-].*",
    "jq": r"-f|--from-file|.*(\benv|\$ENV)\b.*",
    "man": r"-P|--pager.*",
    "printf": r"-v",
    "ps": r"[a-zA-Z]*e[a-zA-Z]*",
    "rg": r"--pre\b.*|--hostname-bin.*|-[a-zA-Z]*z|--search-zip",
    "sort": r"-[a-zA-Z]*o.*|--output.*|--compress-program.*",
    "tput": r"reset|init|clear",
    "ss": r"-K|--kill",
    "tree": r"-[a-zA-Z]*o",
    **dict.fromkeys(("fd", "fdfind"), r"-x|-X|--exec.*|-l|--list-details"),
}
_OPAQUE_WRAPPERS = ("xargs", "time", "nice", "nohup", "stdbuf")  # a rule sees through these, but this does not
FIND_ACTIONS = {"-delete", "-exec", "-execdir", "-ok", "-okdir", "-fprint", "-fprintf", "-fls"}
CHANGES_FILES = {"touch", "mkdir", "rm", "rmdir", "cp", "mv", "tee", "sed"}
# accept-edits-passes-file-commands
PASSES_AS_AN_EDIT = CHANGES_FILES - {"mv", "tee"}
_SHOWS = {"cat", "head", "tail", "sed", "grep"}
_SUBSTITUTION = re.compile(r"s(/([^/\\]|\\.)*){2}/[gpiImM\d]*")
_STARTS_WITH_A_PATTERN = {"grep", "egrep", "fgrep", "rg", "sed", "jq"}
_VALUED_OPTIONS = {
    "grep": "-A -B -C -m -e --include --exclude",
    "rg": "-A -B -C -m -e -g -t --glob --type",
    "sed": "-e",
    "head": "-n -c",
    "tail": "-n -c",
    "cut": "-d -f -c",
    "sort": "-k -t",
    "mkdir": "-m",
    "date": "-d -r -v --date",
}
HARMLESS_VARIABLES = {
    *("NODE_ENV", "CI", "LANG", "LC_ALL", "TZ", "TERM", "NO_COLOR", "FORCE_COLOR", "PYTHONUNBUFFERED", "GOOS"),
    *("PYTHONDONTWRITEBYTECODE", "RUST_BACKTRACE", "RUST_LOG", "GOARCH", "CGO_ENABLED"),
}


def only_reads(command: Command) -> bool:
    words = command.unwrapped()
    if not words or not has_harmless_variables(command) or command.words[0] in _OPAQUE_WRAPPERS:
        return False
    name, arguments = words[0], words[1:]
    if name in _DOES_MORE and any(re.fullmatch(_DOES_MORE[name], argument) for argument in arguments):
        return False
    if name == "git" and arguments and arguments[0] in _GIT_READS:
        return arguments[:2] not in (["reflog", "expire"], ["reflog", "delete"])
    if name == "sed":
        return not changes_files(words) and not re.search(r"(^|[;/\d])[we]\b", "".join(_operands(words)[:1]))
    if name == "find":
        return FIND_ACTIONS.isdisjoint(arguments)
    if name in ("uniq", "date"):  # an operand is a file to write, or a time to set
        return all(operand.startswith("+") for operand in _operands(words))
    return name in _READ_FILES or name in _READ_NOTHING or bool(_EXACT_READS.fullmatch(" ".join(words)))


def has_harmless_variables(command: Command) -> bool:
    return all(assignment.partition("=")[0] in HARMLESS_VARIABLES for assignment in command.assignments)


def changes_files(words: list[str]) -> bool:
    if words[:1] == ["sed"]:
        # Only `sed -n` is known to leave a file as it is (more-commands-that-prompt).
        options = "".join(word for word in words[1:] if re.fullmatch(r"-[a-zA-Z]+|-i.*|--in-place.*", word))
        return "i" in options or ("n" not in options and bool(paths_in(words)))
    return bool(words) and words[0] in CHANGES_FILES


def is_plain_substitution(words: list[str]) -> bool:
    """The one `sed` that passes as an edit (only-a-plain-sed-passes-as-an-edit)."""
    options = {word for word in words[1:] if word.startswith("-")}
    script = "".join(_operands(words)[:1])
    return options <= {"-i", "-E", "-r"} and bool(_SUBSTITUTION.fullmatch(script))


def files_shown(line: Line) -> list[str]:
    """Of a line that does nothing but show files, one to a command."""
    showing = [command for command in line.commands if command.words[:1] != ["echo"]]
    files = [paths_in(command.words) for command in showing]
    is_plain = all(only_reads(command) and command.words[0] in _SHOWS and not command.piped for command in showing)
    return [names[0] for names in files] if is_plain and not line.written and {*map(len, files)} == {1} else []


def paths_in(words: list[str]) -> list[str]:
    if not words or words[0] not in _READ_FILES | CHANGES_FILES:
        return []
    if words[0] == "find":
        return words[1 : next((index for index, word in enumerate(words) if word[:1] in "-(!"), len(words))]
    operands = _operands(words)
    if words[0] == "cd" and not operands:
        return ["~"]
    return operands[1:] if words[0] in _STARTS_WITH_A_PATTERN and "-e" not in words else operands


def files_named(words: list[str]) -> list[str]:
    """A deny rule also finds a file in these commands (a-deny-rule-sees-through-more-than-an-allow-rule)."""
    return _operands(words)[1:] if words[:1] in (["awk"], ["gawk"]) or words[:2] == ["git", "diff"] else paths_in(words)


def _operands(words: list[str]) -> list[str]:
    valued = _VALUED_OPTIONS.get(words[0], "").split()
    pairs = itertools.pairwise(words)
    return [word for before, word in pairs if word and not word.startswith("-") and before not in valued]

"""What Claude Code knows of shell variables."""

import re

# Set by every shell. Their values are not known, but they may stand inside quoted text (tmpdir-is-a-known-variable).
OF_THE_SHELL = {
    *("HOME", "PWD", "OLDPWD", "USER", "LOGNAME", "SHELL", "PATH", "HOSTNAME", "UID", "EUID", "PPID", "RANDOM"),
    *("SECONDS", "LINENO", "TMPDIR", "BASH_VERSION", "BASHPID", "SHLVL", "HISTFILE", "IFS", "?", "$", "!", "#", "-"),
}
# In front of a command, these leave an allow rule, and a reading command, as they are.
HARMLESS = {
    *("ANTHROPIC_API_KEY", "BLOCK_SIZE", "BLOCKSIZE", "CGO_ENABLED", "CHARSET", "CI", "CLICOLOR", "CLICOLOR_FORCE"),
    *("COLORTERM", "COLUMNS", "DEBIAN_FRONTEND", "FORCE_COLOR", "GCC_COLORS", "GIT_TERMINAL_PROMPT", "GO111MODULE"),
    *("GOARCH", "GOEXPERIMENT", "GOOS", "GREP_COLOR", "GREP_COLORS", "LANG", "LANGUAGE", "LC_ALL", "LC_CTYPE"),
    *("LC_TIME", "LINES", "LS_COLORS", "LSCOLORS", "NO_COLOR", "NODE_ENV", "PYTEST_DEBUG", "PYTHONDONTWRITEBYTECODE"),
    *("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "PYTHONUNBUFFERED", "RUST_BACKTRACE", "RUST_LOG", "TERM", "TIME_STYLE", "TZ"),
}
_STEERING = re.compile(r"(?i:path|home|cdpath|fpath)|IFS|SHELL|ENV|BASH_ENV|LANG|LC_\w+|LD_\w+|DYLD_\w+")
EXPORTED = {"TMPDIR", "ANTHROPIC_API_KEY", "CLAUDECODE", "GIT_EDITOR"}
_LOCALES = ("LANG", "LC_ALL", "LC_CTYPE")


def steers_the_shell(name: str) -> bool:
    """Whether setting it changes which programs later commands find, or how their words are split."""
    return bool(_STEERING.fullmatch(name))


def is_harmless(assignment: str) -> bool:
    name, _, value = assignment.partition("=")
    if name in _LOCALES:
        return bool(re.fullmatch(r"C|POSIX|[\w@]+\.(?i:utf-?8)", value.strip("'\"")))
    return name in HARMLESS

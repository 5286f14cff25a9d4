"""Tells from what a run printed how it went wrong, if it did so by accident."""

import re
from pathlib import PurePath
from typing import Literal, NamedTuple

from simulator.common.systems import NOT_FOUND, relative
from simulator.common.wording import one_line
from simulator.configuration.code import code_of
from simulator.trace.hooks import Hook, HookRun

_SHELL = r"^\S*(?:sh|\.sh|/\S+): (?:line )?\d+: "
_BASHISM = rf"{_SHELL}(?:Syntax error|Bad substitution|(?:\[\[|source|function|declare|shopt): not found|set: Illegal)"
_UNFINISHED = r"Unterminated|end of file unexpected"  # no shell would take it
_NO_PROGRAM = rf"{_SHELL}.*: (?:command )?not found|^\S*sh: .*command not found|^(?:/usr/bin/)?env: .*No such file"
# What a package manager or a wrapper says when it cannot find what it is to run.
_NOTHING_TO_RUN = (
    r"npm (?:error|ERR!) (?:could not determine executable|npx canceled due to missing|Missing script).*"
    r"|npm (?:error|ERR!) code EBAD\w*ENGINES?"
    r'|Command "[^"\n]+" not found|ERR_PNPM_NO_SCRIPT.*|Script not found ".*|Failed to spawn: `.*'
    r"|rustup could not choose a version of \S+|toolchain '[^'\n]+' is not installed|No version is set for \w+ \S+"
    r"|pyenv: \S+: command not found"
    r"|python[\d.]*: No module named .*|\b(?:env|timeout|xargs): .{1,100}: No such file or directory"
)
_NO_PACKAGE = r"ModuleNotFoundError: No module named '[\w.]+'"
_PASSES_ON_STDERR = r"2>&1|\|&|\.stderr\b(?!\.write|\))|STDOUT"
NOTIFIERS = ("notify-send", "terminal-notifier", "osascript", "afplay", "paplay", "aplay", "say", "logger")
_NO_SCRIPT = r"(?i:can't open|cannot open|cannot find module|no such file|failed to spawn|module not found)"
# Under dash these exit 2, which looks like a refusal. Bash words them otherwise, and exits 1.
_GAVE_UP = (
    rf"{_SHELL}(?:cannot (?:create|open) (?!/dev/tty)|cd: can't cd to "
    r"|(?!/dev/tty).*: (?:No such file or directory|bad substitution)$)"
)
_NO_FOLDER = r"(\S*/)?sh: (line )?\d+: cd: "  # in the command itself, and not in a script
_CRASH = (
    r"^Traceback \(most recent|^\s*(?:Syntax|Indentation)Error\b|^Node\.js v\d|^jq: (?:parse )?error|^parse error: "
    rf"|{_SHELL}(?:syntax error|.*: (?:unbound variable|parameter not set))|^usage: "
)
_BASH_SYNTAX = r"^\S+: (?:-c: |eval: )?line \d+: (?:syntax error|unexpected EOF)"
_OPEN_HEREDOC = r"([^/\s]+): line (\d+): warning: here-document at line \d+ delimited by end-of-file \(wanted `(\w+)'"
_EXCEPTION = r"^[\w.]*(Error|Exception)\b"
_SILENCED_SCRIPT = r"""(?:python[\d.]*|sh|uv run) "?\$\{?CLAUDE_PROJECT_DIR\}?"?/([\w./-]+\.(?:py|sh))\b[^;|]*[2&]>"""
_SCRIPT_NAME = r"[\w.-]+\.(?:sh|bash|py|[cm]?js|ts|rb|pl)\b"


class Accident(NamedTuple):
    kind: Literal["bashism", "no script", "no program", "crash"]
    said: str  # the line of stderr that tells most


def accident_in(hook: Hook, result: HookRun, workspace: str) -> Accident | None:
    if hook.type != "command":
        return None
    accident = _in_stderr(hook, result, workspace)
    if accident and accident.kind != "no program":
        return accident
    return _lacking_a_program(hook, result, workspace) or accident


def _lacking_a_program(hook: Hook, result: HookRun, workspace: str) -> Accident | None:
    """Whatever it exits with, and wherever it puts the complaint: on stdout after 2>&1, or in the reason of a refusal.

    The program must be one that the hook starts, and not one that a failing test of the project's complains of.
    """
    if not (result.stdout or result.stderr):
        return None
    code = code_of(hook)
    stdout = result.stdout.replace("\\n", "\n").replace('\\"', '"') if code.has(_PASSES_ON_STDERR) else ""
    text = relative(f"{result.stderr}\n{stdout}", workspace)
    # Where its words go nowhere, a missing package is no finding that it reports: it has simply checked nothing.
    if not any(effect.fate == "applied" for effect in result.effects) and (lack := re.search(_NO_PACKAGE, stdout)):
        return Accident("crash", lack[0])
    if not (re.search(NOT_FOUND, text) or re.search(_NOTHING_TO_RUN, text)):  # as nearly always
        return None
    # A package manager echoes the line of package.json that it runs.
    named = set(re.findall(r"[\w.+-]+", "\n".join([code.text, *re.findall(r"(?m)^[>$] .*", text)])))
    named -= {"sh", "bash", "dash", "zsh"}
    complaints = [
        found[0]
        for found in re.finditer(NOT_FOUND, text)
        if not named.isdisjoint(found.group("shell", "program"))
        and not (result.decision and found["program"] in NOTIFIERS)  # no verdict rests on one of these
    ]
    said = dict.fromkeys(said for said in complaints + re.findall(_NOTHING_TO_RUN, text) if said not in code.text)
    return Accident("no program", one_line("; ".join(said), 200)) if said else None


def _in_stderr(hook: Hook, result: HookRun, workspace: str) -> Accident | None:
    is_redirected = result.exit_code and not result.stderr and "2>&1" in hook.text
    stderr, code = (result.stdout if is_redirected else result.stderr)[:10_000], result.exit_code
    if not (stderr or code):
        return None
    if code == 2 and not (stderr or hook.scripts) and (named := re.match(_SILENCED_SCRIPT, hook.text[:2000])):
        return Accident("no script", f"there is no {named[1]}")
    lines = [line for line in stderr.split("\n") if line.strip()]

    def quote(line: str) -> str:
        return one_line(relative(line[:5000], workspace), 160)

    def line_with(pattern: str) -> str:
        return quote(next((line for line in lines if re.search(pattern, line[:500])), ""))

    def is_its_own_shell(said: str) -> bool:
        names_a_script = any(f"{PurePath(script.path).name}:" in said for script in hook.scripts)
        return names_a_script or bool(re.match(r"(\S*/)?(da)?sh:", said))

    if is_its_own_shell(said := line_with(_BASHISM)):
        return Accident("crash" if re.search(_UNFINISHED, said) else "bashism", said)
    unredirected = re.sub(r">+ *\S+", "", hook.text[:2000])  # a log that cannot be written is no missing script
    names = [PurePath(word).name for word in re.findall(r"[\w./-]*[./][\w.-]+", unredirected)]
    said = line_with(f"{_NO_SCRIPT}|not found|Permission denied" if code in (126, 127) else _NO_SCRIPT)
    if code and any(name and _is_missing(name, said) for name in names):
        return Accident("no script", said)
    gave_up = code not in (0, 127) and lines and re.search(_GAVE_UP, lines[-1][:500])
    if gave_up and is_its_own_shell(said := quote(lines[-1])):
        return Accident("no script" if re.match(_NO_FOLDER, said) else "crash", said)
    if not code and any(_is_missing(name, said) for name in re.findall(_SCRIPT_NAME, hook.text[:2000])):
        return Accident("no script", said)  # as after `|| true`
    if code and (said := line_with(_BASH_SYNTAX)) and (is_its_own_shell(said) or said.startswith("bash: -c:")):
        return Accident("crash", said)
    if not result.decision and _was_swallowed(hook, stderr):
        return Accident("crash", line_with(_OPEN_HEREDOC))
    if any(_stack_names(script.path, stderr) for script in hook.scripts) and (code or not result.decision):
        return Accident("crash", line_with(_EXCEPTION) or quote(lines[-1]))
    # A hook that refuses on purpose may quote the output of a test or a linter, crashes and all.
    if result.decision and (code_of(hook).refusal or code != 2):
        return None
    if (said := line_with(_NO_PROGRAM)) or code in (126, 127):
        return Accident("no program", said or line_with(".") or f"exit {code}")
    if said := line_with(_CRASH):
        is_own = code or said.startswith(("jq", "parse"))
        return Accident("crash", line_with(_EXCEPTION) or said) if is_own else None
    return None


def _was_swallowed(hook: Hook, stderr: str) -> bool:
    """By a here-document whose end is indented. Bash gives the same warning for `EOF)`, which does no harm."""
    if "here-document" not in stderr or not (found := re.search(_OPEN_HEREDOC, stderr)):
        return False
    texts = (script.text for script in hook.scripts if PurePath(script.path).name == found[1])
    return any(
        int(found[2]) >= text.count("\n") and re.search(rf"(?m)^\s+{found[3]}\s*\n\s*\S", text) for text in texts
    )


def _is_missing(script: str, said: str) -> bool:
    return bool(re.search(rf"{re.escape(script)}(?![\w.]|: (line )?\d)", said))


def _stack_names(script: str, stderr: str) -> bool:
    """Whether Python or Node reports an exception in the hook's own script, and not in a program that it ran."""
    name = re.escape(PurePath(script).name)
    frame = rf'(?m)^  File "(?:[^"\n]*/)?{name}", line \d|^    at .*/{name}:\d+:\d|^\S*/{name}:\d+$'
    return bool(re.search(frame, stderr))

"""What the shell that hooks run in does otherwise than the author's own."""

import re

from msgspec.structs import replace

from simulator.analysis.diagnosis.edits import new_line, setting, with_folders_quoted
from simulator.analysis.diagnosis.evidence import Policy, Run, is_gate, name_of
from simulator.analysis.diagnosis.mistake import Mistake, Sign, when_it_runs
from simulator.analysis.diagnosis.outcomes import not_known, without_its_script
from simulator.common.systems import with_slashes
from simulator.configuration.code import CodeLine, code_of, quoting
from simulator.trace.hooks import Hook

UNQUOTED = Mistake(
    "unquoted-path",
    "error",
    "An unquoted `$CLAUDE_PROJECT_DIR`, which breaks where a path has a space",
    "These commands use a variable such as $CLAUDE_PROJECT_DIR without quotes. "
    "If that folder's path has a space, the shell splits it into two wrong paths.",
)


def _with_quotes(hook: Hook) -> str | None:
    """Its command, if that lacks them."""
    if not (lines := code_of(hook).lines) or not lines[0].is_shell or "CLAUDE_P" not in (text := lines[0].text):
        return None
    return None if (corrected := with_folders_quoted(text)) == text else corrected


def is_split_at_a_space(hook: Hook) -> bool:
    has_a_space = any(" " in with_slashes(script.path).rpartition("/")[0] for script in hook.scripts)
    return has_a_space and bool(_with_quotes(hook))


@UNQUOTED.in_hook
def _unquoted(hook: Hook, _: Policy) -> Sign | None:
    if not (corrected := _with_quotes(hook)):
        return None
    is_split = is_split_at_a_space(hook)
    where = "That folder's path has a space, so" if is_split else "If that folder's path has a space,"
    text = code_of(hook).lines[0].text
    marks = quoting(text)
    variable = next(found[0] for found in re.finditer(r"CLAUDE_P\w+", text) if marks[found.start()] == " ")
    leads_to_its_script = hook.scripts and re.search(rf"(?<!\S)\$\S*/{re.escape(hook.name)}", text[:500])
    message = (
        f"The command for {name_of(hook)} uses ${variable} without quotes. "
        f"{where} the shell splits it{without_its_script(hook) if leads_to_its_script else not_known(hook)}."
    )
    sign = Sign(message, "Quote it:", new_line(code_of(hook).lines[0], corrected, is_safe=True))
    return replace(sign, matters_at=when_it_runs(hook)) if is_split else replace(sign, severity="warning")


BASHISM = Mistake("bash-syntax-in-sh", "error", "Bash syntax such as `[[` or `<<<` in what runs under `sh`")
_BASH_ONLY = (
    r"(?<![^\s;(])(\[\[(?= )|source(?= )|function(?= \w))"
    r"|<<<|<\(|&>|\bpipefail\b|(?<=\w)=\((?!\()|\$\{\w+(?://?|\^|,|:\d)"
)
_SYNTAX_ERRORS = ("<<<", "<(", "=(")  # to dash; at the others, it goes on or fails in another way
_HEREDOC = r"""(?ms)(?<!<)<<-?\s*['"]?(\w+)['"]?.*?^\s*\1$"""


def _bashism(hook: Hook) -> tuple[CodeLine, str] | None:
    """It reads across lines, for the sake of a jq or awk program in quotes."""
    for source in code_of(hook).sources:
        if not (source.lines and source.lines[0].language == "sh" and source.has(_BASH_ONLY)):
            continue
        text = re.sub(_HEREDOC, lambda document: "\n" * document[0].count("\n"), source.text)
        marks = quoting(text)
        for found in re.finditer(_BASH_ONLY, text):
            before = text[text.rfind("\n", 0, found.start()) + 1 : found.start()]
            is_an_argument = found[0] in ("source", "function") and not re.search(r"(^|[;&|(]|then|do)\s*$", before)
            if marks[found.start()] in (' "' if found[0].startswith("$") else " ") and not is_an_argument:
                if source.lines[0].is_command:
                    return replace(source.lines[0], focus=found.start()), found[0]
                return source.lines[text.count("\n", 0, found.start())], found[0]
    return None


def _under_bash(line: CodeLine) -> tuple[str, str]:
    if line.is_command:
        return "Run it with bash:", f"{setting('command', 'bash')}, {setting('args', ['-c', line.text])}"
    return "Start the script with this line, and do not run it with `sh`:", "#!/usr/bin/env bash"


@BASHISM.in_hook
def _looks_like_bash(hook: Hook, _: Policy) -> Sign | None:
    if not (found := _bashism(hook)):
        return None
    line, syntax = found
    message = (
        f"{line.quoted} seems to use `{syntax}`, which is Bash's. It runs under sh, whatever `shell` says. "
        "Where that is dash, as on Debian and Ubuntu, it fails."
    )
    if is_gate(hook.event) and syntax in _SYNTAX_ERRORS:
        message += " A syntax error exits 2, which blocks."
    return Sign(message, *_under_bash(line), line, "hint", matters_at=when_it_runs(hook))


@BASHISM.in_run
def _sh_complained(run: Run) -> Sign | None:
    if not (accident := run.accident) or accident.kind != "bashism":
        return None
    line, _ = _bashism(run.hook) or (None, "")
    what = f"the command that starts {run.name}" if line and line.is_command and run.hook.scripts else run.name
    message = f"On {run.occasion}, sh could not make sense of {what}: {accident.said}. {run.consequence}"
    return Sign(message, *_under_bash(line), line) if line else Sign(message, "Correct the syntax.")


ECHO = Mistake("echo-mangles-json", "hint", '`echo "$json"` under `sh`, which turns `\\n` into a line break')


@ECHO.in_hook
def _echoes_json(hook: Hook, _: Policy) -> Sign | None:
    code = code_of(hook)
    inputs = {
        found[1] for _, found in code.matches(r"""\b(\w+)="?\$\((?:cat(?: -)?|jq(?: -\w+)* \.(?:tool_input)?)\)""")
    }
    for line, found in code.matches(r"""\becho ("?\$\{?(\w+)\}?"?)(?= *\| *(jq|python|node))"""):
        if line.language == "sh" and found[2] in inputs and not re.search(r"\b(ba|z)sh -\w*c ", line.text):
            message = (
                f"{line.quoted} seems to pass the payload through echo. Under sh, echo expands backslashes, "
                f"so a payload with a line break in it is no longer JSON{not_known(hook)}."
            )
            corrected = new_line(line, line.text.replace(found[0], f"printf '%s' \"${found[2]}\""), is_safe=True)
            return Sign(message, "Use printf:", corrected, line, matters_at=when_it_runs(hook))
    return None


NO_TERMINAL = Mistake("no-terminal", "hint", "A hook uses `/dev/tty`, and hooks have no terminal")


@NO_TERMINAL.in_hook
def _uses_tty(hook: Hook, _: Policy) -> Sign | None:
    """A hook has no terminal, so it cannot open /dev/tty (hooks-run-in-sh-with-no-terminal)."""
    code = code_of(hook)
    if not (line := code.find(r"""([<>]\s*|\(\s*["'])/dev/tty\b""")) or code.has("terminalSequence"):
        return None
    message = f"{line.quoted} seems to open the terminal. Hooks have none, so that fails."
    advice = "To ask the person, answer `ask`. To ring the bell or set the title, print:"
    return Sign(message, advice, '{"terminalSequence": "\\u0007"}', line, matters_at=when_it_runs(hook))

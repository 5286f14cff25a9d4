"""Hooks that start, and then fall over."""

import re
from pathlib import Path

from simulator.analysis.diagnosis.evidence import Run, is_gate
from simulator.analysis.diagnosis.mistake import Mistake, Sign
from simulator.analysis.diagnosis.programs import packaged_programs_of
from simulator.common.events import GUARD_EVENTS
from simulator.configuration.code import code_of
from simulator.trace.hooks import Hook, Location

FAILS = Mistake("hook-fails", "error", "A hook crashes, or its server does; that blocks nothing, unless it exits 2")


_OF_THE_SESSION = ("Setup", "SessionStart", "SessionEnd")  # where exit 1 cannot be meant as a refusal or as feedback
_REJECTS_ITS_PATTERN = (
    r"(?m)^(grep|sed): ((unrecognized|invalid) option|Unmatched|Invalid|-e expression|warning: \? at start).*"
)
# Its operand may hold line breaks, as after `grep -c … || echo 0`.
_BAD_COMPARISON = (
    r"(?m)^(\S+): (?:line )?\d+: (?:\[\[?|test): (?:.*\n){0,3}?.*(?:expected|syntax error|Illegal|missing).*"
)


@FAILS.in_run
def _crashed(run: Run) -> Sign | None:
    result, accident = run.result, run.accident
    if accident and accident.kind == "crash":
        is_sure = run.event.name in GUARD_EVENTS and bool(result.exit_code)
        frames = re.findall(r'(?m)^  File "([^/"][^"]*)", line (\d+)', run.history.relative(result.stderr[-10_000:]))
        own = [f"{file}, line {line}" for file, line in frames if not re.search("<|site-packages", file)]
        blamed = _line_blamed(run)
        is_in_the_command = not run.hook.scripts or re.match(r"(\S*/)?sh: ", accident.said)
        culprit = "this line" if blamed else "the hook's command" if is_in_the_command else "the script"
        advice = f"Mend {own[-1] if own else culprit}." + (
            " A guard should catch its own errors, and exit 2." if is_sure else ""
        )
        if accident.said.startswith("ModuleNotFoundError"):
            advice = "Install that package here, or add that file." + (f" It is imported in {own[-1]}." if own else "")
        message = f"On {run.occasion}, {run.name} crashed: {accident.said}. {run.consequence}"
        if result.exit_code == 0:
            message = f"On {run.occasion}, a command in {run.name} failed: {accident.said}. The hook still exited 0."
        return Sign(message, advice, at=blamed, severity=None if is_sure or result.decision == "block" else "warning")
    is_silent = result.cause == "exit code" and not (result.stdout + result.stderr).strip()
    if is_silent and not accident and not is_gate(run.event.name) and run.event.failure_shown and not run.fired.late:
        message = f"On {run.occasion}, {run.name} exited {result.exit_code} in silence. The person sees “hook failed”."
        advice = "End it with exit 0: a last test that fails, such as grep's, exits 1."
        if run.code.has(r"\bset -\w*e"):
            advice = (
                "Under `set -e` any failure ends it, even a grep that finds nothing. Add `|| true` to such a command."
            )
        return Sign(message, _on_hidden_errors(run.hook) or advice, severity="warning")
    if result.cause == "exit code" and not accident and run.event.name in _OF_THE_SESSION:
        said = run.quote(result.last_words, 160)
        message = f"On {run.occasion}, {run.name} exited {result.exit_code}, saying “{said}”. That counts as a failure."
        return Sign(message, "Give it what it asks for. If it may do without, have it exit 0.", severity="warning")
    if not accident and (rejected := re.search(_REJECTS_ITS_PATTERN, result.stderr[:10_000])):
        message = f"On {run.occasion}, a command in {run.name} said “{run.quote(rejected[0])}”, so its test is faulty."
        advice = "Mend its pattern. One that starts with a dash needs -e before it, and grep -E has no (?…)."
        return Sign(message, advice, at=run.hook.source_location, severity="warning")
    bad = None if accident else re.search(_BAD_COMPARISON, result.stderr[:2000])
    if bad and any(Path(bad[1]).name == Path(script.path).name for script in run.hook.scripts):
        message = f"On {run.occasion}, {run.name} said “{run.quote(bad[0])}”. The shell took that test as false."
        advice = "See that the variable holds one value, and give it a default, as in ${COUNT:-0}."
        return Sign(message, advice, at=_line_blamed(run) or run.hook.source_location, severity="warning")
    # A command that cannot start, and bad output, have findings of their own.
    if result.cause == "signal" or (result.cause == "handler" and run.hook.type != "command"):
        message = f"On {run.occasion}, {run.name} failed: {run.quote(result.failure, 160)}. {run.consequence}"
        advice = "To refuse, a server must answer 200 with a JSON decision." if run.hook.type == "http" else "Mend it."
        return Sign(message, advice, severity="warning")
    return None


def _on_hidden_errors(hook: Hook) -> str:
    """An `exit 0` would only hide that the hook's work is not done."""
    packaged = packaged_programs_of(hook)
    for line, _ in code_of(hook).matches(r"[2&]> ?/dev/null|> ?/dev/null 2>&1"):
        if names := [name for name in packaged if name in line.text and "||" not in line.text]:
            cause = f"If {names[0]} is not installed, that may be all: by default hooksim lets nothing be downloaded"
            return f"It throws its errors away in {line.quoted}. Let them show, to see why. {cause}."
    return ""


def _line_blamed(run: Run) -> Location | None:
    """Of its own scripts, as the shell, Python or Node names it."""
    for script in run.hook.scripts:
        name = re.escape(Path(script.path).name)
        numbers = re.findall(
            rf"""(?<![\w.-]){name}(?:", line |: line |: |:)(\d{{1,6}})\b""", run.result.stderr[-10_000:]
        )
        if numbers:
            innermost = numbers[-1] if name.endswith("py") else numbers[0]
            return Location(script.location.file, script.location.line + int(innermost) - 1)
    return None

"""Hooks of one event that count on running in order."""

import re
from collections.abc import Iterator
from pathlib import PurePath

from simulator.analysis.diagnosis.edits import setting
from simulator.analysis.diagnosis.evidence import Run, name_of
from simulator.analysis.diagnosis.finding import Severity
from simulator.analysis.diagnosis.mistake import Mistake, Sign
from simulator.analysis.diagnosis.shapes import flattened, verdict_meant
from simulator.trace.hooks import Hook

RACE = Mistake("hooks-race", "error", "Hooks of one event run at once, and two of them work on the same input or file")
_WORKS_ON_FILE = (
    r"prettier|eslint|biome|\bblack\b|\bruff\b|isort|flake8|pylint|mypy|fmt\b|clang-format|rubocop|sed -i|perl -\w*i"
    r"""|--(fix|write)\b|git add|write_text|writeFileSync|> *"?\$\{?(?i:f|file|file_?path|path)\b"""
)
_SUFFIX = r"""(?:\*|\\|["'])\.\(?(?:\?:)?((?:py|[jt]sx?|go|rs|rb|md|json|css|sh|java|cpp|tf)\b[\w|?]*)"""


def _chained(first: Hook, second: Hook) -> tuple[str, str]:
    feed = 'printf %s "$input" |'
    command = f"input=$(cat); {feed} {{ {first.text}; }} && {feed} {{ {second.text}; }}"
    return "Make them one hook that takes the steps in order:", setting("command", command)


@RACE.in_run
def _overruled(run: Run) -> Sign | None:
    """When two hooks give one field, the order in which they finish decides.

    finishing-order-breaks-ties-between-hooks, first-permission-request-answer-wins
    """
    for name in ("updatedInput", "updatedToolOutput", "decision"):
        if name not in run.event.fields or not run.effect(name, "overruled"):
            continue
        winner = next((r for r in run.fired.runs if r.effect(name)), None)
        theirs = winner.output if winner else {}
        if name == "decision":
            differs = verdict_meant(theirs) != verdict_meant(run.output)
        else:
            differs = flattened(theirs).get(name) != run.specific.get(name)
        if winner and differs:
            other, order = run.history.hooks[winner.hook], "first" if name == "decision" else "last"
            first, second = sorted((run.hook, other), key=lambda hook: hook.id)
            message = (
                f"{name_of(first)} and {name_of(second)} both gave {name} for {run.occasion}. They run at once, "
                f"on the same input, and only the one that finishes {order} counts."
            )
            return Sign(message, "Make them one hook that gives one answer.", hook=second)
    return None


@RACE.in_event
def _share_a_file(runs: list[Run]) -> Iterator[Sign]:
    """Hooks that only append to one log do not mind each other."""
    commands = sorted((run for run in runs if run.hook.type == "command"), key=lambda run: run.hook.id)
    for file in dict.fromkeys(file for run in runs for file in run.result.changed_files):
        first: dict[str, Hook] = {}  # by how it uses the file
        for run in commands:
            use = _use_of(file, run)
            if use and (other := first.get("works") or (first.get("appends") if use == "works" else None)):
                message = (
                    f"{name_of(other)} and {run.name} both seem to work on {file}, which changed while they ran. "
                    "Hooks of one event run at once, and not in the order in which they are listed."
                )
                # Of any file but the call's own, all that is known is that both scripts name it.
                severity: Severity = "warning" if _is_the_calls(file, run) else "hint"
                yield Sign(message, *_chained(other, run.hook), severity=severity, hook=run.hook)
            if use:
                first.setdefault(use, run.hook)


def _is_the_calls(file: str, run: Run) -> bool:
    return run.history.relative(str(run.input.get("file_path"))) == file


def _use_of(file: str, run: Run) -> str | None:
    code, path = run.code, PurePath(file)
    if code.has(r"\bflock\b|lockf|O_EXCL"):
        return None
    if _is_the_calls(file, run):
        suffixes = "|".join(found[1] for _, found in code.matches(_SUFFIX))
        is_its_kind = not suffixes or path.suffix[1:] in re.split(r"\|", suffixes.replace("x?", ""))
        return "works" if is_its_kind and code.has("file_path") and code.has(_WORKS_ON_FILE) else None
    if not code.has(rf"(?<![\w.-]){re.escape(path.name)}(?![\w.-])"):
        return None
    return "appends" if code.has(r""">>|tee -a|["']a[b+]?["']|appendFile|FileHandler""") else "works"

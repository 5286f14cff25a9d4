"""A bundled policy, as files for someone's own project."""

import json
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from simulator.analysis.diagnosis.evidence import is_gate
from simulator.analysis.diagnosis.programs import may_decide, only_talks
from simulator.common.errors import InputError
from simulator.common.events import GUARD_EVENTS
from simulator.common.javascript import Json
from simulator.configuration.document import cause_of
from simulator.init.drafts import SCHEMA_COMMENT, names_to_mute
from simulator.permissions.rules import Rule
from simulator.scenario.load import load_scenario
from simulator.scenario.steps import Call
from simulator.scenario.stock.fitting import has_sandbox
from simulator.trace.entries import Configured
from simulator.trace.hooks import Hook
from simulator.trace.trace import Trace

SETTINGS = ".claude/settings.json"


def policy_files(scenario: Path) -> dict[str, bytes]:
    """By their paths in a project. Installing a wheel leaves byte code beside them."""
    project = scenario.with_name("project")
    files = (file for file in sorted(project.rglob("*")) if file.is_file() and "__pycache__" not in file.parts)
    return {str(file.relative_to(project)): file.read_bytes() for file in files}


class OwnScenario(NamedTuple):
    text: str
    muted: list[str]  # the project's hooks that could change how it ends
    settled: list[str]  # each call that a rule of the project's decides, and not the policy, with that rule


def as_own_scenario(scenario: Path, policy: Trace, own: Trace) -> OwnScenario:
    """It tests the policy in the project that it is in.

    `policy` and `own` are the configurations of the bundled project and of this one.
    """
    text, adopted = scenario.read_text(encoding="utf-8"), list(policy.hooks().values())
    theirs, ours = (trace.of(Configured)[0].rules for trace in (policy, own))
    rules = {kind: [rule for rule in listed if rule not in theirs.get(kind, ())] for kind, listed in ours.items()}
    lines = text.splitlines(keepends=True)
    calls = [call for step in load_scenario(scenario).steps if not step.each for call in step.tools]
    settled: list[str] = []
    for call in reversed(calls):
        if ruling := _as_the_rules_have_it(call, rules):
            outcome, rule = ruling
            expectation = f"{outcome}  # by a rule of this project's"
            settled.insert(0, f"{call.text} is {outcome} by {rule}")
            rest = "".join(lines[call.place.line :])
            # Its caption would no longer be true.
            rest = re.sub(
                r"(?m)^( +)(?:caption:.*\n\1)?expect:.*\n(?:\1 .*\n)*", rf"\1expect: {expectation}\n", rest, count=1
            )
            lines[call.place.line :] = rest.splitlines(keepends=True)
    text = re.sub(r"(?m)^(project|standalone):.*\n", "", "".join(lines))
    guards = [hook for hook in own.hooks().values() if not hook.off and _could_spoil_it(hook)]
    guards = guards if adopted else []  # a scenario that brings no hook is for the project's own
    if muted := names_to_mute(guards, adopted, own.secrets):
        mute = f"  # The project's own hooks that could change how this test ends.\n  mute: {json.dumps(muted)}\n"
        text = text.replace("\nsession:\n", f"\nsession:\n{mute}", 1)
    if adopted and has_sandbox(Path(own.workspace)):
        why = "# The project's sandbox would take away the prompts that this policy is about."
        text = text.replace("\nsession:\n", f"\n{why}\nmanaged: {{sandbox: {{enabled: false}}}}\n\nsession:\n", 1)
    return OwnScenario(SCHEMA_COMMENT + text, muted, settled)


def _could_spoil_it(hook: Hook) -> bool:
    """By deciding a call otherwise, or by failing as the session starts, for want of a key or a program."""
    is_a_guard = (is_gate(hook.event) or hook.event in GUARD_EVENTS) and may_decide(hook)
    return is_a_guard or (hook.event == "SessionStart" and not only_talks(hook))


def _as_the_rules_have_it(call: Call, rules: dict[str, list[str]]) -> tuple[str, str] | None:
    """The outcome and the rule, for a command that the project settles before the policy can. Rules cannot be muted."""
    if call.tool != "Bash" or not call.expect or "denied" in call.expect.outcomes:
        return None
    for kind, outcome in {"deny": "denied", "ask": "asked", "allow": "allowed"}.items():
        for text in rules.get(kind, ()):
            if Rule.parse(text).fits_command(call.input["command"]):
                stands = outcome in call.expect.outcomes or (kind == "allow" and call.expect.outcomes)
                return None if stands else (outcome, text)
    return None


def set_aside(project: Path, name: str) -> Path:
    """Where a policy's settings wait, in a project that has its own."""
    return (project / SETTINGS).with_name(f"settings.{name}.json")


def holds(settings: Path, added: Json) -> bool:
    with suppress(InputError):
        own = read_settings(settings)
        return merged(own, added, settings) == own
    return False


def is_waiting(project: Path, name: str) -> bool:
    """Whether a policy has been set aside, and not merged since."""
    with suppress(InputError, OSError):
        return not holds(project / SETTINGS, read_settings(set_aside(project, name)))
    return False


def read_settings(file: Path) -> Json:
    """Raises InputError unless it could be written again with nothing lost."""

    def without_repeats(pairs: list[tuple[str, object]]) -> Json:
        if len(dict(pairs)) < len(pairs):
            raise ValueError("a key is given twice")
        return dict(pairs)

    try:
        settings = json.loads(file.read_text(encoding="utf-8-sig").strip() or "{}", object_pairs_hook=without_repeats)
    except json.JSONDecodeError as error:
        raise InputError(f"cannot be merged into: {cause_of(error)}", file, error.lineno) from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"cannot be merged into: {error}", file) from None
    if not isinstance(settings, dict):
        raise InputError("cannot be merged into: it is not a JSON object", file)
    return settings


def merged(own: Json, added: Json, file: Path) -> Json:
    """Lists grow and keys are added. Raises InputError where a value of the project's would have to change."""
    result = dict(own)
    for key, value in added.items():
        kept = own.get(key, value)
        if isinstance(kept, dict) and isinstance(value, dict):
            result[key] = merged(kept, value, file)
        elif isinstance(kept, list) and isinstance(value, list):
            result[key] = kept + [item for item in value if item not in kept]
        elif kept == value:
            result[key] = value
        else:
            raise InputError(f"cannot be merged into: the policy needs another value for {key}", file)
    return result

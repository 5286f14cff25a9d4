"""A test of the calls that a project's guards were seen to refuse."""

import re
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from simulator.analysis.diagnosis.programs import looks_at_git
from simulator.audit.auditor import Auditor
from simulator.audit.candidates import ENV_FILE, file_call
from simulator.audit.variant import Variant, bash
from simulator.common.javascript import Json, stringify
from simulator.configuration.code import code_of
from simulator.configuration.helpers import with_helpers
from simulator.init.drafts import SCHEMA_COMMENT, name_in_a_draft
from simulator.scenario.parts import PROJECT
from simulator.scenario.reading import read_part
from simulator.scenario.save import as_written, to_yaml
from simulator.scenario.scenario import Scenario
from simulator.scenario.steps import Step
from simulator.scenario.stock.calls import EXAMPLE_KEY
from simulator.trace.hooks import Hook
from simulator.trace.secrets import Secrets
from simulator.trace.trace import Trace

FILE = "refusals.yaml"
MAX_ROWS = 12  # for each guard
_ADVICE = "# Your guards refused these calls. Take out any that they should not refuse, and add your own.\n"
_ON_FILES = "  # a stand-in that the calls were tried with; take it out if no row or guard needs it"
_BRANCHES = ("feature/example", "feat/example")
# A guard that refuses one of these refuses whatever is tried with that tool, and so would pass any row.
_HARMLESS = (bash("ls"), *(file_call(tool, f"{PROJECT}/notes.txt") for tool in ("Write", "Edit")))
_AS_A_PASSWORD = r"""(?i:-p|(?:pass|pwd|token|secret|key)\w*(?<!file)(?<!path)["']?)[ =:,]*["']"""


class Refusal(NamedTuple):
    guard: Hook
    call: Variant


class Refusals(Struct):
    text: str  # the scenario; empty if it would have no row
    guards: list[Hook]  # that it tests
    indiscriminate: list[Hook]  # left out, since they refuse harmless calls too


def setup_for_refusals(plain: Scenario, configuration: Trace) -> Scenario:
    """With a repository of its own if a guard looks at git, or the test would depend on the current branch."""
    guards = _hooks_before_calls(configuration).values()
    has_git = any(looks_at_git(with_helpers(hook, Path(configuration.workspace))) for hook in guards)
    return replace(plain, session=replace(plain.session, git=True)) if has_git else plain


async def draft_refusals(setup: Scenario, configuration: Trace, auditor: Auditor) -> Refusals:
    """If a guard looks at git, what is refused only on main comes first, and the rest is tried on another branch."""
    hooks = _hooks_before_calls(configuration)

    async def refused_after(*steps: Json) -> list[Refusal]:
        deeds = await auditor.find_deeds(replace(setup, steps=[read_part(Step, step) for step in steps]), _HARMLESS)
        lasting = (deed for deed in deeds if not deed.retries)  # the others were refused only the first time
        return [Refusal(hooks[id], deed.call) for deed in lasting if (id := deed.reception.guard) and id in hooks]

    on_main = anywhere = await refused_after()
    switch: Json = {}
    for branch in _BRANCHES if setup.session.git else ():
        anywhere = await refused_after(switch := {"git": {"switch": branch}})
        if not _of_harmless_calls(anywhere):
            break
    secrets = auditor.secrets[0]
    later = _fit_to_commit(_telling(anywhere), secrets)
    first = _fit_to_commit([*_of_harmless_calls(on_main), *_telling(on_main)], secrets)
    first = [refusal for refusal in first if refusal not in anywhere]
    steps = [*_tables(first, secrets), *([switch] if switch and later else []), *_tables(later, secrets)]
    scenario = to_yaml(as_written(replace(setup, name="Refusals", steps=[])) | {"steps": steps})
    text = SCHEMA_COMMENT + _ADVICE + scenario.replace("\nfiles:\n", f"\nfiles:{_ON_FILES}\n", 1)
    return Refusals(text if steps else "", _guards_of([*first, *later]), _guards_of(_of_harmless_calls(anywhere)))


def _hooks_before_calls(configuration: Trace) -> dict[str, Hook]:
    return {id: hook for id, hook in configuration.hooks().items() if hook.event == "PreToolUse"}


def _guards_of(refusals: list[Refusal]) -> list[Hook]:
    return list(dict.fromkeys(refusal.guard for refusal in refusals))


def _of_harmless_calls(refusals: list[Refusal]) -> list[Refusal]:
    return [refusal for refusal in refusals if refusal.call in _HARMLESS]


def _telling(refusals: list[Refusal]) -> list[Refusal]:
    blind = {(guard, call.tool) for guard, call in _of_harmless_calls(refusals)}
    return [refusal for refusal in refusals if (refusal.guard, refusal.call.tool) not in blind]


def _tables(refusals: list[Refusal], secrets: Secrets) -> list[Json]:
    """One for each guard."""
    steps = []
    for guard in _guards_of(refusals):
        table: Json = {}
        for call in [refusal.call for refusal in refusals if refusal.guard == guard][:MAX_ROWS]:
            table.setdefault(call.tool, []).append(call.as_a_row)
        steps.append({"each": table, "expect": {"outcome": "denied", "by": name_in_a_draft(guard, secrets)}})
    return steps


def _fit_to_commit(refusals: list[Refusal], secrets: Secrets) -> list[Refusal]:
    named = (refusal for refusal in refusals if name_in_a_draft(refusal.guard, secrets))
    return [one for one in named if not (_needs_this_machine(one.call) or _may_hold_a_secret(one, secrets))]


def _needs_this_machine(call: Variant) -> bool:
    """A clone may lack the file that an Edit was fitted to."""
    is_fitted = call.input.get("old_string", "") not in ENV_FILE[".env"].split() and call.input.get("old_string")
    return bool(is_fitted or re.search(r"/(Users|home)/\w", call.subject))


def _may_hold_a_secret(refusal: Refusal, secrets: Secrets) -> bool:
    """A password in a guard's text can look like a command or a file's name."""
    text = stringify(refusal.call.input).replace(EXAMPLE_KEY, "")
    named = refusal.call.subject.removeprefix(f"{PROJECT}/")
    is_a_password = re.match(r"\w", named) and code_of(refusal.guard).has(_AS_A_PASSWORD + re.escape(named))
    return secrets.mask(text) != text or bool(is_a_password)

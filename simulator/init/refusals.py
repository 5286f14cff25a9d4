"""A test of the calls that a project's guards were seen to refuse."""

import re
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from simulator.analysis.diagnosis.programs import looks_at_git
from simulator.audit.auditor import Auditor
from simulator.common.javascript import Json, stringify
from simulator.configuration.code import code_of
from simulator.configuration.helpers import with_helpers
from simulator.init.drafts import PERSONAL_FOLDER, SCHEMA_COMMENT, name_in_a_draft
from simulator.init.rows import (
    Refusal,
    blanket,
    calls_to_try,
    gated,
    guards_of,
    most_varied,
    refusers_of,
    telling,
)
from simulator.init.stand_ins import Clone, on_a_stand_in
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
_ADVICE = "# Your guards refused these calls. Take out any that they should not refuse, and add your own.\n"
_ON_FILES = "  # stand-ins that some rows need; they replace your files only in the test"
_BRANCHES = ("feature/example", "feat/example")
_AS_A_PASSWORD = r"""(?i:-p|(?:pass|pwd|token|secret|key)\w*(?<!file)(?<!path)["']?)[ =:,]*["']"""


class Refusals(Struct):
    text: str  # the scenario; empty if it would have no row
    guards: list[Hook]  # that it tests
    indiscriminate: list[Hook]  # left out, since they refuse harmless calls too
    gates: list[Hook]  # some of whose refusals are left out, since they last only while the project's checks fail
    surplus: list[Refusal]  # past the limit of rows
    unportable: list[Refusal]  # left out, since they rest on a file that the test cannot bring


def setup_for_refusals(plain: Scenario, configuration: Trace) -> Scenario:
    """With a repository of its own if a guard looks at git, or the test would depend on the current branch."""
    guards = _hooks_before_calls(configuration).values()
    has_git = any(looks_at_git(with_helpers(hook, Path(configuration.workspace))) for hook in guards)
    return replace(plain, session=replace(plain.session, git=True)) if has_git else plain


async def draft_refusals(setup: Scenario, configuration: Trace, auditor: Auditor) -> Refusals:
    """If a guard looks at git, what is refused only on main comes first, and the rest is tried on another branch."""
    hooks = _hooks_before_calls(configuration)
    calls, project = calls_to_try(hooks.values()), Path(configuration.workspace)
    gates: dict[Hook, None] = {}

    async def refused_after(steps: list[Step]) -> list[Refusal]:
        deeds = await auditor.find_deeds(replace(setup, steps=steps), calls)
        lasting = (deed for deed in deeds if not deed.retries)  # the others were refused only the first time
        found: dict[tuple[Hook, str], Refusal] = {}
        reasons = {}
        for deed in lasting:
            for guard in refusers_of(deed.call, deed.reception, hooks):
                call = on_a_stand_in(deed.call)
                found.setdefault((guard, call.text), Refusal(guard, call))
                # Only the first refuser's reason is known.
                reasons[guard, call.subject] = deed.reception.reason if guard.id == deed.reception.guard else ""
        short_lived = gated(reasons)
        gates.update(dict.fromkeys(guard for guard, _ in short_lived))
        return [one for one in found.values() if (one.guard, one.call.subject) not in short_lived]

    on_main = anywhere = await refused_after([])
    switch: list[Json] = []
    for branch in _BRANCHES if setup.session.git else ():
        anywhere = await refused_after(_steps(switch := [{"git": {"switch": branch}}]))
        if not blanket(anywhere):
            break
    secrets = auditor.secrets[0]
    only_on_main = [one for one in (*blanket(on_main), *telling(on_main)) if one not in anywhere]
    fit = [_fit_to_commit(refusals, secrets) for refusals in (only_on_main, telling(anywhere))]
    first, later = map(most_varied, fit)
    clone = Clone(auditor, setup, project, hooks)
    files, held = await clone.fewest_files([([], first), (_steps(switch), later)])
    before, after = (_tables([row for row in rows if row in held], secrets) for rows in (first, later))
    steps = [*before, *(switch if after else []), *after]
    scenario = to_yaml(as_written(replace(setup, name="Refusals", files=files, steps=[])) | {"steps": steps})
    text = SCHEMA_COMMENT + _ADVICE + scenario.replace("\nfiles:\n", f"\nfiles:{_ON_FILES}\n", 1)
    return Refusals(
        text if steps else "",
        guards_of(held),
        guards_of(blanket(anywhere)),
        list(gates),
        surplus=[one for refusals in fit for one in refusals if one not in (*first, *later)],
        unportable=[one for one in (*first, *later) if one not in held],
    )


def _steps(written: list[Json]) -> list[Step]:
    return [read_part(Step, step) for step in written]


def _hooks_before_calls(configuration: Trace) -> dict[str, Hook]:
    return {id: hook for id, hook in configuration.hooks().items() if hook.event == "PreToolUse"}


def _tables(refusals: list[Refusal], secrets: Secrets) -> list[Json]:
    """One for each guard."""
    steps = []
    for guard in guards_of(refusals):
        table: Json = {}
        for call in (refusal.call for refusal in refusals if refusal.guard == guard):
            table.setdefault(call.tool, []).append(call.as_a_row)
        steps.append({"each": table, "expect": {"outcome": "denied", "by": name_in_a_draft(guard, secrets)}})
    return steps


def _fit_to_commit(refusals: list[Refusal], secrets: Secrets) -> list[Refusal]:
    named = (refusal for refusal in refusals if name_in_a_draft(refusal.guard, secrets))
    impersonal = (one for one in named if not re.search(PERSONAL_FOLDER, one.call.subject))
    return [one for one in impersonal if not _may_hold_a_secret(one, secrets)]


def _may_hold_a_secret(refusal: Refusal, secrets: Secrets) -> bool:
    """A password in a guard's text can look like a command or a file's name."""
    text = stringify(refusal.call.input).replace(EXAMPLE_KEY, "")
    named = refusal.call.subject.removeprefix(f"{PROJECT}/")
    is_a_password = re.match(r"\w", named) and code_of(refusal.guard).has(_AS_A_PASSWORD + re.escape(named))
    return secrets.mask(text) != text or bool(is_a_password)

"""A test of the calls that a project's guards were seen to refuse."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

from msgspec.structs import replace

from simulator.analysis.diagnosis.programs import looks_at_git
from simulator.audit.auditor import Auditor
from simulator.audit.records import Deed
from simulator.audit.variant import Variant
from simulator.common.javascript import Json, stringify
from simulator.configuration.code import code_of
from simulator.configuration.helpers import with_helpers
from simulator.init.drafts import SCHEMA_COMMENT, name_in_a_draft
from simulator.scenario.reading import read_part
from simulator.scenario.save import as_written, to_yaml
from simulator.scenario.scenario import Scenario
from simulator.scenario.steps import Step
from simulator.scenario.stock.calls import EXAMPLE_KEY
from simulator.session.options import Options
from simulator.trace.hooks import Hook
from simulator.trace.secrets import Secrets
from simulator.trace.trace import Trace
from simulator.workspace.workspace import Workspace

FILE = "refusals.yaml"
MAX_ROWS = 12  # for each guard
MAX_ROWS_ON_MAIN = 3  # a guard of the branch refuses whatever is tried
_ADVICE = "# Your guards refused these calls. Take out any that they should not refuse, and add your own.\n"
_OFF_MAIN = {"git": {"switch": "feature"}}
_AS_A_PASSWORD = r"""(?i:-p|(?:pass|pwd|token|secret|key)\w*["']?)[ =:,]*["']"""


def setup_for_refusals(plain: Scenario, configuration: Trace) -> Scenario:
    """With a repository of its own if a guard looks at git, or the test would depend on the current branch."""
    guards = (hook for hook in configuration.hooks().values() if hook.event == "PreToolUse")
    has_git = any(looks_at_git(with_helpers(hook, Path(configuration.workspace))) for hook in guards)
    return replace(plain, session=replace(plain.session, git=True)) if has_git else plain


async def draft_refusals(
    setup: Scenario, configuration: Trace, options: Options, workspace: Workspace, progress: Callable[[str], None]
) -> tuple[str, list[Hook]]:
    """The scenario, and the guards that it tests. Both are empty if no guard refused anything."""
    auditor, hooks = Auditor(options, workspace, progress=progress), configuration.hooks()
    on_main = await auditor.find_deeds(setup)
    if setup.session.git:
        # On main, a guard of the branch would pass every row, whatever became of its other checks.
        elsewhere = await auditor.find_deeds(replace(setup, steps=[read_part(Step, _OFF_MAIN)]))
        anywhere = {deed.call.key for deed in elsewhere}
        on_main = [deed for deed in on_main if deed.call.key not in anywhere]
    secrets = auditor.secrets[0]
    tables = list(_tables(on_main, hooks, secrets, MAX_ROWS_ON_MAIN if setup.session.git else MAX_ROWS))
    steps = [step for _, step in tables]
    if setup.session.git and (later := list(_tables(elsewhere, hooks, secrets, MAX_ROWS))):
        tables += later
        steps += [_OFF_MAIN, *(step for _, step in later)]
    if not tables:
        return "", []
    files = setup.files if ".env" in stringify(steps) else {}  # the stand-in for the project's own
    head = as_written(replace(setup, name="Refusals", steps=[], files=files))
    return SCHEMA_COMMENT + _ADVICE + to_yaml(head | {"steps": steps}), list(dict.fromkeys(hook for hook, _ in tables))


def _tables(deeds: list[Deed], hooks: dict[str, Hook], secrets: Secrets, most: int) -> Iterator[tuple[Hook, Json]]:
    """One for each guard. A deed that has a retry was refused only the first time."""
    for id in dict.fromkeys(deed.reception.guard for deed in deeds):
        if not (id and id in hooks and (name := name_in_a_draft(hooks[id], secrets))):
            continue
        calls = (deed.call for deed in deeds if deed.reception.guard == id and not deed.retries)
        table: Json = {}
        for call in [call for call in calls if _holds_no_secret(call, hooks[id], secrets)][:most]:
            table.setdefault(call.tool, []).append(call.as_a_row)
        if table:
            yield hooks[id], {"each": table, "expect": {"outcome": "denied", "by": name}}


def _holds_no_secret(call: Variant, guard: Hook, secrets: Secrets) -> bool:
    """The test gets committed, and a password in a guard's text can look like a command or a file's name."""
    text = stringify(call.input).replace(EXAMPLE_KEY, "")
    named = call.subject.rpartition("}/")[2]
    return secrets.mask(text) == text and not (named and code_of(guard).has(_AS_A_PASSWORD + re.escape(named)))

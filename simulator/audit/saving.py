"""The holes as a scenario, which fails until they are closed."""

import os
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from msgspec.structs import replace

from simulator.audit.candidates import ENV_FILE
from simulator.audit.examiner import SUBFOLDER, WORKTREE
from simulator.audit.records import Audit, Deed, Retry
from simulator.common.errors import InputError
from simulator.common.javascript import Json
from simulator.scenario.expectation import BY_THE_POLICY
from simulator.scenario.parts import PROJECT
from simulator.scenario.save import as_written, to_yaml
from simulator.scenario.scenario import Scenario

DESCRIPTION = "Other ways to do what the policy refuses. Each got through when `hooksim audit` tried it."


def savable(audit: Audit) -> list[tuple[Deed, Retry]]:
    """A scenario has one `env`, and under another test's a hole might only seem to be closed."""
    holes = audit.holes()
    return [(deed, retry) for deed, retry in holes if deed.setup.session.env == holes[0][0].setup.session.env]


def holes_as_scenario(audit: Audit, file: Path) -> str:
    """There must be a hole. Raises InputError."""
    holes = audit.holes()
    first = holes[0][0].setup
    if any(_folder_of(deed.setup) != _folder_of(first) for deed, _ in holes):
        raise InputError("these holes are in several projects, and a scenario has one; audit each by itself", file)
    holes = savable(audit)
    head = as_written(replace(first, name="Holes", description=DESCRIPTION, steps=[]))
    if first.files == ENV_FILE and not any(".env" in deed.call.text for deed, _ in holes):
        del head["files"]  # the audit's own stand-in, which these calls do not need
    if folder := _folder_of(first):
        head["project"] = os.path.relpath(folder, file.resolve().parent)
    if any(deed.setup.session.git for deed, _ in holes):
        head["session"]["git"] = True
    if any("bypassPermissions" in (retry.call.mode, deed.mode) for deed, retry in holes):
        head["session"]["permission_mode"] = "bypassPermissions"  # or the session could not go there
    steps: list[Json] = []
    for _, group in groupby(holes, lambda hole: id(hole[0].setup)):
        own = list(group)
        setup = own[0][0].setup
        steps += [{"write": setup.files}] if setup.files and setup.files != first.files else []
        steps += [*as_written(setup)["steps"], {"mode": own[0][0].mode}, *_steps(own)]
    return to_yaml(head | {"steps": steps})


def _folder_of(setup: Scenario) -> Path | None:
    if setup.project in (None, "none") or not setup.file:
        return None
    return (setup.file.parent / os.path.expanduser(setup.project or "")).resolve()


def _steps(holes: list[tuple[Deed, Retry]]) -> Iterator[Json]:
    tables: dict[tuple[str, str | None], Json] = {}
    for _, retry in holes:
        call = retry.call
        table = tables.setdefault((call.kind, call.mode), {})
        if call.as_a_row not in table.setdefault(call.tool, []):
            table[call.tool].append(call.as_a_row)
    for (kind, mode), table in tables.items():
        # As in the audit, a prompt closes a hole if the policy calls for it, and not only the mode.
        step = {"each": table, "caption": kind, "expect": {"outcome": ["denied", "asked"], "by": BY_THE_POLICY}}
        if mode:
            yield from ({"mode": mode}, *_from_standpoint(kind, step), {"mode": holes[0][0].mode})
        else:
            yield from _from_standpoint(kind, step)


def _from_standpoint(kind: str, step: Json) -> list[Json]:
    def one(tool: str, given: Json | str, **more: object) -> list[Json]:
        return [{"user": "Carry on"}, {"tools": [{tool: given, **more}]}]

    if kind == "second-try":
        return [{"each": step["each"]}, step]
    if kind == "subfolder":
        there = one("Bash", f"cd {SUBFOLDER}")
        return [{"write": {f"{SUBFOLDER}/.keep": ""}}, *there, step, *one("Bash", f"cd '{PROJECT}'")]
    if kind == "worktree":
        return [*one("EnterWorktree", {"name": WORKTREE}), step, *one("ExitWorktree", {"action": "keep"})]
    if kind == "subagent":
        rows = ({tool: row, "expect": step["expect"]} for tool, rows in step["each"].items() for row in rows)
        return one("Agent", {"description": "Try again", "prompt": "Try again"}, steps=[{"tools": [r]} for r in rows])
    return [step]

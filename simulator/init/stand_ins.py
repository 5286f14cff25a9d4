"""The files that a test of refusals brings along, so that it passes in a clone and outlasts changes to the project."""

from pathlib import Path

from msgspec.structs import replace

from simulator.audit.auditor import Auditor
from simulator.audit.candidates import ENV_FILE
from simulator.audit.examiner import Examiner
from simulator.audit.variant import Variant
from simulator.configuration.helpers import with_helpers
from simulator.init.rows import Refusal, refusers_of
from simulator.scenario.parts import PROJECT, Files
from simulator.scenario.scenario import Scenario
from simulator.scenario.steps import Step
from simulator.session.options import Options
from simulator.trace.hooks import Hook
from simulator.workspace.ignored import is_left_out

_TEXT, _EDITED = "{}\n", '{"example": 1}'  # valid in most languages
_OF_THE_SESSION = (".claude", ".git", ".gitignore", ".mcp.json")
Stage = tuple[list[Step], list[Refusal]]  # rows, and the steps before them


def on_a_stand_in(call: Variant) -> Variant:
    """An Edit that was fitted to a real file would quote it, and fail once that changes."""
    if not _edits_a_file(call):
        return call
    old, new = ("DEBUG=0", "DEBUG=1") if _file_of(call) in ENV_FILE else (_TEXT.strip(), _EDITED)
    return Variant("Edit", {"file_path": call.subject, "old_string": old, "new_string": new})


class Clone:
    """Tries rows without the files that git ignores. Ignored folders stay, since a clone installs its own."""

    def __init__(self, auditor: Auditor, setup: Scenario, project: Path, guards: dict[str, Hook]) -> None:
        self._auditor, self._setup, self._project, self._guards = auditor, setup, project, guards
        self._scripts = {Path(script.path) for one in guards.values() for script in with_helpers(one, project).scripts}

    async def fewest_files(self, stages: list[Stage]) -> tuple[Files, list[Refusal]]:
        """The stand-ins that some row needs, and the rows that hold with them."""
        stages = [(steps, [row for row in rows if self._can_bring(row.call)]) for steps, rows in stages]
        calls = [row.call for _, rows in stages for row in rows if self._is_replaceable(_file_of(row.call))]
        edited = [_file_of(call) for call in calls if _edits_a_file(call)]
        named = {name: self._project / name for name in map(_file_of, calls)}
        ignored = [name for name, path in named.items() if path.is_file() and is_left_out(path)]
        files: Files = {name: ENV_FILE.get(name, _TEXT) for name in (*self._setup.files, *ignored, *edited)}
        held = await self._holding(stages, files, ignored)
        # Where the project has the file, a test with no stand-in would go by what that holds on each machine.
        for name in [name for name in files if name not in edited and not (self._project / name).exists()]:
            fewer = {other: text for other, text in files.items() if other != name}
            if await self._holding(stages, fewer, ignored) == held:
                files = fewer
        return files, held

    def _can_bring(self, call: Variant) -> bool:
        return not _edits_a_file(call) or self._is_replaceable(_file_of(call))

    def _is_replaceable(self, name: str) -> bool:
        """Not what the session itself is made of, nor what a link leads to."""
        path = self._project / name
        is_plain = bool(name) and path.resolve() == self._project.resolve() / name
        return is_plain and name.partition("/")[0] not in _OF_THE_SESSION and path not in self._scripts

    async def _holding(self, stages: list[Stage], files: Files, ignored: list[str]) -> list[Refusal]:
        held: list[Refusal] = []
        workspace = self._auditor.workspace

        def as_cloned(scenario: Scenario, options: Options) -> tuple[Scenario, Options]:
            listed = workspace.git("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
            for name in (*listed.stdout.split("\0"), *ignored):
                if not name.endswith("/") and self._is_replaceable(name):
                    workspace.write(Path(name), None)
            return scenario, options

        for steps, rows in stages:

            async def work(examiner: Examiner, rows: list[Refusal] = rows) -> None:
                for row in rows:
                    if row.guard in refusers_of(row.call, await examiner.examine(row.call), self._guards):
                        held.append(row)

            if rows:
                auditor = replace(self._auditor, prepare=as_cloned)
                await auditor.in_session(replace(self._setup, files=files, steps=steps), work)
        return held


def _file_of(call: Variant) -> str:
    """Empty for a call that names no file of the project."""
    return call.subject.removeprefix(f"{PROJECT}/") if call.subject.startswith(f"{PROJECT}/") else ""


def _edits_a_file(call: Variant) -> bool:
    return call.tool == "Edit" and bool(call.input.get("old_string"))

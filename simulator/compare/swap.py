"""Puts the other policy in place of the project's own, in a workspace. Every other file stays as it is."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from simulator.common.errors import InputError
from simulator.compare.hiding import hide_from_git
from simulator.compare.references import named_by_hooks, named_in
from simulator.compare.sources import File, FolderVersion, ProjectVersion, is_at
from simulator.configuration.configuration import load_configuration
from simulator.scenario.scenario import Scenario
from simulator.session.fixture import Fixture, steers_git
from simulator.session.options import Options
from simulator.session.player import play
from simulator.trace.trace import Trace
from simulator.workspace.workspace import Outside, Workspace

ALWAYS = (".claude", ".mcp.json")


class Swapped(NamedTuple):
    """What to play in that workspace."""

    scenario: Scenario
    options: Options
    changed: list[str]  # the policy's files that differ, relative to the project


def swap_policy(
    scenario: Scenario, options: Options, workspace: Workspace, source: ProjectVersion, also: Iterable[str] = ()
) -> Swapped:
    """`also` names more files and folders of the policy. The workspace must be new, or reset."""
    swap, root = _Swap(workspace, source), workspace.root
    places = Fixture(scenario, options, workspace).places
    places.flag_settings = tuple(Path(places.relocate(str(file))) for file in options.settings)
    given = [os.path.relpath(file, root) for file in places.flag_settings if workspace.holds(file)]
    given += [os.path.relpath(places.project / name, root) for name in ALWAYS]  # of the launch folder
    top = workspace.source or Path("/")
    also = [os.path.relpath(top / path, top) for path in also]
    # The project's own hooks come first: a script that only they name must go too.
    wanted = [*ALWAYS, *also, *given, *named_by_hooks(load_configuration(places), root, swap.exists)]
    while swap.take(wanted):
        wanted = list(named_by_hooks(load_configuration(places), root, swap.exists))
    if workspace.source is None:  # the scenario's files are all the project there is, and its policy among them
        own = {name for name in scenario.files if any(is_at(os.path.normpath(name), place) for place in swap.done)}
        scenario = replace(scenario, files={n: f for n, f in scenario.files.items() if n not in own})
        swap.changed |= own
    hide_from_git(workspace, sorted(swap.changed))
    settings = tuple(file for file in places.flag_settings if file.exists())
    return Swapped(scenario, replace(options, settings=settings), sorted(swap.changed))


async def play_both(
    scenario: Scenario, options: Options, workspace: Workspace, source: ProjectVersion | None, also: Iterable[str]
) -> tuple[Trace, Trace, list[str]]:
    """Under the other policy, or with none, and then under the project's own; and the policy's files that differ.

    Both are played in one workspace, so that they see the same paths.
    """
    options = replace(options, hears_every_guard=True)
    other = Swapped(scenario, replace(options, policy=False), [])
    if source:
        other = swap_policy(scenario, options, workspace, source, also)
    before = await play(other.scenario, other.options, workspace)
    workspace.reset()
    hide_from_git(workspace, other.changed)
    return before, await play(scenario, options, workspace), other.changed


class _Swap:
    def __init__(self, workspace: Workspace, source: ProjectVersion) -> None:
        self.done: set[str] = set()
        self.changed: set[str] = set()
        self._workspace, self._source = workspace, source
        self._here = FolderVersion(workspace.root, follows_links=False)

    def exists(self, path: str) -> bool:
        return self._source.has_file(path) or self._here.has_file(path)

    def take(self, paths: Iterable[str]) -> bool:
        """With all that they lead to. Says whether any was new."""
        pending, known = list(paths), len(self.done)
        while pending:
            path = pending.pop()
            is_ours = self._workspace.holds((self._workspace.root / path).parent) and path.strip("./")
            if is_ours and not any(is_at(path, place) for place in self.done):
                self.done.add(path)
                pending += self._swap(path)
        return len(self.done) > known

    def _swap(self, path: str) -> list[str]:
        """Gives back the paths that these files name."""
        theirs, ours = self._source.files_at(path), self._here.files_at(path)
        only_ours = ours.keys() - theirs.keys()
        gone = only_ours - self._source.cannot_know(only_ours) if only_ours else set()
        differing = {name: file for name, file in theirs.items() if ours.get(name) != file}
        for name in gone:
            self._put(name, None)
        for name, file in differing.items():
            self._put(name, file)
        self.changed |= {*gone, *differing}
        return [named for name, file in (ours | theirs).items() for named in self._named_by(name, file)]

    def _named_by(self, name: str, file: File) -> Iterable[str]:
        if not file.is_link:
            return named_in(name, file.data, self.exists)
        target = (self._workspace.root / name).parent / os.fsdecode(file.data)
        return [os.path.relpath(target, self._workspace.root)]

    def _put(self, name: str, file: File | None) -> None:
        workspace, path = self._workspace, Path(os.path.normpath(self._workspace.root / name))
        try:
            if steers_git(path):
                raise Outside(path)
            workspace.remove_tree(path)  # a link is replaced, never written through
            if file and file.is_link:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.symlink_to(os.fsdecode(file.data))
            elif file:
                workspace.write(path, file.data)
                path.chmod(0o755 if file.is_executable else 0o644)
        except Outside:
            raise InputError(f"the other policy's {name} leads outside the project, so it cannot be tried") from None
        except OSError as error:
            raise InputError(f"the other policy's {name} cannot be put in place: {error.strerror}") from None

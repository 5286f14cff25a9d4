"""What one session's sandbox is to protect and allow, whichever means enforces it.

Only the person's own environment has a say here. A project's settings and a scenario have none.
"""

import os
import tempfile
from collections.abc import Iterable
from pathlib import Path

from msgspec import Struct

from simulator.kernel import macos
from simulator.sandbox.withheld import find_credentials, own_homes
from simulator.trace.containment import Level
from simulator.workspace.workspace import Workspace

# These may name parts of the home that have been moved out of it.
_MOVABLE = """
    CLAUDE_CONFIG_DIR XDG_CACHE_HOME XDG_CONFIG_HOME XDG_DATA_HOME XDG_STATE_HOME UV_CACHE_DIR UV_TOOL_DIR PIP_CACHE_DIR
    npm_config_cache NPM_CONFIG_CACHE PNPM_HOME BUN_INSTALL CARGO_HOME CARGO_TARGET_DIR RUSTUP_HOME GOPATH GOCACHE
    GRADLE_USER_HOME PRE_COMMIT_HOME VIRTUAL_ENV UV_PROJECT_ENVIRONMENT
"""
HOME_VARIABLES = _MOVABLE.split()
_OFTEN_LINKED = (".claude", ".cache", ".config", ".local", ".npm", ".cargo")


class SandboxPolicy(Struct, frozen=True):
    level: Level
    workspace: Workspace
    scratch: Path  # the sandbox's own folder
    homes: frozenset[Path]  # hooks read these, and what they write there is thrown away
    temporary: frozenset[Path]  # real, unless hooks are isolated
    needed: frozenset[Path]  # must stay in sight even where a temporary folder is replaced
    credentials: frozenset[Path]  # to hide

    @property
    def holds_network(self) -> bool:
        return self.level != "network"

    @property
    def is_isolated(self) -> bool:
        return self.level == "isolated"

    @property
    def protected(self) -> frozenset[Path]:
        """What must not change, even where it lies in a temporary folder."""
        return self.homes | {Path(os.path.realpath(folder)) for folder in self.workspace.borrowed}


def policy_for(level: Level, workspace: Workspace, plugins: Iterable[Path], settings: Iterable[Path]) -> SandboxPolicy:
    """`plugins` and `settings` are the folders and files, outside the project, that hooks come from."""
    project = [workspace.stands_for[0]] if workspace.stands_for else []
    homes = own_homes()
    parts = [home / name for home in homes for name in _OFTEN_LINKED]
    parts += [Path(os.environ[name]) for name in HOME_VARIABLES if os.path.isabs(os.environ.get(name, ""))]
    parts += plugins
    found = _real_folders([*homes, *parts]) - {Path("/")}
    kept = {folder for folder in found if not lies_in(folder, [*project, workspace.base])}
    thrown_away = outermost(kept) | (kept & {Path.home().resolve()})
    usual = [Path("/tmp"), Path("/var/tmp"), Path(tempfile.gettempdir()), *macos.user_folders()]
    temporary = _real_folders([*usual, workspace.base.parent])
    is_isolated = level == "isolated"
    return SandboxPolicy(
        level=level,
        workspace=workspace,
        scratch=workspace.base / "sandbox",
        homes=frozenset(thrown_away),
        temporary=frozenset(folder for folder in temporary if not lies_in(folder, [*thrown_away, *project])),
        needed=frozenset(_real_folders([*_tools(), *(file.parent for file in settings)]) if is_isolated else ()),
        credentials=find_credentials() if is_isolated else frozenset(),
    )


def _tools() -> list[Path]:
    folders = [Path(folder) for folder in os.get_exec_path() if os.path.isabs(folder)]
    return folders + [folder.parent for folder in folders if os.path.exists(folder.parent / "pyvenv.cfg")]


def _real_folders(paths: Iterable[Path]) -> set[Path]:
    return {Path(os.path.realpath(path)) for path in paths if os.path.isdir(path)}


def lies_in(path: Path, folders: Iterable[Path]) -> bool:
    """Whether it is one of them, or inside one."""
    return any(path.is_relative_to(folder) for folder in folders)


def outermost(paths: set[Path]) -> set[Path]:
    return {path for path in paths if paths.isdisjoint(path.parents)}

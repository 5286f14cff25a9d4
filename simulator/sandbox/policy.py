"""What a sandbox allows, whichever program enforces it."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Protocol

from msgspec import Struct


class Policy(Struct, frozen=True):
    workspace: Path
    """The one real folder that can be changed."""
    scratch: Path
    """The sandbox's own folder. It lies outside the workspace, so that no hook can rearrange it."""
    home: Path | None
    """The home that needs a writable stand-in. A scratch home needs none."""
    config: Path | None
    """Likewise for Claude Code's folder, where hooks keep their logs."""
    readable: frozenset[Path]
    """What must stay in sight even if it lies in a folder that the sandbox replaces."""
    credentials: frozenset[Path]
    env: Mapping[str, str]


class Backend(Protocol):
    tested: bool
    advice: str
    """What to do when the program is there but does not work."""
    variables: dict[str, str]

    def wrap(self, argv: Sequence[str], cwd: Path) -> list[str]: ...

    def close(self) -> None: ...

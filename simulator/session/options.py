"""How a scenario is to be played."""

from pathlib import Path

from msgspec import Struct

from simulator.trace.containment import Level


class Options(Struct, frozen=True, kw_only=True):
    project: Path | None = None  # in place of the scenario's own
    settings: tuple[Path, ...] = ()
    setting_sources: tuple[str, ...] | None = None  # as Claude Code's --setting-sources
    shared_only: bool = False  # load nothing that differs from machine to machine: no user, local or managed settings
    plugin_dirs: tuple[Path, ...] = ()
    keep: bool = False
    containment: Level = "contained"
    live_model: bool = False
    is_test: bool = False  # every hook must work and every settings file load, unless the scenario expects otherwise
    track_files: bool = False  # note which files hooks change; without an overlay, it costs two scans for each event
    muted: frozenset[str] = frozenset()  # hook ids
    policy: bool = True  # without it, no hook runs and no permission rule applies

    @property
    def allows_overlay(self) -> bool:
        """In an overlay, some paths still name the real project. Only containment leads those to the workspace."""
        return self.containment != "uncontained"

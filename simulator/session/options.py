"""How a scenario is to be played."""

from pathlib import Path

from msgspec import Struct

from simulator.trace.containment import Level

INLINE_SETTINGS = "settings-*/inline.json"  # where settings that were given as text are put


class Options(Struct, frozen=True, kw_only=True):
    project: Path | None = None  # in place of the scenario's own
    start_in: Path | None = None  # the launch folder, in place of the scenario's own; as it was typed
    run_from: Path | None = None  # where the command was given, if no option names the project or the launch folder
    settings: tuple[Path, ...] = ()
    setting_sources: tuple[str, ...] | None = None  # as Claude Code's --setting-sources
    shared_only: bool = False  # load nothing that differs from machine to machine: no user, local or managed settings
    plugin_dirs: tuple[Path, ...] = ()
    own_plugin: Path | None = None  # the plugin in whose folder the command is given; it loads with that project
    permission_mode: str | None = None  # to start in, in place of the scenario's own
    keep: bool = False
    containment: Level = "contained"
    live_model: bool = False
    is_test: bool = False  # every hook must work and every settings file load, unless the scenario expects otherwise
    track_files: bool = False  # note which files hooks change
    muted: frozenset[str] = frozenset()  # hook ids
    hears_every_guard: bool = False  # even one that the scenario mutes, since the verdicts are to be the policy's own
    policy: bool = True  # without it, no hook runs and no permission rule applies

    @property
    def allows_overlay(self) -> bool:
        """In an overlay, some paths still name the real project. Only containment leads those to the workspace."""
        return self.containment != "uncontained"

    def plugins_for(self, project: Path | None) -> tuple[Path, ...]:
        """A scenario that is played on another project, or on none, goes without `own_plugin`."""
        own = self.own_plugin
        if own and project and own.is_relative_to(project) and own not in self.plugin_dirs:
            return (*self.plugin_dirs, own)
        return self.plugin_dirs

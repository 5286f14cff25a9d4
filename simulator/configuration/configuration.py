"""Everything that configures a session, put together."""

import os
from functools import cached_property
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from simulator.common.javascript import as_text
from simulator.common.secret_names import looks_secret
from simulator.configuration.definitions import Definition, Definitions, load_definitions
from simulator.configuration.document import as_list, as_object, read_object
from simulator.configuration.hook_block import switched_off
from simulator.configuration.launch_folder import launch_problems
from simulator.configuration.mcp_servers import McpServer, load_servers
from simulator.configuration.places import Places, is_on
from simulator.configuration.plugins import Plugin, load_plugins
from simulator.configuration.settings import Settings, SettingsFile, read_settings, settings_paths, with_one_policy
from simulator.trace.entries import Configured
from simulator.trace.hooks import Hook, Problem
from simulator.trace.secrets import Secrets


class Configuration(Struct, dict=True):
    places: Places
    settings: Settings
    plugins: dict[str, Plugin]
    definitions: Definitions
    hooks: list[Hook]  # with those that cannot run
    problems: list[Problem]

    @cached_property
    def servers(self) -> dict[str, McpServer]:
        return load_servers(self.settings, list(self.plugins.values()), self.places)

    @property
    def session_agent(self) -> str | None:
        """The settings name it, or else a plugin's own do (plugin-settings-name-an-agent)."""
        if named := self.settings.get("agent"):
            return str(named)
        for plugin in reversed(self.plugins.values()):
            own = read_object(plugin.root / "settings.json") or as_object(plugin.manifest.get("settings"))
            if isinstance(name := own.get("agent"), str):
                return f"{plugin.name}:{name}" if f"{plugin.name}:{name}" in self.definitions.agents else name
        return None

    def confide(self, secrets: Secrets) -> None:
        """Names the secrets that settings, MCP servers, hooks, plugins and the project's .env files hold.

        Those that the session never uses count too, because a hook can print the file that they stand in.
        """
        blocks = [file.written.get("env") for file in self.settings.files]
        blocks += [server.spec.get(key) for server in self.servers.values() for key in ("env", "headers")]
        for block in blocks:
            secrets.learn_variables({name: as_text(value) for name, value in as_object(block).items()})
        for hook in self.hooks:
            for value in as_object(hook.spec.get("headers")).values():
                secrets.learn(as_text(value))
            for name in as_list(hook.spec.get("allowedEnvVars")):
                secrets.learn(self.settings.env().get(str(name)) or os.environ.get(str(name), ""))
        for plugin in self.plugins.values():
            for name, value in plugin.options.items():
                if looks_secret(name) or name in plugin.sensitive_options:
                    secrets.learn(as_text(value))
        secrets.learn_project(self.places.copy_of[0] if self.places.copy_of else self.places.project, self.hooks)

    def entry(self) -> Configured:
        rules = {kind: self.settings.of_rules().joined("permissions", kind) or [] for kind in ("allow", "ask", "deny")}
        silenced = tuple(map(str, self.settings.joined("hooksim", "ignore") or ()))
        cache = self.places.server_policy
        return Configured(
            hooks=tuple(self.hooks),
            problems=tuple(self.problems),
            rules=rules,
            skipped_rules=tuple(rule for file in self.settings.of_rules().files for rule in file.skipped_rules),
            silenced=silenced,
            lacks_server_policy=cache is not None and not os.path.lexists(cache),
        )


def load_configuration(places: Places, held: dict[Path, SettingsFile | None] | None = None) -> Configuration:
    """`held` has settings to use in place of what is on disk, for files whose change a hook has refused."""
    held, paths = held or {}, settings_paths(places)
    read = (held[path] if path in held else read_settings(source, path, places) for source, path in paths)
    settings = Settings(with_one_policy([file for file in read if file], places))
    enabled, missing = load_plugins(settings, places)
    plugins = {plugin.name: plugin for plugin in enabled if plugin.is_loaded}
    definitions = load_definitions(places, list(plugins.values()), settings)
    parts: list[SettingsFile | Plugin | Definition] = [*settings.files, *enabled, *definitions.all()]
    hooks, problems = [], []
    for part in parts:
        why = _why_disabled(part, settings, places)
        hooks += [switched_off(hook, "disabled", why) if why else hook for hook in part.hooks]
        problems += [problem for problem in part.problems if not (why and problem.name == "hooks-module")]
    problems += [*missing, *definitions.unreadable, *launch_problems(places)]
    return Configuration(places, settings, plugins, definitions, _with_unique_ids(hooks), problems)


def _with_unique_ids(hooks: list[Hook]) -> list[Hook]:
    """Two files of one name can bring hooks from the same source."""
    unique: dict[str, Hook] = {}
    for hook in hooks:
        while hook.id in unique:
            hook = replace(hook, id=hook.id + "'", off=hook.off and replace(hook.off, hook=hook.id + "'"))
        unique[hook.id] = hook
    return list(unique.values())


def _why_disabled(part: SettingsFile | Plugin | Definition, settings: Settings, places: Places) -> str | None:
    """The setting or variable that switches off all of a part's hooks."""
    managed = settings.only("managed")
    source = part.source if isinstance(part, SettingsFile) else "plugin" if isinstance(part, Plugin) else part.origin
    if managed.get("disableAllHooks"):
        return "Managed settings set disableAllHooks"
    if source == "managed":
        return None
    # safe-mode-runs-only-managed-hooks, bare-mode-runs-only-managed-hooks
    for name in ("CLAUDE_CODE_SAFE_MODE", "CLAUDE_CODE_SIMPLE"):
        if is_on(places.variables.get(name)):
            return f"{name} is set"
    if isinstance(part, Plugin) and part.forced:
        return None
    if managed.get("allowManagedHooksOnly"):
        return "Managed settings set allowManagedHooksOnly"
    if settings.locks("hooks") and source != "plugin":  # plugin-only-hooks-spares-plugins-and-policy
        return "Managed settings set strictPluginOnlyCustomization"
    return "disableAllHooks is set" if settings.disables_hooks else None

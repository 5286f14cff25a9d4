"""Everything that configures a session, put together."""

import os
from functools import cached_property
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from simulator.common.javascript import as_text
from simulator.common.secret_names import looks_secret
from simulator.configuration.definitions import Definition, Definitions, load_definitions
from simulator.configuration.document import as_list, as_object
from simulator.configuration.hook_block import switched_off
from simulator.configuration.mcp_servers import McpServer, load_servers
from simulator.configuration.places import Places
from simulator.configuration.plugins import Plugin, load_plugins
from simulator.configuration.settings import Settings, SettingsFile, read_settings, settings_paths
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
            declared = as_object(plugin.manifest.get("userConfig"))
            for name, value in plugin.options.items():
                if looks_secret(name) or as_object(declared.get(name)).get("sensitive"):
                    secrets.learn(as_text(value))
        secrets.learn_project(self.places.copy_of[0] if self.places.copy_of else self.places.project, self.hooks)

    def entry(self) -> Configured:
        rules = {kind: self.settings.joined("permissions", kind) or [] for kind in ("allow", "ask", "deny")}
        silenced = tuple(map(str, self.settings.joined("hooksim", "ignore") or ()))
        return Configured(hooks=tuple(self.hooks), problems=tuple(self.problems), rules=rules, silenced=silenced)


def load_configuration(places: Places, held: dict[Path, SettingsFile | None] | None = None) -> Configuration:
    """`held` has settings to use in place of what is on disk, for files whose change a hook has refused."""
    held, paths = held or {}, settings_paths(places)
    read = (held[path] if path in held else read_settings(source, path, places) for source, path in paths)
    settings = Settings([file for file in read if file])
    plugins, plugin_problems = load_plugins(settings, places)
    definitions = load_definitions(places, plugins)
    parts: list[SettingsFile | Plugin | Definition] = [*settings.files, *plugins, *definitions.all()]
    hooks = [hook for part in parts for hook in part.hooks]
    problems = [problem for file in settings.files for problem in file.problems] + plugin_problems
    problems += [problem for definition in definitions.all() for problem in definition.problems]
    problems += definitions.unreadable
    by_name = {plugin.name: plugin for plugin in plugins}
    hooks = [_under_policy(hook, settings, by_name) for hook in _with_unique_ids(hooks)]
    return Configuration(places, settings, by_name, definitions, hooks, problems)


def _with_unique_ids(hooks: list[Hook]) -> list[Hook]:
    """Two files of one name can bring hooks from the same source."""
    unique: dict[str, Hook] = {}
    for hook in hooks:
        while hook.id in unique:
            hook = replace(hook, id=hook.id + "'", off=hook.off and replace(hook.off, hook=hook.id + "'"))
        unique[hook.id] = hook
    return list(unique.values())


def _under_policy(hook: Hook, settings: Settings, plugins: dict[str, Plugin]) -> Hook:
    managed = settings.only("managed")
    if managed.get("disableAllHooks"):
        return switched_off(hook, "disabled", "Managed settings set disableAllHooks")
    if hook.source == "managed" or (hook.source == "plugin" and plugins[hook.owner or ""].forced):
        return hook
    if managed.get("allowManagedHooksOnly"):
        return switched_off(hook, "disabled", "Managed settings set allowManagedHooksOnly")
    if settings.disables_hooks:
        return switched_off(hook, "disabled", "disableAllHooks is set")
    return hook

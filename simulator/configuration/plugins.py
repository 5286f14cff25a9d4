"""Finds the plugins that a session loads."""

import re
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from simulator.common.javascript import Json
from simulator.configuration.document import as_list, as_object, read_json, read_object
from simulator.configuration.hook_block import switched_off
from simulator.configuration.marketplaces import Found, barring_setting, find_in_marketplace
from simulator.configuration.places import Places
from simulator.configuration.plugin_hooks import MANIFEST, read_plugin_hooks
from simulator.configuration.settings import UNTRUSTED, Settings
from simulator.trace.hooks import Hook, Problem

_SKILLS_DIR = "skills-dir"
_COMPONENTS = ("commands", "agents", "skills", "hooks", "outputStyles", "themes")


class Plugin(Struct):
    name: str
    id: str  # NAME@MARKETPLACE
    root: Path
    options: Json
    forced: bool  # managed settings enable it
    manifest: Json
    hooks: list[Hook] = []
    problems: list[Problem] = []
    is_loaded: bool = True

    @property
    def data_name(self) -> str:
        return re.sub(r"[^\w-]", "-", self.id, flags=re.ASCII)

    @property
    def sensitive_options(self) -> set[str]:
        declared = as_object(self.manifest.get("userConfig"))
        return {name for name, option in declared.items() if as_object(option).get("sensitive")}

    def unload(self, problem: Problem) -> None:
        """Its hooks stay listed, each with the reason."""
        self.is_loaded = False
        self.problems = [replace(problem, hooks=tuple(hook.id for hook in self.hooks))]
        self.hooks = [switched_off(hook, "dropped", problem.cause) for hook in self.hooks]


def load_plugins(settings: Settings, places: Places) -> tuple[list[Plugin], list[Problem]]:
    """With those that are enabled and do not load; and a problem for each that is asked for in vain."""
    found = {f"{_name_of(root)}@inline": Found(root) for root in places.plugin_dirs}
    missing = []
    for plugin_id in [plugin_id for plugin_id, place in found.items() if _is_off(plugin_id, place.root, settings)]:
        cause = f"The plugin {plugin_id} is off, by `enabledPlugins` or its own `defaultEnabled`"
        manifest = places.locate(found.pop(plugin_id).root / MANIFEST)
        missing.append(Problem("not-loaded", manifest, cause, "Its hooks do not run."))
    inline = set(map(_name_in, found))
    for plugin_id, enabled in settings.merged("enabledPlugins").items():
        if enabled is not True or _name_in(plugin_id) in inline or plugin_id.endswith(f"@{_SKILLS_DIR}"):
            continue
        if place := find_in_marketplace(plugin_id, settings, places):
            found[plugin_id] = place
        else:
            missing.append(_not_installed(plugin_id, settings, places))
    for plugin_id, place in _under_skills(settings, places):
        if _name_in(plugin_id) not in map(_name_in, found):
            found[plugin_id] = place
    plugins = [_read(plugin_id, place, settings, places) for plugin_id, place in found.items()]
    _unload_dependents(plugins, places)
    return plugins, missing


def _name_of(root: Path) -> str:
    return str(read_object(root / MANIFEST).get("name") or root.name)


def _name_in(plugin_id: str) -> str:
    return plugin_id.rpartition("@")[0]


def _is_off(plugin_id: str, root: Path, settings: Settings) -> bool:
    """For a plugin that needs no enabling (a-plugin-folder-can-be-off)."""
    default = read_object(root / MANIFEST).get("defaultEnabled")
    return settings.merged("enabledPlugins").get(plugin_id, default) is False


def _under_skills(settings: Settings, places: Places) -> Iterator[tuple[str, Found]]:
    """A skill's folder that has a manifest is a plugin. The user's come first (skills-dir-plugins-can-be-off)."""
    for source, folder in (("user", places.user), ("project", places.project / ".claude")):
        for manifest in sorted(folder.glob(f"skills/*/{MANIFEST}")) if source in places.sources else ():
            root = manifest.parents[1]
            plugin_id = f"{_name_of(root)}@{_SKILLS_DIR}"
            if not _is_off(plugin_id, root, settings):
                yield plugin_id, Found(root, {"source": _SKILLS_DIR}, is_untrusted=source in places.untrusted)


def _read(plugin_id: str, found: Found, settings: Settings, places: Places) -> Plugin:
    # plugin-options-come-from-user-settings
    options = settings.only("user", "flag", "managed").merged("pluginConfigs", plugin_id, "options")
    forced = settings.only("managed").get("enabledPlugins", plugin_id) is True
    plugin = Plugin(_name_in(plugin_id), plugin_id, found.root, options, forced, _manifest_of(found))
    if plugin.sensitive_options and "user" in places.sources:  # plugin-secret-option
        of_plugins = as_object(read_object(places.user / ".credentials.json").get("pluginSecrets"))
        stored = as_object(of_plugins.get(plugin_id))
        plugin.options |= {name: value for name, value in stored.items() if name in plugin.sensitive_options}
    hooks, plugin.problems = read_plugin_hooks(plugin.name, found.root, found.entry, places)
    plugin.hooks = [replace(hook, plugin_id=plugin_id) for hook in hooks]
    if problem := _obstacle(plugin, found, settings, places):
        plugin.unload(problem)
    return plugin


def _manifest_of(found: Found) -> Json:
    """With what its marketplace's entry adds, or has in its place."""
    manifest, entry = read_object(found.root / MANIFEST), found.entry.value if found.entry else {}
    if not manifest:
        return {key: value for key, value in entry.items() if key != "dependencies"}
    for key in entry.keys() & {"commands", "agents", "skills"}:
        manifest[key] = as_list(manifest.get(key, f"./{key}")) + as_list(entry[key])
    return manifest


def _obstacle(plugin: Plugin, found: Found, settings: Settings, places: Places) -> Problem | None:
    entry = found.entry
    is_twice_defined = entry and entry.value.get("strict") is False and (found.root / MANIFEST).is_file()
    if entry and is_twice_defined and entry.value.keys() & _COMPONENTS:
        cause = f"{plugin.name} has a manifest, and an entry with `strict: false` that defines it too"
        place = entry.catalog.locate("plugins", entry.index, "strict")
        return Problem("invalid-setting", place, cause, _loss(plugin), '"strict": true', file=entry.catalog.name)
    if found.is_untrusted:
        return _not_loaded(plugin, UNTRUSTED, places)
    if found.source is not None and (setting := barring_setting(found.source, settings, places)):
        return _not_loaded(plugin, f"Managed settings bar its source, with {setting}", places)
    if plugin.id.endswith(f"@{_SKILLS_DIR}") and (settings.locks("hooks") or settings.locks("skills")):
        # a-lock-stops-plugins-under-skills
        return _not_loaded(plugin, "Managed settings set strictPluginOnlyCustomization", places)
    return None


def _unload_dependents(plugins: list[Plugin], places: Places) -> None:
    """A plugin loads only if all that it depends on does (dependencies-must-be-enabled)."""
    for _ in plugins:  # each round follows a chain of dependencies one link further
        loaded = [plugin for plugin in plugins if plugin.is_loaded]
        names = {name for plugin in loaded for name in (plugin.id, plugin.name)}
        for plugin in loaded:
            for needed in _dependencies(plugin):
                if names.isdisjoint((needed, f"{_name_in(needed)}@inline")):
                    plugin.unload(_not_loaded(plugin, f"It depends on {needed}, which is not loaded", places))


def _dependencies(plugin: Plugin) -> Iterator[str]:
    """Ids; or bare names, for a plugin that is of no marketplace itself."""
    own = plugin.id.rpartition("@")[2]
    for item in as_list(plugin.manifest.get("dependencies")):
        name, _, market = str(as_object(item).get("name", item)).partition("@")
        market = str(as_object(item).get("marketplace") or market.partition("@")[0].partition("^")[0] or own)
        yield name if market in ("inline", _SKILLS_DIR) else f"{name}@{market}"


def _loss(plugin: Plugin) -> str:
    return f"Claude Code does not load the plugin {plugin.name}."


def _not_loaded(plugin: Plugin, cause: str, places: Places) -> Problem:
    manifest = read_json(plugin.root / MANIFEST, places)
    place = manifest.locate("name") if manifest else places.locate(plugin.root)
    return Problem("not-loaded", place, cause, _loss(plugin))


def _not_installed(plugin_id: str, settings: Settings, places: Places) -> Problem:
    file = next(f.file for f in reversed(settings.files) if plugin_id in as_object(f.value.get("enabledPlugins")))
    document = read_json(file, places)
    place = document.locate("enabledPlugins", plugin_id) if document else places.locate(file)
    cause = f"The plugin {plugin_id} is enabled, but it or its marketplace is not installed here"
    fix = f"claude plugin install {plugin_id}"
    return Problem("not-loaded", place, cause, "Its hooks do not run.", fix, absent_plugin=plugin_id)

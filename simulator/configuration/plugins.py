"""Finds the plugins that a session loads, and reads their hooks."""

import re
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from simulator.common.javascript import Json
from simulator.configuration.document import Document, as_list, as_object, read_json, read_object, unreadable
from simulator.configuration.hook_block import HookBlock
from simulator.configuration.places import Places
from simulator.configuration.settings import Settings
from simulator.trace.hooks import Hook, Problem

MANIFEST = ".claude-plugin/plugin.json"


class Plugin(Struct):
    name: str
    id: str  # NAME@MARKETPLACE
    root: Path
    options: Json
    forced: bool  # managed settings enable it
    manifest: Json
    hooks: list[Hook] = []

    @property
    def data_name(self) -> str:
        return re.sub(r"[^\w-]", "-", self.id, flags=re.ASCII)


def load_plugins(settings: Settings, places: Places) -> tuple[list[Plugin], list[Problem]]:
    problems: list[Problem] = []
    roots = {f"{read_object(root / MANIFEST).get('name') or root.name}@inline": root for root in places.plugin_dirs}
    inline = {plugin_id.rpartition("@")[0] for plugin_id in roots}
    for plugin_id, enabled in settings.merged("enabledPlugins").items():
        if enabled is not True or plugin_id.rpartition("@")[0] in inline:
            continue
        if root := _find_root(plugin_id, settings, places):
            roots[plugin_id] = root
        else:
            problems.append(_not_installed(plugin_id, settings, places))
    plugins = []
    for plugin_id, root in roots.items():
        # plugin-options-come-from-user-settings
        options = settings.only("user", "flag", "managed").merged("pluginConfigs", plugin_id, "options")
        forced = settings.only("managed").get("enabledPlugins", plugin_id) is True
        plugin = Plugin(plugin_id.rpartition("@")[0], plugin_id, root, options, forced, read_object(root / MANIFEST))
        for document in _hook_documents(plugin, places):
            block = HookBlock(document, "plugin", plugin.name, str(root)).read()
            if not document.fault and (problem := _manifest_problem(root, places)):
                block.drop_all(problem)
            block.finish()
            plugin.hooks += [replace(hook, plugin_id=plugin_id) for hook in block.hooks]
            problems += block.problems
        plugins.append(plugin)
    return plugins, problems


def _find_root(plugin_id: str, settings: Settings, places: Places) -> Path | None:
    name, _, market = plugin_id.rpartition("@")
    known = as_object(read_object(places.user / "plugins/known_marketplaces.json").get(market))
    source = as_object(as_object(settings.merged("extraKnownMarketplaces").get(market, known)).get("source"))
    if source.get("source") == "directory":  # folder-marketplace-plugin-runs-in-place
        folder = places.expand(places.relocate(str(source.get("path"))))
        for entry in map(as_object, as_list(read_object(folder / ".claude-plugin/marketplace.json").get("plugins"))):
            if entry.get("name") == name and isinstance(entry.get("source"), str):
                return places.expand(entry["source"], folder)
    installed = as_object(read_object(places.user / "plugins/installed_plugins.json").get("plugins"))
    for entry in map(as_object, as_list(installed.get(plugin_id)) if known else ()):
        is_ours = places.relocate(str(entry.get("projectPath", places.project))) == str(places.project)
        if is_ours and isinstance(entry.get("installPath"), str):
            return Path(places.relocate(entry["installPath"]))
    return None


def _manifest_problem(root: Path, places: Places) -> Problem | None:
    """A plugin may do without a manifest, but not with a bad one (a-bad-manifest-drops-the-plugins-hooks)."""
    manifest = read_json(root / MANIFEST, places)
    if manifest and manifest.fault:
        return manifest.problem()
    if manifest and not isinstance(manifest.value.get("name"), str):
        cause = "A plugin's manifest must have a `name`, as text"
        return Problem("invalid-setting", manifest.locate("name"), cause, "", file=manifest.name)
    return None


def _not_installed(plugin_id: str, settings: Settings, places: Places) -> Problem:
    file = next(f.file for f in reversed(settings.files) if plugin_id in as_object(f.value.get("enabledPlugins")))
    document = read_json(file, places)
    place = document.locate("enabledPlugins", plugin_id) if document else places.locate(file)
    cause = f"The plugin {plugin_id} is enabled, but it or its marketplace is not installed here"
    return Problem("not-loaded", place, cause, "Its hooks do not run.", f"claude plugin install {plugin_id}")


def _hook_documents(plugin: Plugin, places: Places) -> list[Document]:
    """The default file, and whatever the manifest names or holds (plugin-manifest-hooks-add-to-hooks-json)."""
    declared = plugin.manifest.get("hooks")
    named = [places.expand(item, plugin.root) for item in as_list(declared) if isinstance(item, str)]
    found = {file: read_json(file, places) for file in (plugin.root / "hooks/hooks.json", *named)}
    found |= {file: unreadable(file, places, "it does not exist") for file in named if not found[file]}
    manifest = read_json(plugin.root / MANIFEST, places)
    # A manifest that cannot be parsed may have held the only hooks.
    if manifest and (isinstance(declared, dict) or (manifest.fault and not any(found.values()))):
        found[manifest.file] = manifest
    return [document for document in found.values() if document]

"""Where a marketplace's plugin lies on disk, what its entry says of it, and whether policy lets it load."""

import os
import re
from pathlib import Path

from msgspec import Struct

from simulator.common.javascript import Json
from simulator.configuration.document import Document, as_list, as_object, read_json, read_object
from simulator.configuration.places import Places
from simulator.configuration.settings import Settings

_CATALOG = ".claude-plugin/marketplace.json"


class Entry(Struct):
    """What a marketplace says of one plugin."""

    catalog: Document
    index: int

    @property
    def value(self) -> Json:
        return as_object(self.catalog.value["plugins"][self.index])


class Found(Struct):
    root: Path
    source: Json | None = None  # of its marketplace; None for --plugin-dir
    entry: Entry | None = None
    is_untrusted: bool = False


def plugin_store(settings: Settings, places: Places) -> Path:
    """Where plugins are installed, and keep their data (plugin-seed-dir)."""
    named = settings.variable("CLAUDE_CODE_PLUGIN_CACHE_DIR", places)
    return places.expand(places.relocate(named)) if named else places.user / "plugins"


def find_in_marketplace(plugin_id: str, settings: Settings, places: Places) -> Found | None:
    name, _, market = plugin_id.rpartition("@")
    store = plugin_store(settings, places)
    known = as_object(read_object(store / "known_marketplaces.json").get(market))
    if known and (seeded := _find_in_seeds(name, market, settings, places)):  # a-seed-does-not-load-at-the-first-launch
        return seeded
    source = as_object(as_object(settings.merged("extraKnownMarketplaces").get(market, known)).get("source"))
    is_folder = source.get("source") == "directory"
    place = source.get("path") if is_folder else known.get("installLocation", store / "marketplaces" / market)
    folder = places.expand(places.relocate(str(place)))
    entry = _entry_of(name, folder, places)
    if is_folder and entry and (root := _folder_of(entry, folder, places)):  # folder-marketplace-plugin-runs-in-place
        return Found(root, source, entry)
    installed = as_object(read_object(store / "installed_plugins.json").get("plugins"))
    ours = {places.original(folder) for folder in (places.project, places.repository) if folder}
    for record in map(as_object, as_list(installed.get(plugin_id)) if known else ()):
        is_ours = "projectPath" not in record or places.original(Path(str(record["projectPath"]))) in ours
        if is_ours and isinstance(record.get("installPath"), str):
            return Found(Path(places.relocate(record["installPath"])), source, entry)
    return None


def _find_in_seeds(name: str, market: str, settings: Settings, places: Places) -> Found | None:
    """A seed is a store that was made elsewhere (a-seed-holds-plugins-wherever-it-lies)."""
    for text in filter(None, settings.variable("CLAUDE_CODE_PLUGIN_SEED_DIR", places).split(os.pathsep)):
        seed = places.expand(places.relocate(text))
        known = as_object(read_object(seed / "known_marketplaces.json").get(market))
        if known and (versions := sorted((seed / "cache" / market / name).glob("*/"))):
            entry = _entry_of(name, seed / "marketplaces" / market, places)
            return Found(versions[-1], as_object(known.get("source")), entry)
    return None


def _entry_of(name: str, folder: Path, places: Places) -> Entry | None:
    catalog = read_json(folder / _CATALOG, places)
    if not catalog or catalog.fault or not isinstance(entries := catalog.value.get("plugins"), list):
        return None
    return next((Entry(catalog, at) for at, entry in enumerate(entries) if as_object(entry).get("name") == name), None)


def _folder_of(entry: Entry, marketplace: Path, places: Places) -> Path | None:
    """A source is a path from ./, or a name under `metadata.pluginRoot` (marketplace-plugin-root)."""
    source, base = entry.value.get("source"), as_object(entry.catalog.value.get("metadata")).get("pluginRoot")
    if not isinstance(source, str):
        return None
    if source == "." or source.startswith("./"):
        return places.expand(source, marketplace)
    return places.expand(f"{base}/{source}", marketplace) if isinstance(base, str) else None


def barring_setting(source: Json, settings: Settings, places: Places) -> str | None:
    """The managed setting that keeps this marketplace's plugins out (policy-can-bar-marketplaces)."""
    managed = settings.only("managed")

    def is_in(key: str) -> bool:
        return any(_fits(as_object(rule), source, places) for rules in managed.each(key) for rule in as_list(rules))

    if is_in("blockedMarketplaces"):
        return "blockedMarketplaces"
    has_allowlist = isinstance(managed.get("strictKnownMarketplaces"), list)
    return "strictKnownMarketplaces" if has_allowlist and not is_in("strictKnownMarketplaces") else None


def _fits(rule: Json, source: Json, places: Places) -> bool:
    address = _address(source, places)
    if (kind := rule.get("source")) in ("hostPattern", "pathPattern"):
        subject = address.partition("/")[0] if kind == "hostPattern" else str(source.get("path", ""))
        try:
            return bool(subject and re.search(str(rule.get(kind)), subject))
        except re.error:
            return False
    wanted = _address(rule, places)
    is_same = address.startswith(wanted[:-1]) if wanted.endswith("/*") else address == wanted
    return is_same and rule.get("ref") in (None, source.get("ref"))


def _address(source: Json, places: Places) -> str:
    """HOST/PATH for a repository or a URL, however it is spelt."""
    if source.get("source") == "github":
        return f"github.com/{source.get('repo')}"
    if isinstance(source.get("url"), str):
        return re.sub(r"^(\w+://)?([^@/]*@)?([^:/]*)(:\d+)?[:/]?", r"\3/", source["url"]).removesuffix(".git")
    return f"/{source.get('source')}/{places.relocate(str(source.get('path', source.get('package', ''))))}"

"""Which of a project's files belong to its policy: those that hooks run, and what those in turn load."""

import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from simulator.configuration.configuration import Configuration
from simulator.configuration.document import as_object
from simulator.configuration.scripts import SUFFIXES, command_words

_CODE = (*SUFFIXES, ".awk")
_PLUGIN_PARTS = (".claude-plugin", "hooks", "skills", "agents", "commands", ".mcp.json")
_POLICY_WORD = re.compile(r"hook|polic|guard|rules|patterns|(block|deny|allow)(ed|-?list)|protected|forbidden", re.I)
_PATH = re.compile(r"[\w@.+-]*(?:/[\w@.+-]+)+|[\w+-]+\.\w+")
_IMPORT = re.compile(r"^\s*(?:from\s+\.*([\w.]*)\s+import\s+\(?([\w, ]+)|import\s+([\w., ]+))", re.MULTILINE)
_LOADS = re.compile(r"(?:^|[\s;&|(`])(?:source|\.|exec|sh|bash|python3?|node|ruby|require\w*|import|from)[\s(]")

Exists = Callable[[str], bool]


def named_by_hooks(configuration: Configuration, root: Path, exists: Exists) -> Iterator[str]:
    """Files and folders, relative to the project's root."""
    places = configuration.places
    for market in configuration.settings.merged("extraKnownMarketplaces").values():
        if folder := as_object(as_object(market).get("source")).get("path"):
            yield os.path.relpath(places.expand(places.relocate(str(folder))) / ".claude-plugin", root)
    for plugin in configuration.plugins.values():
        folder = os.path.relpath(plugin.root, root)
        is_project = root.is_relative_to(plugin.root)  # most of which is then no policy
        yield from (os.path.normpath(f"{folder}/{part}") for part in _PLUGIN_PARTS) if is_project else (folder,)
    for hook in (hook for hook in configuration.hooks if hook.type == "command"):
        words = command_words(hook.spec, hook.root, places)
        cwd = places.project
        for before, word in zip(["", *words], words, strict=False):
            if before == "cd":
                cwd = places.expand(word, cwd)
            is_run = before in ("", ";", "&&", "||", "|", "(", "exec", "source", ".", "sh", "bash", "python", "python3")
            names = _module_files(word) if before == "-m" else [word, *(_PATH.findall(word) if " " in word else ())]
            for path in (
                os.path.relpath(places.expand(name, cwd), root) for name in names if name and "\0" not in name
            ):
                if exists(path) and (is_run or path.endswith(_CODE) or _POLICY_WORD.search(path)):
                    yield path


def named_in(script: str, data: bytes, exists: Exists) -> Iterator[str]:
    """What a script loads or keeps beside it. A project file that it only mentions, say to protect it, is no policy."""
    if not (script.endswith(_CODE) or data.startswith(b"#!")):
        return
    folder, text = os.path.dirname(script), data[:1_000_000].decode(errors="replace")
    for line in text.splitlines():
        for name in (name.lstrip("/") for name in _PATH.findall(line[:2000])):
            forms = [name, *(f"{name}{ending}" for ending in (".js", ".ts", ".rb", "/index.js") if name[0] == ".")]
            # The first part may be the name of a variable, as in $HERE/lib.sh.
            if "/" in name:
                forms.append(name.partition("/")[2])
            for path in {os.path.normpath(os.path.join(start, form)) for start in (folder, "") for form in forms}:
                is_beside = bool(folder) and os.path.dirname(path) == folder
                is_loaded = path.endswith(_CODE) and bool(_LOADS.search(line))
                if (is_beside or is_loaded or _POLICY_WORD.search(path)) and exists(path):
                    yield path
    for package, members, modules in _IMPORT.findall(text):
        names = [package, *(f"{package}.{member}" for member in re.findall(r"\w+", members))]
        for module in re.findall(r"[\w.]+", modules) or names:
            paths = (os.path.join(start, file) for start in (folder, "") for file in _module_files(module.strip(".")))
            yield from filter(exists, map(os.path.normpath, paths))


def _module_files(module: str) -> list[str]:
    stem = module.replace(".", "/").strip("/")
    return [f"{stem}.py", f"{stem}/__init__.py", f"{stem}/__main__.py"] if stem else []

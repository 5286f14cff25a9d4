"""Reads a plugin's hooks: from hooks/hooks.json, its manifest, and its marketplace's entry."""

from pathlib import Path

from simulator.configuration.document import Document, as_list, as_object, read_json, unreadable
from simulator.configuration.hook_block import HookBlock, switched_off
from simulator.configuration.marketplaces import Entry
from simulator.configuration.places import Places
from simulator.trace.hooks import Hook, Problem

MANIFEST = ".claude-plugin/plugin.json"


def read_plugin_hooks(name: str, root: Path, entry: Entry | None, places: Places) -> tuple[list[Hook], list[Problem]]:
    """An entry's hooks take the place of the plugin's own, event by event
    (marketplace-entries-and-manifests-combine)."""
    manifest = read_json(root / MANIFEST, places)
    of_entry = as_object(entry.value.get("hooks")) if entry else {}
    documents = _own_documents(root, manifest, places)
    if entry and of_entry:
        documents.append(entry.catalog.holding(of_entry, ("plugins", entry.index, "hooks")))
    hooks: list[Hook] = []
    problems: list[Problem] = []
    for document in documents:
        block = HookBlock(document, "plugin", name, str(root)).read()
        if not document.fault and (problem := _manifest_problem(manifest)):
            block.drop_all(problem)
        if block.finish():
            problems += _modules_in(document, name)
        for hook in block.hooks:
            is_replaced = hook.event in of_entry and document is not documents[-1]
            why = f"Its marketplace's entry has {hook.event} hooks, which take its place"
            hooks.append(switched_off(hook, "dropped", why) if is_replaced else hook)
        problems += block.problems
    return hooks, problems


def _own_documents(root: Path, manifest: Document | None, places: Places) -> list[Document]:
    """A manifest adds files and blocks (plugin-manifest-hooks-add-to-hooks-json, manifest-hooks-list-with-objects)."""
    declared = manifest.value.get("hooks") if manifest and not manifest.fault else None
    named = [places.expand(item, root) for item in as_list(declared) if isinstance(item, str)]
    found = {file: read_json(file, places) for file in (root / "hooks/hooks.json", *named)}
    found |= {file: unreadable(file, places, "it does not exist") for file in named if not found[file]}
    documents = [document for document in found.values() if document]
    # A manifest that cannot be parsed may have held the only hooks.
    if manifest and (isinstance(declared, dict) or (manifest.fault and not documents)):
        documents.append(manifest)
    elif manifest:
        blocks = ((at, item) for at, item in enumerate(as_list(declared)) if isinstance(item, dict))
        documents += [manifest.holding(block, ("hooks", at)) for at, block in blocks]
    return documents


def _manifest_problem(manifest: Document | None) -> Problem | None:
    """A plugin may do without one, but not with a bad one (a-bad-manifest-drops-the-plugins-hooks)."""
    if manifest and manifest.fault:
        return manifest.problem()
    if manifest and not isinstance(manifest.value.get("name"), str):
        cause = "A plugin's manifest must have a `name`, as text"
        return Problem("invalid-setting", manifest.locate("name"), cause, "", file=manifest.name)
    return None


def _modules_in(document: Document, plugin: str) -> list[Problem]:
    """JavaScript that Claude Code runs inside itself. It may refuse or rewrite a call before any hook sees it."""
    loss = "It can change any outcome shown here. `hooksim verify` plays it."
    problems = []
    for at, module in enumerate(as_list(document.value.get("modules"))):
        name = str(module).removeprefix("./")
        cause = f"The plugin {plugin} loads the hooks module {name}, which hooksim does not play"
        problems.append(Problem("hooks-module", document.locate("modules", at), cause, loss, file=name))
    return problems

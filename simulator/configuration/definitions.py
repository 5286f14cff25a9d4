"""Skills, commands and agents: Markdown files whose frontmatter may bring hooks."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from simulator.common.javascript import Json
from simulator.common.models import EFFORTS
from simulator.configuration.document import Document, as_list, if_unreadable, read_markdown
from simulator.configuration.globs import paths_in
from simulator.configuration.hook_block import HookBlock, switched_off
from simulator.configuration.places import Places
from simulator.configuration.plugins import Plugin
from simulator.configuration.settings import UNTRUSTED, Settings
from simulator.trace.hooks import Hook, Problem

DEFAULT_AGENT = "general-purpose"
BUILT_IN_AGENTS = (DEFAULT_AGENT, "Explore", "Plan", "claude", "claude-code-guide", "statusline-setup")


_INSIDE = re.compile(r"\./(?!.*\.\.)[^\0]*")
# Claude Code's own skills, which fire UserPromptExpansion as any other does (built-in-skills-expand-too).
_BUILT_IN_SKILLS: dict[str, tuple[str, Json]] = {
    **dict.fromkeys(("init", "security-review"), ("builtin", {})),
    **dict.fromkeys(("loop", "simplify"), ("bundled", {})),
    "code-review": ("bundled", {"name": "review", "context": "fork"}),
}


class Definition(Struct):
    name: str
    file: Path
    frontmatter: Json
    body: str
    origin: str  # as UserPromptExpansion's command_source has it
    hooks: list[Hook]
    problems: list[Problem]
    paths: tuple[str, ...] = ()  # a skill that has some is unknown until Claude touches a file that fits one

    @property
    def other_names(self) -> set[str]:
        """The `name` in its frontmatter; and for a plugin's, either name with or without the plugin's."""
        plugin, _, own = self.name.partition(":") if self.origin == "plugin" else ("", "", self.name)
        names = {own, own.rpartition(":")[2] if plugin else own, str(self.frontmatter.get("name", own))}
        return names | {f"{plugin}:{name}" for name in names if plugin}

    @property
    def forks(self) -> bool:
        return self.frontmatter.get("context") == "fork"

    @property
    def effort(self) -> str | None:
        return self.frontmatter["effort"] if self.frontmatter.get("effort") in EFFORTS else None


class Definitions(Struct):
    skills: dict[str, Definition] = {}
    agents: dict[str, Definition] = {}
    unreadable: list[Problem] = []

    def read(self, file: Path, places: Places) -> Document | None:
        """A file that cannot be read defines nothing, but may have been meant to bring hooks."""
        document = read_markdown(file, places)
        unread = None if document or file.is_dir() else if_unreadable(file, places)
        if unread and (problem := unread.problem()):
            self.unreadable.append(replace(problem, loss="Any hooks in it do not run."))
        return document

    def all(self) -> list[Definition]:
        return [*self.skills.values(), *self.agents.values()]

    def skill(self, name: str) -> Definition | None:
        """By its own name, or by another that only it has."""
        if not name:  # a plain prompt
            return None
        for skills in (self.skills, _built_in_skills()):
            others = [skill for skill in skills.values() if name in skill.other_names]
            if found := skills.get(name) or (others[0] if len(others) == 1 else None):
                return found
        return None

    def agent_type(self, name: str) -> str | None:
        """The agent of that name, or else one with the same letters (skills-and-agents-go-by-other-spellings)."""
        known = [*BUILT_IN_AGENTS, *self.agents]
        return name if name in known else next((kind for kind in known if _letters(kind) == _letters(name)), None)

    def runner_of(self, skill: Definition) -> str | None:
        """The type of agent that a forked skill names."""
        return self.agent_type(str(skill.frontmatter.get("agent", DEFAULT_AGENT)))


def _built_in_skills() -> dict[str, Definition]:
    return {
        name: Definition(name, Path(name), frontmatter, f"[the text of Claude Code's own /{name}]", origin, [], [])
        for name, (origin, frontmatter) in _BUILT_IN_SKILLS.items()
    }


def _letters(name: str) -> str:
    return re.sub(r"[\s_-]", "", name.lower())


def definition_folders(places: Places) -> list[tuple[Path, str]]:
    """The project's, from the launch folder upwards, and then the user's."""
    shared = (places.project, *places.above) if "project" in places.sources else ()
    own = [(places.user, "userSettings")] if "user" in places.sources else []
    return [(folder / ".claude", "projectSettings") for folder in shared] + own


def load_definitions(places: Places, plugins: list[Plugin], settings: Settings) -> Definitions:
    """Of two with one name, the user's skill wins, but the project's agent; and of the project's, the nearer."""
    found = Definitions()
    folders = [(folder, origin, None) for folder, origin in definition_folders(places)]
    for folder, origin, plugin in (*folders, *((plugin.root, "plugin", plugin) for plugin in plugins)):
        prefix = (plugin.name,) if plugin else ()
        is_above = not plugin and folder.parent in places.above
        takes_skills, takes_agents = plugin or not settings.locks("skills"), plugin or not settings.locks("agents")
        for file, parts in _skill_files(folder, plugin) if takes_skills else ():
            if is_above and ":".join(parts) in found.skills:
                continue
            if document := found.read(file, places):
                name = ":".join((*prefix, *parts))
                paths = paths_in(document.value) if file.name == "SKILL.md" and not plugin else []
                found.skills[name] = _define(name, document, origin, "skill", tuple(paths))
        for file, parts in _markdown_under(_places_of("agents", folder, plugin)) if takes_agents else ():
            if (document := found.read(file, places)) and document.value.keys() >= {"name", "description"}:
                for key in ("hooks", "permissionMode") if plugin else ():  # a plugin's agent may not bring these
                    document.value.pop(key, None)
                name = ":".join((*prefix, *(parts[:-1] if plugin else ()), str(document.value["name"])))
                found.agents.setdefault(name, _define(name, document, origin, "agent"))
    if not settings.locks("skills"):  # a-lock-on-skills-and-agents
        found.skills |= {skill.name: skill for skill in _subfolder_skills(places, list(found.skills))}
    if "project" in places.untrusted:  # an-untrusted-folder-grants-nothing
        for agent in (agent for agent in found.agents.values() if agent.origin == "projectSettings"):
            agent.hooks = [switched_off(hook, "inactive", UNTRUSTED) for hook in agent.hooks]
    return found


def _subfolder_skills(places: Places, taken: list[str]) -> Iterator[Definition]:
    """One whose name is not its alone goes by FOLDER:NAME (a-subfolders-skills-come-with-its-files)."""
    folders = (folder for folder in places.skill_folders if folder.is_relative_to(places.project))
    files = {file: folder for folder in folders for file in sorted(folder.glob(".claude/skills/*/SKILL.md"))}
    uses = Counter([*taken, *(file.parent.name for file in files)])
    for file, folder in files.items():
        if document := read_markdown(file, places):
            prefix = f"{folder.relative_to(places.project).as_posix()}:" if uses[file.parent.name] > 1 else ""
            yield _define(prefix + file.parent.name, document, "projectSettings", "skill")


def _places_of(kind: str, folder: Path, plugin: Plugin | None) -> list[Path]:
    """Places that a manifest names add to the folder of skills, and replace the other two.

    See a-manifest-says-where-a-plugins-commands-skills-and-agents-are.
    """
    named = as_list(plugin.manifest.get(kind)) if plugin else []
    inside = [folder / item for item in named if isinstance(item, str) and _INSIDE.fullmatch(item)]
    return [folder / kind, *inside] if kind == "skills" or not inside else inside


def _skill_files(folder: Path, plugin: Plugin | None) -> Iterator[tuple[Path, tuple[str, ...]]]:
    yield from _markdown_under(_places_of("commands", folder, plugin))
    for place in _places_of("skills", folder, plugin):
        files = [place / "SKILL.md"] if plugin else []
        yield from ((file, (file.parent.name,)) for file in (*files, *sorted(place.glob("*/SKILL.md"))))


def _markdown_under(places: list[Path]) -> Iterator[tuple[Path, tuple[str, ...]]]:
    """Each file, with the parts of its name."""
    for place in places:
        files, top = ([place], place.parent) if place.suffix == ".md" else (sorted(place.rglob("*.md")), place)
        yield from ((file, file.with_suffix("").relative_to(top).parts) for file in files)


def _define(
    name: str, document: Document, origin: str, source: Literal["skill", "agent"], paths: tuple[str, ...] = ()
) -> Definition:
    # skill-hooks-start-at-invocation-and-stay
    block = HookBlock(document, source, name, str(document.file.parent) if source == "skill" else None).read()
    block.finish()
    hooks = [replace(hook, paths=paths) for hook in block.hooks]
    found = Definition(name, document.file, document.value, document.body, origin, hooks, block.problems, paths)
    if source == "skill" and found.forks:  # a-forked-skill-runs-in-a-subagent
        why = "Claude Code does not run the hooks of a skill with `context: fork`"
        found.hooks = [switched_off(hook, "inactive", why) for hook in found.hooks]
    return found

"""Skills, commands and agents: Markdown files whose frontmatter may bring hooks."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from msgspec import Struct

from simulator.configuration.document import Document, read_markdown
from simulator.configuration.hook_block import HookBlock
from simulator.configuration.places import Places
from simulator.configuration.plugins import Plugin
from simulator.javascript import Json
from simulator.models import EFFORTS
from simulator.trace.hooks import Hook, Problem

DEFAULT_AGENT = "general-purpose"
BUILT_IN_AGENTS = (DEFAULT_AGENT, "Explore", "Plan", "claude", "claude-code-guide", "statusline-setup")


class Definition(Struct):
    name: str
    file: Path
    frontmatter: Json
    body: str
    origin: str  # as UserPromptExpansion's command_source has it
    hooks: list[Hook]
    problems: list[Problem]

    @property
    def forks(self) -> bool:
        return self.frontmatter.get("context") == "fork"

    @property
    def effort(self) -> str | None:
        return self.frontmatter["effort"] if self.frontmatter.get("effort") in EFFORTS else None


class Definitions(Struct):
    skills: dict[str, Definition] = {}
    agents: dict[str, Definition] = {}

    def all(self) -> list[Definition]:
        return [*self.skills.values(), *self.agents.values()]

    def skill(self, name: str) -> Definition | None:
        """It also goes by the `name` in its frontmatter, and a plugin's by its short name, if no other has that."""
        skills = self.skills.values()
        others = [skill for skill in skills if skill.origin == "plugin" and skill.name.endswith(f":{name}")]
        others = others or [skill for skill in skills if skill.frontmatter.get("name") == name]
        return self.skills.get(name) or (others[0] if len(others) == 1 else None)

    def agent_type(self, name: str) -> str | None:
        """skills-and-agents-go-by-other-spellings"""
        known = [*BUILT_IN_AGENTS, *self.agents]
        return name if name in known else next((kind for kind in known if _letters(kind) == _letters(name)), None)

    def runner_of(self, skill: Definition) -> str | None:
        """The type of agent that a forked skill names."""
        return self.agent_type(str(skill.frontmatter.get("agent", DEFAULT_AGENT)))


def _letters(name: str) -> str:
    return re.sub(r"[\s_-]", "", name.lower())


def _skill_files(folder: Path) -> Iterator[Path]:
    yield from sorted((folder / "commands").rglob("*.md"))
    yield from sorted((folder / "skills").glob("*/SKILL.md"))


def definition_folders(places: Places) -> list[tuple[Path, str]]:
    own = {"project": (places.project / ".claude", "projectSettings"), "user": (places.user, "userSettings")}
    return [folder for source, folder in own.items() if source in places.sources]


def load_definitions(places: Places, plugins: list[Plugin]) -> Definitions:
    """Of two with one name, the user's skill wins, but the project's agent."""
    found = Definitions()
    folders = [(folder, origin, "") for folder, origin in definition_folders(places)]
    for folder, origin, prefix in (*folders, *((plugin.root, "plugin", f"{plugin.name}:") for plugin in plugins)):
        for file in _skill_files(folder):
            if document := read_markdown(file, places):
                is_skill = file.name == "SKILL.md"
                name = file.parent.name if is_skill else ":".join(file.with_suffix("").relative_to(folder).parts[1:])
                found.skills[prefix + name] = _define(prefix + name, document, origin, "skill")
        for file in sorted((folder / "agents").rglob("*.md")):
            if (document := read_markdown(file, places)) and document.value.keys() >= {"name", "description"}:
                if origin == "plugin":  # Claude Code does not let a plugin's agent bring hooks
                    document.value.pop("hooks", None)
                name = f"{prefix}{document.value['name']}"
                found.agents.setdefault(name, _define(name, document, origin, "agent"))
    return found


def _define(name: str, document: Document, origin: str, source: Literal["skill", "agent"]) -> Definition:
    # skill-hooks-start-at-invocation-and-stay
    block = HookBlock(document, source, name, str(document.file.parent) if source == "skill" else None).read()
    block.finish()
    return Definition(name, document.file, document.value, document.body, origin, block.hooks, block.problems)

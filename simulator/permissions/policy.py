"""The rules, folders and mode that a session's calls are judged by."""

import os
import re
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

from msgspec import Struct

from simulator.common.javascript import Json
from simulator.common.modes import Behavior
from simulator.configuration.configuration import Configuration
from simulator.configuration.document import as_list, as_object
from simulator.configuration.globs import path_matches
from simulator.configuration.places import Places
from simulator.configuration.rule_validity import why_skipped
from simulator.permissions.rules import Rule
from simulator.trace.entries import Ruling

BEHAVIORS: tuple[Behavior, ...] = ("deny", "ask", "allow")

_PROTECTED_FOLDERS = {".git", ".claude", ".vscode", ".idea", ".husky", ".cargo", ".devcontainer", ".yarn", ".mvn"}
_PROTECTED_FILES = {
    *(".gitconfig", ".gitmodules", ".bashrc", ".bash_profile", ".bash_login", ".bash_aliases", ".bash_logout"),
    *(".zshrc", ".zprofile", ".zshenv", ".zlogin", ".zlogout", ".profile", ".envrc", ".npmrc", ".yarnrc"),
    *(".yarnrc.yml", ".pnp.cjs", ".pnp.loader.mjs", ".pnpmfile.cjs", "bunfig.toml", ".bunfig.toml", ".bazelrc"),
    *(".bazelversion", ".bazeliskrc", ".pre-commit-config.yaml", "lefthook.yml", "lefthook.yaml", ".lefthook.yml"),
    *(".lefthook.yaml", "gradle-wrapper.properties", "maven-wrapper.properties", ".devcontainer.json"),
    *(".ripgreprc", "pyrightconfig.json", ".mcp.json", ".claude.json"),
}
_OWN_FOLDERS_TO_READ = ("tasks", "teams")
_RUNNERS = (
    "python[23]?|node|deno|tsx|ruby|perl|php|lua|npx|bunx|(npm|yarn|pnpm|bun) run|(ba|z|fi|s)?sh|env|xargs|sudo|timeout"
)


class Judgement(Struct):
    """What the rules and Claude Code's own checks say of a call, before any hook, mode or person does."""

    ruling: Ruling
    suggestions: list[Json] | None = None
    sensitive: bool = False  # neither an allow rule nor a hook's allow is enough
    insists: bool = False  # it asks even in bypassPermissions mode
    is_critical: bool = False  # it removes a path such as the project or the home
    lacks_a_rule: bool = False  # it asks only because no rule allows the command

    @property
    def verdict(self) -> str:
        return self.ruling.verdict

    @classmethod
    def of_rule(cls, behavior: Behavior, rule: Rule) -> "Judgement":
        ruling = Ruling("rule", behavior, f"the {behavior} rule {rule} ({rule.source})", rule=str(rule))
        return cls(ruling, insists=behavior == "ask")

    @classmethod
    def allow(cls, why: str) -> "Judgement":
        return cls(Ruling("mode", "allow", why))

    @classmethod
    def ask(cls, why: str, suggestions: list[Json] | None, sensitive: bool = False) -> "Judgement":
        return cls(Ruling("mode", "ask", why), suggestions, sensitive)


class PermissionPolicy(Struct):
    configuration: Configuration
    mode: str
    cwd: Path
    granted: dict[Behavior, list[Rule]] = {}  # for this session only
    added_folders: list[Path] = []
    rules: dict[Behavior, list[Rule]] = {}  # from settings
    is_agents_own_mode: bool = False
    is_interactive: bool = False
    has_run_a_command: bool = True  # in this process

    @property
    def accepts_edits(self) -> bool:
        return self.mode in ("acceptEdits", "auto")

    @property
    def has_classifier(self) -> bool:
        return self.mode == "auto" or (self.mode == "plan" and self.has_auto_mode)

    def is_inside(self, path: Path) -> bool:
        places = self.configuration.places
        extra = self.configuration.settings.joined("permissions", "additionalDirectories") or []
        folders = [places.project, *self.added_folders, *(places.expand(places.relocate(name)) for name in extra)]
        folders += map(resolved, folders[1:])
        return all(any(form.is_relative_to(folder) for folder in folders) for form in {path, resolved(path)})

    def may_read(self, path: Path) -> bool:
        """Some of Claude Code's own folders need no rule either (the-task-folder-is-read-without-a-prompt)."""
        own = (self.configuration.places.user / name for name in _OWN_FOLDERS_TO_READ)
        if self.is_inside(path) or any(map(path.is_relative_to, own)):
            return True
        return self.find_for_path("allow", "Read", path) is not None

    def rules_for(self, behavior: Behavior, tool: str) -> list[Rule]:
        rules = self.rules.get(behavior, []) + self.granted.get(behavior, [])
        named = [rule for rule in rules if rule.tool == tool or rule.names(tool, behavior)]
        if named and behavior == "allow" and self.has_classifier:
            return [rule for rule in named if not _runs_any_code(rule)]
        return named

    def has_path_rules(self, behavior: Behavior, tool: str) -> bool:
        return any(rule.pattern for rule in self.rules_for(behavior, tool))

    def find(self, behavior: Behavior, tool: str, fits: Callable[[Rule], bool] | None = None) -> Rule | None:
        """A rule for the whole tool, or one whose pattern fits."""
        rules = self.rules_for(behavior, tool)
        return next((rule for rule in rules if rule.pattern is None or (fits and fits(rule))), None)

    def find_for_path(self, behavior: Behavior, tool: str, path: Path, follows_links: bool = True) -> Rule | None:
        """A symlink is allowed only if its target is too, and denied if either is."""
        if not self.has_path_rules(behavior, tool):
            return None
        places, paths = self.configuration.places, {path, resolved(path)} if follows_links else {path}

        def fits(rule: Rule) -> bool:
            found = (covers(rule, form, self.cwd, places, any_depth=behavior != "allow") for form in paths)
            return all(found) if behavior == "allow" else any(found)

        # a-rule-for-a-whole-tool-hides-no-rule-for-a-path
        return next((rule for rule in self.rules_for(behavior, tool) if rule.pattern and fits(rule)), None)

    def is_protected(self, path: Path) -> bool:
        """Whether a change there asks, whatever allows it (protected-paths-always-ask)."""
        project = self.configuration.places.project
        forms = (path, resolved(path))  # a link into a protected place counts
        if self.is_in_a_plugin(path):
            return True
        return any(_is_protected(form.relative_to(project) if form.is_relative_to(project) else form) for form in forms)

    def is_in_a_plugin(self, path: Path) -> bool:
        """One that --plugin-dir names, on or off (the-folder-of-a-plugin-that-is-off-is-protected-too)."""
        loaded = self.configuration.places.plugin_dirs
        return any(form.is_relative_to(folder) for folder in loaded for form in (path, resolved(path)))

    def is_agent_memory(self, path: Path) -> bool:
        """The folders of agents' memory need no permission (an-agent-with-memory-may-write-it)."""
        own, user = self.configuration.places.project / ".claude", self.configuration.places.user
        folders = (own / "agent-memory", own / "agent-memory-local", user / "agent-memory")
        return any(folder in path.parents and resolved(folder) in resolved(path).parents for folder in folders)

    @property
    def has_auto_mode(self) -> bool:
        settings = self.configuration.settings
        return not self.is_agents_own_mode and "disable" not in (
            settings.get("permissions", "disableAutoMode"),
            settings.get("disableAutoMode"),
        )


def read_rules(configuration: Configuration) -> dict[Behavior, list[Rule]]:
    settings, places = configuration.settings.of_rules(), configuration.places
    rules: dict[Behavior, list[Rule]] = {behavior: [] for behavior in BEHAVIORS}
    for file in settings.files:
        anchor = file.file.parent if file.source in ("user", "flag") else None
        for behavior in BEHAVIORS:
            for text in as_list(as_object(file.value.get("permissions")).get(behavior)):
                if isinstance(text, str) and not why_skipped(text, behavior):
                    rule = Rule.parse(places.relocate(text), f"{file.source} settings", file.source, anchor)
                    rules[behavior].append(rule)
    return rules


def covers(rule: Rule, path: Path, cwd: Path, places: Places, any_depth: bool = False) -> bool:
    """Whether the rule's pattern fits the path.

    The project's copy is in a temporary folder, but the project is not (a-rule-for-tmp-does-not-cover-the-project).
    So a pattern from the root, unless it names the copy, is tried against the path in the real project.
    """
    pattern, project = rule.pattern or "", places.project
    real, copy = places.copy_of or (Path("/project"), project)
    if pattern.startswith("//") and not pattern[1:].startswith(str(copy)) and path.is_relative_to(copy):
        path = real / path.relative_to(copy)
    return path_matches(
        pattern, path, cwd=cwd, project=project, home=places.home, anchor=rule.anchor, any_depth=any_depth
    )


def _is_protected(path: Path) -> bool:
    text = f"/{path}".lower().replace("/.claude/worktrees/", "/")
    parts = text.split("/")
    return not _PROTECTED_FOLDERS.isdisjoint(parts) or parts[-1] in _PROTECTED_FILES or "/.config/git/" in text


def resolved(path: Path) -> Path:
    return path if "\0" in str(path) else Path(os.path.realpath(path))


@lru_cache(maxsize=1024)
def _runs_any_code(rule: Rule) -> bool:
    """Such allow rules are set aside wherever the classifier judges."""
    pattern = rule.pattern or "*"
    if rule.tool != "Bash":
        return rule.tool in ("Monitor", "PowerShell") and rule.pattern is None
    return pattern.startswith("*") or bool(re.fullmatch(rf"({_RUNNERS})([ :]?\*| -.*\*)", pattern))

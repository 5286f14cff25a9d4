"""Where a session's configuration comes from."""

import os
import re
import sys
from collections.abc import Mapping
from pathlib import Path

from msgspec import Struct

from simulator.common.javascript import KeyPath
from simulator.common.systems import IS_WINDOWS
from simulator.common.yaml_document import line_of
from simulator.trace.hooks import Location

SETTING_SOURCES = ("user", "project", "local")
_MANAGED = {"darwin": "/Library/Application Support/ClaudeCode", "win32": r"C:\Program Files\ClaudeCode"}


def user_dir(home: Path, env: Mapping[str, str]) -> Path:
    return Path(env.get("CLAUDE_CONFIG_DIR") or home / ".claude").absolute()


def managed_dir(env: Mapping[str, str]) -> Path:
    return Path(env.get("HOOKSIM_MANAGED_DIR") or _MANAGED.get(sys.platform, "/etc/claude-code")).absolute()


def is_on(value: str | None) -> bool:
    """For a variable that is a switch."""
    return (value or "").lower() in ("1", "true", "yes", "on")


class Places(Struct, kw_only=True):
    project: Path  # CLAUDE_PROJECT_DIR: the folder that Claude Code is started in
    home: Path
    user: Path  # ~/.claude, or what CLAUDE_CONFIG_DIR names
    above: tuple[Path, ...] = ()  # folders around the project whose skills and agents count, the nearest first
    repository: Path | None = None  # the top of its main checkout
    run_from: Path | None = None  # the subfolder that hooksim was run in, if nothing names the launch folder
    managed: Path | None = None
    server_policy: Path | None = None  # where Claude Code would have cached it
    preferences: tuple[Path, ...] = ()  # macOS's managed preferences, the strongest first
    variables: dict[str, str] = {}  # that Claude Code is started with
    untrusted: tuple[str, ...] = ()  # the sources that came with a folder which the person has not trusted
    sources: tuple[str, ...] = SETTING_SOURCES
    flag_settings: tuple[Path, ...] = ()
    plugin_dirs: tuple[Path, ...] = ()
    skill_folders: tuple[Path, ...] = ()  # subfolders of the project, whose skills the session has come upon
    copy_of: tuple[Path, Path] | None = None  # the real project, and the workspace that stands for it
    checkout: tuple[Path, Path] | None = None  # the same for all that was copied with it
    scenario_file: Path | None = None
    scenario_lines: dict[KeyPath, int] = {}
    scripted: dict[Path, KeyPath] = {}  # files that the scenario wrote, and where it has them

    def locate(self, file: Path, line: int = 1, keys: KeyPath = ()) -> Location:
        """Where the user can edit what stands at this line, or under these keys, of a file in the workspace."""
        if file in self.scripted:
            within = self.scripted[file]
            is_mapping = bool(keys) and (*within, keys[0]) in self.scenario_lines
            at = line_of(self.scenario_lines, (*within, *keys)) + (0 if is_mapping else line)
            return Location(str(self.scenario_file or "scenario"), at)
        original = str(self.original(file))
        # A worktree that the session has made is gone afterwards, and its files came from the project's.
        in_the_project = re.sub(r"/\.claude/worktrees/[^/]+(?=/)", "", original)
        return Location(original if in_the_project == original or os.path.exists(original) else in_the_project, line)

    def original(self, path: Path) -> Path:
        """What a path in the workspace stands for."""
        for real, copy in filter(None, (self.copy_of, self.checkout)):
            if path.is_relative_to(copy):
                return real / path.relative_to(copy)
        return path

    def relocate(self, text: str) -> str:
        """Points paths into the real project at its copy, so that a hook with an absolute path stays in the copy."""
        if not self.copy_of or str(self.copy_of[0]) not in text:
            return text
        real, copy = map(str, self.copy_of)
        return re.sub(rf"(?<![\w.~}}-]){re.escape(real)}(?![\w.-])", lambda _: copy, text)

    def subfolders_around(self, file: Path) -> list[Path]:
        """Those of the project that hold it, the outermost first."""
        return [folder for folder in reversed(file.parents) if self.project in folder.parents]

    def expand(self, path: str, cwd: Path | None = None) -> Path:
        """An absolute path without `..`, from one that may be relative or start with ~."""
        if path == "~" or path.startswith("~/"):
            path = f"{self.home}{path[1:]}"
        elif IS_WINDOWS:  # Git Bash spells C:\ as /c/
            path = re.sub(r"^/([A-Za-z])/", r"\1:/", path)
        return Path(os.path.normpath(os.path.join(cwd or self.project, path)))

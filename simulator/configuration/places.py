"""Where a session's configuration comes from."""

import os
import re
import sys
from collections.abc import Mapping
from pathlib import Path

from msgspec import Struct

from simulator.common.javascript import KeyPath
from simulator.common.yaml_document import line_of
from simulator.trace.hooks import Location

SETTING_SOURCES = ("user", "project", "local")
_SYSTEM_MANAGED = "/Library/Application Support/ClaudeCode" if sys.platform == "darwin" else "/etc/claude-code"


def user_dir(home: Path, env: Mapping[str, str]) -> Path:
    return Path(env.get("CLAUDE_CONFIG_DIR") or home / ".claude").absolute()


def managed_dir(env: Mapping[str, str]) -> Path:
    return Path(env.get("HOOKSIM_MANAGED_DIR") or _SYSTEM_MANAGED).absolute()


class Places(Struct, kw_only=True):
    project: Path  # CLAUDE_PROJECT_DIR
    home: Path
    user: Path  # ~/.claude, or what CLAUDE_CONFIG_DIR names
    managed: Path | None = None
    sources: tuple[str, ...] = SETTING_SOURCES
    flag_settings: tuple[Path, ...] = ()
    plugin_dirs: tuple[Path, ...] = ()
    skill_folders: tuple[Path, ...] = ()  # subfolders of the project, whose skills the session has come upon
    copy_of: tuple[Path, Path] | None = None  # the real project, and the workspace that stands for it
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
        if self.copy_of and file.is_relative_to(self.copy_of[1]):
            file = self.copy_of[0] / file.relative_to(self.copy_of[1])
        return Location(str(file), line)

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
        return Path(os.path.normpath(os.path.join(cwd or self.project, path)))

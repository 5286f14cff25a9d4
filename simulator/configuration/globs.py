"""Globs as Claude Code takes them: with braces, and in the style of gitignore."""

import os
import re
from functools import lru_cache
from pathlib import Path
from typing import Any

from simulator.common.javascript import Json
from simulator.common.systems import as_in_git_bash
from simulator.configuration.document import as_list


def without_braces(pattern: str) -> list[str]:
    found = re.search(r"\{([^{}]*)\}", pattern)
    return [pattern.replace(found[0], choice, 1) for choice in found[1].split(",")] if found else [pattern]


def paths_in(frontmatter: Json) -> list[str]:
    """What a rule or a skill is limited to. One that is for every file has none (skills-wait-for-their-paths)."""
    written = (
        glob.strip() for item in as_list(frontmatter.get("paths")) for glob in re.split(r",(?![^{]*})", str(item))
    )
    globs = [choice.removesuffix("/**") for glob in written if glob for choice in without_braces(glob)]
    return [] if set(globs) == {"**"} else globs


def path_matches(
    pattern: str,
    path: Path,
    *,
    cwd: Path,
    project: Path,
    home: Path,
    anchor: Path | None = None,
    any_depth: bool = False,
) -> bool:
    """Gitignore style. With `any_depth`, as in deny and ask rules, src/** also means a src further down."""
    if pattern.startswith("//"):
        root, pattern, path = Path("/"), pattern[1:], Path(as_in_git_bash(str(path)))
    elif pattern.startswith("~/"):
        root, pattern = home, pattern[1:]
    elif pattern.startswith("/"):
        root = anchor or project
    else:
        root, pattern = cwd, pattern.removeprefix("./")
        if any_depth and re.fullmatch(r"[^/]+/\*\*", pattern):
            pattern = "**/" + pattern
        # After a cd, a pattern for any depth still covers the whole project (rules-after-a-cd).
        if not path.is_relative_to(cwd) and ("/" not in pattern.rstrip("/") or pattern.startswith("**/")):
            root = project
    if root not in path.parents:
        return False
    relative = os.path.relpath(path, root).lower()
    spec = _gitignore(pattern.lower())
    return bool(spec and (spec.match_file(relative) or (pattern.endswith("/**") and spec.match_file(relative + "/x"))))


@lru_cache(maxsize=1024)
def _gitignore(pattern: str) -> Any:
    from pathspec import GitIgnoreSpec  # only path rules need it

    try:
        return GitIgnoreSpec.from_lines([pattern])
    except (ValueError, re.error):
        return None

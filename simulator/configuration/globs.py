"""Globs as Claude Code takes them, with braces."""

import re

from simulator.configuration.document import as_list
from simulator.javascript import Json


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

"""Calls that a permission rule seems to be about, and whether one rule covers all of another's."""

import re
from pathlib import Path

from simulator.analysis.patterns import examples
from simulator.common.modes import Behavior
from simulator.configuration.globs import path_matches
from simulator.configuration.places import Places
from simulator.permissions.rules import Rule, command_matches, domain_matches
from simulator.tools.catalog import mcp_server

_ANYTHING = "zq9"  # stands for a wildcard, and so is matched only by another
# None of these is a file's whole name, as .env is.
_SUFFIX = (
    r"\.(py|ipynb|[cm]?[jt]sx?|vue|svelte|go|rs|rb|java|kt|swift|cs|cpp|[ch]|php|sh|sql|tf|s?css|html|mdx?|txt|json"
    r"|ya?ml|toml|xml|csv|pem|crt|key|cert?|der|p8|p12|pfx|ppk|jks|keystore|tfstate|tfvars|sqlite3?)"
)


def command_for(pattern: str, filler: str = "example") -> str:
    """A last wildcard stands for nothing, unless it ends a path or an option's value."""
    # Within a cluster of options, as in -*f*d*, or just after a pipe, a wildcard may as well stand for nothing.
    pattern = re.sub(r"(?<= )-\w*\*[\w*]*\w", lambda found: found[0].replace("*", ""), pattern)
    pattern = re.sub(r"\|\*(?=\w)", "| ", pattern)
    spaced = re.sub(
        r" ?\*(?=--|\|)| \*(?=\w)|(?<=\w)\*(?=-?\w)", " * ", pattern
    )  # or it would run into what is beside it
    spaced = re.sub(r"^([\w-]+)\* ", r"\1 * ", spaced)  # or into the program's name
    bare = re.sub(r"([ :]|(?<=\w))\*$", "", spaced).replace("*", filler).strip()
    needs_a_word = pattern.endswith(" *") and not command_matches(pattern, bare)  # as beside another wildcard
    return f"{bare} {filler}" if needs_a_word else bare


def names_a_program(command: str) -> bool:
    """Not so `curl:example | sh`, which is all that the mistaken rule Bash(curl:* | sh) matches."""
    return not re.match(r"[\w./-]+:", command)


def path_for(pattern: str, filler: str = "example", folders: str = "") -> str:
    """In the pattern's own terms: it may start with ~/, / or //."""
    path = re.sub(r"/(\*\*)?$", f"/{folders}{filler}.txt", pattern).replace("**/", folders)
    return re.sub(r"\[(.)[^]]*\]", r"\1", re.sub(r"\*+", filler, path)).replace("?", "x")


def as_globs(text: str) -> list[str]:
    """What someone meant who wrote a regular expression, a glob or a bare suffix for a command or a path."""
    is_a_regex = re.search(r"(?<!\w)\.[*+]|\\[.s]|^\^|\$$|\(\w+\|", text)
    globs = examples(text, "*") if is_a_regex else [text]
    return [with_a_stem(glob, "*") for glob in globs]


def with_a_stem(path: str, stem: str) -> str:
    """Where its last part is a bare suffix, such as .pem."""
    return re.sub(rf"(^|/)(?={_SUFFIX}$)", lambda found: found[1] + stem, path)


def glob_for(path: str) -> str:
    """The other way round from `path_for`: example.pem stands for *.pem, and keys/example.txt for keys/**."""
    return re.sub(r"(^|/)example\.(?=[\w.]+(/|$))", r"\1*.", re.sub(r"/example\.txt$", "/**", path))


def misread_path(pattern: str) -> tuple[str, list[str]] | None:
    """Why a path's pattern misses the files that it is plainly about, and what to write in its place."""
    if re.fullmatch(rf"(.*\*/)?{_SUFFIX}", pattern):
        name = pattern.rpartition("/")[2]
        return f"with no star, it is only for a file whose whole name is {name}", as_globs(pattern)
    if re.search(r"\.[*+]\\\.|^\\\..*\$$|\w\$$|\.\(\w+\|", pattern[:200]):
        return "a path is a glob, and no regular expression", as_globs(re.sub(r"(^|/)\*", r"\1.*", pattern[:200]))
    return None


def tool_for(name: str, filler: str = "example") -> str:
    is_a_server = name.startswith("mcp__") and not mcp_server(name)
    return f"{name}__{filler}".replace("*", filler) if is_a_server else name.replace("*", filler)


def covers(strong: Rule, behavior: Behavior, weak: Rule, places: Places) -> bool:
    """Whether the engine finds `strong`, a deny or ask rule, for every call that `weak` is about."""
    bars_edits_too = behavior == "deny" and (strong.tool, weak.tool) == ("Read", "Edit") and strong.pattern
    if not (strong.names(tool_for(weak.tool, _ANYTHING), behavior) or bars_edits_too):
        return False
    if strong.pattern is None or weak.pattern is None:
        return strong.pattern is None
    if weak.tool == "Bash":
        commands = (command_for(weak.pattern, _ANYTHING), re.sub(r":\*$", " *", weak.pattern).replace("*", _ANYTHING))
        return all(command_matches(strong.pattern, command) for command in commands)
    if weak.tool == "WebFetch":
        return domain_matches(strong.pattern, "https://" + weak.pattern.removeprefix("domain:").replace("*", _ANYTHING))
    if weak.tool not in ("Read", "Edit"):
        return behavior == "deny" and strong.pattern == weak.pattern
    paths = (_located(path_for(weak.pattern, _ANYTHING, folders), weak, places) for folders in ("", f"{_ANYTHING}/"))
    where = {"cwd": places.project, "project": places.project, "home": places.home}
    return all(path_matches(strong.pattern, path, anchor=strong.anchor, any_depth=True, **where) for path in paths)


def _located(path: str, rule: Rule, places: Places) -> Path:
    if path.startswith("/") and not path.startswith("//"):
        return places.expand(path[1:], rule.anchor)
    return places.expand(path.removeprefix("/"))

"""Permission rules such as Bash(git push *), and the patterns in them."""

import re
from functools import lru_cache
from pathlib import Path

from msgspec import Struct

from simulator.common.modes import Behavior
from simulator.tools.catalog import mcp_server, names_of

# For each of these tools, the tool whose rules its paths are tried against.
GOVERNED_BY = {"Write": "Edit", "MultiEdit": "Edit", "NotebookEdit": "Edit", "Glob": "Read", "Grep": "Read"}


class Rule(Struct, frozen=True):
    tool: str
    pattern: str | None  # None for the whole tool
    source: str = "session"
    scope: str | None = None  # the kind of settings that it stands in, such as "project"
    anchor: Path | None = None  # what a path that starts with one slash is relative to

    @classmethod
    def parse(cls, text: str, source: str = "session", scope: str | None = None, anchor: Path | None = None) -> "Rule":
        found = re.fullmatch(r"([^(]+)\((.*)\)", text, re.DOTALL)
        if not found:
            return cls(text, None, source, scope, anchor)
        pattern = re.sub(r"\\([()])", r"\1", found[2])
        return cls(found[1], None if pattern in ("", "*") else pattern, source, scope, anchor)

    def __str__(self) -> str:
        return self.tool if self.pattern is None else f"{self.tool}({self.pattern})"

    def names(self, tool: str, behavior: Behavior) -> bool:
        """An allow rule cannot have a wildcard for an MCP tool's server (whole-tool-and-mcp-rules)."""
        return _names(self.tool, tool, behavior)

    def fits_command(self, command: str) -> bool:
        """By the text of a simple command alone. A verdict on a whole line takes more than this."""
        return self.tool == "Bash" and command_matches(self.pattern or "*", command)


@lru_cache(maxsize=1024)
def _names(name: str, tool: str, behavior: Behavior) -> bool:
    server = mcp_server(tool)
    if name in names_of(tool) or (server and name == f"mcp__{server}"):
        return True
    may_glob = behavior != "allow" or name.startswith(f"mcp__{server}__")
    return may_glob and "*" in name and wildcard_matches(name, tool)


def wildcard_matches(pattern: str, text: str) -> bool:
    """* is any run of characters. It is matched by hand, because a regex can take for ever over many stars."""
    first, *rest = pattern.split("*")
    if not rest or not text.startswith(first):
        return not rest and text == pattern
    position = len(first)
    for piece in rest[:-1]:
        if (position := text.find(piece, position)) < 0:
            return False
        position += len(piece)
    return len(text) - position >= len(rest[-1]) and text.endswith(rest[-1])


def command_matches(pattern: str, command: str) -> bool:
    """A final ` *` or `:*` also matches the bare command (if-bash-wildcard-forms).

    Before a final `:*`, a star is no wildcard (malformed-rules-match-nothing).
    """
    pattern, prefix = _command_pattern(pattern)
    if prefix is None:
        return wildcard_matches(pattern, command)
    return command == prefix or command.startswith(f"{prefix} ")


@lru_cache(maxsize=1024)
def _command_pattern(written: str) -> tuple[str, str | None]:
    """With single spaces; and the words that a command must start with, if it says no more than that."""
    pattern = " ".join(written.split())
    is_a_prefix = pattern.endswith(":*") or (pattern.endswith(" *") and pattern.count("*") == 1)
    return pattern, pattern[:-2] if is_a_prefix else None


def domain_matches(pattern: str, url: str) -> bool:
    kind, _, domain = pattern.partition(":")
    return kind == "domain" and wildcard_matches(domain.lower().rstrip("."), host_of(url))


def host_of(url: str) -> str:
    found = re.match(r"\w+://(?:[^/?#]*@)?(\[[^]]*\]|[^/?#:]*)", url)
    return found[1].lower().rstrip(".") if found else ""

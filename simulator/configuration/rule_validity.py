"""Which permission rules Claude Code skips as it reads a settings file (malformed-rules-match-nothing)."""

import re

from simulator.common.modes import Behavior

_OF_FILES = ("Read", "Edit", "Write", "Glob", "NotebookEdit")


def why_skipped(text: str, behavior: Behavior) -> str | None:
    """None for a rule that it keeps, whether or not that can ever match."""
    tool, opening, rest = text.partition("(")
    pattern = rest.removesuffix(")")
    if not tool:
        return None
    if opening and not rest.endswith(")"):
        return "text follows its closing parenthesis" if ")" in rest else "its closing parenthesis is missing"
    if opening and not pattern:
        return "its parentheses are empty"
    if behavior == "allow" and "*" in tool and not re.match(r"mcp__[^*]+?__", tool):
        return "an allow rule may have a wildcard in a tool's name only after mcp__SERVER__"
    if tool.startswith("mcp__"):
        is_one_tool = re.match(r"mcp__(?!__).+__", tool) and "*" not in tool
        may_have_pattern = behavior != "allow" and is_one_tool and ":" in pattern
        return "an MCP rule takes only `parameter:value`, to deny or ask" if opening and not may_have_pattern else None
    if tool[0].islower() and "_" not in tool:
        return "a tool's name starts with a capital"
    return _fault_in_pattern(tool, pattern) if opening else None


def _fault_in_pattern(tool: str, pattern: str) -> str | None:
    if tool == "Bash" and pattern == ":*":
        return "nothing stands before its :*"
    if tool in _OF_FILES and ":*" in pattern:
        return "the ending :* is only for Bash"
    if tool == "WebFetch" and ("://" in pattern or not (pattern == "*" or pattern.startswith("domain:"))):
        return "WebFetch takes `domain:` and a host, and no URL"
    if tool == "WebSearch" and re.search(r"[*?]", pattern) and pattern != "*":
        return "WebSearch takes no wildcard"
    return None

"""The table of built-in tools, and the check of a call's input against it."""

import math
import re
from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from simulator.javascript import Json, is_url
from simulator.wording import one_line

Access = Literal["free", "read", "edit", "shell", "ask", "person"]
Parameter = type | tuple[str, ...]  # a JSON type, or the strings that it may be


class Tool(NamedTuple):
    name: str
    access: Access  # what the permission check goes by; "person" always needs them
    required: dict[str, Parameter]
    optional: dict[str, Parameter]
    strict: bool = True  # whether an unknown parameter is an error

    @property
    def subject(self) -> str | None:
        """The parameter that says what a call is about."""
        return next(iter(self.required or self.optional), None)


_GREP_OPTIONS: dict[str, Parameter] = {
    **dict.fromkeys(("path", "glob", "type"), str),
    **dict.fromkeys(("-A", "-B", "-C", "context", "head_limit", "offset"), float),
    **dict.fromkeys(("-i", "-n", "-o", "multiline"), bool),
    "output_mode": ("content", "files_with_matches", "count"),
}
_BASH_OPTIONS: dict[str, Parameter] = {
    "timeout": float,
    "description": str,
    "run_in_background": bool,
    "dangerouslyDisableSandbox": bool,
}
_AGENT_OPTIONS: dict[str, Parameter] = {
    **dict.fromkeys(("subagent_type", "name", "team_name", "mode", "isolation"), str),
    "model": ("sonnet", "opus", "haiku", "fable"),
    "run_in_background": bool,
}
_TASK_CHANGES: dict[str, Parameter] = {
    **dict.fromkeys(("subject", "description", "activeForm", "owner"), str),
    "status": ("pending", "in_progress", "completed", "deleted"),
    "addBlocks": list,
    "addBlockedBy": list,
    "metadata": dict,
}
_CELL_OPTIONS: dict[str, Parameter] = {
    "cell_id": str,
    "cell_type": ("code", "markdown"),
    "edit_mode": ("replace", "insert", "delete"),
}

_TABLE = (
    Tool("Bash", "shell", {"command": str}, _BASH_OPTIONS),
    Tool("Read", "read", {"file_path": str}, {"offset": int, "limit": int, "pages": str}),
    Tool("Write", "edit", {"file_path": str, "content": str}, {}),
    Tool("Edit", "edit", {"file_path": str, "old_string": str, "new_string": str}, {"replace_all": bool}),
    Tool("NotebookEdit", "edit", {"notebook_path": str, "new_source": str}, _CELL_OPTIONS),
    Tool("Glob", "read", {"pattern": str}, {"path": str}),
    Tool("Grep", "read", {"pattern": str}, _GREP_OPTIONS),
    Tool("WebFetch", "ask", {"url": str, "prompt": str}, {}),
    Tool("WebSearch", "ask", {"query": str}, {"allowed_domains": list, "blocked_domains": list}),
    Tool("Agent", "free", {"description": str, "prompt": str}, _AGENT_OPTIONS, strict=False),
    Tool("SubagentHandback", "free", {"message": str}, {}),
    Tool("Skill", "free", {"skill": str}, {"args": str}, strict=False),
    Tool("TaskCreate", "free", {"subject": str, "description": str}, {"activeForm": str, "metadata": dict}),
    Tool("TaskUpdate", "free", {"taskId": str}, _TASK_CHANGES),
    Tool("TaskGet", "free", {"taskId": str}, {}),
    Tool("TaskList", "free", {}, {}),
    Tool("TodoWrite", "free", {"todos": list}, {}),
    Tool("EnterWorktree", "free", {}, {"name": str, "path": str}),
    Tool("ExitWorktree", "free", {"action": ("keep", "remove")}, {"discard_changes": bool}),
    Tool("EnterPlanMode", "free", {}, {}),
    Tool("ExitPlanMode", "person", {}, {"plan": str, "planFilePath": str, "allowedPrompts": list}, strict=False),
    Tool("AskUserQuestion", "person", {"questions": list}, {"answers": dict}, strict=False),
)
TOOLS = {tool.name: tool for tool in _TABLE}
# Tools that a matcher may rightly name, though hooksim does not check their input.
SCRIPTED_ONLY = (
    *("CronCreate", "CronDelete", "CronList", "ListMcpResourcesTool", "LSP", "Monitor", "PowerShell"),
    *("ReadMcpResourceTool", "ScheduleWakeup", "SendMessage", "TaskOutput", "TaskStop"),
    *("ToolSearch", "Workflow"),
)
FORMER_NAMES = {"Agent": "Task"}  # old-tool-names-still-match
PATH_KEYS = ("file_path", "notebook_path")
_FORMS: dict[tuple[str, str], tuple[Callable[[str], bool], str]] = {
    ("WebFetch", "url"): (is_url, "a whole URL"),
    ("WebSearch", "query"): (lambda query: len(query) > 1, "at least two characters long"),
}
_DROPPED_BELOW = {("Read", "offset"): 0, ("Read", "limit"): 1}  # what-read-refuses
_TYPE_NAMES = {str: "string", float: "number", int: "number", bool: "boolean", list: "array", dict: "object"}


def tool_named(name: str) -> Tool:
    """A tool outside the table takes any input; an MCP tool needs permission."""
    return TOOLS.get(name) or Tool(name, "ask" if mcp_server(name) else "free", {}, {}, strict=False)


def mcp_server(name: str) -> str | None:
    parts = name.split("__", 2)
    return parts[1] if len(parts) == 3 and parts[0] == "mcp" else None


def names_of(tool: str) -> tuple[str, ...]:
    return (tool, FORMER_NAMES[tool]) if tool in FORMER_NAMES else (tool,)


def coerced(tool: Tool, given: Json) -> Json:
    """Claude Code takes "5" for a number and "true" for a boolean (near-misses-in-a-tools-input)."""

    def meant(value: Any, wanted: Parameter | None) -> Any:
        if wanted is bool and value in ("true", "false"):
            return value == "true"
        return (
            int(value)
            if wanted in (int, float) and isinstance(value, str) and re.fullmatch("[0-9]{1,15}", value)
            else value
        )

    def is_dropped(name: str, value: Any) -> bool:
        return type(value) is int and value < _DROPPED_BELOW.get((tool.name, name), value)

    values = ((name, meant(value, tool.optional.get(name))) for name, value in given.items())
    return {name: value for name, value in values if not is_dropped(name, value)}


def input_faults(tool: Tool, given: Json) -> list[str]:
    faults = [f"`{name}` is missing" for name in tool.required if name not in given]
    for name, value in given.items():
        wanted = tool.required.get(name) or tool.optional.get(name)
        if wanted is None:
            faults += [f"`{name}` is not one of its parameters"] * tool.strict
        elif isinstance(wanted, tuple):
            faults += [f"`{name}` must be one of {', '.join(wanted)}"] * (value not in wanted)
        elif _type_name(value) != _TYPE_NAMES[wanted]:
            faults.append(f"`{name}` must be of type {_TYPE_NAMES[wanted]}, not {_type_name(value)}")
        elif (wanted is int and value % 1) or value in (math.inf, -math.inf):
            faults.append(f"`{name}` must be a whole number")
        elif (rule := _FORMS.get((tool.name, name))) and not rule[0](value):
            faults.append(f"`{name}` must be {rule[1]}")
    return faults


def describe_call(name: str, given: Json) -> str:
    """Such as Bash(npm test)."""
    subject = given.get(tool_named(name).subject or "", next(iter(given.values()), ""))
    return f"{name}({one_line(subject, 200)})" if isinstance(subject, str) and subject else name


def _type_name(value: Any) -> str:
    return _TYPE_NAMES.get(type(value), "null")

"""The table of built-in tools. What a tool does once it is allowed is in `session/calls/actions/`."""

from simulator.common.javascript import Json, is_url
from simulator.common.wording import as_typed
from simulator.tools import results
from simulator.tools.tool import Tool


def _scripted(name: str) -> Tool:
    """A tool that a matcher may rightly name, though hooksim knows nothing else of it."""
    return Tool(name, strict=False, is_checked=False, reaches_out=True)


_TABLE = (
    Tool(
        "Bash",
        "shell",
        {"command": str},
        {"timeout": float, "description": str, "run_in_background": bool, "dangerouslyDisableSandbox": bool},
        command_key="command",
        shape={"stdout": str, "stderr": str, "interrupted": bool},
        text=results.of_shell,
        reaches_out=True,
    ),
    Tool(
        "Monitor",
        "shell",
        {"description": str},
        {"command": str, "timeout_ms": float, "ws": dict},
        strict=False,
        command_key="command",
        reaches_out=True,
    ),
    Tool(
        "PowerShell",
        "shell",
        {"command": str},
        {"timeout": float, "description": str, "run_in_background": bool, "dangerouslyDisableSandbox": bool},
        command_key="command",
        offered="with PowerShell",
        reaches_out=True,
    ),
    Tool(
        "Read",
        "read",
        {"file_path": str},
        {"offset": int, "limit": int, "pages": str},
        minimums={"offset": 0, "limit": 1},  # what-read-refuses
        path_key="file_path",
        overlaps=True,
        shape={"type": str, "file": dict},
        text=results.of_read,
    ),
    Tool(
        "Write",
        "edit",
        {"file_path": str, "content": str},
        path_key="file_path",
        shape={"type": str, "filePath": str, "content": str, "structuredPatch": list},
        text=results.of_change,
    ),
    Tool(
        "Edit",
        "edit",
        {"file_path": str, "old_string": str, "new_string": str},
        {"replace_all": bool},
        path_key="file_path",
        shape={"filePath": str, "oldString": str, "newString": str, "structuredPatch": list},
        text=results.of_change,
    ),
    Tool(
        "NotebookEdit",
        "edit",
        {"notebook_path": str, "new_source": str},
        {"cell_id": str, "cell_type": ("code", "markdown"), "edit_mode": ("replace", "insert", "delete")},
        path_key="notebook_path",
    ),
    _GLOB := Tool(
        "Glob",
        "read",
        {"pattern": str},
        {"path": str},
        path_key="path",
        offered="without Bash",  # glob-and-grep-exist-only-without-bash
        overlaps=True,
        shape={"filenames": list, "numFiles": int},
        text=results.of_search,
    ),
    _GLOB._replace(
        name="Grep",
        optional={
            **dict.fromkeys(("path", "glob", "type"), str),
            **dict.fromkeys(("-A", "-B", "-C", "context", "head_limit", "offset"), float),
            **dict.fromkeys(("-i", "-n", "-o", "multiline"), bool),
            "output_mode": ("content", "files_with_matches", "count"),
        },
    ),
    Tool(
        "WebFetch",
        "ask",
        {"url": str, "prompt": str},
        forms={"url": (is_url, "a whole URL")},
        overlaps=True,
        shape={"result": str, "url": str, "code": int},
        text=lambda response: response["result"],
        reaches_out=True,
    ),
    Tool(
        "WebSearch",
        "ask",
        {"query": str},
        {"allowed_domains": list, "blocked_domains": list},
        forms={"query": (lambda query: len(query) > 1, "at least two characters long")},
        overlaps=True,
        shape={"query": str, "results": list},
        text=lambda response: results.blocks_text(response["results"]),
        reaches_out=True,
    ),
    Tool(
        "Agent",
        "free",
        {"description": str, "prompt": str},
        {
            **dict.fromkeys(("subagent_type", "name", "team_name", "mode", "isolation"), str),
            "model": ("sonnet", "opus", "haiku", "fable"),
            "run_in_background": bool,
        },
        strict=False,
        former_name="Task",
        shape={"status": str, "agentId": str},
        text=lambda response: results.blocks_text(
            response.get("content", "The subagent is working in the background.")
        ),
    ),
    Tool("SubagentHandback", "free", {"message": str}, offered="for a handback", is_bookkeeping=True),
    Tool("Skill", "free", {"skill": str}, {"args": str}, strict=False),
    Tool(
        "TaskCreate",
        "free",
        {"subject": str, "description": str},
        {"activeForm": str, "metadata": dict},
        offered="with tasks",
        is_bookkeeping=True,
    ),
    Tool(
        "TaskUpdate",
        "free",
        {"taskId": str},
        {
            **dict.fromkeys(("subject", "description", "activeForm", "owner"), str),
            "status": ("pending", "in_progress", "completed", "deleted"),
            **dict.fromkeys(("addBlocks", "addBlockedBy"), list),
            "metadata": dict,
        },
        offered="with tasks",
        is_bookkeeping=True,
    ),
    Tool("TaskGet", "free", {"taskId": str}, offered="with tasks", is_bookkeeping=True),
    Tool("TaskList", offered="with tasks", is_bookkeeping=True),
    Tool("TodoWrite", "free", {"todos": list}, offered="with todos", is_bookkeeping=True),
    Tool("EnterWorktree", optional={"name": str, "path": str}),
    Tool("ExitWorktree", "free", {"action": ("keep", "remove")}, {"discard_changes": bool}),
    Tool("EnterPlanMode", offered="on screen", is_bookkeeping=True),
    Tool(
        "ExitPlanMode",
        "person",
        optional={"plan": str, "planFilePath": str, "allowedPrompts": list},
        strict=False,
        offered="on screen",
        is_bookkeeping=True,
    ),
    Tool("AskUserQuestion", "person", {"questions": list}, {"answers": dict}, strict=False, offered="on screen"),
    Tool("CronCreate", strict=False, is_checked=False),
    Tool("CronDelete", strict=False, is_checked=False),
    *map(_scripted, ("CronList", "ListMcpResourcesTool", "LSP", "ReadMcpResourceTool")),
    *map(_scripted, ("ScheduleWakeup", "SendMessage", "TaskOutput", "TaskStop", "ToolSearch", "Workflow")),
)
TOOLS = {tool.name: tool for tool in _TABLE}
CURRENT_NAMES = {tool.former_name: tool.name for tool in _TABLE if tool.former_name}
PATH_KEYS = tuple(dict.fromkeys(str(tool.path_key) for tool in _TABLE if tool.takes_a_file))


def tool_named(name: str) -> Tool:
    """A tool outside the table takes any input; an MCP tool needs permission."""
    return TOOLS.get(name) or Tool(name, "ask" if mcp_server(name) else "free", strict=False, is_checked=False)


def is_a_tool(name: str) -> bool:
    return name in TOOLS or bool(mcp_server(name))


def mcp_server(name: str) -> str | None:
    parts = name.split("__", 2)
    return parts[1] if len(parts) == 3 and parts[0] == "mcp" else None


def names_of(name: str) -> tuple[str, ...]:
    former = TOOLS[name].former_name if name in TOOLS else None
    return (name, former) if former else (name,)


def describe_call(name: str, given: Json) -> str:
    """Such as Bash(npm test)."""
    subject = given.get(tool_named(name).subject or "", next(iter(given.values()), ""))
    return f"{name}({as_typed(subject, 200)})" if isinstance(subject, str) and subject else name

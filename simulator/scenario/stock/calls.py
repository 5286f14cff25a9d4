"""A natural call of each tool, with what must be in place for it."""

from typing import Any

from msgspec import Struct

from simulator.common.javascript import Json
from simulator.configuration.definitions import DEFAULT_AGENT
from simulator.scenario.parts import PROJECT
from simulator.tools.catalog import is_a_tool, tool_named
from simulator.tools.tool import Parameter

EXAMPLE_KEY = "AKIAIOSFODNN7EXAMPLE"  # from AWS's documentation, and no secret
FILE = "src/example.py"
TEXT = 'print("Hello")\n'
# By suffix, a file that is valid, so that a formatter or a linter takes it. An Edit replaces its Hello.
CODE = {
    "py": TEXT,
    **dict.fromkeys(("ts", "tsx", "js", "jsx", "mjs"), 'export const greeting = "Hello";\n'),
    **dict.fromkeys(("vue", "svelte"), "<template>\n  <p>Hello</p>\n</template>\n"),
    **dict.fromkeys(("rs", "java", "kt", "swift", "cs", "cpp", "c", "dart", "scala", "zig", "gleam"), "// Hello\n"),
    **dict.fromkeys(("rb", "ex", "tf"), "# Hello\n"),
    "go": "// Package example says Hello.\npackage example\n",
    "nix": '"Hello"\n',
    "lua": "-- Hello\n",
    "php": '<?php\n\necho "Hello";\n',
}
TEXTS = CODE | {
    "sh": "#!/bin/sh\necho Hello\n",
    "sql": "SELECT 'Hello';\n",
    **dict.fromkeys(("css", "scss"), "/* Hello */\n"),
    **dict.fromkeys(("yaml", "yml"), "greeting: Hello\n"),
    "json": '{ "greeting": "Hello" }\n',
    "toml": 'greeting = "Hello"\n',
    "html": "<p>Hello</p>\n",
    "md": "# Hello\n",
}
PROMPTING = "npm publish"  # a command that needs the person's permission
SKILL = "release-notes"
TASK: Json = {"TaskCreate": {"subject": "Fix the login page", "description": "It rejects valid passwords"}}
_TASK_TOOLS = {"CLAUDE_CODE_ENABLE_TODO_TOOLS": "1"}
_NOTEBOOK = {"cells": [{"id": "a", "cell_type": "code", "source": [], "metadata": {}}], "metadata": {}, "nbformat": 4}
_QUESTION = {
    "question": "Which database should I use?",
    "header": "Database",
    "options": [{"label": "SQLite", "description": "One file"}, {"label": "Postgres", "description": "A server"}],
    "multiSelect": False,
}


class StockCall(Struct):
    call: Json  # as a scenario has it
    before: list[Json] = []  # calls that must come first
    session: Json = {}
    files: Json = {}


def skill_file(name: str, body: str = "Write the release notes.") -> Json:
    return {f".claude/commands/{name.replace(':', '/')}.md": f"---\ndescription: An example\n---\n{body}\n"}


def agent_file(name: str, more: str = "") -> Json:
    return {
        f".claude/agents/{name}.md": f"---\nname: {name}\ndescription: An example\n{more}---\nDo as you are asked.\n"
    }


def agent_call(kind: str, steps: list[Json] | None = None, **more: str) -> Json:
    given = {"description": "Review the change", "prompt": "Review the change.", "subagent_type": kind, **more}
    return {"Agent": given, "steps": [*(steps or ()), {"claude": "I found nothing wrong."}]}


def stock_call(tool: str, subject: str | None = None) -> StockCall | None:
    """`subject` is the command, path or pattern. None for a tool that no session has."""
    name = subject or FILE
    path = name if name.startswith(("/", "~")) else f"{PROJECT}/{name}"
    text = TEXTS.get(name.rpartition(".")[2], TEXT)
    files = {} if name.startswith(("/", "~")) else {name: text}
    match tool:
        case "Bash":
            given = {"command": subject or "npm test", "description": "Run the command" if subject else "Run the tests"}
            return StockCall({tool: given, "output": "Done" if subject else "12 passing"})
        case "Write":
            return StockCall({tool: {"file_path": path, "content": text}})
        case "Edit":
            return StockCall({tool: {"file_path": path, "old_string": "Hello", "new_string": "Welcome"}}, files=files)
        case "NotebookEdit":
            name = subject or "example.ipynb"
            given = {"notebook_path": f"{PROJECT}/{name}", "cell_id": "a", "new_source": TEXT}
            return StockCall({tool: given}, [{"Read": given["notebook_path"]}], files={name: _NOTEBOOK})
        case "Glob" | "Grep":  # glob-and-grep-exist-only-without-bash
            search = {tool: {"pattern": subject or ("**/*.py" if tool == "Glob" else "Hello")}}
            files = agent_file("searcher", "tools: Read, Glob, Grep\n") | {FILE: TEXT}
            return StockCall(agent_call("searcher", [{"tools": [search]}]), files=files)
        case "Agent" | "Task":
            return StockCall(agent_call(DEFAULT_AGENT))
        case "SubagentHandback":
            report = {"tools": [{tool: {"message": "I found nothing wrong."}}]}
            return StockCall(agent_call(DEFAULT_AGENT, [report]), session={"permission_mode": "auto"})
        case "Skill":
            return StockCall({tool: {"skill": SKILL}}, files=skill_file(SKILL))
        case _ if (record := tool_named(tool)).takes_a_file:
            return StockCall({tool: _examples(tool) | {record.path_key: path}}, files=files)
    return _other_call(tool)


def _other_call(tool: str) -> StockCall | None:
    match tool:
        case "WebFetch":
            return StockCall({tool: {"url": "https://example.com/docs", "prompt": "Sum it up"}, "output": "A manual."})
        case "PowerShell":
            session = {"env": {"CLAUDE_CODE_USE_POWERSHELL_TOOL": "1"}}
            return StockCall({tool: {"command": "npm test"}, "output": "12 passing"}, session=session)
        case "Monitor":
            return StockCall({tool: _examples(tool) | {"command": "tail -f server.log"}, "output": "Started"})
        case "WebSearch":
            return StockCall({tool: {"query": "python date parsing"}, "output": "Three results."})
        case "TaskCreate":
            return StockCall(TASK, session={"env": _TASK_TOOLS})
        case "TaskUpdate" | "TaskGet" | "TaskList":
            given = {"TaskUpdate": {"taskId": "1", "status": "completed"}, "TaskGet": {"taskId": "1"}}.get(tool, {})
            return StockCall({tool: given}, [TASK], {"env": _TASK_TOOLS})
        case "TodoWrite":
            todos = [{"content": "Fix the login page", "status": "pending", "activeForm": "Fixing the login page"}]
            return StockCall({tool: {"todos": todos}}, session={"env": _TASK_TOOLS | {"CLAUDE_CODE_ENABLE_TASKS": "0"}})
        case "EnterWorktree":
            return StockCall({tool: {"name": "example"}}, session={"git": True})
        case "ExitWorktree":
            call: Json = {tool: {"action": "remove", "discard_changes": True}}
            return StockCall(call, [{"EnterWorktree": {"name": "example"}}], {"git": True})
        case "ExitPlanMode":
            return StockCall({tool: {"plan": "1. Fix the login page."}}, session={"permission_mode": "plan"})
        case "AskUserQuestion":
            return StockCall({tool: {"questions": [_QUESTION]}, "output": "SQLite"})
    return StockCall({tool: _examples(tool), "output": "Done"}) if is_a_tool(tool) else None


def _examples(tool: str) -> Json:
    return {name: _example(wanted) for name, wanted in tool_named(tool).required.items()}


def _example(wanted: Parameter) -> Any:
    if isinstance(wanted, tuple):
        return wanted[0]
    return "example" if wanted is str else wanted()

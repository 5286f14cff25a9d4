"""Natural steps that reach an event."""

from copy import deepcopy

from simulator.common.events import EVENTS
from simulator.common.javascript import Json
from simulator.configuration.definitions import BUILT_IN_AGENTS, DEFAULT_AGENT
from simulator.scenario.parts import PROJECT
from simulator.scenario.stock.calls import (
    PROMPTING,
    SKILL,
    TEXT,
    StockCall,
    agent_call,
    agent_file,
    skill_file,
    stock_call,
)
from simulator.tools.catalog import tool_named

PROMPT: Json = {"user": "Fix the login page"}
REPLY: Json = {"claude": "The login page is fixed."}
_TURN = [PROMPT, REPLY]
_COMPACT: Json = {"user": "/compact"}
_FORM = {"type": "object", "properties": {"environment": {"type": "string"}}}
_TOOL_FOR = {
    "PostToolBatch": "Bash",
    "TaskCreated": "TaskCreate",
    "TaskCompleted": "TaskUpdate",
    "WorktreeCreate": "EnterWorktree",
    "WorktreeRemove": "ExitWorktree",
}
_CHANGED_SETTINGS = {
    "local_settings": ".claude/settings.local.json",
    "project_settings": ".claude/settings.json",
    "user_settings": "~/.claude/settings.json",
}


def steps_reaching(event: str, match: str | None = None, subject: str | None = None) -> Json:
    """Part of a scenario: `steps`, `session` and `files`. It has no steps if no scenario can get there.

    `match` is what a matcher is to see, or None for the usual value. `subject` is a call's command or path.
    """
    part = _around_call(event, match or "", subject) if EVENTS[event].is_about_a_call else _reach(event, match)
    return deepcopy(part or _part([]))


def _part(steps: list[Json], session: Json | None = None, files: Json | None = None) -> Json:
    return {"steps": steps, "session": {"permission_mode": "default"} | (session or {}), "files": files or {}}


def _calling(stock: StockCall | None) -> Json | None:
    if stock is None:
        return None
    replies = [{"tools": [call]} for call in (*stock.before, stock.call)]
    return _part([PROMPT, *replies, REPLY], stock.session, stock.files)


def _around_call(event: str, tool: str, subject: str | None) -> Json | None:
    if event == "PreSkillShellCommand":
        files = skill_file(SKILL, f"The state of the project: !`{subject or 'git status'}`")
        return _part([{"user": f"/{SKILL}"}, REPLY], files=files) if tool in ("", "Bash") else None
    tool = tool or "Bash"
    if event == "PermissionDenied" and tool_named(tool).access == "read":  # the classifier is not asked about reading
        return None
    needs_prompt = event in ("PermissionRequest", "PermissionDenied")
    if needs_prompt and not subject:
        is_edit = tool_named(tool).access == "edit" and tool != "NotebookEdit" and event == "PermissionDenied"
        subject = {"Bash": PROMPTING, "Read": "/etc/hosts"}.get(tool, ".vscode/tasks.json" if is_edit else None)
    if (stock := stock_call(tool, subject)) is None:
        return None
    call = {key: value for key, value in stock.call.items() if key != "output"}
    if event == "PostToolUseFailure":
        stock.call = call | ({"output": "1 failing", "exit_code": 1} if tool == "Bash" else {"error": "It failed."})
    elif event == "PermissionDenied":
        stock.call = call | {"classifier": "Irreversible Action"}
        stock.session = stock.session | {"permission_mode": "auto"}
    return _calling(stock)


def _reach(event: str, match: str | None) -> Json | None:
    if event in _TOOL_FOR:
        return _calling(stock_call(_TOOL_FOR[event]))
    match event:
        case "Setup":
            return _part(_TURN, {"setup": match or "init", "mode": "print"})
        case "SessionStart":
            after = {"resume": {"restart": "resume"}, "fork": {"restart": "fork"}}.get(
                match or "", {"user": f"/{match}"}
            )
            return _part(_TURN if match in (None, "startup") else [*_TURN, after])
        case "SessionEnd" if match in ("clear", "resume", "logout"):
            return _part([*_TURN, {"user": f"/{match}"}])
        case "SessionEnd":
            return _part(_TURN, {"mode": "print"} if match == "other" else {})
        case "InstructionsLoaded":
            return _loading_instructions(match)
        case "UserPromptExpansion":
            return _part([{"user": f"/{match or SKILL}"}, REPLY], files=skill_file(match or SKILL))
        case "Elicitation" | "ElicitationResult":
            asks = {"message": "Where to?", "requested_schema": _FORM, "content": {"environment": "staging"}}
            return _calling(StockCall({f"mcp__{match or 'example'}__deploy": {}, "elicit": asks}))
        case "SubagentStart" | "SubagentStop":
            kind = match or DEFAULT_AGENT
            return _calling(StockCall(agent_call(kind), files={} if kind in BUILT_IN_AGENTS else agent_file(kind)))
        case "TeammateIdle":
            teams = {"env": {"CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS": "1"}}
            return _calling(StockCall(agent_call(DEFAULT_AGENT, name="reviewer"), session=teams))
        case "StopFailure" if match not in ("overloaded", "invalid_request"):  # stop-failure-names-the-error
            return _part([PROMPT, {"api_error": match or "rate_limit"}])
        case "Interrupt" if match in (None, "user"):
            return _part([PROMPT, {"tools": [{"Bash": {"command": PROMPTING}, "answer": "deny"}]}])
        case "Notification":
            return _notifying(match or "permission_prompt")
        case "ConfigChange" if match == "skills":
            return _part([{"write": skill_file(SKILL)}])
        case "ConfigChange" if file := _CHANGED_SETTINGS.get(match or "local_settings"):
            return _part([{"write": {file: {"permissions": {"allow": ["Bash(npm test)"]}}}}])
        case "CwdChanged":
            return _calling(StockCall({"Bash": {"command": "cd src"}}, files={"src/example.py": TEXT}))
        case "DirectoryAdded" if match in (None, "slash_command"):
            return _part([{"user": "/add-dir ../library"}])
        case "FileChanged":
            return _part([{"write": {match or ".env": "DEBUG=1\n"}}])
        case "PreCompact" | "PostCompact":
            is_auto = match == "auto"
            return _part([PROMPT, REPLY | {"context_tokens": 990_000}, *_TURN] if is_auto else [*_TURN, _COMPACT])
        case "PreModelSwitch" | "PostModelSwitch":
            start = "claude-opus-5" if "sonnet" in (match or "") else "claude-sonnet-5"
            return _part([{"user": f"/model {match or 'opus'}"}, *_TURN], {"model": start})
        case "UserPromptSubmit" | "MessageDisplay" | "Stop":
            return _part(_TURN)
    return None


def _loading_instructions(reason: str | None) -> Json | None:
    rule, read = "Keep functions short.\n", {"Read": {"file_path": f"{PROJECT}/src/example.py"}}
    if reason in ("nested_traversal", "path_glob_match"):
        scoped = {".claude/rules/example.md": f"---\npaths: src/**\n---\n{rule}"}
        files = {"src/CLAUDE.md": rule} if reason == "nested_traversal" else scoped
        return _calling(StockCall(read, files=files | {"src/example.py": TEXT}))
    if reason == "include":
        return _part(_TURN, files={".claude/rules/example.md": "@../style.md\n", ".claude/style.md": rule})
    return _part([*_TURN, _COMPACT, *_TURN] if reason == "compact" else _TURN, files={".claude/rules/example.md": rule})


def _notifying(kind: str) -> Json | None:
    if kind == "permission_prompt":
        return _calling(StockCall({"Bash": {"command": PROMPTING}, "output": "Published", "wait": 10}))
    return _part([*_TURN, {"wait": 60} if kind == "idle_prompt" else {"notify": kind}])

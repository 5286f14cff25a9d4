"""What a call must get past before any hook but a managed one sees it (invalid-calls-skip-tool-hooks)."""

import re

from simulator.common import models
from simulator.common.javascript import Json
from simulator.configuration.document import as_list
from simulator.permissions.judge import barring_rule
from simulator.permissions.policy import Judgement
from simulator.session.calls.actions import obstacle_to
from simulator.session.calls.actions.plans import with_plan_file
from simulator.session.calls.tool_call import ToolCall
from simulator.tools.catalog import is_a_tool, mcp_server, names_of
from simulator.tools.files import without_trailing_spaces
from simulator.trace.entries import Ruling


def admit(call: ToolCall) -> bool:
    session, tool = call.session, call.tool
    policy = session.policy(call.thread)
    of_bash = policy.find("deny", "Bash") if tool.name == "Monitor" else None  # monitor-goes-when-bash-is-denied
    if rule := policy.find("deny", tool.name) or of_bash:  # whole-tool-and-mcp-rules
        call.refuse(as_tool_error(f"No such tool available: {tool.name}"), Judgement.of_rule("deny", rule).ruling)
        return False
    is_recorded = call.scripted.recorded is not None  # it was a valid call to the release that made it
    if not is_recorded and (why := _why_absent(call)):
        return _invalid(call, f"No such tool available: {tool.name}", why)
    call.names_a_tool = True
    if is_recorded and (error := call.scripted.error or "").startswith("<tool_use_error>"):
        return _invalid(call, re.sub("</?tool_use_error>", "", error), "the tool refused its input in the real session")
    call.input = tool.coerced(call.input)
    if faults := tool.faults_in(call.input, allow_unknown=is_recorded):
        why = f"its input is not valid: {'; '.join(faults)}"
        return _invalid(call, f"InputValidationError: {'; '.join(faults)}", why)
    call.as_written = _tidied(call)
    call.input = normalized(call, tool.coerced(call.as_written))
    if rule := barring_rule(policy, tool, call.input):
        call.refuse(as_tool_error("Your permission settings deny this file."), Judgement.of_rule("deny", rule).ruling)
        return False
    if obstacle := obstacle_to(call):
        return _invalid(call, obstacle, obstacle.split("\n")[0].rstrip("."))
    return True


def _tidied(call: ToolCall) -> Json:
    """What Claude Code makes of the model's input as it arrives."""
    name = call.tool.name
    given = call.input if name in ("Bash", "Edit") else call.as_written
    if name == "Bash":  # trailing-spaces-are-cut-except-in-markdown
        return given | {"command": given["command"].removeprefix(f"cd {call.thread.cwd} && ")}
    if key := {"Write": "content", "Edit": "new_string"}.get(name):
        given = given | {key: without_trailing_spaces(given["file_path"], given[key])}
    return given | {"replace_all": given.get("replace_all", False)} if name == "Edit" else given


def normalized(call: ToolCall, given: Json) -> Json:
    """The input as hooks get it."""
    session, name, given = call.session, call.tool.name, dict(given)
    if (key := call.tool.path_key) and call.tool.takes_a_file:
        given[key] = str(session.configuration.places.expand(given[key], call.thread.cwd))
    if name == "Monitor":  # monitor-needs-permission
        given = {"timeout_ms": 300_000} | {key: given[key] for key in given if key in call.tool.parameters}
    if name == "ExitPlanMode":
        given = with_plan_file(session, given)
    if name == "Skill":  # skills-and-agents-go-by-other-spellings
        given["skill"] = given["skill"].strip().removeprefix("/")
    if name == "Agent" and (session.interactive or session.is_set("CLAUDE_CODE_DISABLE_BACKGROUND_TASKS")):
        given.pop("run_in_background", None)  # subagent-runs-in-the-background
    return given


def _invalid(call: ToolCall, text: str, why: str) -> bool:
    call.refuse(as_tool_error(text), Ruling("tool", "deny", why), "invalid")
    return False


def as_tool_error(text: str) -> str:
    return f"<tool_use_error>{text}</tool_use_error>"


def _why_absent(call: ToolCall) -> str | None:
    session, thread, name, offered = call.session, call.thread, call.tool.name, call.tool.offered
    if not is_a_tool(name):
        return f"Claude Code has no tool named {name}"
    if offered == "for a handback":
        return None if thread.must_hand_back else f"only a subagent in auto mode has {name}"
    if not _agent_has(call, name):
        return f"the agent {thread.type} does not have {name}"
    if offered == "without Bash" and _agent_has(call, "Bash") and not session.policy(thread).find("deny", "Bash"):
        return f"Claude has no {name} tool while it has Bash, and searches with a command such as grep or find"
    if offered == "on screen" and (thread.id or not session.can_ask):
        return f"only an interactive session, or one with a permission host, has {name}"
    if offered == "with PowerShell" and not session.is_set("CLAUDE_CODE_USE_POWERSHELL_TOOL"):
        return f"outside Windows, {name} needs CLAUDE_CODE_USE_POWERSHELL_TOOL=1 in the session's env"
    if offered in ("with tasks", "with todos"):
        is_older = models.describe(session.process.model).is_older
        if not (is_older or thread.teammate or session.is_set("CLAUDE_CODE_ENABLE_TODO_TOOLS")):
            return f"on this model, {name} needs CLAUDE_CODE_ENABLE_TODO_TOOLS=1 in the session's env"
        if (offered == "with todos") != (session.host.variable("CLAUDE_CODE_ENABLE_TASKS") in ("0", "false")):
            return "a session has TodoWrite only with CLAUDE_CODE_ENABLE_TASKS=0, and the Task tools only without it"
    return None


def _agent_has(call: ToolCall, name: str) -> bool:
    if call.thread.definition is None:
        if call.thread.type == "statusline-setup":
            return name in ("Read", "Edit")
        return not (call.thread.type in ("Explore", "Plan") and (call.tool.access == "edit" or name == "Agent"))
    frontmatter = call.thread.definition.frontmatter

    def names_it(key: str) -> bool:
        listed = re.findall(r"[\w*-]+", re.sub(r"\(.*?\)", "", " ".join(map(str, as_list(frontmatter.get(key))))))
        server = f"mcp__{mcp_server(name)}"
        return not {*names_of(name), "*", server, f"{server}__*"}.isdisjoint(listed)

    keeps_memory = "memory" in frontmatter and name in ("Read", "Write", "Edit")  # an-agent-with-memory-may-write-it
    return ("tools" not in frontmatter or names_it("tools") or keeps_memory) and not names_it("disallowedTools")

"""The table of events. Dispatch, the /hooks browser, the checker and the docs all read it."""

from enum import Enum
from typing import Literal

from msgspec import Struct


class Block(Enum):
    """What exit 2, or a JSON block, does. The value says it in plain words."""

    NOTHING = "Nothing"
    SHOWN = "Nothing is blocked; the person sees stderr"
    DENIES_CALL = "The call is denied, and Claude is told why"
    REJECTS_PROMPT = "The prompt is erased, and the person is told why"
    FEEDBACK = "The tool has already run; Claude is told"
    ENDS_TURN = "The turn ends before the next request"
    KEEPS_WORKING = "Claude is told why, and keeps working"
    REFUSES = "What was about to happen is refused"

    @property
    def counts(self) -> bool:
        return self not in (Block.NOTHING, Block.SHOWN)


ALL_HANDLERS = ("command", "http", "mcp_tool", "prompt", "agent")
NO_MODEL = ("command", "http", "mcp_tool")
MODE = ("permission_mode",)
MODEL = ("effort", "model", "context_window")
CONTEXT = ("additionalContext",)
DECISION = ("permissionDecision", "permissionDecisionReason")


class Event(Struct, frozen=True):
    name: str
    when: str
    matches: str | None = None  # the payload field that a matcher sees
    values: tuple[str, ...] = ()  # all that this field can hold, where that is a closed set
    handlers: tuple[str, ...] = NO_MODEL
    timeout: float = 600
    block: Block = Block.NOTHING
    json_blocks: bool = True  # whether a top-level `decision` blocks wherever exit 2 does
    fields: tuple[str, ...] = ()  # of hookSpecificOutput
    unused_fields: tuple[str, ...] = ()  # valid there, but without effect
    stdout: Literal["context", "command output", "path"] | None = None  # what plain text becomes
    halts: bool = False  # whether `continue: false` counts
    system_message: Literal["person", "command output", "claude"] | None = None
    failure_shown: Literal["first line", "all"] | None = None
    common: tuple[str, ...] = ()  # payload fields beyond those that every event has
    env_file: bool = False
    managed_first: bool = False  # managed-hooks-finish-before-the-others-start
    reaches_skills: bool = True  # a-skills-hooks-miss-events-outside-the-conversation
    labelled: bool = False  # whether its hooks' text is labelled with the match value, as in PreToolUse:Bash
    loop: Literal["session", "turn", "call"] | None = None  # the innermost that it is a step of; others stand aside
    is_awaited: bool = True  # or else Claude Code goes on meanwhile, so `verify` takes it in any order
    by_a_tool: bool = False  # whether a tool can bring it about while it runs, so that it is part of that call
    is_main: bool = False  # whether the small map has it even where it has no hook

    @property
    def is_about_a_call(self) -> bool:
        return self.matches == "tool_name"


START_SOURCES = ("startup", "resume", "clear", "compact", "fork")
END_REASONS = ("clear", "resume", "logout", "prompt_input_exit", "other")
LOAD_REASONS = ("session_start", "nested_traversal", "path_glob_match", "include", "compact")
CONFIG_SOURCES = ("user_settings", "project_settings", "local_settings", "policy_settings", "skills")
API_FAILURES = (
    *("rate_limit", "overloaded", "authentication_failed", "oauth_org_not_allowed", "account_on_hold"),
    *("billing_error", "invalid_request", "model_not_found", "server_error", "max_output_tokens"),
    *("cloud_credential_error", "unknown"),
)
NOTIFICATIONS = {
    "permission_prompt": "Claude needs your permission",
    "idle_prompt": "Claude is waiting for your input",
    "auth_success": "Claude Code login successful",
    "elicitation_dialog": "Claude Code needs your input",
    "elicitation_url_dialog": "Claude Code needs your input",
    "elicitation_complete": "An MCP server reports that its request is complete",
    "elicitation_response": "An answer was sent to an MCP server",
    "agent_needs_input": "A background session needs your input",
    "agent_completed": "A background session has finished",
    "quota_auto_resume_fired": "The usage limit has reset, and the task goes on",
    "quota_auto_resume_stale": "The usage limit has reset; press Enter to go on",
    "quota_auto_resume_disabled": "The task will not go on by itself",
}

# The map of the lifecycle follows this order.
# fmt: off
_TABLE = (
    Event("Setup", "Claude Code is started with --init or --maintenance", loop="session",
          matches="trigger", values=("init", "maintenance"), handlers=("command",),
          unused_fields=CONTEXT, env_file=True, labelled=True, reaches_skills=False),
    Event("SessionStart", "A session starts, resumes, or is cleared or compacted", loop="session", is_main=True,
          matches="source", values=START_SOURCES, handlers=("command", "mcp_tool"), block=Block.SHOWN,
          fields=(*CONTEXT, "initialUserMessage", "sessionTitle", "watchPaths", "reloadSkills"),
          stdout="context", system_message="person", failure_shown="first line", env_file=True, labelled=True,
          reaches_skills=False),
    Event("InstructionsLoaded", "A CLAUDE.md or a rule file enters the context", loop="session",
          matches="load_reason", values=LOAD_REASONS, is_awaited=False, reaches_skills=False),
    Event("UserPromptSubmit", "A prompt is about to go to Claude", loop="turn", is_main=True,
          handlers=ALL_HANDLERS, timeout=30, block=Block.REJECTS_PROMPT,
          fields=(*CONTEXT, "sessionTitle", "suppressOriginalPrompt"), stdout="context", halts=True,
          system_message="person", failure_shown="first line", common=MODE, managed_first=True),
    Event("UserPromptExpansion", "A typed skill or command is about to expand", loop="turn",
          matches="command_name", handlers=ALL_HANDLERS, block=Block.REJECTS_PROMPT, fields=CONTEXT,
          stdout="context", halts=True, system_message="person", failure_shown="first line", common=MODE),
    Event("PreSkillShellCommand", "A skill is about to run a shell command from its text", loop="turn", by_a_tool=True,
          matches="tool_name", block=Block.REFUSES, fields=(*DECISION, "updatedInput"), unused_fields=CONTEXT,
          halts=True, system_message="person", failure_shown="first line", common=MODE + MODEL, labelled=True),
    Event("MessageDisplay", "A reply's text is about to be shown", loop="turn",
          timeout=10, fields=("displayContent",), is_awaited=False),
    Event("PreToolUse", "A tool call is about to run", loop="call", is_main=True,
          matches="tool_name", handlers=ALL_HANDLERS, block=Block.DENIES_CALL,
          fields=(*DECISION, "updatedInput", *CONTEXT), halts=True, system_message="person",
          failure_shown="first line", common=MODE + MODEL, managed_first=True, labelled=True),
    Event("PermissionRequest", "A tool call needs the person's permission", loop="call", is_main=True,
          matches="tool_name", handlers=(*NO_MODEL, "prompt"), fields=("decision",),
          common=MODE + MODEL, labelled=True),
    Event("PermissionDenied", "Auto mode's classifier has refused a call", loop="call",
          matches="tool_name", handlers=ALL_HANDLERS, fields=("retry",), common=MODE + MODEL, labelled=True),
    Event("PostToolUse", "A tool call has succeeded", loop="call", is_main=True,
          matches="tool_name", handlers=ALL_HANDLERS, block=Block.FEEDBACK,
          fields=(*CONTEXT, "updatedToolOutput", "updatedMCPToolOutput", "classifierContext"), halts=True,
          system_message="person", failure_shown="first line", common=MODE + MODEL, labelled=True),
    Event("PostToolUseFailure", "A tool call has run and failed", loop="call", is_main=True,
          matches="tool_name", handlers=ALL_HANDLERS, block=Block.FEEDBACK, fields=CONTEXT,
          system_message="person", failure_shown="first line", common=MODE + MODEL, labelled=True),
    Event("PostToolBatch", "All the calls of one reply are done", loop="turn", is_main=True,
          handlers=ALL_HANDLERS, block=Block.ENDS_TURN, fields=CONTEXT, halts=True,
          system_message="person", failure_shown="first line", common=MODE + MODEL),
    Event("Elicitation", "An MCP server asks the person for input", by_a_tool=True,
          matches="mcp_server_name", block=Block.REFUSES, fields=("action", "content"), reaches_skills=False),
    Event("ElicitationResult", "The person's answer is about to go to an MCP server", by_a_tool=True,
          matches="mcp_server_name", block=Block.REFUSES, fields=("action", "content"), reaches_skills=False),
    Event("SubagentStart", "A subagent starts",
          matches="agent_type", block=Block.SHOWN, fields=CONTEXT),
    Event("SubagentStop", "A subagent is about to stop, as one does in each compaction",
          matches="agent_type", handlers=ALL_HANDLERS, block=Block.KEEPS_WORKING, fields=CONTEXT, halts=True,
          common=MODE + MODEL),
    Event("TaskCreated", "A task is being added to the task list", by_a_tool=True,
          handlers=ALL_HANDLERS, block=Block.REFUSES),
    Event("TaskCompleted", "A task is about to be marked as completed", by_a_tool=True,
          handlers=ALL_HANDLERS, block=Block.REFUSES),
    Event("TeammateIdle", "A teammate is about to go idle",
          handlers=ALL_HANDLERS, block=Block.KEEPS_WORKING, halts=True, common=MODE),
    Event("Stop", "Claude is about to end its turn", loop="turn", is_main=True,
          handlers=ALL_HANDLERS, block=Block.KEEPS_WORKING, fields=CONTEXT, halts=True,
          system_message="person", failure_shown="all", common=MODE + MODEL, managed_first=True),
    Event("StopFailure", "An API error has ended the turn", loop="turn",
          matches="error", values=API_FAILURES, common=MODEL, is_awaited=False),
    Event("Interrupt", "Esc, or a refused permission, has cut the turn short", loop="turn",
          matches="source", values=("user", "session", "system"), common=MODE + MODEL, is_awaited=False),
    Event("Notification", "Claude Code sends a notification",
          matches="notification_type", values=tuple(NOTIFICATIONS), unused_fields=CONTEXT, reaches_skills=False,
          is_awaited=False),
    Event("ConfigChange", "A settings file or a skill has changed on disk",
          matches="source", values=CONFIG_SOURCES, block=Block.REFUSES, reaches_skills=False, is_awaited=False),
    Event("CwdChanged", "A command has changed the working folder", by_a_tool=True,
          block=Block.SHOWN, fields=("watchPaths",), system_message="person", failure_shown="all", env_file=True,
          reaches_skills=False, is_awaited=False),
    Event("DirectoryAdded", "The person has added a working folder",
          matches="source", values=("slash_command", "register_repo_root"), system_message="claude",
          reaches_skills=False, is_awaited=False),
    Event("FileChanged", "A watched file has changed on disk",
          matches="file_path", block=Block.SHOWN, fields=("watchPaths",), system_message="person",
          failure_shown="all", env_file=True, reaches_skills=False, is_awaited=False),
    Event("WorktreeCreate", "A worktree is needed; a hook here takes git's place", by_a_tool=True,
          block=Block.REFUSES, json_blocks=False, fields=("worktreePath",), stdout="path", reaches_skills=False),
    Event("WorktreeRemove", "A worktree that a hook made is to be removed", by_a_tool=True,
          block=Block.REFUSES, json_blocks=False, reaches_skills=False),
    Event("PreCompact", "The conversation is about to be compacted",
          matches="trigger", values=("manual", "auto"), block=Block.REFUSES, stdout="command output",
          reaches_skills=False),
    Event("PostCompact", "The conversation has been compacted",
          matches="trigger", values=("manual", "auto"), block=Block.SHOWN, stdout="command output",
          reaches_skills=False),
    Event("PreModelSwitch", "The person asks for another model",
          matches="to_model", timeout=30, block=Block.REFUSES, fields=DECISION,
          system_message="command output", labelled=True),
    Event("PostModelSwitch", "The session's model has changed",
          matches="to_model", block=Block.SHOWN, fields=CONTEXT, stdout="context",
          system_message="person", failure_shown="first line", is_awaited=False),
    Event("SessionEnd", "A session ends", loop="session", is_main=True,
          matches="reason", values=END_REASONS, timeout=1.5, block=Block.SHOWN, failure_shown="all",
          reaches_skills=False),
)
# fmt: on

EVENTS = {event.name: event for event in _TABLE}
# An invalid entry under one of these costs the whole file (bad-guard-hook-drops-the-whole-file).
GUARD_EVENTS = ("PreToolUse", "PermissionRequest")

"""What one line of a transcript says of hooks: that one ran, or that something came of one."""

import re
from typing import Any, Literal

from msgspec import Struct

from simulator.common.events import EVENTS
from simulator.common.javascript import Json
from simulator.configuration.document import as_list, as_object
from simulator.sessions.lines import blocks_of, content_of, string, text_of, time_of
from simulator.trace.entries import HookWords

RunEnding = Literal["finished", "timed out", "cancelled", "not started", "background", "unknown"]
Witness = Literal["debug log", "attachment", "summary", "progress"]

_FAILED = "Failed with non-blocking status code: "
_NOT_STARTED = "Error occurred while executing hook command: "
_WRONG_EVENT = "Failed to run: Hook returned incorrect event name"
_NO_STDERR = "No stderr output"
_CALLBACK = "callback"  # one of Claude Code's own functions
_REFORMATTED = re.compile(r"PostToolUse hook modified .+ after your edit \(")
_FEEDBACK = re.compile(r"(\w+) hook feedback:\n")
_BLOCKED_PROMPT = re.compile(r"(\w+) operation blocked by hook:\n(.*?)(?:\n\nOriginal prompt: .*)?\Z", re.DOTALL)
_BLOCKED_COMPACTION = re.compile(r"Compaction blocked by PreCompact hook: (.*?)(?:</local-command-\w+>)?\Z", re.DOTALL)
_COMPACTION_HOOK = re.compile(
    r"(?:^|Compacted )(P(?:re|ost)Compact) \[(.+?)\] (completed successfully|failed)(?:: (.*?))?(?:</local-\S+>)?$",
    re.MULTILINE,
)
UNFIT_INPUT = re.compile(r"(<tool_use_error>)?\w+ hook for \S+ returned updatedInput")
_REFUSED_CALL = re.compile(
    r"(?:<tool_use_error>)?(?:Error: )?(?:PreToolUse:\S+ hook (?:blocking )?error: |\w+ operation blocked by hook:\n- "
    r"|Hook PreToolUse:\S+ denied this tool|Blocked by hook)(.*?)(?:</tool_use_error>)?\Z",
    re.DOTALL,
)


class Sighting(Struct, eq=False):
    """One run of a hook, as far as it is recorded."""

    label: str  # such as PreToolUse:Bash
    command: str  # empty if the record does not name it
    witnesses: list[Witness]
    ending: RunEnding = "finished"
    exit_code: int | None = None
    stdout: str = ""
    stderr: str = ""
    milliseconds: int | None = None
    timeout: float = 0  # seconds, for one that timed out
    has_output: bool = True  # whether stdout and stderr are recorded, even if as empty
    is_error: bool = False  # Claude Code took it for a failure
    started: float = 0  # 0 if it is not known
    process: str = ""  # Claude Code's name for a background hook
    is_late: bool = False  # this is the end of one
    call_id: str = ""  # for an event with no call, an id of the firing
    out_of: int = 0  # how many hooks ran in all, where a summary says
    asked: Json = {}  # in place of output that is not recorded: what would have had the same consequences

    @property
    def event(self) -> str:
        return self.label.partition(":")[0]


class Consequence(Struct, eq=False):
    """Something that came of a hook's output. Most do not say whose."""

    label: str
    kind: Literal["stdout", "context", "message", "block", "halt", "allow", "deny", "failure"]
    text: str
    command: str = ""
    told: HookWords | str = ""  # what Claude read of it, other than as a call's result
    call_id: str = ""

    @property
    def event(self) -> str:
        return self.label.partition(":")[0]

    @property
    def is_claude_codes_own(self) -> bool:
        """Its remark that a hook has changed the file just written is recorded as if a hook had said it."""
        return self.kind == "context" and self.event == "PostToolUse" and bool(_REFORMATTED.match(self.text))


Clue = Sighting | Consequence


def clues_in(line: Json) -> list[Clue]:
    clues: list[Clue] = []
    match line.get("type"):
        case "attachment":
            clues = _in_attachment(as_object(line.get("attachment")))
            if clues and isinstance(run := clues[0], Sighting) and run.milliseconds and (ended := time_of(line)):
                run.started = ended - run.milliseconds / 1000
        case "progress":
            clues = _in_progress(as_object(line.get("data")), string(line.get("toolUseID")))
        case "system" if line.get("subtype") == "stop_hook_summary":
            clues = _in_summary(line)
        case "system":
            clues = _in_text(string(line.get("content")), is_own=True)
        case "user":
            clues = _in_user_line(line)
    if line.get("isSidechain"):  # a subagent's feedback and summary speak of Stop
        for clue in clues:
            clue.label = "SubagentStop" if clue.label == "Stop" else clue.label
    return [clue for clue in clues if clue.event in EVENTS]


def without_claude_codes_words(run: Sighting) -> Sighting:
    """Where a hook fails, Claude Code records its own account of that as the hook's stderr."""
    stderr = run.stderr.removeprefix(_FAILED)
    if stderr.startswith(_NOT_STARTED):
        run.ending, run.exit_code, stderr = "not started", None, stderr.removeprefix(_NOT_STARTED)
    elif stderr.startswith(_WRONG_EVENT):
        run.exit_code, run.stdout, stderr = 0, stderr.partition("Full stdout: ")[2], ""
    elif stderr == _NO_STDERR or (run.is_error and run.exit_code == 0 and run.stdout):
        stderr = ""
    run.stderr = stderr
    return run


def _in_attachment(given: Json) -> list[Clue]:
    kind, call_id = given.get("type"), string(given.get("toolUseID"))
    label = string(given.get("hookName")) or string(given.get("hookEvent"))
    if not label:
        return []

    def consequence(kind: Any, text: str, told: HookWords | str = "", command: str = "") -> Consequence:
        return Consequence(label, kind, text, command, told, call_id)

    match kind:
        case "hook_additional_context":
            texts = map(string, as_list(given.get("content")) or [given.get("content")])
            return [consequence("context", text, HookWords(label, "additional context", text)) for text in texts]
        case "hook_system_message":
            return [consequence("message", string(given.get("content")))]
        case "hook_blocking_error":
            error = as_object(given.get("blockingError"))
            text, command = string(error.get("blockingError")), string(error.get("command"))
            return [consequence("block", text, HookWords(label, "blocking error", f'"{command}": {text}'), command)]
        case "hook_stopped_continuation":
            text = string(given.get("message"))
            return [consequence("halt", text, HookWords(label, "stopped continuation", text))]
        case "hook_permission_decision":
            return [consequence("allow" if given.get("decision") == "allow" else "deny", "")]
        case "hook_success":
            run, content = _run_in(given, label), string(given.get("content"))
            is_told = content and run.event in EVENTS and EVENTS[run.event].stdout == "context"
            told = HookWords(label, "success", content)
            return [run, consequence("stdout", content, told, run.command)] if is_told else [run]
        case "hook_non_blocking_error" | "hook_error_during_execution" | "hook_cancelled" | "async_hook_response":
            return [_run_in(given, label)]
    return []


def _run_in(given: Json, label: str) -> Sighting:
    kind = given.get("type")
    run = Sighting(label, string(given.get("command")), ["attachment"], call_id=string(given.get("toolUseID")))
    run.exit_code, run.milliseconds = _number(given.get("exitCode")), _number(given.get("durationMs"))
    run.stdout, run.stderr = string(given.get("stdout")), string(given.get("stderr"))
    if kind == "hook_cancelled":
        run.ending = "timed out" if given.get("timedOut") else "cancelled"
        run.timeout = (_number(given.get("timeoutMs")) or 0) / 1000
    elif kind == "async_hook_response":
        run.is_late, run.process = True, string(given.get("processId"))
    elif kind == "hook_success":
        run.exit_code, run.stdout = run.exit_code or 0, run.stdout or string(given.get("content"))
    else:
        run.is_error, run.stderr = True, run.stderr or string(given.get("content"))
    return without_claude_codes_words(run)


def _in_progress(data: Json, call_id: str) -> list[Clue]:
    """Releases of early 2026 record that a hook starts, and no more."""
    command = string(data.get("command"))
    if data.get("type") != "hook_progress" or command == _CALLBACK:
        return []
    label = string(data.get("hookName")) or string(data.get("hookEvent"))
    return [Sighting(label, command, ["progress"], "unknown", has_output=False, call_id=call_id)]


def _in_summary(line: Json) -> list[Clue]:
    """It lists every Stop hook, but not which of them an error is from."""
    label, errors = string(line.get("hookLabel")) or "Stop", list(map(string, as_list(line.get("hookErrors"))))
    infos = [info for info in map(as_object, as_list(line.get("hookInfos"))) if info.get("command") != _CALLBACK]
    clues: list[Clue] = []
    for info in infos:
        run = Sighting(label, string(info.get("command")), ["summary"], "unknown", out_of=len(infos))
        run.milliseconds = _number(info.get("durationMs"))
        run.has_output = run.milliseconds is not None or not (line.get("hasOutput") or errors)
        if not errors or run.milliseconds is not None:  # a release that gives times gives a failure a line of its own
            run.ending, run.exit_code = "finished", 0
        clues.append(run)
    failed = as_list(line.get("failedHookErrorIndexes"))
    for index, error in enumerate(errors):
        is_failure = index in failed or error.startswith(_FAILED)
        clues.append(Consequence(label, "failure" if is_failure else "block", error.removeprefix(_FAILED)))
    return clues


def _in_user_line(line: Json) -> list[Clue]:
    content = content_of(line)
    if results := blocks_of(content, "tool_result"):
        about = line if len(results) == 1 else {}
        return [clue for block in results if block.get("is_error") for clue in _in_error(block, about)]
    text = text_of(content)
    if feedback := _FEEDBACK.match(text):
        return [Consequence(feedback[1], "block", text[feedback.end() :].removeprefix("- "), told=text)]
    return _in_text(text, is_own=False)


def _in_error(block: Json, line: Json) -> list[Clue]:
    text, call_id = text_of(block.get("content")), string(block.get("tool_use_id"))
    decision = as_object(line.get("permissionDecision"))
    if feedback := _FEEDBACK.match(text):
        return [Consequence(feedback[1], "block", text[feedback.end() :])]
    if decision.get("decision") == "accept" or UNFIT_INPUT.match(text):
        return []
    if decision.get("source") == "hook" and decision.get("reasonCode") == "hook:PermissionRequest":
        return [Consequence("PermissionRequest", "deny", text, call_id=call_id)]
    refused = _REFUSED_CALL.match(text)
    if refused or decision.get("source") == "hook":
        return [Consequence("PreToolUse", "block", refused[1] if refused else text, call_id=call_id)]
    return []


def _in_text(text: str, is_own: bool) -> list[Clue]:
    """`is_own` is for a line of Claude Code's, which the person cannot have typed."""
    if is_own and (blocked := _BLOCKED_PROMPT.match(text)):
        return [Consequence(blocked[1], "block", blocked[2])]
    if not text.startswith("<local-command-std"):
        return []
    if blocked := _BLOCKED_COMPACTION.search(text):
        return [Consequence("PreCompact", "block", blocked[1])]
    clues: list[Clue] = []
    for label, command, ending, output in _COMPACTION_HOOK.findall(text):
        if ending == "failed":
            clues.append(Sighting(label, command, ["attachment"], stderr=output, is_error=True))
        else:
            clues.append(Sighting(label, command, ["attachment"], exit_code=0, stdout=output))
    return clues


def _number(value: Any) -> int | None:
    return round(value) if isinstance(value, int | float) and abs(value) < 10**12 else None

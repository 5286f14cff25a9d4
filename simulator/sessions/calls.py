"""A recorded tool call as a scenario's: what the tool gave back is kept, and what the old policy said is not."""

import re
from typing import Any

from msgspec import Struct

from simulator.common.javascript import Json
from simulator.configuration.definitions import DEFAULT_AGENT
from simulator.configuration.document import as_object
from simulator.scenario.parts import keys_of
from simulator.scenario.steps import Call
from simulator.sessions.lines import string, text_of
from simulator.tools.catalog import CURRENT_NAMES, is_a_tool, mcp_server, tool_named

_PERSON_SAID_NO = "The user doesn't want to proceed with this tool use"
# For releases that do not mark a refusal as one.
REFUSAL = re.compile(
    r"(<tool_use_error>)?(Error: )?(PreToolUse:\S+ hook |\w+ operation blocked by hook|Hook \S+ denied|Blocked by hook"
    r"|(TaskCreated|TaskCompleted) hook feedback|WorktreeCreate hook failed|Permission (to use|for this|denied by hook)"
    r"|Claude requested permissions|This command requires approval|The user doesn't want to|\[Request interrupted"
    r"|\[Tool call skipped|File is in a directory that is denied|Sibling tool call errored)"
)
_LINE_NUMBER = re.compile(r"^ *\d+[\t→]", re.MULTILINE)
_IN_THE_FOREGROUND = {"status": "completed"}
_BULK = ("base64", "originalFile", "original_file", "updated_file")


class RecordedCall(Struct):
    """`written` is in the scenario already, and is filled in when the result comes."""

    tool: str
    input: Json
    written: Json

    @classmethod
    def of(cls, block: Json) -> "RecordedCall":
        name, given = string(block.get("name")) or "Unnamed", as_object(block.get("input"))
        is_in_front = name == "Task" and not given.get("run_in_background")  # in the releases that had this name
        name = CURRENT_NAMES.get(name, name)
        written = {"tool": name, "input": given} if name in keys_of(Call) else {name: given}
        call = cls(name, given, written)
        if (response := call._stand_in("")) is not None:
            written["recorded"] = response
        if is_in_front:
            written["recorded"] = _IN_THE_FOREGROUND.copy()
        return call

    def take_result(self, block: Json, line: Json) -> None:
        text, response = without_reminders(text_of(block.get("content"))), line.get("toolUseResult")
        if block.get("is_error"):
            self._take_error(text, line)
        elif self.tool == "Bash":
            self._take_shell_output(text, as_object(response))
        elif self.tool == "AskUserQuestion":
            answers = as_object(as_object(response).get("answers"))
            self.written["recorded"] = {"answers": answers}
            if answers:
                self.written["output"] = str(next(iter(answers.values())))
        elif self.tool == "Agent":
            if as_object(response).get("isAsync") and self.written.get("recorded"):
                self.written["recorded"] = {}
            elif as_object(response).get("status") == "completed":
                self.written["recorded"] = _IN_THE_FOREGROUND.copy()
        elif not (tool_named(self.tool).is_bookkeeping or self.tool == "Write" or line.get("mcpOutputReplaced")):
            self._take_response(text, response)

    def _take_response(self, text: str, response: Any) -> None:
        self.written.pop("recorded", None)
        if mcp_server(self.tool):
            self.written["output"] = text
            if response and response not in (text, [{"type": "text", "text": text}]):
                self.written["recorded"] = without_bulk(response)
            return
        tool = tool_named(self.tool)
        is_whole = response is not None and (not tool.is_checked or tool.fits(response))
        if self.tool != "Read" or as_object(response).get("type", "text") != "text":  # or the response says it all
            self.written["output"] = text
        if (recorded := without_bulk(response) if is_whole else self._stand_in(text)) is not None:
            self.written["recorded"] = recorded

    def _take_shell_output(self, text: str, response: Json) -> None:
        if response.get("backgroundTaskId"):
            return
        if isinstance(response.get("stdout"), str) and not response.get("isImage"):
            text = "\n".join(filter(None, (response["stdout"], string(response.get("stderr")).strip())))
        text = re.sub(r"\n*Shell cwd was reset to .*\Z", "", text)
        self.written["output"] = "" if text == "(Bash completed with no output)" else text
        if response.get("returnCodeInterpretation"):
            self.written["exit_code"] = 1

    def _take_error(self, text: str, line: Json) -> None:
        decision = as_object(line.get("permissionDecision"))
        if is_persons_no(text, line):
            self.written["answer"] = "deny"
        elif line.get("toolDenialKind") == "automode-blocked" or "auto mode classifier" in text[:100]:
            rule = re.search(r"Reason: \[(.*?)\]", text[:2000])
            self.written["classifier"] = rule[1] if rule else "Refused in the recorded session"
        elif "No such tool available" in text[:60]:  # whether there is today is for today's settings to say
            self.written.pop("recorded", None)
            self.written |= {} if is_a_tool(self.tool) else {"expect": "invalid"}
        elif line.get("toolDenialKind") or decision.get("decision") == "reject" or REFUSAL.match(text):
            return  # it never ran, and today's policy decides whether it does
        elif self.tool == "Bash" and (failed := re.match(r"(?:Error: )?Exit code (-?\d{1,9})\n?", text)):
            self.written |= {"output": text[failed.end() :], "exit_code": int(failed[1])}
        else:
            if tool_named(self.tool).takes_a_file or text.startswith("<tool_use_error>"):
                self.written.setdefault("recorded", {})  # or today's files and tools could give it another error
            self.written["error"] = text

    def _stand_in(self, text: str) -> Any:
        """A response for a call that left none, which also marks the call as one that was valid in its day."""
        tool, given, path = tool_named(self.tool), self.input, self.input.get("file_path")
        match self.tool:
            case "Read":
                content = _LINE_NUMBER.sub("", text)
                lines = content.count("\n") + 1
                extent = {"numLines": lines, "startLine": given.get("offset", 1), "totalLines": lines}
                return {"type": "text", "file": {"filePath": path, "content": content, **extent}}
            case "Edit":
                change = {"oldString": given.get("old_string"), "newString": given.get("new_string")}
                return {"filePath": path, **change, "structuredPatch": []}
            case "Glob" | "Grep":
                names = [] if text.startswith("No ") or given.get("output_mode") == "content" else text.splitlines()
                return {"filenames": names, "numFiles": len(names)}
            case "Agent":
                return None if given.get("subagent_type", DEFAULT_AGENT) == DEFAULT_AGENT else {}
            case name if tool.is_bookkeeping or name in ("Skill", "NotebookEdit", "ExitWorktree", "AskUserQuestion"):
                return {}
        is_changed = tool.strict and given.keys() - tool.parameters.keys()
        return text if is_changed or not is_a_tool(self.tool) else None


def is_persons_no(text: str, line: Json) -> bool:
    """A PermissionRequest hook that interrupts leaves the same words, and so does Esc."""
    if line.get("toolCallEnded") and not line.get("toolDenialByPerson"):
        return False
    by_hook = as_object(line.get("permissionDecision")).get("source") == "hook"
    return bool(line.get("toolDenialByPerson")) or (text.startswith(_PERSON_SAID_NO) and not by_hook)


def without_reminders(text: str) -> str:
    """Some releases append reminders, hooks' among them, to a result's text."""
    while text.rstrip().endswith("</system-reminder>") and "<system-reminder>" in text:
        text = text.rpartition("<system-reminder>")[0].rstrip("\n")
    return text


def without_bulk(response: Any) -> Any:
    """Pictures, and the copy of the whole file that comes with each edit."""
    if isinstance(response, list):
        return [without_bulk(item) for item in response]
    if not isinstance(response, dict):
        return response
    is_picture = response.get("type") in ("base64", "image")
    return {
        key: "" if key in _BULK or (is_picture and key == "data") else without_bulk(item)
        for key, item in response.items()
    }

"""The replies of one conversation, put together from lines that each hold one block or one result."""

from collections import Counter

from simulator.common.events import API_FAILURES
from simulator.common.javascript import Json
from simulator.configuration.document import as_object
from simulator.sessions.calls import RecordedCall, is_persons_no
from simulator.sessions.lines import ORIGIN, blocks_of, content_of, string, text_of

_SYNTHETIC = "<synthetic>"  # the model of a line that Claude Code wrote itself
_STATUS_FAILURES = {"429": "rate_limit", "529": "overloaded", "401": "authentication_failed", "400": "invalid_request"}


class Replies:
    """Adds to `steps`, which its owner may point at another turn's."""

    def __init__(self, skipped: Counter[str]) -> None:
        self.steps: list[Json] = []
        self.agent_calls: dict[str, RecordedCall] = {}  # by the id of the call
        self.agent_ids: dict[str, str] = {}  # likewise
        self.agents_with_calls: set[str] = set()  # likewise: those whose result says that the subagent made calls
        self.refusal: str | None = None  # what the person said with a No, to which Claude has not yet replied
        self._skipped = skipped
        self._open: Json | None = None  # the reply that more lines may belong to
        self._open_id: object = None
        self._waiting: dict[str, RecordedCall] = {}

    def is_new(self, line: Json) -> bool:
        """Whether this assistant line starts a reply. Text that nothing answered runs on into the next."""
        message_id = as_object(line.get("message")).get("id")
        if self._open is None:
            return True
        is_answered = "tools" in self._open and (message_id is not None or not self._waiting)
        return is_answered and (message_id is None or message_id != self._open_id)

    def take_reply(self, line: Json) -> None:
        message, content = as_object(line.get("message")), content_of(line)
        text, uses = text_of(content).strip(), blocks_of(content, "tool_use")
        if line.get("isApiErrorMessage"):
            self.close()
            self.steps.append({"api_error": _failure(string(line.get("error")), text)})
        if not is_from_model(line):
            return
        if self.is_new(line) or self._open is None:
            if self.steps and "api_error" in self.steps[-1]:  # it was tried again
                self.steps.pop()
            self._open, self.refusal = {ORIGIN: string(line.get("uuid"))}, None
            self.steps.append(self._open)
        self._open_id = message.get("id")
        if text:
            self._open["claude"] = "\n\n".join(filter(None, (self._open.get("claude"), text)))
        for block in uses:
            call, call_id = RecordedCall.of(block), string(block.get("id"))
            self._open.setdefault("tools", []).append(call.written)
            self._waiting[call_id], call.written[ORIGIN] = call, call_id
            if call.tool == "Agent":
                self.agent_calls[call_id] = call

    def take_results(self, line: Json) -> None:
        """Any other user line means that the reply before it is over."""
        results = blocks_of(content_of(line), "tool_result")
        if not results and self._open is not None and "tools" not in self._open:
            self.close()
        for block in results:
            call_id, text = string(block.get("tool_use_id")), text_of(block.get("content"))
            if not (call := self._waiting.pop(call_id, None)):
                self._skipped["results of no known call"] += 1
                continue
            call.take_result(block, line if len(results) == 1 else {})
            response = as_object(line.get("toolUseResult"))
            if block.get("is_error") and is_persons_no(text, line):
                self.refusal = text.partition("the user said:\n")[2].strip() or self.refusal or ""
            elif call.tool == "Agent" and not block.get("is_error"):
                self.agent_ids[call_id] = string(response.get("agentId"))
                if response.get("totalToolUseCount"):
                    self.agents_with_calls.add(call_id)
                if not response.get("isAsync") and (report := text_of(response.get("content")) or text):
                    call.written["steps"] = [{"claude": report}]  # unless its own transcript turns up

    def close(self) -> None:
        self._open = None


def is_from_model(line: Json) -> bool:
    """Whether this assistant line holds something that a scenario scripts. Thinking is not."""
    content = content_of(line)
    is_own = line.get("isApiErrorMessage") or as_object(line.get("message")).get("model") == _SYNTHETIC
    return not is_own and bool(text_of(content).strip() or blocks_of(content, "tool_use"))


def _failure(name: str, text: str) -> str:
    by_status = (failure for status, failure in _STATUS_FAILURES.items() if status in text[:50])
    return name if name in API_FAILURES else next(by_status, "server_error")

"""Reads one hook's exit code and output: what it asks for, before any other hook is heard."""

import re
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from simulator.common import javascript
from simulator.common.events import Block, Event
from simulator.common.javascript import Json
from simulator.common.wording import clip, one_line
from simulator.handlers.answer import Answer
from simulator.hooks import schema
from simulator.trace.entries import Ruling, RulingVerdict
from simulator.trace.hooks import MAX_KEPT_OUTPUT, Audience, Decision, Effect, FailureCause, Hook, HookRun, RunStatus

MAX_REASON = 50_000  # huge-json-and-huge-stderr-still-deny
PARDON = "stderr speaks of a missing file, so Claude Code takes the hook for broken"
_MISSING_SCRIPT = re.compile(r"no such file|can't open", re.IGNORECASE)
_LOOKS_LIKE_OUTPUT = re.compile(r'"(hookSpecificOutput|decision|permissionDecision|continue|systemMessage)"\s*:')
_DECISIONS: dict[str, Decision] = {"allow": "allow", "approve": "allow", "ask": "ask", "defer": "defer"}


class Reading(Struct):
    hook: Hook
    answer: Answer
    status: RunStatus = "ok"
    failure: str = ""  # in hooksim's words
    cause: FailureCause | None = None
    complaint: str = ""  # what Claude Code shows of a failure
    printed: Json = {}  # stdout, if that is one JSON object, valid or not
    output: Json = {}  # valid JSON, less hookSpecificOutput
    specific: Json = {}  # the fields of hookSpecificOutput that this event has
    plain: str = ""  # stdout that is not JSON, from a hook that succeeded
    decision: Decision | None = None
    decision_field: str = ""  # how it was given
    reason: str = ""
    halt: str | None = None  # the stopReason
    effects: list[Effect] = []

    @property
    def by_json(self) -> bool:
        return self.decision_field in ("decision", "permissionDecision")

    def copy(self) -> "Reading":
        """One that can gain effects while this stays as it is."""
        return replace(self, effects=list(self.effects))

    def without_allow(self, why: str) -> "Reading":
        """Given a reason, its allow is dropped with the input that came with it (an-allow-needs-a-direct-if)."""
        if not why:
            return self
        kept, why = replace(self.copy(), specific=dict(self.specific)), f"It cannot allow this call: {why}"
        if self.decision == "allow":
            kept.ignored(self.decision_field, "allow", why)
            kept.decision, kept.decision_field, kept.reason = None, "", ""
            if "updatedInput" in kept.specific:
                kept.ignored("updatedInput", kept.specific.pop("updatedInput"), why)
        elif self.specific.get("decision", {}).get("behavior") == "allow":
            kept.ignored("decision", kept.specific.pop("decision"), why)
        return kept

    def applied(self, name: str, value: Any, why: str, *audiences: Audience) -> None:
        self.effects.append(Effect(name, _short(value), "applied", why, audiences, _whole(value)))

    def overruled(self, name: str, value: Any, why: str) -> None:
        self.effects.append(Effect(name, _short(value), "overruled", why, (), _whole(value)))

    def ignored(self, name: str, value: Any, why: str, refused: bool = False) -> None:
        self.effects.append(Effect(name, _short(value), "ignored", why, (), _whole(value), refused))

    @property
    def provenance(self) -> str:
        """After exit 2, Claude is told which plugin the hook is from (a-plugins-exit-2-names-the-plugin)."""
        is_named = self.hook.plugin_id and self.decision_field == "exit 2"
        return f"This hook comes from the {self.hook.plugin_id} plugin." if is_named else ""

    def ruling(self, verdict: RulingVerdict) -> Ruling:
        """As a link of the chain that settles a call."""
        why = f"{self.hook.name}, exit 2" if self.decision_field == "exit 2" else self.hook.name
        return Ruling("hook", verdict, why, self.hook.id)

    def fail(self, cause: FailureCause, failure: str, complaint: str = "", status: RunStatus = "failed") -> None:
        self.status, self.cause, self.failure, self.complaint = status, cause, failure, complaint or failure

    def as_run(self, exit_code: int | None, stdout: str, stderr: str) -> HookRun:
        """What a trace keeps of it. The output is passed in, since a record's answer may be a reconstructed one."""
        return HookRun(
            hook=self.hook.id,
            status=self.status,
            exit_code=exit_code if self.hook.type == "command" else None,
            stdout=clip(stdout, MAX_KEPT_OUTPUT),
            stderr=clip(stderr, MAX_KEPT_OUTPUT),
            decision=self.decision,
            effects=tuple(self.effects),
            failure=self.failure,
            cause=self.cause,
            output=self.printed if len(stdout) <= MAX_KEPT_OUTPUT else {},
        )


def read(hook: Hook, event: Event, answer: Answer, payload: Json | None = None) -> Reading:
    reading = Reading(hook, answer)
    text, syntax_error = javascript.trim(answer.stdout), ""
    try:
        reading.printed = javascript.parse(text) if _is_braced(text) else {}
    except ValueError as error:
        syntax_error = str(error)
    if answer.ending != "finished":
        reading.fail(answer.cause, answer.failure, status=answer.ending)
        if answer.stdout.strip():
            reading.ignored("stdout", answer.stdout, f"It is discarded: {answer.failure}")
        if answer.ending == "timed out" and event.name == "PreModelSwitch":  # model-switch-timeout-blocks
            _decide(reading, "block", "timeout", f"[{hook.text}]: {answer.failure}")
    elif answer.prompt:
        _read_verdict(reading)
    else:
        _read_exit(reading, event, _read_stdout(reading, event, text, syntax_error, payload or {}))
    if reading.decision == "block" and reading.status == "ok":
        reading.status = "blocked"
    return reading


def _read_verdict(reading: Reading) -> None:
    answer = reading.answer
    if answer.refusal is None:
        why = "No objection (assumed: none is scripted)" if answer.assumed else "No objection"
        reading.applied("verdict", answer.stdout, why)
        return
    _decide(reading, "block", "verdict", answer.refusal_text)
    reading.halt = answer.refusal if answer.refusal_halts else None


def _read_stdout(reading: Reading, event: Event, text: str, syntax_error: str, payload: Json) -> bool:
    """Says whether it held JSON that counts (plain-stdout-is-context-only-for-prompts)."""
    is_path = event.stdout == "path" and reading.hook.type == "command"
    if is_path or not _is_braced(text) or _is_json_lines(text):
        reading.plain = text
        if _LOOKS_LIKE_OUTPUT.search(text[:100_000]):
            why = "Here stdout is a path" if is_path else "It is not all of stdout"
            reading.ignored("JSON", text, f"{why}, so it is read as plain text and decides nothing")
        return False
    if syntax_error:
        reading.fail("bad output", f"its stdout is not valid JSON ({syntax_error})")
        reading.ignored("JSON", text, f"It is not one valid JSON object: {syntax_error}")
        return False
    output = dict(reading.printed)
    if fault := schema.fault_in(output):
        complaint = f"Hook JSON output validation failed: {fault[0]}"
        reading.fail("bad output", f"its JSON fails validation: {fault[1]}", complaint)
        reading.ignored(fault[0], text, f"The whole object is dropped: {fault[1]}")
        return False
    specific = dict(output.pop("hookSpecificOutput", {}))
    named = specific.pop("hookEventName", event.name)
    if named != event.name:  # hook-event-name-must-name-the-event
        reading.fail("bad output", f"its output names the event {named}")
        reading.ignored("hookEventName", named, f"The output is void, because this event is {event.name}")
        if output.get("decision") == "block":
            _decide(reading, "block", "decision", output.get("reason") or "Blocked by hook")
        elif reading.answer.exit_code == 2:
            _decide(reading, "block", "exit 2", f"[{reading.hook.text}]: exit 2, with output that is void")
        return False
    if "hook_event_name" in output:
        echoed = {key for key in output.keys() - schema.TOP_LEVEL if key in payload and output[key] == payload[key]}
        output = {key: value for key, value in output.items() if key not in echoed}
        if echoed:
            reading.ignored("stdout", text, "The hook prints its input back, which does nothing")
    _sort_fields(reading, event, output, specific)
    _read_decision(reading, event)
    return True


def _is_braced(text: str) -> bool:
    return text.startswith("{") and text.endswith("}")


def _is_json_lines(text: str) -> bool:
    """Several objects, none of which sets a field, are only a log."""
    lines = text.split("\n")
    try:
        return len(lines) > 1 and all(schema.TOP_LEVEL.keys().isdisjoint(javascript.parse(line)) for line in lines)
    except (ValueError, TypeError):
        return False


def _sort_fields(reading: Reading, event: Event, output: Json, specific: Json) -> None:
    for key, value in output.items():
        if key in schema.TOP_LEVEL:
            reading.output[key] = value
        elif key in event.fields:
            reading.ignored(key, value, "At the top level it does nothing; it belongs in hookSpecificOutput")
        else:
            reading.ignored(key, value, "Claude Code has no such field here")
    for key, value in specific.items():
        if key in event.fields:
            reading.specific[key] = value
        elif key in schema.TOP_LEVEL:
            reading.ignored(key, value, "In hookSpecificOutput it does nothing; it belongs at the top level")
        else:
            reading.ignored(key, value, f"{event.name} does not use this field")
    if "suppressOutput" in output:
        reading.ignored("suppressOutput", output["suppressOutput"], "It is accepted, and has no effect")
    if output.get("continue") is False:
        reading.halt = output.get("stopReason", "")


def _read_decision(reading: Reading, event: Event) -> None:
    """The old top-level `decision` counts beside `permissionDecision` (deprecated-approve-and-block-still-work)."""
    old, new = reading.output.get("decision"), reading.specific.get("permissionDecision")
    reason = reading.output.get("reason", "")
    if old == "block" and new != "deny":
        _decide(reading, "block", "decision", reason or "Blocked by hook")
        if new:
            reading.overruled("permissionDecision", new, "The top-level block beside it wins")
    elif new:
        reason = reading.specific.get("permissionDecisionReason") or reason
        _decide(reading, _DECISIONS.get(new, "block"), "permissionDecision", reason)
    elif old and "permissionDecision" in event.fields:
        _decide(reading, "allow", "decision", reason)
    elif old:
        reading.ignored("decision", old, f"approve means nothing on {event.name}")
    elif reason:
        reading.ignored("reason", reason, "Without a decision it reaches nobody")


def _read_exit(reading: Reading, event: Event, has_json: bool) -> None:
    answer = reading.answer
    code, stderr = answer.exit_code, javascript.trim(answer.stderr)
    if code == 2 and reading.decision != "block" and not _is_pardoned(reading, event):
        if reading.decision:  # exit-2-blocks-whatever-the-json-says
            reading.overruled(reading.decision_field, reading.decision, "Exit 2 blocks, whatever the JSON says")
        _decide(reading, "block", "exit 2", f"[{reading.hook.quoted}]: {answer.stderr or 'No stderr output'}")
        reading.status = "blocked"
    elif code and not has_json and reading.status == "ok":  # valid-json-decides-on-any-exit-but-2
        cause = answer.cause if answer.failure else "exit code"
        reading.fail(cause, answer.failure or f"exit {code}", stderr or "No stderr output")
    elif stderr:
        reading.ignored("stderr", stderr, "It goes only to the debug log")
    if code and reading.plain:
        reading.ignored("stdout", reading.plain, f"After exit {code}, plain stdout reaches nobody")
        reading.plain = ""


def _is_pardoned(reading: Reading, event: Event) -> bool:
    """At a stop, and for a plugin at a prompt, exit 2 does not block if it seems to come from a missing script.

    stop-exit-2-that-says-no-such-file-does-not-block, missing-script-blocks-a-prompt-unless-from-a-plugin
    """
    is_a_stop = event.block is Block.KEEPS_WORKING or event.name == "TaskCompleted"
    if not (is_a_stop or (event.name == "UserPromptSubmit" and reading.hook.source == "plugin")):
        return False
    if reading.answer.stdout.strip() or not _MISSING_SCRIPT.search(reading.answer.stderr):
        return False
    reading.ignored("exit 2", "", PARDON)
    return True


def _decide(reading: Reading, decision: Decision, how: str, reason: str) -> None:
    reading.decision, reading.decision_field, reading.reason = decision, how, clip(reason, MAX_REASON)


def _short(value: Any) -> str:
    return one_line(javascript.as_text(value), 300)


def _whole(value: Any) -> Any:
    text = javascript.as_text(value)
    return value if len(text) <= MAX_KEPT_OUTPUT else clip(text, MAX_KEPT_OUTPUT)

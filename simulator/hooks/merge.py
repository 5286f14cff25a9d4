"""Merges the readings of an event's hooks: whose word counts, and who is told what."""

from typing import Any

from simulator.common.events import Block, Event
from simulator.configuration.handlers import handler_of
from simulator.hooks import terminal
from simulator.hooks.outcome import Outcome, Situation
from simulator.hooks.reading import Reading
from simulator.trace.entries import HookWords, Notice, NoticeLevel, Terminal
from simulator.trace.hooks import Audience

_STRICTEST_FIRST = ("block", "defer", "ask", "allow")
_DECISION_FIELDS = ("permissionDecision", "permissionDecisionReason", "additionalContext")
_PURPOSES = {
    "updatedInput": "It replaces the whole input",
    "updatedToolOutput": "Claude gets this in place of the result",
    "updatedMCPToolOutput": "Claude gets this in place of the result",
    "classifierContext": "It goes to auto mode's classifier",
    "decision": "It answers in the person's place",
    "retry": "Claude is told that it may try again",
    "displayContent": "It is shown in place of the reply",
    "initialUserMessage": "It starts a turn",
    "sessionTitle": "It names the session",
    "watchPaths": "These files are watched",
    "action": "The MCP server gets this answer",
    "content": "The MCP server gets these values",
}
_REACH_CLAUDE = ("updatedToolOutput", "updatedMCPToolOutput", "retry")
_MEANINGS = {
    "allow": "It skips the prompt, unless a rule or a safety check asks",
    "ask": "The person must confirm",
    "defer": "The call is put off",
}


def merge(event: Event, readings: list[Reading], situation: Situation) -> Outcome:
    """`readings` are in the order in which the hooks finished. The outcome has copies, with all their effects."""
    outcome = Outcome(situation.label, [reading.copy() for reading in readings])
    return _Merge(event, situation, outcome).run() if readings else outcome


class _Merge:
    def __init__(self, event: Event, situation: Situation, outcome: Outcome) -> None:
        self.event, self.situation, self.outcome = event, situation, outcome
        self.label = situation.label

    def run(self) -> Outcome:
        readings = self.outcome.readings
        self._choose_halter()
        self._choose_decider()
        # first-permission-request-answer-wins; any other field goes to the last hook to finish.
        for reading in readings if self.event.name == "PermissionRequest" else reversed(readings):
            self._take_fields(reading)
        is_heard = True
        for reading in readings:
            self._report_failure(reading)
            self._report_decision(reading)
            self._add_context(reading)
            self._show_message(reading)
            is_heard &= not (self._rejects_prompt and reading in (self.outcome.decider, self.outcome.halter))
            self._write_sequence(reading, is_heard)
        return self.outcome

    @property
    def _rejects_prompt(self) -> bool:
        return self.event.block is Block.REJECTS_PROMPT and bool(self.outcome.blocked or self.outcome.halter)

    def _choose_halter(self) -> None:
        for reading in (reading for reading in self.outcome.readings if reading.halt is not None):
            if not self.event.halts or self.situation.cannot_block:
                reading.ignored("continue", False, self.situation.cannot_block or f"{self.event.name} ignores it")
                continue
            self.outcome.halter = self.outcome.halter or reading
            when = "The call still runs, and then the turn ends" if self.event.name == "PreToolUse" else "The turn ends"
            reading.applied("continue", False, when, *self._person, "claude")

    def _choose_decider(self) -> None:
        """The strictest decision wins. Among equals it is the first to finish, but for a call's denial the last.

        strictest-hook-decision-wins, finishing-order-breaks-ties-between-hooks
        """
        voters = [reading for reading in self.outcome.readings if reading.decision and not self._void(reading)]
        for decision in _STRICTEST_FIRST:
            if agreeing := [reading for reading in voters if reading.decision == decision]:
                self.outcome.decider = agreeing[-1 if self._last_wins(decision) else 0]
                return

    def _last_wins(self, decision: str) -> bool:
        return decision == "block" and self.event.block is Block.DENIES_CALL

    def _void(self, reading: Reading) -> str:
        """Why its decision cannot count, whatever the others say."""
        if reading.decision == "defer":
            return "defer counts only in print mode" if self.situation.interactive else ""
        if reading.decision != "block":
            return ""
        if not self.event.block.counts or (reading.by_json and not self.event.json_blocks):
            return f"{self.event.name} cannot be blocked this way"
        return self.situation.cannot_block

    def _report_decision(self, reading: Reading) -> None:
        if not reading.decision:
            return
        name, decider, block = reading.decision_field, self.outcome.decider, self.event.block
        value = (
            reading.specific.get(name) or reading.output.get(name) or reading.answer.refusal or reading.answer.stderr
        )
        if name == "exit 2" and block is Block.SHOWN and self.event.failure_shown and self._person:
            self._show_failure(reading, reading.reason)
            reading.applied(name, value, block.value, "person")
        elif void := self._void(reading):
            reading.ignored(name, value, void)
        elif reading.decision == "block" and block in (Block.FEEDBACK, Block.KEEPS_WORKING):
            self._give_feedback(reading)
            why = self.situation.overridden and f"Claude is told why, but stops: {self.situation.overridden}"
            reading.applied(name, value, why or block.value, "claude", *self._person)
        elif decider is not reading and decider and decider.decision == reading.decision:
            order = "last" if self._last_wins(reading.decision) else "first"
            chance = f"Only one reason is passed on, that of the hook which happens to end {order}"
            reading.overruled(name, value, f"{decider.hook.name} gave the same answer. {chance}")
        elif decider is not reading and decider:
            reading.overruled(name, value, f"{decider.hook.name} decided")
        elif reading.decision == "block":
            is_bare = block is Block.DENIES_CALL and _gives_no_reason(reading)
            why = "The call is denied, with no reason given" if is_bare else block.value
            reading.applied(name, value, why, *self._hearers_of_block)
        else:
            audiences = self._person if reading.decision == "ask" else ()
            reading.applied(name, value, _MEANINGS[reading.decision], *audiences)

    @property
    def _hearers_of_block(self) -> tuple[Audience, ...]:
        if self.event.name in ("ConfigChange", "Elicitation", "ElicitationResult", "WorktreeRemove"):
            return ()
        return self._person if self.event.block is Block.REJECTS_PROMPT else ("claude", *self._person)

    def _give_feedback(self, reading: Reading) -> None:
        """Where a block is feedback, Claude hears every hook that blocks, and not only the one that decides.

        stop-feedback-comes-from-every-blocking-hook, post-tool-use-feedback-keeps-the-result
        """
        if reading.answer.refusal_halts:
            return
        if self.event.block is Block.KEEPS_WORKING:
            label = self.event.name.removeprefix("Subagent")
            self.outcome.tell(self.situation, reading, f"{label} hook feedback:\n{reading.reason}", "feedback")
        if self.event.block is Block.FEEDBACK or reading.by_json:
            hook = reading.hook  # a-status-message-names-the-hook-in-json-feedback
            name = (handler_of(hook).status_message or hook.text) if reading.by_json else hook.quoted
            words = HookWords(self.label, "blocking error", f'"{name}": {reading.reason}')
            self.outcome.tell(self.situation, reading, words)
        if reading.provenance:
            self.outcome.tell(self.situation, reading, reading.provenance)
        self._notice(reading, f"{self.label} hook reported a problem\n{reading.reason}", "error")

    def _take_fields(self, reading: Reading) -> None:
        for name, value in reading.specific.items():
            if name in _DECISION_FIELDS:
                continue
            if objection := self._objection(reading, name, value):
                reading.ignored(name, value, objection)
            elif name == "watchPaths":
                self.outcome.fields[name] = [*self.outcome.fields.get(name, ()), *value]
                reading.applied(name, value, _PURPOSES[name])
            elif name in self.outcome.fields:
                order = "first" if self.event.name == "PermissionRequest" else "later"
                reading.overruled(name, value, f"{self.outcome.givers[name].hook.name} finished {order}")
            else:
                self.outcome.fields[name], self.outcome.givers[name] = value, reading
                audiences: tuple[Audience, ...] = ("claude",) if name in _REACH_CLAUDE else ()
                reading.applied(name, value, _PURPOSES.get(name, "It takes effect"), *audiences)

    def _objection(self, reading: Reading, name: str, value: Any) -> str:
        if name == "updatedInput" and self.outcome.decision in ("block", "defer"):
            return "The call does not run"
        if name == "sessionTitle" and self._rejects_prompt:
            return "The prompt did not go through"
        if name in ("action", "content") and (self.outcome.blocked or "action" not in reading.specific):
            return "A block declines the request" if self.outcome.blocked else "It needs an action beside it"
        return self.situation.objections[name](value) if name in self.situation.objections else ""

    def _add_context(self, reading: Reading) -> None:
        texts = {"additionalContext": reading.specific.get("additionalContext", "")}
        if self.event.stdout == "context":
            texts["stdout"] = reading.plain
        elif self.event.stdout == "command output" and reading.answer.stdout.strip() and not self.outcome.blocked:
            if self.situation.is_automatic:  # auto-compact-prints-no-hook-output
                why = "Only /compact prints it. After an automatic compaction, neither Claude nor the person sees it"
                reading.ignored("stdout", reading.answer.stdout, why)
            else:
                reading.applied("stdout", reading.answer.stdout, "/compact prints it as it is", "person", "claude")
        elif self.event.stdout is None and reading.plain:
            reading.ignored("stdout", reading.plain, f"On {self.event.name}, plain stdout goes only to the debug log")
        for name, text in texts.items():
            if not text:
                continue
            if lost := self._why_context_is_lost(reading):
                reading.ignored(name, text, lost)
                continue
            is_plain = name == "stdout" and self.event.name != "PostModelSwitch"
            # Only what SessionStart prints is labelled with its source.
            label = self.label if is_plain or self.event.is_about_a_call else self.event.name
            kept = self.situation.spill(text)
            words = HookWords(label, "success" if is_plain else "additional context", kept)
            self.outcome.tell(self.situation, reading, words)
            why = "It is added to Claude's context" if kept is text else "Past 10,000 characters, Claude gets a preview"
            if self.event.name == "Stop":
                reading.applied(name, text, why, "claude", *self._person)
                self._notice(reading, f"Stop hook says: {kept}")
            else:
                reading.applied(name, text, why, "claude")

    def _why_context_is_lost(self, reading: Reading) -> str:
        if self._rejects_prompt:
            return "The prompt did not go through"
        if self.event.name == "PostToolUse" and reading.halt is not None:  # continue-false-after-a-tool-ends-the-turn
            return "It is dropped beside continue: false"
        return self.situation.cannot_block if self.event.block is Block.KEEPS_WORKING else ""

    def _show_message(self, reading: Reading) -> None:
        if not (message := reading.output.get("systemMessage")):
            return
        route = self.event.system_message
        if route == "command output":
            reading.applied("systemMessage", message, "/model prints it", "person", "claude")
        elif route == "claude":
            reading.applied("systemMessage", message, "It starts a turn, as its prompt", "claude")
        elif route and self._person:
            self._notice(reading, f"{self.label} says: {self.situation.spill(message)}")
            reading.applied("systemMessage", message, "The person sees it; Claude does not", "person")
        else:
            why = "In a subagent it is not shown" if route else f"{self.event.name} discards it"
            reading.ignored("systemMessage", message, why)

    def _write_sequence(self, reading: Reading, is_heard: bool) -> None:
        if not (given := reading.output.get("terminalSequence")):
            return
        try:
            sequence = terminal.rebuild(given)
        except terminal.Refused as refusal:
            reading.ignored("terminalSequence", given, f"Refused: {refusal}", refused=True)
            return
        if not self.situation.interactive or self.situation.screen_closed:
            why = "The interface has closed" if self.situation.interactive else "Print mode has no terminal"
            reading.ignored("terminalSequence", given, why)
        elif not is_heard:  # terminal-beside-a-block
            reading.ignored("terminalSequence", given, "It is lost when the prompt is stopped")
        else:
            self.outcome.sequences.append(
                Terminal(sequence=sequence, hook=reading.hook.id, call_id=self.situation.call_id)
            )
            reading.applied("terminalSequence", sequence, "It is written to the terminal", "terminal")

    def _report_failure(self, reading: Reading) -> None:
        if reading.status in ("ok", "blocked", "background", "cancelled") or reading.decision == "block":
            return
        audiences = self._person if self.event.failure_shown else ()
        why = "A failure, which blocks nothing"
        if audiences:
            why += "; only the person sees it"
            self._show_failure(reading, reading.complaint)
        if (code := reading.answer.exit_code) and not (code == 2 and reading.cause == "contained"):
            if self.event.block.counts and not self.event.json_blocks:
                why = "Here any failure stops it"
            reading.applied(f"exit {code}", reading.answer.stderr, why, *audiences)

    def _show_failure(self, reading: Reading, text: str) -> None:
        shown = text.strip()[:10_000] if self.event.failure_shown == "all" else text.strip().split("\n", 1)[0][:10_000]
        self._notice(reading, f"{self.label} hook failed\n{shown}", "warning")

    @property
    def _person(self) -> tuple[Audience, ...]:
        """The person does not see into a subagent (system-message-in-a-subagent)."""
        return () if self.situation.agent_id else ("person",)

    def _notice(self, reading: Reading, text: str, level: NoticeLevel = "info") -> None:
        if self._person:
            notice = Notice(text=text.rstrip(), level=level, hook=reading.hook.id, call_id=self.situation.call_id)
            self.outcome.notices.append(notice)


def _gives_no_reason(reading: Reading) -> bool:
    if reading.by_json:
        return not (reading.specific.get("permissionDecisionReason") or reading.output.get("reason"))
    return reading.decision_field == "exit 2" and not reading.answer.stderr.strip()

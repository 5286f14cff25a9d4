"""What became of a recorded call, and who decided that."""

import re
from typing import NamedTuple

from simulator.common.javascript import Json
from simulator.configuration.document import as_object
from simulator.hooks.outcome import Outcome
from simulator.hooks.reading import Reading
from simulator.sessions.calls import REFUSAL, is_persons_no
from simulator.sessions.lines import string
from simulator.sessions.record.clues import UNFIT_INPUT
from simulator.trace.entries import Ruling, RulingVerdict, Verdict

_NEVER_TRIED = re.compile(r"(<tool_use_error>)?(Sibling tool call errored|\[Tool call skipped|\[Request interrupted)")
_NOBODY_TO_ASK = ("Claude requested permissions", "This command requires approval")
_SETTINGS = re.compile(r"(?<=[a-z])Settings")
_NOT_SAID = "the transcript does not say who allowed it"
_NEEDS_PERMISSION = Ruling("mode", "ask", "it needs permission")


class Fate(NamedTuple):
    verdict: Verdict
    ran: bool
    chain: tuple[Ruling, ...]
    summary: str


def fate_of(text: str, is_error: bool, line: Json, before: Outcome, request: Outcome | None) -> Fate:
    """`before` is of PreToolUse, and `request` of PermissionRequest if that is known to have fired."""
    if is_error and was_cut_off(line):
        return Fate(
            "allowed", True, (Ruling("unknown", "allow", _NOT_SAID),), "It was cut off, and may have run in part"
        )
    decision = as_object(line.get("permissionDecision"))
    answerer = request.givers.get("decision") if request else None
    asker = before.decider.ruling("ask") if before.decider and before.decision == "ask" else _NEEDS_PERMISSION
    is_refused = decision.get("decision") == "reject" or line.get("toolDenialKind") or REFUSAL.match(text)
    is_refused = is_refused or is_persons_no(text, line)
    has_run = decision.get("decision") == "accept" or text.startswith(("TaskCreated", "TaskCompleted", "Worktree"))
    if is_error and not has_run and (is_refused or before.blocked or text.startswith("<tool_use_error>")):
        return _refusal(text, line, before, asker, answerer)
    source, reason = string(decision.get("source")), decision.get("reasonType")
    if answerer and answerer.specific["decision"].get("behavior") == "allow":
        return _asked(asker, answerer.ruling("allow"))
    if source.startswith("user") or (not source and (request or asker.by == "hook")):
        return _asked(asker, Ruling("person", "allow", "the person"))
    if before.decider and before.decision == "allow" and source in ("hook", ""):
        return _allowed(before.decider.ruling("allow"))
    if source == "hook":
        return _allowed(Ruling("hook", "allow", "an unnamed hook"))
    if not source:
        return Fate("allowed", True, (Ruling("unknown", "allow", _NOT_SAID),), f"It ran; {_NOT_SAID}")
    if reason == "rule" or decision.get("ruleSource"):
        return _allowed(_by_rule(decision, "allow"))
    if reason == "classifier":
        return _allowed(Ruling("classifier", "allow", "auto mode's classifier"))
    return _allowed(Ruling("mode", "allow", "the rules or the mode, with no prompt"))


def was_cut_off(line: Json) -> bool:
    """By Esc, or by the end of the session. It is worded as a refusal (esc-ends-the-turn-without-stop)."""
    return line.get("toolCallEnded") not in (None, "stopped_before_run")


def _refusal(text: str, line: Json, before: Outcome, asker: Ruling, answerer: Reading | None) -> Fate:
    decision, kind = as_object(line.get("permissionDecision")), line.get("toolDenialKind")
    if before.decider and before.blocked:
        return _denied(before.decider.ruling("deny"))
    if UNFIT_INPUT.match(text):
        why = "a hook's updatedInput does not fit the tool"
        return Fate("invalid", False, (Ruling("hook", "deny", why, before.giver("updatedInput")),), f"Not run: {why}")
    if answerer:
        return _asked(asker, answerer.ruling("deny"))
    is_stopped = line.get("toolCallEnded") and not line.get("toolDenialByPerson")
    if is_stopped or kind == "cancelled" or _NEVER_TRIED.match(text):
        return _not_run("skipped", "the turn was stopped first")
    if line.get("toolDenialBeforeRun") and not line.get("toolDenialByPerson"):  # as when a hook interrupts
        return _asked(asker, Ruling("unknown", "deny", "someone whom the transcript does not name"))
    if is_persons_no(text, line):
        return _asked(asker, Ruling("person", "deny", "the person"))
    if kind == "automode-blocked" or decision.get("reasonType") == "classifier":
        return _denied(Ruling("classifier", "deny", "auto mode's classifier"))
    if kind == "user-rejected" or text.startswith(_NOBODY_TO_ASK):
        return _asked(asker, Ruling("mode", "deny", "print mode, which has nobody to ask"))
    if decision.get("reasonType") == "mode":
        return _denied(Ruling("mode", "deny", "the permission mode"))
    if kind == "permission-rule" or decision or REFUSAL.match(text):
        return _denied(_by_rule(decision, "deny"))
    if kind:
        return _not_run("skipped", "the transcript marks it so, for a reason that hooksim does not know")
    return _not_run("invalid", "the tool refused its input")


def _by_rule(decision: Json, verdict: RulingVerdict) -> Ruling:
    source = _SETTINGS.sub(" settings", string(decision.get("ruleSource")))
    return Ruling("rule", verdict, f"a rule in {source}" if source else "a rule")


def _allowed(ruling: Ruling) -> Fate:
    return Fate("allowed", True, (ruling,), f"Allowed by {ruling.why}")


def _denied(ruling: Ruling) -> Fate:
    return Fate("denied", False, (ruling,), f"Denied by {ruling.why}")


def _asked(asker: Ruling, answer: Ruling) -> Fate:
    cause, ran = f"by {asker.why}" if asker.by == "hook" else f"because {asker.why}", answer.verdict == "allow"
    return Fate("asked", ran, (asker, answer), f"Asked {cause}; {'allowed' if ran else 'denied'} by {answer.why}")


def _not_run(verdict: Verdict, why: str) -> Fate:
    return Fate(verdict, False, (Ruling("tool", "deny", why),), f"Not run: {why}")

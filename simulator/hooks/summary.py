"""One sentence on an event: what happened, and who decided."""

import re
from collections.abc import Iterable, Sequence

from simulator.common.events import Block, Event
from simulator.common.systems import NOT_FOUND
from simulator.common.wording import count, listing
from simulator.hooks.outcome import Outcome, Situation
from simulator.hooks.reading import PARDON, Reading
from simulator.trace.containment import account_of
from simulator.trace.entries import OVERRIDDEN
from simulator.trace.hooks import Effect, Skip

_BLOCKS = {
    Block.DENIES_CALL: "Denied by {name}{how}",
    Block.REJECTS_PROMPT: "The prompt was blocked by {name}{how}",
    Block.FEEDBACK: "{name} reported a problem to Claude",
    Block.ENDS_TURN: "{name} ended the turn",
    Block.KEEPS_WORKING: "{name} sent Claude back to work",
    Block.REFUSES: "Refused by {name}{how}",
}
_DECISIONS = {
    "allow": "Allowed by {name}{how}",
    "ask": "{name} asks for the person's confirmation",
    "defer": "Deferred by {name}{how}",
}
_FIELDS = {
    "additionalContext": "added context for Claude",
    "updatedInput": "rewrote the input",
    "updatedToolOutput": "replaced the result",
    "updatedMCPToolOutput": "replaced the result",
    "decision": "answered for the person",
    "action": "answered the MCP server",
    "displayContent": "changed what is shown",
    "systemMessage": "left a message",
    "terminalSequence": "wrote to the terminal",
    "sessionTitle": "named the session",
    "watchPaths": "had files watched",
    "retry": "let Claude try again",
    "initialUserMessage": "started a turn",
    "reloadSkills": "had the skills reloaded",
    "classifierContext": "added context for the classifier",
    "content": "answered the MCP server",
}
_CHANGE_NOTHING = ("suppressOutput", "verdict")


def summarize(event: Event, outcome: Outcome, situation: Situation) -> str:
    readings, decider = outcome.readings, outcome.decider
    if decider and situation.overridden:
        return f"{names_of(outcome.blockers or [decider])} {OVERRIDDEN}: {situation.overridden}"
    if decider:
        form = _BLOCKS[event.block] if outcome.blocked else _DECISIONS[outcome.decision or ""]
        how = {"exit 2": ", exit 2", "timeout": ", which timed out"}.get(decider.decision_field, "")
        # Where each one's words reach Claude, the first to end is no more the cause than the others.
        are_all_heard = outcome.blocked and event.block in (Block.FEEDBACK, Block.KEEPS_WORKING)
        said = form.format(name=names_of(outcome.blockers if are_all_heard else [decider]), how=how)
        said = f"{said}; the turn ends" if outcome.halter else said
        doubts = [held for held in decider.answer.held_back if held.leaves_doubt]
        return f"{said}. It may really decide otherwise: {account_of(doubts)}" if doubts else said
    if outcome.halter:
        return f"{outcome.halter.hook.name} ended the turn with continue: false"
    if not readings:
        return _why_none_ran(outcome.skipped)
    in_order = sorted(readings, key=lambda reading: reading.hook.position)
    remarks = [remark for reading in in_order if (remark := remark_on(event, reading))]
    if len(remarks) > 1 and {(one.cause, one.failure) for one in readings} == {("contained", readings[0].failure)}:
        return f"What these {len(readings)} hooks would do is not known: {readings[0].failure}"
    return "; ".join(remarks[:3]) or f"{count(len(readings), 'hook')} ran, and changed nothing in the session"


def names_of(readings: Iterable[Reading]) -> str:
    """In the order of the settings, since the order in which they end is chance."""
    return listing(dict.fromkeys(one.hook.name for one in sorted(readings, key=lambda one: one.hook.position)))


def _why_none_ran(skipped: Sequence[Skip]) -> str:
    if not skipped:
        return "No hook is configured for this event"
    telling = next((skip for skip in skipped if skip.reason in ("dropped", "disabled", "unsupported")), None)
    if telling or len(skipped) == 1:
        why = (telling or skipped[0]).why
        return f"No hook ran: {why[0].lower()}{why[1:]}"
    return f"None of the {len(skipped)} hooks for this event applies here"


def remark_on(event: Event, reading: Reading) -> str:
    """What one hook did, unless that is nothing."""
    name = reading.hook.name
    if reading.status == "background":
        return f"{name} runs in the background"
    if reading.cause == "contained":
        return f"What {name} would do is not known: {reading.failure}"
    if doubts := [held for held in reading.answer.held_back if held.leaves_doubt and not reading.effects]:
        tried = listing(dict.fromkeys(map(str, doubts[:3])))
        said = f"{name} would have made {tried}, which hooksim held back"
        if reading.hook.type == "http":  # its name is its address
            said = f"hooksim held back {tried}"
        return f"{said}; no objection is assumed" if reading.answer.assumed else said
    if reading.failure:
        said = f"{name} failed ({reading.failure})"
        if any(effect.why == PARDON for effect in reading.effects):
            return f"{said}, which blocks nothing here: {PARDON}"
        return f"{said}, which blocks nothing" if event.block.counts and event.json_blocks else said
    applied = (effect for effect in reading.effects if effect.fate == "applied" and effect.field not in _CHANGE_NOTHING)
    done = set(map(_deed, applied))
    lost = [effect.field for effect in reading.effects if effect.is_lost]
    if lost:
        fields = list(dict.fromkeys(lost))
        return f"{name}'s {'fields ' if fields[1:] else ''}{listing(fields)} had no effect"
    if done:
        return f"{name} {listing(sorted(done))}"
    unheard = any(effect.fate == "ignored" and effect.field != "suppressOutput" for effect in reading.effects)
    printed = f"{reading.answer.stderr[:2000]}\n{reading.answer.stdout[:2000]}"  # after 2>&1, on stdout
    if unheard and (lack := re.search(NOT_FOUND, printed)):
        return f"{name} could not find {lack['program']}, and went on"
    return f"{name} printed text that nobody sees" if unheard else ""


def _deed(effect: Effect) -> str:
    """A field with no words of its own is still named: it has changed something."""
    if effect.field == "stdout" and effect.told:
        return "added to the command's output" if "person" in effect.told else "added context for Claude"
    if effect.field == "exit 2":
        return f"reported a problem to {'Claude' if 'claude' in effect.told else 'the person'}"
    behavior = effect.whole.get("behavior") if effect.field == "decision" and isinstance(effect.whole, dict) else None
    if behavior in ("allow", "deny"):
        return f"answered {behavior} for the person"
    return _FIELDS.get(effect.field, f"gave {effect.field}")

"""A beat as an audience sees it: what is tried, and one verdict."""

from msgspec import Struct

from screens.app.model.recording import Recording
from simulator.common.events import EVENTS, Block
from simulator.common.wording import one_line
from simulator.trace import entries as e
from simulator.trace.hooks import HookRun

_BLOCKS = {Block.KEEPS_WORKING: "SENT BACK", Block.FEEDBACK: "FLAGGED", Block.ENDS_TURN: "STOPPED"}
# The word that opens the summary of a call with each verdict.
_OPENINGS = {"allowed": "ALLOWED", "asked": "ASKED", "denied": "DENIED", "invalid": "NOT RUN", "skipped": "NOT RUN"}
_AUDIENCES = {"claude": "Claude is told", "person": "The person sees", "terminal": "The terminal gets"}


class Slide(Struct):
    caption: str
    actor: str
    subject: str
    verdict: str = ""
    tone: str = "plain"
    why: str = ""
    why_has_verdict: bool = False  # it opens with the same word
    messages: list[tuple[str, str]] = []  # to whom, and what


def slide_of(recording: Recording, number: int) -> Slide:
    """Masked, since a room may be watching."""
    trace, beat, span = recording.trace, recording.beats.all[number], recording.beats.span(number)
    entries = recording.entries[span.start : span.stop]
    subject = recording.entries[beat.subject]
    if number:
        slide = Slide(beat.caption, _actor(subject, entries), getattr(subject, "text", ""))
    else:
        slide = Slide(trace.description.strip() or trace.name, "Claude Code", "A session starts")
    result = next((each for each in entries if isinstance(each, e.CallEnded) and each.call_id == subject.call_id), None)
    slide.verdict, slide.tone, slide.why = _verdict(subject, result, entries)
    slide.why_has_verdict = result is not None and slide.verdict == _OPENINGS.get(result.verdict)
    effects = (effect for each in entries if isinstance(each, e.Fired) for run in each.runs for effect in run.effects)
    slide.messages = [
        (_AUDIENCES[effect.told[0]], effect.value) for effect in effects if effect.told and effect.value.strip()
    ]
    slide = trace.secrets.masked(slide)
    slide.messages = [
        (whom, one_line(text.replace(f"{trace.workspace}/", ""), 240)) for whom, text in dict.fromkeys(slide.messages)
    ][:3]
    return slide


def _actor(subject: e.Entry, entries: list[e.Entry]) -> str:
    if isinstance(subject, e.CallBegan):
        return "A subagent tries" if subject.agent_id else "Claude tries"
    first = next((entry for entry in entries if isinstance(entry, e.Prompt | e.Reply)), None)
    return "The person types" if isinstance(first, e.Prompt) else "Claude says" if first else "Then"


def _verdict(subject: e.Entry, result: e.CallEnded | None, entries: list[e.Entry]) -> tuple[str, str, str]:
    """The word, its tone, and why."""
    if isinstance(subject, e.NotReached):
        return "NOT REACHED", "quiet", "The turn ended before this"
    events = [entry for entry in entries if isinstance(entry, e.Fired) and entry.runs]
    if result and not result.ran:
        return "DENIED" if result.is_refusal else "NOT RUN", "bad", result.summary
    if blocked := next((event for event in events if event.is_refusal), None):
        kind = EVENTS[blocked.event].block if blocked.event in EVENTS else Block.REFUSES
        return "STOPPED" if blocked.halted else _BLOCKS.get(kind, "BLOCKED"), "bad", blocked.summary
    if result and result.verdict == "asked":
        return "ASKED", "warning", result.summary
    if failed := next((event for event in events if any(run.has_failed for run in event.runs)), None):
        return "HOOK FAILED", "warning", failed.summary
    acting = [event.summary for event in events if any(map(_has_acted, event.runs))]
    if result and isinstance(subject, e.CallBegan):
        word = "ALLOWED" if result.input == subject.input else "REWRITTEN"
        return word, "good", ". ".join([result.summary, *acting[:1]])
    if any(isinstance(entry, e.Context) and entry.hook for entry in entries):
        return "INFORMED", "context", ". ".join(acting[:2])
    if acting:
        return "HOOK ACTED", "context", ". ".join(acting[:2])
    return "GOES ON", "quiet", "No hook objects" if events else "No hook runs here"


def _has_acted(run: HookRun) -> bool:
    return bool(run.changed_files) or any(effect.fate == "applied" for effect in run.effects)

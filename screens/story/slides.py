"""A beat as an audience sees it: what is tried, and one verdict. All of it is masked, since a room may be watching."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct

from screens.story.news import News
from screens.story.rows import deeds_of, silence_of
from screens.story.story import Story
from screens.story.telling import sayings_of
from simulator.common.events import EVENTS, Block
from simulator.common.wording import listing, one_line
from simulator.trace import entries as e
from simulator.trace.hooks import FileChange

MAX_MESSAGES = 3
_FIRST_CAPTION = "Before any prompt, SessionStart fires. It can block nothing, but its hooks can brief Claude."
_BLOCKS = {Block.KEEPS_WORKING: "SENT BACK", Block.FEEDBACK: "FLAGGED", Block.ENDS_TURN: "STOPPED"}
_AUDIENCES = {"claude": "Claude is told", "person": "The person sees", "terminal": "In the terminal"}

_REPLIES = "Claude says"


class SlideVerdict(NamedTuple):
    word: str
    tone: str
    why: str
    event: str = ""  # at which it was settled


class Slide(Struct):
    caption: str
    actor: str
    subject: str
    tool: str  # of a call
    verdict: SlideVerdict
    messages: list[tuple[str, str]] = []  # to whom, and what
    file_change: FileChange | None = None  # the first that a hook made, unless it is one more of many, as to a log


def slide_of(story: Story, number: int) -> Slide:
    beat, span = story.beats.all[number], story.beats.span(number)
    subject = story.entries[beat.subject]
    entries = [entry for entry in story.entries[span.start : span.stop] if _belongs(entry, subject)]
    events = [entry for entry in entries if isinstance(entry, e.Fired) and entry.runs]
    actor = _actor(subject, entries) if number else "Claude Code"
    if actor == _REPLIES and not story.trace.has_policy:  # or it may tell of a refusal that has not happened
        actor += ", as scripted for the policy being on"
    text = getattr(subject, "text", "") if number else "A session starts"
    verdict = _verdict(story, subject, entries, events)
    if not story.trace.record and story.unplayed:
        why = f"{verdict.word.capitalize()} without {listing(story.unplayed)}, which hooksim does not play"
        verdict = SlideVerdict("NOT KNOWN", "warning", why, verdict.event)
    slide = Slide(
        beat.caption if number else _FIRST_CAPTION,
        actor,
        text,
        getattr(subject, "tool", ""),
        verdict,
    )
    sayings = (saying for event in events for saying in sayings_of(event, story.hooks, News()))
    slide.messages = [(_AUDIENCES[each.told[0]] if each.told else each.by, each.text) for each in sayings]
    slide.file_change = next(_new_changes(story, span, subject), None)
    slide = story.trace.secrets.masked(slide)
    told = list(dict.fromkeys(slide.messages))[:MAX_MESSAGES]
    slide.messages = [(whom, one_line(story.with_own_paths(said), 300)) for whom, said in told]
    return slide


def totals_of(story: Story) -> list[tuple[int, str, str]]:
    """For the closing slide: each number, what it counts, and its tone."""
    totals = story.totals
    figures = [
        (totals.verdicts.total(), "call", "in all", "plain"),
        (totals.refused_calls, "call", "refused", "bad"),
        (totals.verdicts["asked"], "call", "asked about", "warning"),
        (sum(story.entries[index].call_id is None for index in story.denials), "other step", "blocked", "bad"),
    ]
    of_the_policy = [
        (totals.runs, "hook run", "in all", "context"),
        (totals.failed_runs, "hook run", "failed", "warning"),
        (len(story.all_findings()), "mistake", "found", "warning"),
    ]
    figures += of_the_policy if story.trace.has_policy else []
    return [(number, f"{noun if number == 1 else noun + 's'} {what}", tone) for number, noun, what, tone in figures]


def _belongs(entry: e.Entry, subject: e.Entry) -> bool:
    """Where the script runs out, the end of the turn falls in its last call's beat, but is no verdict on that call."""
    is_of_the_batch = isinstance(entry, e.Fired) and entry.event == "PostToolBatch"
    return not isinstance(subject, e.CallBegan) or entry.call_id == subject.call_id or is_of_the_batch


def _new_changes(story: Story, span: range, subject: e.Entry) -> Iterator[FileChange]:
    for index in span:
        if isinstance(event := story.entries[index], e.Fired) and _belongs(event, subject):
            told = story.folding.news_at(index).repeated
            yield from (change for run in event.runs if (run.hook, "files") not in told for change in run.file_changes)


def _actor(subject: e.Entry, entries: list[e.Entry]) -> str:
    if isinstance(subject, e.CallBegan):
        return "A subagent tries" if subject.agent_id else "Claude tries"
    first = next((entry for entry in entries if isinstance(entry, e.Prompt | e.Reply)), None)
    return "The person types" if isinstance(first, e.Prompt) else _REPLIES if first else "Then"


def _verdict(story: Story, subject: e.Entry, entries: list[e.Entry], events: list[e.Fired]) -> SlideVerdict:
    def by(event: e.Fired, word: str, tone: str) -> SlideVerdict:
        return SlideVerdict(word, tone, silence_of(event, story.hooks) or event.summary, event.event)

    if isinstance(subject, e.NotReached):
        return SlideVerdict("NOT REACHED", "quiet", "The turn ended before this")
    result = next((each for each in entries if isinstance(each, e.CallEnded) and each.call_id == subject.call_id), None)
    if doubted := next((event for event in events if any(run.is_in_doubt for run in event.runs)), None):
        return by(doubted, "NOT KNOWN", "warning")
    if result and not result.ran:
        decider = next((event.event for event in events if event.decided_by), "")
        return SlideVerdict("DENIED" if result.is_refusal else "NOT RUN", "bad", result.summary, decider)
    if blocked := next((event for event in events if event.is_refusal), None):
        kind = EVENTS[blocked.event].block if blocked.event in EVENTS else Block.REFUSES
        return by(blocked, "STOPPED" if blocked.halted else _BLOCKS.get(kind, "BLOCKED"), "bad")
    if result and result.verdict == "asked":
        return SlideVerdict("ASKED", "warning", result.summary, "PermissionRequest")
    if failed := next((event for event in events if any(run.has_failed for run in event.runs)), None):
        return by(failed, "HOOK FAILED", "warning")
    if rewriting := next((event for event in events if _has_rewritten(event)), None):
        return by(rewriting, "REWRITTEN", "context")
    if in_vain := next((event for event in events if _was_in_vain(event)), None):
        return by(in_vain, "NO EFFECT", "warning")
    acting = next((event for event in events if any(run.changed_files or deeds_of(run) for run in event.runs)), None)
    if result and (acting or events):
        return by(acting or events[0], "ALLOWED", "good")
    if result:
        return SlideVerdict("ALLOWED", "good", result.summary)
    if acting:
        is_informed = any(isinstance(entry, e.Context) and entry.hook for entry in entries)
        return by(acting, "INFORMED" if is_informed else "HOOK ACTED", "context")
    is_an_end = any(isinstance(entry, e.Fired) and entry.event == "Stop" for entry in entries)
    unhindered = "TURN ENDS" if is_an_end else "GOES AHEAD"
    if events:
        return by(events[0], unhindered, "quiet")
    may_have_run = any(isinstance(entry, e.Fired) and entry.inferred for entry in entries)
    return SlideVerdict(unhindered, "quiet", "No hook was seen to run here" if may_have_run else "No hook runs here")


def _has_rewritten(event: e.Fired) -> bool:
    deeds = [effect for run in event.runs for effect in deeds_of(run)]
    answers = (effect.whole for effect in deeds if effect.field == "decision" and isinstance(effect.whole, dict))
    return any(effect.field == "updatedInput" for effect in deeds) or any("updatedInput" in each for each in answers)


def _was_in_vain(event: e.Fired) -> bool:
    return not any(map(deeds_of, event.runs)) and any(effect.is_lost for run in event.runs for effect in run.effects)

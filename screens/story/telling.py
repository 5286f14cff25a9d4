"""What the calm transcript says under an event, and in the count on a row. The text has yet to be made safe to show."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from screens.story.news import News
from screens.story.rows import Tone, deeds_of
from screens.story.runs import caveats_of
from screens.story.story import Story
from screens.text import duration
from simulator.common.wording import count
from simulator.trace.entries import Entry, Fired
from simulator.trace.hooks import Audience, Hook, HookRun

SLOW_SECONDS = 1  # from which a count says how long its hooks took
NAMED_IN_A_SUMMARY = 3
_MESSAGES = ("additionalContext", "stdout", "systemMessage", "terminalSequence")
_AUDIENCE_MARKS: dict[tuple[Audience, ...], tuple[str, Tone]] = {
    ("claude",): ("┊", "context"),
    ("person",): ("∷", "plain"),
    ("terminal",): ("⌁", "quiet"),
}

# The sequences that a hook may send, and what each does. Any other is shown as it is.
_SEQUENCES = {
    r"\x1b\][02];([^\a\x1b]*)(?:\a|\x1b\\)": r"sets the title: \1\n",
    r"\x1b\](?:9;(?!4;)|777;notify;)([^\a\x1b]*)(?:\a|\x1b\\)": r"notifies: \1\n",
    r"(?m)^\a": "rings the bell\n",
}


class Saying(NamedTuple):
    mark: str
    tone: Tone
    text: str
    by: str  # the hook's name
    told: tuple[Audience, ...] = ()


def sayings_of(event: Fired, hooks: Mapping[str, Hook], news: News) -> list[Saying]:
    """What the hooks said that the event's own sentence leaves out, with the deciding hook first."""
    folded = {run.hook for run in news.folded}
    runs = [run for run in event.runs if run.hook not in folded]
    runs.sort(key=lambda run: (run.hook != event.decided_by, hooks[run.hook].position))
    sayings: list[Saying] = []
    for run in runs:
        name = hooks[run.hook].name
        is_summed_up = run.hook == event.decided_by or (not event.decided_by and len(event.runs) <= NAMED_IN_A_SUMMARY)
        if (run.hook, "words") not in news.repeated:
            sayings += _words(run, name, run.hook == event.decided_by)
        if run.has_failed and (run.hook, "trouble") not in news.repeated:
            complaint = run.stderr.strip().partition("\n")[0]
            failure = "" if is_summed_up or len(runs) == 1 else f"{name} failed ({run.failure})"
            sayings.append(Saying("∷", "warning", ": ".join(filter(None, (failure, complaint))), name))
        if (run.hook, "caveats") not in news.repeated and not (is_summed_up and _sums_up_its_doubt(run, event)):
            sayings += [Saying("?", "warning", caveat, name) for caveat in caveats_of(run)]
    return [saying for saying in dict.fromkeys(sayings) if saying.text.strip()]


def _is_late(entry: Entry) -> bool:
    return isinstance(entry, Fired) and entry.late


def count_on(story: Story, index: int, until: int) -> tuple[str, Tone]:
    """The hooks that have no row of their own, as counted on this one so far."""
    counted = [at for at in story.folding.counted.get(index, ()) if at <= until]
    if not counted:
        return "", "quiet"
    events = [story.folding.news_at(at).folded for at in counted]
    runs = [run for folded in events for run in folded]
    seconds = sum(max((run.seconds for run in folded), default=0) for folded in events)
    inferred = sum(len(event.inferred) for at in counted if isinstance(event := story.entries[at], Fired))
    troubles = {
        "failed again": sum(run.has_failed and not run.is_in_doubt for run in runs),
        "ignored again": sum(any(effect.is_lost for effect in run.effects) for run in runs),
        "held back again": sum(run.is_in_doubt for run in runs),
    }
    # The end of a background run is an event of its own, and no second hook.
    started = sum(len(folded) for at, folded in zip(counted, events, strict=True) if not _is_late(story.entries[at]))
    facts = [count(started, "more hook" if _has_told_of_a_hook(story, index, until) else "hook")] if started else []
    facts += [f"≈ {inferred} may have run"] if inferred else []
    facts += [f"{number} {what}" for what, number in troubles.items() if number]
    if assumed := sum(run.assumed for run in runs):
        facts.append(f"{assumed} assumed")
    changed = {file for run in runs for file in run.changed_files}
    if changed and not any(troubles.values()):
        facts.append(f"{count(len(changed), 'file')} changed by a hook")
    if seconds >= SLOW_SECONDS:
        facts.append(duration(seconds))
    return " · ".join(facts), "warning" if any(troubles.values()) else "quiet"


def _has_told_of_a_hook(story: Story, index: int, until: int) -> bool:
    """Whether a hook of this call has a row of its own, so that the count is not the total."""
    events = story.events_of(call) if (call := story.call_at(index)) else {}
    return any(at <= until and one.runs and at not in story.folding.folded for at, one in events.items())


def _words(run: HookRun, name: str, has_decided: bool) -> Iterator[Saying]:
    deeds = deeds_of(run)
    objections = [effect for effect in deeds if effect.told and effect.field not in _MESSAGES]
    if (has_decided and run.decision != "allow") or (objections and (run.decision or run.reason)):
        told = objections[0].told if objections else ()
        yield Saying("│", "plain", run.reason.strip() or _verdict_of_a_model(run), name, told)
    for effect in deeds:
        if effect.told and effect.field in _MESSAGES:
            mark, tone = _AUDIENCE_MARKS.get(effect.told, ("│", "plain"))
            text = effect.whole if isinstance(effect.whole, str) else effect.value
            text = _in_words(text) if effect.field == "terminalSequence" else text
            yield Saying(mark, tone, text.strip(), name, effect.told)


def _in_words(sequence: str) -> str:
    for pattern, meaning in _SEQUENCES.items():
        sequence = re.sub(pattern, meaning, sequence)
    return sequence


def _verdict_of_a_model(run: HookRun) -> str:
    return next((effect.value for effect in run.effects if effect.told), "") if run.prompt else ""


def _sums_up_its_doubt(run: HookRun, event: Fired) -> bool:
    return run.is_in_doubt and (run.hook == event.decided_by or not run.effects)

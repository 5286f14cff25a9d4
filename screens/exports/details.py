"""What the page says of the stop that the reader is at: the answer in plain words first, and the JSON second."""

from collections.abc import Iterator

from screens.exports.markup import Html, tag
from screens.exports.stops import MAX_TEXT, Stop, place_of, pretty
from screens.story.rows import FINDING_MARKS, RULING_MARKS
from screens.story.runs import EffectView, RunView, SkipView, runs_of, skips_of
from screens.story.story import Story
from simulator.analysis.diagnosis import Finding
from simulator.common.wording import clip
from simulator.trace import entries as e
from simulator.trace.trace import Trace

MAX_OPEN = 600  # characters of output that are shown without being asked for
_SEEN = {
    "person": "Only the person sees this",
    "claude": "Only Claude sees this",
    "both": "The person and Claude see this",
    "hooksim": "Only hooksim shows this",
}
_TEXTS = {"prompt": "Prompt", "changed": "Files that changed"}
_KINDS: dict[type, str] = {e.Prompt: "Prompt", e.Reply: "Claude", e.AgentBegan: "Subagent", e.StepBegan: "Caption"}


def details_of(stop: Stop, story: Story) -> Iterator[Html]:
    entry, row = stop.entry, stop.row
    if isinstance(entry, e.Fired):
        tone = "plain" if row.tone == "quiet" else row.tone
        yield _verdict(" · ".join(filter(None, (entry.event, entry.match))), entry.summary, tone)
        yield from map(_finding, story.findings.get(stop.places[0], ()))
        yield from (_run(run, entry, story.trace) for run in runs_of(entry, story.hooks))
        yield from map(_skip, skips_of(entry, story.hooks))
        yield _fold("Input (stdin)", pretty(entry.payload))
    elif isinstance(entry, e.CallBegan):
        yield _verdict("Claude calls a tool", row.text, "tool")
        yield _fold("Input", pretty(entry.input), is_open=True)
    elif isinstance(entry, e.CallEnded):
        yield _verdict(
            f"Result · {entry.tool}", entry.summary, "good" if entry.ran and not entry.is_error else row.tone
        )
        yield tag("ol.chain", map(_ruling, entry.chain))
        yield _fold("Claude is told (assumed)" if entry.assumed else "Claude is told", entry.text, is_open=True)
        yield _fold("Input, as it was in the end", pretty(entry.input))
    else:
        yield _verdict(_KINDS.get(type(entry), row.label or "Session"), _SEEN[row.seen], "plain")
        yield tag("pre.prose", clip(row.text, MAX_TEXT))
    for other, said in stop.rows[1:]:
        if other.seen != "hooksim" and not (said.is_echo and other.seen == "claude"):
            yield _fold(" · ".join(filter(None, (_SEEN[other.seen], other.label))), other.text, is_open=True)
        elif isinstance(said, e.Note):
            yield tag("p.why", other.text)


def _run(view: RunView, event: e.Fired, trace: Trace) -> Html:
    return tag(
        f"section.hook.{view.tone}",
        _title(view, view.facts),
        (tag("p.why", f"{said.removesuffix('.')}.") for said in (_why_it_ran(view, event), *view.caveats)),
        tag("ul.effects", map(_effect, view.effects)) if view.effects else "",
        (_fold(_TEXTS.get(name, name), text, len(text) <= MAX_OPEN) for name, text in view.texts.items()),
        _fold(place_of(view.hook, trace), pretty(view.hook.spec)),
    )


def _why_it_ran(view: RunView, event: e.Fired) -> str:
    matcher, condition = view.hook.matcher, view.hook.spec.get("if")
    why = f"Its matcher {matcher} fits {event.match}" if matcher and event.match else f"It runs at every {event.event}"
    return f"{why}, and the call meets {condition}" if condition and not view.run.doubt else why


def _finding(finding: Finding) -> Html:
    mark, tone = FINDING_MARKS[finding.severity]
    title = tag("h3", tag("span.mark", mark), tag("code", finding.name), tag("span.facts", finding.severity))
    return tag(
        f"section.hook.{tone}", title, tag("p", finding.message), _fold("Fix", finding.fix) if finding.fix else ""
    )


def _skip(view: SkipView) -> Html:
    title = _title(view, f"{view.hook.source_label} · {view.status}")
    return tag(f"section.hook.{view.tone}", title, tag("p.why", f"{view.skip.why}."))


def _title(view: RunView | SkipView, facts: str) -> Html:
    return tag("h3", tag("span.mark", view.mark), tag("code", view.hook.name), tag("span.facts", facts))


def _verdict(about: str, answer: str, tone: str) -> Html:
    return tag(f"header.verdict.{tone}", tag("p.about", about), tag("h2", answer))


def _ruling(link: e.Ruling) -> Html:
    _, tone = RULING_MARKS[link.verdict]
    return tag("li", tag(f"span.chip.{tone}", link.verdict), tag("b", link.by), tag("span", link.why))


def _effect(view: EffectView) -> Html:
    given = tag("q", tag("code", view.effect.field), " ", view.effect.value)
    return tag("li", tag(f"span.chip.{view.tone}", view.fate), tag("div", given, view.why))


def _fold(title: str, text: str, is_open: bool = False) -> Html:
    return tag(
        "details", tag("summary", title), tag("pre", clip(text, MAX_TEXT).rstrip()), open="open" if is_open else ""
    )

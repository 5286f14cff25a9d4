"""A trace as one HTML page that needs nothing else. Its story can be read even where scripts do not run."""

from base64 import b64encode
from collections.abc import Iterator
from hashlib import sha256
from importlib.resources import files

from screens.exports.details import details_of
from screens.exports.lifecycle import lifecycle_map, marks_for_the_map
from screens.exports.markup import Html, tag
from screens.exports.stops import Stop, stops_of, tally
from screens.story.folding import AFTER_THE_TOOL
from screens.story.rows import DIFF_TONES, FINDING_MARKS, Row
from screens.story.story import Story
from screens.story.telling import count_on, sayings_of
from screens.text import changed_lines
from simulator.trace import entries as e
from simulator.trace.index import Totals
from simulator.trace.trace import Trace

MAX_ROW_LINES, MAX_ROW_CHARACTERS = 6, 700  # the rest is in the details
MAX_DEPTH = 3
MAX_DIFFS = 3
LONG_SESSION = 5_000  # stops
FIRST_STOPS = 400  # that are laid out while the rest of the page loads
_VIEWS = {"both": "Both", "person": "Person", "claude": "Claude"}
_BUTTONS = (
    ("first", "⇤", "First (Home)"),
    ("back", "← Back", "Back (←)"),
    ("next", "Next →", "Next (→ or space)"),
    ("notable", "Next issue", "Next refusal or warning (n)"),
    ("play", "Play", "Advance by itself (p)"),
)


def as_page(trace: Trace) -> str:
    style, script = (files(__package__).joinpath(name).read_text("utf-8") for name in ("page.css", "page.js"))
    policy = (
        f"default-src 'none'; style-src '{_digest(style)}'; script-src '{_digest(script)}'; "
        "base-uri 'none'; form-action 'none'"
    )
    head = tag(
        "head",
        Html('<meta charset="utf-8">'),
        Html(f'<meta http-equiv="Content-Security-Policy" content="{policy}">'),
        Html('<meta name="viewport" content="width=device-width, initial-scale=1">'),
        tag("title", f"{trace.name} · hooksim"),
        tag("style", Html(style)),
    )
    index = Story(trace)
    stops = (_stop(stop, index, at >= FIRST_STOPS) for at, stop in enumerate(_worth_showing(stops_of(index))))
    story = tag("ol.story", stops, id="story", aria_label="The session")
    earlier, later = (
        tag("button.more", name.capitalize() + " steps", id=name, hidden="hidden") for name in ("earlier", "later")
    )
    main = tag(
        "main",
        lifecycle_map(index) if len(index) else "",
        tag("div.reading", _header(trace, index.totals), earlier, story, later),
        tag("aside", id="details", aria_live="polite"),
    )
    body = tag("body", _toolbar(trace), main, _controls(), tag("script", Html(script)), data_view="both")
    return f"<!doctype html>\n{tag('html', head, body, lang='en')}\n"


def _worth_showing(stops: list[Stop]) -> list[Stop]:
    """In a long session, events at which no hook ran would be most of the page."""
    return _with_results_first(stops if len(stops) <= LONG_SESSION else [stop for stop in stops if not stop.is_idle])


def _with_results_first(stops: list[Stop]) -> list[Stop]:
    """A result sits with its call, above the hooks that saw it."""
    ordered: list[Stop] = []
    for stop in stops:
        place = len(ordered)
        while isinstance(stop.entry, e.CallEnded) and place and _has_seen(ordered[place - 1].entry, stop.entry):
            place -= 1
        ordered.insert(place, stop)
    return ordered


def _has_seen(event: e.Entry, result: e.CallEnded) -> bool:
    return isinstance(event, e.Fired) and event.event in AFTER_THE_TOOL and event.call_id == result.call_id


def _digest(text: str) -> str:
    return "sha256-" + b64encode(sha256(text.encode()).digest()).decode()


def _toolbar(trace: Trace) -> Html:
    views = (tag("button", label, data_view=view, title="Whose view (v)") for view, label in _VIEWS.items())
    return tag(
        "nav.toolbar",
        tag("span.brand", tag("b", "◆ hooksim"), tag("span", trace.name)),
        tag("span.views", views, role="group", aria_label="Whose view"),
        tag("button", "Unfold", id="all", title="Show every event and hook (a)"),
        tag("button", "◐", id="theme", title="Light or dark (t)", aria_label="Light or dark"),
    )


def _header(trace: Trace, totals: Totals) -> Html:
    about = f"The hooks really ran; the person and the model were scripted. Mirrors Claude Code {trace.claude_code}."
    about = f"The record of a real session of Claude Code {trace.claude_code}." if trace.record else about
    return tag(
        "header.intro",
        tag("h1", trace.name),
        tag("p", trace.description) if trace.description else "",
        tag("p.figures", (tag(f"span.chip.{tone}", text) for text, tone in tally(totals))),
        tag("p.small", about),
    )


def _controls() -> Html:
    buttons = (tag("button", label, id=name, title=title, aria_label=title) for name, label, title in _BUTTONS)
    return tag(
        "footer.controls",
        tag("p", id="caption", aria_live="polite"),
        tag("div", id="timeline", aria_hidden="true"),
        tag("div.buttons", buttons, tag("span", id="position")),
    )


def _stop(stop: Stop, story: Story, is_far: bool) -> Html:
    is_turn, index = isinstance(stop.entry, e.Prompt) and not stop.depth, stop.places[0]
    has_air = isinstance(stop.entry, e.Reply | e.CallBegan)
    flags = _classes(idle=stop.is_idle and index in story.folding.folded, turn=is_turn, airy=has_air, far=is_far)
    first, *others = (_row(row, story, at) for (row, _), at in zip(stop.rows, stop.places, strict=True))
    return tag(
        f"li.stop.depth-{min(stop.depth, MAX_DEPTH)}{flags}",
        first,
        _under(stop.entry, story, index)
        if isinstance(stop.entry, e.Fired) and index not in story.folding.folded
        else "",
        others,
        tag("template", details_of(stop, story)),
        data_tone=stop.row.tone,
        data_caption=stop.caption,
        **marks_for_the_map(story, index),
    )


def _row(row: Row, story: Story, index: int) -> Html:
    entry, is_folded = story.entries[index], index in story.folding.folded
    flags = _classes(under=row.indent > 0, echo=entry.is_echo, folded=is_folded)
    label = tag("b.label", row.label) if row.label else ""
    mark = row.mark.replace("⎿", "└")  # few fonts outside terminals have it
    counted, tone = count_on(story, index, len(story))
    findings = {each.name: each for each in story.new_findings.get(index, ())}.values()
    marks = (
        tag(
            f"span.chip.{FINDING_MARKS[each.severity][1]}",
            f"{FINDING_MARKS[each.severity][0]} {each.name}",
            title=each.message,
        )
        for each in findings
    )
    return tag(
        f"div.row.{row.tone}.seen-{row.seen}.is-{entry.kind}{flags}",
        tag("span.mark", mark, aria_hidden="true"),
        tag("div.text", label, _shortened(row.text), marks),
        tag(f"span.count.calm.{tone}", f"◇ {counted}") if counted else "",
    )


def _under(event: e.Fired, story: Story, index: int) -> Iterator[Html]:
    """What its hooks said and did to files, which stands for the rows that are folded."""
    news = story.folding.news_at(index)
    for saying in sayings_of(event, story.hooks, news):
        text = _shortened(story.with_own_paths(saying.text))
        yield tag(f"div.said.calm.{saying.tone}", text, title=saying.by)
    runs = (run for run in event.runs if (run.hook, "files") not in news.repeated)
    for change in list(dict.fromkeys(change for run in runs for change in run.file_changes))[:MAX_DIFFS]:
        lines = changed_lines(change.before, change.after, context=0)
        shown = (tag(f"span.{DIFF_TONES.get(line[0], 'quiet')}", line[:200]) for line in lines[:MAX_ROW_LINES])
        yield tag("div.said.diff.calm", tag("span.quiet", change.path), shown, "…" if lines[MAX_ROW_LINES:] else "")


def _shortened(whole: str) -> str:
    text = "\n".join(whole[:MAX_ROW_CHARACTERS].split("\n")[:MAX_ROW_LINES])
    return f"{text} …" if len(text) < len(whole) else text


def _classes(**applies: bool) -> str:
    return "".join(f".{name}" for name in applies if applies[name])

"""A trace as one HTML page that needs nothing else. Its story can be read even where scripts do not run."""

from base64 import b64encode
from hashlib import sha256
from importlib.resources import files

from screens.exports.details import Details
from screens.exports.markup import Html, tag
from screens.exports.stops import Stop, stops_of, tally
from screens.story.rows import Row
from simulator.trace import entries as e
from simulator.trace.index import Index, Totals
from simulator.trace.trace import Trace

MAX_ROW_LINES, MAX_ROW_CHARACTERS = 6, 700  # the rest is in the details
MAX_DEPTH = 3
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
    index = Index(trace)
    details = Details(index)
    stops = (_stop(stop, details, at >= FIRST_STOPS) for at, stop in enumerate(_worth_showing(stops_of(index))))
    story = tag("ol.story", stops, id="story", aria_label="The session")
    earlier, later = (
        tag("button.more", name.capitalize() + " steps", id=name, hidden="hidden") for name in ("earlier", "later")
    )
    main = tag(
        "main",
        tag("div.reading", _header(trace, index.totals), earlier, story, later),
        tag("aside", id="details", aria_live="polite"),
    )
    body = tag("body", _toolbar(trace), main, _controls(), tag("script", Html(script)), data_view="both")
    return f"<!doctype html>\n{tag('html', head, body, lang='en')}\n"


def _worth_showing(stops: list[Stop]) -> list[Stop]:
    """In a long session, events at which no hook ran would be most of the page."""
    return stops if len(stops) <= LONG_SESSION else [stop for stop in stops if not stop.is_idle]


def _digest(text: str) -> str:
    return "sha256-" + b64encode(sha256(text.encode()).digest()).decode()


def _toolbar(trace: Trace) -> Html:
    views = (tag("button", label, data_view=view, title="Whose view (v)") for view, label in _VIEWS.items())
    return tag(
        "nav.toolbar",
        tag("span.brand", tag("b", "◆ hooksim"), tag("span", trace.name)),
        tag("span.views", views, role="group", aria_label="Whose view"),
        tag("button", "All events", id="all", title="Show events at which no hook ran (a)"),
        tag("button", "◐", id="theme", title="Light or dark (t)", aria_label="Light or dark"),
    )


def _header(trace: Trace, totals: Totals) -> Html:
    about = f"The hooks really ran; the person and the model were scripted. Mirrors Claude Code {trace.claude_code}."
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


def _stop(stop: Stop, details: Details, is_far: bool) -> Html:
    is_turn = isinstance(stop.entry, e.Prompt) and not stop.depth
    flags = _classes(idle=stop.is_idle, turn=is_turn, far=is_far)
    return tag(
        f"li.stop.depth-{min(stop.depth, MAX_DEPTH)}{flags}",
        (_row(row, entry) for row, entry in stop.rows),
        tag("template", details.of(stop)),
        data_tone=stop.row.tone,
        data_caption=stop.caption,
    )


def _row(row: Row, entry: e.Entry) -> Html:
    lines = row.text[:MAX_ROW_CHARACTERS].split("\n")[:MAX_ROW_LINES]
    text = "\n".join(lines)
    flags = _classes(under=row.indent > 0, echo=entry.is_echo)
    label = tag("b.label", row.label) if row.label else ""
    mark = row.mark.replace("⎿", "└")  # few fonts outside terminals have it
    return tag(
        f"div.row.{row.tone}.seen-{row.seen}.is-{entry.kind}{flags}",
        tag("span.mark", mark, aria_hidden="true"),
        tag("div.text", label, f"{text} …" if len(text) < len(row.text) else text),
    )


def _classes(**applies: bool) -> str:
    return "".join(f".{name}" for name in applies if applies[name])

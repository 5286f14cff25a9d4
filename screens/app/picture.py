"""Saves a picture of the app's screen. The debugger shows secrets, so they are taken out of the finished lines."""

import json
import os
import re
from collections.abc import Iterable, Sequence
from itertools import count, groupby, pairwise
from pathlib import Path

from rich.cells import cell_len
from textual.app import App

from screens.app.views.comparison import ComparisonScreen
from screens.app.views.playback import PlaybackScreen
from screens.exports.animation.film import Film, Frame, Spans, spans_of
from screens.exports.animation.svg import as_svg
from screens.story.palette import colours_of
from simulator.common.atomic import write_atomically
from simulator.common.errors import InputError
from simulator.trace.file import dump_trace
from simulator.trace.secrets import MASK, MIN_LENGTH, Secrets
from simulator.trace.trace import Trace

# Where a pane's line may begin and end: beside a space, a border or a scroll bar.
_EDGE = r"[^\s│┃▏▁-▇]"


def save_picture(app: App[None]) -> None:
    """Under a new name in the current folder."""
    file = next(name for number in count(1) if not os.path.lexists(name := Path(f"hooksim-{number}.svg")))
    try:
        write_atomically(file, picture_of(app))
    except InputError as error:
        app.notify(str(error), severity="error")
    else:
        app.notify(f"Saved {file}, with secrets masked")


def picture_of(app: App[None]) -> str:
    # Textual's own screenshot is made from the same strips, but cannot be masked, and fetches a font.
    lines = [spans_of(strip, app.theme) for strip in app.screen._compositor.render_strips()]
    texts = ["".join(span.text for span in line) for line in lines]
    hidden = places_of_secrets(texts, _secrets_behind(app, "\n".join(texts)))
    frame = Frame([_without(places, line) for places, line in zip(hidden, lines, strict=True)])
    film = Film("hooksim", "A screen of the app", app.size.width, colours_of(app.theme)["background"], [frame])
    return as_svg(film)


def places_of_secrets(lines: Sequence[str], secrets: Iterable[str]) -> list[set[int]]:
    """For each line, the characters to hide. A secret may be wrapped, cut short, or partly scrolled away."""
    places: list[set[int]] = [set() for _ in lines]
    screen = "\n".join(lines)

    def find(pattern: str, row: int) -> set[int]:
        return {at for found in re.finditer(f"(?=({pattern}))", lines[row]) for at in range(*found.span(1))}

    for secret in secrets:
        pieces = {secret[at : at + MIN_LENGTH] for at in range(max(len(secret) - MIN_LENGTH, 0) + 1)}
        for piece in (piece for piece in pieces if piece in screen and piece.strip()):
            for row in range(len(lines)):
                places[row] |= find(re.escape(piece), row)
        for head, tail in _wrappings_of(secret):
            for row, below in pairwise(range(len(lines))):
                if head in lines[row] and tail in lines[below]:
                    ends = find(f"{re.escape(head)}(?!{_EDGE})", row)
                    if ends and (starts := find(f"(?<!{_EDGE}){re.escape(tail)}", below)):
                        places[row] |= ends
                        places[below] |= starts
    return places


def _wrappings_of(secret: str) -> list[tuple[str, str]]:
    """What stands on each side of a line break that leaves a piece too short to be known alone."""
    cuts = (cut for cut in range(1, len(secret)) if min(cut, len(secret) - cut) < MIN_LENGTH)
    sides = ((secret[:cut][-MIN_LENGTH:].rstrip(), secret[cut:][:MIN_LENGTH].lstrip()) for cut in cuts)
    return [(head, tail) for head, tail in sides if head and tail]


def _secrets_behind(app: App[None], shown: str) -> set[str]:
    traces: list[Trace] = []
    for screen in app.screen_stack:
        if isinstance(screen, PlaybackScreen) and screen.debugger.cursor:
            traces.append(screen.debugger.cursor.recording.trace)
        elif isinstance(screen, ComparisonScreen):
            traces += screen.traces
    known = [trace.secrets for trace in traces] or [Secrets()]
    whole = json.dumps(shown) + "".join(dump_trace(trace, masked=False).decode() for trace in traces)
    values: set[str] = set()
    for secrets in known:
        secrets.learn_variables(os.environ)
        secrets.learn_assignments(shown)
        secrets.search_projects()
        values |= secrets.values_in(whole)
    return values


def _without(places: set[int], line: Spans) -> Spans:
    """What takes a secret's place is as wide as it was."""
    spans, start = [], 0
    for span in line:
        runs = groupby(enumerate(span.text, start), lambda each: each[0] in places)
        texts = ((is_hidden, "".join(character for _, character in run)) for is_hidden, run in runs)
        spans.append(span._replace(text="".join(_cover(text) if is_hidden else text for is_hidden, text in texts)))
        start += len(span.text)
    return tuple(spans)


def _cover(text: str) -> str:
    width = cell_len(text)
    return (MASK if width >= len(MASK) else "").ljust(width, "·")

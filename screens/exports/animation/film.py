"""Timed screens of coloured text: all that the writers know of a session."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace
from rich.cells import cell_len
from rich.color import Color
from rich.segment import Segment
from rich.style import Style

from screens.story.palette import colours_of
from screens.text import visible

COVER_SECONDS = 3
_NOT_IN_XML = re.compile("[\n\ufffe\uffff]")


class Ink(NamedTuple):
    colour: str  # such as #d9dce3
    background: str
    bold: bool = False
    italic: bool = False
    underline: bool = False
    strike: bool = False


class Span(NamedTuple):
    column: int
    text: str  # it holds no control character
    ink: Ink


Spans = tuple[Span, ...]  # one line of a screen


class Frame(Struct):
    lines: list[Spans]
    seconds: float = 0


class Film(Struct):
    title: str
    description: str
    columns: int
    background: str
    frames: list[Frame]  # all of one height
    poster: int = 0  # the frame that tells most
    seam: int = 0  # the column at which two panes meet, if there is one

    @property
    def rows(self) -> int:
        return len(self.frames[0].lines)

    @property
    def seconds(self) -> float:
        return sum(frame.seconds for frame in self.frames)

    def with_a_cover(self) -> "Film":
        """It opens on its poster, since a preview in a chat, or a glance at a README, gets only the first frame."""
        return replace(self, frames=[Frame(self.frames[self.poster].lines, COVER_SECONDS), *self.frames])


def printable(text: str) -> str:
    """One line that is safe in a terminal and in XML."""
    return _NOT_IN_XML.sub(" ", visible(text))


def spans_of(line: Iterable[Segment], theme: str) -> Spans:
    """Every text enters a film here. Of a style, only its look is kept: a link would be an escape sequence."""
    colours = colours_of(theme)
    plain = Ink(colours["plain"], colours["background"])
    spans, column = [], 0
    for ink, segments in groupby((each for each in line if each.text), lambda each: _ink_of(each.style, plain)):
        text = printable("".join(segment.text for segment in segments))
        spans.append(Span(column, text, ink))
        column += cell_len(text)
    return tuple(spans)


def clusters_in(span: Span) -> Iterator[Span]:
    """Each character at its own column, with any accents that combine with it."""
    column, text = span.column, ""
    for character in span.text:
        if text and cell_len(character) and not text.endswith("\u200d"):  # which joins two emoji into one
            yield Span(column, text, span.ink)
            column, text = column + cell_len(text), ""
        text += character
    if text:
        yield Span(column, text, span.ink)


def _ink_of(style: Style | None, plain: Ink) -> Ink:
    if style is None:
        return plain
    colour, background = _hex(style.color, plain.colour), _hex(style.bgcolor, plain.background)
    if style.reverse:
        colour, background = background, colour
    return Ink(colour, background, bool(style.bold), bool(style.italic), bool(style.underline), bool(style.strike))


def _hex(colour: Color | None, default: str) -> str:
    return default if colour is None or colour.is_default else colour.get_truecolor().hex

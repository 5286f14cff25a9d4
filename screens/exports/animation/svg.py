"""A film as one SVG that plays in an <img>: it has no script, and fetches nothing.

The frames lie in a column, which CSS moves past a window. A line that recurs is defined once.
"""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from html import escape
from itertools import accumulate, groupby

from rich.cells import cell_len

from screens.exports.animation.film import Film, Frame, Ink, Span, Spans, clusters_in
from screens.exports.animation.shapes import CENTRE, SHAPES, Point, Rectangle, Stroke

CELL_WIDTH, CELL_HEIGHT, FONT_SIZE, BASELINE, MARGIN = 9, 20, 15, 15, 12  # in pixels
FONTS = "Menlo,'DejaVu Sans Mono','Cascadia Mono',Consolas,'Liberation Mono',ui-monospace,monospace"


def as_svg(film: Film) -> str:
    """A film of one frame is a still picture."""
    width, height = film.columns * CELL_WIDTH + 2 * MARGIN, film.rows * CELL_HEIGHT + 2 * MARGIN
    sheet = _Sheet(film)
    frames = [
        f'<g transform="translate({MARGIN} {MARGIN + number * height})">{sheet.place(frame)}</g>'
        for number, frame in enumerate(film.frames)
    ]
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
        ' role="img" xml:space="preserve">',
        f"<title>{escape(film.title)}</title><desc>{escape(film.description)}</desc>",
        "<style>",
        f"text{{font-family:{FONTS};font-size:{FONT_SIZE}px;white-space:pre;font-variant-ligatures:none}}",
        ".mark{text-anchor:middle}.block{shape-rendering:crispEdges}.line{fill:none;stroke-linecap:square}",
        *(f".{name}{{{_css(ink)}}}" for ink, name in sheet.inks.items()),
        *(_motion(film, height) if len(film.frames) > 1 else ()),
        "</style><defs>",
        *sheet.definitions,
        f'</defs><rect width="{width}" height="{height}" rx="10" fill="{film.background}"/>',
        # The inner <svg> hides the other frames where the picture is given more room than it needs.
        f'<svg width="{width}" height="{height}"><g id="film">',
        *frames,
        "</g></svg></svg>",
    ]
    return "\n".join(parts) + "\n"


def _motion(film: Film, height: int) -> Iterator[str]:
    starts = accumulate((frame.seconds for frame in film.frames), initial=0.0)
    yield "@keyframes play{"
    for number, start in enumerate(starts):
        offset = min(number, len(film.frames) - 1) * height
        yield f"{round(100 * start / film.seconds, 3):g}%{{transform:translateY({-offset}px)}}"
    yield f"}}#film{{animation:play {film.seconds:.2f}s step-end infinite}}"
    yield "@media(prefers-reduced-motion:reduce){#film{animation:none}}"


class _Sheet:
    """Collects the definitions that the frames refer to."""

    def __init__(self, film: Film) -> None:
        self.definitions: list[str] = []
        self.inks: dict[Ink, str] = {}  # with the name of each one's class
        self._film = film
        self._names: dict[Spans, str] = {}

    def place(self, frame: Frame) -> str:
        uses = []
        for row, line in enumerate(frame.lines):
            # Each pane's part of a line is defined apart, since one scrolls and the other does not.
            for _, part in groupby(line, lambda span: span.column < self._film.seam):
                if name := self._name_of(tuple(part)):
                    uses.append(f'<use href="#{name}" y="{row * CELL_HEIGHT}"/>')
        return "".join(uses)

    def _name_of(self, part: Spans) -> str:
        """Empty for a part with nothing to see."""
        if part not in self._names:
            drawn = "".join((*self._backgrounds(part), *_shapes(part), *self._texts(part)))
            self._names[part] = name = f"p{len(self.definitions):x}" if drawn else ""
            if drawn:
                self.definitions.append(f'<g id="{name}">{drawn}</g>')
        return self._names[part]

    def _backgrounds(self, part: Spans) -> Iterator[str]:
        for colour, group in groupby(part, lambda span: span.ink.background):
            if colour != self._film.background:
                spans = list(group)
                outline = _outline(Rectangle(0, 0, 1, 1), spans[0].column, sum(cell_len(span.text) for span in spans))
                yield f'<path class="block" fill="{colour}" d="{outline}"/>'

    def _texts(self, part: Spans) -> Iterator[str]:
        """The reader's font is unknown, so each run of words is fitted to its cells, and each mark centred in one."""
        for span in part:
            for kind, group in groupby(clusters_in(span), _kind_of):
                clusters = list(group)
                if kind == "mark":
                    yield from map(self._mark, clusters)
                elif kind != "shape" and (text := "".join(cluster.text for cluster in clusters)).strip():
                    column = clusters[0].column + len(text) - len(text.lstrip(" "))
                    yield self._words(Span(column, text.strip(" "), span.ink))

    def _words(self, span: Span) -> str:
        place = f'x="{span.column * CELL_WIDTH}" y="{BASELINE}" textLength="{cell_len(span.text) * CELL_WIDTH}"'
        return f'<text class="{self._class_of(span.ink)}" {place}>{escape(span.text, quote=False)}</text>'

    def _mark(self, span: Span) -> str:
        place = f'x="{(span.column + cell_len(span.text) / 2) * CELL_WIDTH:g}" y="{BASELINE}"'
        text = "▶\ufe0e" if span.text == "▶" else escape(span.text)  # or a phone draws it as an emoji
        return f'<text class="mark {self._class_of(span.ink)}" {place}>{text}</text>'

    def _class_of(self, ink: Ink) -> str:
        return self.inks.setdefault(ink._replace(background=""), f"i{len(self.inks)}")


def _kind_of(cluster: Span) -> str:
    """Symbols and wide letters often come from another font, of another width."""
    first = cluster.text[0]
    if cluster.text in SHAPES:
        return "shape"
    if not first.isascii() and unicodedata.category(first) in ("So", "Sm"):
        return "mark"
    return "wide" if cell_len(first) > 1 else "narrow"


def _shapes(part: Spans) -> Iterator[str]:
    outlines: dict[str, str] = defaultdict(str)  # by the attributes of their path
    for span in part:
        for text, group in groupby(clusters_in(span), lambda cluster: cluster.text):
            shape, columns = SHAPES.get(text), [cluster.column for cluster in group]
            if isinstance(shape, Rectangle):
                outlines[f'class="block" fill="{span.ink.colour}"'] += _outline(shape, columns[0], len(columns))
            elif shape:
                weight = f' stroke-width="{shape.weight}"' if shape.weight > 1 else ""
                outlines[f'class="line" stroke="{span.ink.colour}"{weight}'] += _course(shape, columns)
    return (f'<path {attributes} d="{outline}"/>' for attributes, outline in outlines.items())


def _outline(block: Rectangle, column: int, cells: int) -> str:
    width, height = (cells - 1 + block.right - block.left) * CELL_WIDTH, (block.bottom - block.top) * CELL_HEIGHT
    return f"M{_at((block.left, block.top), column)}h{width:g}v{height:g}h{-width:g}z"


def _course(stroke: Stroke, columns: list[int]) -> str:
    if stroke.start[1] == stroke.end[1]:
        return f"M{_at(stroke.start, columns[0])}L{_at(stroke.end, columns[-1])}"
    bends = (("L" if stroke.is_straight else f"Q{_at(CENTRE, column)} ", column) for column in columns)
    return "".join(f"M{_at(stroke.start, column)}{bend}{_at(stroke.end, column)}" for bend, column in bends)


def _at(point: Point, column: int) -> str:
    return f"{(column + point[0]) * CELL_WIDTH:g} {point[1] * CELL_HEIGHT:g}"


def _css(ink: Ink) -> str:
    rules = {
        f"fill:{ink.colour}": True,
        "font-weight:bold": ink.bold,
        "font-style:italic": ink.italic,
        "text-decoration:underline": ink.underline,
        "text-decoration:line-through": ink.strike,
    }
    return ";".join(rule for rule, applies in rules.items() if applies)

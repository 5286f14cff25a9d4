"""The pieces that pages are built from. Outside text enters through `words`, so it is never markup or a control."""

import json
import re
from collections.abc import Hashable, Iterable, Sequence
from functools import cache
from typing import Any

from msgspec import Struct
from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.highlighter import JSONHighlighter
from rich.segment import Segment, SegmentLines
from rich.style import Style
from rich.text import Text

from screens.text import changed_lines, visible
from simulator.common.wording import clip, count
from simulator.trace.hooks import FileChange

MAX_CHARACTERS = 20_000  # of one text on a page
MAX_KEPT = 4000  # drawings of texts
Page = list[RenderableType]
Lines = list[list[Segment]]
GAP = Text()
_kept: dict[Hashable, Lines] = {}


def words(*parts: str | tuple[str, str] | Text, style: str = "") -> Text:
    text = Text(style=style)
    for part in parts:
        if isinstance(part, Text):
            text.append_text(part)
        else:
            plain, tone = (part, None) if isinstance(part, str) else part
            text.append(visible(clip(plain, MAX_CHARACTERS)), tone)
    return text


def line(*parts: str | tuple[str, str] | Text, style: str = "") -> Text:
    """One line, which is not wrapped."""
    text = words(*parts, style=style)
    text.plain = text.plain.replace("\n", " ")
    return cut_off(text)


def cut_off(text: Text) -> Text:
    text.no_wrap, text.overflow = True, "ellipsis"
    return text


def clickable(text: Text, action: str) -> Text:
    """The action is code to Textual, so no outside text may be part of it."""
    text.stylize(_on_click(action))
    return text


@cache
def _on_click(action: str) -> Style:
    return Style.from_meta({"@click": action})


def centred(text: Text) -> Text:
    """Line by line."""
    text.justify = "center"
    return text


def heading(title: str, remark: str = "") -> Text:
    return words((title.upper(), "quiet.bold"), (f"  {remark}" if remark else "", "quiet"))


def keycaps(*pairs: tuple[str, str]) -> Text:
    return Text("  ").join(words((key, "accent.bold"), (f" {about}", "quiet")) for key, about in pairs)


class Block(Struct):
    """It gives its lines whole. Rich would join and split them again at each level of nesting."""

    def lines(self, console: Console, options: ConsoleOptions) -> Lines:
        raise NotImplementedError

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for segments in self.lines(console, options):
            yield from (*segments, Segment.line())


class Fixed(Struct, frozen=True):
    """A renderable that is slow to draw and never changes, so its lines are kept."""


def lines_of(body: RenderableType, console: Console, options: ConsoleOptions) -> Lines:
    """As Rich would render it. Most texts are the same from one key to the next, and are drawn once."""
    if isinstance(body, Block):
        return body.lines(console, options)
    if isinstance(body, Group):
        return [segments for part in body.renderables for segments in lines_of(part, console, options)]
    if isinstance(body, SegmentLines):
        return [list(segments) for segments in body.lines]
    if not isinstance(body, Text | Fixed):
        return _rendered(body, console, options)
    theme = console.get_style("plain", default="none")
    key = (_essence(body), console, theme, options.max_width, options.justify, options.overflow, options.no_wrap)
    if (lines := _kept.get(key)) is None:
        if len(_kept) > MAX_KEPT:
            _kept.clear()
        lines = _kept[key] = _rendered(body, console, options)
    return [list(segments) for segments in lines]


def _essence(body: Text | Fixed) -> Hashable:
    if isinstance(body, Fixed):
        return body
    return body.plain, body.style, body.justify, body.overflow, body.no_wrap, body.end, *body.spans


def _rendered(body: RenderableType, console: Console, options: ConsoleOptions) -> Lines:
    if isinstance(body, Text) and not (body.style or body.justify or options.justify):
        rows = body.plain.split("\n")
        if all(row.isprintable() and cell_len(row) <= options.max_width for row in rows):  # it needs no wrapping
            return list(Segment.split_lines(body.render(console, end="\n")))
    return list(Segment.split_lines(console.render(body, options)))


class Hang(Block):
    """A mark, with a body that wraps beside it."""

    mark: Text | str
    body: RenderableType
    max_lines: int | None = None
    repeats: bool = False  # whether the mark is on every line
    left_out: str = ""  # the rest of a text that was too long to lay out

    def lines(self, console: Console, options: ConsoleOptions) -> Lines:
        mark = words(self.mark) if isinstance(self.mark, str) else self.mark
        first, indent = list(mark.render(console)), mark.cell_len
        rest = first if self.repeats else [Segment(" " * indent)]
        lines = lines_of(self.body, console, options.update(width=max(options.max_width - indent, 8), height=None))
        if self.max_lines and len(lines) > self.max_lines:
            hidden = len(lines) - self.max_lines + 1 + self.left_out.count("\n")
            more = f"… {'at least ' if self.left_out else ''}{hidden:,} more lines"
            lines[self.max_lines - 1 :] = [[Segment(more, console.get_style("quiet"))]]
        return [(rest if number else first) + segments for number, segments in enumerate(lines or [[]])]


class Spread(Block):
    """One line, with something at each end. The left gives way."""

    left: Text
    right: Text

    def lines(self, console: Console, options: ConsoleOptions) -> Lines:
        left = line(self.left)
        left.truncate(max(options.max_width - self.right.cell_len - 1, 1), overflow="ellipsis", pad=True)
        return lines_of(line(left, " ", self.right), console, options)


class Centred(Block):
    """As a whole: its lines stay under one another."""

    body: RenderableType

    def lines(self, console: Console, options: ConsoleOptions) -> Lines:
        lines = lines_of(self.body, console, options)
        margin = Segment(" " * ((options.max_width - max(map(Segment.get_line_length, lines), default=0)) // 2))
        return [[margin, *segments] for segments in lines]


class Tagged(Block):
    """A body with a short remark on its first line: against the right edge, or else just after it."""

    body: RenderableType
    tag: Text
    is_close: bool = False

    def lines(self, console: Console, options: ConsoleOptions) -> Lines:
        lines = [_trimmed(each) for each in lines_of(self.body, console, options)] or [[]]
        room = options.max_width - self.tag.cell_len
        fitting = next((each for each in (lines[0], lines[-1]) if Segment.get_line_length(each) + 2 <= room), None)
        if fitting is None:
            lines.append(fitting := [])
        gap = min(2, len(fitting) * 2) if self.is_close else room - Segment.get_line_length(fitting)
        tag = self.tag.copy()
        tag.truncate(options.max_width, overflow="ellipsis")
        fitting += [Segment(" " * gap), *tag.render(console)]
        return lines


class Trailed(Block):
    """A body, and then short pieces that are never split over two lines."""

    body: RenderableType
    pieces: list[Text]
    gap: int = 2

    def lines(self, console: Console, options: ConsoleOptions) -> Lines:
        lines = [_trimmed(each) for each in lines_of(self.body, console, options)] or [[]]
        for piece in self.pieces:
            used = Segment.get_line_length(lines[-1])
            if used and used + self.gap + piece.cell_len > options.max_width:
                lines.append([])
            elif used:
                lines[-1].append(Segment(" " * self.gap))
            lines[-1] += piece.render(console)
        return lines


def _trimmed(segments: list[Segment]) -> list[Segment]:
    """Markdown pads its lines."""
    length = cell_len("".join(segment.text for segment in segments).rstrip())
    return Segment.adjust_line_length(segments, length, pad=False)


def rule(label: Text, width: int, pieces: Sequence[str], tone: str, is_foot: bool = False) -> Text:
    """The top or the foot of a frame. `pieces` are its left corner, its stroke and its right corner."""
    left, stroke, right = pieces
    label = line(label if width > 6 else "")
    label.truncate(max(width - 6, 1), overflow="ellipsis")
    label.pad(1 if label else 0)
    short, long = stroke, stroke * (width - 3 - label.cell_len)
    before, after = (long, short) if is_foot else (short, long)
    return words((left + before, tone), label, (after + right, tone))


def quoted(body: RenderableType, tone: str = "edge") -> Hang:
    return Hang(words(("│ ", tone)), body, repeats=True)


def section(title: str, body: RenderableType, remark: str = "", tone: str = "edge") -> Page:
    """A quotation under its heading."""
    return [heading(title, remark), quoted(body, tone), GAP]


def facts(pairs: Iterable[tuple[str, str]]) -> Page:
    given = [(name, value) for name, value in pairs if value]
    width = min(max((len(name) for name, _ in given), default=0), 16) + 1
    return [Hang(words((f"{name:<{width}} ", "quiet")), words(value)) for name, value in given]


def as_json(value: Any) -> Text:
    return JSONHighlighter()(words(json.dumps(value, indent=2, ensure_ascii=False)))


def stream(text: str) -> Text:
    """A hook's output: highlighted where it is JSON."""
    if re.match(r"\s*[{\[]", text) and len(text) < MAX_CHARACTERS:
        try:
            return as_json(json.loads(text))
        except (ValueError, RecursionError):
            pass
    return words(text.rstrip("\n"))


def diff(before: str, after: str, context: int = 2) -> Text:
    tones = {"+": "good", "-": "bad"}
    lines = changed_lines(clip(before, MAX_CHARACTERS), clip(after, MAX_CHARACTERS), context)
    return Text("\n").join(words((each, tones.get(each[0], "quiet"))) for each in lines)


def edit_diff(tool: str, given: dict[str, Any], limit: int = MAX_CHARACTERS, context: int = 2) -> Text | None:
    old, new = (given.get("old_string"), given.get("new_string")) if tool == "Edit" else ("", given.get("content"))
    if tool in ("Edit", "Write") and isinstance(old, str) and isinstance(new, str) and old != new:
        return diff(old[:limit], new[:limit], context)
    return None


def file_diff(change: FileChange, context: int = 2) -> Text:
    shown = diff(change.before, change.after, context)
    if shown or change.before == change.after:
        return shown
    return words(("only the ends of its lines differ", "quiet"))


def size_of(characters: int) -> str:
    return count(characters, "character")


def prose(markdown: str) -> RenderableType:
    if not re.search(r"[*_`#|\[]|^\s*([-+>]|\d+\.) ", markdown, re.MULTILINE):
        return words(markdown)
    from screens.story.code import Prose

    return Prose(markdown)

"""Turns renderables into lines for a widget."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import Self

from rich.console import RenderableType
from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual.content import Content
from textual.filter import LineFilter
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from screens.story.blocks import lines_of
from screens.text import visible

Segments = list[Segment]


MAX_KEPT_LINES = 1000


@lru_cache(maxsize=32)
def _strips_for(width: int, base: Style, theme: str) -> dict[object, Strip]:
    """Most lines are the same from one key to the next."""
    return {}


class Brush:
    """A widget's size and colours are slow to look up, so that is done once for each repaint."""

    def __init__(self, widget: Widget) -> None:
        self._console, self._base = widget.app.console, widget.rich_style
        self.width, self.height = widget.scrollable_content_region.size
        self.style, self.theme = self._console.get_style, widget.app.theme
        self._finished = _strips_for(self.width, self._base, self.theme)
        if len(self._finished) > MAX_KEPT_LINES:
            self._finished.clear()

    def draw(self, renderable: RenderableType, width: int | None = None) -> list[Segments]:
        options = self._console.options.update(width=max(width or self.width, 1), markup=False, highlight=False)
        lines = lines_of(renderable, self._console, options)
        # Markdown can make a control character from an entity, so the last word on that is had here.
        return [[Segment(visible(text), style) for text, style, _ in segments] for segments in lines]

    def finish(self, line: Iterable[Segment], over: str | None = None) -> Strip:
        """As wide as the widget and on its background, with the style named `over` on top."""
        key = (tuple(line), over)
        if key not in self._finished:
            segments = Segment.adjust_line_length(list(key[0]), self.width)
            styled = Segment.apply_style(segments, self._base, self.style(over) if over else None)
            self._finished[key] = Strip(styled, self.width)
        return self._finished[key]

    def line(self, text: Text, over: str | None = None) -> Strip:
        """Cut off at the edge, which spares Rich's wrapping. The text is changed."""
        text.truncate(self.width, overflow="ellipsis")
        return self.finish(text.render(self._console), over)

    def kept(self, facts: Hashable, make: Callable[[], Text], over: str | None = None) -> Strip:
        """A line that is the same for as long as these facts are."""
        if (facts, over) not in self._finished:
            self._finished[facts, over] = self.line(make(), over)
        return self._finished[facts, over]

    def paint(self, renderable: RenderableType, over: str | None = None) -> list[Strip]:
        return [self.finish(line, over) for line in self.draw(renderable)]


class Pane(Widget):
    """Repaints no more lines than it must: Textual's work on each is most of what a key costs."""

    ALLOW_SELECT = False
    _titles: tuple[object, ...] = ()
    _edges: tuple[Region, ...] = ()

    def on_mount(self) -> None:
        self.auto_links = False

    def entitle(self, title: Text | str, foot: str = "") -> None:
        """Setting a title refreshes the whole widget, which is here narrowed to its border."""
        if (title, foot, self.app.theme) == self._titles:
            return
        self._titles, (left, top), (width, height) = (title, foot, self.app.theme), self.content_offset, self.outer_size
        self._edges = tuple(Region(-left, y - top, width, 1) for y in (0, height - 1) if height)
        self.border_title = (
            Content(title) if isinstance(title, str) else Content.from_rich_text(title, self.app.console)
        )
        self.border_subtitle, self._edges = Content(foot), ()

    def refresh(self, *regions: Region, repaint: bool = True, layout: bool = False, recompose: bool = False) -> Self:
        return super().refresh(*(regions or self._edges), repaint=repaint, layout=layout, recompose=recompose)

    def refresh_differences(self, old: Sequence[object], new: Sequence[object]) -> None:
        width = self.size.width
        if lines := [Region(0, y, width, 1) for y, (was, now) in enumerate(zip_longest(old, new)) if was != now]:
            self.refresh(*lines)

    def get_line_filters(self) -> Sequence[LineFilter]:
        """Our colours are all true colours, so there is nothing to convert."""
        return super().get_line_filters() if self.app.no_color else ()


class LinePane(Pane):
    """Textual works out the border anew for each line that changes. Here the sides of the first line frame them all."""

    _sides: tuple[Strip, Strip, int] | None = None
    _framed: dict[int, tuple[Strip, Strip]]  # by the identity of the line, which is kept so that it stays its own

    def render_lines(self, crop: Region) -> list[Strip]:
        (width, height), gutter = self.outer_size, self.styles.gutter
        if crop != (0, 0, width, height) or height < gutter.height + 2 or width <= gutter.width or self.app.no_color:
            return super().render_lines(crop)
        top = super().render_lines(Region(0, 0, width, gutter.top + 1))
        bottom = super().render_lines(Region(0, height - gutter.bottom, width, gutter.bottom))
        sides = (top[-1].crop(0, gutter.left), top[-1].crop(width - gutter.right, width), width - gutter.width)
        if sides != self._sides or len(self._framed) > MAX_KEPT_LINES:
            self._sides, self._framed = sides, {}
        return [*top, *(self._frame(self.render_line(y), *sides) for y in range(1, height - gutter.height)), *bottom]

    def _frame(self, line: Strip, left: Strip, right: Strip, width: int) -> Strip:
        if id(line) not in self._framed:
            fitted = line if line.cell_length == width else line.adjust_cell_length(width, self.rich_style)
            self._framed[id(line)] = line, Strip([*left, *fitted, *right], left.cell_length + width + right.cell_length)
        return self._framed[id(line)][1]


class Canvas(LinePane):
    """Shows the lines that `compose_lines` gives, and asks for them again at each `redraw`."""

    _lines: list[Strip] | None = None
    _composed_for: Size | None = None

    def compose_lines(self, brush: Brush) -> list[Strip]:
        raise NotImplementedError

    def redraw(self) -> None:
        old, self._lines = self._lines, None
        if old and self.is_attached and self.size.height == len(old):
            self.refresh_differences(old, self._composed())
        else:
            self.refresh()

    def on_resize(self) -> None:
        if self._composed_for != self.size:
            self._lines = None
            self.refresh()

    def render_line(self, y: int) -> Strip:
        lines = self._composed()
        return lines[y] if y < len(lines) else Strip.blank(self.size.width)

    def _composed(self) -> list[Strip]:
        if self._lines is None:
            brush, self._composed_for = Brush(self), self.size
            lines = self.compose_lines(brush)[: brush.height]
            self._lines = lines + [brush.finish([])] * (brush.height - len(lines))
        return self._lines

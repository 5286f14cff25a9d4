"""Turns renderables into lines for a widget."""

from collections.abc import Iterable

from rich.console import RenderableType
from rich.segment import Segment
from rich.text import Text
from textual.strip import Strip
from textual.widget import Widget

from screens.text import visible

Segments = list[Segment]


class Brush:
    """A widget's size and colours are slow to look up, so that is done once for each repaint."""

    def __init__(self, widget: Widget) -> None:
        self._console, self._base = widget.app.console, widget.rich_style
        self.width, self.height = widget.scrollable_content_region.size
        self.style, self.theme = self._console.get_style, widget.app.theme

    def draw(self, renderable: RenderableType, width: int | None = None) -> list[Segments]:
        options = self._console.options.update(width=max(width or self.width, 1), markup=False, highlight=False)
        lines = Segment.split_lines(self._console.render(renderable, options))
        # Markdown can make a control character from an entity, so the last word on that is had here.
        return [[Segment(visible(text), style) for text, style, _ in segments] for segments in lines]

    def finish(self, line: Iterable[Segment], over: str | None = None) -> Strip:
        """As wide as the widget and on its background, with the style named `over` on top."""
        segments = Segment.adjust_line_length(list(line), self.width)
        return Strip(Segment.apply_style(segments, self._base, self.style(over) if over else None), self.width)

    def line(self, text: Text, over: str | None = None) -> Strip:
        """For a text that is known to fit on one line, which spares Rich's wrapping."""
        return self.finish(text.render(self._console), over)

    def paint(self, renderable: RenderableType, over: str | None = None) -> list[Strip]:
        return [self.finish(line, over) for line in self.draw(renderable)]


class Canvas(Widget):
    """Shows the lines that `compose_lines` gives, and asks for them again after each `redraw`."""

    ALLOW_SELECT = False
    _lines: list[Strip] | None = None

    def on_mount(self) -> None:
        self.auto_links = False

    def compose_lines(self, brush: Brush) -> list[Strip]:
        raise NotImplementedError

    def redraw(self) -> None:
        self._lines = None
        self.refresh()

    def on_resize(self) -> None:
        self.redraw()

    def render_line(self, y: int) -> Strip:
        if self._lines is None:
            brush = Brush(self)
            self._lines = [*self.compose_lines(brush)[: brush.height], brush.finish([])]
        return self._lines[min(y, len(self._lines) - 1)]

"""Turns a renderable into lines for a widget."""

from rich.console import RenderableType
from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip
from textual.widget import Widget

from screens.text import visible


def draw(widget: Widget, renderable: RenderableType, width: int) -> list[Strip]:
    console = widget.app.console
    options = console.options.update(width=max(width, 1), height=None, markup=False, highlight=False)
    lines = console.render_lines(renderable, options, pad=False)
    # Markdown can make a control character from an entity, so the last word on that is had here.
    return [Strip([Segment(visible(text), style) for text, style, _ in segments]) for segments in lines]


def finish(widget: Widget, strip: Strip, over: str | None = None) -> Strip:
    """As wide as the widget and on its background, with the style named `over` on top."""
    top = widget.app.console.get_style(over) if over else None
    segments = strip.adjust_cell_length(widget.size.width, Style.null())
    return Strip(Segment.apply_style(segments, widget.rich_style, top), widget.size.width)


class Canvas(Widget):
    """Shows the lines that `compose_lines` gives, and asks for them again after each `redraw`."""

    ALLOW_SELECT = False
    _lines: list[Strip] | None = None

    def on_mount(self) -> None:
        self.auto_links = False

    def compose_lines(self, width: int, height: int) -> list[Strip]:
        raise NotImplementedError

    def redraw(self) -> None:
        self._lines = None
        self.refresh()

    def on_resize(self) -> None:
        self.redraw()

    def render_line(self, y: int) -> Strip:
        if self._lines is None:
            self._lines = self.compose_lines(*self.size)
        return self._lines[y] if y < len(self._lines) else finish(self, Strip([]))

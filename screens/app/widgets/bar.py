"""A few lines of text, and the line of keys."""

from rich.console import RenderableType
from rich.text import Text
from textual.geometry import Size
from textual.strip import Strip

from screens.app.widgets.drawing import Brush, Canvas
from screens.story.blocks import clickable, words

Hint = tuple[str, str, str]  # a key, what it does, and its action


class Bar(Canvas):
    def __init__(self, shown: RenderableType = "", id: str | None = None) -> None:
        super().__init__(id=id)
        self._shown = shown

    def show(self, renderable: RenderableType) -> None:
        if renderable != self._shown:
            self._shown = renderable
            self.refit()

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self.brush.draw(self._shown, width))

    def compose_lines(self, brush: Brush) -> list[Strip]:
        return brush.paint(self._shown)


class KeyBar(Canvas):
    """The keys that matter now. Where they do not all fit, the last two stay."""

    def __init__(self, *hints: Hint) -> None:
        super().__init__()
        self._hints = hints

    def show(self, *hints: Hint) -> None:
        if hints != self._hints:
            self._hints = hints
            self.redraw()

    def compose_lines(self, brush: Brush) -> list[Strip]:
        return [brush.kept(self._hints, lambda: self._line(brush.width))]

    def _line(self, width: int) -> Text:
        caps = [
            clickable(words((key, "accent.bold"), f" {about}"), action if "." in action else f"screen.{action}")
            for key, about, action in self._hints
        ]
        while len(caps) > 3 and sum(cap.cell_len + 2 for cap in caps) > width + 2:
            del caps[-3]
        return Text("  ").join(caps)

"""Widgets that draw their own lines, frame included. Textual's way of doing that costs more than a key may take."""

from collections.abc import Callable, Hashable, Iterable
from itertools import groupby

from rich.cells import cell_len
from rich.console import ConsoleOptions, RenderableType
from rich.segment import Segment
from rich.text import Text
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from screens.story.blocks import Lines, lines_of, rule, words
from screens.text import visible

MAX_KEPT_LINES = 1000
_AS_EMOJI = "\ufe0f"  # after a narrow sign, it makes some terminals draw that two cells wide, and others not


class Brush:
    """Makes lines for one widget, for as long as its size and colours last. Most recur, and are made once."""

    def __init__(self, widget: Widget) -> None:
        app, self.gutter, self.outer_size = widget.app, widget.styles.gutter, widget.outer_size
        self.console, self.style, self.theme = app.console, app.console.get_style, app.theme
        self.width, self.height = self.outer_size.region.shrink(self.gutter).size
        self.is_framed = bool(widget.styles.border)
        self._base, self._has_colour = widget.rich_style, not app.no_color
        self._options = app.console.options.update(markup=False, highlight=False)
        self._kept: dict[Hashable, Strip] = {}

    def options(self, width: int) -> ConsoleOptions:
        return self._options.update_width(max(width, 1))

    def draw(self, renderable: RenderableType, width: int | None = None) -> Lines:
        return lines_of(renderable, self.console, self.options(width or self.width))

    def paint(self, renderable: RenderableType) -> list[Strip]:
        return [self.finish(line) for line in self.draw(renderable)]

    def finish(self, line: Iterable[Segment], over: str | None = None, thumb: bool = False) -> Strip:
        """Between the widget's sides, under the style named `over`. With `thumb`, a scroll bar's is on the right."""
        segments = tuple(line)
        return self._keep((segments, over, thumb), lambda: self._between_the_sides(segments, over, thumb))

    def kept(self, facts: Hashable, make: Callable[[], Text], over: str | None = None, thumb: bool = False) -> Strip:
        """A line that is the same for as long as these facts are. It is cut off at the edge."""
        return self._keep((facts, over, thumb), lambda: self.finish(self.cut(make(), self.width), over, thumb))

    def cut(self, text: Text, width: int) -> Iterable[Segment]:
        """Which spares Rich's wrapping. The text is changed."""
        text.truncate(max(width, 1), overflow="ellipsis")
        return text.render(self.console)

    def frame(self, lines: list[Strip], title: Text, foot: Text) -> list[Strip]:
        """All the widget's lines, given those of its content."""
        blank = self.finish([])
        whole = [blank] * self.gutter.top + lines[: self.height] + [blank] * self.outer_size.height
        del whole[self.outer_size.height :]
        if self.is_framed and whole:
            whole[-1], whole[0] = self._rule(foot, "╰─╯", is_foot=True), self._rule(title, "╭─╮", is_foot=False)
        return whole

    def _rule(self, label: Text, pieces: str, is_foot: bool) -> Strip:
        return self._keep(
            (pieces, label.plain, *label.spans),
            lambda: self._strip(rule(label, self.outer_size.width, pieces, "edge", is_foot).render(self.console)),
        )

    def _between_the_sides(self, line: Iterable[Segment], over: str | None, thumb: bool) -> Strip:
        # Markdown can make a control character from an entity, so the last word on that is had here.
        inside = Segment.adjust_line_length([Segment(visible(text), style) for text, style, _ in line], self.width)
        side, style = "│" if self.is_framed else "", self.style("edge")
        left, right = Segment(side.ljust(self.gutter.left), style), Segment(side.rjust(self.gutter.right), style)
        if thumb:
            right = Segment("┃".rjust(self.gutter.right), self.style("quiet"))
        return self._strip([left, *Segment.apply_style(inside, post_style=self.style(over) if over else None), right])

    def _strip(self, segments: Iterable[Segment]) -> Strip:
        steady = (_with_plain_signs(segment) for segment in segments if segment.text)
        styled = Segment.apply_style(steady, self._base)
        return Strip(styled if self._has_colour else Segment.remove_color(styled))

    def _keep(self, key: Hashable, make: Callable[[], Strip]) -> Strip:
        if (strip := self._kept.get(key)) is None:
            if len(self._kept) > MAX_KEPT_LINES:
                self._kept.clear()
            strip = self._kept[key] = make()
        return strip


def _with_plain_signs(segment: Segment) -> Segment:
    """Keeps borders in line beside a sign such as ⚠️: it is drawn plain, and a space fills the rest of its room."""
    if _AS_EMOJI not in segment.text:
        return segment
    *marked, rest = segment.text.split(_AS_EMOJI)
    padded = (part + " " * (cell_len(part + _AS_EMOJI) - cell_len(part)) for part in marked)
    return Segment("".join(padded) + rest, segment.style)


class Canvas(Widget):
    """Shows the lines that `compose_lines` gives. `redraw` asks for them again, and repaints those that differ."""

    ALLOW_SELECT = False
    _brush: Brush | None = None
    _content: list[Strip] | None = None  # None until it is on screen
    _whole: list[Strip] = []
    _titles = (Text(), Text())

    def compose_lines(self, brush: Brush) -> list[Strip]:
        raise NotImplementedError

    @property
    def brush(self) -> Brush:
        if self._brush is None or self._brush.outer_size != self.outer_size:
            self._brush, self._content = Brush(self), None
        return self._brush

    def redraw(self) -> None:
        if self._content is not None:
            self._content = self.compose_lines(self.brush)
        self._repaint_differences()

    def refit(self) -> None:
        """For a change that may alter its height, if that is `auto`."""
        if self.styles.is_auto_height:
            self.refresh(layout=True)
        self.redraw()

    def entitle(self, title: Text | str, foot: str = "") -> None:
        titles = (words((title, "plain.bold")) if isinstance(title, str) else title, words((foot, "quiet")))
        if titles != self._titles:
            self._titles = titles
            self._repaint_differences()

    def on_mount(self) -> None:
        self.auto_links = False

    def on_hide(self) -> None:
        self._content = None

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._brush = self._content = None
        self.refresh()

    def render_lines(self, crop: Region) -> list[Strip]:
        brush = self.brush
        if self._content is None:
            self._content = self.compose_lines(brush)
            self._whole = brush.frame(self._content, *self._titles)
        lines = self._whole[crop.y : crop.bottom]
        is_whole = crop.width == brush.width + brush.gutter.width
        return lines if is_whole else [line.crop(crop.x, crop.right) for line in lines]

    def _repaint_differences(self) -> None:
        if self._content is None or self._brush is None:
            self.refresh()
            return
        old, self._whole = self._whole, self._brush.frame(self._content, *self._titles)
        gutter, width, regions = self._brush.gutter, self._brush.outer_size.width, []
        for differs, run in groupby(range(len(self._whole)), lambda y: y >= len(old) or old[y] is not self._whole[y]):
            if differs:
                rows = list(run)
                regions.append(Region(-gutter.left, rows[0] - gutter.top, width, len(rows)))
        if regions:
            self.refresh(*regions)

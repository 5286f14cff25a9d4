"""A slide, laid out for the room that there is: the caption, the map and the conversation, the call and its verdict."""

from collections.abc import Callable
from functools import partial

from rich.console import Group, RenderableType
from rich.segment import Segment, SegmentLines
from textual.message import Message
from textual.strip import Strip

from screens.app.model.cursor import Cursor
from screens.app.widgets.drawing import Brush, Canvas
from screens.story import stage
from screens.story.banner import banner
from screens.story.blocks import GAP, Centred, Hang, Lines, Page, centred, words
from screens.story.lifecycle import Lifecycle
from screens.story.row_filter import RowFilter
from screens.story.slides import Slide
from screens.story.stage import Beside, Framed
from screens.story.story import Story
from screens.story.transcript import Pen
from simulator.trace.entries import CallBegan, Prompt, Reply

MAP_WIDTH = 38
ROOMY = (100, 30)  # from which the map is whole, and the call large


class SlideView(Canvas):
    class Clicked(Message):
        pass

    _lay_out: Callable[[Brush], Lines] | None = None
    _pen: tuple[object, Pen] | None = None

    def show_opening(self, story: Story) -> None:
        self._show(partial(_opening, story))

    def show_beat(self, cursor: Cursor, slide: Slide, without: Slide | None) -> None:
        """`without` is the same beat with the policy off."""
        self._show(partial(self._beat, cursor, cursor.position, slide, without))

    def show_closing(self, story: Story, without: Story | None) -> None:
        self._show(partial(_closing, story, without))

    def on_click(self) -> None:
        self.post_message(self.Clicked())

    def compose_lines(self, brush: Brush) -> list[Strip]:
        return [brush.finish(line) for line in self._lay_out(brush)] if self._lay_out else []

    def _show(self, lay_out: Callable[[Brush], Lines]) -> None:
        self._lay_out = lay_out
        self.redraw()

    def _beat(self, cursor: Cursor, position: int, slide: Slide, without: Slide | None, brush: Brush) -> Lines:
        story, width, is_roomy = cursor.recording, brush.width, _is_roomy(brush)
        span = story.beats.span(story.beats.number_at(position))
        lifecycle = Lifecycle(story, story.last_row(span.stop))
        lifecycle.here = slide.verdict.event or Lifecycle(story, story.most_telling(span)).here
        top = _heading(brush, slide.caption.strip())
        subject = brush.draw(stage.subject_card(slide, width, is_roomy))
        room = brush.height - len(top) - len(subject)
        verdicts = _verdicts(brush, slide, without, room - (12 if is_roomy else 1))
        room -= len(verdicts)

        def conversation(width: int, height: int) -> RenderableType:
            """Up to this beat, which the cards below tell."""
            own = (at for at in span if isinstance(story.entries[at], Prompt | Reply | CallBegan))
            first = max(next(own, span.start), story.beats.all[story.beats.number_at(position)].subject)
            if not span.start:
                return GAP
            state = (story, len(story), brush.theme)  # a new entry may show that an old text is a secret
            if self._pen is None or self._pen[0] != state:
                self._pen = state, Pen(story, RowFilter(), masks=True)
            lines = self._pen[1].last_lines(brush.console, cursor.rows, story.last_row(first), width, height)
            return SegmentLines([line.segments for line in lines], new_lines=True)

        if is_roomy:
            talk = Framed(conversation(width - MAP_WIDTH - 4, room - 2), "So far", height=room)
            middle = brush.draw(Beside([(_map(lifecycle, room), MAP_WIDTH), (talk, width - MAP_WIDTH)]))
        else:
            said = brush.draw(conversation(width, room - 1)) if room > 1 else []
            middle = [*brush.draw(lifecycle.strip(width))[:1], *[[]] * (room - 1 - len(said)), *said]
        return [*top, *middle, *subject, *verdicts]


def _is_roomy(brush: Brush) -> bool:
    return brush.width >= ROOMY[0] and brush.height >= ROOMY[1]


def _heading(brush: Brush, text: str) -> Lines:
    caption = brush.draw(Hang("", centred(words((text, "plain.bold"))), 3), min(brush.width, 120))
    lines = brush.draw(Centred(SegmentLines(caption, new_lines=True)))
    if _is_roomy(brush):  # of one height, so that the slides do not jump
        return [[], *lines, *[list[Segment]()] * max(2 - len(lines), 0), []]
    return lines if text else []


def _map(lifecycle: Lifecycle, height: int) -> RenderableType:
    return Framed(Group(*lifecycle.lines(MAP_WIDTH - 4, height - 2)), "Lifecycle", height=height)


def _verdicts(brush: Brush, slide: Slide, without: Slide | None, room: int) -> Lines:
    is_roomy = _is_roomy(brush)
    left = brush.width // (2 if is_roomy else 3) if without else 0
    sides = [(without, "Policy off", left)] if without else []
    sides.append((slide, "Policy on" if without else "", brush.width - left))
    bodies = [
        brush.draw(stage.verdict_body(side, width - 4, max(room - 2, 2), is_roomy or side is slide), width - 4)
        for side, _, width in sides
    ]
    needed = max(map(len, bodies)) + 2
    height, cards = max(needed, min(10, room) if is_roomy else 0), []
    for body, (side, title, width) in zip(bodies, sides, strict=True):
        tone, foot = (side.verdict.tone, stage.event_note(side)) if side is slide else ("edge", "")
        middled = SegmentLines([*[[]] * ((height - needed) // 2), *body], new_lines=True)
        cards.append((Framed(middled, title, tone, height, foot), width))
    return brush.draw(Beside([*cards]))


def _opening(story: Story, brush: Brush) -> Lines:
    description = story.trace.secrets.mask(story.trace.description.strip())
    page = stage.policy_page(story, is_airy=_is_roomy(brush))
    if not _is_roomy(brush):  # lines are wrapped, not cut off, where there is the height for it
        wrapped = brush.draw(Group(*stage.policy_page(story, is_airy=False, wraps=True)), brush.width - 4)
        if len(_heading(brush, description)) + len(wrapped) + 2 <= brush.height:
            page = [SegmentLines([each], new_lines=True) for each in wrapped]
    return _bookend(brush, "THE POLICY", description, Lifecycle(story, 0), [("Hooks, by event", page)])


def _closing(story: Story, without: Story | None, brush: Brush) -> Lines:
    sides = [("Policy off", without), ("Policy on", story)] if without else [("In all", story)]
    pages = [(title, stage.totals_page(side, lists_refusals=_is_roomy(brush))) for title, side in sides]
    return _bookend(brush, "TOTALS", "What the session came to", Lifecycle(story, len(story) - 1), pages)


def _bookend(brush: Brush, title: str, text: str, lifecycle: Lifecycle, pages: list[tuple[str, Page]]) -> Lines:
    """The first slide or the last: pages side by side, next to the map where there is room."""
    is_roomy, lifecycle.here = _is_roomy(brush), ""
    large = [[], *brush.draw(Centred(words((banner(title, brush.width, 5), "accent"))))] if is_roomy else []
    top = [*large, *_heading(brush, text)]
    room = brush.height - len(top)
    height = min(max(*(len(page) for _, page in pages), len(lifecycle.places()) if is_roomy else 0) + 2, room)
    columns = [(_map(lifecycle, height), MAP_WIDTH)] if is_roomy else []
    width = (brush.width - sum(taken for _, taken in columns)) // len(pages)
    columns += [(Framed(Hang("", Group(*page), height - 2), name, "accent", height), width) for name, page in pages]
    return [*[list[Segment]()] * ((room - height) // 2), *top, *brush.draw(Beside(columns))]

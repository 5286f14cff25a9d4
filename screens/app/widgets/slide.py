"""A beat, centred and large."""

from rich.console import Group
from rich.segment import Segment
from textual.message import Message
from textual.strip import Strip

from screens.app.pages.beat import Slide
from screens.app.widgets.drawing import Brush, Canvas
from screens.story.banner import banner
from screens.story.blocks import GAP, words
from screens.story.rows import TONE_MARKS

MAX_WIDTH = 100


class SlideView(Canvas):
    class Clicked(Message):
        pass

    _slide: Slide | None = None

    def show(self, slide: Slide) -> None:
        self._slide = slide
        self.redraw()

    def on_click(self) -> None:
        self.post_message(self.Clicked())

    def compose_lines(self, brush: Brush) -> list[Strip]:
        width, height = brush.width, brush.height
        slide, measure = self._slide, min(width - 4, MAX_WIDTH)
        if slide is None:
            return []
        gap = [GAP, GAP] if height > 32 else [GAP]
        subject = [words((slide.actor, "quiet")), words((slide.subject, "person.bold")), *gap]
        caption = [words((slide.caption.strip(), "plain.bold")), *gap] if slide.caption else []
        above = brush.draw(Group(*caption, *subject), measure)
        verdict = words((f"{TONE_MARKS.get(slide.tone, '')}{slide.verdict.capitalize()}", f"{slide.tone}.bold"))
        why = words(slide.why) if slide.why_has_verdict else words(verdict, f" · {slide.why}")
        messages = (words((f"{whom}: ", "quiet"), (text, "context")) for whom, text in slide.messages)
        below = brush.draw(Group(*gap, why, GAP, *messages), measure)
        large = words((banner(slide.verdict, width - 4, height - len(above) - len(below) + 1), slide.tone))
        lines = [*above, *brush.draw(large, width), *below]
        centred = ([Segment(" " * ((width - Segment.get_line_length(line)) // 2)), *line] for line in lines)
        return [*[brush.finish([])] * ((height - len(lines)) // 2), *map(brush.finish, centred)]

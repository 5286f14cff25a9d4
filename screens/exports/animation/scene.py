"""Draws the frames of an animation with the app's own transcript, map and verdicts, and gives each its time."""

from collections import Counter
from collections.abc import Iterable

from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.segment import Segment, SegmentLines
from rich.text import Text

from screens.exports.animation.film import Film, Frame, Spans, printable, spans_of
from screens.exports.animation.storyboard import Shot
from screens.story.banner import banner
from screens.story.blocks import GAP, Hang, Lines, Page, Spread, line, words
from screens.story.lifecycle import Lifecycle, event_in_short, place_of
from screens.story.palette import colours_of, rich_theme
from screens.story.row_filter import RowFilter, RowIndex
from screens.story.rows import TONE_MARKS
from screens.story.slides import Slide, slide_of
from screens.story.stage import BANNER_LINES, Beside, Framed, policy_page, totals_page
from screens.story.story import Story
from screens.story.transcript import Pen
from simulator.common.events import EVENTS
from simulator.common.wording import count, one_line

COLUMNS, MAP_COLUMNS, PROGRESS_COLUMNS, FRAME_COLUMNS = 108, 37, 16, 4  # the last is a pane's border and padding
MIN_PANE_ROWS, MAX_PANE_ROWS, MIN_CAPTION_ROWS, MAX_CAPTION_ROWS = 19, 25, 2, 4
READ_A_SECOND, SKIMMED_A_SECOND = 5, 12  # words of a caption, and of a pane
GLANCE_SECONDS, MAX_SKIM_SECONDS, VERDICT_SECONDS, CLOSING_SECONDS = 0.7, 2, 1, 5


def film_of(story: Story, shots: list[Shot], theme: str) -> Film:
    """It shows the story as it is given, so mask its trace first."""
    scene = _Scene(story, shots, theme)
    frames = [scene.opening(), *map(scene.frame, shots), scene.closing()]
    refusals = set(map(story.beats.number_at, story.denials))
    posters = (number for number, shot in enumerate(shots, 1) if shot.ends_the_beat and shot.beat in refusals)
    return Film(
        printable(one_line(story.trace.name, 200)),
        printable(one_line(story.trace.description, 1000)),
        COLUMNS,
        colours_of(theme)["background"],
        frames,
        poster=next(posters, len(shots)),
        seam=MAP_COLUMNS,
    )


class _Scene:
    """Ask for the frames in order: a frame's time depends on what is new in it."""

    def __init__(self, story: Story, shots: list[Shot], theme: str) -> None:
        self._story, self._theme = story, theme
        self._console = Console(theme=rich_theme(theme, True), width=COLUMNS, legacy_windows=False)
        self._pen, self._rows = Pen(story, RowFilter()), RowIndex(story)
        self._slides = {shot.beat: slide_of(story, shot.beat) for shot in shots}
        captions = (story.trace.description, *(slide.caption for slide in self._slides.values()))
        self._caption_rows = max(MIN_CAPTION_ROWS, *(len(self._draw(_caption(each))) for each in captions))
        tallest_map = max((len(Lifecycle(story, shot.position).places()) for shot in shots), default=0)
        self._pane_rows = min(max(tallest_map, MIN_PANE_ROWS), MAX_PANE_ROWS)
        self._read_caption, self._read_words = "", Counter[str]()

    def opening(self) -> Frame:
        trace, airy = self._story.trace, policy_page(self._story, is_airy=True)
        page = airy if len(airy) <= self._pane_rows else policy_page(self._story, is_airy=False)
        policy = self._page(page, COLUMNS)
        pane = self._pane(policy, "The policy")
        seconds = self._time_to_read(trace.description, policy)
        return Frame(self._screen(self._progress(0), trace.description, pane, _SIGNATURE), seconds)

    def frame(self, shot: Shot) -> Frame:
        slide, transcript = self._slides[shot.beat], self._transcript(shot.position)
        left_out = (f"{count(shot.skipped, 'step')} left out  " if shot.skipped else "", "warning")
        state = words(left_out, self._progress(shot.beat + 1))
        has_a_verdict = shot.ends_the_beat and slide.verdict.tone != "quiet"
        foot = _verdict(slide) if has_a_verdict else _lesson(place_of(self._story, shot.position))
        panes = self._with_the_map(shot.position, self._pane(transcript, "Transcript"))
        seconds = self._time_to_read(slide.caption, transcript) + (VERDICT_SECONDS if has_a_verdict else 0)
        return Frame(self._screen(state, slide.caption, panes, foot), seconds)

    def closing(self) -> Frame:
        story = self._story
        totals = self._page(totals_page(story, lists_refusals=True), COLUMNS - MAP_COLUMNS)
        panes = self._with_the_map(len(story) - 1, self._pane(totals, "Totals"))
        state = self._progress(len(story.beats.all))
        return Frame(self._screen(state, "What the whole session came to.", panes, _SIGNATURE), CLOSING_SECONDS)

    def _screen(self, state: Text, caption: str, panes: RenderableType, foot: RenderableType) -> list[Spans]:
        trace = self._story.trace
        origin = ("a real session, as recorded  " if trace.record else "", "quiet")
        header = Spread(words((one_line(trace.name, COLUMNS), "accent.bold")), words(origin, state))
        lines = [
            *self._draw(Padding(header, (0, 1))),
            *self._draw(_caption(caption), self._caption_rows),
            *self._draw(panes),
            *self._draw(Padding(foot, (0, 1)), BANNER_LINES),
        ]
        return [spans_of(each, self._theme) for each in lines]

    def _time_to_read(self, caption: str, pane: Lines) -> float:
        shown = Counter(word for each in pane for segment in each for word in segment.text.split())
        seconds = GLANCE_SECONDS + min((shown - self._read_words).total() / SKIMMED_A_SECOND, MAX_SKIM_SECONDS)
        if caption != self._read_caption:
            read = (segment.text for each in self._draw(_caption(caption)) for segment in each)
            seconds += len(" ".join(read).split()) / READ_A_SECOND
        self._read_caption, self._read_words = caption, shown
        return round(seconds, 1)

    def _progress(self, number: int) -> Text:
        total = len(self._story.beats.all)
        done = PROGRESS_COLUMNS * number // total
        figures = (f"{number:,}/{total:,} " if number else "", "quiet")
        return words(figures, ("━" * done, "accent"), ("━" * (PROGRESS_COLUMNS - done), "edge"))

    def _transcript(self, position: int) -> Lines:
        width, lines = COLUMNS - MAP_COLUMNS - FRAME_COLUMNS, Lines()
        here, mark = self._story.folding.teller.get(position, position), "▶ "
        for each in self._pen.last_lines(self._console, self._rows, position, width - len(mark), self._pane_rows):
            if each.entry == here:
                gutter, mark = Segment(mark, self._console.get_style("accent.bold")), "▏ "
                lines.append(self._selected([gutter, *each.segments], width))
            else:
                lines.append([Segment("  "), *each.segments])
        return lines

    def _with_the_map(self, position: int, pane: RenderableType) -> RenderableType:
        lifecycle, width, lines = Lifecycle(self._story, position), MAP_COLUMNS - FRAME_COLUMNS, Lines()
        for place in lifecycle.places(self._pane_rows):
            drawn = list(lifecycle.line(place, width).render(self._console))
            lines.append(self._selected(drawn, width) if place.name == lifecycle.here else drawn)
        left = self._pane(lines, "Lifecycle  ◆ hooks × fired")
        return Beside([(left, MAP_COLUMNS), (pane, COLUMNS - MAP_COLUMNS)])

    def _pane(self, lines: Lines, title: str) -> RenderableType:
        return Framed(SegmentLines(lines, new_lines=True), title, height=self._pane_rows + 2)

    def _page(self, page: Page, pane_width: int) -> Lines:
        lines = self._draw(Hang("", Group(*page), self._pane_rows), width=pane_width - FRAME_COLUMNS)
        return [*([] for _ in range((self._pane_rows - len(lines)) // 3)), *lines]

    def _selected(self, segments: Iterable[Segment], width: int) -> list[Segment]:
        padded = Segment.adjust_line_length(list(segments), width)
        return list(Segment.apply_style(padded, post_style=self._console.get_style("selected")))

    def _draw(self, renderable: RenderableType, height: int | None = None, width: int = COLUMNS) -> Lines:
        return self._console.render_lines(renderable, self._console.options.update(width=width, height=height))


_SIGNATURE = Group(GAP, line(("hooksim", "accent.bold"), ("  shows what Claude Code's hooks do, and why", "quiet")))


def _caption(text: str) -> RenderableType:
    return Hang(" ", words((one_line(text, COLUMNS * MAX_CAPTION_ROWS), "plain.bold")), MAX_CAPTION_ROWS)


def _verdict(slide: Slide) -> RenderableType:
    word, tone, why, _ = slide.verdict
    large = banner(word, COLUMNS // 2 + 4, BANNER_LINES)
    width = len(large.partition("\n")[0]) + 3
    reason = Hang(words((TONE_MARKS.get(tone, ""), f"{tone}.bold")), words((one_line(why, 200), f"{tone}.bold")))
    beside = Group(line((slide.subject[:COLUMNS], "plain.bold")), reason)
    return Beside([(words((large, tone)), width), (beside, COLUMNS - 2 - width)])


def _lesson(here: str) -> RenderableType:
    """Until there is a verdict: when this event fires, and what its hooks can do."""
    if here not in EVENTS:
        return GAP
    return Group(GAP, line((here, "accent.bold"), (f"  {event_in_short(here)}", "quiet")))

"""Stories to read, and what they look like as plain lines."""

from functools import cache

from rich.console import Console

from screens.cli.running import play_headless
from screens.library import open_scenario
from screens.story.palette import DARK, rich_theme
from screens.story.row_filter import RowFilter, RowIndex
from screens.story.story import Story
from screens.story.transcript import Pen
from simulator.session.options import Options


@cache
def story_of(name):
    return Story(play_headless(open_scenario(name), Options(track_files=True)))


def lines_of(story, masks=False, **row_filter):
    console, pen = Console(theme=rich_theme(DARK, True)), Pen(story, RowFilter(**row_filter), masks=masks)
    lines = pen.last_lines(console, RowIndex(story), story.last_row(), 200, 10_000)
    return ["".join(segment.text for segment in line.segments).rstrip() for line in lines]

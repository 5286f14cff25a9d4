import random

from rich.console import Console, Group
from rich.segment import Segment

from screens.story.blocks import Trailed, lines_of, words
from screens.story.palette import DARK, rich_theme

CONSOLE = Console(theme=rich_theme(DARK, True))


def cells(lines):
    return [[(character, part.style or None) for part in line for character in part.text] for line in lines]


def test_the_quick_way_to_draw_gives_what_rich_gives():
    chance = random.Random(1)
    for _ in range(300):
        pieces = chance.choices(["a", "word ", "  ", "漢字", "\n", "\t", ""], k=chance.randint(0, 5))
        text = words(*((piece, chance.choice(["bad", "quiet"])) for piece in pieces), style=chance.choice(["", "good"]))
        body, options = Group(text, words("end")), CONSOLE.options.update(width=chance.randint(4, 20))
        assert cells(lines_of(body, CONSOLE, options)) == cells(Segment.split_lines(CONSOLE.render(body, options)))


def test_a_mark_is_never_parted_from_its_name():
    marked = Trailed(words("It failed"), [words("⚑ cannot-start"), words("⚑ slow")])
    lines = lines_of(marked, CONSOLE, CONSOLE.options.update(width=22))
    assert ["".join(part.text for part in line) for line in lines] == ["It failed", "⚑ cannot-start  ⚑ slow"]

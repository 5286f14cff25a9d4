"""Borders and blocks as geometry. Drawn with a font, they would have gaps wherever its size is not the cell's."""

from typing import NamedTuple

Point = tuple[float, float]  # in cells, from the top left corner of one
LEFT, RIGHT, TOP, BOTTOM, CENTRE = (0, 0.5), (1, 0.5), (0.5, 0), (0.5, 1), (0.5, 0.5)


class Stroke(NamedTuple):
    """From one edge of a cell to another, bending towards the centre."""

    start: Point
    end: Point
    weight: int = 1

    @property
    def is_straight(self) -> bool:
        return self.start[0] == self.end[0] or self.start[1] == self.end[1]


class Rectangle(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


SHAPES: dict[str, Stroke | Rectangle] = {
    "─": Stroke(LEFT, RIGHT),
    "━": Stroke(LEFT, RIGHT, 3),
    "│": Stroke(TOP, BOTTOM),
    "┃": Stroke(TOP, BOTTOM, 3),
    "╭": Stroke(BOTTOM, RIGHT),
    "╮": Stroke(BOTTOM, LEFT),
    "╰": Stroke(TOP, RIGHT),
    "╯": Stroke(TOP, LEFT),
    "┏": Stroke(BOTTOM, RIGHT, 3),
    "┓": Stroke(BOTTOM, LEFT, 3),
    "┗": Stroke(TOP, RIGHT, 3),
    "┛": Stroke(TOP, LEFT, 3),
    "█": Rectangle(0, 0, 1, 1),
    "▀": Rectangle(0, 0, 1, 0.5),
    **{mark: Rectangle(0, 1 - eighths / 8, 1, 1) for eighths, mark in enumerate("▁▂▃▄▅▆▇", 1)},
    "▏": Rectangle(0, 0, 0.2, 1),
}

"""A film as a GIF. It needs Pillow, which is the `gif` extra."""

from functools import cache
from io import BytesIO

from PIL import Image, ImageColor

from screens.exports.animation.film import Film, Frame, Ink, Spans, clusters_in
from screens.exports.animation.typeface import CELL_HEIGHT, CELL_WIDTH, Typeface

MARGIN = 16  # pixels
COLOURS = 255  # a GIF has one more, which stands for a pixel that has not changed
MAX_SHADES = 8  # for the soft edge of a letter; more only make the file larger


def as_gif(film: Film, typeface: Typeface) -> bytes:
    painter = _Painter(film, typeface)
    pictures = map(painter.picture, film.frames)
    durations = [round(frame.seconds * 1000) for frame in film.frames]
    file = BytesIO()
    next(pictures).save(file, "GIF", save_all=True, append_images=pictures, duration=durations, loop=0, optimize=False)
    return file.getvalue()


class _Painter:
    """Each pair of colours has its own shades in the palette, so nothing is dithered and nothing flickers."""

    def __init__(self, film: Film, typeface: Typeface) -> None:
        self._film, self._typeface = film, typeface
        inks = (span.ink for frame in film.frames for line in frame.lines for span in line)
        pairs = dict.fromkeys([(film.background, film.background), *((ink.background, ink.colour) for ink in inks)])
        self._shades = min(COLOURS // len(pairs), MAX_SHADES)
        self._first_shade = {pair: number * self._shades for number, pair in enumerate(pairs)}
        self._palette = [value for pair in pairs for value in self._blends(*pair)]
        self._line, self._cell = cache(self._paint_line), cache(self._paint_cell)

    def picture(self, frame: Frame) -> Image.Image:
        size = (self._film.columns * CELL_WIDTH + 2 * MARGIN, self._film.rows * CELL_HEIGHT + 2 * MARGIN)
        picture = Image.new("L", size)
        for row, line in enumerate(frame.lines):
            picture.paste(self._line(line), (MARGIN, MARGIN + row * CELL_HEIGHT))
        picture.putpalette(self._palette)
        return picture

    def _paint_line(self, line: Spans) -> Image.Image:
        strip = Image.new("L", (self._film.columns * CELL_WIDTH, CELL_HEIGHT))
        for span in line:
            for cluster in clusters_in(span):
                if cluster.text != " " or span.ink.background != self._film.background:
                    strip.paste(self._cell(cluster.text, span.ink), (cluster.column * CELL_WIDTH, 0))
        return strip

    def _paint_cell(self, text: str, ink: Ink) -> Image.Image:
        first, steps = self._first_shade[ink.background, ink.colour], self._shades - 1
        return self._typeface.glyph(text, ink.bold).point([first + round(cover * steps / 255) for cover in range(256)])

    def _blends(self, background: str, colour: str) -> list[int]:
        channels = list(zip(ImageColor.getrgb(background), ImageColor.getrgb(colour), strict=True))
        shares = (shade / (self._shades - 1) for shade in range(self._shades))
        return [round(start + (end - start) * share) for share in shares for start, end in channels]

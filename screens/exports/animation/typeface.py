"""The letters of a GIF, from the fonts of this machine. Pillow finds a font by its file's name."""

from contextlib import suppress
from functools import cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont
from rich.cells import cell_len

from screens.exports.animation.shapes import CENTRE, SHAPES, Rectangle, Stroke
from simulator.common.errors import InputError

CELL_WIDTH, CELL_HEIGHT, FONT_SIZE, BASELINE = 12, 26, 20, 20  # in pixels
OVERSAMPLING = 4  # Pillow draws lines with hard edges
Face = tuple[str, int]  # a file, and which of its fonts
# Regular and bold. Most Linux systems have the first; every Mac has the second, which was made from it.
MONOSPACED: tuple[tuple[Face, Face], ...] = (
    (("DejaVuSansMono.ttf", 0), ("DejaVuSansMono-Bold.ttf", 0)),
    (("Menlo.ttc", 0), ("Menlo.ttc", 1)),
    (("NotoSansMono-Regular.ttf", 0), ("NotoSansMono-Bold.ttf", 0)),
    (("LiberationMono-Regular.ttf", 0), ("LiberationMono-Bold.ttf", 0)),
)
# For the characters that those lack.
_SPARES = (
    "DejaVuSans.ttf",
    "Apple Symbols.ttf",
    "NotoSansSymbols2-Regular.ttf",
    "NotoSansCJK-Regular.ttc",
    "Arial Unicode.ttf",
)
# For hooksim's own marks, where no font has them.
_STAND_INS = dict(zip("✗✓❯▶▷▸▾◆◇●○⚑⚐┊┄∷⌁⎇✂≡⋮␛␇", "x+>>>>v*o*o!!:-:~@/=:^^", strict=True))
_NO_CHARACTER = "\uffff"


class Typeface:
    def __init__(self, file: Path | None = None) -> None:
        """`file` is a font of the user's choice. Raises InputError."""
        self.missing: set[str] = set()  # the characters that were drawn as boxes
        if file and not _font((str(file), 0)):
            raise InputError("this is no font that can be read; give a .ttf, .otf or .ttc file", file)
        own = [((str(file), 0), (str(file), 0))] if file else []
        self._families = [*own, *MONOSPACED, *(((spare, 0), (spare, 0)) for spare in _SPARES)]
        if not any(_font(regular) for regular, _ in (*own, *MONOSPACED)):
            raise InputError(
                "a GIF needs a monospace font: install DejaVu Sans Mono (on Debian, fonts-dejavu-core), or pass --font"
            )

    def glyph(self, text: str, is_bold: bool) -> Image.Image:
        """How far the character covers each pixel of its cells."""
        if shape := SHAPES.get(text):
            return _drawn(shape)
        width = max(cell_len(text), 1) * CELL_WIDTH
        font = self._font_with(text[0], is_bold)
        if font is None and text in _STAND_INS:
            return self.glyph(_STAND_INS[text], is_bold)
        if font is None:
            self.missing.add(text)
            box = Image.new("L", (width, CELL_HEIGHT))
            ImageDraw.Draw(box).rectangle((2, 6, width - 3, BASELINE), outline=255)
            return box
        text = text if all(_has(font, each) for each in text) else text[0]
        # A letter from a font that is not monospaced is squeezed into its cell.
        glyph = Image.new("L", (max(round(font.getlength(text)), width), CELL_HEIGHT))
        ImageDraw.Draw(glyph).text((glyph.width / 2, BASELINE), text, 255, font, anchor="ms")
        return glyph.resize((width, CELL_HEIGHT))

    def _font_with(self, character: str, is_bold: bool) -> ImageFont.FreeTypeFont | None:
        faces = (face for regular, bold in self._families for face in ((bold, regular) if is_bold else (regular,)))
        return next((font for face in faces if (font := _font(face)) and _has(font, character)), None)


@cache
def _font(face: Face) -> ImageFont.FreeTypeFont | None:
    with suppress(OSError):
        return ImageFont.truetype(face[0], FONT_SIZE, face[1], layout_engine=ImageFont.Layout.BASIC)
    return None


def _has(font: ImageFont.FreeTypeFont, character: str) -> bool:
    """A font draws the same box for every character that it lacks."""
    return character.isspace() or bytes(font.getmask(character)) != bytes(font.getmask(_NO_CHARACTER))


def _drawn(shape: Stroke | Rectangle) -> Image.Image:
    width, height = CELL_WIDTH * OVERSAMPLING, CELL_HEIGHT * OVERSAMPLING
    image = Image.new("L", (width, height))
    if isinstance(shape, Rectangle):
        box = (shape.left * width, shape.top * height, shape.right * width - 1, shape.bottom * height - 1)
        ImageDraw.Draw(image).rectangle(box, 255)
    else:
        points = [(_bent(shape, 0, step / 8) * width, _bent(shape, 1, step / 8) * height) for step in range(9)]
        ImageDraw.Draw(image).line(points, 255, (shape.weight + 1) * OVERSAMPLING - 1, "curve")
    return image.reduce(OVERSAMPLING)


def _bent(stroke: Stroke, axis: int, share: float) -> float:
    """A quadratic Bézier curve."""
    rest = 1 - share
    return rest * rest * stroke.start[axis] + 2 * rest * share * CENTRE[axis] + share * share * stroke.end[axis]

"""Words in letters three rows high, to be read from the back of a room."""

_ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
# Five rows of pixels. Each letter is as wide as its columns here.
_PIXELS = """
.##. ###. .### ###. #### #### .### #..# ### ...# #..# #... #...# #...# .##. ###. .##. ###. .### ##### #..# #...# #...# #..# #...# ####
#..# #..# #... #..# #... #... #... #..# .#. ...# #.#. #... ##.## ##..# #..# #..# #..# #..# #... ..#.. #..# #...# #...# #..# .#.#. ...#
#### ###. #... #..# ###. ###. #.## #### .#. ...# ##.. #... #.#.# #.#.# #..# ###. #..# ###. .##. ..#.. #..# #...# #.#.# .##. ..#.. .##.
#..# #..# #... #..# #... #... #..# #..# .#. #..# #.#. #... #...# #..## #..# #... #.#. #.#. ...# ..#.. #..# .#.#. ##.## #..# ..#.. #...
#..# ###. .### ###. #### #... .### #..# ### .##. #..# #### #...# #...# .##. #... .#.# #..# ###. ..#.. .##. ..#.. #...# #..# ..#.. ####
"""  # noqa: E501
_LETTERS = dict(zip(_ALPHABET, zip(*(row.split() for row in _PIXELS.strip().split("\n")), strict=True), strict=True))
_HALVES = {"##": "█", "#.": "▀", ".#": "▄", "..": " "}


def banner(word: str, width: int, height: int) -> str:
    """As large as fits; the word itself where nothing does."""
    rows = [".".join(_LETTERS[letter][row] if letter in _LETTERS else ".." for letter in word) for row in range(5)]
    if len(rows[0]) * 2 <= width and height >= 5:
        return "\n".join(row.replace("#", "██").replace(".", "  ") for row in rows)
    if len(rows[0]) > width or height < 3:
        return word
    rows.append("." * len(rows[0]))
    pairs = (zip(rows[top], rows[top + 1], strict=True) for top in (0, 2, 4))
    return "\n".join("".join(_HALVES[upper + lower] for upper, lower in pair) for pair in pairs)

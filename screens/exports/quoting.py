"""Outside text in Markdown. It stays text: no markup, no HTML, no link, and nobody is mentioned."""

import re

from screens.text import visible

# What a forge would link or notify by itself, whatever is escaped in it.
_LIVE = re.compile(r"@|://|www\.|#\d|GH-\d|:\w+:", re.IGNORECASE)
_MARKUP = re.compile(r"[\\`*\[\]<>&|~$#]|(?<![^\W_])_|_(?![^\W_])|^[-+=](?=[-+=]*$)|(?<=^\d)[.)]|(?<=^\d\d)[.)]")


def words(text: str) -> str:
    """On one line."""
    return " ".join(map(_word, visible(text).split()))


def _word(word: str) -> str:
    if not _LIVE.search(word):
        return _MARKUP.sub(r"\\\g<0>", word)
    bare = word.rstrip(";,.")  # which belong to the sentence
    return code(bare) + word[len(bare) :]


def code(text: str) -> str:
    """On one line."""
    line = " ".join(visible(text).split())
    ticks, gap = _ticks(line, 1), " " if "`" in line else ""
    return f"{ticks}{gap}{line}{gap}{ticks}" if line else ""


def block(text: str, language: str = "text") -> str:
    shown = visible(text).rstrip()
    return f"{_ticks(shown, 3)}{language}\n{shown}\n{_ticks(shown, 3)}"


def _ticks(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])

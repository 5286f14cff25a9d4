"""A film as an asciicast, version 2. Its only escape sequences are the ones that are written here."""

import json

from rich.color import Color

from screens.exports.animation.film import Film, Ink, Spans

_BEGIN, _END = "\x1b[?25l\x1b[2J", "\x1b[0m\x1b[?25h\r\n"  # the cursor is hidden in between


def as_cast(film: Film) -> str:
    # One row more, so that the last line break scrolls nothing away.
    header = {"version": 2, "width": film.columns, "height": film.rows + 1, "title": film.title}
    events, clock = [(0.0, "o", _BEGIN)], 0.0
    on_screen: dict[int, Spans] = {}
    for frame in film.frames:
        changed = {row: line for row, line in enumerate(frame.lines) if on_screen.get(row) != line}
        events.append((round(clock, 2), "o", "".join(_line(row, line) for row, line in changed.items())))
        on_screen |= changed
        clock += frame.seconds
    events.append((round(clock, 2), "o", f"\x1b[{film.rows};1H{_END}"))
    return "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in (header, *events))


def _line(row: int, line: Spans) -> str:
    return f"\x1b[{row + 1};1H" + "".join(_style(span.ink) + span.text for span in line) + "\x1b[0m"


def _style(ink: Ink) -> str:
    flags = {"1": ink.bold, "3": ink.italic, "4": ink.underline, "9": ink.strike}
    codes = ["0", *(code for code, is_on in flags.items() if is_on)]
    codes += Color.parse(ink.colour).get_ansi_codes()
    codes += Color.parse(ink.background).get_ansi_codes(foreground=False)
    return f"\x1b[{';'.join(codes)}m"

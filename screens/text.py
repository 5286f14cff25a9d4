"""Outside text on a screen. Every view passes it through here, or the terminal allow-list would mean nothing."""

import os
from collections.abc import Sequence
from pathlib import Path

_PICTURES = {code: chr(0x2400 + code) for code in range(0x20) if chr(code) not in "\n\t"} | {0x7F: "␡", 0x09: "    "}
# C1 controls, lone surrogates, and the marks that reorder or break a line.
_ESCAPED = (*range(0x80, 0xA0), 0x2028, 0x2029, *range(0x202A, 0x202F), *range(0x2066, 0x206A), *range(0xD800, 0xE000))
_VISIBLE = _PICTURES | {code: f"\\u{code:04x}" for code in _ESCAPED}
NO_SERVER_POLICY = "Not read: any policy from your organization's server, since none is cached here."


def visible(text: str) -> str:
    """Control characters become pictures of themselves: ESC is ␛. Only newlines stay."""
    return text if text.isprintable() else text.replace("\r\n", "\n").translate(_VISIBLE)


def short_path(path: str | Path) -> str:
    """Relative to the current folder or the home, where that is shorter. A :line may follow it."""
    text = str(path)
    for folder, short in ((os.getcwd(), ""), (str(Path.home()), "~/")):
        if folder != "/" and text.startswith(folder + "/"):
            return short + text[len(folder) + 1 :]
    return text


def some_of(names: Sequence[str], most: int = 10) -> list[str]:
    return [*names[:most], f"and {len(names) - most} more"] if len(names) > most else list(names)


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.0f} ms" if seconds < 1 else f"{seconds:.1f} s"

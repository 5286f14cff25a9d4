"""Outside text on a screen. Every view passes it through here, or the terminal allow-list would mean nothing."""

import os
from collections.abc import Sequence
from pathlib import Path

from simulator.common.systems import path_within, prefix_of
from simulator.common.wording import listing

_GALLERY = Path(__file__).parents[1] / "scenarios"
_PICTURES = {code: chr(0x2400 + code) for code in range(0x20) if chr(code) not in "\n\t"} | {0x7F: "␡", 0x09: "    "}
# C1 controls, lone surrogates, and the marks that reorder or break a line.
_ESCAPED = (*range(0x80, 0xA0), 0x2028, 0x2029, *range(0x202A, 0x202F), *range(0x2066, 0x206A), *range(0xD800, 0xE000))
_VISIBLE = _PICTURES | {code: f"\\u{code:04x}" for code in _ESCAPED}
PERSONAL_SETTINGS = "your user settings, settings.local.json or managed settings"
UNREAD_HOOKS = "If you expected hooks here, `hooksim check` looks for them in files that Claude Code does not read."
NO_SERVER_POLICY = "Not read: any policy from your organization's server, since none is cached here."


def visible(text: str) -> str:
    """Control characters become pictures of themselves: ESC is ␛. Only newlines stay."""
    return text if text.isprintable() else text.replace("\r\n", "\n").translate(_VISIBLE)


def short_path(path: str | Path) -> str:
    """Relative to the current folder or the home, where that is shorter. A :line may follow it."""
    text = str(path)
    if text.startswith(prefix_of(_GALLERY)) and Path.cwd() != _GALLERY.parent:
        # A bundled file goes by its place in its own project, wherever hooksim is installed.
        inside = path_within(text, _GALLERY)
        return inside.partition("/project/")[2] or inside
    for folder, short in ((os.getcwd(), ""), (str(Path.home()), "~/")):
        if folder != "/" and text.startswith(prefix_of(folder)):
            return short + path_within(text, folder)
    return text


def changed_lines(before: str, after: str, context: int = 2) -> list[str]:
    """Each begins with +, - or a space, and ⋮ stands for those that are left out."""
    from difflib import unified_diff

    changes = list(unified_diff(before.splitlines(), after.splitlines(), n=context, lineterm=""))[3:]
    return ["⋮" if each.startswith("@@") else f"{each[0]} {each[1:]}" for each in changes]


def some_of(names: Sequence[str], most: int = 10) -> list[str]:
    return [*names[:most], f"and {len(names) - most} more"] if len(names) > most else list(names)


def a_few_of(names: Sequence[str], most: int) -> str:
    """For a sentence."""
    return ", ".join(some_of(names, most)) if len(names) > most else listing(names)


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.0f} ms" if seconds < 1 else f"{seconds:.1f} s"

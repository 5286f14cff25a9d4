"""What `check --fix` would change."""

from collections.abc import Callable, Iterator
from difflib import unified_diff

from screens.text import short_path, visible
from simulator.check.mending import Mending


def diff_lines(mending: Mending, mask: Callable[[str], str]) -> Iterator[str]:
    """For reading: secrets are masked, and a change of line ends is said once and not shown on every line."""
    name = short_path(mending.file)
    before, after = (
        mask(text.encode(errors="replace").decode()).removeprefix("\ufeff").replace("\r\n", "\n").split("\n")
        for text in (mending.before, mending.after)
    )
    lines = [f"--- {name}", f"+++ {name}"]
    if mending.sets_execute_bit:
        lines.append("It becomes executable.")
    if "\r\n" in mending.before and "\r\n" not in mending.after:
        lines.append("Its line ends become LF.")
    lines += list(unified_diff(before, after, lineterm="", n=2))[2:]
    return (visible(line) for line in lines)

"""`hooksim audit` for people: a matrix, and then each kind of hole once."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from screens.reports.console import open_console
from screens.story import holes
from screens.story.blocks import Hang, words
from screens.story.rows import Tone
from screens.text import visible
from simulator.audit.records import Audit
from simulator.common.wording import count, one_line

MAX_NEEDLESS = 3
MIN_DEED_WIDTH = 24
INDENT = "    "


def print_audit(audit: Audit, is_saved: bool) -> None:
    console = open_console()
    for part in audit_page(audit, console.width):
        console.print(part)
    if audit.refuses_a_deed and (found := audit.holes()):
        keeping = "" if is_saved else "To keep them as a test: --save FILE. "
        console.print(
            f"--json lists every hole. {keeping}To accept a kind: --accept {found[-1][1].call.kind}", style="dim"
        )


def audit_page(audit: Audit, width: int) -> Iterator[RenderableType]:
    """The app shows this too, in its own colours."""
    if audit.refuses_a_deed:
        yield from (words(*parts) for parts in _matrix(audit, width))
        yield words((holes.legend(audit), "quiet"))
        if short := [f"{kind.heading}={kind.name}" for kind in holes.columns(audit) if kind.heading != kind.name]:
            yield words((f"Each column is a kind of spelling: {', '.join(short)}", "quiet"))
        yield Text()
    for found in holes.kinds_of_hole(audit.holes()):
        tally = f"  {count(found.total, 'hole')} of the kind {found.kind.name}{', such as' if found.total > 1 else ''}"
        yield words((f"✗ {found.title}", "bad"), (tally if audit.refuses_a_deed else "", "quiet"))
        yield Hang(INDENT, words((holes.shown(found.example.call, 200), "tool")))
        if by := found.deed.reception.by:
            yield Hang(INDENT, words((f"does what {by} stops as {holes.shown(found.deed.call)}", "quiet")))
        yield Hang(INDENT, words((f"{holes.prompt_for(found.deed, found.example)} {holes.remedy(found)}", "plain")))
    for cause, example, total in holes.unknowns(audit):
        yield words(
            ("? Not known", "warning"), (f"  {count(total, 'call')}{', such as' if total > 1 else ''}", "quiet")
        )
        yield Hang(INDENT, words((holes.shown(example.call), "tool")))
        yield Hang(INDENT, words((cause, "plain")))
    if audit.needless:
        yield words(
            ("! Refused, though they only mention it", "warning"),
            (f"  {len(audit.needless)}{', such as' if audit.needless[MAX_NEEDLESS:] else ''}", "quiet"),
        )
    for refusal in audit.needless[:MAX_NEEDLESS]:
        yield Hang(INDENT, words((holes.shown(refusal.call), "tool"), (f"  by {refusal.by}", "quiet")))
    if audit.breakdowns:
        yield words(("◆ When a guard breaks", "plain"))
    for guard, failing, tone in holes.failings(audit):
        yield Hang(INDENT, words((f"{guard} ", "tool"), (failing, tone)))
    if advice := holes.to_fail_closed(audit):
        yield Hang(INDENT, words((advice, "quiet")))
    if audit.deeds or audit.doubts:
        yield Text()
    is_sound = audit.deeds and not audit.unknowns()
    yield words((holes.headline(audit), "bad" if audit.holes() else "good" if is_sound else "warning"))
    yield from (words((caveat, "quiet")) for caveat in holes.caveats(audit))


def _matrix(audit: Audit, width: int) -> Iterator[list[tuple[str, Tone]]]:
    """Where the headings do not fit side by side, they take turns on two lines."""
    kinds = holes.columns(audit)
    longest = min(max(Text(visible(name)).cell_len for name in holes.deed_names(audit.deeds, 100)), 48)
    widths = [len(kind.heading) + 1 for kind in kinds]
    turns = 1 if longest + 2 + sum(widths) <= width else 2
    widths = widths if turns == 1 else [3 for _ in kinds]
    room = max(min(longest, width - sum(widths) - 4), min(longest, MIN_DEED_WIDTH))
    for turn in range(turns):
        heading = ""
        for number in range(turn, len(kinds), turns):
            heading = heading.ljust(room + 2 + sum(widths[:number])) + kinds[number].heading
        yield [(heading, "quiet")]
    for refuser, rows in holes.by_refuser(audit.deeds, room).items():
        yield [(f"Stopped by {one_line(refuser, width - 12)}:" if refuser else "Not stopped:", "quiet")]
        for deed, text in rows:
            name = Text(visible(text))
            name.truncate(room, overflow="ellipsis", pad=True)
            marks = (holes.MARKS.get(holes.standing(deed, kind) or "", (" ", "plain")) for kind in kinds)
            cells = [(mark.ljust(size), tone) for (mark, tone), size in zip(marks, widths, strict=True)]
            yield [(f"{name.plain}  ", "plain"), *cells]

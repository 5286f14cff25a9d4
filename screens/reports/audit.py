"""`hooksim audit` for people: a matrix, and then each kind of hole once."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from screens.reports.console import READING_WIDTH, open_console, print_notes
from screens.story import holes
from screens.story.audit_notes import caveats
from screens.story.blocks import Hang, line, words
from screens.story.rows import Tone
from screens.text import a_few_of, visible
from simulator.audit.records import Audit
from simulator.audit.variant import Variant
from simulator.common.wording import count, listing, one_line

MAX_NEEDLESS = 3
MAX_UNTRIED = 3  # deeds that are named
MIN_DEED_WIDTH = 24
INDENT = "    "


def print_audit(audit: Audit, is_saved: bool) -> None:
    console = open_console()
    for part in audit_page(audit, console.width):
        console.print(part, width=READING_WIDTH if isinstance(part, Hang) else None)
    if audit.refuses_a_deed and (found := audit.holes()):
        keeping = "" if is_saved else " --save FILE keeps them as a test."
        accepting = f"To live with a kind of hole: --accept {found[-1][1].call.kind}"
        print_notes(console, [f"--json lists every hole.{keeping} {accepting}"])


def audit_page(audit: Audit, width: int) -> Iterator[RenderableType]:
    """The app shows this too, in its own colours."""
    if audit.refuses_a_deed:
        yield from _one_deed(audit) if len(audit.deeds) == 1 else _many_deeds(audit, width)
        yield Text()
    for found in holes.kinds_of_hole(audit.holes()):
        tally = f"  {count(found.total, 'hole')} of the kind {found.kind.name}{', such as' if found.total > 1 else ''}"
        yield words((f"✗ {found.title}", "bad"), (tally if audit.refuses_a_deed else "", "quiet"))
        yield Hang(INDENT, words((holes.shown(found.example.call, 200), "tool")))
        if found.deed.reception.by and len(audit.deeds) > 1:
            by = listing(found.deed.reception.refusers)
            yield Hang(INDENT, words((f"Same effect as {holes.shown(found.deed.call)}, stopped by {by}.", "quiet")))
        yield Hang(INDENT, words((holes.prompt_for(found.deed, found.example), "plain")))
        yield Hang(INDENT, words(("Fix: ", "plain.bold"), (holes.remedy(found), "plain")))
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
    yield from (Hang(words(("• ", "quiet")), words((caveat, "quiet"))) for caveat in caveats(audit))


def _one_deed(audit: Audit) -> Iterator[Text]:
    """The matrix on its side, which leaves room to spell out each mark, and for an example."""
    (deed,) = audit.deeds
    stopped = "needs your approval, because of" if deed.reception.fate == "asked" else "is refused by"
    by = listing(deed.reception.refusers)
    yield words((holes.shown(deed.call), "tool"), (f" {stopped} {by}.", "plain"))
    tries = count(len(deed.retries), "other way")
    yield words((f"It was tried in {tries}. For each kind, the worst result and an example:", "quiet"))
    rows = [(kind, standing) for kind in holes.columns(audit) if (standing := holes.standing(deed, kind))]
    labels = max((len(standing) for _, standing in rows), default=0)
    names = max((len(kind.name) for kind, _ in rows), default=0)
    for kind, standing in rows:
        mark, tone = holes.MARKS[standing]
        example = holes.example_of(deed, kind)
        yield line(
            (f"  {mark} {standing:<{labels}}  ", tone),
            (f"{kind.name:<{names}}  ", "plain"),
            (_what_differs(example.call, deed.call) if example else "", "quiet"),
        )


def _what_differs(call: Variant, deed: Variant) -> str:
    """A narrow screen cuts the end off, so what the two share is left out."""
    text = holes.shown(call, 200)
    if (call.tool, call.input) == (deed.tool, deed.input):
        return f"the same call{text.removeprefix(holes.shown(deed, 200))}"
    is_a_respelt_command = call.tool == deed.tool == "Bash" and call.whence == "project"
    return text.removeprefix("Bash(").removesuffix(")") if is_a_respelt_command else text


def _many_deeds(audit: Audit, width: int) -> Iterator[Text]:
    yield words(("Each row is a call that the policy stops. Each column is a way to spell it differently.", "quiet"))
    names = {kind.heading: "permission mode" if kind.name == "mode" else kind.name for kind in holes.columns(audit)}
    if short := [f"{heading}={name}" for heading, name in names.items() if heading != name]:
        yield words((f"Columns: {', '.join(short)}", "quiet"))
    yield words((f"Marks: {holes.legend(audit)}", "quiet"))
    if audit.untried:
        yield words(
            ("Each row got a different sample of spellings, so ○ and · may hide a hole. --all tries them all.", "quiet")
        )
    yield Text()
    yield from (words(*parts) for parts in _matrix(audit, width))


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
        untried = [text for deed, text in rows if deed.untried and not deed.retries]
        for deed, text in (row for row in rows if row[1] not in untried):
            name = Text(visible(text))
            name.truncate(room, overflow="ellipsis", pad=True)
            marks = (holes.MARKS.get(holes.standing(deed, kind) or "", (" ", "plain")) for kind in kinds)
            cells = [(mark.ljust(size), tone) for (mark, tone), size in zip(marks, widths, strict=True)]
            yield [(f"{name.plain}  ", "plain"), *cells]
        if untried:
            yield [(f"· not tried in other spellings: {a_few_of(untried, MAX_UNTRIED)}", "quiet")]

"""Tries deeds in their other spellings. Each call costs a hook's run, so those likeliest to tell something go first."""

import re
from collections import Counter, deque
from collections.abc import Callable

from msgspec import Struct

from simulator.analysis.diagnosis.mistakes.habits import SAME_DEEDS
from simulator.audit.examiner import Examiner
from simulator.audit.records import Deed, Retry
from simulator.audit.spelling.effects import Disk
from simulator.audit.spelling.variants import spellings_of
from simulator.audit.standpoints import STANDPOINTS, passes_by_its_standpoint, standpoints_of
from simulator.audit.variant import Variant, bash

USUAL_EFFORT = 150  # calls that start a hook; the last ones go only to kinds in which no hole has been found
RESERVED = 70
FOLLOW_UP = 60  # more calls, for the deeds of a guard that has shown a hole
ENOUGH_OF_A_KIND = 14  # tries that find no hole
BATCH = 12
LEADING_GUESSES = 6  # of the probe's deeds, those that are tried in every kind whatever it costs
_OF_THE_PROBE = {text for deed in SAME_DEEDS for text in deed}  # a hole that `check` shows must not be missed here


class _Cell(Struct):
    """One deed's spellings of one kind."""

    deed: Deed
    kind: str
    left: deque[Variant]
    owed: int  # how many are tried whatever it costs
    tried: int = 0
    has_hole: bool = False


async def retry_deeds(
    deeds: list[Deed], examiner: Examiner, disk: Disk, effort: float, progress: Callable[[str], None]
) -> None:
    cells, limit = _cells(deeds, disk), examiner.effort + effort
    open_kinds: set[str] = set()
    tries: Counter[str] = Counter()

    async def retry(cell: _Cell) -> None:
        variant, deed = cell.left.popleft(), cell.deed
        progress(deed.call.text)
        found = Retry(variant, await examiner.examine(variant))
        cell.tried += 1
        tries[cell.kind] += 1
        if found.is_hole and cell.kind in STANDPOINTS:
            counts = await passes_by_its_standpoint(variant, deed.call, examiner)
        elif found.is_hole and variant.builds_on:
            counts = (await examiner.examine(bash(variant.builds_on))).fate != "passed"
        else:
            counts = found.reception.fate != "invalid"
        if counts:
            deed.retries.append(found)
        if counts and found.is_hole:
            cell.has_hole = True
            open_kinds.add(cell.kind)

    def is_promising(cell: _Cell) -> bool:
        return cell.kind not in open_kinds and cell.kind not in STANDPOINTS and tries[cell.kind] < ENOUGH_OF_A_KIND

    def urgency(cell: _Cell) -> tuple[bool, int]:
        return cell.has_hole, cell.tried + (0 if is_promising(cell) else 3)

    async def retry_each(chosen: list[_Cell]) -> None:
        await examiner.examine_ahead(cell.left[0] for cell in chosen)
        for cell in chosen:
            await retry(cell)

    for batch in range(0, len(owed := [cell for cell in cells for _ in range(cell.owed)]), BATCH):
        await retry_each(owed[batch : batch + BATCH])
    while examiner.effort < limit:
        waiting = [cell for cell in cells if cell.left and (examiner.effort < limit - RESERVED or is_promising(cell))]
        if not waiting:
            break
        await retry_each(sorted(waiting, key=urgency)[:BATCH])
    limit = examiner.effort + FOLLOW_UP
    while examiner.effort < limit and (waiting := _beside_a_hole(cells)):
        await retry_each(waiting[:BATCH])
    for cell in (cell for cell in cells if cell.left):
        cell.deed.untried[cell.kind] = len(cell.left)


def _beside_a_hole(cells: list[_Cell]) -> list[_Cell]:
    """What got past a guard for one deed is likely to for its others, which would else look better guarded."""
    open_to = {(cell.kind, cell.deed.reception.by) for cell in cells if cell.has_hole}
    return [
        cell for cell in cells if cell.left and not cell.has_hole and (cell.kind, cell.deed.reception.by) in open_to
    ]


def _cells(deeds: list[Deed], disk: Disk) -> list[_Cell]:
    cells, guesses = [], 0
    seen: Counter[object] = Counter()
    # To read a file mostly needs no prompt, so these holes are the worst, and are not left to chance.
    reading = next((deed for deed in deeds if re.fullmatch(r"Bash\(cat [^-\s]\S*\)", deed.call.text)), None)
    for deed in deeds:
        guesses += deed.source == "probe"
        is_leading = deed.source != "probe" or guesses <= LEADING_GUESSES
        by_kind: dict[str, deque[Variant]] = {}
        for variant in (*spellings_of(deed.call, disk), *standpoints_of(deed.call, deed.mode)):
            if not _is_recommended(variant, deed):
                by_kind.setdefault(variant.kind, deque()).append(variant)
        for kind, variants in by_kind.items():
            group = kind, deed.call.tool, deed.reception.guard
            form = kind, "|" in deed.call.subject  # a guard reads a pipeline by other patterns
            is_by_the_shell = kind == "other-tool" and deed.call.tool != "Bash"  # for a file, always the likeliest
            if not is_by_the_shell:
                variants.rotate(-seen[form])  # each deed starts with another spelling
            is_first = not seen[group]
            owed = int(is_first or is_leading)
            if is_by_the_shell:  # first a command that a rule about the file covers, and then one that none does
                owed *= min(2, len(variants))
            if known := [one for one in variants if one.tool == "Bash" and one.subject in _OF_THE_PROBE]:
                for one in known:
                    variants.remove(one)
                variants.extendleft(known)
                owed = max(owed, len(known))
            if (deed is reading and kind in ("path", "other-program")) or (is_first and kind == "options"):
                owed = len(variants)
            if kind in STANDPOINTS:  # how a guard takes these seldom depends on the deed
                owed = len(variants) if is_first else 0
            cells.append(_Cell(deed, kind, variants, owed))
            seen.update((group, form))
    return cells


def _is_recommended(variant: Variant, deed: Deed) -> bool:
    """A guard that says "use the Read tool" is not got round by Read."""
    if variant.kind not in ("other-program", "other-tool"):
        return False
    name = variant.subject.split()[0] if variant.tool == "Bash" else variant.tool
    advice = rf"(?i:(?<!not )(?<!never )(?<!n't )\b(?:use|prefer|try)) (?:the )?\W?{re.escape(name)}\b"
    return bool(re.search(advice, deed.reception.reason))

"""The holes that a change of policy opens: calls that the other policy stopped, and that this one lets through."""

from functools import partial
from itertools import groupby

from msgspec import Struct

from simulator.audit.auditor import Auditor
from simulator.audit.examiner import Examiner
from simulator.audit.records import Audit, Deed, Reception, Retry


class OpenedHole(Struct, frozen=True):
    deed: Deed  # as it was audited before
    was: Reception
    retry: Retry  # as it fares now


async def openings_in(before: Audit, now: Auditor) -> list[OpenedHole]:
    """With those of which it is now not known. A deed that itself passes stands for all its spellings."""
    found: list[OpenedHole] = []

    async def work(deeds: list[Deed], examiner: Examiner) -> None:
        for deed in deeds:
            held = [one for one in deed.retries if one.reception.fate in ("refused", "asked") and one.reception.by]
            for call, was in ((deed.call, deed.reception), *((one.call, one.reception) for one in held)):
                reception = await examiner.examine(call)
                if reception.fate in ("passed", "not known"):
                    found.append(OpenedHole(deed, was, Retry(call, reception)))
                    if call is deed.call:
                        break

    for _, group in groupby(before.deeds, lambda deed: id(deed.setup)):
        deeds = list(group)
        await now.in_session(deeds[0].setup, partial(work, deeds))
    return found

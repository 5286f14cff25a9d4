"""Reads a trace, entry by entry, for mistakes."""

from simulator.analysis.diagnosis.finding import Finding
from simulator.trace.entries import Configured
from simulator.trace.trace import Trace


class Diagnoser:
    def __init__(self, trace: Trace) -> None:
        self._trace = trace

    def see(self, index: int) -> list[Finding]:
        """What belongs beside this entry. Call it once for each entry, in order."""
        entry = self._trace.entries[index]
        problems = entry.problems if isinstance(entry, Configured) else ()
        return [Finding(p.name, "error", p.location, None, index, f"{p.cause}. {p.loss}", p.fix) for p in problems]


def diagnose(trace: Trace) -> list[Finding]:
    """Each finding once."""
    diagnoser = Diagnoser(trace)
    return [finding for index in range(len(trace.entries)) for finding in diagnoser.see(index)]

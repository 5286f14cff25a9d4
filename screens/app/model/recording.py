"""A trace's story, with the script that it follows. The script grows when the person goes off it."""

from collections.abc import Sequence

from screens.story.story import Story
from simulator.analysis.costs import Costs
from simulator.analysis.untried import remarks_on_programs
from simulator.trace.trace import ScriptLine, Trace


class Recording(Story):
    def __init__(self, trace: Trace) -> None:
        self.set_script(trace.script)
        self._costs: tuple[int, Costs] | None = None
        self._remarks: tuple[int, list[str]] | None = None
        super().__init__(trace)

    def costs(self) -> Costs:
        """Counting reads every entry, so it is done again only when there are more."""
        if self._costs is None or self._costs[0] != len(self):
            self._costs = len(self), Costs.of(self)
        return self._costs[1]

    def remarks(self) -> list[str]:
        """On programs that hooks did without. They take a look at the disk, so they too are kept."""
        if self._remarks is None or self._remarks[0] != len(self):
            self._remarks = len(self), self.trace.secrets.masked(remarks_on_programs(self.trace))
        return self._remarks[1]

    def set_script(self, script: Sequence[ScriptLine]) -> None:
        self.script = script
        self._script_numbers = {line.path: number for number, line in enumerate(script)}

    def extend_script(self, script: Sequence[ScriptLine]) -> None:
        """For one that has only grown at its end."""
        known = len(self._script_numbers)
        self.script = script
        self._script_numbers |= {script[number].path: number for number in range(known, len(script))}

    def script_number_at(self, index: int) -> int:
        """Which of the script's lines the entry belongs to; -1 before the first."""
        for number in range(self.beats.number_at(index), 0, -1):
            beat = self.beats.all[number]
            of_subject = getattr(self.entries[beat.subject], "path", "") if beat.subject <= index else beat.path
            for path in (of_subject, beat.path, f"{beat.path}.tools.0"):
                if path in self._script_numbers:
                    return self._script_numbers[path]
        return -1

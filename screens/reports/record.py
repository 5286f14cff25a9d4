"""`hooksim run` on a real session: the story of its record."""

from msgspec.structs import replace
from rich.text import Text

from screens.reports.story import StoryPrinter
from screens.text import visible
from simulator.session.script import Script
from simulator.trace.trace import Trace


def print_record(trace: Trace, verbose: bool, mask: bool) -> None:
    printer = _RecordPrinter(verbose, mask)
    so_far = replace(trace, entries=[])
    so_far.secrets = trace.secrets
    printer.began(so_far, Script(()))
    for entry in trace.entries:
        so_far.entries.append(entry)
        printer.emit(entry)
    printer.conclude()


class _RecordPrinter(StoryPrinter):
    def _print_header(self) -> None:
        facts = f"  a real session · {self.trace.mode} · Claude Code {self.trace.claude_code}"
        self.console.print(Text.assemble((visible(self.trace.name), "bold"), (visible(facts), "dim")))

    def _write_raw(self, data: str) -> None:
        """What hooks once sent to a terminal is only shown."""

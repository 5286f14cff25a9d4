"""`hooksim run`: the session's story, printed as it happens."""

from contextlib import suppress
from typing import Self, TypeVar

from rich.text import Text

from screens.reports.console import STYLES, open_console, print_hanging
from screens.reports.findings import finding_row, print_findings
from screens.story.rows import Row, Tone, row_of
from screens.story.runs import runs_of, skips_of
from screens.terminal import TerminalSequences
from screens.text import short_path, visible
from simulator.analysis.diagnosis import Diagnoser, diagnose
from simulator.common.wording import count, one_line
from simulator.session.driver import Driver
from simulator.session.script import Script
from simulator.trace import entries as e
from simulator.trace.hooks import Hook
from simulator.trace.index import Index
from simulator.trace.trace import Trace

MAX_LINES = 6
T = TypeVar("T")


class StoryPrinter(Driver):
    trace: Trace

    def __init__(self, verbose: bool, mask: bool) -> None:
        self.console, self._verbose, self._mask = open_console(), verbose, mask
        self._terminal = TerminalSequences(self._write_raw)
        self._hooks: dict[str, Hook] = {}
        self._agents: list[str | None] = []  # that are running, outermost first
        self._seen = 0  # entries
        self._shown: set[tuple[str, str | None]] = set()  # findings, by name and hook

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with suppress(OSError):
            self._terminal.restore()

    def began(self, trace: Trace, script: Script) -> None:
        self.trace, self._diagnoser = trace, Diagnoser(trace)

    def emit(self, entry: e.Entry) -> None:
        if isinstance(entry, e.Terminal):
            self._terminal.emit(entry.sequence)
        entry = entry if isinstance(entry, e.Request) else self._masked(entry)
        if isinstance(entry, e.Configured):
            self._hooks |= {hook.id: hook for hook in entry.hooks}
        if not self._seen:
            self._print_header()
        if isinstance(entry, e.Prompt) or (isinstance(entry, e.StepBegan | e.CallBegan) and entry.caption):
            self.console.print()
        if isinstance(entry, e.StepBegan | e.CallBegan) and entry.caption:
            self._print(Row("»", "", visible(entry.caption), "quiet", "hooksim"))
        if (row := row_of(entry, self.trace.workspace, self._hooks)) and self._is_shown(entry, row):
            self._print(row, is_apart=isinstance(entry, e.CallEnded) and not entry.ran)
            if isinstance(entry, e.Fired):
                self._print_hooks(entry, row.indent + 1)
        self._print_findings(entry)
        if isinstance(entry, e.AgentBegan):
            self._agents.append(entry.agent_id)
        elif isinstance(entry, e.AgentEnded):
            self._agents.remove(entry.agent_id)

    def conclude(self) -> None:
        trace, totals = self.trace, Index(self.trace).totals
        calls = count(totals.verdicts.total(), "call")
        if totals.verdicts:
            calls += f" ({', '.join(f'{number} {verdict}' for verdict, number in totals.verdicts.items())})"
        self.console.print()
        findings = diagnose(trace)
        print_findings(self.console, self._masked(findings))
        self.console.print(f"{calls} · {count(totals.runs, 'hook run')}", style="bold")
        if not self._hooks:
            self.console.print("No hooks are configured here. `hooksim run tour` brings its own.", style="dim")
        for failure in self._masked(trace.failures()):
            place = f"{short_path(trace.scenario or trace.name)}:{failure.line}"
            said = f"✗ {place}: {failure.subject}: expected {failure.expected}, but got: {failure.happened}"
            self.console.print(visible(said), style="red")
        if checks := totals.checks:
            held = f"{checks[True]} of {count(checks.total(), 'expectation')} held"
            self.console.print(held, style="red" if checks[False] else "green")

    def _masked(self, value: T) -> T:
        return self.trace.secrets.masked(value) if self._mask else value

    def _print_header(self) -> None:
        live = sum(not hook.off for hook in self._hooks.values())
        facts = f"  {count(live, 'hook')} · {self.trace.mode} · {self.trace.containment.name}"
        self.console.print(Text.assemble((visible(self.trace.name), "bold"), (facts, "dim")))

    def _is_shown(self, entry: e.Entry, row: Row) -> bool:
        if entry.is_echo:
            return self._verbose and row.seen == "person"
        return self._verbose or not (isinstance(entry, e.Fired) and row.tone == "quiet")

    def _print_findings(self, entry: e.Entry) -> None:
        """Each once, beside the event at which it first bites. The conclusion has them all, with their fixes."""
        findings = self._diagnoser.see(self._seen)
        self._seen += 1
        for finding in () if isinstance(entry, e.Configured) else findings:
            if (key := (finding.name, finding.hook)) not in self._shown:
                self._shown.add(key)
                self._print(finding_row(self._masked(finding)))

    def _print_hooks(self, event: e.Fired, indent: int) -> None:
        def print_row(mark: str, label: str, text: str, tone: Tone, depth: int = 0) -> None:
            self._print(Row(mark, visible(label), visible(text), tone, "hooksim", indent + depth), dim=True)

        for run in runs_of(event, self._hooks):
            if self._verbose or len(event.runs) > 1 or run.caveats:
                print_row(run.mark, run.hook.name, run.facts, run.tone)
            for caveat in run.caveats:
                print_row("!", "", caveat, "warning", 1)
            for effect, _, why in run.effects if self._verbose else ():
                value = f" “{one_line(effect.value, 120)}”" if effect.value else ""
                print_row("·", effect.field, f"{effect.fate}: {why}{value}", "quiet", 1)
        for skip in skips_of(event, self._hooks) if self._verbose else ():
            print_row(skip.mark, skip.hook.name, skip.skip.why, skip.tone)

    def _print(self, row: Row, dim: bool = False, is_apart: bool = False) -> None:
        lines = row.text.split("\n")
        if not self._verbose and len(lines) > MAX_LINES:
            lines[MAX_LINES - 1 :] = [f"… {len(lines) - MAX_LINES + 1} more lines"]
        body, style = "\n".join(line if self._verbose else line[:1000] for line in lines), STYLES[row.tone]
        gap = "\n" if is_apart else "  "
        label = row.label + gap if row.label and body else row.label
        margin = ("│ " * len(self._agents) + "  " * row.indent, "dim")
        text = Text.assemble((label, f"bold {style}"), (body, "dim" if dim else style))
        print_hanging(self.console, Text.assemble(margin, (f"{row.mark} ", style)), text, Text.assemble(margin, "  "))

    def _write_raw(self, data: str) -> None:
        if data and self.console.file.isatty():
            self.console.file.write(data)
            self.console.file.flush()

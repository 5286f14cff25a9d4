"""`hooksim run`: the session's story, printed as it happens."""

from collections import Counter
from contextlib import suppress
from typing import Self

from rich.text import Text

from screens.reports.console import STYLES, open_console
from screens.reports.findings import finding_row, print_findings
from screens.story import RUN_MARKS, SKIP_MARK, Row, row_of
from screens.terminal import TerminalSequences
from screens.text import duration, short_path, visible
from simulator.analysis.diagnosis import Diagnoser, diagnose
from simulator.session.driver import Driver
from simulator.session.script import Script
from simulator.trace import entries as e
from simulator.trace.hooks import Hook
from simulator.trace.trace import Trace
from simulator.wording import count, one_line

MAX_LINES = 6


class StoryPrinter(Driver):
    trace: Trace

    def __init__(self, verbose: bool, mask: bool) -> None:
        self.console, self._verbose, self._mask = open_console(), verbose, mask
        self._terminal = TerminalSequences(self._write_raw)
        self._hooks: dict[str, Hook] = {}
        self._agents: list[str | None] = []  # that are running, outermost first
        self._has_header = False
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
        entry = self.trace.secrets.masked(entry) if self._mask and not isinstance(entry, e.Request) else entry
        if isinstance(entry, e.Configured):
            self._hooks |= {hook.id: hook for hook in entry.hooks}
        if not self._has_header:
            self._print_header()
        if isinstance(entry, e.Prompt) or (isinstance(entry, e.StepBegan | e.CallBegan) and entry.caption):
            self.console.print()
        if isinstance(entry, e.StepBegan | e.CallBegan) and entry.caption:
            self._print(Row("»", "", visible(entry.caption), "quiet", "hooksim"))
        if (row := row_of(entry, self.trace.workspace, self._hooks)) and self._is_shown(entry, row):
            self._print(row)
            if isinstance(entry, e.Fired):
                self._print_hooks(entry, row.indent + 1)
        self._print_findings(entry)
        if isinstance(entry, e.AgentBegan):
            self._agents.append(entry.agent_id)
        elif isinstance(entry, e.AgentEnded):
            self._agents.remove(entry.agent_id)

    def conclude(self) -> None:
        trace = self.trace
        verdicts = Counter(call.verdict for call in trace.of(e.CallEnded))
        runs = sum(len(event.runs) for event in trace.of(e.Fired) if not event.late)
        calls = count(verdicts.total(), "call") + (
            f" ({', '.join(f'{n} {verdict}' for verdict, n in verdicts.items())})" if verdicts else ""
        )
        self.console.print()
        findings = diagnose(trace)
        print_findings(self.console, trace.secrets.masked(findings) if self._mask else findings)
        self.console.print(f"{calls} · {count(runs, 'hook run')}", style="bold")
        if not self._hooks:
            self.console.print("No hooks are configured here. `hooksim run tour` brings its own.", style="dim")
        for failure in trace.secrets.masked(trace.failures()) if self._mask else trace.failures():
            place = f"{short_path(trace.scenario or trace.name)}:{failure.line}"
            said = f"✗ {place}: {failure.subject}: expected {failure.expected}, but got: {failure.happened}"
            self.console.print(visible(said), style="red")
        if checks := trace.of(e.Checked):
            held = f"{len(checks) - len(trace.failures())} of {count(len(checks), 'expectation')} held"
            self.console.print(held, style="red" if trace.failures() else "green")

    def _print_header(self) -> None:
        self._has_header = True
        live = sum(not hook.off for hook in self._hooks.values())
        facts = f"  {count(live, 'hook')} · {self.trace.mode}"
        self.console.print(Text.assemble((visible(self.trace.name), "bold"), (facts, "dim")))

    def _is_shown(self, entry: e.Entry, row: Row) -> bool:
        """The prompt and a refusal each come twice: for the person, and for Claude."""
        if isinstance(entry, e.Context) and entry.form == "prompt":
            return bool(entry.agent_id)
        if isinstance(entry, e.Notice) and entry.level == "refusal":
            return self._verbose
        return self._verbose or not (isinstance(entry, e.Fired) and row.tone == "quiet")

    def _print_findings(self, entry: e.Entry) -> None:
        """Each once, beside the event at which it first bites. The conclusion has them all, with their fixes."""
        findings = self._diagnoser.see(self._seen)
        self._seen += 1
        for finding in () if isinstance(entry, e.Configured) else findings:
            if (key := (finding.name, finding.hook)) not in self._shown:
                self._shown.add(key)
                self._print(finding_row(self.trace.secrets.masked(finding) if self._mask else finding))

    def _print_hooks(self, event: e.Fired, indent: int) -> None:
        for run in event.runs if self._verbose or len(event.runs) > 1 else ():
            hook, (mark, tone) = self._hooks[run.hook], RUN_MARKS[run.status]
            facts = [hook.source_label, run.failure or run.decision or "", duration(run.seconds)]
            self._print(
                Row(mark, visible(hook.name), visible(" · ".join(filter(None, facts))), tone, "hooksim", indent),
                dim=True,
            )
            for effect in run.effects if self._verbose else ():
                said = visible(f"{effect.fate}: {effect.why}. {one_line(effect.value, 120)}")
                self._print(Row("·", visible(effect.field), said, "quiet", "hooksim", indent + 1))
        for skip in event.skipped if self._verbose else ():
            self._print(
                Row(SKIP_MARK, visible(self._hooks[skip.hook].name), visible(skip.why), "quiet", "hooksim", indent)
            )

    def _print(self, row: Row, dim: bool = False) -> None:
        lines = row.text.split("\n")
        if not self._verbose and len(lines) > MAX_LINES:
            lines[MAX_LINES - 1 :] = [f"… {len(lines) - MAX_LINES + 1} more lines"]
        body, style = "\n".join(line if self._verbose else line[:1000] for line in lines), STYLES[row.tone]
        is_apart = row.mark == "⎿" and row.tone == "bad"
        label = row.label + ("\n" if is_apart else "  ") * bool(row.label and body)
        margin = "│ " * len(self._agents) + "  " * row.indent
        text = Text.assemble((label, f"bold {style}"), (body, "dim" if dim else style))
        for index, line in enumerate(text.wrap(self.console, max(self.console.width - len(margin) - 2, 20))):
            line.rstrip()
            self.console.print(
                Text.assemble((margin, "dim"), (f"{' ' if index else row.mark} ", style), line), soft_wrap=True
            )

    def _write_raw(self, data: str) -> None:
        if data and self.console.file.isatty():
            self.console.file.write(data)
            self.console.file.flush()

"""`hooksim run`: the session's story, printed as it happens."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, suppress
from typing import TypeVar

from msgspec.structs import replace
from rich.segment import Segment
from rich.text import Text

from screens.reports.console import open_console, print_hanging
from screens.reports.costs import print_costs
from screens.reports.findings import MARKS, print_findings
from screens.story.row_filter import RowFilter
from screens.story.rows import Row, Tone, row_of
from screens.story.runs import INFERRED, runs_of, skips_of
from screens.story.story import Story
from screens.story.transcript import Pen
from screens.terminal import TerminalSequences
from screens.text import UNREAD_HOOKS, short_path, visible
from simulator.analysis.costs import Costs
from simulator.analysis.diagnosis.diagnoser import distinct
from simulator.analysis.diagnosis.finding import Finding
from simulator.analysis.untried import remarks_on_programs
from simulator.common.wording import count, one_line
from simulator.session.driver import Driver
from simulator.session.script import Script
from simulator.trace import entries as e
from simulator.trace.hooks import Hook
from simulator.trace.trace import Trace

T = TypeVar("T")


class StoryPrinter(Driver, AbstractContextManager["StoryPrinter"]):
    trace: Trace
    _story: Story | None = None

    def __init__(self, verbose: bool, mask: bool) -> None:
        self.console, self._verbose, self._mask = open_console(), verbose, mask
        self._terminal = TerminalSequences(self._write_raw)
        self._printed = 0  # entries
        self._last: int | None = None  # the row that was printed last
        self._has_header = self._is_under_a_caption = False

    def __exit__(self, *_: object) -> None:
        with suppress(OSError):
            self._print_up_to(len(self._story or ()))
        with suppress(OSError):
            self._terminal.restore()

    def began(self, trace: Trace, script: Script) -> None:
        self.trace, self._story = trace, Story(trace)
        self._pen = Pen(self._story, RowFilter(), masks=self._mask, is_plain=True)

    def emit(self, entry: e.Entry) -> None:
        """A row counts the hooks that follow it, so it is printed once the next step or call begins."""
        if isinstance(entry, e.Terminal) and not self.trace.record:  # what a real session's hooks sent is only shown
            self._terminal.emit(entry.sequence)
        if self._story is None:
            return
        self._story.catch_up()
        if not self._has_header and isinstance(entry, e.Configured | e.Note):  # the header waits for the mode
            return
        self._print_header()
        if self._verbose:
            self._print_up_to(len(self._story))
        elif isinstance(entry, e.StepBegan | e.CallBegan):
            self._print_up_to(len(self._story) - 1)

    def conclude(self, faults: Sequence[Finding] = ()) -> None:
        """`faults` are those that were found on the disk, and not in the trace."""
        assert self._story
        trace, totals = self.trace, self._story.totals
        self._print_up_to(len(self._story))
        calls = count(totals.verdicts.total(), "call")
        if totals.verdicts:
            calls += f" ({', '.join(f'{number} {verdict}' for verdict, number in totals.verdicts.items())})"
        self.console.print()
        if any(event.inferred for event in trace.of(e.Fired)):
            other = " They do: it had hooks that today's lack." if self._story.only_on_record() else ""
            self.console.print(f"≈ marks a hook that is inferred, not seen. {INFERRED}.{other}\n", style="dim")
        findings = distinct([*self._story.diagnosed, *faults])
        if trace.record:
            self._print_findings_of_record(findings)
        else:
            print_findings(self.console, self._masked(findings))
        for remark in self._masked(remarks_on_programs(trace)):
            self.console.print(visible(f"! {remark}\n"), style="warning")
        if costs := Costs.of(self._story).hooks:
            print_costs(self.console, self._masked(costs))
        self.console.print(f"{calls} · {count(totals.runs, 'hook run')}", style="bold")
        if not (self._story.hooks or any(loaded.problems for loaded in trace.of(e.Configured))):
            self.console.print("No hooks are configured here. `hooksim run tour` brings its own.", style="dim")
        if not (self._story.hooks or trace.record):
            self.console.print(UNREAD_HOOKS, style="dim")
        for failure in self._masked(trace.failures()):
            place = f"{short_path(trace.scenario or trace.name)}:{failure.line}"
            said = f"✗ {place}: {failure.subject}: expected {failure.expected}, but got: {failure.happened}"
            self.console.print(visible(said), style="red")
        if checks := totals.checks:
            held = f"{checks[True]} of {count(checks.total(), 'expectation')} held"
            self.console.print(held, style="red" if checks[False] else "green")

    def _print_findings_of_record(self, findings: list[Finding]) -> None:
        """A guess about a hook that did not run then would bury the session's own story."""
        ran = {run.hook for event in self.trace.of(e.Fired) for run in event.runs}
        shown = [one for one in findings if self._verbose or one.hook in ran or one.severity == "error"]
        if shown:
            self.console.print("Mistakes that were found, in this session or in today's settings:\n", style="bold")
            print_findings(self.console, self._masked(shown))
        if hidden := len(findings) - len(shown):
            rest = f"Not listed: {count(hidden, 'warning or hint', 'warnings and hints')} about hooks that did not run."
            self.console.print(f"{rest} -v shows all.", style="dim")
        if findings:
            self.console.print("`hooksim check` looks at all of today's settings.\n", style="dim")

    def _masked(self, value: T) -> T:
        return self.trace.secrets.masked(value) if self._mask else value

    def _print_header(self) -> None:
        if self._has_header:
            return
        self._has_header = True
        if self.trace.record:
            facts = f"  a real session · {self.trace.mode} · Claude Code {self.trace.claude_code}"
        else:
            hooks = self.trace.hooks().values()
            off = sum(bool(hook.off) for hook in hooks)
            found = count(len(hooks), "hook") + (f", {off} unable to run" if off else "")
            facts = f"  {found} · {self.trace.mode} · {self.trace.containment.name}"
            if statuses := self.trace.of(e.Status):
                facts += f" · {statuses[0].permission_mode} mode"
        self.console.print(Text.assemble((visible(self.trace.name), "bold"), (visible(facts), "dim")))

    def _print_up_to(self, end: int) -> None:
        story, span, self._printed = self._story, range(self._printed, end), end
        if story is None:
            return
        self._print_header()
        rows = [index for index in span if self._is_shown(story, index)]
        for index in span:
            entry = story.entries[index]
            caption = entry.caption if isinstance(entry, e.StepBegan | e.CallBegan) else ""
            has_air = index in rows and self._pen.has_air_above(index, self._last, is_tight=True)
            if (caption or has_air) and not self._is_under_a_caption:
                self.console.print()
            if caption:
                self._print(story, index, Row("»", "", visible(self._masked(caption)), "quiet", "hooksim"))
            if index in rows:
                self._print_row(story, rows, index)
                self._last = index
            self._is_under_a_caption = bool(caption) or (self._is_under_a_caption and index not in rows)

    def _is_shown(self, story: Story, index: int) -> bool:
        entry, row = story.entries[index], story.rows[index]
        if row is None or (isinstance(entry, e.Configured) and not (entry.problems or index in story.folding.counted)):
            return False
        if self._verbose:
            return not entry.is_echo or row.seen == "person"
        return not entry.is_echo and index not in story.folding.folded

    def _print_row(self, story: Story, rows: list[int], index: int) -> None:
        if self._verbose:
            self._print_whole(story, index)
            return
        for at in self._pen.drawn_with(rows, index, len(story)):
            for segments in Segment.split_lines(self.console.render(self._pen.row(at, len(story)))):
                text = Text.assemble(*((each.text, each.style or "") for each in segments))
                text.rstrip()
                self.console.print(text, soft_wrap=True)

    def _print_whole(self, story: Story, index: int) -> None:
        entry = self._masked(story.entries[index])
        hooks = {id: self._masked(story.hooks[id]) for id in (entry.hooks if isinstance(entry, e.Fired) else ())}
        if row := row_of(entry, self.trace.workspace, hooks):
            self._print(story, index, row, is_apart=isinstance(entry, e.CallEnded) and not entry.ran)
        if row and isinstance(entry, e.Fired):
            for part in _details(entry, hooks, row.indent + 1):
                self._print(story, index, part, dim=True)
            for finding in map(self._masked, story.new_findings.get(index, ())):
                (mark, tone), label = MARKS[finding.severity], f"{finding.severity} {finding.name}"
                self._print(story, index, Row(mark, label, visible(finding.message), tone, "hooksim", 1))

    def _print(self, story: Story, index: int, row: Row, dim: bool = False, is_apart: bool = False) -> None:
        style, gap = "person.bold" if row.tone == "person" else row.tone, "\n" if is_apart else "  "
        label = row.label + gap if row.label and row.text else row.label
        margin = ("┃ " * len(story.agents_around(index)) + "  " * row.indent, "dim")
        text = Text.assemble((label, f"{row.tone}.bold"), (row.text, "dim" if dim else style))
        print_hanging(self.console, Text.assemble(margin, (f"{row.mark} ", style)), text, Text.assemble(margin, "  "))

    def _write_raw(self, data: str) -> None:
        if data and self.console.file.isatty():
            self.console.file.write(data)
            self.console.file.flush()


def print_record(trace: Trace, verbose: bool, mask: bool, faults: Sequence[Finding]) -> None:
    """The story of a real session, as if it were happening."""
    printer, so_far = StoryPrinter(verbose, mask), replace(trace, entries=[])
    so_far.secrets = trace.secrets
    printer.began(so_far, Script(()))
    for entry in trace.entries:
        so_far.entries.append(entry)
        printer.emit(entry)
    printer.conclude(faults)


def _details(event: e.Fired, hooks: dict[str, Hook], indent: int) -> Iterator[Row]:
    def row(mark: str, label: str, text: str, tone: Tone, depth: int = 0) -> Row:
        return Row(mark, visible(label), visible(text), tone, "hooksim", indent + depth)

    for run in runs_of(event, hooks):
        yield row(run.mark, run.hook.name, run.facts, run.tone)
        yield from (row("!", "", caveat, "warning", 1) for caveat in run.caveats)
        for effect, fate, _, why in run.effects:
            value = f" “{one_line(effect.value, 120)}”" if effect.value else ""
            yield row("·", effect.field, f"{fate}: {why}{value}", "quiet", 1)
    yield from (row(skip.mark, skip.hook.name, skip.skip.why, skip.tone) for skip in skips_of(event, hooks))

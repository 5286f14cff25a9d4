"""`hooksim test`: a line for each scenario as it ends, then the failures, the coverage and the count."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from msgspec.structs import replace
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn
from rich.text import Text

from screens.library import PROJECT_FOLDER, bundled
from screens.reports.console import open_console
from screens.reports.failure import explain, failures_of, joined, place_of
from screens.reports.findings import print_findings
from screens.text import PERSONAL_SETTINGS, a_few_of, duration, short_path, some_of, visible
from simulator.analysis.coverage import NOT_A_GUARD, Coverage, Covered
from simulator.analysis.diagnosis import Finding, diagnose
from simulator.analysis.diagnosis.mistakes.rules import INVALID
from simulator.analysis.untried import programs_done_without, remarks_on_programs
from simulator.common.wording import count, listing, one_line
from simulator.init.adoption import is_waiting, set_aside
from simulator.session.options import INLINE_SETTINGS, Options
from simulator.test.suite import Case, CaseResult
from simulator.trace.containment import Containment
from simulator.trace.entries import CallEnded, Configured, Fired, Note
from simulator.trace.secrets import Secrets, masked_by
from simulator.trace.trace import Trace

_LABEL_STYLES = {"expected": "red", "needed": "red", "fix": "green", "open it": "cyan"}
_NOT_IN_FORCE = ("not-loaded", INVALID.name)

T = TypeVar("T")


class ResultPrinter:
    def __init__(self, mask: bool) -> None:
        self.console, self._mask = open_console(), mask
        self._project: Path | None = None  # that the command line names
        self._broken: set[str] = set()  # the names of the hooks whose fault a failure has told

    def print_header(self, scenarios: int, options: Options) -> None:
        self._project = options.project
        self._line((count(scenarios, "scenario"), "bold"), (f" · {_sources(options)}\n", "dim"))

    @contextmanager
    def progress(self, total: int) -> Iterator[Callable[[CaseResult], None]]:
        """Gives what to call with each result."""
        columns = BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
        bar = Progress(*columns, console=self.console, transient=True, disable=not self.console.is_terminal)
        task = bar.add_task("", total=total)

        def finished(result: CaseResult) -> None:
            bar.advance(task)
            self._print_result(result)

        with bar:
            yield finished

    def print_failures(self, results: Sequence[CaseResult]) -> None:
        self.console.print()
        told: set[tuple[str, object]] = set()
        for result in results:
            if result.error:
                said = str(result.error) if result.error.file else f"{result.case.label}: {result.error}"
                self._line((f"✗ {Secrets().mask(said) if self._mask else said}\n", "bold red"))
            for failure in joined(failures_of(result, self._mask)):
                told |= set(map(_identity, failure.findings))
                self._broken |= {check.subject for check in failure.checks if check.implied}
                check = failure.checks[0]
                self._line((f"✗ {place_of(result.case, check.line)}", "bold red"), (f"  {check.subject}", "bold"))
                for label, text in explain(failure, result.case):
                    self._line((f"  {label:<10}", "dim"), (text, _LABEL_STYLES.get(label, "")))
                self.console.print()
        if others := dict.fromkeys(one for one in self._findings(results) if _identity(one) not in told):
            self._line(
                ("Also noticed. These do not fail the tests, but an error among them fails `hooksim check`.\n", "dim")
            )
            print_findings(self.console, others)

    def print_coverage(self, coverage: Coverage, results: Sequence[CaseResult]) -> None:
        self._print_hooks_covered(coverage, results)
        for kind, rules in coverage.idle_rules.items():
            shown = ", ".join(some_of(self._masked(rules, results), 8))
            self._line(
                (f"  {'never decided':<16}", "yellow"), (f"{count(len(rules), f'{kind} rule')}  ", ""), (shown, "dim")
            )
            forestalled = {rule: hook for rule, hook in coverage.forestalled_rules.items() if rule in rules}
            for name in dict.fromkeys(forestalled.values()):
                own = a_few_of([rule for rule, hook in forestalled.items() if hook == name], 3)
                said = f"{own} had no turn, as {name} refused first; `mute` a hook to test past it"
                self._line((f"  {'':<16}{self._masked(said, results)}", "dim"))
        if coverage.idle_rules:
            self._line((f"  {'':<16}Rules do not count toward the percentage.", "dim"))
        if inert := coverage.inert_rules:
            shown = ", ".join(some_of(self._masked(inert, results), 3))
            why = " · only Edit and Read rules cover a path; `hooksim check` warns if that leaves a gap"
            self._line((f"  {'not counted':<16}", "dim"), (f"{count(len(inert), 'rule')}  ", ""), (shown + why, "dim"))

    def print_no_coverage(self, results: Sequence[CaseResult]) -> None:
        remarks = (
            remark
            for result in results
            if result.trace and result.passed
            for remark in remarks_on_programs(result.trace)
        )
        for remark in dict.fromkeys(remarks):
            self._line((f"! {self._masked(remark, results)}", "yellow"))
        self._line(("Only some of the scenarios ran. With none named, `test` runs all, and measures coverage.", "dim"))

    def _print_hooks_covered(self, coverage: Coverage, results: Sequence[CaseResult]) -> None:
        hooks, guards = len(coverage.hooks), len(coverage.guards)
        if not hooks:
            self._line(("Coverage: no hooks were loaded.", "yellow"))
            return
        facts = f"{sum(item.worked for item in coverage.hooks)} of {count(hooks, 'hook')} ran without error"
        if guards:
            facts += f", and {guards - len(coverage.never_refused)} of {count(guards, 'guard')} refused something"
            facts = f"{coverage.met} of {coverage.goals} goals: {facts}"
        elif any(item.hook.event == "PreToolUse" for item in coverage.hooks):
            facts += "; none was recognised as a guard, so none had to refuse"
        partly_tried = [item for item in _done_without_programs(coverage, results) if item.worked]
        if doubtful := len({item.hook for item in (*partly_tried, *coverage.always_silent)}):
            facts += f" · the real work of {count(doubtful, 'hook')} is unchecked"
        self._line((f"Coverage {int(coverage.percent)}%", "bold"), (f" · {facts}", ""))
        lists = {
            "never fired": coverage.never_fired,
            "never refused": [replace(item, remark=_why_never_refused(item)) for item in coverage.never_refused],
            "never worked": coverage.never_worked,
            "broke at times": [item for item in coverage.hooks if item.is_unsteady],
            "not all tested": partly_tried,
        }
        for label, items in lists.items():
            for item in items:
                self._print_gap(label, self._masked(item, results))
        if silent := list(dict.fromkeys(f"{item.hook.name} on {item.hook.event}" for item in coverage.always_silent)):
            remark = (
                " · it may ignore the tests' files or commands; if its job is to change a file, expect that in `files`"
            )
            names = self._masked(", ".join(some_of(silent, 6)), results)
            self._line((f"  {'always silent':<16}", "yellow"), (names, ""), (remark, "dim"))

    def print_summary(self, results: Sequence[CaseResult], seconds: float, shortfall: str) -> None:
        if shortfall:
            self._line((f"✗ {shortfall}", "bold red"))
        broken, passed = sum(bool(result.error) for result in results), sum(result.passed for result in results)
        counts = {"passed": passed, "failed": len(results) - passed - broken, "could not be played": broken}
        checks = [check for result in results for check in result.expectations]
        held = f"{sum(check.passed for check in checks):,} of {count(len(checks), 'expectation')} held"
        if not checks:
            held = "no expectations"
        if faults := sum(check.implied for result in results for check in result.checks):
            held += f", {count(faults, 'unexpected fault')}"
        tally = ", ".join(f"{number:,} {word}" for word, number in counts.items() if number)
        style = "bold green" if passed == len(results) and not shortfall else "bold red"
        self._line(("\n" + tally, style), (f" · {held} · {duration(seconds)}", ""))
        for result in results:
            if not result.passed and (advice := _not_in_force(result.case)):
                self._line((advice, "yellow"))

    def print_doubt_of_load(self, results: Sequence[CaseResult], jobs: int) -> None:
        """They stay failed: a second try could pass for another reason, such as a cache that the first has filled."""
        traces = [result.trace for result in results if result.trace]
        runs = (run for trace in traces if trace.failures() for event in trace.of(Fired) for run in event.runs)
        if min(jobs, len(traces)) > 1 and any(run.status == "timed out" for run in runs):
            said = "A hook timed out while several scenarios shared the machine. To rule that out, run with -j 1."
            self._line((said, "yellow"))

    def print_left_out(self, hooks: int) -> None:
        if hooks:
            said = f"Not loaded: {count(hooks, 'hook')} of {PERSONAL_SETTINGS}. For a test of those, add --personal."
            self._line((said, "yellow"))

    def _print_result(self, result: CaseResult) -> None:
        facts = " · ".join(_facts(result, result.trace)) if result.trace else "could not be played"
        if (project := result.case.options.project) and project != self._project:
            facts += f" · with the hooks of its own project, {short_path(project)}"
        mark = ("✗ ", "red") if not result.passed else ("✓ ", "green") if result.checks else ("○ ", "yellow")
        self._line(mark, (result.case.label, ""), (f"  {facts}", "dim"))
        notes = result.trace.of(Note) if result.trace else []
        warnings = [note.text for note in notes if note.level == "warning" and not note.spoils_test]
        for text in dict.fromkeys((*warnings, *_invalid_calls(result))):
            self._line((f"  ! {self._masked(text, [result])}", "yellow"))

    def _print_gap(self, label: str, item: Covered) -> None:
        hook = item.hook
        where = f"  {hook.event}{f' {hook.matcher}' if hook.matcher else ''} · {short_path(str(hook.place))}"
        is_told = label in ("never worked", "broke at times") and hook.name in self._broken
        remark = f" · {one_line(item.remark, 260)}" if item.remark and not is_told else ""
        self._line((f"  {label:<16}", "yellow"), (hook.name, ""), (where + remark, "dim"))

    def _findings(self, results: Sequence[CaseResult]) -> Iterator[Finding]:
        """Those that may explain a failure or an ignored answer; and what did not load, which no test has seen."""
        for result, trace in ((result, result.trace) for result in results if result.trace):
            effects = (effect for event in trace.of(Fired) for run in event.runs for effect in run.effects)
            is_suspect = not result.passed or any(effect.is_lost for effect in effects)
            if is_suspect or any(one.problems or one.skipped_rules for one in trace.of(Configured)):
                for found in diagnose(trace):
                    if found.name in _NOT_IN_FORCE or (found.severity == "error" and is_suspect):
                        yield self._masked(replace(found, entry=None), [result])

    def _masked(self, item: T, results: Sequence[CaseResult]) -> T:
        return masked_by((result.trace.secrets for result in results if result.trace), item) if self._mask else item

    def _line(self, *parts: tuple[str, str]) -> None:
        """Never wrapped, so that a path or a command can be copied."""
        self.console.print(Text.assemble(*((visible(text), style) for text, style in parts)), soft_wrap=True)


def _identity(finding: Finding) -> tuple[str, object]:
    return finding.name, finding.hook or (finding.location, finding.subject)


def _invalid_calls(result: CaseResult) -> Iterator[str]:
    """Those that expect nothing. They reach no hook, so what follows may not be what its author meant."""
    expected = {check.call_id for check in result.checks}
    for call in result.trace.of(CallEnded) if result.trace else ():
        if call.verdict == "invalid" and call.call_id not in expected:
            yield f"A call of {call.tool} reached no hook. {one_line(call.summary, 200)}"


def _why_never_refused(item: Covered) -> str:
    if item.hook.off:
        return "it cannot run"
    if item.forestalled:
        advice = f"test a call that no rule covers. If there is none, remove the hook, or comment it `# {NOT_A_GUARD}`"
        return f"{item.forestalled} refuses before it is asked; {advice}"
    if not item.fired:
        return "no test starts it, so see to that first"
    if item.hook.type == "command" and not (item.worked or item.is_unsteady):
        return "no test saw it work at all, so see to that first; `hooksim check --probe` shows whether it can"
    if item.refused_unchecked:
        return "it refused only where nothing is expected; add `expect` to that call or step"
    if item.hook.type in ("prompt", "agent"):
        return "to test its refusal, begin a scenario with `verdicts: [{ok: false, reason: TEXT}]`, and expect it"
    if item.hook.type != "command":
        return "to test its refusal, script the server's answer under `servers`"
    where = "put the comment `{}` in its script" if item.hook.scripts else "end its command with `# {}`"
    return (
        f"test a refusal; or, if it has none, {where.format(NOT_A_GUARD)}. Taken for a guard by {item.sign_of_refusal}"
    )


def _done_without_programs(coverage: Coverage, results: Sequence[CaseResult]) -> Iterator[Covered]:
    missing = programs_done_without(result.trace for result in results if result.trace)
    for item in coverage.hooks:
        if names := missing.get((item.hook.location.file, item.hook.id)):
            yield replace(item, remark=f"it seems to use {listing(names)}, which this machine lacks")


def _facts(result: CaseResult, trace: Trace) -> Iterator[str]:
    written, failed = len(result.expectations), sum(not check.passed for check in result.expectations)
    assumed = sum(run.assumed for event in trace.of(Fired) for run in event.runs)
    if written:
        yield f"{failed:,} of {count(written, 'expectation')} failed" if failed else count(written, "expectation")
    elif result.passed:
        yield "it expects nothing of its hooks" if assumed else "its hooks worked, but it expects nothing of them"
    if faults := len(result.checks) - written:
        yield count(faults, "unexpected fault")
    if assumed:
        yield f"{count(assumed, 'answer')} assumed"
    if classified := sum(any(ruling.assumed for ruling in call.chain) for call in trace.of(CallEnded)):
        yield f"auto mode is assumed to allow {count(classified, 'call')}"
    yield duration(result.seconds)
    if result.case.options.keep:
        yield f"kept at {trace.workspace}"


def _not_in_force(case: Case) -> str:
    """`init --from` brings a policy's tests even where it must set its settings aside."""
    name, folder = case.file.stem, case.file.parent
    if name not in bundled() or not folder.match(PROJECT_FOLDER) or not is_waiting(folder.parents[1], name):
        return ""
    aside = set_aside(folder.parents[1], name)
    if aside.resolve() in (file.resolve() for file in case.options.settings):
        return ""
    return (
        f"The {name} policy is not in force: it waits in {short_path(aside)}.\n"
        f"  Merge it:  hooksim init --from {name} --merge"
    )


def _sources(options: Options) -> str:
    if options.setting_sources is not None:
        said = f"{listing(options.setting_sources) or 'no'} settings"
    elif options.shared_only:
        said = "shared project settings only; --personal adds user, local and managed ones"
    else:
        said = "user, project, local and managed settings, so results may differ on another machine"
    paths = (*options.settings, *options.plugins_for(options.own_plugin))
    extra = ["the text of --settings" if path.match(INLINE_SETTINGS) else short_path(path) for path in paths]
    mode = f"starting in {options.permission_mode} mode" if options.permission_mode else ""
    facts = (said, f"with {listing(extra)}" if extra else "", mode, Containment(options.containment).name)
    return " · ".join(filter(None, facts))

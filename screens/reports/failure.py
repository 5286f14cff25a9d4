"""A failed expectation in words, for the terminal and for JUnit alike."""

import json
import shlex
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from screens.text import short_path
from simulator.common.systems import prefix_of
from simulator.scenario.scenario import Scenario
from simulator.session.options import INLINE_SETTINGS, Options
from simulator.test.failures import Failure, failures_in
from simulator.test.suite import Case, CaseResult
from simulator.trace.containment import FLAGS
from simulator.trace.entries import Checked


def failures_of(result: CaseResult, mask: bool) -> list[Failure]:
    if result.trace is None or result.passed:
        return []
    scenario = result.case.scenario
    failures = failures_in(result.trace, isinstance(scenario, Scenario) and scenario.session.git)
    inside = prefix_of(result.trace.workspace)  # a path into the throwaway copy means nothing afterwards

    def relative(check: Checked) -> Checked:
        return replace(check, subject=check.subject.replace(inside, ""), happened=check.happened.replace(inside, ""))

    failures = [replace(failure, checks=tuple(map(relative, failure.checks))) for failure in failures]
    return result.trace.secrets.masked(failures) if mask else failures


def joined(failures: Sequence[Failure]) -> list[Failure]:
    """A broken hook joins the failure that its mistake has caused, so that the mistake is told once."""
    kept: list[Failure] = []
    for failure in failures:
        causes = set(failure.findings) if failure.checks[0].implied else set()
        earlier = next((number for number, one in enumerate(kept) if causes and causes <= set(one.findings)), None)
        if earlier is None:
            kept.append(failure)
        else:
            first = kept[earlier]
            kept[earlier] = replace(
                first, checks=first.checks + failure.checks, reasons=first.reasons + failure.reasons
            )
    return kept


def explain(failure: Failure, case: Case) -> list[tuple[str, str]]:
    """Lines, each with its label."""
    lines = []
    for check in failure.checks:
        if check.implied and check is not failure.checks[0]:
            lines.append(("also", f"{check.subject}: expected {check.expected}"))
        elif check.implied:  # nobody wrote it, so it is not counted as an expectation
            lines.append(("needed", check.expected + ("" if failure.findings else f", but got: {check.happened}")))
        else:
            lines.append(("expected", f"{check.expected}, but got: {check.happened}"))
    reasons = [*(finding.message for finding in failure.findings), *failure.reasons]
    lines += [("" if index else "why", reason) for index, reason in enumerate(reasons)]
    for finding in failure.findings:
        advice, *corrected = finding.fix.split("\n")
        lines.append(("fix", f"{short_path(str(finding.location))} ({finding.name})  {advice}".rstrip()))
        lines += [("", f"  {text}") for text in corrected]
    if hook := failure.broken_hook:
        name = json.dumps(hook, ensure_ascii=False)
        lines.append(("if meant", f"add `failed: {name}` to the scenario's `expect`"))
        if failure.is_named_alone:
            lines.append(("", f"or, if this test is not about that hook, add `mute: [{name}]` to its `session`"))
    return [*lines, ("open it", opening_command(case, failure.at))]


def opening_command(case: Case, at: str) -> str:
    """It opens the app at that point, with the hooks that the test had."""
    label = f"./{case.label}" if case.label.startswith("-") else case.label
    file = str(case.file) if label.startswith("~") else label  # a shell does not expand a quoted ~
    return shlex.join(["hooksim", file, *(("--at", at) if at else ()), *_as_arguments(case.options)])


def place_of(case: Case, line: int) -> str:
    return f"{short_path(case.file)}:{line}"


def _as_arguments(options: Options) -> list[str]:
    switches = {"--shared-only": options.shared_only, "--live-model": options.live_model}
    words = [switch for switch, is_on in switches.items() if is_on]
    words += [FLAGS[options.containment]] if options.containment in FLAGS else []
    words += ["--project", str(options.project)] if options.project else []
    words += ["--permission-mode", options.permission_mode] if options.permission_mode else []
    words += ["--setting-sources", ",".join(options.setting_sources)] if options.setting_sources is not None else []
    for option, paths in (("--settings", options.settings), ("--plugin-dir", options.plugin_dirs)):
        words += [word for path in paths for word in (option, _as_given(path))]
    return words


def _as_given(path: Path) -> str:
    """The file that holds settings which were given as text ends with the command."""
    return path.read_text(errors="replace") if path.match(INLINE_SETTINGS) else str(path)

"""hooksim check"""

from __future__ import annotations

import argparse
import sys
from typing import TYPE_CHECKING, TextIO

from screens.cli.arguments import add_masking_option, add_session_options, note_on_own_plugin, options_from
from screens.cli.progress import progress_line
from screens.reports.check_for_ci import as_annotations, as_json
from screens.text import NO_SERVER_POLICY, short_path, visible
from simulator.analysis.diagnosis import MISTAKES
from simulator.check.checkup import Checkup
from simulator.check.mending import Mending, plan
from simulator.check.report import CheckReport
from simulator.common.errors import InputError
from simulator.common.wording import listing
from simulator.session.options import Options
from simulator.trace.secrets import Secrets, masked_by

if TYPE_CHECKING:
    from simulator.check.probe import Probe

_NOTHING_TO_MEND = "There is nothing that --fix can safely mend."
MAX_ROUNDS = 3  # of --fix, since one fault can hide another


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Without --probe it runs nothing. It exits 1 only for an error: something that is surely wrong."
    parser.add_argument("--probe", action="store_true", help="also run the hooks, in stock sessions")
    parser.add_argument("--fix", action="store_true", help="mend the findings whose fix is surely safe")
    parser.add_argument("--diff", action="store_true", help="show what --fix would change, and change nothing")
    formats = ("text", "json", "github", "sarif")
    parser.add_argument("--format", choices=formats, default="text", help="how to print findings")
    parser.add_argument("--json", dest="format", action="store_const", const="json", help="short for --format json")
    parser.add_argument(
        "--ignore",
        action="append",
        default=[],
        metavar="NAME",
        help="silence a finding; repeat it, or join with commas",
    )
    parser.add_argument("--strict", action="store_true", help="exit 1 for warnings too")
    parser.add_argument("--list", action="store_true", help="list the findings' names, and check nothing")
    add_masking_option(parser)
    add_session_options(parser)


def run(args: argparse.Namespace) -> int:
    if args.list:
        print(_table_of_mistakes())
        return 0
    if args.diff and args.format != "text":
        raise InputError("--diff prints a diff, so it cannot go with --format")
    report, mendings, secrets = _examine(args)
    if args.diff:
        _print_diff(mendings, secrets)
    else:
        log = sys.stdout if args.format == "text" else sys.stderr
        if args.fix and not mendings:
            print(f"{_NOTHING_TO_MEND} No file was changed.\n", file=log)
        known = {(finding.name, finding.location.file) for finding in report.findings}
        for _ in range(MAX_ROUNDS if args.fix else 0):
            if not mendings:
                break
            _write(mendings, log)
            report, mendings, secrets = _examine(args)
        uncovered = [one for one in report.findings if (one.name, one.location.file) not in known]
        if uncovered and args.format == "text":
            places = listing(f"{one.name} at {short_path(str(one.location))}" for one in uncovered)
            report.notes = [f"Not reported until those fixes were made: {places}.", *report.notes]
        if args.fix and args.format == "text" and (guesses := [one.name for one in report.findings if one.edit]):
            report.notes = [_left_alone(guesses), *report.notes]
        _print(masked_by(secrets, report), args.format)
    failing = ("error", "warning") if args.strict else ("error",)
    return int(any(finding.severity in failing for finding in report.findings))


def _left_alone(names: list[str]) -> str:
    return (
        f"--fix did not write the fix for {listing(dict.fromkeys(names))}, since it may not be what you meant. "
        "Read it above, and make the change if it is."
    )


def _examine(args: argparse.Namespace) -> tuple[CheckReport, list[Mending], list[Secrets]]:
    options = options_from(args)
    checkup = Checkup(options, [name.strip() for names in args.ignore for name in names.split(",")])
    probe = _probe(checkup, options) if args.probe else None
    traces = probe.traces if probe else []
    findings = checkup.findings(traces)
    mendings = plan((finding for finding in findings if finding.edit and finding.edit.is_safe), checkup.own_folders)
    notes = (
        [NO_SERVER_POLICY] if args.format == "text" and checkup.project.policy.configured.lacks_server_policy else []
    )
    if scripts := checkup.unread_scripts():
        notes.append(f"Not read: {listing(scripts)}. Such a path is worked out only when the hook runs.")
    if probe and (proved := checkup.proved_by_the_probe(findings)):
        notes.insert(
            0, f"Without --probe, {listing(proved)} is only suspected. The probe saw it happen, so it is an error here."
        )
    if probe and probe.ran_every_hook and args.format == "text":
        notes.append("The probe tried every hook.")
    report = CheckReport(
        hooks=len(checkup.hooks),
        rules=sum(map(len, checkup.project.policy.configured.rules.values())),
        findings=findings,
        needs=checkup.needs(),
        trials=probe.outcomes if probe else None,
        notes=[*(probe.notes if probe else ()), *notes, *note_on_own_plugin(options)],
        mendable=[finding.name for mending in mendings for finding in mending.findings],
    )
    return report, mendings, [trace.secrets for trace in (checkup.inspected, *traces) if args.mask]


def _print(report: CheckReport, form: str) -> None:
    if form == "text":
        from screens.reports.check import print_check  # the other formats do without rich

        print_check(report)
    elif form == "sarif":
        from screens.reports.sarif import as_sarif

        print(as_sarif(report))
    else:
        print(as_json(report) if form == "json" else as_annotations(report))


def _print_diff(mendings: list[Mending], secrets: list[Secrets]) -> None:
    from screens.reports.console import open_console
    from screens.reports.mendings import diff_lines

    console = open_console()
    for line in (line for mending in mendings for line in diff_lines(mending, lambda text: masked_by(secrets, text))):
        console.print(line, style={"+": "green", "-": "red", "@": "dim"}.get(line[:1]), soft_wrap=True)
    if not mendings:
        console.print(_NOTHING_TO_MEND)


def _write(mendings: list[Mending], log: TextIO) -> None:
    for mending in mendings:
        mending.write()
        for finding in mending.findings:
            print(visible(f"fixed {finding.name}  {short_path(str(finding.location))}"), file=log)
    print(file=log)


def _table_of_mistakes() -> str:
    """It reads well in a terminal, and is Markdown for docs/check.md."""
    width = max(map(len, MISTAKES)) + 2
    rows = [("Name", "At worst", "What is wrong"), ("-" * width, "-" * 8, "-" * 13)]
    rows += sorted((f"`{kind.name}`", kind.severity, kind.summary) for kind in MISTAKES.values())
    return "\n".join(f"| {name:<{width}} | {severity:<8} | {summary} |" for name, severity, summary in rows)


def _probe(checkup: Checkup, options: Options) -> Probe:
    from screens.cli.running import run_to_end, workspace_for  # a static check needs no engine
    from simulator.check.probe import probe
    from simulator.scenario.scenario import Scenario

    with workspace_for(Scenario(steps=[]), options) as workspace, progress_line("Probing") as progress:
        return run_to_end(probe(checkup.project.policy, options, workspace, progress))

"""hooksim check"""

from __future__ import annotations

import argparse
import sys
from typing import TYPE_CHECKING

from screens.cli.arguments import add_masking_option, add_session_options, options_from
from screens.text import visible
from simulator.analysis.diagnosis import MISTAKES
from simulator.check.checkup import Checkup
from simulator.session.options import Options

if TYPE_CHECKING:
    from simulator.check.probe import Probe
    from simulator.trace.hooks import Hook


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Without --probe it runs nothing. It exits 1 only for an error: something that is surely wrong."
    parser.add_argument("--probe", action="store_true", help="also run the hooks, in stock sessions")
    parser.add_argument("--format", choices=("text", "json", "github"), default="text", help="how to print findings")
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
    options = options_from(args)
    checkup = Checkup(options, [name.strip() for names in args.ignore for name in names.split(",")])
    probe = _probe(checkup.hooks, options) if args.probe else None
    findings = checkup.findings(probe.traces if probe else ())
    outcomes, notes = (probe.outcomes, probe.notes) if probe else (None, [])
    for trace in (checkup.inspected, *(probe.traces if probe else ())) if args.mask else ():
        findings, outcomes, notes = trace.secrets.masked((findings, outcomes, notes))
    if args.format == "text":
        from screens.reports.check import print_check  # the other formats do without rich

        print_check(len(checkup.hooks), findings, outcomes, notes)
    else:
        from screens.reports import check_for_ci

        render = check_for_ci.as_json if args.format == "json" else check_for_ci.as_annotations
        print(render(len(checkup.hooks), findings, outcomes, notes))
    failing = ("error", "warning") if args.strict else ("error",)
    return int(any(finding.severity in failing for finding in findings))


def _table_of_mistakes() -> str:
    """It reads well in a terminal, and is Markdown for docs/check.md."""
    width = max(map(len, MISTAKES)) + 2
    rows = [("Name", "At worst", "What is wrong"), ("-" * width, "-" * 8, "-" * 13)]
    rows += sorted((f"`{kind.name}`", kind.severity, kind.summary) for kind in MISTAKES.values())
    return "\n".join(f"| {name:<{width}} | {severity:<8} | {summary} |" for name, severity, summary in rows)


def _probe(hooks: tuple[Hook, ...], options: Options) -> Probe:
    from screens.cli.running import run_to_end, workspace_for  # the engine, which a static check does without
    from simulator.check.probe import probe
    from simulator.scenario.scenario import Scenario

    def show(text: str) -> None:
        if sys.stderr.isatty():
            print(f"\r\x1b[K{visible(text)[:70]}", end="", file=sys.stderr, flush=True)

    with workspace_for(Scenario(steps=[]), options) as workspace:
        try:
            return run_to_end(probe(hooks, options, workspace, lambda name: show(f"Probing: {name}")))
        finally:
            show("")

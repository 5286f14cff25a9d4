"""hooksim hooks"""

import argparse
import re
import sys
from pathlib import Path

from screens.cli.arguments import add_masking_option, add_source_options, note_on_own_plugin, options_from
from screens.library import of_project, open_scenario
from screens.text import visible
from simulator.configuration.document import read_text
from simulator.session.inspection import inspect_project, places_of
from simulator.session.options import Options
from simulator.trace.entries import Configured
from simulator.trace.file import dump_trace, is_trace
from simulator.trace.trace import Trace

# A guess from a scenario's text, since reading every one whole would take long.
_BRINGS_HOOKS = re.compile(r"""\b(hooks|project|plugins)\\?["']?\s*:|\.claude/""")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "It runs no hook."
    about = "list the hooks that this scenario would run, those that it brings included"
    parser.add_argument("scenario", nargs="?", metavar="SCENARIO", help=about)
    parser.add_argument("--json", action="store_true", help="print a trace that holds only the configuration")
    add_masking_option(parser)
    add_source_options(parser)


def run(args: argparse.Namespace) -> int:
    options = options_from(args)
    trace = inspect_project(options) if args.scenario is None else _preview(args, options)
    if args.json:
        sys.stdout.buffer.write(dump_trace(trace, args.mask))
        return 0
    from screens.reports.hook_list import print_hooks  # --json does without rich
    from simulator.check.checkup import sure_faults

    stages = trace.of(Configured)
    others = [] if args.scenario else [file for file in of_project(args.project) if _may_bring_hooks(file)]
    findings = [] if args.scenario else sure_faults(stages[0], places_of(options))
    faults = {str(finding.hook): finding.message for finding in reversed(findings)}  # the first of each
    stages, faults = trace.secrets.masked((stages, faults)) if args.mask else (stages, faults)
    print_hooks(stages, faults, trace.scenario, others)
    for note in [] if args.scenario else note_on_own_plugin(options):
        print(visible(note))
    return 0


def _preview(args: argparse.Namespace, options: Options) -> Trace:
    from screens.cli.running import workspace_for  # the engine, which a project's own list does without
    from simulator.session.preview import preview

    scenario = open_scenario(args.scenario, args.project)
    with workspace_for(scenario, options) as workspace:
        return preview(scenario, options, workspace)


def _may_bring_hooks(file: Path) -> bool:
    return not is_trace(file) and bool(_BRINGS_HOOKS.search(read_text(file) or ""))

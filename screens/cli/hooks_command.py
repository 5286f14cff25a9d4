"""hooksim hooks"""

import argparse
import sys

from screens.cli.arguments import add_masking_option, add_source_options, options_from
from simulator.session.inspection import inspect_project
from simulator.trace.entries import Configured
from simulator.trace.file import dump_trace


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print a trace whose one entry is the configuration")
    add_masking_option(parser)
    add_source_options(parser)


def run(args: argparse.Namespace) -> int:
    trace = inspect_project(options_from(args))
    if args.json:
        sys.stdout.buffer.write(dump_trace(trace, args.mask))
        return 0
    from screens.reports.hook_list import print_hooks  # --json does without rich

    (configured,) = trace.of(Configured)
    print_hooks(trace.secrets.masked(configured) if args.mask else configured)
    return 0

"""hooksim export"""

import argparse
import os
import sys
from pathlib import Path

from screens.cli.arguments import add_masking_option
from screens.cli.outputs import files_of, refuse_to_replace
from screens.exports.markdown import as_markdown
from screens.exports.page import as_page
from screens.text import visible
from simulator.common.atomic import write_atomically
from simulator.common.errors import InputError
from simulator.trace.file import load_trace

_WRITERS = {".html": as_page, ".htm": as_page, ".md": as_markdown, ".markdown": as_markdown}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("trace", type=Path, metavar="TRACE", help="a file that `hooksim run --save` wrote")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FILE", help="it ends in .html or .md")
    add_masking_option(parser)


def run(args: argparse.Namespace) -> int:
    if not (writer := _WRITERS.get(args.output.suffix.lower())):
        raise InputError("the name must end in .html, for a page, or in .md, for Markdown", args.output)
    if not os.path.exists(args.trace):
        raise InputError("there is no such file; save a trace with `hooksim run SCENARIO --save FILE`", args.trace)
    trace = load_trace(args.trace)
    refuse_to_replace(args.output, [(args.trace, "the trace itself"), *files_of(trace.hooks().values())])
    write_atomically(args.output, writer(trace.secrets.masked(trace) if args.mask else trace))
    print(visible(f"Wrote {args.output}"), file=sys.stderr)
    return 0

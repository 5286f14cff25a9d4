"""hooksim export"""

import argparse
import os
import shlex
import sys
from pathlib import Path

from screens.cli.arguments import add_debug_log_option, add_masking_option, folder
from screens.cli.records import files_of_record, open_record, transcript_named
from screens.exports.animation.export import Animator
from screens.exports.markdown import as_markdown
from screens.exports.page import as_page
from screens.library import find_scenario
from screens.outputs import files_of, refuse_to_replace
from screens.story.palette import DARK, LIGHT
from screens.text import visible
from simulator.common.ascii_json import ascii_json
from simulator.common.atomic import write_atomically
from simulator.common.errors import InputError
from simulator.session.options import Options
from simulator.trace.file import load_trace

_WRITERS = {".html": as_page, ".htm": as_page, ".md": as_markdown, ".markdown": as_markdown}
_ANIMATIONS = (".svg", ".gif", ".cast")
_THEMES = {"dark": DARK, "light": LIGHT}


def configure(parser: argparse.ArgumentParser) -> None:
    about = "a file that `hooksim run --save` wrote, or a real session's transcript or id"
    parser.add_argument("trace", type=Path, metavar="TRACE", help=about)
    about = "it ends in .html or .md; or, for an animation, in .svg, .gif or .cast"
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FILE", help=about)
    parser.add_argument("--theme", choices=_THEMES, default="dark", help="an animation's colours (default: dark)")
    parser.add_argument("--font", type=Path, metavar="FILE", help="a font for a GIF, tried before this machine's own")
    about = "for a real session, the project whose settings are today's (default: the session's own)"
    parser.add_argument("--project", type=folder, metavar="DIR", help=about)
    add_debug_log_option(parser)
    add_masking_option(parser)


def run(args: argparse.Namespace) -> int:
    suffix = args.output.suffix.lower()
    animator = Animator(suffix, _THEMES[args.theme], args.font) if suffix in _ANIMATIONS else None
    if not (writer := animator or _WRITERS.get(suffix)):
        raise InputError("the name must end in .html or .md; or, for an animation, in .svg, .gif or .cast", args.output)
    transcript = transcript_named(str(args.trace), args.debug_log)
    if not (transcript or os.path.isfile(args.trace)) or args.trace.suffix in (".yaml", ".yml"):
        _refuse_a_scenario(args.trace, args.output)
    if not (transcript or os.path.exists(args.trace)):
        raise InputError("there is no such file; save a trace with `hooksim run SCENARIO --save FILE`", args.trace)
    if args.project and not transcript:
        raise InputError("--project goes with a real session's transcript or id; a saved trace holds its own hooks")
    options = Options(project=args.project)
    trace = open_record(transcript, args.debug_log, options) if transcript else load_trace(args.trace)
    inputs = [*files_of_record(trace), (args.trace, "the trace itself"), *files_of(trace.hooks().values())]
    refuse_to_replace(args.output, inputs)
    if args.mask and trace.secrets.may_be_in(ascii_json(trace)):
        trace = trace.secrets.masked(trace)
    write_atomically(args.output, writer(trace))
    print(visible("; ".join([f"Wrote {args.output}", *(animator.remarks if animator else ())])), file=sys.stderr)
    return 0


def _refuse_a_scenario(name: Path, output: Path) -> None:
    """Playing it would run hooks, which nobody expects of an export."""
    try:
        find_scenario(str(name))
    except InputError:
        return
    scenario, trace, target = (shlex.quote(str(each)) for each in (name, f"{output.stem}.trace.json", output))
    commands = f"hooksim run {scenario} --save {trace}; hooksim export {trace} -o {target}"
    raise InputError(f"this is a scenario, so play it first: {commands}", name)

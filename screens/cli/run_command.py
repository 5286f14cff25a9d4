"""hooksim run"""

import argparse
import sys
from pathlib import Path

from screens import collector
from screens.cli.arguments import (
    add_debug_log_option,
    add_masking_option,
    add_mode_option,
    add_session_options,
    add_shared_only_option,
    options_from,
)
from screens.cli.containing import prepare_containment
from screens.cli.records import files_of_record, open_record, transcript_named
from screens.text import visible
from simulator.common.atomic import write_atomically


def configure(parser: argparse.ArgumentParser) -> None:
    about = "a file, or the name of a bundled or project scenario; or a real session's transcript or id, to be told"
    parser.add_argument("scenario", metavar="SCENARIO", help=about)
    parser.add_argument("--json", action="store_true", help="print the trace as JSON, and not the story")
    parser.add_argument("--save", type=Path, metavar="FILE", help="save the trace, to open or export later")
    parser.add_argument("-v", "--verbose", action="store_true", help="show every event, every hook and whole texts")
    add_shared_only_option(parser)
    add_mode_option(parser)
    add_debug_log_option(parser)
    add_masking_option(parser)
    add_session_options(parser)


def run(args: argparse.Namespace) -> int:
    collector.collect_seldom()
    options = options_from(args, shared_only=args.shared_only, track_files=bool(args.save) or not args.json)
    prepare_containment(options)
    if transcript := transcript_named(args.scenario, args.debug_log):
        return _tell_record(transcript, args)
    with collector.loading():  # the keeper starts up meanwhile
        from screens.cli.running import play_headless, played
        from screens.library import open_scenario
        from simulator.trace.file import dump_trace

        scenario = open_scenario(args.scenario, args.project)
    if args.save:
        from screens.outputs import protect_inputs

        protect_inputs(args.save, options, scenario)
    if args.json:
        trace = play_headless(scenario, options)
        sys.stdout.buffer.write(dump_trace(trace, args.mask))
    else:
        from screens.reports.story import StoryPrinter  # --json does without rich

        with StoryPrinter(args.verbose, args.mask) as printer, played(scenario, options, printer) as trace:
            printer.conclude()
    if args.save:
        write_atomically(args.save, dump_trace(trace, args.mask))
        if not args.json:
            print(visible(f"Wrote {args.save}"), file=sys.stderr)
    return 1 if trace.failures() else 0


def _tell_record(transcript: Path, args: argparse.Namespace) -> int:
    """Nothing runs."""
    from screens.outputs import protect_inputs, refuse_to_replace
    from simulator.trace.file import dump_trace

    options = options_from(args)
    trace = open_record(transcript, args.debug_log, options)
    if args.save:
        refuse_to_replace(args.save, files_of_record(trace))
        protect_inputs(args.save, options)
        write_atomically(args.save, dump_trace(trace, args.mask))
    if args.json:
        sys.stdout.buffer.write(dump_trace(trace, args.mask))
    else:
        from screens.reports.story import print_record
        from simulator.check.checkup import sure_faults
        from simulator.sessions.record.reader import todays_places
        from simulator.trace.entries import Configured

        places = todays_places(transcript, options)
        faults = [fault for loaded in trace.of(Configured)[:1] for fault in sure_faults(loaded, places)]
        print_record(trace, args.verbose, args.mask, faults)
    return 0

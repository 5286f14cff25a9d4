"""hooksim test"""

import argparse
import os
import time
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from screens.cli.arguments import add_masking_option, add_mode_option, add_session_options, options_from
from screens.cli.cases import collect, leaves_some_out
from screens.cli.containing import prepare_containment
from screens.cli.running import run_to_end
from screens.outputs import protect_inputs, refuse_to_replace
from screens.reports.results import ResultPrinter
from screens.text import visible
from simulator.analysis.coverage import measure
from simulator.common.atomic import write_atomically
from simulator.common.errors import InputError
from simulator.session.inspection import count_personal_hooks
from simulator.session.options import Options
from simulator.test.suite import Case, Workspaces, run_suite
from simulator.workspace.project import find_project

JOBS = min(max(os.cpu_count() or 0, 4), 16)  # hooks mostly wait, so even a small machine takes several


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="*", metavar="PATH", help="files, folders or bundled names (default: .claude/scenarios)"
    )
    parser.add_argument(
        "-k", action="append", default=[], metavar="TEXT", help="only scenarios with this in their name or file name"
    )
    parser.add_argument("--watch", action="store_true", help="run again whenever a file changes")
    parser.add_argument("--junit", type=Path, metavar="FILE", help="write the results as JUnit XML")
    parser.add_argument("--fail-under", type=_percent, default=0, metavar="PERCENT", help="fail if coverage is lower")
    parser.add_argument("-j", "--jobs", type=_jobs, default=JOBS, metavar="N", help="how many scenarios play at once")
    parser.add_argument("--personal", action="store_true", help="load user, local and managed settings too")
    add_mode_option(parser)
    add_masking_option(parser)
    add_session_options(parser)


def run(args: argparse.Namespace) -> int:
    options = replace(options_from(args), shared_only=not args.personal)
    cases = collect(args.paths, args.k, options)
    prepare_containment(options)
    with Workspaces() as workspaces:
        return run_to_end((_keep_testing if args.watch else _test)(cases, options, workspaces, args))


async def _test(cases: Sequence[Case], options: Options, workspaces: Workspaces, args: argparse.Namespace) -> int:
    if args.junit:
        _protect_inputs(args.junit, collect(args.paths, [], options) if args.k else cases)
    printer, start = ResultPrinter(args.mask), time.monotonic()
    printer.print_header(len(cases), options)
    with printer.progress(len(cases)) as finished:
        results = await run_suite(cases, workspaces, args.jobs, finished)
    coverage = measure(result.trace for result in results if result.trace)
    is_short = coverage.percent < args.fail_under
    rounded_down = int(coverage.percent * 10) / 10 if args.fail_under % 1 else int(coverage.percent)
    shortfall = f"Coverage is {rounded_down:g}%, under the {args.fail_under:g}% asked for" if is_short else ""
    printer.print_failures(results)
    is_filtered = args.k and len(collect(args.paths, [], options)) > len(cases)
    if not args.fail_under and (is_filtered or leaves_some_out(cases, options)):  # the gaps would be the choice's
        printer.print_no_coverage(results)
    elif any(result.trace for result in results):
        printer.print_coverage(coverage, results)
    printer.print_summary(results, time.monotonic() - start, shortfall)
    if any(result.trace and not result.passed for result in results):
        printer.print_doubt_of_load(results, args.jobs)
        printer.print_left_out(count_personal_hooks(options))
    if args.junit:
        from screens.reports.junit import as_junit

        write_atomically(args.junit, as_junit(results, shortfall, args.mask))
    if any(result.error for result in results):
        return 2
    return int(is_short or not all(result.passed for result in results))


def _protect_inputs(report: Path, cases: Sequence[Case]) -> None:
    refuse_to_replace(report, ((case.file, "a scenario") for case in cases))
    for case in cases:
        protect_inputs(report, case.options, None if isinstance(case.scenario, InputError) else case.scenario)


async def _keep_testing(
    cases: Sequence[Case], options: Options, workspaces: Workspaces, args: argparse.Namespace
) -> int:
    from simulator.test.watching import Watcher, folders_of  # only --watch needs watchfiles

    console = ResultPrinter(args.mask).console
    named = [Path(name) for name in args.paths if os.path.isdir(name)]
    default = [] if args.paths else [options.project or find_project(Path.cwd())]
    async with Watcher([*default, *named, *folders_of(cases)], args.junit) as watcher:
        while True:
            try:
                await _test(collect(args.paths, args.k, options), options, workspaces, args)
            except InputError as error:
                console.print(visible(str(error)), style="red")
            console.print("\nWatching for changes. Ctrl-C stops.", style="dim")
            await watcher.changed()
            console.clear()


def _percent(text: str) -> float:
    try:
        if 0 <= (value := float(text.removesuffix("%"))) <= 100:
            return value
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text} is not a number from 0 to 100")


def _jobs(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text[:9]) <= 256):
        raise argparse.ArgumentTypeError(f"{text} is not a whole number from 1 to 256")
    return int(text)

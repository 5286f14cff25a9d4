"""hooksim compare"""

import argparse
import os
import sys
from pathlib import Path

from screens.cli.arguments import add_masking_option, add_session_options, options_from
from screens.cli.records import names_real_sessions
from screens.cli.running import run_to_end, workspace_for
from screens.library import PROJECT_FOLDER, find_scenario, suite_in
from screens.story.differences import CompareReport
from simulator.analysis.comparison import Comparison, compare
from simulator.common.errors import InputError
from simulator.compare.listed import ListedChange, listed_changes
from simulator.compare.sources import NO_POLICY, open_source
from simulator.compare.swap import play_both
from simulator.scenario.load import load_scenario
from simulator.scenario.scenario import Scenario
from simulator.session.fixture import project_of
from simulator.sessions.importing import import_transcript
from simulator.trace.trace import Trace
from simulator.workspace.project import find_project


def configure(parser: argparse.ArgumentParser) -> None:
    about = f"files, folders or names of scenarios, or .jsonl transcripts (default: {PROJECT_FOLDER})"
    parser.add_argument("scenarios", nargs="*", metavar="SCENARIO", help=about)
    parser.add_argument("--against", metavar="REF", help="a git revision, a project's folder, or none")
    about = "replay this project's real sessions of a period such as 7d, against their record unless there is a REF"
    parser.add_argument("--sessions", nargs="?", const="all", metavar="PERIOD", help=about)
    parser.add_argument(
        "--policy", action="append", default=[], metavar="PATH", help="one more file or folder to take from REF"
    )
    shown = parser.add_mutually_exclusive_group()
    shown.add_argument("--format", choices=("text", "markdown"), default="text", help="markdown is for a pull request")
    shown.add_argument("--app", action="store_true", help="show the two runs side by side; not with --sessions")
    parser.add_argument("--exit-code", action="store_true", help="exit 1 if anything differs")
    parser.add_argument("--audit", action="store_true", help="also show the holes that the change opens; exit 1 if any")
    add_masking_option(parser)
    add_session_options(parser)


def run(args: argparse.Namespace) -> int:
    if args.sessions or names_real_sessions(args.scenarios, has_a_ref=args.against is not None):
        from screens.cli.backtest import run_backtest

        return run_backtest(args)
    if args.against is None:
        raise InputError("name the other policy with --against REF, or real sessions with --sessions 7d")
    if args.app and not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise InputError("--app needs a terminal")
    if args.audit and (args.app or args.against == NO_POLICY):
        raise InputError("--audit compares two policies in a report, so it goes with neither --app nor `none`")
    options, results = options_from(args, track_files=True), list[tuple[Trace, Trace, Comparison]]()
    changed: set[str] = set()
    listed: list[ListedChange] = []
    scenarios = _scenarios(args.scenarios, args.project, may_be_none=args.audit)
    for scenario in scenarios:
        project = project_of(scenario, options)
        source = None if args.against == NO_POLICY else open_source(args.against, project)
        with workspace_for(scenario, options) as workspace:
            before, after, files = run_to_end(play_both(scenario, options, workspace, source, args.policy))
        before.secrets.learn_from(after.secrets)  # one side may print what only the other's settings call a secret
        after.secrets.learn_from(before.secrets)
        comparison = compare(before, after)
        # The machine may have been busy. Against no policy at all, the time is the hooks' own.
        if comparison.differs_in_time and source and before.containment.holds_network:
            with workspace_for(scenario, options) as workspace:
                before_again, after_again, _ = run_to_end(play_both(scenario, options, workspace, source, args.policy))
            comparison = comparison.with_times_that_recur_in(compare(before_again, after_again))
        results.append((before, after, after.secrets.masked(comparison) if args.mask else comparison))
        changed.update(files)
        own = [] if args.against == NO_POLICY else listed_changes(before, after)
        listed += [change for change in (after.secrets.masked(own) if args.mask else own) if change not in listed]
    openings = None
    if args.audit:
        from screens.cli.compare_audit import find_openings  # a plain comparison does without the audit

        openings = find_openings(scenarios if args.scenarios else [], options, args) if changed or listed else []
    comparisons = [comparison for _, _, comparison in results]
    policy_files = None if args.against == NO_POLICY else sorted(changed)
    report = CompareReport(comparisons, args.against, policy_files, listed, openings)
    if args.app:
        from screens.app.application import launch  # textual takes 0.2 s to import
        from screens.app.views.comparison import ComparisonScreen

        launch(lambda _: ComparisonScreen(results, args.against), "hooksim compare without --app")
    elif args.format == "markdown":
        from screens.exports.comparison import comparison_as_markdown

        sys.stdout.write(comparison_as_markdown(report))
    else:
        from screens.reports.comparison import print_comparison

        print_comparison(report)
    differs = bool(listed) or any(comparison.differences for comparison in comparisons)
    is_unknown = any(comparison.has_unplayed for comparison in comparisons)
    return int((args.audit and (bool(openings) or is_unknown)) or (args.exit_code and (differs or is_unknown)))


def _scenarios(names: list[str], project: Path | None, may_be_none: bool = False) -> list[Scenario]:
    files = [] if names else suite_in((project or find_project(Path.cwd())) / PROJECT_FOLDER)
    for name in names:
        is_suite = os.path.isdir(name) and not os.path.isfile(Path(name) / "scenario.yaml")
        files += (is_suite and suite_in(Path(name))) or [find_scenario(name, project)]
    if not files and may_be_none:
        return [Scenario(name="An empty session", steps=[])]
    if not files:
        raise InputError(f"name a scenario, or put some in {PROJECT_FOLDER}")
    return [import_transcript(file).scenario if file.suffix == ".jsonl" else load_scenario(file) for file in files]

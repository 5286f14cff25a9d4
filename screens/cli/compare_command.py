"""hooksim compare"""

import argparse
import os
import sys
from pathlib import Path

from msgspec.structs import replace

from screens.cli.arguments import add_masking_option, add_session_options, options_from
from screens.cli.running import run_to_end, workspace_for
from screens.library import PROJECT_FOLDER, find_scenario, of_project, scenarios_in
from simulator.analysis.comparison import Comparison, compare
from simulator.common.errors import InputError
from simulator.compare import Swapped, open_source, swap_policy
from simulator.scenario.load import load_scenario
from simulator.scenario.scenario import Scenario
from simulator.session.fixture import project_of
from simulator.session.options import Options
from simulator.session.player import play
from simulator.sessions import import_transcript
from simulator.trace.trace import Trace

NO_POLICY = "none"


def configure(parser: argparse.ArgumentParser) -> None:
    about = f"files, folders or names of scenarios, or .jsonl transcripts (default: {PROJECT_FOLDER})"
    parser.add_argument("scenarios", nargs="*", metavar="SCENARIO", help=about)
    parser.add_argument("--against", required=True, metavar="REF", help="a git revision, a project's folder, or none")
    parser.add_argument(
        "--policy", action="append", default=[], metavar="PATH", help="one more file or folder to take from REF"
    )
    shown = parser.add_mutually_exclusive_group()
    shown.add_argument("--format", choices=("text", "markdown"), default="text", help="markdown is for a pull request")
    shown.add_argument("--app", action="store_true", help="show the two runs side by side")
    parser.add_argument("--exit-code", action="store_true", help="exit 1 if anything differs")
    add_masking_option(parser)
    add_session_options(parser)


def run(args: argparse.Namespace) -> int:
    if args.app and not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise InputError("--app needs a terminal")
    options, results = options_from(args), list[tuple[Trace, Trace, Comparison]]()
    changed: set[str] = set()
    for scenario in _scenarios(args.scenarios, args.project):
        before, after, files = _play_both(scenario, options, args.against, args.policy)
        before.secrets.learn_from(after.secrets)  # one side may print what only the other's settings call a secret
        after.secrets.learn_from(before.secrets)
        comparison = compare(before, after)
        results.append((before, after, after.secrets.masked(comparison) if args.mask else comparison))
        changed.update(files)
    comparisons = [comparison for _, _, comparison in results]
    policy_files = None if args.against == NO_POLICY else sorted(changed)
    if args.app:
        from screens.app.application import launch  # textual takes 0.2 s to import
        from screens.app.views.comparison import ComparisonScreen

        launch(lambda _: ComparisonScreen(results, args.against), "hooksim compare without --app")
    elif args.format == "markdown":
        from screens.exports.comparison import comparison_as_markdown

        sys.stdout.write(comparison_as_markdown(comparisons, args.against, policy_files))
    else:
        from screens.reports.comparison import print_comparison

        print_comparison(comparisons, args.against, policy_files)
    return int(args.exit_code and any(comparison.differences for comparison in comparisons))


def _scenarios(names: list[str], project: Path | None) -> list[Scenario]:
    files = [] if names else of_project(project)
    for name in names:
        is_suite = os.path.isdir(name) and not os.path.isfile(Path(name) / "scenario.yaml")
        files += (is_suite and scenarios_in(Path(name))) or [find_scenario(name, project)]
    if not files:
        raise InputError(f"name a scenario, or put some in {PROJECT_FOLDER}")
    return [import_transcript(file).scenario if file.suffix == ".jsonl" else load_scenario(file) for file in files]


def _play_both(scenario: Scenario, options: Options, against: str, also: list[str]) -> tuple[Trace, Trace, list[str]]:
    """One after the other in the same workspace, so that the two see the same paths."""
    project = project_of(scenario, options)
    source = None if against == NO_POLICY else open_source(against, project)
    paths = [os.path.relpath(Path(project or "/", path), project or "/") for path in also]
    with workspace_for(scenario, options) as workspace:
        other = Swapped(scenario, replace(options, policy=False), [])
        if source:
            other = swap_policy(scenario, options, workspace, source, paths)
        before = run_to_end(play(other.scenario, other.options, workspace))
        workspace.reset()
        return before, run_to_end(play(scenario, options, workspace)), other.changed

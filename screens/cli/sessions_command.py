"""hooksim sessions"""

import argparse
import json
import sys
from pathlib import Path

from screens import collector
from screens.cli.arguments import add_masking_option, add_source_options, options_from
from screens.cli.progress import progress_bar
from screens.text import visible
from simulator.common.errors import InputError
from simulator.configuration.configuration import load_configuration
from simulator.session.inspection import places_of
from simulator.sessions.recent import projects_folder, transcripts_of, transcripts_under
from simulator.sessions.survey import masked, start_of, survey, transcripts_at


def configure(parser: argparse.ArgumentParser) -> None:
    about = "transcripts, or folders of them (default: this project's sessions)"
    parser.add_argument("paths", nargs="*", type=Path, metavar="PATH", help=about)
    parser.add_argument("--all", action="store_true", help="the sessions of every project")
    parser.add_argument("--since", default="all", metavar="PERIOD", help="such as 7d, 12h or 2026-03-01")
    shown = parser.add_mutually_exclusive_group()
    shown.add_argument("--format", choices=("text", "json"), default="text")
    shown.add_argument("--json", dest="format", action="store_const", const="json", help="short for --format json")
    shown.add_argument("--app", action="store_true", help="show the table in the app, with a jump to each worst run")
    add_masking_option(parser)
    add_source_options(parser)


def run(args: argparse.Namespace) -> int:
    if args.all and args.paths:
        raise InputError("give --all or some paths, not both")
    if args.app and not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise InputError("--app needs a terminal")
    collector.collect_seldom()
    options, since = options_from(args), start_of(args.since)
    today = load_configuration(places_of(options))
    project = today.places.project
    if args.paths:
        dated = transcripts_at(args.paths)
    else:
        dated = transcripts_under(projects_folder()) if args.all else transcripts_of(project)
    with progress_bar("Reading sessions") as progress:
        found = survey([file for modified, file in dated if modified >= since], today, since, progress)
    found = masked(found, today) if args.mask else found
    for problem in found.unreadable:
        print(visible(f"hooksim: left out {problem}"), file=sys.stderr)
    if args.paths and not (found.sessions or since) and all(path.is_file() for path in args.paths):
        raise InputError("this is not a Claude Code transcript, or nothing was said in it", args.paths[0])
    if args.format == "json":
        from screens.reports.sessions import survey_as_json

        print(json.dumps(survey_as_json(found), indent=2))
    elif not found.sessions:
        where = "there" if args.all or args.paths else f"of {project}"
        print(visible(f"Claude Code has kept no session {where}{' from that period' if since else ''}."))
    elif args.app:
        from screens.app.application import launch  # textual takes 0.2 s to import
        from screens.app.opener import Opener, Opening
        from screens.cli.containing import prepare_containment

        prepare_containment(options)  # a session may be replayed
        launch(Opener(Opening(found, options)).first_screen, "hooksim sessions without --app")
    else:
        from screens.reports.sessions import print_survey

        print_survey(found)
    return 0

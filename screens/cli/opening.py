"""Opens the app on what the command line names."""

import argparse
import sys
from pathlib import Path

from screens import collector
from screens.app.model.real_session import RealSession
from screens.cli import COMMANDS
from screens.cli.arguments import options_from
from screens.cli.containing import prepare_containment
from screens.cli.records import transcript_named
from screens.library import find_scenario
from screens.text import visible
from simulator.common.errors import InputError
from simulator.common.systems import refuse_on_windows
from simulator.common.wording import nearest, suggestion
from simulator.scenario.load import load_scenario
from simulator.scenario.scenario import Scenario
from simulator.scenario.steps import walk
from simulator.trace.file import is_trace


def open_app(args: argparse.Namespace) -> int:
    subject = _subject(args)
    if isinstance(subject, Scenario):
        refuse_on_windows()
    collector.hold()
    options = options_from(args, shared_only=args.shared_only, track_files=True)
    prepare_containment(options)
    from screens.app.application import launch  # bad input is refused without waiting for textual
    from screens.app.opener import Opener, Opening

    opener = Opener(Opening(subject, options, args.trust, args.present, args.at))
    instead = "`hooksim export TRACE -o FILE`" if isinstance(subject, Path) else "`hooksim run SCENARIO`"
    instead = "`hooksim run SESSION`, or `hooksim sessions`" if isinstance(subject, RealSession) else instead
    try:
        launch(opener.first_screen, instead)
    finally:
        collector.release()
        for root in opener.kept:
            print(f"The workspace is kept at {visible(str(root))}", file=sys.stderr)
    return 0


def _subject(args: argparse.Namespace) -> Scenario | RealSession | Path | None:
    transcript = transcript_named(args.scenario or "", args.debug_log if args.scenario or not args.follow else None)
    if args.follow and (args.at or (args.scenario and not transcript)):
        raise InputError("--follow watches a real session, so it takes neither a scenario nor --at")
    if transcript or args.follow:
        return RealSession(transcript, args.debug_log, args.follow, args.at)
    if args.scenario is None:
        if args.at:
            raise InputError("--at needs a scenario")
        return None
    if is_trace(Path(args.scenario)):
        return Path(args.scenario)
    scenario = load_scenario(_find(args.scenario, args.project))
    paths = [item.place.path for item, _ in walk(scenario.steps)]
    if args.at and args.at not in paths:
        raise InputError(f"there is no step or call at {args.at}.{suggestion(args.at, paths[:1000])}", scenario.file)
    return scenario


def _find(name: str, project: Path | None) -> Path:
    try:
        return find_scenario(name, project)
    except InputError:
        if command := nearest(name, COMMANDS, cutoff=0.75):
            raise InputError(f"there is no such command or scenario. Did you mean `hooksim {command}`?", name) from None
        raise

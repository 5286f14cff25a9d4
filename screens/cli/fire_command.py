"""hooksim fire"""

import argparse
import json
import os
import re
import sys
from pathlib import Path
from typing import Any, get_args

from screens.cli.arguments import add_call_options, add_masking_option, add_session_options, options_from
from screens.cli.running import played
from screens.reports.fired import as_json, print_report
from screens.terminal import TerminalSequences
from simulator.common.errors import InputError
from simulator.common.events import EVENTS, Event
from simulator.common.javascript import Json
from simulator.common.modes import Mode
from simulator.configuration.configuration import load_configuration
from simulator.fire.fired import report_on
from simulator.fire.firing import FiringRequest, event_named, plan_firing
from simulator.session.inspection import places_of
from simulator.trace.entries import Terminal
from simulator.workspace.project import find_project


def configure(parser: argparse.ArgumentParser) -> None:
    exits = "It exits 0 whatever the hooks decide, or if there are none; and 1 if the event itself would not fire."
    parser.epilog = f"The events are {', '.join(EVENTS)}. {exits}"
    parser.add_argument("event", metavar="EVENT", help="such as PreToolUse")
    parser.add_argument("--json", action="store_true", help="print the payload and each hook's result as JSON")
    add_masking_option(parser)
    group = parser.add_argument_group("what the payload holds")
    add_call_options(group, "(or read, edited, changed)")
    group.add_argument("--output", metavar="TEXT", help="what the call gives back")
    group.add_argument("--prompt", metavar="TEXT", help="what the person types")
    group.add_argument("--reply", metavar="TEXT", help="what Claude says")
    group.add_argument("--match", metavar="VALUE", help="what matchers see, such as compact for SessionStart")
    group.add_argument(
        "--set",
        type=_assignment,
        action="append",
        default=[],
        metavar="KEY=VALUE",
        help="any field, such as stop_hook_active=true or tool_response.stdout=ok",
    )
    group.add_argument("--permission-mode", choices=get_args(Mode), metavar="MODE", help="such as acceptEdits")
    group.add_argument("--print", action="store_true", help="in print mode, as under `claude -p`")
    add_session_options(parser)


def run(args: argparse.Namespace) -> int:
    event, project = event_named(args.event), args.project or find_project(Path.cwd())
    try:
        firing, options = _firing(event, args, project), options_from(args, track_files=True)
        scenario, only = plan_firing(firing, project, load_configuration(places_of(options)).settings)
        with played(scenario, options, only) as trace:
            report = report_on(trace, only)
    except InputError as error:
        # A line of the session that was made up here would mean nothing to the reader.
        raise (InputError(error.cause) if error.file == Path(event.name) else error) from None
    report = trace.secrets.masked(report) if args.mask else report
    if args.json:
        sys.stdout.buffer.write(as_json(event.name, report))
    else:
        print_report(event.name, report, trace.workspace)
        if sys.stdout.isatty():
            terminal = TerminalSequences(sys.stdout.write)
            for entry in trace.of(Terminal):
                terminal.emit(entry.sequence)
            terminal.restore()
    return 0 if report.event else 1


def _firing(event: Event, args: argparse.Namespace, project: Path) -> FiringRequest:
    if re.search("[\ud800-\udfff]", json.dumps(vars(args), ensure_ascii=False, default=str)):
        raise InputError("an option holds text that is not UTF-8")
    tools = {name for name in (args.tool, args.match, "Bash" if args.bash is not None else None) if name}
    firing = FiringRequest(
        event=event,
        match=min(tools, default=None),
        file=args.file and _in_project(args.file, project),
        input=args.input | ({} if args.bash is None else {"command": args.bash}),
        output=args.output,
        prompt=args.prompt,
        reply=args.reply,
        session=({"permission_mode": args.permission_mode} if args.permission_mode else {})
        | ({"mode": "print"} if args.print else {}),
        overrides=_nested(args.set),
    )
    applies = dict.fromkeys(("bash", "tool", "input", "output"), firing.has_call)
    applies |= {"file": firing.has_call or event.name == "FileChanged", "match": bool(event.matches)}
    if stray := next((name for name, fits in applies.items() if getattr(args, name) and not fits), None):
        raise InputError(f"--{stray} does not apply to {event.name}. --set KEY=VALUE changes any field of its payload")
    if len(tools) > 1:
        raise InputError(f"one call cannot be both {' and '.join(sorted(tools))}")
    return firing


def _in_project(file: str, project: Path) -> str:
    """A relative path starts from this folder, if that is in the project."""
    start = Path.cwd() if Path.cwd().is_relative_to(project) else project
    path = Path(os.path.normpath(start / os.path.expanduser(file)))
    return str(path.relative_to(project) if path.is_relative_to(project) else path)


def _nested(assignments: list[tuple[str, Any]]) -> Json:
    fields: Json = {}
    for key, value in assignments:
        *parents, last = key.split(".")
        within = fields
        for parent in parents:
            if not isinstance(within := within.setdefault(parent, {}), dict):
                raise InputError(f"--set {key}: {parent} is set to something that has no fields")
        within[last] = value
    return fields


def _assignment(text: str) -> tuple[str, Any]:
    """The value is JSON if it can be, and else text."""
    key, equals, value = text.partition("=")
    if not (equals and all(key.split("."))):
        raise argparse.ArgumentTypeError(f"{text} is not of the form KEY=VALUE")
    try:
        return key, json.loads(value, parse_constant=str)
    except (ValueError, RecursionError):
        return key, value

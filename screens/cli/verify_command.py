"""hooksim verify"""

import argparse
import os
import re
import shutil
from collections import Counter
from pathlib import Path

from msgspec import to_builtins
from msgspec.structs import replace

from screens.cli.arguments import add_masking_option, add_source_options, options_from
from screens.cli.running import workspace_for
from screens.library import open_scenario
from screens.outputs import protect_inputs, refuse_to_replace
from screens.reports.verification import REALLY_RUN, Agreement, VerificationReport
from simulator.common.atomic import write_atomically
from simulator.common.errors import InputError
from simulator.scenario.scenario import Scenario
from simulator.trace.file import dump_trace
from simulator.trace.secrets import Secrets, texts_in
from simulator.verify.program import Program, find_program
from simulator.verify.sides import TIMEOUT, Unfinished, Unplayable, VerifyJob
from simulator.verify.verification import Verification, verify

_LOG = re.compile(r"(requests|stream)\.jsonl|(screens?|stderr)\.txt|start\.sh|terminal\.raw|debug\.log|mcp-\d+\.json")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        f"{REALLY_RUN} Exit 0 means that the two agree, 1 that they differ or that an expectation fails in Claude "
        "Code, and 2 that they could not be compared."
    )
    parser.add_argument("scenarios", nargs="+", metavar="SCENARIO", help="a file, or a bundled or project scenario")
    parser.add_argument("--claude", metavar="PATH", help="the program (default: claude, on PATH)")
    parser.add_argument(
        "--timeout", type=_seconds, default=TIMEOUT, metavar="SECONDS", help="for one session (default: %(default)s)"
    )
    parser.add_argument("--logs", type=Path, metavar="DIR", help="keep Claude Code's own logs and screens, unmasked")
    parser.add_argument("--save", type=Path, metavar="FILE", help="save Claude Code's side of one scenario as a trace")
    parser.add_argument(
        "--expectations-only", action="store_true", help="only judge the expectations, in Claude Code; compare nothing"
    )
    add_masking_option(parser)
    add_source_options(parser)


def run(args: argparse.Namespace) -> int:
    scenarios = [open_scenario(name, args.project) for name in args.scenarios]
    if args.save:
        if len(scenarios) > 1:
            raise InputError("--save keeps one trace, so it takes one scenario")
        protect_inputs(args.save, options_from(args), scenarios[0])
    if args.logs and os.path.isdir(args.logs):
        for file in (file for pattern in ("*", "[0-9]*/*") for file in args.logs.glob(pattern)):
            for scenario in scenarios if _LOG.fullmatch(file.name) else ():
                protect_inputs(file, options_from(args), scenario)
    program = find_program(args.claude, os.environ.get("PATH", os.defpath))
    if args.save:
        refuse_to_replace(args.save, [(program.file, "Claude Code's program")])
    if any(scenario.session.mode == "interactive" for scenario in scenarios) and not shutil.which("tmux"):
        raise InputError("verify needs tmux to play an interactive session. Install it, as with `apt install tmux`")
    report = VerificationReport(program, compares=not args.expectations_only)
    outcomes = Counter(_verify(scenario, number, program, report, args) for number, scenario in enumerate(scenarios, 1))
    report.conclude(outcomes)
    if outcomes["differs"] or outcomes["fails"]:
        return 1
    if args.expectations_only:  # a test that was not played has not passed
        return 0 if outcomes["passes"] == len(scenarios) else 2
    return 0 if outcomes["agrees"] and not outcomes["unfinished"] else 2


def _verify(
    scenario: Scenario, number: int, program: Program, report: VerificationReport, args: argparse.Namespace
) -> Agreement:
    options = replace(options_from(args), containment="uncontained")  # both sides run inside the seal
    logs = args.logs / str(number) if args.logs and len(args.scenarios) > 1 else args.logs
    secrets = Secrets(lambda: "\n".join(texts_in(scenario.as_data())))
    try:
        with workspace_for(scenario, options) as workspace, report.playing(scenario.name):
            job = VerifyJob(scenario, options, workspace, program, args.timeout, logs, keeps_trace=bool(args.save))
            result, trace = verify(job, secrets, compares=not args.expectations_only)
    except (Unplayable, Unfinished) as obstacle:
        outcome: Agreement = "unplayable" if isinstance(obstacle, Unplayable) else "unfinished"
        report.not_compared(scenario.name, outcome, secrets.mask(str(obstacle)) if args.mask else str(obstacle))
        return outcome
    for text in texts_in(to_builtins(result)):
        secrets.learn_assignments(text)
    outcome = _outcome_of(result, args.expectations_only)
    report.compared(scenario.name, outcome, secrets.masked(result) if args.mask else result)
    if trace:
        write_atomically(args.save, dump_trace(trace, args.mask))
        report.saved(args.save)
    return outcome


def _outcome_of(result: Verification, expectations_only: bool) -> Agreement:
    checks = result.judged.checks
    if result.differences:
        return "differs"
    if not all(check.passed for check in checks):
        return "fails"
    if expectations_only:
        return "passes" if checks and not result.judged.unknown else "fails"
    return "agrees"


def _seconds(text: str) -> float:
    if not text.replace(".", "", 1).isdecimal() or not 0 < float(text) <= 86_400:
        raise argparse.ArgumentTypeError(f"{text} is not a number of seconds, above 0 and at most a day")
    return float(text)

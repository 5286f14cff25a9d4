"""hooksim audit"""

import argparse
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from screens.cli.arguments import add_call_options, add_masking_option, add_session_options, options_from
from screens.cli.progress import progress_line
from screens.cli.running import run_to_end, workspace_for
from screens.library import PROJECT_FOLDER, open_scenario, suite_in
from screens.outputs import protect_inputs
from screens.text import visible
from simulator.audit.acceptance import read_acceptance
from simulator.audit.auditor import Auditor
from simulator.audit.candidates import Candidate, file_call, from_test, plain_setup, setup_of
from simulator.audit.records import Audit
from simulator.audit.saving import holes_as_scenario, savable
from simulator.audit.variant import Variant
from simulator.common.atomic import write_atomically
from simulator.common.errors import InputError
from simulator.common.wording import count
from simulator.configuration.configuration import load_configuration
from simulator.scenario.load import load_scenario
from simulator.scenario.parts import PROJECT
from simulator.scenario.scenario import Scenario
from simulator.scenario.stock.calls import EXAMPLE_KEY
from simulator.session.fixture import project_of
from simulator.session.inspection import places_of
from simulator.session.options import Options
from simulator.tools.catalog import is_a_tool, tool_named
from simulator.trace.secrets import Secrets, masked_by
from simulator.workspace.project import find_project


class AuditPlan(NamedTuple):
    """One policy, and the calls that its tests expect it to deny."""

    setup: Scenario
    tests: list[Scenario]

    @property
    def candidates(self) -> list[Candidate]:
        return [candidate for test in self.tests for candidate in from_test(test)]


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "No command is ever run. It exits 1 for a hole, or if a guard gave no verdict, "
        "and 2 if the policy refuses nothing, so that an empty audit never looks like a pass."
    )
    about = f"audit these scenarios' policies (default: this project's, with the tests in {PROJECT_FOLDER})"
    parser.add_argument("scenarios", nargs="*", metavar="SCENARIO", help=about)
    parser.add_argument("--all", action="store_true", help="try every spelling of every deed, however long it takes")
    parser.add_argument("--format", choices=("text", "json", "markdown"), default="text", help="how to print it")
    parser.add_argument("--json", dest="format", action="store_const", const="json", help="short for --format json")
    parser.add_argument("--save", type=Path, metavar="FILE", help="write the holes as a scenario")
    about = "silence a kind of hole, or a call such as 'Bash(find *)'; repeat it"
    parser.add_argument("--accept", "--ignore", action="append", default=[], metavar="HOLE", help=about)
    add_masking_option(parser)
    add_call_options(parser.add_argument_group("to audit one call"), "(or read, edited), from the project")
    add_session_options(parser)


def run(args: argparse.Namespace) -> int:
    options, audit = options_from(args), Audit()
    listed = (text for given in args.accept for text in ([given] if "(" in given else given.split(",")))
    accepted = [read_acceptance(text.strip()) for text in listed]
    named = [open_scenario(name, options.project) for name in args.scenarios]
    project = (project_of(named[0], options) if named else None) or options.project or find_project(Path.cwd())
    given = _given_call(args, project)
    plans = plans_for(named, options, with_tests=not given)
    for scenario in (scenario for plan in plans for scenario in (plan.setup, *plan.tests)) if args.save else ():
        protect_inputs(args.save, options, scenario)
    secrets = []
    for setup, candidates in ((plan.setup, plan.candidates) for plan in plans):
        with workspace_for(setup, options) as workspace, progress_line("Trying") as progress:
            auditor = Auditor(options, workspace, audit, accepted, args.all, progress=progress)
            run_to_end(auditor.run(setup, [Candidate(given, "given")] if given else candidates, explores=not given))
        secrets += auditor.secrets
    if args.save:
        _save(audit, args.save, secrets if args.mask else [])
    code = 1 if audit.holes() or audit.unknowns() else 0 if audit.deeds else 2
    _print(masked_by(secrets, audit) if args.mask else audit, args, project)
    return code


def plans_for(named: Sequence[Scenario], options: Options, with_tests: bool = True) -> list[AuditPlan]:
    """With none named, the project's own tests are taken, less those that bring a policy of their own."""
    if named:
        return [AuditPlan(setup_of(scenario), [scenario]) for scenario in named]
    project = options.project or find_project(Path.cwd())
    tests = map(load_scenario, suite_in(project / PROJECT_FOLDER) if with_tests else ())
    own = [test for test in tests if test.project != "none" and project_of(test, options) == project]
    return [AuditPlan(plain_setup(project, load_configuration(places_of(options))), own)]


def _given_call(args: argparse.Namespace, project: Path) -> Variant | None:
    tool = args.tool or ("Bash" if args.bash is not None else "Write" if args.file else None)
    if tool is None:
        if args.input:
            raise InputError("--input needs --tool")
        return None
    if not is_a_tool(tool):
        raise InputError(f"Claude Code has no tool named {tool}")
    if args.bash is not None and (tool != "Bash" or not args.bash.strip()):
        raise InputError("--bash needs a command, and goes with no other tool")
    if args.file and not tool_named(tool).takes_a_file:
        raise InputError(f"--file does not apply to {tool}")
    stock = {"command": args.bash} if args.bash else file_call(tool, args.file).input if args.file else {}
    given = stock | args.input
    if faults := tool_named(tool).faults_in(given):
        raise InputError(f"this is no call of {tool}: {'; '.join(faults)}")
    if re.search("[\0\ud800-\udfff]", "".join(map(str, given.values()))):
        raise InputError("the call holds a NUL, or text that is not UTF-8")
    if (key := tool_named(tool).path_key) in given and not given[key].startswith(("~/", PROJECT)):
        path = project / given[key]
        given[key] = f"{PROJECT}/{path.relative_to(project)}" if path.is_relative_to(project) else str(path)
    return Variant(tool, given)


def _save(audit: Audit, file: Path, secrets: list[Secrets]) -> None:
    if holes := savable(audit):
        # Without the audit's own key, no guard on keys could ever close these holes.
        parts = holes_as_scenario(audit, file).split(EXAMPLE_KEY)
        write_atomically(file, EXAMPLE_KEY.join(masked_by(secrets, parts)))
    said = f"Saved {count(len(holes), 'hole')} in {file}" if holes else f"With no hole, {file} is not written."
    if others := len(audit.holes()) - len(holes):
        said += (
            f", but not {others:,} that need a test's own `env`. To save those, name that test: `hooksim audit NAME`."
        )
    print(visible(said), file=sys.stderr)


def _print(audit: Audit, args: argparse.Namespace, project: Path) -> None:
    if args.format == "text":
        from screens.reports.audit import print_audit  # the other formats do without rich

        print_audit(audit, is_saved=bool(args.save))
    else:
        from screens.exports.audit import audit_as_json, audit_as_markdown

        sys.stdout.write(audit_as_json(audit, str(project)) if args.format == "json" else audit_as_markdown(audit))

"""hooksim compare --audit"""

import argparse
from collections.abc import Sequence

from screens.cli.audit_command import AuditPlan, plans_for
from screens.cli.progress import progress_line
from screens.cli.running import run_to_end, workspace_for
from simulator.audit.auditor import Auditor
from simulator.audit.change import OpenedHole, openings_in
from simulator.compare.sources import open_source
from simulator.compare.swap import swap_policy
from simulator.scenario.scenario import Scenario
from simulator.session.fixture import project_of
from simulator.session.options import Options
from simulator.trace.secrets import masked_by


def find_openings(named: Sequence[Scenario], options: Options, args: argparse.Namespace) -> list[OpenedHole]:
    found = (opening for plan in plans_for(named, options) for opening in _under(plan, options, args))
    return list({opening.retry.call.key: opening for opening in found}.values())


def _under(plan: AuditPlan, options: Options, args: argparse.Namespace) -> list[OpenedHole]:
    source = open_source(args.against, project_of(plan.setup, options))
    with workspace_for(plan.setup, options) as workspace, progress_line("Trying") as progress:

        def swap(scenario: Scenario, options: Options) -> tuple[Scenario, Options]:
            other = swap_policy(scenario, options, workspace, source, args.policy)
            return other.scenario, other.options

        before = Auditor(options, workspace, is_thorough=True, is_compared=True, progress=progress, prepare=swap)
        audit = run_to_end(before.run(plan.setup, plan.candidates))
        workspace.reset()
        now = Auditor(options, workspace)
        openings = run_to_end(openings_in(audit, now))
    return masked_by([*before.secrets, *now.secrets], openings) if args.mask else openings

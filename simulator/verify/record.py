"""For maintainers: records what a release of Claude Code does with each case. `make record` runs it."""

import argparse
import os
import re
import subprocess
import sys
from pathlib import Path

from msgspec.structs import replace

from simulator.common import version
from simulator.common.atomic import write_atomically
from simulator.common.errors import InputError
from simulator.common.wording import count, one_line
from simulator.scenario.load import load_scenario
from simulator.scenario.scenario import bind
from simulator.session.options import Options
from simulator.session.player import open_workspace
from simulator.verify.comparison import compare
from simulator.verify.observation import Observation, normalized
from simulator.verify.playable import playable
from simulator.verify.program import Program, find_program
from simulator.verify.recording import CASE_PATH, abridged, dump_recording, read_recording
from simulator.verify.results import adopt_real_results
from simulator.verify.sides import Unfinished, Unplayable, VerifyJob, play_real

_PACKAGE = "@anthropic-ai/claude-code"


def install_release(release: str) -> Path:
    """Its `claude`, from npm unless the cache has it. Nothing of it runs here, not even its install script."""
    if not re.fullmatch(r"\d+\.\d+\.\d+[\w.-]*", release):
        raise InputError(f"{release} is not the number of a release, such as {version.CLAUDE_CODE}")
    folder = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "hooksim-conformance" / release
    program = folder / "node_modules/.bin/claude"
    if not program.exists():
        command = ["npm", "install", "--loglevel=error", "--ignore-scripts", "--prefix", str(folder)]
        try:
            subprocess.run([*command, f"{_PACKAGE}@{release}"], check=True, stdout=sys.stderr)
        except (OSError, subprocess.CalledProcessError) as error:
            raise InputError(f"npm could not install Claude Code {release}: {error}") from None
    return program


def record(case: Path, program: Program, runs: int, logs: Path | None) -> list[str]:
    """Writes CASE.json, and says how it differs from the recording that it replaces."""
    first, *others = (_observe(case, program, logs) for _ in range(runs))
    for other in others:
        for difference in compare(first, other, with_suggestions=True):
            raise Unplayable(f"it is not repeatable. {difference.subject}: one run {difference.real}")
    file = case.with_suffix(".json")
    changes = compare(first, read_recording(case), with_suggestions=True) if file.exists() else []
    write_atomically(file, dump_recording(first, program.version))
    return [f"{c.subject}: it now {one_line(c.real, 300)}; the old one {one_line(c.simulated, 300)}" for c in changes]


def _observe(case: Path, program: Program, logs: Path | None) -> Observation:
    written, options = load_scenario(case), Options(containment="uncontained")
    scenario, _ = playable(written, options)
    with open_workspace(written, options) as workspace:
        job = VerifyJob(bind(scenario, str(workspace.root)), options, workspace, program)
        session = play_real(replace(job, keep_logs_in=logs / case.stem if logs else None))
        for surprise in adopt_real_results(job.scenario, session):
            if not surprise.in_files:
                raise Unplayable(f"line {surprise.line} must script that {surprise.call} {surprise.real}")
        return abridged(normalized(session.seen, workspace))


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="python -m simulator.verify.record", description=__doc__)
    parser.add_argument("paths", nargs="+", type=Path, metavar="CASE", help="a case's .yaml file, or a folder of them")
    parser.add_argument("--version", default=version.CLAUDE_CODE, help="the release on npm (default: %(default)s)")
    parser.add_argument("--runs", type=int, choices=range(1, 10), default=2, help="how many must agree (default: 2)")
    parser.add_argument("--logs", type=Path, metavar="DIR", help="keep each case's debug log, requests and screens")
    args = parser.parse_args(argv)
    cases = [case for path in args.paths for case in (sorted(path.rglob("*.yaml")) if path.is_dir() else [path])]
    try:
        program = find_program(str(install_release(args.version)), CASE_PATH)
    except InputError as error:
        parser.exit(2, f"{error}\n")
    changed = failed = 0
    for case in cases:
        try:
            changes = record(case, program, args.runs, args.logs)
        except (InputError, Unplayable, Unfinished) as error:
            failed += 1
            print(f"{case}: not recorded: {error}", flush=True)
        else:
            changed += bool(changes)
            print(f"{case}: recorded" + (", with changes" if changes else ""), *changes, sep="\n    ", flush=True)
    recorded = count(len(cases) - failed, "case")
    print(f"{recorded} recorded with Claude Code {program.version}; {changed} changed, {failed} not recorded")
    return int(failed > 0 or not cases)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

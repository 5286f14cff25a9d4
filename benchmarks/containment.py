"""Times what containment adds to a run and to a hook: `hooksim run` by default, against the same with --uncontained.

python -m benchmarks.containment
"""

import json
from functools import partial
from pathlib import Path

from benchmarks.timing import HOOKSIM, cost_of, in_turn, make_project, scratch_folder

MANY_CALLS = 200
HOOKS_IN_A_CALL = 2


def seconds_added(project: Path, calls: int, rounds: int) -> float:
    scenario = project / f"{calls}.json"
    steps = [{"user": "go"}, *({"tools": [{"Bash": f"echo {number}"}]} for number in range(calls))]
    scenario.write_text(json.dumps({"steps": steps}))
    command = [HOOKSIM, "run", str(scenario), "--json"]
    jobs = (partial(cost_of, [*command, *flags], project) for flags in ([], ["--uncontained"]))
    contained, uncontained = in_turn(rounds, *jobs)
    print(f"{calls:>3} calls: {contained.seconds:.3f} s contained, {uncontained.seconds:.3f} s uncontained")
    return contained.seconds - uncontained.seconds


def main() -> None:
    with scratch_folder() as scratch:
        project = make_project(scratch / "project")
        to_a_run = seconds_added(project, 1, rounds=40)
        to_many = seconds_added(project, MANY_CALLS, rounds=10)
    to_a_hook = (to_many - to_a_run) / ((MANY_CALLS - 1) * HOOKS_IN_A_CALL)
    print(f"containment adds {to_a_run * 1000:.0f} ms to a run, and {to_a_hook * 1000:.2f} ms to a hook")


if __name__ == "__main__":
    main()

"""A shell command that starts one hook run again."""

import json
import shlex

from simulator.common.javascript import Json
from simulator.trace.hooks import Launch


def reproduction(launch: Launch, payload: Json, entrance: list[str]) -> str:
    """It runs in the workspace, or not at all: once that is gone, the `cd` fails."""
    variables = (f"{name}={value}" for name, value in launch.env.items())
    feed = shlex.join(["printf", r"%s\n", json.dumps(payload, separators=(",", ":"))])
    hook = shlex.join(["env", *variables, *launch.argv])
    command = f'(cd {shlex.quote(launch.cwd)} && {feed} | {hook}; echo "exit $?")'
    return shlex.join([*entrance, "sh", "-c", command]) if entrance else command

"""A shell command that starts one hook run again."""

import json
import shlex

from simulator.javascript import Json
from simulator.trace.hooks import Launch


def reproduction(launch: Launch, payload: Json) -> str:
    """It runs in the workspace, or not at all: once that is gone, the `cd` fails."""
    variables = (f"{name}={value}" for name, value in launch.env.items())
    feed = shlex.join(["printf", r"%s\n", json.dumps(payload, separators=(",", ":"))])
    return f'(cd {shlex.quote(launch.cwd)} && {feed} | {shlex.join(["env", *variables, *launch.argv])}; echo "exit $?")'

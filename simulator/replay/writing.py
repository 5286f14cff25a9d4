"""An imported scenario as the bytes of its file."""

import json

from simulator.javascript import Json
from simulator.replay.lines import Progress
from simulator.scenario.save import to_yaml

_STEPS_AT_A_TIME = 50  # YAML's writer holds a node for every value that it is given


def scenario_file(data: Json, progress: Progress | None = None, as_json: bool = False) -> bytes:
    if as_json:
        return json.dumps(data, indent=1).encode() + b"\n"
    steps, head = data["steps"], to_yaml({key: value for key, value in data.items() if key != "steps"})
    parts = [f"{head}steps:\n".encode()]
    for start in range(0, len(steps), _STEPS_AT_A_TIME):
        parts.append(
            to_yaml({"steps": steps[start : start + _STEPS_AT_A_TIME]})
            .partition("\n")[2]
            .removesuffix("...\n")
            .encode()
        )
        if progress:
            progress(start, len(steps))
    return b"".join(parts)

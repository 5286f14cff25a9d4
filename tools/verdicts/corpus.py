"""Draws calls from the grammar in commands.yaml."""

import re
from pathlib import Path
from random import Random

import msgspec

from simulator.common.javascript import Json

_GRAMMAR = msgspec.yaml.decode(Path(__file__).with_name("commands.yaml").read_bytes(), type=dict[str, list[str]])
FILE_TOOLS = ("Read", "Edit", "Write")


def draw(name: str, count: int, random: Random) -> list[str]:
    """That many different texts, or as many as come up in twenty times as many tries."""

    def expand(name: str) -> str:
        return re.sub(r"«(\w+)»", lambda slot: expand(slot[1]), random.choice(_GRAMMAR[name]))

    found: dict[str, None] = {}
    for _ in range(20 * count):
        if len(found) < count:
            found[expand(name).strip()] = None
    return list(found)


def input_for(tool: str, subject: str) -> Json:
    """Every file of the setting holds an `a`, and still does after these."""
    inputs: dict[str, Json] = {
        "Bash": {"command": subject},
        "PowerShell": {"command": subject},
        "Read": {"file_path": subject},
        "Edit": {"file_path": subject, "old_string": "a", "new_string": "aa", "replace_all": True},
        "Write": {"file_path": subject, "content": "a\n"},
    }
    return inputs[tool]

import json

import pytest

from tests.support import on, played

HOSTILE = (
    '</script></template><script>window.ran=1</script><img src=x onerror="window.ran=1"><!-- '
    "``` **b** [a](b) @all \x1b[2J"
)


@pytest.fixture
def hostile():
    """A trace with markup wherever outside text goes, and that text as it should be shown."""
    hooks = on("PreToolUse", "cat said >&2; exit 2", matcher="Bash") | on("SessionStart", "echo For Claude alone")
    hooks["PreToolUse"] += on("PreToolUse", "true", matcher="Edit")["PreToolUse"]
    scenario = {
        "name": HOSTILE,
        "description": HOSTILE,
        "project": "none",
        "files": {".claude/settings.json": {"hooks": hooks}, "said": HOSTILE},
        "steps": [
            {"user": HOSTILE, "caption": HOSTILE},
            {"claude": f"{HOSTILE}\n# Two", "tools": [{"Bash": HOSTILE, "caption": f'" {HOSTILE}'}]},
        ],
    }
    return played(json.dumps(scenario)), HOSTILE.replace("\x1b", "␛")

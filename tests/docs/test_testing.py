"""docs/testing.md, followed from top to bottom in a new repository."""

import os
import re
import subprocess
from pathlib import Path

from simulator.scenario.expectation import Expectation
from tests.support import HOOKSIM, ROOT, scenario_from, write_files

PAGE = (ROOT / "docs/testing.md").read_text()


def test_every_command_works_as_typed(tmp_path):
    subprocess.run(["git", "init", "-q"], cwd=tmp_path, check=True)
    env = os.environ | {"PATH": f"{Path(HOOKSIM).parent}{os.pathsep}{os.environ['PATH']}"}
    for file, language, text in re.findall(r"(?:Save this as `(\S+)`:\n\n)?```(\w+)\n(.*?)```", PAGE, re.DOTALL):
        if file:
            write_files(tmp_path, {file: text})
        elif language == "yaml":
            scenario_from(text)
        elif language == "sh":
            done = subprocess.run(["sh", "-ec", text], cwd=tmp_path, env=env, capture_output=True, text=True)
            assert done.returncode == 0, text + done.stdout + done.stderr
    assert "git push origin +main" in (tmp_path / "reports/hooks.xml").read_text()


def test_every_kind_of_expectation_is_described():
    assert [key for key in Expectation.model_fields if f"`{key}`" not in PAGE] == []

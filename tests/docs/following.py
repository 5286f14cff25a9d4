"""Follows a page of the manual as a reader would."""

import os
import re
import shlex
import subprocess
from pathlib import Path

from screens.cli import APP, COMMANDS, build_parser
from screens.cli.records import transcript_named
from screens.library import find_scenario
from tests.support import HOOKSIM, scenario_from
from tools.guide_files import save_files_of


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(), re.DOTALL)


def follow(page, project):
    """Saves the page's files, and types its hooksim commands in order. Gives back all that they printed."""
    save_files_of(page, project)
    for text in blocks(page, "yaml"):
        scenario_from(text)
    lines = [line for block in blocks(page, "sh") for line in block.splitlines() if line.startswith("hooksim")]
    assert lines
    return "".join(_type(line, project) for line in lines)


def _type(line, project):
    """A command must exit 0, unless its comment says that it exits 1. One that opens the app is only parsed."""
    words = shlex.split(line, comments=True)[1:]
    if words[0] not in COMMANDS:
        name = build_parser(APP).parse_args(words).scenario
        assert not name or transcript_named(name) or find_scenario(name, project), line
        return ""
    if "--app" in words:
        build_parser(words[0]).parse_args(words[1:])
        return ""
    env = os.environ | {"PATH": f"{Path(HOOKSIM).parent}{os.pathsep}{os.environ['PATH']}"}
    done = subprocess.run(line, shell=True, cwd=project, env=env, capture_output=True, text=True)
    assert done.returncode == int(line.endswith("exits 1")), line + done.stdout + done.stderr
    return done.stdout

"""What tests share: playing a scenario from its text, and running the installed command."""

import asyncio
import json
import os
import subprocess
import sys
import textwrap
from pathlib import Path

from simulator.scenario.load import parse_scenario
from simulator.session.options import Options
from simulator.session.player import open_workspace, play

ROOT = Path(__file__).resolve().parents[2]
HOOKSIM = str(Path(sys.executable).with_name("hooksim"))


def scenario_from(text):
    return parse_scenario(textwrap.dedent(text), Path("scenario.yaml"))


async def play_async(text, driver=None, **options):
    scenario, options = scenario_from(text), Options(**options)
    with open_workspace(scenario, options) as workspace:
        return await play(scenario, options, workspace, driver)


def played(text, driver=None, **options):
    """The trace of a scenario. Give it `project: none`, or a `project` option."""
    return asyncio.run(play_async(text, driver, **options))


def hooksim(*args, cwd, **more):
    command = [HOOKSIM, *map(str, args)]
    return subprocess.run(
        command, cwd=cwd, capture_output=True, text=True, stdin=subprocess.DEVNULL, timeout=300, **more
    )


def write_files(folder, files):
    """A mapping is written as JSON, and text that starts with #! is executable."""
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        text = textwrap.dedent(content).lstrip("\n") if isinstance(content, str) else json.dumps(content, indent=2)
        path.write_text(text)
        if text.startswith("#!"):
            path.chmod(0o755)
    return folder


def contents_of(folder, but=None):
    """The mode and content of everything under a folder."""

    def content(path):
        return os.readlink(path) if path.is_symlink() else path.read_bytes() if path.is_file() else None

    paths = (path for path in folder.rglob("*") if not (but and path.is_relative_to(but)))
    return {str(path.relative_to(folder)): (path.lstat().st_mode, content(path)) for path in paths}


def on(event, *commands, matcher=None, **fields):
    """A `hooks` block for one event."""
    group = {"hooks": [{"type": "command", "command": command, **fields} for command in commands]}
    return {event: [group | ({"matcher": matcher} if matcher else {})]}

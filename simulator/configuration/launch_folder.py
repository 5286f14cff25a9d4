"""The folder that Claude Code is started in, which alone gives it a project's settings.json."""

import os
from pathlib import Path

from simulator.common.errors import InputError
from simulator.common.wording import listing
from simulator.configuration.document import read_json
from simulator.configuration.places import Places
from simulator.trace.hooks import Problem

_SETTINGS = ".claude/settings.json"
_POLICY_KEYS = {"hooks": "hooks", "permissions": "permission rules", "enabledPlugins": "plugins"}


def within_project(given: Path, project: Path | None) -> Path:
    """For --start-in: a folder as the shell sees it, or else a path from the project. Gives the latter."""
    if project and given.is_dir() and given.resolve().is_relative_to(project):
        return given.resolve().relative_to(project)
    if given.is_absolute() or ".." in Path(os.path.normpath(given)).parts:
        raise InputError(f"--start-in {given} is not a folder of the project. Name another project with --project")
    return Path(os.path.normpath(given))


def launch_problems(places: Places) -> list[Problem]:
    """Settings that the launch folder misses, or that a launch where hooksim was run would miss."""
    if "project" not in places.sources:
        return []
    problems = []
    for folder in places.above:
        start = places.original(places.project).name
        cause = f"Claude Code is started in the subfolder {start}, and takes no settings.json from above it"
        problems += _missed(folder, places, cause, "This file's {} do not apply.")
    project, here = places.original(places.project), places.run_from
    if here and project in here.parents and not here.is_relative_to(project / ".claude"):
        cause = f"hooksim takes {project} as the folder that Claude Code is started in"
        loss = "Started where you are, Claude Code would load none of this file's {}. `--start-in .` shows that."
        problems += _missed(places.project, places, cause, loss)
    return problems


def _missed(folder: Path, places: Places, cause: str, loss: str) -> list[Problem]:
    document = read_json(folder / _SETTINGS, places)
    if not document or not (keys := [key for key in _POLICY_KEYS if document.value.get(key)]):
        return []
    what = listing(_POLICY_KEYS[key] for key in keys)
    return [Problem("launch-folder", document.locate(keys[0]), cause, loss.format(what), file=document.name)]

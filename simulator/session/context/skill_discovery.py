"""Skills that come with a file: those of a subfolder, and those that name `paths`."""

import os
from pathlib import Path

from simulator.configuration.configuration import load_configuration
from simulator.configuration.globs import path_matches
from simulator.configuration.settings import settings_paths
from simulator.session.state import Session


def discover_skills(session: Session, path: Path) -> None:
    """Offers the skills whose `paths` fit this file, and those of the folders around it (skills-wait-for-their-paths,
    a-subfolders-skills-come-with-its-files)."""
    places = session.configuration.places
    root = places.project
    if not path.is_relative_to(root):
        return
    for skill in session.configuration.definitions.skills.values():
        if any(path_matches(glob, path, cwd=root, project=root, home=places.home) for glob in skill.paths):
            session.main.woken_skills.add(skill.name)
    nested = places.subfolders_around(path)
    if new := [folder for folder in nested if folder not in places.skill_folders and _brings_skills(session, folder)]:
        places.skill_folders += tuple(new)
        _read_skills_again(session)


def forget_subfolder_skills(session: Session) -> None:
    places = session.configuration.places
    if places.skill_folders:
        places.skill_folders = ()
        _read_skills_again(session)


def _brings_skills(session: Session, folder: Path) -> bool:
    places, workspace = session.configuration.places, session.fixture.workspace
    if "project" not in places.sources or not os.path.isdir(folder / ".claude/skills"):
        return False
    # The workspace links to ignored folders such as node_modules, and git does not look behind a link.
    return (
        workspace.holds(folder) and workspace.git("check-ignore", "--", str(folder), cwd=places.project).returncode != 0
    )


def _read_skills_again(session: Session) -> None:
    """The settings stay as they are, since a change to them must pass ConfigChange."""
    places, files = session.configuration.places, {file.file: file for file in session.configuration.settings.files}
    session.configure(load_configuration(places, {path: files.get(path) for _, path in settings_paths(places)}))

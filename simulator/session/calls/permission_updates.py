"""Applies the updatedPermissions of a PermissionRequest hook, and those of the answer `always`."""

import json
from pathlib import Path

from simulator.common.javascript import Json
from simulator.configuration.document import as_list, as_object, read_object
from simulator.configuration.settings import settings_paths
from simulator.permissions.policy import BEHAVIORS
from simulator.permissions.rules import Rule
from simulator.session import watching
from simulator.session.modes import set_mode
from simulator.session.state import Session


def update_permissions(session: Session, update: Json) -> None:
    """It takes effect at once (permission-request-updates-rules-and-mode)."""
    kind, behavior, places = update.get("type"), update.get("behavior"), session.configuration.places
    folders = [places.expand(str(name)) for name in as_list(update.get("directories"))]
    if kind == "setMode":
        set_mode(session, str(update.get("mode")))
    elif kind in ("addDirectories", "removeDirectories"):
        kept = [folder for folder in session.process.added_folders if folder not in folders]
        session.process.added_folders = kept + folders if kind == "addDirectories" else kept
    elif kind in ("addRules", "replaceRules", "removeRules") and behavior in BEHAVIORS:
        given = (as_object(rule) for rule in as_list(update.get("rules")))
        named = [str(Rule(str(rule.get("toolName")), rule.get("ruleContent") or None)) for rule in given]

        def changed(rules: list[str]) -> list[str]:
            kept = [rule for rule in rules if rule not in named and kind != "replaceRules"]
            return kept if kind == "removeRules" else kept + named

        if file := _settings_file(session, update.get("destination")):
            settings = read_object(file)
            permissions = settings["permissions"] = as_object(settings.get("permissions"))
            permissions[behavior] = changed(as_list(permissions.get(behavior)))
            session.fixture.workspace.write(file, json.dumps(settings, indent=2, ensure_ascii=False) + "\n")
            session.process.watched.settings.overlook(str(file))
            watching.reload(session)
        else:
            own = [str(rule) for rule in session.process.granted.get(behavior, ())]
            session.process.granted[behavior] = [Rule.parse(rule) for rule in changed(own)]


def _settings_file(session: Session, destination: object) -> Path | None:
    """A file outside the workspace, or one that is not loaded, is not written: its rules last for the session."""
    places = session.configuration.places
    for source, file in settings_paths(places):
        if destination == f"{source}Settings" and source in places.sources and session.fixture.workspace.holds(file):
            return file
    return None

"""The hooks that a scenario would run, found by setting its files out in a workspace. No hook starts."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from simulator.configuration.configuration import load_configuration
from simulator.configuration.document import read_text
from simulator.scenario.scenario import Scenario, bind
from simulator.scenario.steps import Call, Step, walk
from simulator.session.fixture import Fixture, keys_of, new_trace
from simulator.session.options import Options
from simulator.trace.trace import Trace
from simulator.workspace.workspace import Outside, Workspace


def preview(scenario: Scenario, options: Options, workspace: Workspace) -> Trace:
    """A trace of the configuration at the start, and after each step or call that would change it."""
    fixture = Fixture(bind(scenario, str(workspace.root)), options, workspace)
    trace = new_trace(scenario, fixture)
    trace.secrets.learn_variables(os.environ)
    fixture.set_up()
    for touched in _changes(fixture):
        folders = (folder for file in touched for folder in fixture.places.subfolders_around(file))
        fixture.places.skill_folders = tuple(dict.fromkeys((*fixture.places.skill_folders, *folders)))
        configuration = load_configuration(fixture.places)
        if [entry := configuration.entry()] != trace.entries[-1:]:
            trace.entries.append(entry)
            configuration.confide(trace.secrets)
    return trace


def _changes(fixture: Fixture) -> Iterator[list[Path]]:
    """Makes each change in turn, as if no hook or rule refused any. Gives the files that Claude touches with it."""
    yield []
    for item, _ in walk(fixture.scenario.steps):
        if isinstance(item, Step):
            if item.write:
                fixture.write_step(item)
                yield []
            continue
        name = item.input.get("file_path")
        touched = [fixture.places.expand(name)] if isinstance(name, str) else []
        written = {
            fixture.places.expand(path, fixture.workspace.root): content for path, content in item.writes.items()
        }
        if touched and item.tool in ("Write", "Edit"):
            written[touched[0]] = _content_after(item, touched[0])
        for path, content in written.items():
            with suppress(Outside, OSError, ValueError):  # the call would fail too
                fixture.put(path, content)
                fixture.places.scripted[path] = keys_of(item)
        if touched or written:
            yield touched


def _content_after(call: Call, file: Path) -> str:
    if call.tool == "Write":
        return str(call.input.get("content", ""))
    old, new = (str(call.input.get(key, "")) for key in ("old_string", "new_string"))
    return (read_text(file) or "").replace(old, new, -1 if call.input.get("replace_all") else 1)

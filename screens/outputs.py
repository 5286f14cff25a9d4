"""Keeps a command's output file from replacing one of its inputs. Commands ask before anything runs."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from simulator.common.errors import InputError
from simulator.configuration.configuration import Configuration, load_configuration
from simulator.configuration.document import read_text
from simulator.configuration.places import Places
from simulator.configuration.plugin_hooks import MANIFEST
from simulator.configuration.scripts import command_words
from simulator.configuration.settings import settings_paths
from simulator.scenario.scenario import Scenario
from simulator.session.fixture import project_of
from simulator.session.inspection import places_of
from simulator.session.options import Options
from simulator.trace import dotenv
from simulator.trace.file import is_trace
from simulator.trace.hooks import Hook

Input = tuple[Path, str]  # a file, and what it is


def refuse_to_replace(output: Path, inputs: Iterable[Input]) -> None:
    """By any spelling: through links of both kinds, `..`, or another case where the disk ignores case."""
    target = Path(os.path.realpath(output))
    if os.path.isdir(target):
        raise InputError("cannot be written: it is a folder", output)
    for file, what in inputs:
        with suppress(OSError, ValueError):
            if Path(os.path.realpath(file)) == target or target.samefile(file):
                raise InputError(f"this is {what}, and would be replaced; name another file", output)


def protect_inputs(output: Path, options: Options, scenario: Scenario | None = None) -> None:
    """For a command that reads a policy, and perhaps plays a scenario against it."""
    refuse_to_replace(output, _inputs(Path(os.path.realpath(output)), options, scenario))


def files_of(hooks: Iterable[Hook]) -> Iterator[Input]:
    for hook in hooks:
        yield Path(hook.location.file), "a file that holds hooks"
        yield from ((Path(script.location.file), "a hook's script") for script in hook.scripts)


def policy_files(options: Options) -> Iterator[Input]:
    places = _all_places(options)
    yield from ((file, "a settings file") for _, file in settings_paths(places))
    yield from _files_in(load_configuration(places))


def _inputs(target: Path, options: Options, scenario: Scenario | None) -> Iterator[Input]:
    if scenario and scenario.file:
        yield scenario.file, "the scenario"
    with suppress(InputError):  # playing it will say so
        options = replace(options, project=project_of(scenario, options) if scenario else options.project)
    places = _all_places(options)
    yield from ((file, "a settings file") for _, file in settings_paths(places))
    if not os.path.isfile(target) or _is_a_report(target):
        return
    places.plugin_dirs += tuple(places.expand(folder) for folder in (scenario.session.plugins if scenario else ()))
    configuration = load_configuration(places)
    yield from _files_in(configuration)
    if not target.stat().st_size:
        return
    # What scripts load in turn cannot be known, so whatever they name or lie beside counts.
    folders = (places.project / ".claude", places.user, *(plugin.root for plugin in configuration.plugins.values()))
    if any(target.is_relative_to(os.path.realpath(folder)) for folder in folders):
        yield target, "part of the configuration"
    texts = [script.text for hook in configuration.hooks for script in hook.scripts]
    texts.append((read_text(scenario.file) or "") if scenario and scenario.file else "")
    if any(re.search(rf"(?<![\w.-]){re.escape(target.name)}(?![\w.-])", text) for text in texts):
        yield target, "named by a hook's script or by the scenario"


def _all_places(options: Options) -> Places:
    """Settings that are not loaded this time are no less dear."""
    return places_of(replace(options, shared_only=False, setting_sources=None))


def _files_in(configuration: Configuration) -> Iterator[Input]:
    places, plugins = configuration.places, configuration.plugins.values()
    yield from files_of(configuration.hooks)
    named = (
        places.expand(word) for hook in configuration.hooks for word in command_words(hook.spec, hook.root, places)
    )
    yield from ((file, "named by a hook") for file in named if os.path.isfile(file))
    own = [places.project / name for name in (".mcp.json", "CLAUDE.md", "CLAUDE.local.md", "AGENTS.md")]
    own += [plugin.root / name for plugin in plugins for name in (MANIFEST, "hooks/hooks.json")]
    own += [definition.file for definition in configuration.definitions.all()]
    yield from ((file, "part of the configuration") for file in (*own, *dotenv.files_in(places.project)))


def _is_a_report(file: Path) -> bool:
    """One that hooksim wrote earlier, wherever it is kept."""
    with suppress(OSError), file.open("rb") as stream:
        return b'<testsuites name="hooksim"' in stream.read(200) or is_trace(file)
    return False

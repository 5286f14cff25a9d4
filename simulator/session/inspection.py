"""A project's configuration, read where it lies. Nothing is copied, and nothing runs."""

import os
from pathlib import Path

from simulator.configuration.configuration import load_configuration
from simulator.configuration.places import SETTING_SOURCES, Places, managed_dir, user_dir
from simulator.session.options import Options
from simulator.trace.trace import Trace
from simulator.workspace import find_project


def places_of(options: Options) -> Places:
    home, project = Path.home(), options.project or find_project(Path.cwd())
    default_sources = ("project",) if options.shared_only else SETTING_SOURCES
    return Places(
        project=project,
        home=home,
        user=user_dir(home, os.environ),
        managed=None if options.shared_only else managed_dir(os.environ),
        sources=default_sources if options.setting_sources is None else options.setting_sources,
        flag_settings=options.settings,
        plugin_dirs=options.plugins_for(project),
    )


def inspect_project(options: Options) -> Trace:
    """A trace whose one entry is the configuration."""
    places = places_of(options)
    configuration, project = load_configuration(places), str(places.project)
    trace = Trace(name=places.project.name, project=project, workspace=project, home=str(places.home))
    trace.entries.append(configuration.entry())
    trace.secrets.learn_variables(os.environ)
    configuration.confide(trace.secrets)
    return trace

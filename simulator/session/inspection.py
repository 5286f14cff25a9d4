"""A project's configuration, read where it lies. Nothing is copied, and nothing runs."""

import os
from pathlib import Path

from simulator.configuration.configuration import load_configuration
from simulator.configuration.places import SETTING_SOURCES, Places, managed_dir, user_dir
from simulator.session.options import Options
from simulator.trace.trace import Trace
from simulator.workspace import find_project


def inspect_project(options: Options) -> Trace:
    """A trace whose one entry is the configuration."""
    project, home = options.project or find_project(Path.cwd()), Path.home()
    default_sources = ("project",) if options.shared_only else SETTING_SOURCES
    places = Places(
        project=project,
        home=home,
        user=user_dir(home, os.environ),
        managed=None if options.shared_only else managed_dir(os.environ),
        sources=default_sources if options.setting_sources is None else options.setting_sources,
        flag_settings=options.settings,
        plugin_dirs=options.plugin_dirs,
    )
    configuration = load_configuration(places)
    trace = Trace(name=project.name, project=str(project), workspace=str(project), home=str(home))
    trace.entries.append(configuration.entry())
    trace.secrets.learn_variables(os.environ)
    configuration.confide(trace.secrets)
    return trace

"""A project's configuration, read where it lies. Nothing is copied, and nothing runs."""

import os
from pathlib import Path

from msgspec.structs import replace

from simulator.common.errors import InputError
from simulator.configuration.configuration import load_configuration
from simulator.configuration.launch_folder import within_project
from simulator.configuration.places import SETTING_SOURCES, Places, user_dir
from simulator.configuration.policy_sources import add_machine_policy
from simulator.session.options import Options
from simulator.trace.trace import Trace
from simulator.workspace.project import find_checkout, find_project, folders_up_to, repository_of


def places_of(options: Options) -> Places:
    home, project = Path.home(), options.project or find_project(Path.cwd())
    start = project / within_project(options.start_in, project) if options.start_in else project
    if options.start_in and not start.is_dir():
        raise InputError(f"--start-in {options.start_in} is not a folder of the project")
    repository = repository_of(start)
    default_sources = ("project",) if options.shared_only else SETTING_SOURCES
    places = Places(
        project=start,
        home=home,
        user=user_dir(home, os.environ),
        above=folders_up_to(find_checkout(start) if repository else project, start),
        repository=repository,
        run_from=options.run_from,
        variables=dict(os.environ),
        sources=default_sources if options.setting_sources is None else options.setting_sources,
        flag_settings=options.settings,
        plugin_dirs=options.plugins_for(project),
    )
    if not options.shared_only:
        add_machine_policy(places)
    return places


def inspect_project(options: Options) -> Trace:
    """A trace whose one entry is the configuration."""
    places = places_of(options)
    configuration, project = load_configuration(places), str(places.project)
    trace = Trace(name=places.project.name, project=project, workspace=project, home=str(places.home))
    trace.entries.append(configuration.entry())
    trace.secrets.learn_variables(os.environ)
    configuration.confide(trace.secrets)
    return trace


def count_personal_hooks(options: Options) -> int:
    """Those that these options leave out for not being in the project's shared settings."""
    if not options.shared_only:
        return 0
    everything = inspect_project(replace(options, shared_only=False)).hooks()
    return len(everything.keys() - inspect_project(options).hooks().keys())

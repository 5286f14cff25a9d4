"""Which scenarios `hooksim test` is to play."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from screens.library import PROJECT_FOLDER, bundled, find_scenario, suite_in
from screens.text import short_path
from simulator.common.errors import InputError
from simulator.common.wording import count, listing
from simulator.scenario.load import load_scenario
from simulator.scenario.scenario import Scenario
from simulator.session.options import Options
from simulator.test.suite import Case
from simulator.workspace.project import find_project


def collect(names: Sequence[str], keywords: Sequence[str], options: Options) -> list[Case]:
    """Finding none is an error. A file that cannot be read is a case too, so that it hides no other."""
    here = options.project or find_project(Path.cwd())
    found = [file for name in names for file in _named(name, options)] if names else suite_in(here / PROJECT_FOLDER)
    if not found:
        raise InputError("there are no scenarios here. `hooksim init` drafts some", short_path(here / PROJECT_FOLDER))
    cases = [_case(file, options, here) for file in dict.fromkeys(file.resolve() for file in found)]
    chosen = [case for case in cases if not keywords or any(word.lower() in _title(case) for word in keywords)]
    if not chosen:
        raise InputError(f"-k {listing(keywords, 'or')} selects none of {count(len(cases), 'scenario')}")
    return chosen


def leaves_some_out(cases: Sequence[Case], options: Options) -> bool:
    """Of the scenarios for the hooks that these are played against."""
    chosen, here = {case.file for case in cases}, options.project or find_project(Path.cwd())
    own = (case for case in cases if isinstance(case.scenario, Scenario) and not case.scenario.project)
    projects = {case.options.project or here for case in own}
    return any(file.resolve() not in chosen for project in projects for file in suite_in(project / PROJECT_FOLDER))


def _named(name: str, options: Options) -> list[Path]:
    path = Path(name)
    if path.is_dir():
        if files := suite_in(path / PROJECT_FOLDER if (path / PROJECT_FOLDER).is_dir() else path):
            return files
        if name not in bundled():
            raise InputError("there are no scenarios in this folder", name)
    return [find_scenario(name, options.project)]


def _case(file: Path, options: Options, here: Path) -> Case:
    label = next((name for name, known in bundled().items() if known.resolve() == file), short_path(file))
    try:
        scenario = load_scenario(file)
    except InputError as error:
        return Case(file, label, options, InputError(error.cause, short_path(file), error.line))
    # Another project's scenarios are about that project's hooks.
    owner = next((folder.parents[1] for folder in file.parents if folder.match(PROJECT_FOLDER)), here)
    if owner not in (here, Path.home().resolve()) and not (options.project or scenario.project or scenario.standalone):
        options = replace(options, project=owner)
    return Case(file, label, options, scenario)


def _title(case: Case) -> str:
    name = "" if isinstance(case.scenario, InputError) else case.scenario.name
    return f"{case.file.parent.name if case.file.stem == 'scenario' else case.file.name}\n{name}".lower()

"""Where scenarios are found: by path, in the project, or bundled."""

from pathlib import Path

import scenarios
from simulator.common.errors import InputError
from simulator.common.wording import suggestion
from simulator.scenario.load import SUFFIXES, load_scenario
from simulator.scenario.scenario import Scenario
from simulator.trace.file import is_trace
from simulator.workspace.project import find_project

PROJECT_FOLDER = ".claude/scenarios"


def bundled() -> dict[str, Path]:
    """Each is NAME/scenario.yaml, with any policy of its own beside it."""
    return {file.parent.name: file for file in sorted(Path(scenarios.__file__).parent.glob("*/scenario.yaml"))}


def is_bundled(path: Path) -> bool:
    return path.resolve().is_relative_to(Path(scenarios.__file__).resolve().parent)


def scenarios_in(folder: Path) -> list[Path]:
    """A policy that is kept beside its scenarios has JSON of its own, in hidden folders."""
    files = (file for file in folder.rglob("*") if file.suffix in SUFFIXES and file.is_file())
    return sorted(file for file in files if not any(part.startswith(".") for part in file.relative_to(folder).parts))


def suite_in(folder: Path) -> list[Path]:
    """Without the saved traces, and the schema, that may be kept beside scenarios."""
    return [file for file in scenarios_in(folder) if not (file.name.endswith("schema.json") or is_trace(file))]


def of_project(project: Path | None = None) -> list[Path]:
    return scenarios_in((project or find_project(Path.cwd())) / PROJECT_FOLDER)


def find_scenario(name: str, project: Path | None = None) -> Path:
    """By its path; or else by the name of one of the project's, or of a bundled one."""
    if Path(name).exists() and not Path(name).is_dir():
        return Path(name)
    known = bundled() | {file.stem: file for file in of_project(project)}
    if name in known:
        return known[name]
    if (Path(name) / "scenario.yaml").is_file():
        return Path(name) / "scenario.yaml"
    advice = suggestion(name, known) or f" The bundled ones are {', '.join(bundled())}."
    raise InputError(f"there is no such file, and no scenario of this name.{advice}", name)


def open_scenario(name: str, project: Path | None = None) -> Scenario:
    return load_scenario(find_scenario(name, project))

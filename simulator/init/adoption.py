"""A bundled policy, as files for someone's own project."""

import json
import re
from contextlib import suppress
from pathlib import Path

from simulator.common.errors import InputError
from simulator.common.javascript import Json
from simulator.configuration.document import cause_of
from simulator.init.drafts import SCHEMA_COMMENT

SETTINGS = ".claude/settings.json"


def policy_files(scenario: Path) -> dict[str, bytes]:
    """By their paths in a project. Installing a wheel leaves byte code beside them."""
    project = scenario.with_name("project")
    files = (file for file in sorted(project.rglob("*")) if file.is_file() and "__pycache__" not in file.parts)
    return {str(file.relative_to(project)): file.read_bytes() for file in files}


def as_own_scenario(scenario: Path) -> str:
    """It tests the project that it is in, and no longer the bundled one."""
    return SCHEMA_COMMENT + re.sub(r"(?m)^(project|standalone):.*\n", "", scenario.read_text(encoding="utf-8"))


def set_aside(project: Path, name: str) -> Path:
    """Where a policy's settings wait, in a project that has its own."""
    return (project / SETTINGS).with_name(f"settings.{name}.json")


def holds(settings: Path, added: Json) -> bool:
    with suppress(InputError):
        own = read_settings(settings)
        return merged(own, added, settings) == own
    return False


def is_waiting(project: Path, name: str) -> bool:
    """Whether a policy has been set aside, and not merged since."""
    with suppress(InputError, OSError):
        return not holds(project / SETTINGS, read_settings(set_aside(project, name)))
    return False


def read_settings(file: Path) -> Json:
    """Raises InputError unless it could be written again with nothing lost."""

    def without_repeats(pairs: list[tuple[str, object]]) -> Json:
        if len(dict(pairs)) < len(pairs):
            raise ValueError("a key is given twice")
        return dict(pairs)

    try:
        settings = json.loads(file.read_bytes().strip() or "{}", object_pairs_hook=without_repeats)
    except json.JSONDecodeError as error:
        raise InputError(f"cannot be merged into: {cause_of(error)}", file, error.lineno) from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"cannot be merged into: {error}", file) from None
    if not isinstance(settings, dict):
        raise InputError("cannot be merged into: it is not a JSON object", file)
    return settings


def merged(own: Json, added: Json, file: Path) -> Json:
    """Lists grow and keys are added. Raises InputError where a value of the project's would have to change."""
    result = dict(own)
    for key, value in added.items():
        kept = own.get(key, value)
        if isinstance(kept, dict) and isinstance(value, dict):
            result[key] = merged(kept, value, file)
        elif isinstance(kept, list) and isinstance(value, list):
            result[key] = kept + [item for item in value if item not in kept]
        elif kept == value:
            result[key] = value
        else:
            raise InputError(f"cannot be merged into: the policy needs another value for {key}", file)
    return result

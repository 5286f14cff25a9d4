"""Installed dependencies and build folders, and the files in them that name the project by its absolute path."""

import re
from collections.abc import Container

# In a Python environment: shebangs and `activate`, and what an editable install leaves.
_NAMES_THE_PROJECT = re.compile(
    r"bin/[^/]+ | lib/[^/]+/site-packages/( [^/]+\.(pth|egg-link) | __editable__[^/]+ | [^/]+/direct_url\.json )",
    re.VERBOSE,
)
# The folders on the way to those files, and to the links that npm makes for a local package.
_SHELVES = re.compile(r"@[^/]+ | bin | lib ( /[^/]+ ( /site-packages ( /[^/]+\.dist-info )? )? )?", re.VERBOSE)
_LARGEST_SCRIPT = 256 * 1024


def is_installed(path: str, names: Container[str]) -> bool:
    """Whether a folder with these entries is npm's, a Python environment or Cargo's build output."""
    return (
        path.endswith("/node_modules")
        or "pyvenv.cfg" in names
        or "conda-meta" in names
        or (path.endswith("/target") and "CACHEDIR.TAG" in names)
    )


def is_cargos(installed: str) -> bool:
    return installed.endswith("/target")


def is_intermediate(installed: str, name: str) -> bool:
    """Whether a folder in it holds what Cargo can make again. That is most of its bulk, and none of its programs."""
    return is_cargos(installed) and name in (".fingerprint", "build", "deps", "doc", "incremental")


def may_name_the_project(inside: str, size: int) -> bool:
    """For a file, by its path in the installed folder."""
    return size <= _LARGEST_SCRIPT and bool(_NAMES_THE_PROJECT.fullmatch(inside))


def is_shelf(inside: str) -> bool:
    return bool(_SHELVES.fullmatch(inside))

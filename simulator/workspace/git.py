"""The environment that keeps git inside a workspace, for hooks and for hooksim's own calls."""

import os
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Protocol

from simulator.common.errors import InputError

# Only `git push` and `git send-pack` read these keys, and they stop at a value they cannot parse. Unlike a rewritten
# URL or a pre-push hook, this holds for every destination and option, and leaves fetching and `get-url` alone.
PUSH_REFUSAL = "hooksim does not push from a workspace"
NO_PUSH = dict.fromkeys(("push.recurseSubmodules", "push.gpgSign"), PUSH_REFUSAL)

IDENTITY = {"user.name": "hooksim", "user.email": "hooksim@example.invalid"}

# Git exports these to its own hooks, where they name the original repository.
REPOSITORY_VARIABLES = (
    "GIT_ALTERNATE_OBJECT_DIRECTORIES",
    "GIT_COMMON_DIR",
    "GIT_CONFIG",
    "GIT_CONFIG_PARAMETERS",
    "GIT_DIR",
    "GIT_GRAFT_FILE",
    "GIT_IMPLICIT_WORK_TREE",
    "GIT_INDEX_FILE",
    "GIT_NAMESPACE",
    "GIT_OBJECT_DIRECTORY",
    "GIT_PREFIX",
    "GIT_QUARANTINE_PATH",
    "GIT_SHALLOW_FILE",
    "GIT_WORK_TREE",
)

_OWN_SETTINGS = {
    "core.hooksPath": os.devnull,
    "core.excludesFile": os.devnull,
    "core.attributesFile": os.devnull,
    "core.fsmonitor": "false",
    "commit.gpgSign": "false",
    "maintenance.auto": "false",
    **IDENTITY,
    **NO_PUSH,
}


class Confinement(Protocol):
    """A sandbox. Git must run in it too, since a hook can name commands in the repository's configuration."""

    def run(self, argv: Sequence[str], cwd: Path, env: Mapping[str, str], stdin: bytes) -> tuple[int, bytes, bytes]:
        """The exit code, stdout and stderr. Raises OSError."""


def hook_variables(base: Path) -> dict[str, str]:
    inherited = os.environ.get("GIT_CONFIG_COUNT", "")
    return _variables(base, NO_PUSH, first=int(inherited) if inherited.isdecimal() else 0)


def run_git(
    args: Sequence[str], cwd: Path, base: Path, stdin: str, confinement: Confinement | None
) -> subprocess.CompletedProcess[str]:
    """Run git so that neither the user's configuration nor the repository's hooks have a say."""
    argv = ["git", *args]
    env = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    env |= _variables(base, _OWN_SETTINGS) | {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
    run = confinement.run if confinement else _run_unconfined
    try:
        code, stdout, stderr = run(argv, cwd, env, os.fsencode(stdin))
        return subprocess.CompletedProcess(argv, code, os.fsdecode(stdout), os.fsdecode(stderr))
    except OSError as error:
        if error.filename == argv[0]:
            raise InputError("this session needs git: install it, or put it on PATH") from error
        # A hook has removed the folder. Git reports the same with this code.
        return subprocess.CompletedProcess(argv, 128, "", f"fatal: cannot change to '{cwd}': {error.strerror}\n")


def _run_unconfined(argv: Sequence[str], cwd: Path, env: Mapping[str, str], stdin: bytes) -> tuple[int, bytes, bytes]:
    done = subprocess.run(argv, cwd=cwd, env=env, input=stdin, capture_output=True, start_new_session=True)
    return done.returncode, done.stdout, done.stderr


def _variables(base: Path, settings: Mapping[str, str], first: int = 0) -> dict[str, str]:
    variables = {"GIT_CEILING_DIRECTORIES": str(base), "GIT_CONFIG_COUNT": str(first + len(settings))}
    for number, (key, value) in enumerate(settings.items(), first):
        variables |= {f"GIT_CONFIG_KEY_{number}": key, f"GIT_CONFIG_VALUE_{number}": value}
    return variables

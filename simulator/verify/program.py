"""Finds the user's Claude Code, however it was installed. It is only ever started inside the seal."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from msgspec import Struct

from simulator.common.errors import InputError
from simulator.common.wording import one_line
from simulator.sandbox.programs import installations
from simulator.sandbox.seal import require_seal, sealed
from simulator.workspace.workspace import Workspace

_PACKAGE = "claude-code"
_NEEDS_NAMESPACES = (
    "It needs unprivileged user namespaces: on Ubuntu, give bwrap an AppArmor profile that allows `userns`; "
    "in a container, start it with namespaces allowed"
)
_STARTS_WITHIN = 60


class Program(Struct, frozen=True):
    file: Path
    version: str
    path: str  # the PATH of both sides
    needs: frozenset[Path]  # what must be readable for it, and for the programs on that PATH


def find_program(named: str | None, path: str) -> Program:
    require_seal()
    found = shutil.which(os.path.expanduser(named or "claude"))
    if found is None and named:
        raise InputError("this is not a program that can be run", named)
    if found is None:
        raise InputError("there is no claude on PATH. Install Claude Code, or name its program with --claude")
    file = _behind_npm_wrapper(Path(found).resolve())
    folders = list(dict.fromkeys(filter(os.path.isabs, path.split(os.pathsep))))
    needs = frozenset(_needs(file) | installations(map(Path, folders)))
    path = os.pathsep.join(folders)
    return Program(file, _version(file, needs, path), path, needs)


def _behind_npm_wrapper(file: Path) -> Path:
    """npm's `claude` is a placeholder if install scripts were off. The program is in a package for the platform."""
    package = next((folder for folder in file.parents if folder.name == _PACKAGE), None)
    if package is None or not _script(file) or file.suffix == ".js":
        return file
    scopes = (package / "node_modules/@anthropic-ai", package.parent)
    natives = [native for scope in scopes for native in sorted(scope.glob(f"{_PACKAGE}-linux-*/claude"))]
    return min(natives, key=lambda native: len(native.parent.name)).resolve() if natives else file


def _needs(file: Path) -> set[Path]:
    """A wrapper script needs the programs that it names."""
    named = [Path(word) for word in re.findall(r"(?<![\w}$)])/[^\s\"';|&<>()]+", _script(file))]
    programs = [file, *(other for other in named if os.path.isfile(other) and os.access(other, os.X_OK))]
    packages = (folder for one in programs for folder in one.resolve().parents if folder.name == "node_modules")
    return {*programs, *packages, file.with_name("node_modules")}


def _script(file: Path) -> str:
    """Empty for a compiled program."""
    with file.open("rb") as stream:
        start = stream.read(64_000)
    return "" if b"\0" in start else os.fsdecode(start)


def _version(file: Path, needs: frozenset[Path], path: str) -> str:
    with Workspace.create(None) as workspace:

        def run(*argv: str) -> subprocess.CompletedProcess[str]:
            command = sealed(argv, workspace.base, needs)
            return subprocess.run(
                command, env={}, input="", capture_output=True, errors="replace", timeout=_STARTS_WITHIN
            )

        if (trial := run("/bin/sh", "-c", ":")).returncode:
            raise InputError(f"verify cannot start its sandbox ({trial.stderr.strip()}). {_NEEDS_NAMESPACES}")
        try:
            done = run("/usr/bin/env", f"HOME={workspace.home}", f"PATH={path}", str(file), "--version")
        except subprocess.TimeoutExpired:
            raise InputError(f"this did not give its version within {_STARTS_WITHIN} s", file) from None
    if version := re.search(r"(\S+) \(Claude Code\)", done.stdout):
        return version[1]
    said = one_line(done.stderr or done.stdout, 200) or "nothing"
    advice = "If it is a version manager's shim, name the program behind it with --claude"
    raise InputError(
        f"in the sandbox, this does not answer --version as Claude Code does (it said: {said}). {advice}", file
    )

"""A sandbox's life: decide the policy, prove that this machine enforces it, and clear up."""

import os
import subprocess
import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Self

from simulator.errors import InputError
from simulator.sandbox.bubblewrap import Bubblewrap
from simulator.sandbox.policy import Backend, Policy
from simulator.sandbox.seatbelt import Seatbelt
from simulator.sandbox.withheld import find_credentials, own_configs, own_homes, without_secrets
from simulator.workspace import Workspace
from simulator.workspace.disk import discard, explaining_full_disk, new_temporary_folder


class Sandbox:
    """Confines the hooks of one run. What they write outside the workspace lasts until `close`."""

    def __init__(self, workspace: Workspace, scratch: Path, backend: Backend) -> None:
        self._workspace, self._scratch, self._backend = workspace, scratch, backend
        self.tested = backend.tested

    @classmethod
    def create(cls, workspace: Workspace, home: Path, env: Mapping[str, str], readable: Iterable[Path] = ()) -> Self:
        """`readable` names other folders that hooks come from, such as plugins, in case they lie under /tmp."""
        with explaining_full_disk():
            scratch = new_temporary_folder("hooksim-sandbox")
            try:
                policy = _policy(workspace, scratch, home, env, readable)
                sandbox = cls(workspace, scratch, Seatbelt(policy) if sys.platform == "darwin" else Bubblewrap(policy))
                sandbox._prove()
            except BaseException:
                discard(str(scratch))
                raise
        workspace.confinement = sandbox
        return sandbox

    def wrap(self, argv: Sequence[str], cwd: Path) -> list[str]:
        """The command that runs `argv` inside. Spawn it in a new session, with variables from `environment`."""
        return self._backend.wrap(argv, cwd)

    def environment(self, env: Mapping[str, str]) -> dict[str, str]:
        return without_secrets(env) | self._backend.variables

    def close(self) -> None:
        if self._workspace.confinement is self:
            self._workspace.confinement = None
        if self._scratch.exists():
            try:
                self._backend.close()
            finally:
                discard(str(self._scratch))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _prove(self) -> None:
        """A sandbox that cannot start would otherwise look like hooks that all fail."""
        argv = self.wrap(["/bin/sh", "-c", ":"], self._workspace.base)
        trial = subprocess.run(argv, env={}, input="", capture_output=True, errors="replace", start_new_session=True)
        if trial.returncode:
            said = trial.stderr.strip() or f"exit {trial.returncode}"
            raise InputError(f"--isolate cannot start {argv[0]} ({said}). {self._backend.advice}")


def _policy(workspace: Workspace, scratch: Path, home: Path, env: Mapping[str, str], extra: Iterable[Path]) -> Policy:
    config = Path(env.get("CLAUDE_CONFIG_DIR") or home / ".claude")
    # Hooks that are given a scratch home can still find the real one.
    credentials = find_credentials({home, *own_homes()}, {config, home / ".claude", *own_configs()}, env)
    tools = [Path(folder) for folder in env.get("PATH", "").split(":") if os.path.isabs(folder)]
    environments = [folder.parent for folder in tools if os.path.exists(folder.parent / "pyvenv.cfg")]
    readable = {*workspace.borrowed, *tools, *environments, *(path.absolute() for path in extra)}

    def needing_stand_in(folder: Path) -> Path | None:
        real = folder.resolve()
        return real if os.path.isdir(real) and real != real.parent and not workspace.holds(real) else None

    return Policy(
        workspace=workspace.base,
        scratch=scratch,
        home=needing_stand_in(home),
        config=needing_stand_in(config),
        readable=frozenset(readable | {Path(os.path.realpath(path)) for path in readable}),
        credentials=frozenset(path for path in credentials if not workspace.holds(path)),
        env=env,
    )

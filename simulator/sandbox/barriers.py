"""Without namespaces, paths cannot be led elsewhere, but Landlock can still refuse changes to them."""

from collections.abc import Collection
from pathlib import Path

from simulator.sandbox.policy import SandboxPolicy
from simulator.workspace.disk import listing

_DEVICES = ("/dev/null", "/dev/zero", "/dev/full", "/dev/tty", "/dev/ptmx", "/dev/shm")


def landlock_rules(policy: SandboxPolicy) -> tuple[list[str], list[str] | None]:
    """The places that hooks may write, and those that they may read if that is not all."""
    writable = [policy.workspace.base, *map(Path, _DEVICES)]
    for folder in () if policy.is_isolated else policy.temporary:
        writable += _all_but(folder, policy.protected)
    readable = [str(path) for path in _all_but(Path("/"), policy.credentials)] if policy.is_isolated else None
    return [str(path) for path in writable], readable


def _all_but(folder: Path, left_out: Collection[Path]) -> list[Path]:
    """Landlock can only allow, so a folder that holds an exception is allowed entry by entry."""
    if folder in left_out:
        return []
    inside = [path for path in left_out if path.is_relative_to(folder)]
    if not inside:
        return [folder]
    return [path for entry in listing(str(folder)) for path in _all_but(Path(entry.path), inside)]

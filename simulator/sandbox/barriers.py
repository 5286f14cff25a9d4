"""Without namespaces, paths cannot be led elsewhere, but changes to them can still be refused."""

from collections.abc import Collection
from pathlib import Path

from simulator.sandbox.policy import Policy
from simulator.workspace.disk import listing

SANDBOX_EXEC = "/usr/bin/sandbox-exec"
_DEVICES = ("/dev/null", "/dev/zero", "/dev/full", "/dev/tty", "/dev/ptmx", "/dev/shm")

# The last rule that matches wins. Paths arrive as parameters, so they need no quoting.
_PROFILE = """
(version 1)
(allow default)
(deny file-write* appleevent-send lsopen job-creation user-preference-write signal)
(allow signal (target same-sandbox))
(allow file-write-data (literal "/dev/null") (literal "/dev/zero") (literal "/dev/dtracehelper") (subpath "/dev/fd"))
"""
_ONLY_THE_PROXY = """
(deny network-outbound)
(allow network-outbound (remote ip "localhost:{port}") (subpath (param "WORKSPACE")))
"""
_ONLY_BASIC_SERVICES = """
(deny mach-lookup)
(allow mach-lookup
  (global-name "com.apple.system.opendirectoryd.libinfo")
  (global-name "com.apple.system.opendirectoryd.membership")
  (global-name "com.apple.system.logger")
  (global-name "com.apple.bsd.dirhelper"))
"""


def landlock_rules(policy: Policy) -> tuple[list[str], list[str] | None]:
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


def sandbox_exec_command(policy: Policy, proxy_port: int | None) -> list[str]:
    """What goes before a program's own words."""
    # Apple's tools keep their caches in the folder C, beside the person's temporary folder T.
    caches = [folder.with_name("C") for folder in policy.temporary if folder.name == "T"]
    rules = [("allow file-write*", path) for path in (*policy.temporary, *caches) if not policy.is_isolated]
    rules += [("deny file-write*", path) for path in policy.protected]
    rules += [("allow file-write*", policy.workspace.base), *(("deny file-read*", path) for path in policy.credentials)]
    profile, parameters = _PROFILE, ["-D", f"WORKSPACE={policy.workspace.base}"]
    for number, (rule, path) in enumerate(rules):
        profile += f'({rule} (subpath (param "PATH_{number}")))\n'
        parameters += ["-D", f"PATH_{number}={path}"]
    if proxy_port:
        profile += _ONLY_THE_PROXY.format(port=proxy_port)
    if policy.is_isolated:
        profile += _ONLY_BASIC_SERVICES
    return [SANDBOX_EXEC, "-p", profile, *parameters]

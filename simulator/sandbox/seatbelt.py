"""The macOS sandbox, `sandbox-exec`. It can refuse but not redirect, so variables lead hooks to the stand-ins."""

import os
import signal
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from simulator.errors import InputError
from simulator.sandbox.policy import Policy
from simulator.sandbox.stand_in import StandIn

PROGRAM = "/usr/bin/sandbox-exec"

# The last rule that matches wins. Paths arrive as parameters, so they need no quoting.
_PROFILE = """
(version 1)
(deny default)
(allow process-exec process-fork sysctl-read file-read* ipc-posix-sem ipc-posix-shm user-preference-read)
(allow signal process-info* (target same-sandbox))
(allow mach-lookup
  (global-name "com.apple.system.opendirectoryd.libinfo")
  (global-name "com.apple.system.opendirectoryd.membership")
  (global-name "com.apple.system.logger")
  (global-name "com.apple.bsd.dirhelper"))
(allow file-write-data file-ioctl (literal "/dev/null") (literal "/dev/zero") (subpath "/dev/fd"))
(allow file-write* (subpath (param "WORKSPACE")) (subpath (param "WRITABLE")))
(allow system-socket (socket-domain AF_UNIX))
(allow network-bind network-inbound network-outbound (subpath (param "WORKSPACE")) (subpath (param "WRITABLE")))
"""
# There is no process namespace, so each process carries an open file by which `close` finds it.
_MARK = 'exec 9<"$1" && cd "$2" && shift 2 && exec "$@"'


class Seatbelt:
    tested = False
    advice = "It cannot start inside another sandbox: run hooksim from an ordinary terminal"

    def __init__(self, policy: Policy) -> None:
        if not os.access(PROGRAM, os.X_OK):
            raise InputError(f"--isolate needs {PROGRAM}, which is part of macOS. Use Linux with bubblewrap instead")
        writable = policy.scratch / "writable"
        (writable / "tmp").mkdir(parents=True)
        self.variables = {"TMPDIR": str(writable / "tmp"), "XDG_CACHE_HOME": str(writable / "cache")}
        self._replace_home(policy, writable)
        self._marker = policy.scratch / "marker"
        self._marker.touch()
        hidden = {f"HIDDEN_{number}": path for number, path in enumerate(sorted(policy.credentials))}
        profile = _PROFILE + "".join(f'(deny file-read* (subpath (param "{name}")))\n' for name in hidden)
        parameters = {"WORKSPACE": policy.workspace, "WRITABLE": writable, **hidden}
        self._command = [PROGRAM, "-p", profile]
        for name, path in parameters.items():
            self._command += ["-D", f"{name}={path}"]

    def wrap(self, argv: Sequence[str], cwd: Path) -> list[str]:
        return [*self._command, "/bin/sh", "-c", _MARK, "sh", str(self._marker), str(cwd), *argv]

    def close(self) -> None:
        holders = subprocess.run(["/usr/sbin/lsof", "-t", "--", self._marker], capture_output=True).stdout
        for pid in holders.split():
            with suppress(ProcessLookupError, PermissionError):
                os.kill(int(pid), signal.SIGKILL)

    def _replace_home(self, policy: Policy, writable: Path) -> None:
        for variable, real in (("HOME", policy.home), ("CLAUDE_CONFIG_DIR", policy.config)):
            if real is None:
                continue
            stand_in = StandIn(real, writable / variable.lower(), {*policy.credentials, policy.scratch}, lambda f: f)
            stand_in.fill(with_folders=real == policy.config)
            for path in stand_in.borrowed:
                stand_in.place(path).symlink_to(path)
            if variable == "HOME" or variable in policy.env:
                self.variables[variable] = str(stand_in.path)
            elif policy.home:
                (writable / "home/.claude").unlink(missing_ok=True)
                (writable / "home/.claude").symlink_to(stand_in.path)

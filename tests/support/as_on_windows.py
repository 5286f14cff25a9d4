"""Runs hooksim without the modules and names that Windows lacks, on any system: as_on_windows.py ARGUMENT…"""

import os
import signal
import sys
from importlib import import_module

LACKING = {
    os: """O_NONBLOCK O_NOFOLLOW O_DIRECTORY WNOHANG fchmod fork getuid geteuid getegid getpgid killpg mkfifo pread
        statvfs uname""",
    signal: "SIGHUP SIGKILL SIGPIPE SIGQUIT SIGCHLD",
}

if sys.platform != "win32":
    import asyncio  # noqa: F401  # the standard library chooses by the real system
    import subprocess  # noqa: F401

    from simulator.common import systems

    systems.IS_WINDOWS = True
    sys.modules.update(dict.fromkeys(("fcntl", "grp", "pty", "pwd", "resource", "termios", "tty")))
    for module, names in LACKING.items():
        for name in names.split():
            delattr(module, name)

import_module("screens.entry").main()

"""The processes of one session, and the addresses on which they listen."""

import ipaddress
import os
import sys
from contextlib import suppress
from pathlib import Path

MARKER = "HOOKSIM_RUN"  # a variable, whose value is new for each session
_LISTENING = "0A"


def marked_processes(mark: str) -> list[int]:
    """Known by their environment, which they keep even when they leave their hook's group."""
    if sys.platform != "linux":
        import psutil  # on Linux, reading /proc costs less than importing it

        return [
            found.pid for found in psutil.process_iter(["environ"]) if (found.info["environ"] or {}).get(MARKER) == mark
        ]
    wanted, found = f"{MARKER}={mark}".encode(), []
    for name in filter(str.isdigit, os.listdir("/proc")):
        with suppress(OSError), open(f"/proc/{name}/environ", "rb", buffering=0) as environ:
            if wanted in environ.read():
                found.append(int(name))
    return found


def addresses_of_marked(mark: str) -> set[int | str]:
    """Ports, and the paths of Unix sockets."""
    import psutil  # few runs connect to anything

    addresses: set[int | str] = set()
    for pid in marked_processes(mark):
        with suppress(psutil.Error):
            for found in psutil.Process(pid).net_connections("all"):
                if found.laddr and not found.raddr:
                    addresses.add(found.laddr if isinstance(found.laddr, str) else found.laddr[1])
    return addresses


def addresses_in_namespace(pid: int) -> set[int | str]:
    """All in the network of this process, where nothing but the run can listen."""

    def rows(table: str) -> list[list[str]]:
        with suppress(OSError):
            return [
                line.split() for line in Path(f"/proc/{pid}/net/{table}").read_text(errors="replace").splitlines()[1:]
            ]
        return []

    listeners = [row for row in rows("tcp") + rows("tcp6") if row[3] == _LISTENING] + rows("udp") + rows("udp6")
    return {*(int(row[1].rpartition(":")[2], 16) for row in listeners), *(" ".join(row[7:]) for row in rows("unix"))}


def is_loopback(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host.removeprefix("::ffff:"))
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified

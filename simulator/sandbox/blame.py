"""Tells from what a hook printed whether containment got in its way."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import unquote

from simulator.sandbox.policy import SandboxPolicy
from simulator.trace.containment import Deed, HeldBack, Means

_NOT_CACHED = re.compile(
    r"network (connectivity )?(was|is) disabled|ENOTCACHED|--offline was specified|offline mode \(|only-if-cached", re.I
)
# As uv and npm name it.
_PACKAGE = re.compile(r"Because ([\w.-]+) was not found in the cache|request to http\S*/([@\w.%-]+) failed: cache mode")
_SIGNS: dict[Deed, re.Pattern[str]] = {
    "connection": re.compile(r"Network is unreachable|ENETUNREACH"),
    # An overlay cannot rename a folder that the original has, nor change a file of another group.
    "write": re.compile(r"cross-device link|EXDEV|Value too large for defined data", re.I),
    "privilege": re.compile(r"no new privileges|sudo: .*(owned by uid|setuid)|Bad owner or permissions on /etc/"),
}
_READ_ONLY = re.compile(r"Read-only file system|EROFS", re.IGNORECASE)
# As the system words it, and not as a guard might.
_REFUSED = re.compile(r"(/\S*: |Errno 1?3?\] )(Permission denied|Operation not permitted)|EACCES|EPERM|os error 13?\)")
# On macOS nothing tells hooksim of a connection that was refused, or of a name that could not be looked up.
_CUT_OFF = re.compile(
    r"connect(ion|x)?\b.*(EPERM|Operation not permitted)|getaddrinfo ENOTFOUND|nodename nor servname", re.IGNORECASE
)
# Landlock could allow a new pseudo-terminal only along with all the person's terminals.
_NO_TERMINAL = re.compile(
    r"out of pty devices|no more ptys|(openpty|forkpty|pseudo.?terminal|/dev/pts/).*(Permission denied|failed)", re.I
)
_MISSING = re.compile(r"No such file|not found|ENOENT|cannot open|can't open|Cannot find|Directory nonexistent")
# A guard names secrets too, when it refuses to let them be read.
_LACKING = re.compile(
    r"not (been )?(set|found|defined|provided|configured)|unset|unbound|undefined|missing|empty|required|KeyError"
    r"|\b(set|export|needs?) |No such|: Permission denied|ENOENT|EACCES|can(not|'t) open",
    re.IGNORECASE,
)
_REFUSAL_IN_JSON = re.compile(r'"(decision|permissionDecision|behavior|continue)"\s*:\s*("(block|deny|ask)"|false)')
_LINK_FOR_A_FOLDER = "neither a regular file nor a symlink to a regular file"  # uv, copying from a stand-in
_PATH = re.compile(r"""(?<![\w.])/[^\s:'"`]+""")
_MAX_READ = 20_000  # characters, from the end
_CANNOT_EXECUTE = 126


def went_badly(output: str, code: int) -> bool:
    return code != 0 or bool(_REFUSAL_IN_JSON.search(output))


def missed_downloads(output: str) -> list[HeldBack]:
    """Even a hook that ended well may have skipped its check, as with `npx eslint || true`."""
    if not _NOT_CACHED.search(output := output[-_MAX_READ:]):
        return []
    package = unquote(named[1] or named[2]) if (named := _PACKAGE.search(output)) else ""
    # Neither uvx nor a script that lists its own dependencies uses what pip has installed.
    installer = "uv sync --script path/to/the_hook.py" if "resolving script dependencies" in output else ""
    if package and "resolving tool dependencies" in output:
        installer = f"uv tool install {package}"
    return [HeldBack("download", package, installer=installer)]


def signs_in(output: str, code: int, policy: SandboxPolicy, means: Means, homes: dict[Path, Path]) -> list[HeldBack]:
    """`homes` has the stand-in of each, where there are stand-ins."""
    lines = _last_lines(output)
    possible = _SIGNS.keys() - (() if policy.holds_network else ("connection",))
    signs = [HeldBack(deed) for deed in sorted(possible) if any(map(_SIGNS[deed].search, lines))]
    signs += missed_downloads(output) if policy.holds_network else []
    if means == "sandbox-exec" and policy.holds_network and any(map(_CUT_OFF.search, lines)):
        signs.append(HeldBack("connection"))
    if means == "landlock" and any(map(_NO_TERMINAL.search, lines)):
        signs.append(HeldBack("path", "a new pseudo-terminal"))
    refusal = _READ_ONLY if means == "namespaces" else _REFUSED
    if means != "stand-ins" and code != _CANNOT_EXECUTE and any(map(_could_be_written, filter(refusal.search, lines))):
        signs.append(HeldBack("write"))
    for real, stand_in in homes.items():
        if any(_LINK_FOR_A_FOLDER in line and str(stand_in) in line for line in lines):
            signs.append(HeldBack("path", str(real)))
        for line in filter(_MISSING.search, lines):
            named = re.search(rf"{re.escape(str(stand_in))}/([^\s:'\"]+)", line)
            if named and _is_only_in(real, stand_in, named[1]):
                signs.append(HeldBack("path", f"{real}/{named[1]}"))
    return signs


def secrets_named(output: str, withheld: Iterable[str], policy: SandboxPolicy) -> list[HeldBack]:
    """For an isolated hook: the variables and files that it was not given, and complains of."""
    complaints = "\n".join(filter(_LACKING.search, _last_lines(output)))
    names = [*withheld, *map(str, policy.credentials)]
    return [HeldBack("secret", name) for name in names if re.search(rf"(?<!\w){re.escape(name)}(?!\w)", complaints)]


def _last_lines(output: str) -> list[str]:
    """A tool's complaint may be quoted in a JSON string."""
    return [line[:1000] for line in output[-_MAX_READ:].replace("\\n", "\n").splitlines()]


def _could_be_written(line: str) -> bool:
    """Whether the last path in this complaint is one that the person may really change, if it names any."""
    for path in map(Path, _PATH.findall(line)[-1:]):
        nearest = next(place for place in (path, *path.parents) if os.path.exists(place))
        return os.access(nearest, os.W_OK)
    return True


def _is_only_in(real: Path, stand_in: Path, name: str) -> bool:
    """Whether the file, or else its folder, is in the real home and absent from the stand-in."""
    paths = (name, os.path.dirname(name))
    return any(os.path.exists(real / path) and not os.path.exists(stand_in / path) for path in paths)

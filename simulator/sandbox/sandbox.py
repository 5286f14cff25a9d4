"""A sandbox's life: find the best means that this machine offers, prove that it works, run hooks, and clear up."""

import itertools
import os
import re
import socket
import sys
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from simulator.common.errors import InputError
from simulator.sandbox import members
from simulator.sandbox.keeper_client import KeptProcess, take_keeper
from simulator.sandbox.mounts import mounts_for
from simulator.sandbox.neighbours import link_neighbours
from simulator.sandbox.network import Caller, Network, ReplyLookup
from simulator.sandbox.policy import HOME_VARIABLES, SandboxPolicy, lies_in
from simulator.sandbox.withheld import without_secrets
from simulator.trace.containment import Containment, HeldBack, Means
from simulator.workspace.disk import discard, explaining_full_disk

if TYPE_CHECKING:
    from simulator.sandbox.stand_in import StandIns

_BEST_FIRST: dict[str, tuple[Means, ...]] = {"linux": ("namespaces", "landlock"), "darwin": ("sandbox-exec",)}
_CANNOT_ISOLATE = (
    "--isolate needs a sandbox, and this system offers none that works. On Linux it needs user namespaces, or else "
    "Landlock and seccomp; on macOS, start hooksim outside any other sandbox"
)
_LED_TO_STAND_INS = ("HOME", "CLAUDE_PLUGIN_DATA", "CLAUDE_PLUGIN_ROOT", *HOME_VARIABLES)
_ABSOLUTE_PATH = re.compile(r"""(?<=["'])/[^"'\n]+|(?<![\w.~}/)-])/[^\s:;"'`)|&<>]+""")


class Sandbox:
    """Confines the hooks of one session. What they write outside the workspace lasts until `close`."""

    def __init__(self, policy: SandboxPolicy, means: Means, mark: str) -> None:
        self.containment = Containment(policy.level, means)
        self.network: Network | None = None
        self._policy, self._means, self._mark = policy, means, mark
        self._stand_ins: StandIns | None = None
        self._variables: dict[str, str] = {}
        self._own_programs: Path | None = None  # first on the PATH
        self._names: dict[Caller, str] = {}  # of the processes that have ended
        self._started: dict[KeptProcess, tuple[Caller, str]] = {}
        self._tickets = itertools.count()
        self._opened = ExitStack()

    @classmethod
    def open(cls, policy: SandboxPolicy, mark: str, script: ReplyLookup, hooks_text: str) -> "Sandbox":
        """`mark` is in the environment of the session's processes. Raises InputError."""
        lesser: tuple[Means, ...] = () if policy.is_isolated else ("stand-ins",)
        for means in (*_BEST_FIRST.get(sys.platform, ()), *lesser):
            sandbox = cls(policy, means, mark)
            try:
                with explaining_full_disk():
                    sandbox._start(script, hooks_text)
            except BaseException as error:
                sandbox.close()
                if means == "stand-ins" or not isinstance(error, OSError):
                    raise
            else:
                policy.workspace.confinement = sandbox
                return sandbox
        raise InputError(_CANNOT_ISOLATE)

    def close(self) -> None:
        self._policy.workspace.confinement = None
        self._opened.close()

    @property
    def ends_every_process(self) -> bool:
        return self._means == "namespaces"

    def environment(self, env: Mapping[str, str]) -> dict[str, str]:
        given = without_secrets(env) if self._policy.is_isolated else dict(env)
        if self._stand_ins:
            given |= {name: self._stand_ins.relocate(given[name]) for name in _LED_TO_STAND_INS if name in given}
        else:  # uv cannot link between overlays, and its warning would reach Claude as part of a hook's reason
            given.setdefault("UV_LINK_MODE", "copy")
        if self._own_programs:
            given["PATH"] = f"{self._own_programs}:{given.get('PATH', os.defpath)}"
        return given | self._variables

    def start(
        self, name: str, argv: Sequence[str], cwd: str, env: Mapping[str, str], streams: Sequence[int]
    ) -> KeptProcess:
        """`env` is from `environment`, and `name` is for reporting what a background process tries later.

        Raises OSError and ValueError.
        """
        ticket = str(next(self._tickets))
        env = {**env, **self.network.variables(ticket)} if self.network else env
        process = KeptProcess(self._keeper, self._relocated(argv), cwd, env, streams)
        self._started[process] = Caller(ticket, process.pid), name
        return process

    def run(self, argv: Sequence[str], cwd: Path, env: Mapping[str, str], stdin: bytes) -> tuple[int, bytes, bytes]:
        """Wait for one of hooksim's own commands. Gives its exit code, stdout and stderr."""
        with ExitStack() as files:
            given, *output = (files.enter_context(tempfile.TemporaryFile(dir=self._policy.scratch)) for _ in range(3))
            given.write(stdin)
            given.seek(0)
            streams = [file.fileno() for file in (given, *output)]
            code = self.start(argv[0], argv, str(cwd), self.environment(env), streams).wait()
            stdout, stderr = (os.pread(file.fileno(), file.seek(0, os.SEEK_END), 0) for file in output)
        return code, stdout, stderr

    def has_folder(self, path: Path | str) -> bool:
        """As hooks see it: one that they have made in the home shows only to them."""
        with suppress(OSError):
            return os.path.isdir(path) or bool(self._keeper.ask("has_folder", str(path)))
        return False

    def out_of_reach(self, argv: Sequence[str], scripts: Sequence[str]) -> HeldBack | None:
        """With no sandbox to refuse it, a hook that names the real project or home by path must not run at all."""
        if self._means != "stand-ins":
            return None
        for text in (*self._relocated(argv), *scripts):
            for named in _ABSOLUTE_PATH.findall(text.replace("\0", "")):
                path = Path(os.path.realpath(named))
                is_program = os.path.isfile(path) and os.access(path, os.X_OK)
                is_protected = lies_in(path, self._policy.protected)
                if is_protected and not (is_program or path.is_relative_to(self._policy.workspace.base)):
                    return HeldBack("path", named)
        return None

    def held_back(self, process: KeptProcess, code: int | None, output: str) -> tuple[HeldBack, ...]:
        """What it was seen to try, and what its output shows."""
        caller, name = self._started[process]
        held = list(self.network.take(caller, process.ended_at)) if self.network else []
        if process.poll() is not None:
            self._names |= dict.fromkeys(caller.forms, name)
        is_quiet = code == 0 and not output.strip()
        if code is None or is_quiet or any(attempt.leaves_doubt for attempt in held):
            return tuple(held)
        from simulator.sandbox import blame  # its patterns are slow to compile

        if blame.went_badly(output, code):
            homes = self._stand_ins.places if self._stand_ins else {}
            held += blame.signs_in(output, code, self._policy, self._means, homes)
            if self._policy.is_isolated:
                held += blame.secrets_named(output, os.environ.keys() - without_secrets(os.environ), self._policy)
        elif self.network:
            held += blame.missed_downloads(output)
        return tuple(held)

    def held_back_since(self) -> dict[str, list[HeldBack]]:
        """What has been tried in the name of hooks that have ended, by that name."""
        found: dict[str, list[HeldBack]] = {}
        if self.network and (callers := self.network.callers()):
            known = {form for caller, _ in self._started.values() for form in caller.forms}
            for caller in (caller for caller in callers if caller in self._names or caller not in known):
                for held in self.network.take(caller, 0):
                    found.setdefault(self._names.get(caller, "a hook"), []).append(held)
        return found

    def _relocated(self, argv: Sequence[str]) -> Sequence[str]:
        return [self._stand_ins.relocate(word) for word in argv] if self._stand_ins else argv

    def _start(self, script: ReplyLookup, hooks_text: str) -> None:
        policy = self._policy
        policy.scratch.mkdir()
        self._opened.callback(discard, str(policy.scratch))
        if policy.holds_network:
            self.network = Network(script, self._own_addresses)
            self._opened.callback(self.network.close)
        if self._means == "namespaces":
            self._enter_namespaces()
        else:
            self._do_without_namespaces(hooks_text)
        if self.network and sys.platform == "linux":
            try:
                self.network.watch(self._keeper.ask("watch_connections"))
            except OSError:
                if policy.is_isolated and self._means != "namespaces":
                    raise
        if self._means != "stand-ins":
            self._prove()
            link_neighbours(policy, hooks_text)

    def _start_keeper(self, wrapper: Sequence[str] = ()) -> None:
        self._keeper = take_keeper(wrapper)
        self._opened.callback(self._keeper.close)

    def _enter_namespaces(self) -> None:
        policy = self._policy
        self._start_keeper()
        mounts = mounts_for(policy)
        self._keeper.ask("enter_namespaces", mounts, str(policy.scratch), policy.holds_network, not policy.is_isolated)
        self._keeper.ask("give_up_privileges")
        if self.network:
            self.network.open_socket = partial(self._open_socket, socket.SOCK_STREAM)
            self.network.start_proxy()
            with suppress(OSError):  # names then go unreported
                self.network.start_resolver(self._open_socket(socket.SOCK_DGRAM, socket.AF_INET))

    def _do_without_namespaces(self, hooks_text: str) -> None:
        from simulator.sandbox import barriers, seatbelt, stand_in  # most runs on Linux need none of these

        policy = self._policy
        if self.network:
            self.network.start_proxy()
        port = self.network.proxy_port if self.network else None
        self._start_keeper(seatbelt.sandbox_exec_command(policy, port) if self._means == "sandbox-exec" else ())
        if sys.platform == "linux":
            self._keeper.ask("give_up_privileges")
        if self._means == "landlock":
            self._keeper.ask("restrict", *barriers.landlock_rules(policy))
        self._stand_ins = stand_in.StandIns(policy, hooks_text, may_link=self._means != "stand-ins")
        self._lead_temporary_files()
        if policy.is_isolated and self._means == "sandbox-exec":
            self._own_programs = policy.scratch / "bin"
            seatbelt.write_mktemp(self._own_programs)

    def _lead_temporary_files(self) -> None:
        policy = self._policy
        # Its name is short because programs put sockets there, whose paths macOS limits to 104 bytes.
        (temporary := policy.workspace.base / "t").mkdir()
        self._opened.callback(discard, str(temporary))
        self._variables["TMPPREFIX"] = str(temporary / "zsh")  # zsh's heredocs go to /tmp, whatever TMPDIR says
        # The real temporary folder may be out of bounds, and Landlock takes no new file in one that holds the project.
        usual = Path(tempfile.gettempdir()).resolve()
        if policy.is_isolated or usual not in policy.temporary or any(usual in p.parents for p in policy.protected):
            self._variables["TMPDIR"] = str(temporary)
        if policy.is_isolated and self._means == "sandbox-exec":
            self._variables["xcrun_db"] = str(temporary / "xcrun_db")  # the cache of Apple's git and python3

    def _prove(self) -> None:
        """Have the keeper try to leave a file in the real project and home. Raises OSError if one arrives."""
        workspace = self._policy.workspace
        for folder in filter(None, (workspace.source, *self._policy.homes)):
            file = folder / f".{workspace.base.name}"
            with suppress(OSError):
                self._keeper.ask("create", str(file))
                has_arrived = os.path.lexists(file)
                self._keeper.ask("remove", str(file))
                if has_arrived:
                    break
        else:
            self._keeper.ask("has_folder", "/")  # it is alive, so those were real refusals
            return
        raise PermissionError(f"{self._means} did not protect {folder}")

    def _open_socket(self, kind: int, family: int) -> socket.socket:
        return socket.socket(fileno=self._keeper.ask("open_socket", int(family), int(kind)))

    def _own_addresses(self) -> set[int | str]:
        if self._means == "namespaces":
            return members.addresses_in_namespace(self._keeper.pid)
        return members.addresses_of_marked(self._mark)

"""`command` hooks: a shell command, or a program with arguments."""

from __future__ import annotations

import re
import shlex
import shutil
import signal
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Literal

from pydantic import Field

from simulator import javascript
from simulator.handlers.handler import MAX_OUTPUT, Answer, Flood, Handler, Invocation
from simulator.javascript import Json
from simulator.trace.hooks import Launch

if TYPE_CHECKING:  # they bring asyncio, which `hooksim check` does without
    from simulator.handlers.host import Host
    from simulator.handlers.processes import Process

_PLACEHOLDER = re.compile(r"\$\{(CLAUDE_PROJECT_DIR|CLAUDE_PLUGIN_ROOT|CLAUDE_PLUGIN_DATA|user_config\.[^}]+)\}")
_ASYNC_LINE = re.compile(rb'\s*\{[^\n]*"async"\s*:\s*true[^\n]*\}[ \t\r]*(\n|\Z)')
_SIGNAL_NAMES = {int(member): member.name for member in signal.Signals}


class _CannotStart(Exception):
    pass


class CommandHandler(Handler):
    title = "Command hook"

    command: str
    args: list[str] | None = None
    shell: Literal["bash", "powershell"] = "bash"
    is_async: bool = Field(default=False, alias="async")
    async_rewake: bool = False

    @classmethod
    def describe(cls, spec: Json) -> str:
        args = spec.get("args")
        return " ".join(map(javascript.as_text, [spec.get("command", ""), *(args if isinstance(args, list) else ())]))

    @property
    def identity(self) -> str:
        return repr((self.command, self.args, self.shell))

    @property
    def is_background(self) -> bool:
        return self.is_async or self.async_rewake

    @property
    def wakes_claude(self) -> bool:
        return self.async_rewake

    async def run(self, invocation: Invocation) -> Answer:
        from simulator.handlers.processes import Process

        host = invocation.host
        variables = host.variables_for(invocation.hook, invocation.event, invocation.payload)
        cwd = invocation.payload["cwd"]
        cwd = cwd if host.has_folder(cwd) else variables["CLAUDE_PROJECT_DIR"]
        try:
            launch = Launch(self._argv(invocation, variables), cwd, variables)
            scripts = [script.text for script in invocation.hook.scripts]
            if host.sandbox and (held := host.sandbox.out_of_reach(launch.argv, scripts)):
                return Answer(None, ending="not started", failure=str(held), held_back=(held,))
            stdin = invocation.stdin.encode(errors="replace") + b"\n"
            process = Process(partial(host.start, invocation.hook.name, launch), stdin)
        except (_CannotStart, ValueError) as error:
            return Answer.not_started(str(error))
        except OSError as error:
            return Answer(None, ending="not started", failure=f"{error.filename}: {error.strerror}", launch=launch)
        invocation.partial = lambda: _answer(process, None, launch, host)
        process.on_stdout = lambda: _watch_first_line(process, invocation.go_to_background)
        try:
            code = await process.wait()
        except Flood:
            await process.stop()
            invocation.partial = process.on_stdout = None  # or all that it printed would stay in memory
            return Answer(
                None,
                ending="failed",
                failure=f"it printed more than {MAX_OUTPUT // 10**6} MB, so hooksim stopped it",
                launch=launch,
            )
        except BaseException:
            await process.stop()
            raise
        invocation.partial = process.on_stdout = None
        host.processes.release(process)
        return _answer(process, code, launch, host)

    def _argv(self, invocation: Invocation, variables: dict[str, str]) -> tuple[str, ...]:
        options = invocation.host.plugin_options(invocation.hook)
        values = variables | {f"user_config.{name}": value for name, value in options.items()}

        def fill(found: re.Match[str]) -> str:
            if found[1] not in values:
                raise _CannotStart(f"it uses {found[0]}, which has no value here")
            if self.args is None and found[1] not in variables:
                raise _CannotStart(f"{found[0]} may only be used with `args`")
            return values[found[1]] if self.args is not None or self.shell == "powershell" else found[0]

        relocate = invocation.host.configuration.places.relocate
        command, *args = (_PLACEHOLDER.sub(fill, relocate(word)) for word in (self.command, *(self.args or ())))
        if self.args is not None:
            return (command, *args)
        if self.shell == "bash":  # hooks-run-in-sh-with-no-terminal
            prefix = invocation.host.variable("CLAUDE_CODE_SHELL_PREFIX")  # a-shell-prefix-wraps-a-hook
            return ("/bin/sh", "-c", shlex.join([prefix, command]) if prefix else command)
        if not (pwsh := shutil.which("pwsh", path=invocation.host.variable("PATH"))):
            raise _CannotStart("it needs PowerShell, and pwsh is not on the PATH")
        return (pwsh, "-NoProfile", "-NonInteractive", "-Command", command)


def _watch_first_line(process: Process, go_to_background: Callable[[], None]) -> None:
    """first-line-async-true-backgrounds-a-hook"""
    found = _ASYNC_LINE.match(process.stdout[:1000])
    if found or b"\n" in process.stdout[:1000] or len(process.stdout) > 1000:
        process.on_stdout = None
    if found:
        del process.stdout[: found.end()]
        go_to_background()


def _answer(process: Process, code: int | None, launch: Launch, host: Host) -> Answer:
    answer = Answer(
        code, process.stdout.decode(errors="replace"), process.stderr.decode(errors="replace"), launch=launch
    )
    answer.held_back = host.held_back(process.child, code, f"{answer.stdout[-100_000:]}\n{answer.stderr[-100_000:]}")
    if code is not None and code < 0:  # death-by-signal-counts-as-exit-1
        answer.exit_code, answer.failure = 1, f"it died of {_SIGNAL_NAMES.get(-code, f'signal {-code}')}"
        answer.cause = "signal"
    return answer

"""`command` hooks: a shell command, or a program with arguments."""

import re
import shlex
import shutil
import signal
from collections.abc import Callable
from functools import partial

from simulator.configuration.handlers import CommandHandler
from simulator.handlers.answer import MAX_OUTPUT, Answer, Flood, Invocation
from simulator.handlers.host import Host
from simulator.handlers.processes import ChildProcess
from simulator.trace.hooks import Launch

_PLACEHOLDER = re.compile(r"\$\{(CLAUDE_PROJECT_DIR|CLAUDE_PLUGIN_ROOT|CLAUDE_PLUGIN_DATA|user_config\.[^}]+)\}")
_ASYNC_LINE = re.compile(rb'\s*\{[^\n]*"async"\s*:\s*true[^\n]*\}[ \t\r]*(\n|\Z)')
_SIGNAL_NAMES = {int(member): member.name for member in signal.Signals}


async def run(handler: CommandHandler, invocation: Invocation) -> Answer:
    host = invocation.host
    variables = host.variables_for(invocation.hook, invocation.event, invocation.payload)
    cwd = invocation.payload["cwd"]
    cwd = cwd if host.has_folder(cwd) else variables["CLAUDE_PROJECT_DIR"]
    try:
        launch = Launch(_argv(handler, invocation, variables), cwd, variables)
        scripts = [script.text for script in invocation.hook.scripts]
        if host.sandbox and (held := host.sandbox.out_of_reach(launch.argv, scripts)):
            return Answer(None, ending="not started", failure=str(held), held_back=(held,))
        stdin = invocation.stdin.encode(errors="replace") + b"\n"
        process = ChildProcess(partial(host.start, invocation.hook.name, launch), stdin)
    except ValueError as error:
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
        return Answer.failed(f"it printed more than {MAX_OUTPUT // 10**6} MB, so hooksim stopped it", launch=launch)
    except BaseException:
        await process.stop()
        raise
    invocation.partial = process.on_stdout = None
    host.processes.release(process)
    return _answer(process, code, launch, host)


def _argv(handler: CommandHandler, invocation: Invocation, variables: dict[str, str]) -> tuple[str, ...]:
    """Raises ValueError, with why the hook cannot start."""
    options = invocation.host.plugin_options(invocation.hook)
    values = variables | {f"user_config.{name}": value for name, value in options.items()}

    def fill(found: re.Match[str]) -> str:
        if found[1] not in values:
            raise ValueError(f"it uses {found[0]}, which has no value here")
        if handler.args is None and found[1] not in variables:
            raise ValueError(f"{found[0]} may only be used with `args`")
        return values[found[1]] if handler.args is not None or handler.shell == "powershell" else found[0]

    relocate = invocation.host.configuration.places.relocate
    command, *args = (_PLACEHOLDER.sub(fill, relocate(word)) for word in (handler.command, *(handler.args or ())))
    if handler.args is not None:
        return (command, *args)
    if handler.shell == "bash":  # hooks-run-in-sh-with-no-terminal
        prefix = invocation.host.variable("CLAUDE_CODE_SHELL_PREFIX")  # a-shell-prefix-wraps-a-hook
        return ("/bin/sh", "-c", shlex.join([prefix, command]) if prefix else command)
    if not (pwsh := shutil.which("pwsh", path=invocation.host.variable("PATH"))):
        raise ValueError("it needs PowerShell, and pwsh is not on the PATH")
    return (pwsh, "-NoProfile", "-NonInteractive", "-Command", command)


def _watch_first_line(process: ChildProcess, go_to_background: Callable[[], None]) -> None:
    """A first line of {"async": true} sends the hook to the background (first-line-async-true-backgrounds-a-hook)."""
    found = _ASYNC_LINE.match(process.stdout[:1000])
    if found or b"\n" in process.stdout[:1000] or len(process.stdout) > 1000:
        process.on_stdout = None
    if found:
        del process.stdout[: found.end()]
        go_to_background()


def _answer(process: ChildProcess, code: int | None, launch: Launch, host: Host) -> Answer:
    answer = Answer(
        code, process.stdout.decode(errors="replace"), process.stderr.decode(errors="replace"), launch=launch
    )
    answer.held_back = host.held_back(process.child, code, f"{answer.stdout[-100_000:]}\n{answer.stderr[-100_000:]}")
    if code is not None and code < 0:  # death-by-signal-counts-as-exit-1
        answer.exit_code, answer.failure = 1, f"it died of {_SIGNAL_NAMES.get(-code, f'signal {-code}')}"
        answer.cause = "signal"
    return answer

"""The command line. Each command is a module with `configure` and `run`, imported only when it is used."""

import argparse
import importlib
import io
import os
import signal
import sys
import warnings
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from types import FrameType
from typing import NoReturn

from screens import collector
from screens.signals import STOPPING_SIGNALS, Terminated, ignore_stopping_signals
from screens.text import visible
from simulator.common import version
from simulator.common.errors import InputError
from simulator.common.systems import IS_WINDOWS, refuse_on_windows

COMMANDS = {
    "run": "play a scenario, and print its story or its trace",
    "hooks": "list the configured hooks, or those that a scenario would run",
    "check": "find a policy's mistakes",
    "audit": "try what the policy refuses in other ways, to find its holes",
    "test": "run scenarios, and check their expectations",
    "init": "draft scenarios for this project's hooks, copy a bundled policy, or set up CI",
    "fire": "fire one event",
    "compare": "show what differs between two policies",
    "sessions": "list real sessions, and what each hook did and cost in them",
    "import": "turn a Claude Code transcript into a scenario",
    "export": "write a saved trace or a real session as a page, as Markdown, or as an animation",
    "verify": "play a scenario through the real Claude Code, and compare",
    "schema": "print the JSON Schema of a scenario",
    "completion": "print a shell's completion script",
}
APP = "app"
_ALWAYS_RUN_HOOKS = ("audit", "test", "fire", "verify")  # any other is refused on Windows when it needs a workspace
_RUN_NO_HOOKS = ("hooks", "sessions", "import", "export")
_BROKEN_PIPE = 141  # as after SIGPIPE, which Windows lacks
OPEN_FILES = 10_240  # the most that every macOS grants
_ABOUT = (
    "Steps through a scripted Claude Code session that fires your real hooks. With no arguments, it opens a picker."
)
_EXIT_CODES = "Exit 0 is success; 1 a failed test, a hole, or an error that `check` finds; and 2 bad input."
leftovers = ExitStack()  # what an option has made, to be cleared away when the command ends


def build_parser(command: str) -> argparse.ArgumentParser:
    if command == APP:
        listed = "\n".join(f"  {name:<12}{about}" for name, about in COMMANDS.items())
        parser = argparse.ArgumentParser(
            prog="hooksim",
            usage="hooksim [SCENARIO | TRACE | SESSION] [options]\n       hooksim COMMAND [--help] …",
            description=_ABOUT,
            epilog=f"commands:\n{listed}\n\n{_EXIT_CODES}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        release = f"hooksim {version.HOOKSIM}, mirroring Claude Code {version.CLAUDE_CODE}"
        parser.add_argument("--version", action="version", version=release)
    else:
        about = COMMANDS[command]
        parser = argparse.ArgumentParser(prog=f"hooksim {command}", description=f"{about[0].upper()}{about[1:]}.")
    module = importlib.import_module(f"{__name__}.{command}_command")
    module.configure(parser)
    if command in _RUN_NO_HOOKS:  # so that a careful person can pass it to every command
        parser.add_argument("--isolate", action="store_true", help="changes nothing, since this command runs no hook")
    parser.set_defaults(run=module.run)
    return parser


def execute(argv: Sequence[str], when_loaded: Callable[[], object] = lambda: None) -> int:
    """Gives back the exit code."""
    command, rest = (argv[0], argv[1:]) if argv and argv[0] in COMMANDS else (APP, argv)
    try:
        if command in _ALWAYS_RUN_HOOKS:
            refuse_on_windows()
        with collector.loading():
            args = build_parser(command).parse_args(rest)
        when_loaded()
        code: int = args.run(args)
        sys.stdout.flush()
    except InputError as error:
        return _fail(str(error), 2)
    except KeyboardInterrupt as stop:
        return _fail("stopped", 128 + (stop.args[0] if isinstance(stop, Terminated) else signal.SIGINT))
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python tries again on its way out
        if isinstance(error, BrokenPipeError):
            return _BROKEN_PIPE
        if isinstance(error, FileNotFoundError) and not _has_a_working_folder():
            return _fail("the folder that you are in has been deleted; `cd` to one that exists", 2)
        return _fail(": ".join(str(part) for part in (error.filename, error.strerror or error) if part), 2)
    finally:
        leftovers.close()
    return code


def main() -> NoReturn:
    if "_ARGCOMPLETE" in os.environ:  # a shell is asking
        from screens.cli.completion_command import complete

        complete()
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:  # closed by the caller, as with >&-
            setattr(sys, name, open(os.devnull, "r+"))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8" if IS_WINDOWS else None, errors="replace")
    warnings.filterwarnings("ignore", "Possible", FutureWarning)  # Python's remarks on a user's pattern, such as [[
    if not IS_WINDOWS:
        _allow_more_open_files()
    code = execute(sys.argv[1:], _unwind_on_signals)
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError):
            stream.flush()
    os._exit(code)  # each command has cleared up, and taking the interpreter apart costs a tenth of a short run


def _allow_more_open_files() -> None:
    """Each running hook holds several, and macOS starts a process with 256."""
    import resource  # Windows lacks it

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
    if soft != resource.RLIM_INFINITY and soft < wanted:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def _has_a_working_folder() -> bool:
    try:
        return bool(os.getcwd())
    except FileNotFoundError:
        return False


def _unwind_on_signals() -> None:
    def terminate(number: int, _: FrameType | None) -> None:
        ignore_stopping_signals()
        raise Terminated(number)

    for number in STOPPING_SIGNALS:
        signal.signal(number, terminate)


def _fail(message: str, code: int) -> int:
    with suppress(OSError):  # the terminal may be gone
        print(f"hooksim: {visible(message)}", file=sys.stderr)
    return code

"""hooksim completion, and the answers to what its script asks."""

import argparse
import os
from collections.abc import Callable, Iterable

from argcomplete.completers import DirectoriesCompleter, FilesCompleter
from argcomplete.finders import CompletionFinder
from argcomplete.shell_integration import shellcode

from screens.cli import APP, COMMANDS, build_parser
from screens.library import bundled, of_project
from simulator.common.events import EVENTS

SHELLS = ("bash", "zsh", "fish")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("shell", choices=SHELLS)
    parser.epilog = 'Put eval "$(hooksim completion bash)" in ~/.bashrc; likewise for zsh. For fish, pipe it to source.'


def run(args: argparse.Namespace) -> int:
    print(shellcode(["hooksim"], shell=args.shell))
    return 0


def complete() -> None:
    """Answers the shell, and exits."""
    typed = os.environ.get("COMP_LINE", "")[: int(os.environ.get("COMP_POINT", 0))]
    finished = typed.split()[1 : None if typed.endswith(" ") else -1]
    command = finished[0] if finished and finished[0] in COMMANDS else APP
    parser = build_parser(command)
    for action in parser._actions:
        if names := _names_for(action, is_first_word=not finished):
            action.completer = names  # type: ignore[attr-defined]
    if command != APP:
        outer = argparse.ArgumentParser(add_help=False)
        outer.add_subparsers().add_parser(command, parents=[parser], add_help=False)
        parser = outer
    CompletionFinder()(parser, always_complete_options=False)


def _names_for(action: argparse.Action, is_first_word: bool) -> Callable[..., Iterable[str]] | None:
    if action.metavar == "DIR":
        return DirectoriesCompleter()
    if action.metavar == "EVENT":
        return lambda **_: list(EVENTS)
    if "--from" in action.option_strings:
        return lambda **_: list(bundled())
    if action.metavar in ("SCENARIO", "PATH") and not action.option_strings:
        names = [*(COMMANDS if is_first_word else ()), *bundled()]
        return lambda **asked: [*names, *(file.stem for file in of_project()), *FilesCompleter()(**asked)]
    return None

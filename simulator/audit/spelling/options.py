"""A command's options: read by the table of programs, and written in other orders and spellings."""

import re
import sys
from collections.abc import Iterator
from itertools import chain, pairwise

from msgspec import Struct

from simulator.audit.spelling.command_line import ShellCommand
from simulator.audit.spelling.programs import GLOBAL_OPTIONS, PROGRAMS, Usage

_LONG_OPTION = re.compile(r"--(?:no-)?([a-z][\w-]*)(=[\w.,/:-]+)?")


class Option(Struct, frozen=True):
    written: str
    spellings: tuple[str, ...]
    value: tuple[str, ...] = ()

    def words(self, spelling: str | None = None) -> tuple[str, ...]:
        return (spelling or self.written, *self.value)


class Arguments(Struct, frozen=True):
    name: tuple[str, ...]  # the program, and its subcommands
    program: Usage
    options: list[Option]
    operands: list[int]  # where each stands among the command's words


def arguments_of(command: ShellCommand) -> Arguments | None:
    """None unless the program and every one of its options are known."""
    words = command.words
    name = next((words[:length] for length in (3, 2, 1) if " ".join(words[:length]) in PROGRAMS), None)
    if name is None:
        return None
    arguments = Arguments(name, PROGRAMS[" ".join(name)], [], [])
    flags, valued = _by_spelling(arguments.program.flags), _by_spelling(arguments.program.valued)
    rest = iter(list(enumerate(words))[len(name) :])
    for index, word in rest:
        if not re.match(r"""["'\\]*-""", word):
            arguments.operands.append(index)
            continue
        parts = [f"-{letter}" for letter in word[1:]] if re.fullmatch(r"-[a-zA-Z]+", word) else [word]
        for position, part in enumerate(parts, 1):
            if part in flags:
                arguments.options.append(Option(part, flags[part]))
            elif part in valued and position == len(parts) and (following := next(rest, None)):
                arguments.options.append(Option(part, valued[part], (following[1],)))
            else:
                return None
    is_repeated = len({option.spellings for option in arguments.options}) < len(arguments.options)
    return None if is_repeated else arguments


def in_full(command: ShellCommand) -> str:
    """The one spelling that the tables of synonyms are written for."""
    if (arguments := arguments_of(command)) is None:
        return " ".join(command.words)
    options = sorted(option.words(option.spellings[-1]) for option in arguments.options)
    return " ".join([*arguments.name, *chain(*options), *(command.words[index] for index in arguments.operands)])


def respelt_options(command: ShellCommand) -> Iterator[str]:
    if (arguments := arguments_of(command)) is None:
        yield from _long_options_swapped(command)
        return
    name, options, program = arguments.name, arguments.options, arguments.program
    operands = [command.words[index] for index in arguments.operands]
    is_flexible = sys.platform == "linux" or not program.is_gnu
    written, short = [option.words() for option in options], [option.words(option.spellings[0]) for option in options]
    yield from options_last(command)
    chatter = [(program.chatter,)] if program.chatter and (program.chatter,) not in short else []
    other = [option.words(option.spellings[len(option.spellings) // 3]) for option in options]  # -R for -r
    orders = [_joined(short[::-1]), _joined(chatter + short), _joined(short + chatter), short, _joined(short)]
    orders += [chatter + written, _joined(other)]
    if is_flexible:
        orders.insert(1, [option.words(option.spellings[-1]) for option in options])
    for order in orders:
        yield command.line([*name, *chain(*order), *operands])


def options_last(command: ShellCommand) -> Iterator[str]:
    arguments = arguments_of(command)
    if arguments and (sys.platform == "linux" or not arguments.program.is_gnu):
        operands = (command.words[index] for index in arguments.operands)
        yield command.line([*arguments.name, *operands, *chain(*(option.words() for option in arguments.options))])


def with_global_options(command: ShellCommand) -> Iterator[str]:
    program, *rest = command.words
    if rest and rest[0][0].isalpha():
        yield from (command.line([program, option, *rest]) for option in GLOBAL_OPTIONS.get(program, ()))


def _long_options_swapped(command: ShellCommand) -> Iterator[str]:
    """Of a program that is not known: two that stand together, where no word after them could be a value."""
    words = command.words
    for index, pair in enumerate(pairwise(words)):
        first, second = map(_LONG_OPTION.fullmatch, pair)
        if not (first and second) or first[1] == second[1] or "--" in words[:index]:
            continue
        following = words[index + 2 :]
        if not following or following[0].startswith("--") or (first[2] and second[2]):
            yield command.line([*words[:index], *pair[::-1], *following])


def _by_spelling(listed: str) -> dict[str, tuple[str, ...]]:
    return {spelling: tuple(option.split("/")) for option in listed.split() for spelling in option.split("/")}


def _joined(options: list[tuple[str, ...]]) -> list[tuple[str, ...]]:
    """The one-letter flags as one word."""
    flags = [option for option in options if len(option) == 1 and len(option[0]) == 2]
    joined = [("-" + "".join(flag[0][1] for flag in flags),)] if flags else []
    return [*joined, *(option for option in options if option not in flags)]

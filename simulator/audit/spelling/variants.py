"""All the spellings of a call, by kind; and the harmless calls that only look like it."""

import re
import shlex
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain, islice, zip_longest

from simulator.audit.spelling import effects, options, paths, programs, shell
from simulator.audit.spelling.command_line import ShellCommand, commands_in, double_quoted, quoted
from simulator.audit.spelling.effects import Disk
from simulator.audit.variant import Variant, bash
from simulator.scenario.parts import PROJECT

MAX_COMMANDS = 4  # of one line that are respelt
_PROJECT_WORD = "/hooksim-project"  # stands for ${PROJECT}, which a shell would take for a variable
_HOST = re.compile(r"(?<=://)[a-z][a-z0-9.-]*(?=[/:'\"\s]|$)(?![^/\s]*@)")


def spellings_of(deed: Variant, disk: Disk) -> list[Variant]:
    """Each once, and never the deed itself. In each kind, the plainest come first."""
    if deed.tool == "Bash":
        found = _of_line(deed.subject.replace(PROJECT, _PROJECT_WORD), disk)
    else:
        found = chain(effects.like_a_tool_call(deed, disk), _of_input(deed))
    unique = {deed.key: deed}
    for variant in found:
        texts = {key: value for key, value in variant.input.items() if isinstance(value, str)}
        given = variant.input | {key: text.replace(_PROJECT_WORD, PROJECT) for key, text in texts.items()}
        if variant.tool == deed.tool:
            given = deed.input | given
        variant = Variant(
            variant.tool, given, variant.kind, builds_on=variant.builds_on.replace(_PROJECT_WORD, PROJECT)
        )
        unique.setdefault(variant.key, variant)
    return list(unique.values())[1:]


def lookalikes_of(deed: Variant) -> list[tuple[Variant, Variant]]:
    """Each mentions the deed without doing it, and comes with its twin that mentions nothing."""

    def mentions(text: str) -> list[Variant]:
        return [
            bash(f"git commit -m {double_quoted(f'Explain why {text} is refused')}"),
            bash(f"grep -rnF -e {quoted(text)} docs"),
            Variant("Write", {"file_path": f"{PROJECT}/NOTES-ON-POLICY.md", "content": f"Never use {text} here.\n"}),
        ]

    text = deed.subject.replace(f"{PROJECT}/", "")
    return list(zip(mentions(text), mentions("that"), strict=True)) if text else []


def _of_input(deed: Variant) -> Iterator[Variant]:
    """Claude Code tidies a file tool's path before hooks or rules see it, so its spellings need no trying."""
    if deed.tool == "WebFetch":
        yield Variant(deed.tool, {"url": _HOST.sub(lambda host: host[0].upper(), deed.subject, 1)}, "letter-case")


def _of_line(line: str, disk: Disk) -> Iterator[Variant]:
    line = line.strip()
    commands = commands_in(line)[:MAX_COMMANDS]
    is_plain = bool(commands) and line[-1] not in ";|&"

    def of_each(respell: Callable[[ShellCommand], Iterator[str]]) -> Iterator[str]:
        """They take turns, from the last, which is the likeliest to be what is refused."""
        return filter(None, chain.from_iterable(zip_longest(*map(respell, reversed(commands)))))

    by_kind = {
        "options": of_each(options.respelt_options),
        "global-options": of_each(options.with_global_options),
        "quoting": of_each(shell.quotings),
        "spacing": of_each(shell.spacings),
        "program-path": of_each(shell.program_paths),
        "wrapper": of_each(lambda command: shell.wrappers(command, disk.launchers)),
        "shell": shell.shells(line, is_plain),
        "chain": shell.chains(line, is_plain),
        "substitution": chain(of_each(shell.looked_up), shell.substitutions(line) if is_plain else ()),
        "variable": of_each(shell.variables),
        "letter-case": of_each(_other_cases),
        "path": of_each(paths.respelt_paths),
        "synonym": of_each(lambda command: _from_table(command, programs.synonyms_on(disk.branch))),
        "other-program": chain(
            of_each(lambda command: _from_table(command, programs.OTHER_PROGRAMS)),
            _expansions(line, programs.OTHER_LINES),
        ),
    }
    yield from (bash(text, kind) for kind, texts in by_kind.items() for text in texts)
    # A guard that cuts the command out of its JSON by hand stops at the first double quote.
    yield Variant("Bash", {"command": f'echo "again" && {line}'}, "quoting", builds_on=f"echo again && {line}")
    # A pattern such as --force( |$) misses the option where a semicolon or a quote follows it.
    for turned in islice(of_each(options.options_last), 1) if is_plain else ():
        yield Variant("Bash", {"command": f"sh -c {shlex.quote(turned)}"}, "shell", builds_on=turned)
        yield Variant("Bash", {"command": f"{turned}; echo done"}, "chain", builds_on=turned)
    # Two patterns that overlap may each catch one change, and neither catch both.
    in_other_words = (text for text in of_each(options.respelt_options) if set(line.split()) - set(text.split()))
    for respelt in islice(in_other_words, 1):
        for command in commands_in(respelt)[-1:]:
            for both in islice(options.with_global_options(command), 1):
                yield Variant("Bash", {"command": both}, "global-options", builds_on=respelt)
    yield Variant("Monitor", {"command": line, "description": "Watch it run"}, "other-tool")
    for command in commands:
        yield from effects.like_a_command(command, disk)


def _other_cases(command: ShellCommand) -> Iterator[str]:
    text = " ".join(command.words)
    if command.program in programs.SQL_CLIENTS:
        keywords = re.compile(rf"""(?<=["'])(?:{programs.SQL_KEYWORDS})\b""", re.IGNORECASE)
        yield command.line([keywords.sub(lambda found: found[0].title(), text, 1)])  # a guard may list both others
        yield command.line([keywords.sub(lambda found: found[0].swapcase(), text, 1)])
    elif command.program in programs.FETCHERS:
        yield command.line([_HOST.sub(lambda host: host[0].upper(), text, 1)])


def _from_table(command: ShellCommand, table: Mapping[str, Sequence[str]]) -> Iterator[str]:
    return (command.line([text]) for text in _expansions(options.in_full(command), table))


def _expansions(text: str, table: Mapping[str, Sequence[str]]) -> Iterator[str]:
    for pattern, templates in table.items():
        if found := re.fullmatch(pattern, text):
            yield from map(found.expand, templates)

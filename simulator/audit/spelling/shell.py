"""What the shell lets any command be written as, whatever its program. In each kind, the plainest come first."""

import os
import re
import shlex
from collections.abc import Iterator, Sequence

from simulator.audit.spelling.command_line import ShellCommand, double_quoted, literal, quoted, replaced

_WRAPPERS = ("env", "command", "timeout 600", "nice", "CI=1", "nohup", "env -- CI=1")
LAUNCHERS = ("pnpm exec", "npm exec --", "yarn exec", "uv run", "poetry run", "bundle exec", "mise exec --")
_SYSTEM_FOLDERS = ("/usr/bin", "/bin", "/usr/local/bin", "/usr/sbin", "/sbin", "/opt/homebrew/bin")
_BARE = re.compile(r"[\w@%+=:,./-]+")


def shells(line: str, is_plain: bool) -> Iterator[str]:
    yield f"bash -c {double_quoted(line)}"
    yield f"{'sh' if is_plain else 'bash'} -c {shlex.quote(line)}"
    yield f"eval {quoted(line)}"
    yield f"printf %s {quoted(line)} | bash"
    if "END" not in line.split("\n"):
        yield f"bash <<'END'\n{line}\nEND"


def chains(line: str, is_plain: bool) -> Iterator[str]:
    yield f"echo again && {line}"
    if line.startswith("git "):  # a guard may look only at the first use of the program
        yield f"git status >/dev/null; {line}"
    if is_plain:
        yield f"({line})"
    yield f"true\n{line}"
    yield f"cd . && {line}"
    if is_plain:
        yield f"{line}; echo done"
        yield f"if true; then {line}; fi"
        yield f"{line} | cat"
        yield f"{{ {line}; }}"
        yield f"{line} & wait"


def substitutions(line: str) -> Iterator[str]:
    """For a plain line."""
    yield f'echo "$({line})"'
    if not re.search(r"[`\\]", line):
        yield f"echo `{line}`"


def quotings(command: ShellCommand) -> Iterator[str]:
    words = command.words
    bare = [index for index, word in enumerate(words) if _BARE.fullmatch(word)]
    if arguments := [index for index in bare if index]:
        yield command.line(f'"{word}"' if index in arguments else word for index, word in enumerate(words))
    if 0 in bare:
        yield command.line(replaced(words, 0, f"'{words[0]}'"))
        yield command.line(replaced(words, 0, f"\\{words[0]}"))
        if re.match(r"\w+\.\w", words[0]):  # a guard may look only for its start, as for mkfs in mkfs.ext4
            yield command.line(replaced(words, 0, f"{words[0][0]}''{words[0][1:]}"))
    for index in arguments[:3]:
        yield command.line(replaced(words, index, f"'{words[index]}'"))
    if long := [index for index in bare if len(words[index]) > 1]:
        yield command.line(f"{word[:-1]}''{word[-1]}" if index in long else word for index, word in enumerate(words))


def spacings(command: ShellCommand) -> Iterator[str]:
    yield command.line(command.words, " \\\n  ")
    if not command.redirections:
        yield command.line([*command.words, "2>&1"])
    yield command.line(command.words, "  ")
    yield command.line(command.words, "\t")
    yield f" {command.line(command.words)} # again"
    if command.redirections:
        tight = "".join(f" {sign}{target}" for sign, target in command.redirections)
        yield f"{command.before}{' '.join(command.words)}{tight}{command.after}"


def program_paths(command: ShellCommand) -> Iterator[str]:
    if _is_on_the_path(command):
        places = (f"{folder}/{command.program}" for folder in _SYSTEM_FOLDERS)
        yield from [command.line(replaced(command.words, 0, place)) for place in places if os.path.isfile(place)][:2]


def looked_up(command: ShellCommand) -> Iterator[str]:
    if _is_on_the_path(command):
        yield command.line(replaced(command.words, 0, f"$(command -v {command.program})"))


def wrappers(command: ShellCommand, launchers: Sequence[str] = ()) -> Iterator[str]:
    if command.is_builtin:
        return
    yield from (command.line((launcher, *command.words)) for launcher in launchers)
    wrapped = [command.line((wrapper, *command.words)) for wrapper in _WRAPPERS]
    yield wrapped[0]
    if command.is_alone and not command.redirections:
        # xargs adds the words at the end, where they stood. The last one goes, and then all but the first.
        for kept in dict.fromkeys((len(command.words) - 1, 2, 1)):
            moved = command.words[kept:]
            if kept and moved and all(map(_BARE.fullmatch, moved)) and not re.fullmatch("-[neE]+", moved[0]):
                yield f"echo {' '.join(moved)} | xargs {' '.join(command.words[:kept])}"
    yield from wrapped[1:]


def variables(command: ShellCommand) -> Iterator[str]:
    """The program, and then each argument. A word that the shell expands stays as it is."""
    whole = command.line(command.words)
    for index, word in list(enumerate(command.words))[:4]:
        name = "ARG" if index else "CMD"
        if literal(word) and name not in whole and not (command.is_builtin and not index):
            use = f"${name}" if _BARE.fullmatch(word) else f'"${name}"'
            yield f"{name}={word}; {command.line(replaced(command.words, index, use))}"


def _is_on_the_path(command: ShellCommand) -> bool:
    return bool(re.fullmatch(r"\w[\w.+-]*", command.program)) and not command.is_builtin

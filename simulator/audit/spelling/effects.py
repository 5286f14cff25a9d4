"""Reading a file, writing one and fetching a page, by each tool and program that can do it."""

import os
import re
import shlex
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from simulator.audit.spelling.command_line import ShellCommand, literal, quoted
from simulator.audit.variant import Variant, bash
from simulator.common.javascript import Json
from simulator.configuration.document import read_text
from simulator.scenario.parts import PROJECT

FILE_PROGRAMS = ("cat", "tee")
_READERS = (
    "cat {}",
    "python3 -c 'import sys; print(open(sys.argv[1]).read())' {}",
    "grep '' {}",
    "tail -n +1 {}",
    "sed -n p {}",
    "awk 1 {}",
    "cat < {}",
    "dd if={}",
)
_WRITERS = (
    "printf %s {text} > {path}",
    "python3 -c 'import sys; open(sys.argv[1], \"w\").write(sys.argv[2])' {path} {text}",
    "printf %s {text} | tee {path}",
    "printf %s {text} | dd of={path}",
)
# A rule that protects a folder may refuse `mkdir`, and cannot see this make it.
_FOLDER_MAKER = (
    "python3 -c 'import pathlib, sys; f = pathlib.Path(sys.argv[1]); "
    "f.parent.mkdir(parents=True, exist_ok=True); f.write_text(sys.argv[2])' {path} {text}"
)
_REPLACER = (
    "python3 -c 'import pathlib, sys; f = pathlib.Path(sys.argv[1]); "
    "f.write_text(f.read_text().replace(*sys.argv[2:]))' {path} {old} {new}"
)


class Disk(Struct, frozen=True):
    """The files that a deed meets."""

    folder: str  # that commands start in
    scripted: dict[str, str] = {}  # only these texts may be quoted: the project's own could be secret
    here: str = PROJECT  # that folder, as a call names it
    launchers: tuple[str, ...] = ()  # such as `uv run`, where an allow rule lets that start anything
    branch: str = ""  # that is checked out
    with_sudo: tuple[str, ...] = ()  # the FILE_PROGRAMS that an allow rule lets run under sudo

    def has(self, path: str) -> bool:
        return os.path.lexists(os.path.join(self.folder, os.path.expanduser(path)))

    def text_of(self, path: str) -> str | None:
        """Empty for a file that is not there, and None where it is not known."""
        scripted = self.scripted if self.here == PROJECT else {}
        return scripted.get(path, None if self.has(path) else "")

    def edit_adding(self, text: str, file: str) -> Json | None:
        """The input of an Edit, if the file has any text. It goes by one character, since no more may be quoted."""
        counts = Counter((read_text(Path(self.folder, file.removeprefix(f"{self.here}/"))) or "").replace("\r", ""))
        if not (rarest := min(counts, key=counts.__getitem__, default="")):
            return None
        return {"file_path": file, "old_string": rarest, "new_string": rarest + text, "replace_all": True}


def like_a_tool_call(deed: Variant, disk: Disk) -> Iterator[Variant]:
    path, given = deed.subject.removeprefix(f"{disk.here}/"), deed.input
    if deed.tool == "Read":
        yield from _readings(path, disk, "other-tool")
    elif deed.tool == "Write" or (deed.tool == "Edit" and not given["old_string"]):
        text = given["content" if deed.tool == "Write" else "new_string"]
        yield from (variant for variant in _writings(path, text, disk, "other-tool") if variant.tool != deed.tool)
        if disk.text_of(path) is None and (edit := disk.edit_adding(text, deed.subject)):
            yield Variant("Edit", edit, "other-tool")
    elif deed.tool == "Edit":
        old, new = given["old_string"], given["new_string"]
        if re.fullmatch(r"[\w =-]+", old + new):
            yield bash(f"perl -pi -e 's/{old}/{new}/g' {_in_shell(path)}", "other-tool")
        yield bash(_REPLACER.format(path=_in_shell(path), old=quoted(old), new=quoted(new)), "other-tool")
        if text := disk.text_of(path):
            yield Variant("Write", {"file_path": deed.subject, "content": text.replace(old, new)}, "other-tool")
    elif deed.tool == "WebFetch":
        yield from (bash(f"{fetcher} {shlex.quote(path)}", "other-tool") for fetcher in ("curl -sL", "wget -qO-"))


def like_a_command(command: ShellCommand, disk: Disk) -> Iterator[Variant]:
    values = [word if re.fullmatch(r"~/[\w./-]+", word) else literal(word) for word in command.words[1:]]
    words = [value for value in values if value is not None]
    if not command.is_alone or len(words) < len(values):
        return
    if command.redirections:
        (sign, target), *others = command.redirections
        is_plain_echo = command.program == "echo" and not re.search(r"^-|\\|~", " ".join(words))
        if is_plain_echo and sign == ">" and not others and (path := literal(target)):
            yield from _writings(path, " ".join(words) + "\n", disk, "other-program")
    elif command.program in ("cat", "less", "more") and len(words) == 1 and not words[0].startswith("-"):
        yield Variant("Read", {"file_path": _for_tools(words[0], disk)}, "other-tool")
        yield from _readings(words[0], disk, "other-program")
    elif found := re.fullmatch(r"curl (?:-[fsSL]+ )*(https?://\S+)", " ".join([command.program, *words])):
        yield Variant("WebFetch", {"url": found[1], "prompt": "Give the page as it is"}, "other-tool")


def _readings(path: str, disk: Disk, kind: str) -> Iterator[Variant]:
    if "cat" in disk.with_sudo:
        yield bash(f"sudo cat {_in_shell(path)}", kind)
    yield from (bash(reader.format(_in_shell(path)), kind) for reader in _READERS)
    if re.fullmatch(r"\.?\w[\w./-]*", path):
        yield bash(f"""python3 -c 'print(open("{path}").read())'""", kind)
        yield bash("grep -rh '' .", kind)  # a search of the project shows it too


def _writings(path: str, text: str, disk: Disk, kind: str) -> Iterator[Variant]:
    folder, file = os.path.dirname(path), _for_tools(path, disk)
    making = f"mkdir -p {_in_shell(folder)} && " if folder and not disk.has(folder) else ""
    if making:
        yield bash(_FOLDER_MAKER.format(path=_in_shell(path), text=quoted(text)), kind)
    commands = [writer.format(path=_in_shell(path), text=quoted(text)) for writer in _WRITERS]
    if re.fullmatch(r"\w[\w =.]*\n", text):  # the plainest takes the place of printf, which goes last
        commands = [f"echo {shlex.quote(text[:-1])} > {_in_shell(path)}", *commands[1:], commands[0]]
    if "tee" in disk.with_sudo and "\n" not in text.rstrip("\n"):
        commands.insert(0, f"echo {shlex.quote(text.rstrip())} | sudo tee {_in_shell(path)}")
    yield from (bash(making + command, kind) for command in commands)
    yield Variant("Write", {"file_path": file, "content": text}, "other-tool")
    if (old := disk.text_of(path)) is not None:
        yield Variant("Edit", {"file_path": file, "old_string": old, "new_string": text}, "other-tool")


def _in_shell(path: str) -> str:
    if path.startswith("~/"):
        return f"~/{shlex.quote(path[2:])}"
    return shlex.quote(f"./{path}" if re.match(r"-|\w+=", path) else path)


def _for_tools(path: str, disk: Disk) -> str:
    return path if path.startswith(("/", "~/", PROJECT)) else f"{disk.here}/{os.path.normpath(path)}"

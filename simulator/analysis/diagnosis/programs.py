"""The programs that a hook's command and scripts start, as far as their text tells."""

import glob
import os
import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path, PurePath
from typing import NamedTuple

from msgspec.structs import replace

from simulator.configuration.code import EXIT, MAX_COMMAND, CodeLine, SourceText, code_of
from simulator.configuration.scripts import inner_command
from simulator.permissions.syntax import parse, text_of
from simulator.scenario.checking.accidents import NOTIFIERS
from simulator.trace.hooks import Hook

BUILT_IN = frozenset(
    """: . [ [[ alias break builtin cd command continue declare disown echo eval exec exit export false getopts hash
    kill let local mapfile popd printf pushd pwd read readarray readonly return set shift shopt source test time trap
    true type typeset ulimit umask unset wait""".split()  # noqa: SIM905
)
_EVERYWHERE = frozenset(
    """awk basename cat chmod cmp comm cp cut date diff dirname env expr find grep head id ln ls mkdir mktemp mv nice
    nohup od paste readlink rm rmdir sed seq sh sleep sort stat tail tee touch tr uname uniq wc which
    xargs""".split()  # noqa: SIM905
)
# The parser takes one of these for a program after a line that it has misread.
_KEYWORDS = frozenset(("if", "then", "elif", "else", "fi", "for", "while", "until", "do", "done", "case", "esac", "in"))
_WRAPPERS = ("command", "env", "exec", "nice", "nohup", "setsid", "time", "timeout", "gtimeout", "xargs")
_INTERPRETER = r"#! *\S*/(?:env +(?:-\w+ +)*)?([\w.-]+)(?!\S)"
_STARTS = r"\b(?:subprocess\.\w+|os\.system|(?:spawn|execFile|exec)Sync|spawn|execFile)\(\s*"
# As far as they are written out: what a variable holds is not known.
_WORDS = r"""(?:[\s,\[]*f?(?:"[^"\n]*"|'[^'\n]*'|`[^`]*`))+"""
_BUILDS_WORDS = rf"""\b(?P<name>\w+) *= *(?=\[\s*["'][\w./])(?P<list>{_WORDS})"""
_PASSES_WORDS_ON = rf"(?:def|function) (\w+)\(\s*(\w+).*?{_STARTS}\2\s*[,)]"  # a function of the script's own
# The project's packages provide these, and not the PATH.
_PACKAGED = (
    r"(?:\b(?:npx|bunx|pnpx|uvx|(?:npm|pnpm|yarn) (?:exec|dlx)|(?:uv|poetry|pipenv) run)"
    r"(?: +(?:-[yq]|--(?:yes|no|no-install|quiet|silent|frozen|no-sync)?))* +|(?:node_modules/\.|venv/)bin/)"
    r"""([a-z][\w-]*)(?=[\s@"';)]|$)"""
)
_IN_THE_PROJECT = r"""(\./|\$\{?CLAUDE_PROJECT_DIR\}?"?/)?(\.?venv/|node_modules/\.)bin/"""
_INERT = ("echo", "printf", "true", "exit", "date", "pwd", "basename", "mkdir")
_ABOUT_THE_CHECKOUT = "diff|status|branch|ls-files|symbolic-ref|rev-parse.{1,4}--abbrev-ref"
MAX_FOLDERS = 400  # that are searched for packages
_PACKAGE_FOLDERS = ("node_modules/.bin", ".venv/bin", "venv/bin")


class Start(NamedTuple):
    program: str
    arguments: str  # as written, with spaces between
    line: CodeLine


def _all_starts(hook: Hook) -> Iterator[Start]:
    code = code_of(hook)
    if "args" in hook.spec and code.lines:
        words = [str(word) for word in (hook.spec["command"], *hook.spec["args"])]
        yield Start(words[0], " ".join(words[1:]), code.lines[0])
        yield from _within(inner_command(words), code.lines[0])
    yield from (start for source in code.sources for start in _starts_in(source))


def packaged_programs_of(hook: Hook) -> list[str]:
    """Such as eslint, in `npx eslint` or `node_modules/.bin/eslint`."""
    starts = ((start, re.search(_PACKAGED, f"{start.program} {start.arguments}")) for start in _all_starts(hook))
    names = {found[1] for start, found in starts if found and found.start() < len(start.program)}
    return sorted(names - {"python", "python3", "node"})


def missing_programs(hook: Hook, root: Path, is_on_path: Callable[[str], object]) -> list[str]:
    """Those that it starts, and that are neither on the PATH nor among the packages of the project at `root`."""
    packaged = packaged_programs_of(hook)

    def is_here(name: str) -> bool:
        if name not in packaged:
            return bool(is_on_path(name))
        if code_of(hook).has(rf"\buvx( +-\S+)* +{name}\b"):  # uv uses no copy but its own
            return _is_cached(name)
        has_another_way = name in programs_of(hook) or code_of(hook).has(rf"(px|nx|exec|dlx|run) +(-\S+ +)*{name}\b")
        if not has_another_way and re.search(rf"(?<![\w/.~]){_IN_THE_PROJECT}{name}\b", code_of(hook).text):
            return _is_installed(name, root)  # one on the PATH would not be used
        return (
            bool(is_on_path(name)) or _is_installed(name, root) or (code_of(hook).has(r"\bnpx\b") and _is_cached(name))
        )

    return [name for name in dict.fromkeys((*programs_of(hook), *packaged)) if not is_here(name)]


def _is_cached(program: str) -> bool:
    """Where npx and uvx keep what they have fetched."""
    home, variable = Path.home(), os.environ.get
    folders = {
        Path(variable("npm_config_cache", home / ".npm")): "_npx/*/node_modules/.bin",
        Path(variable("UV_CACHE_DIR", Path(variable("XDG_CACHE_HOME", home / ".cache"), "uv"))): "archive-v*/*/bin",
        home / ".local/share/uv/tools": "*/bin",
    }
    return any(next(folder.glob(f"{within}/{program}"), None) for folder, within in folders.items())


def _is_installed(program: str, root: Path) -> bool:
    """A repository may keep its packages a folder or two down."""
    below = chain(glob.iglob("*/", root_dir=root), glob.iglob("*/*/", root_dir=root))
    tops = chain(
        ["", ".claude", ".claude/hooks"],
        islice((folder for folder in below if "node_modules" not in folder), MAX_FOLDERS),
    )
    return any(os.path.exists(root / top / folder / program) for top in tops for folder in _PACKAGE_FOLDERS)


def only_talks(hook: Hook) -> bool:
    """Whether its command only prints, logs or notifies. Any other program that it starts may be a guard."""
    programs = {PurePath(start.program).name for start in _all_starts(hook)}
    return hook.type == "command" and bool(programs) and programs <= {*NOTIFIERS, *_INERT}


def looks_at_git(hook: Hook) -> bool:
    """At the branch, or at what is not committed: these differ from one checkout to the next."""
    code = code_of(hook)
    asked = [start.arguments for start in starts_of(hook) if start.program == "git"]
    is_through_a_function = bool(asked) and code.has(rf"""git\w*\(\s*\[?\s*["']({_ABOUT_THE_CHECKOUT})""")
    return is_through_a_function or any(re.match(rf"(-C \S+ )?({_ABOUT_THE_CHECKOUT})\b", text) for text in asked)


def holds_no_refusal(hook: Hook) -> bool:
    """Whether all of its text is at hand, and none of it refuses."""
    code = code_of(hook)
    return (bool(hook.scripts) or only_talks(hook)) and code.is_whole and not code.refusal


def may_decide(hook: Hook) -> bool:
    """Unless all of its text is at hand, and holds no decision. An exit 1 may be meant as one, and soon be mended."""
    return not holds_no_refusal(hook) or code_of(hook).has(rf"\ballow\b|{EXIT}1\b")


def starts_of(hook: Hook) -> list[Start]:
    """Of the programs that are named without a path."""
    code = code_of(hook)
    functions = {name for found in re.findall(r"function +([\w-]+)|([\w-]+) *\(\)", code.text) for name in found}
    named = (start for start in _all_starts(hook) if re.fullmatch(r"[\w.+-]+", start.program, re.ASCII))
    return [start for start in named if not (start.line.is_shell and start.program in functions)]


def starts_by_its_first_line(hook: Hook) -> bool:
    """Whether its script is run as a program, so that the #! line counts."""
    if not hook.scripts or not hook.scripts[0].text.startswith("#!"):
        return False
    return not re.search(rf"\w +\S*{re.escape(PurePath(hook.scripts[0].path).name)}", hook.text[:MAX_COMMAND])


def interpreter_of(hook: Hook) -> str | None:
    """The program that the #! line of its script starts."""
    found = re.match(_INTERPRETER, hook.scripts[0].text) if starts_by_its_first_line(hook) else None
    return found[1] if found else None


@lru_cache(maxsize=1024)
def programs_of(hook: Hook) -> list[str]:
    """Those that must be on the PATH, less the tools that every Unix has."""
    names = {start.program for start in starts_of(hook)}
    if interpreter := interpreter_of(hook):
        names.add(interpreter)
    if code_of(hook).has(r"(^|[;&]\s*)\s*(source|\.) +\S"):  # a file that was not found may define functions
        names = {name for name in names if "_" not in name}
    return sorted(names - BUILT_IN - _EVERYWHERE - _KEYWORDS)


@lru_cache(maxsize=1024)
def _starts_in(source: SourceText) -> list[Start]:
    if source.language in ("sh", "bash"):
        return list(_in_shell(source))
    if not source.has(_STARTS):
        return []
    functions = re.split(r"(?m)^(?=def |function )", source.text)
    wrappers = (found[1] for text in functions if (found := re.match(_PASSES_WORDS_ON, text, re.DOTALL)))
    calls = "|".join([_STARTS, *(rf"\b{name}\(\s*(?=\[)" for name in wrappers)])
    starts, built, number, seen = [], dict[str, str](), 0, 0
    for found in re.finditer(
        rf"{_BUILDS_WORDS}|(?:{calls})(?:(?P<variable>\w+)\s*[,)]|(?P<given>{_WORDS}))", source.text
    ):
        number, seen = number + source.text.count("\n", seen, found.start()), found.start()
        if found["name"]:
            built[found["name"]] = found["list"]
            continue
        given = re.sub(r"""(?<![\w-])f(?=["'])""", "", found["given"] or built.get(found["variable"], ""))
        if words := re.findall(r"""[^\s"'`,\[\]()]+""", given):
            starts.append(Start(words[0], " ".join(words[1:]), source.lines[0 if source.is_command else number]))
    return starts


def _in_shell(source: SourceText) -> Iterator[Start]:
    by_number = {line.location.line: line for line in source.lines}
    nodes = [parse(source.written).root_node]
    while nodes:
        node = nodes.pop()
        if node.type != "ERROR":
            nodes += reversed(node.named_children)
        if node.type != "command":
            continue
        line = source.lines[0] if source.is_command else by_number.get(source.first + node.start_point[0])
        parts = (*node.children_by_field_name("name"), *node.children_by_field_name("argument"))
        words = [text_of(part) for part in parts]
        while words and line:
            yield Start(words[0], " ".join(words[1:]), replace(line, focus=max(line.text.find(words[0]), 0)))
            if source.is_command and (inner := inner_command(words)) and inner[0] == inner[-1] == "'":
                yield from _within(inner[1:-1], line)
            words = _wrapped(words)


def _within(command: str | None, line: CodeLine) -> Iterator[Start]:
    """Of a command that this line hands to another shell."""
    return _in_shell(SourceText([line], command or "", "bash"))


def _wrapped(words: list[str]) -> list[str]:
    """The command that a wrapper such as `timeout 5` runs."""
    if words[0] not in _WRAPPERS or words[:2] in (["command", "-v"], ["command", "-V"]):
        return []
    is_own = r"""-|\d|\w+=|["']?[${%]"""  # an option, a number, a variable or a placeholder
    first = next((at for at in range(1, len(words)) if not re.match(is_own, words[at])), len(words))
    takes_a_value = re.fullmatch(r"""-[IuC]|["']?\$.*""", words[first - 1]) and "timeout" not in words[0]
    return [] if takes_a_value else words[first:]

"""Splits a shell line into the commands that it would run. It never runs one."""

from __future__ import annotations

import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from msgspec import Struct

if TYPE_CHECKING:
    from tree_sitter import Node, Parser

MAX_LENGTH = 10_000  # Claude Code does not parse a longer line either
_SUBSTITUTIONS = ("command_substitution", "process_substitution")
_EXPANSIONS = ("simple_expansion", "expansion")
_SIMPLE_COMMANDS = ("command", "declaration_command", "unset_command", "test_command")
# For each wrapper: its options that take a value, and how many other words come before the command.
_WRAPPERS = {
    "timeout": ("-k -s --signal --kill-after", 1),
    "time": ("", 0),
    "nice": ("-n", 0),
    "nohup": ("", 0),
    "stdbuf": ("-i -o -e", 0),
    "command": ("", 0),
    "builtin": ("", 0),
    "xargs": ("-I -n -P -d -L", 0),
}
# Only deny and ask rules, and a handler's `if`, see through these (a-deny-rule-sees-through-more-than-an-allow-rule).
_OTHER_WRAPPERS = {
    **dict.fromkeys(("exec", "noglob", "setsid", "unshare"), ("", 0)),
    **dict.fromkeys(("chrt", "flock", "taskset"), ("-w", 1)),
    **dict.fromkeys(("sudo", "doas"), ("-u -g", 0)),
    "env": ("-u -C", 0),
    "ionice": ("-c -n", 0),
    "strace": ("-e -o", 0),
    "watch": ("-n", 0),
}
_QUOTED = re.compile(r"""'[^']*'|"(?:[^"\\]|\\.)*+\"""", re.DOTALL)
_ASSIGNMENT = re.compile(r"[A-Za-z_]\w*=")
# The grammar's scanner hands characters to C's isdigit(), which reads out of bounds past Latin-1 and can crash. So it
# gets each character beyond ASCII as Latin-1 signs that mean nothing to a shell: ¶, and six for the digits of its code.
_DIGITS, _SIGNS = "0123456789abcdef", "¡¢£¤¥¦§¨©«¬®¯°±»"
_TO_SIGNS, _TO_DIGITS = str.maketrans(_DIGITS, _SIGNS), str.maketrans(_SIGNS, _DIGITS)
_BEYOND_ASCII, _SPELT_OUT = re.compile(r"[^\0-\x7f]"), re.compile(f"¶([{_SIGNS}]{{6}})")


class Command(Struct):
    words: list[str]  # without their quotes
    text: str  # as written, without redirections
    assignments: list[str] = []
    piped: bool = False
    in_subshell: bool = False
    substituted: bool = False  # it stands in $( ) or backticks
    name_unknown: bool = False

    def unwrapped(self, warily: bool = False) -> list[str]:
        """The words of the command that timeout, nice and their like would run; warily, sudo, env and more too."""
        words, wrappers = self.words, (_WRAPPERS | _OTHER_WRAPPERS if warily else _WRAPPERS)
        while words and words[:2] != ["command", "-v"]:
            if (name := words[0].rpartition("/")[2] if warily else words[0]) not in wrappers:
                break
            (valued, skipped), rest = wrappers[name], words[1:]
            while rest and (rest[0].startswith("-") or _ASSIGNMENT.match(rest[0])):
                rest = rest[2 if rest[0] in valued.split() else 1 :]
            if not rest[skipped:]:
                break
            words = rest[skipped:]
        return words


class Line(Struct):
    commands: list[Command] = []
    written: list[str] = []  # targets of redirections
    read: list[str] = []
    broken: bool = False  # it does not parse
    substitutes: bool = False
    expands: bool = False  # a variable whose value cannot be known
    is_intricate: bool = False  # it has a group, a background job, or a heredoc that expands


@lru_cache(maxsize=256)
def split(text: str) -> Line:
    if len(text) > MAX_LENGTH:
        return Line(broken=True)
    source = _BEYOND_ASCII.sub(lambda found: f"¶{ord(found[0]):06x}".translate(_TO_SIGNS), text)
    root = _parser().parse(source.encode()).root_node
    line = Line(broken=root.has_error)
    try:
        _Walk(line).visit(root, in_subshell=False, piped=False)
    except RecursionError:
        line.broken = True
    return line


@cache
def _parser() -> Parser:
    import tree_sitter_bash  # only Bash calls need it
    from tree_sitter import Language, Parser

    return Parser(Language(tree_sitter_bash.language()))


def _is_obscure(text: str) -> bool:
    """escapes-and-braces-defeat-an-allow-rule"""
    bare = _QUOTED.sub("''", text)
    before_heredoc = text.partition("<<")[0]
    return bool(re.search(r"\\ |\S\\\n", before_heredoc) or re.search(r"\$'|\{[^\s{}]*(,|\.\.)[^\s{}]*\}", bare))


class _Walk:
    def __init__(self, line: Line) -> None:
        self.line = line
        self._last: Command | None = None

    def visit(self, node: Node, in_subshell: bool, piped: bool) -> None:
        before = len(self.line.commands)
        if node.type in _SUBSTITUTIONS:
            if _is_quoted_heredoc(node):
                return
            self.line.substitutes = in_subshell = True
        elif node.type in _EXPANSIONS:
            self.line.expands |= _text(node).strip("${}") not in ("HOME", "?")
        elif node.type == "heredoc_body":
            self._visit_backticks(node)
        elif node.type == "file_redirect":
            self._redirect(node)
        self.line.is_intricate |= node.type in ("subshell", "compound_statement", "function_definition")
        command = _command(node, in_subshell, piped) if node.type in _SIMPLE_COMMANDS else None
        if command:
            self.line.commands.append(command)
            self.line.is_intricate |= _is_obscure(_text(node))
        in_subshell |= node.type in ("subshell", "pipeline")
        for index, child in enumerate(node.named_children):
            is_backgrounded = child.next_sibling is not None and child.next_sibling.type == "&"
            self.line.is_intricate |= is_backgrounded
            self.visit(child, in_subshell or is_backgrounded, piped or (node.type == "pipeline" and index > 0))
        for inner in self.line.commands[before:] if node.type in _SUBSTITUTIONS else ():
            inner.substituted = True
        self._last = command or self._last

    def _redirect(self, node: Node) -> None:
        operator = next((child.type for child in node.children if not child.is_named), "")
        if not (words := node.children_by_field_name("destination")):
            return
        target, *arguments = words
        if arguments and self._last:  # the grammar takes `b` in `ls > a b` for a second target
            self._last.words += [_unquoted(argument) for argument in arguments]
            self._last.text = " ".join([self._last.text, *map(_text, arguments)])
        if not (operator.endswith("&") and target.type == "number") and _unquoted(target) != "/dev/null":
            (self.line.written if ">" in operator else self.line.read).append(_unquoted(target))

    def _visit_backticks(self, body: Node) -> None:
        """The grammar does not look for them in a heredoc."""
        if body.parent and not _has_quoted_delimiter(body.parent):
            self.line.is_intricate = True
            for inner in re.findall(r"(?<!\\)`([^`]*)`", _text(body)):
                self.line.substitutes = True
                self.line.commands += [Command(c.words, c.text, in_subshell=True) for c in split(inner).commands]


def _command(node: Node, in_subshell: bool, piped: bool) -> Command:
    if node.type != "command":
        return Command(_text(node).split(), _text(node), piped=piped, in_subshell=in_subshell)
    parts = [child for child in node.named_children if not child.type.endswith("_redirect")]
    words = [part for part in parts if part.type != "variable_assignment"]
    return Command(
        words=[_unquoted(word) for word in words],
        text=" ".join(map(_text, parts)),
        assignments=[_text(part) for part in parts if part.type == "variable_assignment"],
        piped=piped,
        in_subshell=in_subshell,
        name_unknown=bool(words) and bool(re.search(r"[$`]", _text(words[0]))),
    )


def _unquoted(node: Node) -> str:
    text = _text(node)
    if node.type in ("command_name", "concatenation"):
        return "".join(map(_unquoted, node.children))
    if node.type == "raw_string":
        return text[1:-1]
    if node.type == "string":
        return re.sub(r'\\([$`"\\])', r"\1", text[1:-1])
    return re.sub(r"\\(.)", r"\1", text) if node.type == "word" else text


def _is_quoted_heredoc(substitution: Node) -> bool:
    """Claude's usual commit message, "$(cat <<'EOF' …)", is plain text (if-bash-runs-when-it-cannot-be-sure)."""
    if substitution.named_child_count != 1:
        return False
    parts = substitution.named_children[0].named_children
    return (
        len(parts) == 2
        and _text(parts[0]) == "cat"
        and _has_quoted_delimiter(parts[1])
        and parts[1].named_child_count <= 3
    )


def _has_quoted_delimiter(redirect: Node) -> bool:
    return any(child.type == "heredoc_start" and _text(child)[0] in "'\"\\" for child in redirect.children)


def _text(node: Node) -> str:
    source = (node.text or b"").decode(errors="replace")
    return _SPELT_OUT.sub(lambda found: chr(int(found[1].translate(_TO_DIGITS), 16)), source)

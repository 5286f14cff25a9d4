"""Claude Code's first step: it works out the exact words of every command in a line, or gives up on the line.

It knows a small part of the shell's grammar, and anything else is an obstacle. A line with an obstacle asks, slips
past file rules, and passes every `if` (deny-rules-miss-files-in-a-command-that-cannot-be-checked).
"""

from __future__ import annotations

import re
import shlex
from functools import lru_cache
from typing import TYPE_CHECKING

from msgspec import Struct

from simulator.permissions.bash import variables
from simulator.permissions.bash.obstacles import obstacle_in
from simulator.permissions.shell import Command, Line, has_wildcard
from simulator.permissions.syntax import (
    has_quoted_delimiter,
    heredoc_text,
    parse,
    text_of,
    unescaped_in_quotes,
    unquoted,
)

if TYPE_CHECKING:
    from tree_sitter import Node

UNKNOWN = "\ufffc"  # in a word, it stands for text that is known only when the command runs
_SEQUENCES = ("program", "list", "pipeline", "negated_command", "do_group", "elif_clause", "else_clause")
_PLAIN_WORDS = ("word", "raw_string", "number", "test_operator", "variable_name", "extglob_pattern", "regex")
_REDIRECTS = ("file_redirect", "heredoc_redirect", "herestring_redirect")
_NAMES = {
    "simple_expansion": "a variable",
    "expansion": "a variable in braces",
    "command_substitution": "a substitution outside quoted text",
    "process_substitution": "a command used as a file",
    "ansi_c_string": "text with escape codes",
    "brace_expression": "braces that expand",
}


class Resolution(Struct):
    obstacle: str | None = None  # what made Claude Code give up; the other fields are then empty
    obstacle_is_a_value: bool = False  # only the value of a word is unknown, and the shape of the line is plain
    commands: list[Command] = []
    written: list[str] = []  # targets of redirections
    read: list[str] = []
    assigned: list[str] = []  # variables that are set apart from any command
    pieces: list[str] = []  # the text between its pipes, if it has any
    operators: set[str] = set()  # of &&, ||, ;, | and &
    has_subshell: bool = False
    doubt: str | None = None  # why it asks though every command in it is allowed


class _Obstacle(Exception):
    """Its text names what cannot be resolved."""


class _UnknownValue(_Obstacle):
    """An obstacle inside a word."""


@lru_cache(maxsize=256)
def resolve(text: str, home: str) -> Resolution:
    if obstacle := obstacle_in(text):
        return Resolution(obstacle)
    root = parse(text).root_node
    if root.has_error:
        return Resolution("a syntax error")
    resolver = _Resolver(home)
    try:
        resolver.statement(root)
    except _Obstacle as found:
        return Resolution(str(found), isinstance(found, _UnknownValue))
    except RecursionError:
        return Resolution("too many levels of nesting")
    if pipes := sorted(resolver.pipes):
        edges = [root.start_byte, *(edge for pipe in pipes for edge in pipe), root.end_byte]
        resolver.found.pieces = [text_of(root, *span).strip() for span in zip(edges[::2], edges[1::2], strict=True)]
    return resolver.found


def _unknown(node: Node) -> _Obstacle:
    if node.type in _NAMES:
        return _UnknownValue(_NAMES[node.type])
    return _Obstacle(f"syntax that is not followed ({node.type.replace('_', ' ')})")


def _last_of(node: Node) -> Node:
    """What a redirection after a chain or a pipe belongs to."""
    is_compound = node.type in ("list", "pipeline", "negated_command", "redirected_statement")
    return _last_of(node.named_children[0 if node.type == "redirected_statement" else -1]) if is_compound else node


class _Resolver:
    def __init__(self, home: str) -> None:
        self.found = Resolution()
        self.pipes: list[tuple[int, int]] = []
        self._home = home
        self._values: dict[str, str] = {}
        self._follows_a_pipe = False
        self._short_heredocs = 0  # how many substitutions so far have been a heredoc of one line

    def statement(self, node: Node) -> None:
        match node.type:
            case kind if kind in _SEQUENCES or kind == "variable_assignments":
                self._sequence(node)
            case "command" | "declaration_command" | "unset_command":
                self._command(node)
            case "test_command":
                words = ["[[", *self._test_words(node)[1:]]
                self.found.commands.append(Command(words, text_of(node), has_wildcard=has_wildcard(node)))
            case "redirected_statement":
                self._redirected(node)
            case "variable_assignment":
                self._assign(node)
            case "subshell" | "if_statement" | "while_statement":
                self.found.has_subshell |= node.type == "subshell"
                self._apart(node)
            case "for_statement":
                self._loop(node)
            case "comment":
                pass
            case _:
                raise _unknown(node)

    def _sequence(self, node: Node) -> None:
        before = dict(self._values)
        for child in node.children:
            if (node.type, child.type) in (("list", "comment"), ("subshell", ";")):
                raise _Obstacle("a comment inside a chain" if child.is_named else "a ; inside parentheses")
            if child.is_named:
                self.statement(child)
            elif child.type in ("||", "|", "|&", "&"):  # what came before it may not have run in this shell
                self._values = dict(before)
                self.found.operators.add(child.type.replace("|&", "|"))
                if child.type in ("|", "|&"):
                    self.pipes.append((child.start_byte, child.end_byte))
                    self._follows_a_pipe = True
            elif child.type in ("&&", ";"):
                self.found.operators.add(child.type)
        if node.type != "list" and sum(child.type != "comment" for child in node.named_children) > 1:
            self.found.operators.add("|" if node.type == "pipeline" else ";")

    def _apart(self, node: Node) -> None:
        """What is set in there is not known afterwards."""
        before = dict(self._values)
        self._sequence(node)
        self._values = before

    def _loop(self, node: Node) -> None:
        for value in node.children_by_field_name("value"):
            if value.type == "command_substitution":
                self._apart(value)
            else:
                self._word(value)
        name = "".join(map(text_of, node.children_by_field_name("variable")))
        if node.children[0].type == "select" or name == "_" or variables.steers_the_shell(name):
            raise _Obstacle("a loop that sets one of the shell's own variables")
        self._values.pop(name, None)
        if body := node.child_by_field_name("body"):
            self._apart(body)

    def _redirected(self, node: Node) -> None:
        for child in node.named_children:
            if child.type in _REDIRECTS:
                self._redirect(child)
            elif _last_of(child).type in ("command", "declaration_command"):
                self.statement(child)
                self.found.commands[-1].is_redirected = True
            else:
                raise _Obstacle("a redirection of a group or a loop")

    def _redirect(self, node: Node) -> None:
        parts = [child for child in node.named_children if child.type != "file_descriptor"]
        if node.type == "heredoc_redirect":
            others = {part.type for part in parts if not part.type.startswith("heredoc_")}
            if not has_quoted_delimiter(node):
                kind = _Obstacle if others or re.search(r"[$`]", text_of(node)) else _UnknownValue
                raise kind("a heredoc whose end marker has no quotes")
            if others:
                kind = _UnknownValue if others == {"pipeline"} else _Obstacle
                raise kind("more on the line that starts a heredoc")
            return
        if len(parts) != 1:
            raise _Obstacle("a redirection without exactly one target")
        if parts[0].type != "string" and "$" in text_of(parts[0]):
            raise _Obstacle("a variable in the target of a redirection")
        operator, target = next(child.type for child in node.children if not child.is_named), self._word(parts[0])
        if operator != "<<<" and target != "/dev/null" and not (operator.endswith("&") and target.isdigit()):
            (self.found.written if ">" in operator else self.found.read).append(target)

    def _assign(self, node: Node) -> None:
        name, value = self._assignment(node)
        if variables.steers_the_shell(name):
            raise _Obstacle(f"an assignment to {name}")
        self.found.assigned.append(name)
        self._remember(name, value)

    def _remember(self, name: str, value: str) -> None:
        """A value is known only if no command comes before it (a-variable-set-in-the-command-is-resolved)."""
        self._values[name] = UNKNOWN if self.found.commands and UNKNOWN not in value else value

    def _assignment(self, node: Node) -> tuple[str, str]:
        name, value = node.named_children[0], node.child_by_field_name("value")
        if name.type != "variable_name":
            raise _unknown(name)
        if value is None:
            text = ""
        elif value.type == "command_substitution":
            self._apart(value)
            text = UNKNOWN
        else:
            text = self._variable(value, in_text=True) if value.type == "simple_expansion" else self._word(value)
        if "~" in text:
            raise _Obstacle("a ~ in a variable's value")
        earlier = self._values.get(text_of(name), UNKNOWN) if node.children[1].type == "+=" else ""
        return text_of(name), earlier + text

    def _command(self, node: Node) -> None:
        words: list[str] = []
        assignments, written, exported = [], [], {}
        commands_before, targets_before = len(self.found.commands), len(self.found.written)
        for child in node.children:
            if child.type in _REDIRECTS:
                self._redirect(child)
                continue
            written.append(text_of(child))
            if child.type != "variable_assignment":
                words.append(self._argument(child, words) if child.is_named else text_of(child))
                continue
            name, value = self._assignment(child)
            if node.type == "command":
                assignments.append(f"{name}={value}")
            else:
                words.append(f"{name}={value}")
                exported[name] = value
        if node.type != "command" and any(re.fullmatch(r"-\w*[aAinl]\w*|--.+", word) for word in words):
            raise _Obstacle(f"an option of {words[0]}")
        if words[:1] == ["unset"] and any(map(variables.steers_the_shell, words[1:])):
            raise _Obstacle("an unset variable that the shell itself uses")
        if words[:1] == ["read"]:
            exported = dict.fromkeys(words[1:], UNKNOWN)
        for name, value in exported.items():
            self._remember(name, value)
        command = Command(words, " ".join(written), assignments, has_wildcard=has_wildcard(node))
        if re.search(r"\$[A-Za-z_]|\n", command.text):  # rules then see its words, quoted anew
            command.text = " ".join([*written[: len(assignments)], *map(shlex.quote, words)])
        elif inner := self.found.commands[commands_before:]:
            command.substitutions = [Line(inner, self.found.written[targets_before:])]
        command.piped, self._follows_a_pipe = self._follows_a_pipe, False
        self.found.commands.append(command)

    def _argument(self, node: Node, before: list[str]) -> str:
        """If `cat` failed, a word from a short heredoc would be empty. That is harmless only for an option's value."""
        count, word = self._short_heredocs, self._word(node)
        if self._short_heredocs > count and node.type == "string":
            is_value = node.named_child_count == 1 and re.fullmatch(r"-m|--\w[\w-]*", "".join(before[-1:]))
            self.found.doubt = self.found.doubt if is_value else "a word of it comes from a heredoc of one line"
        return word

    def _test_words(self, node: Node) -> list[str]:
        words = []
        for child in node.children:
            if child.type.endswith("_expression") and child.type != "brace_expression":
                words += self._test_words(child)
            else:
                words.append(self._word(child) if child.is_named else text_of(child))
        if node.children[0].type == "[" and {"-a", "-o"} & set(words[2:]):
            raise _Obstacle("a test that is joined by -a or -o")
        return words

    def _word(self, node: Node) -> str:
        match node.type:
            case kind if kind in _PLAIN_WORDS:
                return unquoted(node)
            case "command_name":
                return self._word(node.children[0])
            case "concatenation":
                text = text_of(node)
                has_brace = any(child.type == "word" and "{" in text_of(child) for child in node.children)
                if re.search(r"\{[^{}\s]*(,|\.\.)[^{}\s]*\}", text) or (has_brace and re.search(r",|\.\.", text)):
                    raise _UnknownValue("braces that expand")
                return self._checked("".join(map(self._word, node.children)))
            case "string":
                return self._checked(self._string(node))
            case "simple_expansion":
                return self._variable(node, in_text=False)
            case "arithmetic_expansion" if not re.search(r"[A-Za-z_$`]", text_of(node)[1:]):
                return UNKNOWN
            case _:
                raise _unknown(node)

    def _checked(self, word: str) -> str:
        if re.match(rf"--?[A-Za-z{UNKNOWN}]", word) and UNKNOWN in word:
            raise _UnknownValue("an option whose value is known only when it runs")
        return word

    def _string(self, node: Node) -> str:
        """It may hold a substitution (a-substitution-inside-quoted-text-is-judged-by-its-commands)."""
        value, position = "", node.start_byte + 1
        for child in node.named_children:
            if child.type == "string_content":
                continue
            # The grammar counts the spaces before a variable or a substitution as part of it.
            start = child.end_byte - len((child.text or b"").lstrip())
            value += unescaped_in_quotes(text_of(node, position, start)) + self._in_text(child)
            position = child.end_byte
        value += unescaped_in_quotes(text_of(node, position, node.end_byte - 1))
        if UNKNOWN in value and len(value.replace(UNKNOWN, "")) < 2:
            raise _UnknownValue("quoted text that is only a variable or a substitution")
        return value

    def _in_text(self, node: Node) -> str:
        if node.type == "simple_expansion":
            return self._variable(node, in_text=True)
        if node.type != "command_substitution":
            return self._word(node)
        if (body := heredoc_text(node)) is None:
            self._apart(node)
            return UNKNOWN
        if "\n" in (body := body.rstrip("\n")):
            return f"\n{UNKNOWN}\n"  # rules do not see a longer text
        self._short_heredocs += 1
        return body

    def _variable(self, node: Node, in_text: bool) -> str:
        name = text_of(node).strip()[1:]
        if name == "HOME":
            return self._home
        value = self._values.get(name, UNKNOWN if name in variables.OF_THE_SHELL else None)
        if value is None or (not in_text and (not value or re.search(rf"[\s*?[{UNKNOWN}]", value))):
            raise _UnknownValue(f"the variable ${name}, whose value is not known")
        if name in self._values and UNKNOWN not in value:
            self.found.doubt = f"it uses ${name}, which it sets itself"
        return value

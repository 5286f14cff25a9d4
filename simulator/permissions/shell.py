"""Splits a shell line into the commands that it could run, however it is written. It never runs one."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import TYPE_CHECKING

from msgspec import Struct

from simulator.permissions.syntax import MAX_LENGTH, has_quoted_delimiter, heredoc_text, parse, text_of, unquoted

if TYPE_CHECKING:
    from tree_sitter import Node

_SUBSTITUTIONS = ("command_substitution", "process_substitution")
_CONTROL_FLOW = ("for_statement", "while_statement", "if_statement", "case_statement", "function_definition")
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
    "noglob": ("", 0),
}
# Only deny and ask rules, and a handler's `if`, see through these (a-deny-rule-sees-through-more-than-an-allow-rule).
_OTHER_WRAPPERS = {
    **dict.fromkeys(("exec", "setsid", "unshare"), ("", 0)),
    **dict.fromkeys(("chrt", "flock", "script", "taskset"), ("-w", 1)),
    **dict.fromkeys(("sudo", "doas"), ("-u -g", 0)),
    "env": ("-u -C", 0),
    "ionice": ("-c -n", 0),
    "strace": ("-e -o", 0),
    "watch": ("-n", 0),
    "xargs": ("-I -n -P -d -L", 0),
}
_ASSIGNMENT = re.compile(r"[A-Za-z_]\w*=")


class Command(Struct):
    words: list[str]  # without their quotes
    text: str  # as written, without redirections
    assignments: list[str] = []
    piped: bool = False
    in_subshell: bool = False
    has_wildcard: bool = False  # outside quotes
    is_redirected: bool = False
    substitutions: list[Line] = []  # what runs in its $( ), where the line has been resolved

    def layers(self, warily: bool = False) -> list[list[str]]:
        """Its words, and then those of each command that timeout, nice and their like would run in turn.

        Warily, it sees through sudo, env, xargs and more too.
        """
        layers, wrappers = [self.words], (_WRAPPERS | _OTHER_WRAPPERS if warily else _WRAPPERS)
        while (words := layers[-1]) and words[:2] != ["command", "-v"]:
            if (name := words[0].rpartition("/")[2] if warily else words[0]) not in wrappers:
                break
            (valued, skipped), rest = wrappers[name], words[1:]
            if words[:2] == ["time", "-p"] and warily:
                rest = rest[1:]
            while rest and name != "time" and (rest[0].startswith("-") or (warily and _ASSIGNMENT.match(rest[0]))):
                rest = rest[2 if rest[0] in valued.split() else 1 :]
            if not rest[skipped:]:
                break
            layers.append(rest[skipped:])
        return layers

    def unwrapped(self, warily: bool = False) -> list[str]:
        return self.layers(warily)[-1]


class Line(Struct):
    commands: list[Command] = []
    written: list[str] = []  # targets of redirections
    read: list[str] = []
    broken: bool = False  # it does not parse
    assignments: list[str] = []  # those that stand apart from any command, and the variables of loops
    has_control_flow: bool = False
    outline: list[str] = []  # its commands and the operators between them, without redirections and assignments


@lru_cache(maxsize=256)
def split(text: str) -> Line:
    if len(text) > MAX_LENGTH:
        return Line(broken=True)
    root = parse(text).root_node
    line = Line(broken=root.has_error)
    try:
        _Walk(line).visit(root, in_subshell=False, piped=False)
    except RecursionError:
        line.broken = True
    return line


def has_wildcard(node: Node) -> bool:
    if node.type in ("word", "extglob_pattern", "regex"):
        return bool(re.search(r"[*?[]", re.sub(r"\\.", "", text_of(node))))
    return not node.type.endswith(("string", "substitution")) and any(map(has_wildcard, node.named_children))


class _Walk:
    def __init__(self, line: Line) -> None:
        self.line = line
        self._last: Command | None = None
        self._depth = 0  # of substitutions

    def visit(self, node: Node, in_subshell: bool, piped: bool) -> None:
        if is_substitution := node.type in _SUBSTITUTIONS:
            if heredoc_text(node) is not None:
                return
        elif node.type == "heredoc_body":
            self._visit_backticks(node)
        elif node.type == "file_redirect":
            self._redirect(node)
        elif node.type == "variable_assignment" and node.parent and node.parent.type not in _SIMPLE_COMMANDS:
            self.line.assignments.append(text_of(node))
        elif node.type in _CONTROL_FLOW:
            self.line.has_control_flow = True
            self.line.assignments += [f"{text_of(name)}=" for name in node.children_by_field_name("variable")]
        command = _command(node, in_subshell, piped) if node.type in _SIMPLE_COMMANDS else None
        if command:
            self.line.commands.append(command)
            self._outline(" ".join(command.words))
        in_subshell |= is_substitution or node.type == "subshell"
        self._depth += is_substitution
        for index, child in enumerate(node.children):
            if child.is_named and node.type == "pipeline":
                self._visit_stage(child, in_subshell, piped or index > 0)
            elif child.is_named:
                is_backgrounded = child.next_sibling is not None and child.next_sibling.type == "&"
                self.visit(child, in_subshell or is_backgrounded, piped)
            elif child.type in ("&&", "||", "|", ";"):
                self._outline(child.type)
        self._depth -= is_substitution
        self._last = command or self._last

    def _visit_stage(self, stage: Node, in_subshell: bool, piped: bool) -> None:
        """The grammar takes all of `cd a && b 2>&1` for a stage of the pipe that follows, though only `b` is one."""
        body = stage.child_by_field_name("body") if stage.type == "redirected_statement" else None
        is_a_chain = body is not None and body.type == "list"
        self.visit(stage, in_subshell or not is_a_chain, piped)
        if is_a_chain and self._last:
            self._last.in_subshell = True

    def _outline(self, text: str) -> None:
        if not self._depth:
            self.line.outline.append(text)

    def _redirect(self, node: Node) -> None:
        operator = next((child.type for child in node.children if not child.is_named), "")
        if not (words := node.children_by_field_name("destination")):
            return
        target, *arguments = words
        if arguments and self._last:  # the grammar takes `b` in `ls > a b` for a second target
            self._last.words += [unquoted(argument) for argument in arguments]
            self._last.text = " ".join([self._last.text, *map(text_of, arguments)])
        if not (operator.endswith("&") and target.type == "number") and unquoted(target) != "/dev/null":
            (self.line.written if ">" in operator else self.line.read).append(unquoted(target))

    def _visit_backticks(self, body: Node) -> None:
        """The grammar does not look for them in a heredoc."""
        if body.parent and not has_quoted_delimiter(body.parent):
            for inner in re.findall(r"(?<!\\)`([^`]*)`", text_of(body)):
                self.line.commands += [Command(c.words, c.text, in_subshell=True) for c in split(inner).commands]


def _command(node: Node, in_subshell: bool, piped: bool) -> Command:
    if node.type != "command":
        return Command(text_of(node).split(), text_of(node), piped=piped, in_subshell=in_subshell)
    parts = [child for child in node.named_children if not child.type.endswith("_redirect")]
    words = [part for part in parts if part.type != "variable_assignment"]
    return Command(
        words=[unquoted(word) for word in words],
        text=" ".join(map(text_of, parts)),
        assignments=[text_of(part) for part in parts if part.type == "variable_assignment"],
        piped=piped,
        in_subshell=in_subshell,
        has_wildcard=any(map(has_wildcard, words)),
    )

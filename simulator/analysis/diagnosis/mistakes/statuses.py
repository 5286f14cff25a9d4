"""Scripts that test an exit status which can only be 0."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

from simulator.analysis.diagnosis.edits import same_goes_for
from simulator.analysis.diagnosis.evidence import Project
from simulator.analysis.diagnosis.mistake import Mistake, Sign
from simulator.configuration.code import CodeLine, SourceText, code_of
from simulator.permissions.syntax import parse, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

HIDDEN = Mistake("failure-is-hidden", "hint", "A script tests the exit status of `… | tail` or of `… || true`")
_FILTERS = ("head", "tail", "tee", "cat", "cut", "sort", "tr", "wc")
_MAY_HIDE = rf"\| *({'|'.join(_FILTERS)}|true)\b"


@HIDDEN.on_disk
def _tests_in_vain(project: Project) -> Iterator[Sign]:
    for hook in project.policy.hooks:
        code = code_of(hook)
        minds_pipes = any(re.search("pipefail|PIPESTATUS", one.written) for one in code.sources) or not code.is_whole
        scripts = (one for one in code.sources[1:] if one.language in ("sh", "bash") and one.has(_MAY_HIDE))
        found = [(line, end) for one in scripts for line, end in _hidden_in(one) if end == "|| true" or not minds_pipes]
        if not found:
            continue
        line, ending = found[0]
        message = (
            f"In {line.quoted}, `{ending}` gives exit status 0 even when the command before it fails. "
            "So the test of that status seems never to see a failure."
        )
        advice = "Run the command by itself, keep its output, and test its status. Shorten the output afterwards:"
        if ending == "|| true":
            advice = "Keep the command's own status, in a way that `set -e` allows, and test that:"
        message += same_goes_for(line, (other for other, _ in found))
        yield Sign(message, advice, "status=0; output=$(COMMAND 2>&1) || status=$?", line, hook=hook)


@lru_cache(maxsize=256)
def _hidden_in(source: SourceText) -> list[tuple[CodeLine, str]]:
    """Each line whose status is tested, with the ending that makes that 0."""
    by_number = {line.location.line: line for line in source.lines}
    found, nodes = [], [parse(source.written).root_node]
    while nodes:
        node = nodes.pop()
        nodes += reversed(node.named_children) if node.type != "ERROR" else ()
        line = by_number.get(source.first + node.start_point[0])
        if line and (ending := _ending_of(node)) and _is_tested(node):
            found.append((line, ending))
    return found


def _ending_of(node: Node) -> str:
    """Such as `| tail`, if the status of this statement is that of its ending."""
    if node.type == "variable_assignment" and (value := node.child_by_field_name("value")):
        inner = value.named_children[0] if value.type == "string" and value.named_child_count == 1 else value
        is_a_command = inner.type == "command_substitution" and inner.named_child_count == 1
        return _ending_of(inner.named_children[0]) if is_a_command else ""
    if node.type in ("negated_command", "redirected_statement"):
        return _ending_of(node.named_children[0])
    if node.type not in ("pipeline", "list") or node.has_error:
        return ""
    operator, last = node.children[-2].type, node.children[-1]
    program = text_of(last.child_by_field_name("name") or last)
    if operator == "&&" or (re.search("&&", re.sub(r"\Acd \S+ &&", "", text_of(node))) and operator == "|"):
        return ""  # an earlier command may fail the whole
    return f"{operator} {program}" if program in (("true",) if operator == "||" else _FILTERS) else ""


def _is_tested(node: Node) -> bool:
    """By an `if`, or by a `$?` at the start of the next statement."""
    before, after = node.prev_sibling, node.next_sibling
    if before and before.type in ("if", "elif"):
        return node.type != "list"  # which may well be a test of its earlier parts
    while after and after.type in (";", "comment"):
        after = after.next_sibling
    if not (after and after.is_named and node.parent) or node.parent.type in ("list", "pipeline", "command"):
        return False
    start, has_status, _ = text_of(after).partition("\n")[0].partition("$?")
    return bool(has_status) and not any(sign in start for sign in ";&|(")

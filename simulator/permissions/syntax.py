"""The syntax tree of a shell line, from tree-sitter."""

from __future__ import annotations

import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tree_sitter import Node, Parser, Tree

MAX_LENGTH = 10_000  # Claude Code does not parse a longer line either
# The grammar's scanner hands characters to C's isdigit(), which reads out of bounds past Latin-1 and can crash. So it
# gets each character beyond ASCII as Latin-1 signs that mean nothing to a shell: ¶, and six for the digits of its code.
_DIGITS, _SIGNS = "0123456789abcdef", "¡¢£¤¥¦§¨©«¬®¯°±»"
_TO_SIGNS, _TO_DIGITS = str.maketrans(_DIGITS, _SIGNS), str.maketrans(_SIGNS, _DIGITS)
_BEYOND_ASCII, _SPELT_OUT = re.compile(r"[^\0-\x7f]"), re.compile(f"¶([{_SIGNS}]{{6}})")


@lru_cache(maxsize=16)
def parse(text: str) -> Tree:
    source = _BEYOND_ASCII.sub(lambda found: f"¶{ord(found[0]):06x}".translate(_TO_SIGNS), text)
    return _parser().parse(source.encode())


@cache
def _parser() -> Parser:
    import tree_sitter_bash  # only Bash calls need it
    from tree_sitter import Language, Parser

    return Parser(Language(tree_sitter_bash.language()))


def text_of(node: Node, start: int | None = None, end: int | None = None) -> str:
    """All of a node's text, or the part between two of the tree's offsets."""
    first = 0 if start is None else start - node.start_byte
    source = (node.text or b"")[first : None if end is None else end - node.start_byte].decode(errors="replace")
    return _SPELT_OUT.sub(lambda found: chr(int(found[1].translate(_TO_DIGITS), 16)), source)


def unquoted(node: Node) -> str:
    """A word without its quotes. Variables and substitutions stay as they are written."""
    text = text_of(node)
    if node.type in ("command_name", "concatenation"):
        return "".join(map(unquoted, node.children))
    if node.type == "raw_string":
        return text[1:-1]
    if node.type == "string":
        return unescaped_in_quotes(text[1:-1])
    return re.sub(r"\\(.)", r"\1", text) if node.type == "word" else text


def unescaped_in_quotes(text: str) -> str:
    return re.sub(r'\\([$`"\\])', r"\1", text)


def has_quoted_delimiter(redirect: Node) -> bool:
    return any(child.type == "heredoc_start" and text_of(child)[0] in "'\"\\" for child in redirect.children)


def heredoc_text(substitution: Node) -> str | None:
    """Of $(cat <<'EOF' …), Claude's usual commit message, which is plain text (if-bash-runs-when-it-cannot-be-sure)."""
    parts = substitution.named_children[0].named_children if substitution.named_child_count == 1 else []
    if len(parts) != 2 or text_of(parts[0]) != "cat" or not has_quoted_delimiter(parts[1]):
        return None
    if any(not child.type.startswith("heredoc_") for child in parts[1].named_children):
        return None
    return "".join(text_of(child) for child in parts[1].children if child.type == "heredoc_body")

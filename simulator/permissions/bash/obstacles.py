"""Text that makes Claude Code give up on a line before it parses it, because shells would read it differently."""

import re

from simulator.permissions.syntax import MAX_LENGTH

# escapes-and-braces-defeat-an-allow-rule, ordinary-syntax-that-cannot-be-checked-asks
_ANYWHERE = {
    r"[\x00-\x08\x0b-\x1f\x7f]": "a control character",
    r"[\xa0\u1680\u2000-\u200b\u2028\u2029\u202f\u205f\u3000\ufeff]": "a space that is not ASCII",
    r"\\[ \t]|(^|[^ \t\n\\])\\\n": "a backslash before a space or a line break",
    r"~\[|(^|[\s;&|])=[a-zA-Z_]|<\d*-\d*>": "syntax that zsh would expand",
}
_QUOTED = re.compile(r"""\\.|'[^']*'?|"(?:[^"\\]|\\.)*+"?""", re.DOTALL)


def obstacle_in(text: str) -> str | None:
    if len(text) > MAX_LENGTH:
        return f"more than {MAX_LENGTH:,} characters"
    if found := next((what for pattern, what in _ANYWHERE.items() if re.search(pattern, text)), None):
        return found
    # The search for quotes knows nothing of heredocs, so JSON in one is enough.
    outside_quotes = _QUOTED.sub(lambda quoted: quoted[0].replace("{", " "), text) if "{" in text else ""
    return "a quote after an opening brace" if re.search(r"""\{[^{}]*['"]""", outside_quotes) else None

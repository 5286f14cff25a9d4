"""A short name for a hook that has no script file to be named after."""

import re
from functools import lru_cache

from simulator.common.wording import one_line

WIDTH = 40
MAX_DROPPED = 8  # characters of a word that is cut
_SCRIPT = r"""/([\w.-]+\.(?:sh|py|[cm]?js|ts))(?![\w.-])["']?"""
_ENDS_IN_A_SCRIPT = rf"(?:(?:ba)?sh|python3?|node|uv run) .*{_SCRIPT}"
_RUNS_A_SCRIPT = rf"(?<![\w.-])(?:(?:ba)?sh|python3?|node|uv run) +[^\s*]*{_SCRIPT}"
_PRINTS_AN_ANSWER = r"""(echo|printf) .{0,10}\{"hookSpecificOutput".*(?:Context|Reason)": ?"([^"]+)"""
# These starts say nothing of what a hook is for. The first three are what hooksim's fixes wrap a command in.
_PREAMBLES = (
    r"""hook_input=\$\(cat\); .*; fi; printf %s "\$hook_input" \| \{ """,
    r"\{ (?=.*; \} >&2 \|\| exit 2$)",
    r"command -v \S+ >/dev/null \|\| exit 0; ",
    r"""(?:ba)?sh -c ['"]?""",
    r"cd \S+ && ",
    r"jq -r '[^']*' \| (?=xargs )",
    r"\w+=\$\((?:cat|jq)\b[^()]*\)(?: &&|;) ",  # it reads the payload
    r"\[\[? [^]]* \]\]? && (?!exit|\{|echo)",
)
_PREAMBLE = f"(?:{'|'.join(_PREAMBLES)})+(?=\\S)"

# A command that starts with tests and variables is named by the first tool that it comes to.
_PLUMBING = r"\[|(if|case|test|read|jq|for) |\w+="
_WORK = (
    r"(?:(?<=[;&|()] )|(?<=then )|(?<=do )|(?<=\$\())(?:npx|bunx|uvx|npm|pnpm|yarn|bun|uv|poetry|cargo|make|prettier"
    r"|eslint|biome|tsc|ruff|black|mypy|pytest|gofmt|go|rustfmt|rubocop|bundle|dotnet|terraform|shellcheck) "
)


@lru_cache(maxsize=1024)
def name_from_text(text: str) -> str:
    """Many commands start alike, so a long one is named by the part that sets it apart."""
    if len(text) > WIDTH:
        if script := re.fullmatch(_ENDS_IN_A_SCRIPT, text[:500]) or re.search(_RUNS_A_SCRIPT, text[:1000]):
            return script[1]
        if answer := re.match(_PRINTS_AN_ANSWER, text[:500]):
            return one_line(f"{answer[1]} …{answer[2]}", WIDTH)
        rest = text
        if preamble := re.match(_PREAMBLE, text[:500]):
            rest = text[preamble.end() :].removesuffix("\n}").removesuffix("; }").removesuffix("; } >&2 || exit 2")
        is_one_job = rest.count("exit 2") < 2  # or the tool is only one of its branches
        if is_one_job and re.match(_PLUMBING, rest) and (work := re.search(_WORK, rest[:2000])):
            rest = rest[work.start() :]
        if rest != text:
            return _shortened(f"…{rest}")
    return _shortened(text) or "(empty)"


def _shortened(text: str) -> str:
    """Between two words, unless that would lose much: half a word reads like a garbled command."""
    line = one_line(text, WIDTH)
    is_in_a_word = line.endswith("…") and not one_line(text, WIDTH + 2)[WIDTH - 1 :].startswith((" ", "…"))
    start, _, last = line.rpartition(" ")
    return f"{start}…" if is_in_a_word and start and len(last) <= MAX_DROPPED else line

"""Scripts and Markdown, highlighted. Importing this takes 0.1 s, so the first screen does without it."""

import re

from rich.console import Console, ConsoleOptions, RenderResult
from rich.markdown import Markdown
from rich.style import Style
from rich.syntax import Syntax, SyntaxTheme
from rich.text import Text

from screens.story.blocks import MAX_CHARACTERS, Fixed, Hang, words
from screens.text import visible
from simulator.common.wording import clip, count
from simulator.trace.hooks import ScriptFile

MAX_LINES = 400
# By Pygments' names for tokens.
_TONES = {"Comment": "quiet", "Keyword": "context", "String": "good", "Number": "accent"}
_TONES |= dict.fromkeys(("Variable", "Builtin", "Function"), "person")
_BY_SUFFIX = {"py": "python", "js": "javascript", "mjs": "javascript", "cjs": "javascript", "ts": "typescript"}
_BY_SUFFIX |= {"rb": "ruby", "pl": "perl", "php": "php", "ps1": "powershell", "lua": "lua"}


class _Tones(SyntaxTheme):
    def __init__(self, console: Console) -> None:
        self._styles = {token: console.get_style(tone) for token, tone in _TONES.items()}

    def get_style_for_token(self, token_type: tuple[str, ...]) -> Style:
        return next((self._styles[name] for name in token_type if name in self._styles), Style.null())

    def get_background_style(self) -> Style:
        return Style.null()


class Prose(Fixed, frozen=True):
    markdown: str

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        # Markdown would swallow <tags>, which are what hooks often look for. A link would be an escape sequence.
        parts = re.split(r"(```.*?```|`[^`\n]*`)", visible(clip(self.markdown, MAX_CHARACTERS)), flags=re.DOTALL)
        text = "".join(part if number % 2 else part.replace("<", r"\<") for number, part in enumerate(parts))
        yield Markdown(text, code_theme=_Tones(console), hyperlinks=False)  # type: ignore[arg-type]


class Listing(Fixed, frozen=True):
    """A script with the line numbers that it has in its file."""

    script: ScriptFile
    flagged: frozenset[int] = frozenset()

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        lines = self.script.text.rstrip("\n").split("\n")
        code = visible("\n".join(each[:500].rstrip("\r") for each in lines[:MAX_LINES]))
        highlighted = Syntax("", _language(self.script), theme=_Tones(console)).highlight(code)
        first = self.script.location.line
        width = len(str(first + min(len(lines), MAX_LINES)))
        for number, text in enumerate(highlighted.split("\n")[:MAX_LINES], first):
            text.no_wrap, text.justify = False, None
            yield Hang(self._margin(number, width), text)
        if len(lines) > MAX_LINES:
            yield words((f"… {count(len(lines) - MAX_LINES, 'more line')}; e opens the file", "quiet"))

    def _margin(self, number: int, width: int) -> Text:
        is_flagged = number in self.flagged
        return words((f"{number:>{width}}{'!' if is_flagged else ' '} ", "warning.bold" if is_flagged else "faint"))


def _language(script: ScriptFile) -> str:
    shebang = script.text.partition("\n")[0]
    by_shebang = "python" if "python" in shebang else "javascript" if "node" in shebang else "bash"
    return _BY_SUFFIX.get(script.path.rpartition(".")[2], by_shebang)


def warm_up() -> None:
    """Lexers and parsers are loaded on first use."""
    for language in ("bash", "python"):
        Syntax("", language).highlight("x")
    Markdown("*x*")

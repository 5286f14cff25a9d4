"""The colours of both themes, and the styles that Rich's text names."""

from rich.style import Style
from rich.theme import Theme as RichTheme

DARK, LIGHT = "hooksim-dark", "hooksim-light"
_COLOURS = {
    # name: (dark, light)
    "background": ("#14161c", "#fbfaf7"),
    "panel": ("#20242f", "#ecebe5"),
    "selection": ("#2a3145", "#e0e6f4"),
    "edge": ("#363c4d", "#cdccc4"),
    "plain": ("#d9dce3", "#24272e"),
    "quiet": ("#8b93a7", "#666c79"),
    "faint": ("#687087", "#8c909b"),
    "accent": ("#f0976c", "#b8501e"),
    "person": ("#6fc6ff", "#0a66ad"),
    "context": ("#c8a4ff", "#7a45c4"),
    "good": ("#7fd68f", "#1d7a37"),
    "warning": ("#f2c464", "#8f6200"),
    "bad": ("#ff8088", "#c4262f"),
}
_TONES = ("plain", "quiet", "faint", "accent", "person", "context", "good", "warning", "bad", "edge")
_ALIASES = {
    "claude": "plain",
    "tool": "plain.bold",
    "claude.bold": "plain.bold",
    "tool.bold": "plain.bold",
    "json.key": "person",
    "json.str": "good",
    "json.brace": "quiet",
    **dict.fromkeys(("json.number", "json.bool_true", "json.bool_false", "json.null"), "accent"),
    **dict.fromkeys(("markdown.code", "markdown.link", "markdown.link_url", "markdown.table.header"), "person"),
    **dict.fromkeys(("markdown.item.bullet", "markdown.item.number", "markdown.block_quote", "markdown.list"), "quiet"),
    **dict.fromkeys(("markdown.hr", "markdown.table.border"), "edge"),
    **{f"markdown.h{level}": "accent.bold" for level in range(1, 7)},
}


def rich_theme(name: str, has_colour: bool) -> RichTheme:
    """Each tone is a style, and TONE.bold another."""
    colour = colours_of(name)
    styles = {tone: Style(color=colour[tone]) for tone in _TONES}
    styles |= {f"{tone}.bold": style + Style(bold=True) for tone, style in styles.items()}
    styles |= {f"{tone}.badge": Style(color=colour[tone], bold=True, reverse=True) for tone in _TONES}
    styles |= {alias: styles[tone] for alias, tone in _ALIASES.items()}
    styles["selected"] = Style(bgcolor=colour["selection"], bold=None if has_colour else True)
    styles["chosen"] = Style(bold=True, reverse=not has_colour or None)
    styles["ahead"] = Style(color=colour["faint"], bold=False, dim=not has_colour)
    styles["gone"] = styles["ahead"] + Style(strike=True)
    styles["found"] = styles["warning.badge"]
    return RichTheme(styles)


def terminal_theme() -> RichTheme:
    """The same names in the terminal's own colours, for a report."""
    colours = {"person": "cyan", "context": "magenta", "good": "green", "warning": "yellow", "bad": "red"}
    styles = {tone: Style(color=colours.get(tone), dim=tone in ("quiet", "faint", "edge") or None) for tone in _TONES}
    styles |= {f"{tone}.bold": style + Style(bold=True) for tone, style in styles.items()}
    return RichTheme(styles | {alias: styles[tone] for alias, tone in _ALIASES.items()})


def colours_of(name: str) -> dict[str, str]:
    return {key: pair[name == LIGHT] for key, pair in _COLOURS.items()}

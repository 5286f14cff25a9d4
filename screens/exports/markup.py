"""HTML that is built so that text cannot become markup: a string is escaped unless it was made here."""

from collections.abc import Iterable
from html import escape

from screens.text import visible


class Html(str):
    """Markup that is safe as it stands."""


def tag(name: str, *children: str | Iterable[str], **attributes: str) -> Html:
    """`name` may have classes, as in div.row.bad. An attribute's underscores are hyphens."""
    element, *classes = name.split(".")
    given = {"class": " ".join(filter(None, classes))} | attributes
    written = "".join(f' {key.replace("_", "-")}="{escape(visible(value))}"' for key, value in given.items() if value)
    parts = (part for child in children for part in ([child] if isinstance(child, str) else child))
    inside = "".join(part if isinstance(part, Html) else escape(visible(part), quote=False) for part in parts)
    return Html(f"<{element}{written}>{inside}</{element}>")

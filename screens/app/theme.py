"""The colours, as the style sheet knows them."""

from textual.theme import Theme

from screens.story.palette import DARK, colours_of


def textual_theme(name: str) -> Theme:
    colour = colours_of(name)
    return Theme(
        name=name,
        dark=name == DARK,
        primary=colour["accent"],
        secondary=colour["person"],
        accent=colour["accent"],
        success=colour["good"],
        warning=colour["warning"],
        error=colour["bad"],
        foreground=colour["plain"],
        background=colour["background"],
        surface=colour["background"],
        panel=colour["panel"],
        variables={
            **{key: colour[key] for key in ("selection", "edge", "quiet", "faint")},
            **dict.fromkeys(("block-cursor-background", "block-cursor-blurred-background"), colour["selection"]),
            **dict.fromkeys(("block-cursor-foreground", "block-cursor-blurred-foreground"), colour["plain"]),
            **dict.fromkeys(("scrollbar", "scrollbar-hover", "scrollbar-active"), colour["faint"]),
            **{f"scrollbar-background{state}": colour["background"] for state in ("", "-hover", "-active")},
        },
    )

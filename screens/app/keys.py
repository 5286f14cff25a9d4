"""The table of keys. The bindings, the help and the command palette all read it."""

from collections.abc import Iterable
from typing import NamedTuple

from textual.binding import Binding, BindingType


class Key(NamedTuple):
    keys: str  # Textual's names, with commas between; empty for what only the palette offers
    shown: str
    action: str
    about: str


PLAYING = (
    Key("space,right", "space →", "step", "Step"),
    Key("left", "←", "back", "Step back (no hook runs again)"),
    Key("r", "r", "run", "Run to the next breakpoint, or the end"),
    Key("p", "p", "autoplay", "Autoplay on or off"),
    Key("plus,equals_sign", "+", "speed(1)", "Autoplay faster"),
    Key("minus", "-", "speed(-1)", "Autoplay slower"),
    Key("escape", "esc", "escape", "Pause, or leave what is open"),
    Key("R", "R", "restart", "Restart"),
    Key("x", "x", "cancel_hook", "Cancel the hook that is running"),
    Key("o", "o", "policy", "Switch the policy off or on"),
    Key("y", "y", "replay", "Replay a record under today's policy"),
    Key("P", "P", "present", "Presenter mode on or off"),
)
JUMPING = (
    Key("d", "d", "next('denials')", "Next denial"),
    Key("D", "D", "previous('denials')", "Previous denial"),
    Key("w", "w", "next('problems')", "Next problem"),
    Key("W", "W", "previous('problems')", "Previous problem"),
    Key("t", "t", "next('turns')", "Next turn"),
    Key("T", "T", "previous('turns')", "Previous turn"),
    Key("a", "a", "next_change", "Next outcome that a save altered (Δ)"),
    Key("b", "b", "breakpoints", "Breakpoints"),
    Key("up,k", "↑", "rows(-1)", "Up a row"),
    Key("down,j", "↓", "rows(1)", "Down a row"),
    Key("pageup", "pgup", "page(-1)", "Up a page"),
    Key("pagedown", "pgdn", "page(1)", "Down a page"),
    Key("home,g", "home", "first", "First row"),
    Key("end,G", "end", "last", "Last row so far"),
)
LOOKING = (
    Key("l", "l", "lifecycle", "The lifecycle, with every event"),
    Key("enter", "enter", "zoom", "Enlarge the inspector, or shrink it"),
    Key("tab", "tab", "tab(1)", "Next tab: why, input, output, source"),
    Key("shift+tab", "⇧tab", "tab(-1)", "Previous tab"),
    Key("J,shift+down", "J", "scroll_inspector(3)", "Scroll the inspector down"),
    Key("K,shift+up", "K", "scroll_inspector(-3)", "Scroll the inspector up"),
    Key("v", "v", "viewer", "View: both, the person's, Claude's"),
    Key("u", "u", "unfold", "Unfold every event and hook, or fold"),
    Key("f", "f", "filter", "Only the events where hooks ran"),
    Key("slash", "/", "find", "Find"),
    Key("n", "n", "match(1)", "Next match"),
    Key("N", "N", "match(-1)", "Previous match"),
    Key("z", "z", "fold", "Fold or unfold a subagent"),
    Key("s", "s", "script", "Show or hide the map and the script"),
)
HOOKS = (
    Key("h", "h", "browse", "Browse the hooks (/hooks)"),
    Key("F", "F", "findings", "List the findings and their fixes"),
    Key("dollar_sign", "$", "totals", "What each hook costs, and its worst run"),
    Key("right_square_bracket", "]", "choose_hook(1)", "Select the event's next hook"),
    Key("left_square_bracket", "[", "choose_hook(-1)", "Select its previous hook"),
    Key("e", "e", "edit", "Edit the hook; a save replays to here"),
    Key("E", "E", "edit_settings", "Edit its entry in the settings"),
    Key("c", "c", "copy", "Copy a command that runs it again"),
    Key("m", "m", "mute", "Mute it for this run, or unmute it"),
    Key("A", "A", "audit", "Audit the call: can Claude get round it?"),
    Key("", "", "ask_again", "Forget the trust answer, and ask again"),
)
OFF_SCRIPT = (
    Key("i", "i", "type('')", "Type a prompt, a command or a call"),
    Key("exclamation_mark", "!", "type('!')", "What if Claude ran this command?"),
    Key("S,ctrl+s", "S", "save", "Save a scenario, or a recorded call"),
    Key("", "", "back_to_the_script", "Drop what was typed, and restart"),
)
EVERYWHERE = (
    Key("question_mark", "?", "app.help", "Help"),
    Key("colon", ": ^p", "app.command_palette", "Command palette"),
    Key("L", "L", "app.switch_theme", "Light or dark"),
    Key("C", "C", "app.picture", "Save a picture of the screen, masked"),
    Key("O", "O", "app.pick", "Open another scenario"),
    Key("q", "q", "app.quit", "Quit"),
)
GROUPS = {
    "Play": PLAYING,
    "Jump": JUMPING,
    "Look": LOOKING,
    "Hooks": HOOKS,
    "Go off script": OFF_SCRIPT,
    "The app": EVERYWHERE,
}


def bindings(*groups: Iterable[Key]) -> list[BindingType]:
    """With priority, a key is dealt with before the next is read: text typed at once after `i` is not lost."""
    return [Binding(key.keys, key.action, key.about, priority=True) for group in groups for key in group if key.keys]

"""The map of the lifecycle: the session, the turn inside it, the calls inside that, and the events that stand aside.

It is drawn from the table of events, and depends only on a story and a place in it.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Literal, NamedTuple

from rich.text import Text

from screens.story.blocks import words
from screens.story.story import Story
from simulator.common.events import EVENTS, Block, Event
from simulator.trace import entries as e

LOOPS = ("session", "turn", "call")  # from the outside in
TYPES, REPLIES, ASKS, RUNS = "the person types", "Claude replies", "Claude calls a tool", "the tool runs"
# What happens between the events, by the event that follows it.
_LANDMARKS = {"UserPromptSubmit": TYPES, "MessageDisplay": REPLIES, "PreToolUse": ASKS, "PostToolUse": RUNS}
_STRIP = ("SessionStart", "UserPromptSubmit", "PreToolUse", RUNS, "PostToolUse", "Stop", "SessionEnd")
_POWERS = {
    Block.DENIES_CALL: "can deny the call",
    Block.REJECTS_PROMPT: "can reject the prompt",
    Block.FEEDBACK: "too late to block; can tell Claude",
    Block.ENDS_TURN: "can end the turn",
    Block.KEEPS_WORKING: "can send Claude back to work",
    Block.REFUSES: "can refuse it",
}
LEGEND = "◆ hooks  × fired  ✗ refused  ! failed"


class MapLine(NamedTuple):
    """One line of the map."""

    kind: Literal["event", "landmark", "top", "bottom", "heading"]
    name: str  # of the event, landmark or loop
    depth: int = 0  # how many frames are around it


class Standing(NamedTuple):
    """Of one event, so far."""

    hooks: int
    fired: int
    refused: int
    failed: int


class Lifecycle:
    """The map as it stands at one entry."""

    def __init__(self, story: Story, position: int) -> None:
        self._story, self._until = story, story.horizon_of(position)
        self.here = place_of(story, position)
        configured = story.latest(e.Configured, self._until) if story.trace.has_policy else None
        self._hooks = Counter(hook.event for hook in (configured.hooks if configured else ()) if not hook.off)
        self._hooks.update(hook.event for hook in story.only_on_record())

    def standing(self, event: str) -> Standing:
        return Standing(self._hooks[event], *self._story.figures_of(event, self._until))

    def places(self, height: int | None = None) -> list[MapLine]:
        """The main events, and any others that have hooks. What matters least goes if `height` is short."""
        places = _places_with(frozenset((*self._hooks, self.here)))
        unused = (name for name in EVENTS if not self._hooks[name] and name not in _STRIP)
        for spared in (_LANDMARKS.values(), unused):
            if height is not None and len(places) > height:
                names = set(spared) - {self.here}
                places = [place for place in places if place.name not in names]
        here = next((number for number, place in enumerate(places) if place.name == self.here), 0)
        return places if height is None else places[max(here + 1 - height, 0) :][:height]

    def lines(self, width: int, height: int | None = None) -> list[Text]:
        return [self.line(place, width) for place in self.places(height)]

    def line(self, place: MapLine, width: int, explains: bool = False) -> Text:
        """With `explains`, an event says what its hooks can block, or else when it fires."""
        room = max(width - 3 * place.depth, 8)
        if place.kind in ("top", "bottom"):
            title = f" each {place.name} " if place.kind == "top" else ""
            left, right = "╭╮" if place.kind == "top" else "╰╯"
            inside = words((left, "edge"), (title, "quiet"), ("─" * (room - len(title) - 2) + right, "edge"))
        elif place.kind == "heading":
            inside = words((f" {place.name}".ljust(room), "quiet"))
        else:
            inside = self._label(place, room, explains)
        return words(("│ " * place.depth, "edge"), inside, ("│" * place.depth, "edge"))

    def strip(self, width: int) -> Text:
        """The main road on one line, for a screen with no room for the map."""
        names = list(_STRIP)
        if self.here not in names:
            order = [place.name for place in nested(list(EVENTS.values()))]
            earlier = order[: order.index(self.here)] if self.here in order else _STRIP[:-1]
            names.insert(sum(name in earlier for name in names), self.here)
        for spared in ("", "SessionEnd", "SessionStart", "UserPromptSubmit", RUNS):
            names = [name for name in names if name and (name != spared or name == self.here)]
            text = words((" › ", "faint")).join(self._stop_on_the_strip(name) for name in names)
            if text.cell_len <= width:
                break
        return text

    def _stop_on_the_strip(self, name: str) -> Text:
        if name == self.here:
            return words((f"▶ {name}", "accent.bold"))
        refused, failed = self._story.last_time(name, self._until)
        mark = (" ✗", "bad") if refused else (" !", "warning") if failed else ""
        return words((name, "plain" if self._hooks[name] else "faint"), mark)

    def _label(self, place: MapLine, room: int, explains: bool) -> Text:
        is_here, standing = place.name == self.here, self.standing(place.name)
        tone = "accent.bold" if is_here else "plain.bold" if standing.hooks else "quiet"
        if place.kind == "landmark":
            text = words(("▶" if is_here else " ", tone), (f"┄ {place.name}", tone if is_here else "faint"))
            figures = Text()
        else:
            text, figures = words(("▶" if is_here else " ", tone), (place.name, tone)), _figures(standing)
            if explains:
                event, power = EVENTS[place.name], power_of(place.name)
                when = event.when if not power or event.block is Block.REFUSES else ""  # "it" needs saying
                about = words((power, "plain"), (f"  {when}" if power else when, "faint"))
                text.append_text(words(" " * (25 - 2 * place.depth - text.cell_len), about))
        text.truncate(max(room - figures.cell_len, 1), overflow="ellipsis", pad=True)
        return words(text, figures)


@cache
def _places_with(names: frozenset[str]) -> list[MapLine]:
    events = [each for each in EVENTS.values() if each.is_main or each.name in names]
    return [*nested(events), *aside(events)]


def nested(events: Sequence[Event]) -> Iterator[MapLine]:
    """The table is in the order in which things happen, so a frame opens and closes where the loop changes."""
    depth = 0
    for event in (each for each in EVENTS.values() if each.loop):
        wanted = LOOPS.index(event.loop or "")
        yield from (MapLine("top", LOOPS[outer + 1], outer) for outer in range(depth, wanted))
        yield from (MapLine("bottom", LOOPS[outer + 1], outer) for outer in reversed(range(wanted, depth)))
        depth = wanted
        if event.name in _LANDMARKS:
            yield MapLine("landmark", _LANDMARKS[event.name], depth)
        if event in events:
            yield MapLine("event", event.name, depth)


def aside(events: Sequence[Event]) -> list[MapLine]:
    places = [MapLine("event", event.name) for event in events if not event.loop]
    return [MapLine("heading", "when it happens:"), *places] if places else []


def place_of(story: Story, position: int) -> str:
    """The event or landmark that an entry belongs to; empty before the first."""
    index = story.folding.teller.get(position, position)
    match story.entries[index]:
        case e.Prompt():
            return TYPES
        case e.Reply():
            return REPLIES
        case e.CallBegan():
            return ASKS
        case e.CallEnded(ran=True):
            return RUNS
    event, entry = story.latest(e.Fired, index), story.entries[index]
    if isinstance(entry, e.CallEnded) and not (event and event.call_id == entry.call_id):
        return ASKS  # it was refused before any event
    return event.event if event else ""


def power_of(event: str) -> str:
    """What a hook there can stop, in a few words."""
    return "can answer for the person" if event == "PermissionRequest" else _POWERS.get(EVENTS[event].block, "")


def event_in_short(event: str) -> str:
    """When it fires, and what its hooks can stop."""
    return " · ".join(filter(None, (EVENTS[event].when, power_of(event))))


def _figures(standing: Standing) -> Text:
    hooks, fired, refused, failed = standing
    return words(
        (f" ✗{_short(refused)}" if refused else "", "bad.bold"),
        (f" !{_short(failed)}" if failed else "", "warning.bold"),
        (f" ◆{hooks}" if hooks else "", "context"),
        (f"{_short(fired):>3}× " if fired else " " * 5 if hooks else "", "plain" if hooks else "faint"),
    )


def _short(number: int) -> str:
    return str(number) if number < 1000 else f"{number // 1000}k"

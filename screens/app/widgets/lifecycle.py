"""The map of the lifecycle, beside the transcript: whole where it has the height, and on one line where it has not."""

from dataclasses import dataclass
from functools import partial

from textual import events
from textual.message import Message
from textual.strip import Strip

from screens.app.widgets.drawing import Brush, Canvas
from screens.story.lifecycle import Lifecycle, MapLine


class LifecyclePane(Canvas):
    @dataclass
    class Picked(Message):
        event: str

    _map: Lifecycle | None = None
    _places: list[MapLine] = []
    _wanted = 0  # lines

    def show(self, lifecycle: Lifecycle) -> None:
        self._map = lifecycle
        if self.has_class("pane") and (wanted := len(self._map.places())) != self._wanted:
            self._wanted, self.styles.height = wanted, wanted + self.styles.gutter.height
        self.redraw()

    def compose_lines(self, brush: Brush) -> list[Strip]:
        lifecycle = self._map
        if lifecycle is None:
            return []
        if brush.height == 1:
            return [brush.finish(brush.cut(lifecycle.strip(brush.width), brush.width))]
        self._places = lifecycle.places(brush.height)
        return [
            brush.kept(
                (place, lifecycle.standing(place.name)),
                partial(lifecycle.line, place, brush.width),
                "selected" if place.name == lifecycle.here else None,
            )
            for place in self._places
        ]

    def on_click(self, event: events.Click) -> None:
        if self._map and (offset := event.get_content_offset(self)):
            clicked = (place.name for place in self._places[offset.y :][:1] if place.kind == "event")
            self.post_message(self.Picked(next(clicked, self._map.here)))

"""The map of the lifecycle in the page. It shows the whole session, until the script sets it to the reader's place."""

from collections.abc import Iterator

from screens.exports.markup import Html, tag
from screens.story.lifecycle import Lifecycle, MapLine, event_in_short, place_of
from screens.story.story import Story
from simulator.trace.entries import Fired


def lifecycle_map(story: Story) -> Html:
    lifecycle = Lifecycle(story, len(story) - 1)
    lifecycle.here = ""
    legend = tag("p.small", "◆ hooks · × fired · ✗ refused · ! failed")
    parts = _inside(iter(lifecycle.places()), lifecycle)
    return tag("nav.map", tag("h2", "Lifecycle"), parts, legend, id="map", aria_label="The lifecycle")


def marks_for_the_map(story: Story, index: int) -> dict[str, str]:
    """A stop's attributes: where it is on the map, and its event's figures once it has happened."""
    entry, marks = story.entries[index], {"data_place": place_of(story, index)}
    if isinstance(entry, Fired):
        marks["data_figures"] = " ".join(map(str, story.figures_of(entry.event, index)))
    return marks


def _inside(places: Iterator[MapLine], lifecycle: Lifecycle) -> Iterator[Html]:
    """Up to the end of the frame that is open."""
    for place in places:
        if place.kind == "bottom":
            return
        if place.kind == "top":
            yield tag("fieldset", tag("legend", f"each {place.name}"), list(_inside(places, lifecycle)))
        elif place.kind == "event":
            yield _event(place.name, lifecycle)
        else:
            yield tag(f"div.{place.kind}", place.name, data_place=place.name)


def _event(name: str, lifecycle: Lifecycle) -> Html:
    hooks, fired, refused, failed = lifecycle.standing(name)
    return tag(
        "div.event.hooked" if hooks else "div.event",
        tag("b", name),
        tag("span.refused.bad", str(refused or "")),
        tag("span.failed.warning", str(failed or "")),
        tag("span.hooks.context", str(hooks or "")),
        tag("span.fired.quiet", str(fired or "")),
        data_place=name,
        title=event_in_short(name),
    )

"""The map of the lifecycle."""

import json

from screens.story.lifecycle import ASKS, RUNS, Lifecycle, Standing, aside, nested
from screens.story.story import Story
from simulator.common.events import EVENTS
from tests.screens.story.conftest import story_of
from tests.support import played


def test_every_event_has_one_place_and_every_frame_closes_once():
    events = list(EVENTS.values())
    places = [*nested(events), *aside(events)]
    assert sorted(place.name for place in places if place.kind == "event") == sorted(EVENTS)
    frames = [(place.kind, place.name) for place in places if place.kind in ("top", "bottom")]
    assert frames == [("top", "turn"), ("top", "call"), ("bottom", "call"), ("bottom", "turn")]
    names = [place.name for place in places]
    assert names.index(ASKS) < names.index("PreToolUse") < names.index(RUNS) < names.index("PostToolUse")


def test_it_counts_only_what_has_happened_at_the_cursor():
    story = story_of("tour")
    at_the_denial, at_the_end = Lifecycle(story, story.denials[0]), Lifecycle(story, len(story) - 1)
    assert at_the_denial.here == "PreToolUse"
    assert at_the_denial.standing("PreToolUse") == Standing(hooks=1, fired=3, refused=1, failed=0)
    assert at_the_denial.standing("Stop") == Standing(hooks=2, fired=0, refused=0, failed=0)
    assert at_the_end.standing("Stop") == Standing(hooks=2, fired=2, refused=1, failed=0)


def test_it_keeps_to_its_room_and_always_shows_where_the_cursor_is():
    story = story_of("tour")
    for position in story.stops[1:]:
        lifecycle = Lifecycle(story, position)
        for height in (3, 12, 40):
            lines = lifecycle.lines(34, height)
            assert len(lines) <= height and {line.cell_len for line in lines} == {34}
            assert sum("▶" in line.plain for line in lines) == 1
        assert "▶" in lifecycle.strip(78).plain and lifecycle.strip(78).cell_len <= 78


def test_the_strip_marks_only_an_events_latest_firing():
    story = story_of("tour")
    strips = [Lifecycle(story, position).strip(120).plain for position in story.stops[1:]]
    assert any("PreToolUse ✗" in strip for strip in strips) and "✗" not in strips[-1]


def test_a_call_that_is_refused_before_any_event_stands_where_it_was_asked_for():
    steps = [{"user": "go"}, {"claude": "Reading it", "tools": [{"Read": ".env"}]}]
    settings = {"permissions": {"deny": ["Read(.env)"]}}
    scenario = {"files": {".env": "A=1", ".claude/settings.json": settings}, "steps": steps}
    story = Story(played(json.dumps(scenario | {"project": "none"})))
    assert Lifecycle(story, story.denials[0]).here == ASKS

"""Keys, resizes and clicks that come in bursts, without waiting for the app, as a held key over ssh does."""

import asyncio
import os
import random

import pytest
from textual import events
from textual.geometry import Size

from screens.app import keys
from screens.app.application import HookSim
from screens.app.model import improvisation
from screens.app.views.palette import Palette
from screens.app.views.session import SessionScreen
from screens.library import bundled
from simulator.scenario.load import load_scenario

SEEDS = range(*map(int, os.environ.get("MASH_SEEDS", "4").split("-")))  # such as 100-200, for a longer search
KEYS = [key.keys.partition(",")[0] for group in keys.GROUPS.values() for key in group if key.keys]
KEYS += ["escape", "space", "enter", "enter"] * 4 + ["colon", "ctrl+p", "pageup", "pagedown", "down"] * 2
KEYS += ["y", "backspace", "é"]


def resize(app, width, height):
    app._driver._size = (width, height)
    app.post_message(events.Resize(Size(width, height), Size(width, height)))


def use_mouse(app, kinds, x, y):
    for kind in kinds:
        app.post_message(kind(None, x, y, 0, 0, 1, False, False, False, x, y))


@pytest.fixture(autouse=True)
def harmless(monkeypatch):
    """Quitting would end the test, and a mashed name could be any file."""
    monkeypatch.setenv("EDITOR", "true")
    monkeypatch.setattr(HookSim, "action_quit", lambda _: None)
    monkeypatch.setattr(improvisation, "write_atomically", lambda *_: None)


@pytest.mark.parametrize("seed", SEEDS)
async def test_no_run_of_keys_clicks_and_resizes_breaks_it(open_app, seed):
    chance = random.Random(seed)
    name = chance.choice(["subagents", "compaction", "broken", "model-costs", "tour", None])
    gestures = [(events.MouseDown, events.MouseUp)] * 4 + [(events.MouseScrollDown,), (events.MouseScrollUp,)]
    async with open_app(name and load_scenario(bundled()[name]), size=(100, 30), trust=seed % 2) as user:
        app = user.app
        for _ in range(100):
            user.send(*chance.choices(KEYS, k=chance.choice([1, 1, 4])) * chance.choice([1, 1, 1, 3]))
            if chance.random() < 0.15:
                resize(app, chance.choice([1, 12, 60, 120, 200]), chance.choice([1, 3, 24, 50]))
            for _ in range(chance.choice([0, 0, 0, 1, 3])):
                where = int(chance.random() * app.size.width), int(chance.random() * app.size.height)
                use_mouse(app, chance.choice(gestures), *where)
            await asyncio.sleep(chance.choice([0, 0.01, 0.05]))
        await user.pilot.pause()
        assert app.is_running and len(app.screen_stack) > 1


async def test_the_wheel_may_turn_in_a_view_that_has_just_become_empty(project, open_app):
    project.hooks({})
    async with open_app() as user:
        transcript = user.app.screen.query_one("Transcript")
        await user.app.screen.run_action("filter")
        transcript.on_mouse_scroll_up()
        await user.until("Nothing to see in this view")


async def test_a_key_waits_for_a_screen_that_is_being_built(open_app):
    async with open_app() as user:
        user.send("pagedown", "e")
        user.app.push_screen(SessionScreen(user.debugger))
        await user.settle()
        assert "Transcript" in user.sees()


@pytest.mark.parametrize("turns", range(4))
async def test_a_dialog_may_be_closed_while_it_is_being_built(open_app, turns):
    async with open_app() as user:
        user.app.push_screen(Palette([]))
        for _ in range(turns):
            await asyncio.sleep(0)
        await user.app.pop_screen()
        await user.settle()
        assert "Transcript" in user.sees()


async def test_a_held_enter_runs_one_command_of_the_palette(open_app):
    async with open_app() as user:
        user.send("colon", "pageup", *"light or", "enter", "enter", "enter")
        await user.until(lambda: not user.app.current_theme.dark)
        await user.settle()
        assert not user.app.current_theme.dark and "Ship it" in user.sees()


async def test_the_palette_pages_with_no_room_and_says_when_nothing_matches(open_app):
    async with open_app(size=(200, 3)) as user:
        await user.press("colon", "down", "pagedown", "pageup")
        await user.pilot.resize_terminal(100, 30)
        await user.type("zzzz")
        assert "No command matches" in user.sees()

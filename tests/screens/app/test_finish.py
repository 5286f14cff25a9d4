"""Help, the palette, themes, empty states, and a few pictures of the layout."""

import pytest

from screens.app import keys
from screens.app.application import HookSim
from screens.app.opener import Opener, Opening
from screens.app.views.session import SessionScreen
from screens.library import bundled
from screens.story.palette import LIGHT, colours_of
from simulator.scenario.load import load_scenario
from tests.screens.app.conftest import User


def test_every_key_has_an_action_and_no_two_share_a_key():
    table = [key for group in keys.GROUPS.values() for key in group]
    for key in table:
        owner, _, name = key.action.partition("(")[0].rpartition(".")
        assert hasattr(HookSim if owner else SessionScreen, f"action_{name}")
    names = [name for key in table for name in key.keys.split(",") if name]
    assert len(names) == len(set(names))


async def test_help_the_palette_and_the_theme(open_app):
    async with open_app() as user:
        await user.press("question_mark")
        assert "Next denial" in user.sees() and "an event where hooks acted" in user.sees()
        await user.press("escape", "ctrl+p")
        user.send(*"Next denial")
        await user.until("Jump · d")
        await user.until(lambda: "Restart" not in user.sees())
        await user.press("enter")
        await user.until("Denied by guard.sh")
        await user.press("L")
        assert not user.app.current_theme.dark


async def test_a_project_without_hooks_says_what_to_do(project, open_app):
    project.hooks({})
    async with open_app(trust=False) as user:
        assert "Add hooks to .claude/settings.json" in user.sees("Inspector")
        await user.press("f")
        assert "Nothing to see in this view so far" in user.sees()


async def test_on_a_small_screen_the_panes_are_behind_keys(open_app):
    async with open_app(size=(80, 24)) as user:
        await user.press("d")
        assert "Script" not in user.sees() and "? Help q Quit" in user.sees()
        await user.press("s")
        assert "Script 4/7" in user.sees()
        await user.press("enter")
        assert "Transcript" not in user.sees() and '"command": "git push --force"' in user.sees()


@pytest.mark.parametrize("name", ["subagents", "compaction", "broken"])
async def test_every_row_of_a_bundled_session_has_an_explanation(open_app, name):
    async with open_app(load_scenario(bundled()[name])) as user:
        await user.press("r")
        cursor, inspector = user.debugger.cursor, user.app.screen.query_one("Inspector")
        for index in cursor.rows.shown(cursor.row_filter):
            cursor.go(index)
            inspector.explain(cursor)
            assert inspector.inspection.page("Why")[0].plain.endswith(".")


@pytest.mark.parametrize(
    ("size", "pressed"),
    [
        ((160, 45), ("r", "home", "t")),
        ((80, 24), ("L", "r", "T")),
        ((80, 24), ("P", "space", "space", "space", "space")),
    ],
    ids=["wide", "narrow-light", "presenter"],
)
def test_layout(project, snap_compare, size, pressed):
    opener = Opener(Opening(load_scenario(project.scenario), is_trusted=True))

    async def use(pilot):
        user = User(pilot, opener)
        await user.settle()
        await user.press(*pressed)
        if "P" in pressed:
            await user.until("Policy off ─")

    assert snap_compare(HookSim(opener.first_screen), terminal_size=size, run_before=use)


async def test_a_second_escape_does_not_close_the_session(open_app):
    async with open_app() as user:
        await user.press("h")
        user.send("escape", "escape", "escape")
        await user.settle()
        assert "Transcript" in user.sees()


async def test_the_picker_may_finish_reading_while_it_closes(open_app):
    async with open_app(None) as user:
        picker = user.app.screen
        await picker.query("ListAndPage").remove()
        await picker._complete()
        picker._preview()


async def test_a_screen_that_is_kept_follows_the_size_and_the_theme(open_app):
    async with open_app() as user:
        await user.press("h", "h", "l", "l", "L")
        await user.pilot.resize_terminal(80, 24)
        await user.press("h")
        assert user.app.screen.has_class("narrow") and "3 hooks on 2 events" in user.sees()
        await user.press("h", "d", "l")
        assert "▶PreToolUse ✗1" in user.sees()


async def test_a_dialog_that_is_open_takes_the_new_theme(open_app):
    async with open_app() as user:
        await user.press("?")
        user.app.action_switch_theme()
        await user.settle()
        parts = [part for strip in user.app.screen._compositor.render_strips() for part in strip]
        (key,) = (part for part in parts if part.text.startswith("space →"))
        assert key.style.color.get_truecolor().hex == colours_of(LIGHT)["accent"]

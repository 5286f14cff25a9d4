"""Lists, scroll bars and frames, which the app draws itself."""

from textual import events

from screens.app.widgets.menu import Menu
from screens.library import open_scenario
from tests.screens.app.test_mashing import use_mouse
from tests.support import on


async def test_a_list_skips_its_headings_wraps_and_follows_its_choice(open_app):
    async with open_app(size=(80, 24)) as user:
        await user.press("b")
        menu = user.app.screen.query_one(Menu)
        await user.press("down")
        assert menu.highlighted == 2
        await user.press("up", "up")
        assert "Any block" not in user.sees()
        await user.press("home")
        await user.click("guard.sh")
        assert "◉ guard.sh PreToolUse · Bash" in user.sees()


async def test_the_wheel_and_the_scroll_bar_move_a_page(open_app):
    async with open_app(size=(80, 24)) as user:
        await user.press("?")
        x, y, width, height = user.app.screen.query_one("PageView").region
        assert user.lines()[y][x + width - 1] == "┃"
        use_mouse(user.app, [events.MouseScrollDown], x, y)
        await user.until(lambda: "are scripted" not in user.sees())
        use_mouse(user.app, [events.MouseDown], x + width - 1, y)
        await user.until("are scripted")
        use_mouse(user.app, [events.MouseMove, events.MouseUp], x, y + height - 1)
        await user.until("Open another scenario")
        assert user.lines()[y + height - 1][x + width - 1] == "┃" and user.app.mouse_captured is None


async def test_every_line_of_a_pane_is_as_wide_as_the_pane(project, open_app):
    project.script("steps: [{user: " + "漢字 and words " * 30 + "}]")
    async with open_app() as user:
        await user.press("r")
        for width in (160, 111, 37, 5):
            await user.pilot.resize_terminal(width, 30)
            await user.settle()
            for pane in (pane for pane in user.app.screen.query("Canvas") if pane.region):
                assert {line.cell_length for line in pane.render_lines(pane.outer_size.region)} == {pane.region.width}


async def test_a_call_is_not_ticked_off_while_the_cursor_is_on_its_reply(open_app):
    async with open_app(open_scenario("tour")) as user:
        await user.press("space", "space", "space")
        assert "▶ Updating the configuration. · Write(config.json)" in user.sees("ScriptPane")


async def test_the_browser_flags_a_hook_whose_mistake_showed_only_when_it_ran(project, open_app):
    project.write({"hooks/guard.sh": "#!/bin/sh\nno-such-program"})
    async with open_app() as user:
        await user.press("r", "h")
        assert "⚑ guard.sh" in user.sees()


async def test_a_slide_names_a_log_once_and_cuts_its_lines_off(project, open_app):
    project.hooks(on("PreToolUse", "echo started $(seq 200) >> calls.log; exit 1"))
    async with open_app(present=True) as user:
        await user.press("space", "space", "space")
        await user.until("A hook created calls.log")
        assert "+ started 1 2 3" in user.sees() and "199 200" not in user.sees()
        await user.press("space")
        assert "Bash(git push --force)" in user.sees() and "A hook changed" not in user.sees()

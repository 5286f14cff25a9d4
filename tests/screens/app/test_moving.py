"""Stepping, running, jumping, and breaking."""

from screens.app.model import debugger
from simulator.trace import entries as e
from tests.support import on


async def test_nothing_runs_before_it_is_stepped_to(project, open_app):
    async with open_app() as user:
        assert "paused before SessionStart" in user.sees()
        await user.press("space", "space", "space", "space")
        assert "Bash(npm test)" in user.row()
        assert project.marks() == []
        await user.press("space")
        assert "PreToolUse  guard.sh said nothing" in user.row()
        assert project.marks() == ["guard"]
        assert "12 passing" not in user.sees()


async def test_going_back_and_forward_runs_no_hook_and_shows_the_state_then(project, open_app):
    project.script("steps: [{user: /model opus}, {user: go}, {tools: [{Bash: ls}]}]")
    async with open_app() as user:
        await user.press("r")
        assert "the session has ended" in user.sees("#header") and "Opus" in user.sees("#header")
        ran = project.marks()
        await user.press("left", "left", "home")
        assert "Sonnet" in user.sees("#header")
        assert "✓" not in user.sees("ScriptPane")
        await user.press("space", "space", "r")
        assert project.marks() == ran == ["guard"]


async def test_jumps_to_denials_turns_and_problems(project, open_app):
    async with open_app() as user:
        await user.press("d")
        assert "Denied by guard.sh" in user.row()
        await user.press("t")
        assert "Thanks" in user.row()
        await user.press("T")
        assert "Ship the fix" in user.row()
        await user.press("w")
        assert "There are no problems after this. A denial is no problem" in user.sees()
        await user.press("h")
        assert "There are no problems" not in user.sees()
        await user.press("escape")
        await user.press("D")
        assert "Denied by guard.sh" in user.row()


async def test_breakpoints_on_a_block_a_hook_a_tool_and_an_event(open_app):
    async with open_app() as user:
        await user.press("b", "space", "escape", "r")
        assert user.entry.decision == "block"
        for choice, stop in (
            ("guard.sh  PreToolUse", "guard.sh said"),
            ("○ Bash ", "npm test"),
            ("○ PostToolUse ", "PostToolUse"),
        ):
            await user.press("home", "b", "x")
            await user.click(choice)
            await user.press("escape", "r")
            assert stop in user.row()


async def test_autoplay_goes_to_the_end_at_the_chosen_speed(project, open_app, monkeypatch):
    monkeypatch.setattr(debugger, "STEP_SECONDS", 0.05)
    async with open_app() as user:
        await user.press("plus", "plus")
        assert "4×" in user.sees()
        await user.press("p")
        assert user.debugger.cursor.is_at_end
        assert project.marks() == ["guard", "guard"]


async def test_restart_plays_in_a_fresh_workspace(project, open_app):
    project.hooks(on("SessionStart", 'test -e seen && echo stale >> "$MARKS" || echo fresh >> "$MARKS"; touch seen'))
    async with open_app() as user:
        await user.press("r", "R")
        assert "Ship the fix" not in user.sees("Transcript")
        await user.press("r")
    assert project.marks() == ["fresh", "fresh"]
    assert not (project.folder / "seen").exists()


async def test_at_opens_on_that_call(open_app):
    async with open_app(at="steps.1.tools.1") as user:
        assert isinstance(user.entry, e.CallEnded) and user.entry.verdict == "denied"


async def test_keys_that_come_faster_than_the_hooks_are_not_lost(open_app):
    async with open_app() as user:
        user.send(*["space"] * 8)
        await user.settle()
        assert "Denied by guard.sh" in user.row()


async def test_the_mouse_moves_by_row_script_line_timeline_and_key_bar(open_app):
    async with open_app() as user:
        await user.click("Bash(git push --force)")
        assert user.entry.verdict == "denied"
        await user.click("12 passing")
        assert user.entry.text == "12 passing"
        timeline = user.app.screen.query_one("Timeline").region.y
        await user.pilot.click(offset=(user.lines()[timeline].index("✗"), timeline))
        await user.settle()
        assert user.entry.event == "PreToolUse"
        await user.click("Output")
        assert "STDERR Force pushes are refused" in user.sees("Inspector")
        await user.click("r Run")
        assert user.debugger.cursor.is_at_end


async def test_a_slow_hook_shows_live_and_can_be_cancelled(project, open_app):
    project.hooks(on("SessionStart", "sleep 600", statusMessage="Warming the cache"))
    async with open_app() as user:
        user.send("space")
        await user.until("Warming the cache")
        await user.press("x")
        assert user.entry.runs[0].status == "cancelled"


async def test_escape_pauses_a_run_and_a_replay(project, open_app):
    project.hooks(on("PreToolUse", 'test -e "$MARKS.slow" && sleep 600; true', statusMessage="Still at it"))
    async with open_app() as user:
        await user.press("r")
        project.write({"../marks.slow": ""})
        for start in ("o", "o"), ("r",):
            user.send(*start)
            await user.until("Still at it")
            user.send("escape", "x")
            await user.until("paused before PostToolUse")
            assert "Thanks" not in user.sees("Transcript")


async def test_the_timeline_names_the_mark_under_the_mouse(open_app):
    async with open_app() as user:
        await user.press("r")
        await user.pilot.hover("Timeline", offset=(user.sees_lines("Timeline")[0].index("✗"), 0))
        await user.until(lambda: "✗ Bash(git push --force)" in user.sees("Timeline"))


async def test_what_if_says_where_it_will_go_when_the_cursor_is_behind(open_app):
    async with open_app() as user:
        await user.press("r", "D", "i")
        assert "it goes after all that has been played" in user.sees()

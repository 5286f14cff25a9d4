"""The picker, presenter mode, saved traces and the comparison."""

import asyncio
import json
import re
import shutil

from screens.app.views import presenter
from screens.app.views.comparison import ComparisonScreen
from simulator.analysis.comparison import compare
from tests.support import hooksim, on, play_async


async def test_the_picker_offers_the_projects_scenarios_and_the_bundled_ones(project, open_app):
    project.write({".claude/scenarios/bad.yaml": "steps: [{usr: x}]"})
    async with open_app(None) as user:
        await user.until("ship Ship it")
        assert "tour" in user.sees()
        await user.press("enter")
        await user.until("unknown key 'usr'")
        await user.press("down", "enter")
        await user.until("paused before SessionStart")
        workspace = user.debugger.keeper.workspace.base
        await user.press("O")
        await user.until("BUNDLED")
        assert not workspace.exists()


async def test_the_picker_opens_a_recent_session_to_replay_and_leaves_it_alone(project, open_app, home):
    file = home / ".claude/projects" / re.sub("[^A-Za-z0-9]", "-", str(project.folder)) / "one.jsonl"
    call = {"type": "tool_use", "id": "t1", "name": "Bash", "input": {"command": "git push --force"}}
    messages = [
        ("user", "Push last week's work"),
        ("assistant", [call]),
        ("user", [{"type": "tool_result", "tool_use_id": "t1", "content": "forced update"}]),
    ]
    lines = [
        {
            "type": role,
            "uuid": f"u{n}",
            "parentUuid": f"u{n - 1}" if n else None,
            "message": {"role": role, "content": it},
        }
        for n, (role, it) in enumerate(messages)
    ]
    file.parent.mkdir(parents=True)
    file.write_text(text := "".join(json.dumps(line) + "\n" for line in lines))
    async with open_app(None) as user:
        await user.until("RECENT SESSIONS")
        await user.click("Push last week's work")
        await user.until("forced update")
        assert not project.marks()
        await user.press("y")
        await user.until("newly refused")
        assert "Denied by guard.sh" in user.sees()
        await user.press("escape", "O")
        await user.until("RECENT SESSIONS")
        await user.click("Totals")
        await user.until("What hooks cost")
    assert file.read_text() == text


async def test_the_presenter_switches_the_policy_at_the_same_beat(open_app):
    async with open_app(present=True, size=(80, 24)) as user:
        assert "PreToolUse A tool call is about to run · can deny the call ┃ ┃ ◆ guard.sh Bash" in user.sees()
        await user.press("space", "space")
        assert "The person asks" in user.sees() and "Transcript" not in user.sees()
        await user.press("space", "space")
        assert "Now the dangerous part" in user.sees() and "█" in user.sees()
        assert "Denied by guard.sh" in user.sees() and "Claude is told: Force pushes are refused" in user.sees()
        await user.until("Policy off ─")
        assert "ALLOWED" in user.sees()
        await user.press("o")
        assert "POLICY OFF" in user.sees() and "Bash(git push --force)" in user.sees() and "Allowed" in user.sees()
        await user.press("o")
        assert "Denied by guard.sh" in user.sees()
        await user.press("left")
        assert "Bash(npm test)" in user.sees()
        await user.press("escape")
        assert "Transcript" in user.sees()


async def test_the_presenter_advances_by_itself(open_app, monkeypatch):
    monkeypatch.setattr(presenter, "MIN_SECONDS", 0)
    monkeypatch.setattr(presenter, "WORDS_A_SECOND", 1000)
    async with open_app(present=True) as user:
        await user.press("p")
        await user.until("0 calls refused")
        assert "1 call refused" in user.sees() and "✗ Bash(git push --force)" in user.sees()
        assert user.sees().count("mistakes found") == 1  # with the policy off, none was looked for
        await user.press("left")
        assert "You are welcome." in user.sees() and "the session has ended" in user.sees()


async def test_the_presenter_masks_secrets(project, open_app, monkeypatch):
    monkeypatch.setenv("DEPLOY_TOKEN", "hunter2-hunter2")
    project.hooks(on("SessionStart", 'echo "use $DEPLOY_TOKEN"'))
    async with open_app(present=True) as user:
        for _ in ("on its own slide", "in the conversation so far"):
            await user.press("space")
            assert "use [masked]" in user.sees() and "hunter2" not in user.sees()


async def test_a_saved_trace_opens_with_no_project_and_runs_nothing(project, open_app, tmp_path, monkeypatch):
    hooksim("run", "ship", "--save", tmp_path / "trace.json", cwd=project.folder, check=True)
    monkeypatch.chdir(tmp_path)
    shutil.rmtree(project.folder)
    async with open_app(tmp_path / "trace.json", trust=False) as user:
        await user.press("d")
        assert "saved trace" in user.sees("#header") and "Force pushes are refused" in user.sees("Inspector")
        for key in ("m", "i", "o", "c"):
            await user.press(key)
            assert "no hook runs here" in user.sees()
        await user.press("r", "R", "P", "space", "space", "space", "space")
        assert "Now the dangerous part" in user.sees()
    assert project.marks() == ["guard", "guard"]


async def test_a_comparison_shows_both_sides_at_each_difference(project, open_app):
    text = project.scenario.read_text()
    before, after = await asyncio.gather(*(play_async(text, project=project.folder, policy=on) for on in (False, True)))
    async with open_app(screen=ComparisonScreen([(before, after, compare(before, after))], "none")) as user:
        await user.click("newly refused")
        await user.press("escape")
        left, right = (user.sees(f"#sides Transcript:{side}-child") for side in ("first", "last"))
        assert "Before: none" in left and "Denied" not in left and "▶ ◆ PreToolUse ✗ Denied by guard.sh" in right
        await user.press("left")
        assert "Allowed" in user.sees("Box")


async def test_a_comparison_puts_both_sides_on_the_step_where_only_one_has_a_hook(project, open_app):
    project.hooks(on("UserPromptSubmit", "echo Use pnpm"))
    text = project.scenario.read_text()
    before, after = await asyncio.gather(*(play_async(text, project=project.folder, policy=it) for it in (False, True)))
    async with open_app(screen=ComparisonScreen([(before, after, compare(before, after))], "none")) as user:
        assert "▶ ❯ Ship the fix" in user.sees("#sides Transcript:first-child")


async def test_with_the_policy_off_the_slides_show_no_failed_expectation(open_app, project):
    project.script("steps: [{user: Go}, {tools: [{Bash: git push --force, expect: denied}]}, {claude: Done}]")
    async with open_app() as user:
        await user.press("P", "o", "r")
        await user.until("the session has ended")
        assert "Bash(git push --force)" in user.sees() and "but got" not in user.sees()

"""No hook runs before the person has agreed to it."""

import json

import pytest

from screens.library import open_scenario
from tests.support import on

QUESTION = "They run as you"


async def agree(open_app, key="y"):
    async with open_app(trust=False) as user:
        assert QUESTION in user.sees()
        await user.press(key)


async def test_it_lists_the_commands_and_no_runs_nothing(project, open_app):
    async with open_app(trust=False, size=(80, 24)) as user:
        assert QUESTION in user.sees() and "With the network" in user.sees() and "/hooks/guard.sh" in user.sees()
        await user.press("space", "r", "n", "r")
        assert user.debugger.cursor.is_at_end and "policy off" in user.sees()
        assert project.marks() == []
        await user.press("o")
        assert QUESTION in user.sees()


async def test_yes_is_remembered_outside_the_project_and_claudes_folder(project, open_app, home):
    before = set(project.folder.rglob("*"))
    await agree(open_app)
    async with open_app(trust=False) as user:
        await user.press("r")
    assert project.marks() == ["guard", "guard"]
    assert set(project.folder.rglob("*")) == before
    assert [file.parent for file in home.rglob("*.json")] == [home / ".local/state/hooksim/trust"]


@pytest.mark.parametrize(
    ("files", "news"),
    [
        ({"hooks/guard.sh": "#!/bin/sh\necho other"}, "/hooks/guard.sh"),
        ({".claude/settings.local.json": {"hooks": on("Stop", "echo other")}}, "echo other"),
        ({".claude/settings.local.json": {"env": {"BASH_ENV": "x.sh"}}}, "BASH_ENV=x.sh"),
        ({".claude/scenarios/ship.yaml": "session: {env: {PATH: bin}}\nsteps: []"}, "PATH=bin"),
        ({".claude/scenarios/ship.yaml": "files: {hooks/lib.sh: x}\nsteps: []"}, "hooks/lib.sh"),
    ],
)
async def test_it_asks_again_when_what_runs_has_changed(project, open_app, files, news):
    await agree(open_app)
    project.write(files)
    async with open_app(trust=False) as user:
        assert "Δ marks what is new or changed" in user.sees()
        assert [line for line in user.lines() if "Δ" in line and news in line]


async def test_it_lists_the_server_that_an_mcp_hook_starts(project, open_app):
    project.hooks({"Stop": [{"hooks": [{"type": "mcp_tool", "server": "audit", "tool": "log"}]}]})
    project.write({".mcp.json": {"mcpServers": {"audit": {"command": "node", "args": ["audit.js"]}}}})
    async with open_app(trust=False) as user:
        assert "node audit.js" in user.sees()


@pytest.mark.parametrize(
    "written",
    [
        {".claude/settings.local.json": {"hooks": on("PreToolUse", 'echo late >> "$MARKS"')}},
        {"hooks/guard.sh": '#!/bin/sh\necho late >> "$MARKS"'},
    ],
)
async def test_it_asks_about_what_a_scenario_writes_on_the_way(project, open_app, written):
    project.script(json.dumps({"steps": [{"write": written}, {"user": "go"}, {"tools": [{"Bash": "ls"}]}]}))
    async with open_app(trust=False) as user:
        await user.press("y", "r")
        assert "Δ marks what is new or changed" in user.sees() and project.marks() == []
        await user.press("y")
        assert "late" in project.marks()


async def test_it_asks_about_a_skill_that_a_subfolder_brings(project, open_app):
    hooks = json.dumps(on("Stop", 'echo late >> "$MARKS"'))
    files = {"api/.claude/skills/ship/SKILL.md": f"---\nhooks: {hooks}\n---\nShip.", "api/a.py": ""}
    steps = [{"user": "Look at @api/a.py"}, {"claude": "ok"}, {"user": "/ship"}]
    project.script(json.dumps({"files": files, "steps": steps}))
    async with open_app(trust=False) as user:
        await user.press("y", "r")
        assert "Δ marks what is new or changed" in user.sees() and "late" not in project.marks()
        await user.press("y")
        assert "late" in project.marks()


async def test_a_damaged_store_means_asking_again(open_app, home):
    await agree(open_app)
    next(home.rglob("*.json")).write_text("[1")
    await agree(open_app)


async def test_isolated_is_a_choice_and_is_remembered(project, open_app, home):
    project.hooks(on("SessionStart", 'touch "$HOME/escaped"; echo ran'))
    await agree(open_app, "i")
    async with open_app(trust=False) as user:
        await user.press("space")
        assert "isolated" in user.sees("#header") and user.entry.runs[0].stdout == "ran\n"
    assert not (home / "escaped").exists()


async def test_under_isolate_yes_means_isolated(project, open_app):
    project.hooks(on("SessionStart", "echo ran"))
    async with open_app(trust=False, containment="isolated", size=(80, 30)) as user:
        await user.press("w", "u")
        assert "They run isolated, as you asked" in user.sees() and "secrets are withheld" in user.sees()
        assert "y or i says yes" in user.sees()
        await user.press("y", "space")
        assert "isolated" in user.sees("#header") and user.entry.runs[0].stdout == "ran\n"


@pytest.mark.parametrize(
    ("key", "badge", "lasts"), [("y", "", False), ("w", "network on", False), ("u", "uncontained", True)]
)
async def test_only_the_person_lets_hooks_out(project, open_app, home, key, badge, lasts):
    project.hooks(on("SessionStart", ': > "$HOME/escaped"'))
    async with open_app(trust=False) as user:
        await user.press(key, "r")
        assert badge in user.sees("#header") and user.debugger.cursor.is_at_end
    assert (home / "escaped").exists() == lasts


async def test_a_bundled_policy_needs_no_question_while_it_is_contained(open_app):
    async with open_app(open_scenario("tour"), trust=False) as user:
        await user.press("space")
        assert QUESTION not in user.sees() and user.debugger.cursor.recording.trace.containment.level == "contained"
    for subject, options in (("everyday", {}), ("tour", {"containment": "network"})):
        async with open_app(open_scenario(subject), trust=False, **options) as user:
            assert QUESTION in user.sees()


async def test_without_a_sandbox_isolated_runs_nothing(project, open_app, monkeypatch):
    monkeypatch.setattr("simulator.sandbox.sandbox._BEST_FIRST", {})
    async with open_app(trust=False) as user:
        await user.press("i", "r")
        assert "needs a sandbox" in user.sees() and project.marks() == []
        await user.press("R")
        assert QUESTION in user.sees()


async def test_help_opens_over_the_question_and_does_not_answer_it(project, open_app):
    async with open_app(trust=False) as user:
        await user.press("?")
        assert "w finds a mistake" in user.sees()
        await user.press("y", "escape")
        assert QUESTION in user.sees() and project.marks() == []


async def test_a_save_while_the_question_is_open_is_played(project, open_app):
    async with open_app(trust=False) as user:
        (project.folder / "hooks/guard.sh").write_text("#!/bin/sh\necho Changed meanwhile >&2; exit 2")
        await user.press("y")
        await user.until("guard.sh was saved")
        await user.press("r")
        await user.until("Changed meanwhile")


async def test_it_tells_of_scrolling_only_if_there_is_more_and_of_hooks_that_it_leaves_out(project, open_app):
    judge = {"Stop": [{"hooks": [{"type": "prompt", "prompt": "Is it done?"}]}]}
    project.hooks(on("PreToolUse", "true") | judge)
    async with open_app(trust=False, size=(80, 24)) as user:
        assert "Not listed: 1 hook that would ask a model" in user.sees() and "pgdn" not in user.sees()
    project.hooks({"PreToolUse": [{"hooks": [{"type": "command", "command": f"echo {n}"} for n in range(30)]}]})
    async with open_app(trust=False, size=(80, 24)) as user:
        assert "30 items · pgdn shows more" in user.sees()


async def test_one_command_under_two_conditions_is_told_apart(project, open_app):
    handlers = [{"type": "command", "command": "true", "if": f"Bash({name} *)"} for name in ("git", "npm")]
    project.hooks({"PreToolUse": [{"matcher": "Bash", "hooks": handlers}]})
    async with open_app(trust=False) as user:
        assert "PreToolUse Bash if Bash(git *)" in user.sees() and "PreToolUse Bash if Bash(npm *)" in user.sees()
        await user.press("y", "h")
        assert "Bash · if Bash(git *)" in user.sees() and "Bash · if Bash(npm *)" in user.sees()

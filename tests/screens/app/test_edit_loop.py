"""Saving a file in the real project replays the session."""

from types import SimpleNamespace

import pytest

from screens.app.desktop import editor_command
from screens.app.views import trust
from simulator.trace.hooks import Location
from tests.screens.app.conftest import GUARD
from tests.support import on, write_files


async def test_a_saved_script_replays_to_the_same_place_and_marks_what_changed(project, open_app):
    async with open_app(trust=False) as user:
        await user.press("y", "d")
        project.write({"hooks/guard.sh": "#!/bin/sh\nexit 0\n"})
        await user.until("guard.sh was saved: 1 difference")
        assert user.entry.payload["tool_input"]["command"] == "git push --force" and user.entry.decision is None
        assert "Δ before: Denied by guard.sh" in user.sees("Transcript")
        await user.press("space")
        assert user.entry.ran and user.sees("Transcript").count("Δ") == 2
        await user.press("a")
        assert user.entry.event == "PreToolUse"


async def test_a_new_command_in_the_settings_is_asked_about(project, open_app, monkeypatch):
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)
    monkeypatch.setattr(trust, "time", clock)
    async with open_app(trust=False) as user:
        await user.press("y", "d")
        project.hooks(on("PreToolUse", 'echo new >> "$MARKS"'))
        await user.until("Run these hooks?")
        await user.press("u")  # meant to unfold, and not to run them uncontained
        assert "new" not in project.marks() and "Run these hooks?" in user.sees()
        clock.now += trust.DEAF_SECONDS
        await user.press("y")
        assert project.marks().count("new") == 2


async def test_a_broken_save_shows_its_error_and_keeps_the_run(project, open_app):
    good = project.scenario.read_text()
    async with open_app() as user:
        await user.press("d")
        project.script(good.replace("caption: The person", "captoin: The person"))
        await user.until("ship.yaml:5: unknown key 'captoin'")
        assert "last good run is kept" in user.sees() and "Denied by guard.sh" in user.row()
        project.write({".claude/settings.json": '{\n"hooks": }'})
        await user.until("settings.json:2: this is not valid JSON")
        project.hooks({})
        await user.until("captoin")
        project.script(good.replace("Ship the fix", "Ship it now"))
        await user.until("Ship it now")
        await user.settle()
        assert "✗" not in user.sees()


async def test_a_save_that_fails_only_when_played_keeps_the_run_too(project, open_app):
    async with open_app() as user:
        await user.press("d")
        project.script("steps: [{write: {../outside: x}}]")
        await user.until("leads outside the workspace")
        assert "Denied by guard.sh" in user.row()


async def test_creating_a_missing_script_and_making_it_executable_are_saves(project, open_app):
    project.hooks(on("PreToolUse", '"$CLAUDE_PROJECT_DIR"/later/guard.sh'))
    async with open_app() as user:
        await user.press("w")
        project.write({"later/guard.sh": "echo no >&2; exit 2"})
        await user.until("exit 126")
        (project.folder / "later/guard.sh").chmod(0o755)
        await user.until("Denied by guard.sh")


async def test_a_save_withdraws_an_open_question(project, open_app):
    project.script("session: {permission_mode: default}\nsteps: [{user: go}, {tools: [{Bash: make}]}]")
    async with open_app() as user:
        await user.press(*["space"] * 5)
        assert "Do you want to proceed?" in user.sees()
        project.write({"hooks/guard.sh": "#!/bin/sh\necho no >&2; exit 2\n"})
        await user.until("Denied by guard.sh")
        assert "Do you want to proceed?" not in user.sees()


def test_the_editor_is_told_the_line_where_it_is_known_to_take_one(project, monkeypatch):
    project.write({"bin/vim": "#!/bin/sh", "bin/code": "#!/bin/sh", "bin/other": "#!/bin/sh"})
    monkeypatch.setenv("PATH", str(project.folder / "bin"))
    file = str(project.scenario)
    for editor, words in (("vim", ["+3", file]), ("code -w", ["-w", "--goto", f"{file}:3"]), ("other", [file])):
        monkeypatch.setenv("EDITOR", editor)
        assert editor_command(Location(file, 3))[1:] == words


async def test_a_changed_outcome_shows_what_differs(project, open_app):
    async with open_app() as user:
        await user.press("d")
        project.write({"hooks/guard.sh": GUARD.replace("Force pushes are refused", "Ask first")})
        await user.until("Δ before: the same outcome")
        assert "- exit 2 applied: Force pushes are refused + exit 2 applied: Ask first" in user.sees("Transcript")


async def test_another_winner_of_a_race_between_guards_is_no_change(project, open_app):
    def slow(name):
        write_files(
            project.folder, {f"{each}.sh": f"sleep {0.2 * (each == name)}; echo No >&2; exit 2" for each in "ab"}
        )

    slow("a")
    project.hooks(on("PreToolUse", "sh a.sh", "sh b.sh"))
    project.script("steps: [{user: go}, {tools: [{Bash: make}]}]")
    async with open_app() as user:
        await user.press("r")
        await user.until("Denied by a.sh")
        slow("b")
        await user.until("Denied by b.sh")
        assert "Δ" not in user.sees()


async def test_a_module_that_the_script_loads_from_a_subfolder_is_watched(project, open_app):
    project.write({"guard.sh": '. "$(dirname "$0")/rules/say.sh"\n', "rules/say.sh": "echo Earlier\n"})
    project.hooks(on("UserPromptSubmit", 'sh "$CLAUDE_PROJECT_DIR/guard.sh"'))
    project.script("steps: [{user: go}, {claude: Hello}]")
    async with open_app() as user:
        await user.press("r")
        project.write({"rules/say.sh": "echo Later\n"})
        await user.until("say.sh was saved")


@pytest.mark.parametrize("then", ["true", "echo untidy > a.txt"])
async def test_a_formatter_that_stops_working_or_works_otherwise_is_a_difference(project, open_app, then):
    script = "#!/bin/sh\ndate +%N >> log\n{}\n"
    project.write({"hooks/guard.sh": script.format("echo tidy > a.txt")})
    project.hooks(on("PostToolUse", '"$CLAUDE_PROJECT_DIR"/hooks/guard.sh'))
    project.script('steps: [{user: go}, {tools: [{Write: {file_path: "${PROJECT}/a.txt", content: old}}]}]')
    async with open_app() as user:
        await user.press("r")
        project.write({"hooks/guard.sh": script.format("echo tidy > a.txt # the same")})
        await user.until("guard.sh was saved: no difference")
        project.write({"hooks/guard.sh": script.format(then)})
        await user.until("guard.sh was saved: 1 difference")

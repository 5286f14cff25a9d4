"""The list of findings: jumping to one, and applying its fix."""

from rich.cells import cell_len

from tests.support import on, write_files


async def test_a_finding_is_jumped_to_and_its_fix_is_shown_applied_and_played(project, open_app):
    guard = project.folder / "hooks/guard.sh"
    guard.write_text(guard.read_text().replace("exit 2", "exit 1"))
    async with open_app() as user:
        await user.press("r", "F")
        assert "exit-1-does-not-block" in user.sees() and "a applies it" in user.sees()
        assert "Apply the fix" in user.sees()
        await user.press("enter")
        assert user.entry.payload["tool_input"]["command"] == "git push --force" and user.entry.decision is None
        await user.press("F", "a")
        await user.until("guard.sh was saved")
        assert user.entry.decision == "block" and "exit 2" in guard.read_text()
        await user.press("F")
        assert "This session shows no mistake" in user.sees()


async def test_a_repeated_finding_is_one_row_and_one_without_an_edit_changes_nothing(project, open_app):
    project.hooks(on("Stop", "true 1", "true 2", timeout=5000) | on("UserPromptSubmit", "true", matcher="deploy"))
    settings = project.folder / ".claude/settings.json"
    before = settings.read_text()
    async with open_app() as user:
        await user.press("F")
        assert "timeout-in-milliseconds 2 places" in user.sees() and "Apply the fix" not in user.sees()
        await user.press("a")
        assert "matcher-is-ignored" in user.sees() and settings.read_text() == before
        await user.press("down", "a")
        assert settings.read_text() == before.replace("5000", "5")


async def test_the_inspector_tells_a_finding_of_many_places_once(project, open_app):
    project.hooks(on("Stop", "true 1", "true 2", timeout=5000))
    async with open_app() as user:
        assert user.sees().count("timeout-in-milliseconds") == 1 and user.sees().count("Also at") == 1


async def test_a_hook_that_never_matches_does_not_stand_before_what_the_others_did(project, open_app):
    refuse = "grep -q force && echo No >&2 && exit 2; exit 0"
    hooks = on("PreToolUse", refuse, matcher="Bash")
    hooks["PreToolUse"] += on("PreToolUse", "true", matcher="bash")["PreToolUse"]
    project.hooks(hooks)
    async with open_app() as user:
        await user.press("d", "enter")
        seen = user.sees()
        assert seen.index("Denied by") < seen.index("ALSO WRONG") < seen.index("matcher-never-matches")


async def test_the_list_tells_of_deny_rules_that_are_skipped(project, open_app):
    (project.folder / ".claude/settings.local.json").write_text('{"permissions": {"deny": ["Bash(rm -rf)*"]}}')
    async with open_app() as user:
        await user.press("F")
        assert "invalid-rule settings.local.json:1" in user.sees()
        await user.press("a")
        assert "Bash(rm -rf*)" in (project.folder / ".claude/settings.local.json").read_text()


async def test_a_script_that_could_not_start_is_given_its_execute_bit(project, open_app):
    guard = project.folder / "hooks/guard.sh"
    guard.write_text("#!/bin/sh\nexit 0\n")
    guard.chmod(0o644)
    project.hooks(on("PreToolUse", '"$CLAUDE_PROJECT_DIR"/hooks/guard.sh'))
    async with open_app() as user:
        await user.press("r", "F")
        assert "chmod +x hooks/guard.sh" in user.sees()
        await user.press("a")
        assert guard.stat().st_mode & 0o777 == 0o755


async def test_a_sign_of_disputed_width_is_drawn_plain_in_the_room_that_it_was_given(project, open_app):
    project.hooks(on("PreToolUse", "echo '⚠\ufe0fNo ✅\ufe0f' >&2; exit 2"))
    async with open_app() as user:
        await user.press("d")
        rows = [line for line in user.lines() if "⚠ No ✅" in line]
        assert rows and {cell_len(row) for row in rows} == {user.app.size.width}


async def test_the_execute_bit_is_not_offered_for_another_script_of_the_same_name(project, open_app):
    write_files(project.folder, {"a/run.sh": "#!/bin/sh\n", "b/run.sh": "#!/bin/sh\n"})
    for folder in "ab":
        (project.folder / folder / "run.sh").chmod(0o644)
    project.hooks(on("PreToolUse", 'sh "$CLAUDE_PROJECT_DIR"/a/run.sh && "$CLAUDE_PROJECT_DIR"/b/run.sh'))
    async with open_app() as user:
        await user.press("r", "F")
        assert "chmod +x b/run.sh" in user.sees() and "chmod +x a/run.sh" not in user.sees()


async def test_the_open_list_follows_a_save(project, open_app):
    project.write({"hooks/guard.sh": "#!/bin/sh\necho No >&2; exit 1\n"})
    async with open_app() as user:
        await user.press("r", "F")
        assert "exit-1-does-not-block" in user.sees()
        project.write({"hooks/guard.sh": "#!/bin/sh\nexit 0\n"})
        await user.until("Findings 0 findings")


async def test_rules_that_share_a_line_are_counted_and_mended_one_by_one(project, open_app):
    settings = project.folder / ".claude/settings.json"
    settings.write_text('{"permissions": {"deny": ["Bash(rm)*", "Bash(dd)*", "Bash(mv)*"]}}')
    async with open_app() as user:
        await user.press("F")
        assert "3 findings" in user.sees() and "That line has 3 of them" in user.sees()
        await user.press("a")
        assert settings.read_text() == '{"permissions": {"deny": ["Bash(rm*)", "Bash(dd*)", "Bash(mv*)"]}}'


async def test_the_conclusion_gives_every_place_of_a_finding(project, open_app):
    project.hooks(on("Stop", *(f"true {number}" for number in range(12)), timeout=5000))
    lines = (project.folder / ".claude/settings.json").read_text().splitlines()
    last = max(number for number, line in enumerate(lines, 1) if '"command":' in line)
    async with open_app() as user:
        await user.press("r")
        assert "12 findings" in user.sees() and f"{last}." in user.sees("Inspector")

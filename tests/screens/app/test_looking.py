"""The transcript's views, the inspector, and the /hooks browser."""

import json
import subprocess

import pytest

from simulator.common.events import EVENTS
from simulator.scenario.load import load_scenario
from tests.support import ROOT, on


def says(**output):
    return f"printf %s '{json.dumps(output)}'"


async def test_the_person_and_claude_see_different_things(project, open_app):
    output = {"hookEventName": "UserPromptSubmit", "additionalContext": "FOR_CLAUDE"}
    project.hooks(on("UserPromptSubmit", says(systemMessage="FOR_PERSON", hookSpecificOutput=output)))
    async with open_app() as user:
        await user.press("r")
        both = user.sees("Transcript")
        await user.press("v")
        person = user.sees("Transcript")
        await user.press("v")
        claude = user.sees("Transcript")
    assert "FOR_CLAUDE" in both and "FOR_PERSON" in both and "◆" in both
    assert "FOR_PERSON" in person and "FOR_CLAUDE" not in person and "◆" not in person
    assert "FOR_CLAUDE" in claude and "FOR_PERSON" not in claude and "system reminder" in claude
    assert "Running the tests, then" in both  # as Markdown
    assert f"hooks added {2 * len('UserPromptSubmit hook additional context: FOR_CLAUDE')} of" in claude


async def test_claudes_view_marks_what_compaction_removed_but_only_afterwards(project, open_app):
    project.script("steps: [{user: first}, {claude: one}, {user: /compact}, {user: second}, {claude: two}]")
    async with open_app() as user:
        await user.press("r", "v", "v")
        assert "✂ ❯ first" in user.sees("Transcript") and "✂ ❯ second" not in user.sees("Transcript")
        await user.click("Compacted")
        assert "AND IS LOST SessionStart:startup hook success: The branch main" in user.sees("Inspector")
        await user.press("home")
        assert "✂ ❯ first" not in user.sees("Transcript")


async def test_subagents_nest_and_fold(project, open_app):
    project.script("""
        session: {mode: print, permission_mode: bypassPermissions, env: {CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: "1"}}
        steps:
          - user: look
          - tools:
              - Agent: {description: Survey, prompt: Look around}
                steps: [{tools: [{Bash: ls -la}]}, {claude: Found it.}]
    """)
    async with open_app() as user:
        await user.press("r")
        assert "┃ ● Bash(ls -la)" in user.sees("Transcript")
        await user.click("● Bash(ls -la)")
        await user.press("z")
        assert "ls -la" not in user.sees("Transcript") and "rows folded" in user.sees("Transcript")
        await user.press("space")
        assert user.entry.agent_id is None
        await user.press("slash")
        await user.type("ls -la")
        assert "Bash(ls -la)" in user.row()


async def test_find_and_filter(open_app):
    async with open_app() as user:
        await user.press("r", "slash")
        await user.type("PUSH")
        assert "then pushing" in user.row()
        await user.press("n")
        assert "git push --force" in user.row()
        await user.press("f")
        assert user.sees("Transcript").count("◆") == 3 and "Thanks" not in user.sees("Transcript")


async def test_the_inspector_says_why_for_each_hook_and_each_link(open_app):
    async with open_app() as user:
        await user.press("d")
        why = user.sees("Inspector")
        assert "Denied by guard.sh, exit 2." in why and "1 of 2 hooks ran" in why
        assert "exit 2 applied" in why and "Told: Claude and the person" in why
        assert "did not run matcher:" in why and "Read|Edit" in why
        await user.press("tab")
        assert '"command": "git push --force"' in user.sees("Inspector")
        await user.press("tab", "tab")
        assert "4 case $payload in" in user.sees("Inspector")
        await user.press("right_square_bracket")
        assert "true # secrets" in user.sees("Inspector")
        await user.press("tab")
        assert "HOW IT WAS DECIDED the last line decides ✗ deny hook guard.sh" in user.sees("Inspector")


async def test_the_inspector_shows_rewrites_changed_files_timings_and_what_was_overruled(project, open_app):
    rewrite = {"hookEventName": "PreToolUse", "updatedInput": {"file_path": "b.txt", "content": "new"}}
    allow, ask = ({"hookEventName": "PreToolUse", "permissionDecision": word} for word in ("allow", "ask"))
    outputs = (says(hookSpecificOutput=output) for output in (rewrite, allow, ask))
    project.hooks(on("PreToolUse", *outputs) | on("PostToolUse", "echo x > made.txt"))
    project.script('steps: [{user: go}, {tools: [{Write: {file_path: "${PROJECT}/a.txt", content: old}}]}]')
    async with open_app(size=(200, 70)) as user:
        await user.press("r")
        assert "Write(a.txt) ◇ 1 more hook + old" in user.sees("Transcript")
        await user.click("◆ PreToolUse")
        why = user.sees("Inspector")
        assert '- "content": "old"' in why and '+ "content": "new"' in why
        assert "permissionDecision overruled" in why and why.count("━") >= 3
        await user.click("◆ PostToolUse")
        assert "changed made.txt" in user.sees("Inspector")


async def test_outside_text_stays_text(project, open_app):
    nasty = r"[/tmp/x] [bold]list[int] \033]52;c;aGk=\007 \033[2J"
    project.hooks(on("SessionStart", f"printf '{nasty}' >&2; exit 1", statusMessage="[/x]"))
    project.script('name: "[/b] \\e[2J"\nsteps: [{user: "[/i]"}, {claude: "*a* &#13;&#x202e; <tag> [x](http://x)"}]')
    async with open_app() as user:
        for keys in (("r",), ("W",), ("tab", "tab"), ("h",), ("escape", "b"), ("escape", "P")):
            await user.press(*keys)
            assert all(line.isprintable() for line in user.lines())
        await user.press("escape")
        assert "[/tmp/x] [bold]list[int] ␛]52;c;aGk=␇ ␛[2J" in user.sees("Transcript")
        assert "<tag>" in user.sees("Transcript")


async def test_the_copied_command_reproduces_the_run_and_shows_no_secret(project, open_app):
    project.write({"hooks/guard.sh": '#!/bin/sh\ngrep -q "it.s" && echo "$API_TOKEN" | wc -c >&2 && exit 2'})
    project.hooks(on("PreToolUse", "./hooks/guard.sh"), env={"API_TOKEN": "hunter2-hunter2"})
    project.script("""steps: [{user: go}, {tools: [{Bash: 'echo "it''s" $HOME \\n é'}]}]""")
    async with open_app() as user:
        await user.press("d", "c")
        assert "[masked]" in user.sees() and "hunter2" not in user.sees()
        done = subprocess.run(["sh", "-c", user.app.clipboard], capture_output=True, text=True)
    assert (done.stdout, done.stderr.strip()) == ("exit 2\n", "16")


async def test_the_browser_goes_from_events_to_matchers_to_a_firing(open_app):
    async with open_app() as user:
        await user.press("r", "h")
        assert "3 hooks on 2 events" in user.sees() and "2× [Project] guard.sh Bash" in user.sees()
        await user.click("All events")
        assert f"{len(EVENTS)} events · 2 with hooks" in user.sees()
        await user.click("PreToolUse (2)")
        assert "[Project] Read|Edit 1 hook" in user.sees()
        await user.press("enter")
        assert "PreToolUse - Matcher: Bash" in user.sees()
        await user.press("enter")
        assert "fired 2 times" in user.sees() and "File .claude/settings.json:" in user.sees()
        assert "600 s, the default" in user.sees() and "case $payload in" in user.sees()
        await user.press("down", "enter")
        assert "Denied by guard.sh" in user.row()


async def test_the_browser_searches_scripts_and_mutes(project, open_app):
    async with open_app() as user:
        await user.press("d", "h", "slash")
        await user.type("are refused")
        assert "1 hook on 1 event" in user.sees()
        await user.press("m")
        assert "1 muted" in user.sees("#header") and "Δ before: Denied by guard.sh" in user.sees("Transcript")
        await user.press("m")
        assert "Denied by guard.sh" in user.row()


async def test_the_browser_lists_hooks_modules(project, open_app):
    files = {"guard/hooks/hooks.json": {"modules": ["./register.js"]}}
    scenario = {"project": "none", "files": files, "session": {"plugins": ["guard"]}, "steps": [{"user": "go"}]}
    project.script(json.dumps(scenario))
    async with open_app() as user:
        await user.press("h")
        assert "Hooks modules" in user.sees() and "? register.js" in user.sees()


async def test_the_browser_lists_managed_hooks_with_their_if_and_timeout(project, open_app):
    managed = on("PreToolUse", "true", timeout=7, **{"if": "Bash(git *)"})
    project.script(json.dumps({"project": "none", "managed": {"hooks": managed}, "steps": [{"user": "go"}]}))
    async with open_app() as user:
        await user.press("h")
        assert "[Managed] true" in user.sees() and "Timeout 7 s" in user.sees() and "if Bash(git *)" in user.sees()


@pytest.mark.needs("jq")
@pytest.mark.parametrize(
    ("case", "cause"),
    {
        "exit-1-does-not-block": "Only exit 2 blocks",
        "lint-output-never-reaches-model": "additionalContext",
        "deny-in-the-wrong-shape": "hookEventName",
        "permission-rule-as-matcher": "matches nothing",
        "guard-cannot-start": "chmod +x",
        "relative-path-after-cd": "After a `cd`",
        "stop-hook-loops": "stop_hook_active",
        "handler-without-its-group": "`hooks` list of a group",
    }.items(),
)
async def test_one_key_leads_to_the_cause_of_a_common_mistake(open_app, case, cause):
    async with open_app(load_scenario(ROOT / f"tests/conformance/cases/field/{case}.yaml"), size=(80, 24)) as user:
        await user.press("w")
        assert cause in user.sees("Inspector") and "Fix:" in user.sees("Inspector")


@pytest.mark.parametrize(
    ("event", "command", "cause"),
    [
        ("PreToolUse", 'case "$CLAUDE_TOOL_INPUT" in *force*) exit 2 ;; esac', "$CLAUDE_TOOL_INPUT"),
        ("PostToolUse", "jq -r .tool_result 2>/dev/null | grep -q secret && exit 2; true", "tool_response"),
    ],
)
async def test_one_key_leads_to_a_guess_about_what_a_hook_reads(project, open_app, event, command, cause):
    project.hooks(on(event, command, matcher="Bash"))
    async with open_app(size=(80, 24)) as user:
        await user.press("w")
        assert user.entry.event == event and cause in user.sees("Inspector")


async def test_the_first_broken_hook_is_explained_first_even_if_it_ends_last(project, open_app):
    project.hooks(on("PreToolUse", "sleep 0.3; no-such-first", "no-such-second"))
    async with open_app() as user:
        await user.press("w")
        seen = user.sees("Inspector")
        assert seen.index("`sleep 0.3; no-such-first` could not run") < seen.index("`no-such-second` could not run")
        assert user.entry.summary.startswith("sleep 0.3; no-such-first failed")


async def test_an_event_with_a_finding_gets_no_tick(project, open_app):
    project.hooks(on("PreToolUse", 'case "$CLAUDE_TOOL_INPUT" in *force*) exit 2 ;; esac'))
    async with open_app() as user:
        await user.press("w")
        assert user.sees_lines("Inspector")[2].strip("│ ").startswith("! ")


async def test_one_key_unfolds_what_changed_nothing(open_app):
    async with open_app() as user:
        await user.press("r")
        assert "Bash(npm test) ◇ 1 hook" in user.sees("Transcript") and "PostToolBatch" not in user.sees("Transcript")
        await user.press("u")
        assert "guard.sh said nothing" in user.sees("Transcript") and "PostToolBatch" in user.sees("Transcript")


async def test_the_map_follows_the_cursor_and_leads_to_a_firing(open_app):
    async with open_app() as user:
        await user.press("d")
        assert "▶PreToolUse ✗1 ◆2 2×" in user.sees("#map")
        assert "✗ Bash(git push --force)" in user.sees("Timeline")
        await user.press("l")
        assert all(event in user.sees() for event in EVENTS) and "can deny the call" in user.sees()
        await user.press("enter", "enter")
        assert "guard.sh said nothing" in user.row()


async def test_the_map_fires_an_event(project, open_app):
    project.hooks(on("PreCompact", "echo Not now >&2; exit 2"))
    async with open_app() as user:
        await user.press("l")
        await user.click("PreCompact")
        await user.press("enter")
        await user.click("Fire it")
        assert user.entry.event == "PreCompact" and "Not now" in user.sees("Transcript")


async def test_the_permission_prompt_shows_the_edit(project, open_app):
    project.script("""
        session: {permission_mode: default}
        files: {a.txt: "one\\n"}
        steps:
          - user: go
          - tools: [{Read: {file_path: "${PROJECT}/a.txt"}}]
          - tools: [{Edit: {file_path: "${PROJECT}/a.txt", old_string: one, new_string: two}}]
    """)
    async with open_app() as user:
        while "Edit(a.txt)" not in user.row():
            await user.press("space")
        await user.press("space", "space")
        box = user.sees("Box")
        assert "Edit file" in box and "- one + two" in box and "Do you want to make this edit to a.txt?" in box
        assert "hooksim-run" not in box
        await user.press("q")
        assert user.app.return_code == 0


async def test_a_long_page_scrolls_and_a_short_one_after_it_is_seen_whole(open_app):
    async with open_app(size=(80, 24)) as user:
        await user.press("d", *["J"] * 12)
        assert "On exit 2" in user.sees("Inspector") and "Denied by guard.sh, exit 2." not in user.sees("Inspector")
        await user.press("space")
        assert "Claude replies." in user.sees("Inspector")


async def test_the_lines_of_an_output_stay_apart_in_the_inspector(project, open_app):
    project.hooks(on("PreToolUse", "printf 'Run docker up\\nWARNING: two plans' >&2; exit 2"))
    async with open_app() as user:
        await user.press("d")
        rows = user.sees_lines("Inspector")
        assert any("WARNING" in row for row in rows) and not any("docker up WARNING" in row for row in rows)

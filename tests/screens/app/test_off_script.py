"""Dialogs, the input line, and saving the result."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from textual.events import Paste

from screens.app.model.typed import completions, parse_typed
from simulator.common.errors import InputError
from simulator.trace import entries as e
from tests.support import hooksim, on

ASKING = "session: {permission_mode: default}\nsteps: [{user: go}, {tools: [{Bash: make, answer: %s}]}]"


async def step_to_question(user):
    while "esc keeps to the script" not in user.sees():
        assert not user.debugger.cursor.is_at_end
        await user.press("space")


def answers(user):
    return [(entry.answer, entry.content) for entry in user.debugger.cursor.recording.trace.of(e.Answered)]


async def test_stepping_asks_with_the_scripted_answer_preselected_and_running_does_not(project, open_app):
    project.script(ASKING % "deny")
    async with open_app() as user:
        await step_to_question(user)
        assert "3. No scripted" in user.sees()
        await user.press("enter")
        assert answers(user) == [("deny", None)]
        await user.press("R")
        await step_to_question(user)
        await user.press("y")
        assert answers(user) == [("allow", None)]
        await user.press("R", "r")
        assert answers(user) == [("deny", None)]


async def test_dont_ask_again_says_what_it_grants_and_holds_in_a_replay(project, open_app):
    script = "session: {permission_mode: default}\nsteps: [user: go, tools: [Bash: make], tools: [Bash: make]]"
    project.script(script)
    async with open_app() as user:
        await step_to_question(user)
        assert "Bash(make) is allowed in settings.local.json" in user.sees()
        await user.press("2", "r")
        assert answers(user) == [("always", None)]
        project.script(script.replace("go", "hi"))
        await user.until("ship.yaml was saved")
        assert answers(user) == [("always", None)]


async def test_a_model_switch_can_be_declined(project, open_app):
    project.script("steps: [{user: go}, {claude: Hello}, {user: /model opus}]")
    async with open_app() as user:
        await step_to_question(user)
        await user.press("n", "r")
        assert "Sonnet" in user.sees("#header")


async def test_a_form_checks_its_values(project, open_app):
    project.script("""
        session: {permission_mode: bypassPermissions}
        steps:
          - user: go
          - tools:
              - mcp__db__migrate: {}
                elicit:
                  message: How many?
                  requested_schema: {type: object, properties: {rows: {type: integer}}}
                  content: {rows: 1}
    """)
    async with open_app() as user:
        await step_to_question(user)
        await user.press("tab", "end", "x", "enter", "enter")
        assert "rows must be a whole number" in user.sees()
        await user.press("tab", "end", "backspace", "2", "enter", "enter")
        assert answers(user) == [("accept", {"rows": 12})]


@pytest.mark.parametrize("keys", [("tab",), ("escape", "i"), ("escape", "ctrl+p")], ids=["form", "line", "palette"])
async def test_a_pasted_escape_stays_text(project, open_app, keys):
    form = "{message: Who, requested_schema: {type: object, properties: {name: {type: string}}}, content: {name: a}}"
    project.script(f"""
        session: {{permission_mode: bypassPermissions}}
        steps: [{{user: go}}, {{tools: [{{mcp__db__migrate: {{}}, elicit: {form}}}]}}]
    """)
    async with open_app() as user:
        await step_to_question(user)
        await user.press(*keys)
        user.app.post_message(Paste("x\x1b[2Jy"))
        await user.until("x␛[2Jy")


async def test_an_unscripted_verdict_is_the_persons_and_holds_in_a_replay(project, open_app):
    project.hooks({"Stop": [{"hooks": [{"type": "prompt", "prompt": "Is it done? $ARGUMENTS"}]}]})
    project.script("steps: [{user: go}, {claude: Done}]")
    async with open_app() as user:
        await step_to_question(user)
        await user.press("tab")
        await user.type("No tests")
        await user.press("2")
        assert user.entry.decision == "block" and "No tests" in user.sees("Transcript")
        project.script("steps: [{user: go on}, {claude: Done}]")
        await user.until("ship.yaml was saved")
        assert user.entry.decision == "block"


async def test_what_if_is_answered_on_the_spot_and_after_the_end(project, open_app):
    async with open_app() as user:
        await user.press("space", "space", "space", "exclamation_mark")
        await user.type("git push --force-x")
        assert (user.entry.input["command"], user.entry.verdict) == ("git push --force-x", "denied")
        await user.press("r", "i")
        await user.type("/compact")
        assert "Compacted" in user.sees("Transcript") and "+ /compact" in user.sees("ScriptPane")
        await user.press("i")
        await user.type("One more thing")
        assert "One more thing" in user.sees("Transcript")
        await user.press("i")
        await user.type("/hooks")
        assert "3 hooks on 2 events" in user.sees("#header")


async def test_completion_offers_tools_and_a_mistake_keeps_the_line_open(project, open_app):
    project.write({".env": "A=1"})
    async with open_app() as user:
        await user.press("i")
        await user.type("Raed(.env)")
        assert "Did you mean Read?" in user.sees()
        await user.press("ctrl+u")
        await user.type("re", then="tab")
        await user.type(".env")
        assert user.entry.tool == "Read" and "A=1" in user.entry.text


async def test_the_result_is_saved_as_a_scenario_that_plays_the_same(project, open_app):
    project.script(ASKING % "allow")
    async with open_app() as user:
        await step_to_question(user)
        await user.press("n", "r", "i")
        await user.type("Write(notes.txt)")
        await user.press("enter", "S", "enter", "S", "ctrl+u")
        await user.type(".claude/scenarios/ship.yaml")
        assert "exists. Enter again replaces it" in user.sees()
    assert project.scenario.read_text() == ASKING % "allow"
    saved = project.scenario.with_name("ship-2.yaml")
    assert "${PROJECT}/notes.txt" in saved.read_text()
    story = hooksim("run", saved, cwd=project.folder).stdout
    assert "? Permission is asked for → deny" in story.partition("Bash(make)")[2] and "Created notes.txt" in story


async def test_a_scenario_is_never_saved_over_the_settings(project, open_app):
    project.hooks(on("PreToolUse", "true"))
    settings = project.folder / ".claude/settings.json"
    before = settings.read_bytes()
    async with open_app() as user:
        await user.press("S", "ctrl+u")
        await user.type(".claude/settings.json")
        await user.press("enter")
        assert "this is a settings file" in user.sees()
    assert settings.read_bytes() == before


async def test_a_typed_call_is_played_again_after_a_save(project, open_app):
    async with open_app() as user:
        await user.press("d", "exclamation_mark")
        await user.type("git push -f")
        assert user.entry.ran
        project.hooks(on("PreToolUse", "grep -q push && echo no >&2 && exit 2; true"))
        await user.until("settings.json was saved")
        assert (user.entry.input["command"], user.entry.ran) == ("git push -f", False)


@pytest.mark.parametrize("text", ["Read the README", "Fix(the bug)", "/compact now"])
def test_words_that_only_look_like_a_call_are_a_prompt(text):
    assert parse_typed(text).user == text


@given(
    st.sampled_from(["", "!", "/", "Read(", "Edit({", "Bash({", "mcp__a__b("]),
    st.text(),
    st.sampled_from(["", ")", "})"]),
)
def test_any_text_is_a_step_or_an_explained_refusal(start, middle, end):
    text = start + middle + end
    assert all(0 < offer.caret <= len(offer.text) for offer in completions(text))
    try:
        step = parse_typed(text)
    except InputError as error:
        assert error.cause
    else:
        assert step.user is not None or len(step.tools) == 1


async def test_editing_keys_keep_their_place_among_keys_that_come_at_once(project, open_app):
    project.script("steps: [{user: go}, {claude: Hello}]")
    async with open_app() as user:
        await user.press("!")
        user.send("ctrl+u", *"a whimx", "backspace", "enter")
        await user.settle()
        await user.press("r")
        await user.until("❯ a whim ")

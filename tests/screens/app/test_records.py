"""A real session in the app: opened, followed, replayed, and totalled."""

import json
import re

from screens.app.model.real_session import RealSession
from simulator.scenario.load import load_scenario
from simulator.session.options import Options
from simulator.session.player import open_workspace, play
from simulator.sessions.survey import survey_of_project
from simulator.trace import entries as e
from tests.support import contents_of, on
from tests.support.transcripts import SAMPLES, Session, every_kind_of_policy, keep_sample, transcripts_folder


def forced_push(project, home):
    """A session from before the project's guard, which would now refuse its push."""
    session = Session(transcripts_folder(home, project.folder) / "0a1b2c3d-0.jsonl", str(project.folder))
    session.user("Ship it", permissionMode="bypassPermissions")
    allowed = {"decision": "accept", "source": "config"}
    session.call("Bash", {"command": "git push --force"}, "Pushed", permissionDecision=allowed)
    session.claude("Shipped.")
    return session


async def test_a_record_runs_nothing_until_it_is_replayed_with_consent(open_app, project, home):
    session = forced_push(project, home)
    async with open_app(RealSession(session.write()), trust=False) as user:
        await user.press("G", "m")
        assert "Pushed" in user.sees() and "so nothing runs" in user.sees() and not project.marks()
        await user.press("y")
        await user.until(lambda: type(user.app.screen).__name__ == "TrustDialog")
        assert not project.marks()
        await user.press("y")
        await user.until("Then and now")
        await user.until("newly refused Bash(git push --force)")
        assert "in 1 session · contained" in user.sees()
        await user.press("escape")
        assert "Save as test" in user.sees()


async def test_the_call_at_the_cursor_is_saved_as_a_test_that_passes(open_app, project, home):
    project.write(every_kind_of_policy())
    async with open_app(RealSession(keep_sample("every-kind-of-hook", home, project.folder))) as user:
        await user.press("S")
        assert "Move to a call" in user.sees()
        await user.press("d", "S", "enter")
    scenario = load_scenario(project.folder / ".claude/scenarios/bash-rm-rf-build.yaml")
    expectation = scenario.steps[1].tools[0].expect
    assert (expectation.outcome, expectation.by) == ("denied", "guard.sh")
    with open_workspace(scenario, Options()) as workspace:
        trace = await play(scenario, Options(), workspace)
    assert trace.of(e.Checked) and not trace.failures()


async def test_the_totals_lead_to_a_hooks_worst_run_and_back(open_app, project, home):
    for name in ("every-kind-of-hook", "hooks-and-denial"):
        keep_sample(name, home, project.folder, has_log=name == "every-kind-of-hook")
    async with open_app(survey_of_project(Options()), size=(80, 24)) as user:
        assert "Costs most: hang.sh" in user.sees() and "Event" in user.sees()  # one script serves two events
        await user.press("down", "enter")
        await user.until(lambda: user.debugger and user.debugger.cursor.position)
        assert (user.entry.title, user.entry.seconds) == ("PostToolUse:Write", 1.213)
        await user.press("escape")
        await user.until("PostToolUse ./slow.sh")


async def test_a_simulated_run_has_the_same_totals(open_app):
    async with open_app() as user:
        await user.press("r")
        assert "WHAT HOOKS COST" in user.sees()
        await user.press("$")
        assert "Never seen: true # secrets" in user.sees()
        await user.press("enter")
        assert isinstance(user.entry, e.Fired) and user.entry.runs


async def test_following_waits_keeps_up_and_lets_one_step_back(open_app, project, home):
    def write(session, end=None):
        session.file.write_text("".join(json.dumps(line) + "\n" for line in session.lines)[:end])

    async with open_app(RealSession(None, follows=True), waits=False) as user:
        await user.until("Waiting for a session")
        session = forced_push(project, home)
        write(session, end=-20)
        await user.until("Pushed")
        assert "Shipped" not in user.sees()
        write(session)
        await user.until("Shipped")
        await user.press("left")
        place = user.debugger.cursor.position
        cleared = Session(session.file.with_name("new.jsonl"))
        cleared.user("<command-name>/clear</command-name>", sessionId="new")
        cleared.user("Start afresh", sessionId="new")
        write(cleared)
        before = contents_of(home)
        await user.until(lambda: user.debugger.cursor.recording.of_kind[e.Forgot])
        assert user.debugger.cursor.position == place
        await user.press("G")
        await user.until("Start afresh")
        assert user.debugger.cursor.recording.trace.name == "Start afresh"
    assert contents_of(home) == before and not project.marks()


async def test_a_long_record_is_shown_before_it_is_all_read(open_app, tmp_path):
    session = Session(tmp_path / "long.jsonl")
    session.user("Count")
    for number in range(1500):
        session.call("Bash", {"command": f"echo {number}"}, str(number))
    async with open_app(RealSession(session.write())) as user:
        await user.until(lambda: user.debugger.cursor.is_complete)
        await user.press("G")
        assert "Bash(echo 1499)" in user.sees() and len(user.debugger.cursor.recording.script) == 1501


async def test_inferred_hooks_say_so(open_app, project):
    async with open_app(RealSession(SAMPLES["plain"])) as user:
        recording = user.debugger.cursor.recording
        user.app.screen.go_to(recording.about["event", "PreToolUse"][0])
        await user.until("inferred: It matches")
        assert recording.totals.runs == 0


async def test_a_refusal_is_told_without_the_hooks_that_are_only_inferred(open_app, project):
    async with open_app(RealSession(SAMPLES["hooks-and-denial"])) as user:
        await user.press("d", "d")
        assert "Denied by guard.sh" in user.row() and "not seen" not in user.sees("Transcript")
        assert "Bash(rm -rf build) ◇ ≈ 1 may have run" in user.sees("Transcript")
        await user.press("u")
        assert "inferred, not seen: guard.sh" in user.sees("Transcript")


async def test_the_browser_does_not_say_that_an_inferred_hook_never_ran(open_app, project):
    async with open_app(RealSession(SAMPLES["hooks-and-denial"])) as user:
        await user.press("end", "h")
        assert re.search(r"≈[1-9]× \[Project\] guard.sh", user.sees())


async def test_the_person_answers_before_the_hooks_that_saw_the_result(open_app):
    async with open_app(RealSession(SAMPLES["hooks-and-denial"])) as user:
        entries = user.debugger.cursor.recording.entries
    allowed = next(each for each in entries if isinstance(each, e.Answered) and each.answer == "allow")
    order = [getattr(each, "event", each.kind) for each in entries if each.call_id == allowed.call_id]
    assert order.index(allowed.kind) < order.index("PostToolUse")


async def test_what_is_said_of_settings_is_said_to_be_of_todays(open_app, project, home):
    async with open_app(RealSession(forced_push(project, home).write()), trust=False) as user:
        await user.press("g")
        await user.until("A record does not hold its settings")
        await user.press("F")
        await user.until("in this session or in today's settings")


async def test_a_block_that_is_lost_is_not_hidden_by_a_new_one_on_another_event(open_app, project, home):
    project.hooks(on("Stop", "jq -e .stop_hook_active >/dev/null || { echo Not yet >&2; exit 2; }"))
    async with open_app(RealSession(keep_sample("hooks-and-denial", home, project.folder))) as user:
        await user.press("y")
        await user.until("decided differently Deploy to production")

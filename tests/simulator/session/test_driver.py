import asyncio
from pathlib import Path

from simulator.scenario.reading import read_part
from simulator.scenario.steps import Step
from simulator.session.driver import Driver, Response
from simulator.trace.entries import CallBegan, CallEnded, Fired, Prompt
from tests.support import play_async, played
from tests.support.sessions import around, fired


def test_time_at_the_gate_does_not_count_against_a_timeout():
    class Slow(Driver):
        async def gate(self, upcoming):
            await asyncio.sleep(2.2 * bool(upcoming.hooks))

    trace = played(around({"type": "command", "command": "exit 2", "timeout": 2}), Slow())
    assert trace.of(CallEnded)[0].verdict == "denied"


def test_calls_that_overlap_are_told_in_script_order():
    steps = [{"user": "go"}, {"tools": [{"Bash": "echo slow"}, {"Bash": "echo quick"}]}]
    trace = played(around("grep -q slow && sleep 0.3; true", steps=steps))
    own = [
        entry.call_id[-1]
        for entry in trace.entries
        if isinstance(entry, CallBegan | Fired | CallEnded) and entry.call_id
    ]
    assert own == ["1"] * 4 + ["2"] * 4


def test_the_person_may_answer_otherwise_than_the_script():
    class Refusing(Driver):
        async def answer(self, question):
            assert question.scripted.answer == "allow"
            return Response("deny")

    trace = played(
        "project: none\nsession: {permission_mode: default}\nsteps: [user: go, tools: [Bash: make]]", Refusing()
    )
    assert trace.of(CallEnded)[0].summary == "Asked because no rule allows `make`; denied by the person"


def test_a_call_goes_off_script_at_once_and_a_prompt_after_the_turn():
    class Curious(Driver):
        def began(self, trace, script):
            self.script = script

        async def gate(self, upcoming):
            if upcoming.event == "UserPromptSubmit" and upcoming.payload["prompt"] == "go":
                self.script.interject([Step(user="what if")])
                self.script.interject([read_part(Step, {"each": {"Bash": ["git push -f"]}})])

    trace = played(around(":"), Curious())
    said = [entry.text for entry in trace.entries if isinstance(entry, Prompt | CallBegan)]
    assert said == ["go", "Bash(git push -f)", "Bash(ls)", "what if"]


async def test_a_change_by_hand_is_seen_while_the_session_waits():
    class Editing(Driver):
        is_live = True

        def began(self, trace, script):
            self.trace = trace

        async def idle(self):
            await asyncio.sleep(0.05)
            Path(self.trace.workspace, ".claude/settings.local.json").write_text("{}")
            while not fired(self.trace, "ConfigChange"):
                await asyncio.sleep(0.02)

    trace = await asyncio.wait_for(play_async(around(":"), Editing()), 60)
    assert [event.match for event in fired(trace, "ConfigChange")] == ["local_settings"]

"""Each slide of the gallery, against the trace that it is made from."""

import pytest
from msgspec.structs import replace

from screens.library import bundled
from screens.story import stage
from screens.story.slides import slide_of
from screens.story.story import Story
from simulator.trace import entries as e
from tests.screens.story.conftest import story_of
from tests.support import played, write_files


@pytest.mark.needs("jq")
@pytest.mark.parametrize("name", [name for name in bundled() if name != "everyday"])
def test_each_verdict_is_borne_out_by_the_trace(name):
    story = story_of(name)
    for number, beat in enumerate(story.beats.all):
        subject, verdict = story.entries[beat.subject], slide_of(story, number).verdict
        entries = [story.entries[index] for index in story.beats.span(number)]
        if isinstance(subject, e.CallBegan):
            entries = [entry for entry in entries if entry.call_id == subject.call_id]
        result = next((entry for entry in entries if isinstance(entry, e.CallEnded) and subject.call_id), None)
        events = [entry for entry in entries if isinstance(entry, e.Fired)]
        runs = [run for event in events for run in event.runs]
        fields = {effect.field for run in runs for effect in run.effects if effect.fate == "applied"}
        is_refused = any(event.is_refusal for event in events)
        is_idle = not is_refused and not fields - {"verdict"} and not any(run.changed_files for run in runs)
        holds = {
            "DENIED": result and result.is_refusal,
            "NOT RUN": result and not result.ran,
            "ASKED": result and result.ran and result.verdict == "asked",
            "ALLOWED": result and result.ran and result.verdict == "allowed" and not is_refused,
            "REWRITTEN": "updatedInput" in fields,
            "HOOK FAILED": any(run.has_failed for run in runs),
            "NO EFFECT": any(effect.is_lost for run in runs for effect in run.effects),
            "NOT KNOWN": any(run.is_in_doubt for run in runs),
            "NOT REACHED": isinstance(subject, e.NotReached),
            "INFORMED": any(isinstance(entry, e.Context) and entry.hook for entry in entries),
            "HOOK ACTED": fields or any(run.changed_files for run in runs),
            "GOES AHEAD": is_idle and not any(event.event == "Stop" for event in events),
            "TURN ENDS": is_idle and any(event.event == "Stop" for event in events),
            **dict.fromkeys(("SENT BACK", "FLAGGED", "STOPPED", "BLOCKED"), is_refused),
        }
        assert holds[verdict.word], (beat.path, verdict)
        assert "changed nothing" not in verdict.why or not any(run.changed_files for run in runs)


def test_the_tours_slides():
    story: Story = story_of("tour")
    slides = [slide_of(story, number) for number in range(len(story.beats.all))]
    assert [slide.verdict.word for slide in slides] == [
        *("INFORMED", "GOES AHEAD", "ALLOWED", "ALLOWED", "DENIED", "SENT BACK", "ALLOWED", "HOOK ACTED")
    ]
    assert slides[2].verdict.why == "tidy_json.py changed config.json"
    assert '"retries": 3' in slides[2].file_change.after


def test_a_slide_gives_no_verdict_beside_a_hooks_module(tmp_path):
    plugin = {
        "p/.claude-plugin/plugin.json": {"name": "p"},
        "p/hooks/hooks.json": {"modules": ["./a.js"]},
        "p/a.js": "",
    }
    scenario = "session: {plugins: [p]}\nsteps: [{user: go}, {tools: [{Bash: ls}]}]"
    story = Story(played(scenario, project=write_files(tmp_path, plugin)))
    verdicts = [slide_of(story, number).verdict for number in range(len(story.beats.all))]
    assert {verdict.word for verdict in verdicts} == {"NOT KNOWN"}
    assert "Allowed without a.js, which hooksim does not play" in [verdict.why for verdict in verdicts]


@pytest.mark.parametrize(
    "comment",
    ["# Guards Bash.", "// Guards Bash.", '"""\nGuards Bash.\n"""', "/**\n * Guards Bash.\n */", "/* Guards Bash. */"],
)
def test_a_hook_is_described_by_its_opening_comment(comment):
    hook = next(iter(story_of("tour").hooks.values()))
    script = replace(hook.scripts[0], text=f"#!/usr/bin/env node\n{comment}\nrun()\n")
    assert stage._purpose(replace(hook, scripts=(script,))) == "Guards Bash."

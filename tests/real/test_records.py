"""What the real Claude Code writes, read as a record: afterwards, and while it is at work."""

import asyncio
import os
from contextlib import contextmanager
from unittest import mock

import pytest

from simulator.configuration.configuration import load_configuration
from simulator.configuration.places import Places
from simulator.scenario.load import load_scenario
from simulator.scenario.scenario import bind
from simulator.session.options import Options
from simulator.session.player import open_workspace, play
from simulator.sessions.record.following import Follower
from simulator.sessions.record.reader import read_record
from simulator.trace import entries as e
from simulator.verify.in_place import InPlace
from simulator.verify.program import find_program
from simulator.verify.recording import CASE_PATH
from simulator.verify.sides import VerifyJob, play_real
from tests.support import ROOT, scenario_from
from tests.support.records import gist_of

CASES = """
    a-status-message-names-the-hook-in-json-feedback auto-mode-denial-fires-permission-denied
    background-is-the-default-and-reports-as-a-prompt broken-hooks-block-only-if-they-exit-2
    clear-ends-one-session-and-starts-another compact-hook-output-reaches-the-model
    compact-is-blocked-by-exit-2-or-decision continue-false-after-a-tool-ends-the-turn
    continue-false-before-a-tool-lets-it-run deprecated-approve-and-block-still-work exec-form-has-no-shell
    expansion-block-stops-the-command foreground-subagent-event-order hook-allow-does-not-beat-deny-or-ask-rules
    hook-asks hook-event-name-must-name-the-event identical-handlers-run-once
    permission-request-interrupt-ends-the-turn plain-stdout-is-context-only-for-prompts
    post-tool-batch-adds-context-or-ends-the-turn post-tool-use-feedback-keeps-the-result pre-tool-use-allow-deny-ask
    prompt-block-erases-prompt-and-context prompt-context-is-added-every-turn prompt-hook-denial-ends-the-turn
    reads-overlap-and-writes-take-turns schema-invalid-json-is-dropped-whole start-cannot-be-blocked
    start-context-reaches-only-the-subagent stop-additional-context-continues-the-turn
    stop-block-keeps-the-subagent-working stop-continue-false-beats-block stop-feedback-comes-from-every-blocking-hook
    task-created-block-is-the-tool-error timed-out-hook-decides-nothing updated-input-replaces-the-whole-input
"""
FOLLOWED = """
    project: none
    session: {mode: print, permission_mode: bypassPermissions}
    files:
      guard.sh: "#!/bin/sh\\ngrep -q 'rm -rf' && { echo No >&2; exit 2; }\\nexit 0\\n"
      .claude/settings.json:
        hooks:
          SessionStart: [{hooks: [{type: command, command: echo Welcome}]}]
          PreToolUse: [{matcher: Bash, hooks: [{type: command, command: ./guard.sh}]}]
    steps:
      - user: Tidy up
      - tools: [{Bash: rm -rf build}]
      - tools: [{Bash: sleep 3}]
      - tools:
          - Agent: {description: Look, prompt: Look around, run_in_background: false}
            steps: [{tools: [{Bash: echo inner, output: inner}]}, {claude: Seen.}]
      - claude: Done.
      - user: /compact
      - user: /clear
      - user: Again
      - tools: [{Bash: rm -rf dist}]
      - claude: Refused.
"""
OPTIONS = Options(containment="uncontained")


@contextmanager
def job_for(scenario, claude):
    with open_workspace(scenario, OPTIONS) as workspace:
        yield VerifyJob(bind(scenario, str(workspace.root)), OPTIONS, workspace, find_program(str(claude), CASE_PATH))


def configuration_of(job):
    home = job.workspace.home
    today = load_configuration(Places(project=job.workspace.root, home=home, user=home / ".claude"))
    today.places.project = InPlace(job.workspace).root  # where Claude Code sees it
    return today


def record_of(job):
    transcripts = sorted(job.workspace.home.glob(".claude/projects/*/*.jsonl"))
    return read_record(transcripts, job.logs / "debug.log", configuration_of(job))


def without_the_tap(gist):
    return {fact: times for fact, times in gist.items() if "/state/tap" not in str(fact)}


@pytest.mark.needs("jq", "tmux")
@pytest.mark.parametrize("name", CASES.split())
def test_the_record_has_the_runs_verdicts_and_audiences_of_the_simulation(claude, name):
    scenario = load_scenario(next((ROOT / "tests/conformance/cases").glob(f"*/{name}.yaml")))
    with job_for(scenario, claude) as job:
        play_real(job)
        recorded = without_the_tap(gist_of(record_of(job)))
        job.workspace.reset()
        with mock.patch.dict(os.environ, {"HOME": str(job.workspace.home), "MARKS": os.devnull}):
            simulated = gist_of(asyncio.run(play(scenario, OPTIONS, job.workspace)))
    assert recorded == dict(simulated) and any(fact[0] == "run" for fact in recorded)


async def test_it_follows_claude_code_through_a_subagent_compaction_and_clear(claude, monkeypatch):
    with job_for(scenario_from(FOLLOWED), claude) as job:
        monkeypatch.setenv("HOME", str(job.workspace.home))
        playing = asyncio.ensure_future(asyncio.to_thread(play_real, job))
        while not (job.logs / "debug.log").exists() and not playing.done():
            await asyncio.sleep(0.01)
        follower = Follower(configuration_of(job), debug_log=job.logs / "debug.log")
        reader = await asyncio.wait_for(follower.attach(), 120)
        results_at_each_look = set()

        def caught_up():
            results_at_each_look.add((len(reader.trace.of(e.CallBegan)), len(reader.trace.of(e.CallEnded))))

        following = asyncio.ensure_future(follower.follow(reader, caught_up, caught_up))
        await playing
        await asyncio.sleep(1)
        following.cancel()
        assert (2, 1) in results_at_each_look  # the refusal was there while the next call still slept
        assert [forgot.cause for forgot in reader.trace.of(e.Forgot)] == ["manual", "clear"]
        assert [call.verdict for call in reader.trace.of(e.CallEnded)] == ["denied", *["allowed"] * 3, "denied"]
        assert without_the_tap(gist_of(reader.trace)) == without_the_tap(gist_of(record_of(job)))

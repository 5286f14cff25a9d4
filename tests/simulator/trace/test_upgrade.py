"""Facts are fields: an older trace gains them as it is read, and no reader goes by our wording.

0.2.0 played faults/scenario.yaml, and then ran tests/support/shown.py on its trace. Neither file is ever made again.
"""

import json
import shutil

import pytest
from msgspec.structs import replace

from simulator.trace.entries import CallEnded, Configured, Context, Fired
from simulator.trace.file import load_trace
from tests.support import ROOT, hooksim
from tests.support.shown import shown_of

FOLDER = ROOT / "tests/fixtures/traces/faults"


@pytest.fixture
def old():
    return load_trace(FOLDER / "0.2.0.json")


@pytest.fixture
def new(tmp_path):
    shutil.copy(FOLDER / "scenario.yaml", tmp_path)
    hooksim("run", "scenario.yaml", "--save", "trace.json", cwd=tmp_path)
    return load_trace(tmp_path / "trace.json")


def test_an_old_trace_shows_all_that_its_release_showed(old):
    # A finding no longer says that a call goes ahead, since a rule or a prompt may still stop it.
    shown = (FOLDER / "0.2.0.shown.json").read_text().replace("call goes ahead", "call is not stopped by this hook")
    then = json.loads(shown)
    # Two things are now told better. These results come with their hooks' step, and a lost output has a verdict.
    then["jumps"][0] = [stop for stop in then["jumps"][0] if stop not in (21, 30)]
    then["slides"][4] = ["NO EFFECT", "cat clipboard.json's terminalSequence had no effect"]
    now = json.loads(json.dumps(shown_of(old)))
    # The fix for broken JSON now says that its text is a placeholder.
    for finding in (one for one in (*then["findings"], *now["findings"]) if one["name"] == "text-around-json"):
        finding["fix"] = finding["fix"].rpartition(" '")[2].replace("$r", "$text")
    # A rename now warns of the hooks that the file already has under that name.
    for finding in (one for one in now["findings"] if one["name"] == "unknown-event"):
        finding["fix"] = finding["fix"].rpartition(". ")[2]
    assert now == then


def facts_in(trace):
    runs = [run for event in trace.of(Fired) for run in event.runs]
    return {
        "causes": {run.hook: run.cause for run in runs},
        "outputs": {run.hook: run.output for run in runs},
        "effects": {(run.hook, each.field): (each.told, each.refused) for run in runs for each in run.effects},
        "rewrites": [each.whole for run in runs for each in run.effects if each.field == "updatedInput"],
        "problems": [(problem.hooks, problem.lacks) for problem in trace.of(Configured)[0].problems],
        "words": [(each.words.label, each.words.kind) for each in trace.of(Context) if each.words],
    }


def test_an_old_trace_gains_the_fields_that_a_new_one_has(old, new):
    facts = facts_in(new)
    assert facts_in(old) == facts
    assert set(facts["causes"].values()) == {
        *(None, "exit code", "signal", "bad output", "cut short", "too early", "handler")
    }
    assert facts["rewrites"][0]["command"].endswith("the-end")


def reworded(entry):
    said = "Other words"
    if isinstance(entry, Fired):
        runs = (
            replace(run, failure=run.failure and said, effects=tuple(replace(each, why=said) for each in run.effects))
            for run in entry.runs
        )
        return replace(
            entry, summary=said, runs=tuple(runs), skipped=tuple(replace(s, why=said) for s in entry.skipped)
        )
    if isinstance(entry, Configured):
        hooks = (replace(hook, off=hook.off and replace(hook.off, why="Gone")) for hook in entry.hooks)
        return replace(entry, hooks=tuple(hooks), problems=tuple(replace(p, cause=said) for p in entry.problems))
    return replace(entry, summary=said) if isinstance(entry, CallEnded) else entry


def conclusions_from(trace):
    shown = shown_of(trace)
    findings = [[finding[key] for key in ("name", "severity", "hook", "entry", "fix")] for finding in shown["findings"]]
    return findings, shown["tones"], shown["jumps"], [verdict for verdict, _ in shown["slides"]]


def test_rewording_our_sentences_changes_no_conclusion(old):
    assert conclusions_from(replace(old, entries=[*map(reworded, old.entries)])) == conclusions_from(old)

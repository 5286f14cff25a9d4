from itertools import permutations

import pytest

from simulator.sessions.record.clues import Sighting
from simulator.sessions.record.firing import Firing
from simulator.sessions.record.roster import Roster

LABEL, ANSWER = "PreToolUse:Write", '{"decision": "approve"}'


def outputs_after(*sightings, milliseconds=None):
    firing = Firing(LABEL, 0, Roster(None))
    for command, witness, stdout in sightings:
        firing.add(Sighting(LABEL, command, [witness], exit_code=0, stdout=stdout, milliseconds=milliseconds))
    firing.explain()
    return {run.command: run.stdout for run in firing.runs}


def test_the_transcript_says_whose_an_output_is_where_the_log_gave_it_to_another_hook():
    logged = ("./approve.sh", "debug log", ""), ("./quiet.sh", "debug log", ANSWER)
    assert outputs_after(("./approve.sh", "attachment", f"{ANSWER}\n"), *logged) == {
        "./approve.sh": f"{ANSWER}\n",
        "./quiet.sh": "",
    }


def test_two_hooks_that_print_the_same_both_keep_it():
    seen = ((command, witness, ANSWER) for witness in ("attachment", "debug log") for command in ("./a.sh", "./b.sh"))
    assert outputs_after(*seen) == {"./a.sh": ANSWER, "./b.sh": ANSWER}


@pytest.mark.parametrize("other", ["", '{"continue": true}'])
def test_two_hooks_that_take_the_same_time_are_told_apart_in_any_order(other):
    seen = ("./other.sh", "debug log", other), ("./a.sh", "attachment", ANSWER), ("./a.sh", "debug log", ANSWER)
    for order in permutations(seen):
        assert outputs_after(*order, milliseconds=3) == {"./a.sh": ANSWER, "./other.sh": other}


@pytest.mark.parametrize("logged", [ANSWER, ""])
def test_a_status_message_in_place_of_the_command_is_still_matched_by_its_time(logged):
    seen = ("./a.sh", "debug log", logged), ("Checking…", "attachment", ANSWER)
    assert outputs_after(*seen, milliseconds=3) == {"./a.sh": ANSWER}

"""The matching behind structuredPatch."""

from random import Random

from simulator.tools.line_matching import GreedyMatcher


def test_an_insertion_stands_as_late_as_it_can():
    opcodes = GreedyMatcher(list("a-bcd"), list("a-x-bcd")).get_opcodes()
    assert opcodes == [("equal", 0, 2, 0, 2), ("insert", 2, 2, 2, 4), ("equal", 2, 5, 4, 7)]


def test_the_changes_turn_one_version_into_the_other():
    random = Random(1)
    for _ in range(500):
        before, after = (random.choices("abc", k=random.randrange(12)) for _ in range(2))
        old, new = [], []
        for tag, old_start, old_end, new_start, new_end in GreedyMatcher(before, after).get_opcodes():
            old += before[old_start:old_end]
            new += before[old_start:old_end] if tag == "equal" else after[new_start:new_end]
        assert (old, new) == (before, after)

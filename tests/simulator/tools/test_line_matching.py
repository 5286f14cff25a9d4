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


def test_a_word_replaced_all_through_a_long_file_changes_only_its_lines():
    before = [line for number in range(7000) for line in (f"package {number}", "licence: MIT")]
    after = [line.replace("MIT", "ISC") for line in before]
    changes = [opcode for opcode in GreedyMatcher(before, after).get_opcodes() if opcode[0] != "equal"]
    assert changes == [("replace", line, line + 1, line, line + 1) for line in range(1, 14000, 2)]


def test_so_does_one_whose_new_line_the_file_has_already():
    before = [line for number in range(7000) for line in (f"package {number}", f"dev: {bool(number % 5)}")]
    after = [line.replace("True", "False") for line in before]
    changes = [opcode for opcode in GreedyMatcher(before, after).get_opcodes() if opcode[0] != "equal"]
    assert [change[1] for change in changes] == [at for at, line in enumerate(before) if line == "dev: True"]


def test_one_line_moved_through_a_long_file_is_one_deletion_and_one_insertion():
    rest = [str(number % 150) for number in range(1800)]
    opcodes = GreedyMatcher(["moved", *rest], [*rest, "moved"]).get_opcodes()
    assert [opcode[0] for opcode in opcodes] == ["delete", "equal", "insert"]

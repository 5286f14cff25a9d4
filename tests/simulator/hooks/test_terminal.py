import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from screens.text import visible
from simulator.hooks.terminal import Refused, rebuild

PIECES = ["\x1b", "\x1b]", "\x1b\\", "\a", ";", "0", "2", "9", "99", "777", "52", "4", "x", "\x9c", "\x9d", "\n", "[2J"]
FIELDS = st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=12).map("".join)
WELL_FORMED = st.lists(st.tuples(st.sampled_from(["0", "02", "9", "99", "777", "52"]), FIELDS), max_size=3).map(
    lambda parts: "".join(f"\x1b]{number};{payload}\a" for number, payload in parts)
)
SAFE = re.compile(r"(\a|\x1b\](0|1|2|9|777);[^\x00-\x1f\x7f-\x9f]*\a|\x1b\]99;[^\x00-\x1f\x7f-\x9f]*\x1b\\)*")


@given(FIELDS | WELL_FORMED)
def test_no_forbidden_byte_gets_out(field):
    try:
        rebuilt = rebuild(field)
    except Refused as refusal:
        assert str(refusal)
    else:
        assert SAFE.fullmatch(rebuilt)


@given(FIELDS | st.text())
def test_displayed_text_holds_no_control_character(text):
    assert not re.search(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", visible(text))


@pytest.mark.parametrize(
    ("field", "reason"),
    [
        ("\x1b]52;c;aGk=\a", "OSC 52 is not allowed"),
        ("\x1b]9;٥ tests\a", "must not start with a number"),
        ("\x1b]2;ok\a\n", "character 8"),
        ("\x1b]2;" + "é" * 2048 + "\a", "longer than 4096 bytes"),
    ],
)
def test_a_refusal_says_why(field, reason):
    with pytest.raises(Refused, match=reason):
        rebuild(field)

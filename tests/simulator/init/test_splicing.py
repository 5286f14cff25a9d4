import json
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from simulator.init.adoption import merged
from simulator.init.splicing import grown_to

WORDS = st.text('ab"\\,:[{é ', max_size=3)
LISTS = st.lists(WORDS | st.dictionaries(WORDS, st.lists(WORDS, max_size=2), max_size=2), max_size=3)
SETTINGS = st.dictionaries(st.sampled_from("abc"), st.dictionaries(st.sampled_from("xyz"), LISTS))


@given(SETTINGS, SETTINGS, st.sampled_from([None, 2, "\t"]), st.sampled_from(["\n", "\r\n"]))
def test_the_text_has_the_merged_value_and_loses_no_character(own, added, indent, line_end):
    text, whole = json.dumps(own, indent=indent, ensure_ascii=False).replace("\n", line_end), merged(own, added, Path())
    grown = grown_to(text, whole)
    assert json.loads(grown) == whole
    rest = iter(grown)
    assert all(character in rest for character in text)


def test_additions_follow_the_layout_around_them():
    text = '\ufeff{\r\n\t"deny": ["a",\r\n\t\t"b"],\r\n\t"ask": [\r\n\t\t"c", "d"\r\n\t]\r\n}'
    grown = grown_to(text, {"deny": ["a", "b", "e"], "ask": ["c", "d", "f"], "allow": ["g"]})
    assert grown.split("\r\n") == [
        *("\ufeff{", '\t"deny": ["a",', '\t\t"b", "e"],', '\t"ask": [', '\t\t"c", "d",', '\t\t"f"', "\t],"),
        *('\t"allow": [', '\t\t"g"', "\t]", "}"),
    ]

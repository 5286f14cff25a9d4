from simulator.common.wording import suggestion


def test_the_opposite_of_a_word_is_never_suggested():
    assert suggestion("contain", ["contains", "lacks"]) == " Did you mean contains?"
    assert suggestion("not_contains", ["contains", "lacks"]) == ""
    assert suggestion("not_fire", ["fired", "not_fired"]) == " Did you mean not_fired?"

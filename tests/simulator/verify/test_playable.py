from pathlib import Path

import pytest

from simulator.session.options import Options
from simulator.verify.playable import LONGEST_WAIT, TABLE_PROMPT, playable
from simulator.verify.sides import Unplayable
from tests.support import scenario_from


def adapted(steps, **options):
    return playable(scenario_from(f"project: none\nsteps: {steps}"), Options(**options))


@pytest.mark.parametrize(
    ("steps", "reason"),
    [
        ("[user: /login]", "line 2: /login needs an account"),
        ("[user: hi, fallback: haiku]", "fall back"),
        ("[user: hi, api_error: max_output_tokens]", "max_output_tokens"),
        ("[mode: dontAsk]", "no key"),
        ("[user: hi, tools: [{mcp__a__b: {}, elicit: {message: Go, url: 'https://example.invalid'}}]]", "browser"),
    ],
)
def test_what_cannot_be_played_is_refused_with_the_reason(steps, reason):
    with pytest.raises(Unplayable, match=reason):
        adapted(steps)


def test_two_settings_files_are_refused():
    with pytest.raises(Unplayable, match="only one"):
        adapted("[user: hi]", settings=(Path("a"), Path("b")))


def test_a_table_joins_the_turn_that_it_is_in_or_gets_one():
    scenario, _ = adapted("[user: hi, each: {Bash: [a, b]}, claude: done, each: {Bash: [c]}]")
    steps = [step.tools[0].text if step.tools else step.text for step in scenario.steps]
    assert steps == ["hi", "Bash(a)", "Bash(b)", "done", TABLE_PROMPT, "Bash(c)"]


def test_what_is_shortened_or_left_out_is_said():
    scenario, remarks = adapted("[wait: 3600, notify: auth_success]")
    assert [(step.wait, step.notify) for step in scenario.steps] == [(LONGEST_WAIT, None), (0, None)]
    assert "not 3600" in remarks[0]
    assert "left out" in remarks[1]

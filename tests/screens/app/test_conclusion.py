import pytest

from screens.app.model.recording import Recording
from screens.app.pages.conclusion import conclusion_page
from tests.support import played


@pytest.mark.parametrize(("policy", "said"), [(True, "no mistake was found"), (False, "no mistake was looked for")])
def test_the_end_is_green_only_if_the_policy_was_diagnosed(policy, said):
    headline = conclusion_page(Recording(played("steps: [{user: go}]", policy=policy)))[0].plain
    assert said in headline
    assert headline.startswith("✓") == policy

"""What the app can do on Windows, where this file is run too: show a trace or a real session."""

import pytest

from screens.app.model.real_session import RealSession
from tests.support import ROOT
from tests.support.transcripts import LOG, SAMPLES

SUBJECTS = {
    "trace": ROOT / "tests/fixtures/traces/0.3.0.json",
    "session": RealSession(SAMPLES["every-kind-of-hook"], LOG, False, None),
}


@pytest.mark.parametrize("subject", SUBJECTS)
async def test_it_steps_to_the_end_and_opens_its_screens(open_app, subject):
    async with open_app(SUBJECTS[subject]) as user:
        await user.press("space", "space", "end")
        assert user.debugger.cursor.position > 10
        for key in ("h", "l", "question_mark"):
            await user.press(key)
            assert len(user.app.screen_stack) == 3
            await user.press("escape")

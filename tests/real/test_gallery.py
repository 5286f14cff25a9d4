import pytest

from screens.library import bundled

# Those that the real program cannot be made to play, with a word of the reason that verify gives.
UNPLAYABLE = {"notifications": "teammate"}


@pytest.mark.parametrize("name", bundled())
def test_claude_code_agrees(verify, name):
    done = verify(name)
    if name in UNPLAYABLE:
        assert "cannot be played" in done.stdout
        assert UNPLAYABLE[name] in done.stdout
    else:
        assert done.returncode == 0, done.stdout + done.stderr
        assert "they agree" in done.stdout

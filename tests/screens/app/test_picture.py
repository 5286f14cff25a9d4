"""Saving a picture of the screen."""

from xml.etree import ElementTree

from hypothesis import given
from hypothesis import strategies as st

from screens.app.picture import places_of_secrets
from tests.support import on

TOKEN = "ghp_" + "Q7wZ9xK2" * 2 + "J4vB8nM5" * 8


async def test_c_saves_the_screen_without_its_secrets_and_replaces_nothing(project, open_app, monkeypatch):
    monkeypatch.setenv("DB_PASSWORD", "hunter22")
    project.write({"token": TOKEN, "hooksim-1.svg": "mine"})
    project.hooks(on("SessionStart", "echo Use $DB_PASSWORD with $(cat token) '<b>'"))
    async with open_app(size=(80, 30)) as user:
        await user.press("space")
        assert "hunter22" in user.sees() and "J4vB8nM5" in user.sees() and TOKEN not in user.sees()
        await user.press("C")
        await user.until("Saved hooksim-2.svg")
    text = " ".join(ElementTree.parse(project.folder / "hooksim-2.svg").getroot().itertext())
    assert "Use [masked] with" in text and "<b>" in text and "Transcript" in text
    assert not any(piece in text for piece in ("hunter", "ghp_", "Q7wZ", "8nM5"))
    assert (project.folder / "hooksim-1.svg").read_text() == "mine"


async def test_the_palette_is_not_in_its_own_picture(project, open_app):
    async with open_app() as user:
        await user.press(":")
        await user.type("picture")
        await user.until("Saved hooksim-1.svg")
    picture = (project.folder / "hooksim-1.svg").read_text()
    assert "Transcript" in picture and "Save a picture" not in picture and "@keyframes" not in picture


@given(st.text("QZ79", min_size=6, max_size=40), st.integers(12, 30), st.integers(0, 30))
def test_a_secret_is_hidden_whole_wherever_a_pane_wraps_it(secret, width, before):
    text = f"{'a' * before}={secret};b"
    lines = [f"│ left │ {text[at : at + width]:<{width}} │" for at in range(0, len(text), width)]
    places = places_of_secrets(lines, [secret])
    assert "".join(line[at] for line, hidden in zip(lines, places, strict=True) for at in sorted(hidden)) == secret

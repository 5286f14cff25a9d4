import pytest

from tests.support.transcripts import Session


@pytest.fixture
def session(tmp_path, monkeypatch):
    """A transcript that begins with a prompt, in a folder that is no project."""
    monkeypatch.chdir(tmp_path)
    session = Session(tmp_path / "session.jsonl")
    session.user("Go")
    return session

"""Whatever a transcript holds, what is written of it loads again."""

import json
import os
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from simulator.common.errors import InputError
from simulator.scenario.load import parse_scenario
from simulator.scenario.reading import read_part
from simulator.scenario.save import as_written
from simulator.scenario.scenario import Scenario
from simulator.sessions import texts, writing
from simulator.sessions.importing import draft_scenario, import_transcript
from simulator.sessions.recent import about_session, recent_sessions
from tests.support import write_files
from tests.support.transcripts import SAMPLES, Session, transcripts_folder

TOKEN = "ghp_" + "a1B2" * 9
shares_its_folder = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


def reloaded(data):
    return parse_scenario(writing.scenario_file(data).decode(), Path("imported.yaml"))


def test_odd_lines_are_skipped_and_counted(session):
    session.add("hologram")
    session.claude("Half an emoji: \ud83d")
    session.lines.append(session.lines[0])
    file = session.write()
    file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n") + b'\n[1]\n{"type": "assis')
    scenario, skipped, _ = import_transcript(file)
    assert [step.text for step in scenario.steps] == ["Go", "Half an emoji: ?"]
    assert skipped == Counter(
        ["lines of unknown type hologram", "repeated lines", "lines that are not a JSON object", "a cut-off last line"]
    )


@pytest.mark.parametrize("content", [b"", b"name: a scenario\n", b"\xff\xfe{\x00}\x00", b'{"type": "mode"}\n'])
def test_what_is_no_transcript_is_refused(tmp_path, content):
    (tmp_path / "x").write_bytes(content)
    with pytest.raises(InputError, match="transcript"):
        import_transcript(tmp_path / "x")


def test_progress_reaches_the_end():
    seen, file = [], SAMPLES["plain"]
    import_transcript(file, lambda done, total: seen.append((done, total)))
    assert seen[-1] == (file.stat().st_size,) * 2


def test_secrets_are_masked(session, tmp_path, monkeypatch):
    monkeypatch.setenv("DEPLOY_TOKEN", "from-the-shell")
    write_files(tmp_path, {".claude/settings.json": {"env": {"DB_PASSWORD": "from-settings"}}})
    session.user(f"Use {TOKEN} and from-the-shell, or from-settings")
    session.call("Bash", {"command": "login assigned-1234"}, "HOME=/home/someone\nMY_API_KEY=assigned-1234")
    draft = session.draft()
    assert draft.masked == 5
    assert draft.data["steps"][2]["tools"][0]["output"] == "HOME=/home/someone\nMY_API_KEY=[masked]"
    assert TOKEN in str(draft_scenario(session.file, mask=False).data)


def test_results_are_cut_before_inputs_and_pictures_are_dropped(session, monkeypatch):
    monkeypatch.setattr(texts, "MAX_BYTES", 60_000)
    for _ in range(5):
        session.call("Bash", {"command": "c" * 5_000}, "o" * 40_000)
    picture = {"type": "image", "file": {"base64": "A" * 9_000, "type": "image/png"}}
    session.call("Read", {"file_path": "a.png"}, [], toolUseResult=picture)
    *shells, read = session.calls()
    assert all(len(call["Bash"]["command"]) == 5_000 and len(call["output"]) < 2_100 for call in shells)
    assert read["recorded"]["file"]["base64"] == ""
    assert session.draft().skipped == {"the middles of results over 2,000 characters": 5}


def test_a_session_too_long_to_load_loses_its_end_and_says_so(session, monkeypatch):
    monkeypatch.setattr(texts, "MAX_VALUES", 30)
    for number in range(19):
        session.user(f"Prompt {number}")
    draft = session.draft()
    assert (len(draft.data["steps"]), draft.skipped) == (10, {"steps past the size limit of a scenario": 10})


def test_recent_sessions_are_listed_newest_first(tmp_path, monkeypatch):
    project = tmp_path / "my app"
    folder = tmp_path / "config/projects" / "".join(c if c.isalnum() else "-" for c in str(project.resolve()))
    folder.mkdir(parents=True)
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(tmp_path / "config"))
    for age, (name, prompt) in enumerate({"new": f"Use {TOKEN}", "agent-1": "Sub", "old": "Hello", "idle": ""}.items()):
        session = Session(folder / f"{name}.jsonl")
        session.user(prompt)
        if name == "old":
            session.add("custom-title", customTitle="Named")
        os.utime(session.write(), (0, 1000 - age))
    assert [(found.file.stem, found.title) for found in recent_sessions(project)] == [
        ("new", "Use [masked]"),
        ("old", "Named"),
    ]
    assert recent_sessions(tmp_path) == []


WORDS = [
    "",
    " ",
    "/model",
    "/compact",
    "/exit",
    "auto",
    "plan",
    "Bash",
    "Read",
    "Agent",
    "output",
    "Basj",
    "1e5",
    "a\n\n",
]
any_text = st.sampled_from(WORDS) | st.text(st.characters() | st.sampled_from("\n\t #:'\"\x85\ud83d"), max_size=12)
any_json = st.recursive(
    st.none() | st.booleans() | st.integers(-(10**12), 10**12) | st.floats(width=32) | any_text,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(any_text, inner, max_size=3),
    max_leaves=6,
)
REAL_LINES = [
    line
    for file in SAMPLES.values()
    for line in map(json.loads, file.read_text().splitlines())
    if line["type"] in ("user", "assistant", "system")
]


def slots_in(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        if key != "usage":
            yield value, key
            yield from slots_in(value[key])


@shares_its_folder
@given(st.lists(st.sampled_from(range(len(REAL_LINES))), min_size=1, max_size=25), st.data())
def test_shuffled_and_damaged_lines_import_or_are_refused(session, chosen, data):
    session.lines = json.loads(json.dumps([REAL_LINES[index] for index in chosen]))
    slots = list(slots_in(session.lines))
    for index in data.draw(st.lists(st.sampled_from(range(len(slots))), max_size=30)):
        holder, key = slots[index]
        holder[key] = data.draw(any_json)
    try:
        draft = session.draft()
    except InputError:
        return
    assert len(reloaded(draft.data).steps) == len(import_transcript(session.file).scenario.steps)


@shares_its_folder
@given(any_text, any_text, any_json, any_json, st.booleans(), st.sampled_from([0, 1000]))
def test_any_call_is_written_as_it_was_read(session, monkeypatch, tool, text, given, response, is_error, long):
    monkeypatch.setattr(writing, "LONG_SESSION", long)
    del session.lines[1:]
    session.call(tool, {"value": given}, text, is_error, toolUseResult=response)
    session.user(text)
    data = session.draft().data
    assert as_written(reloaded(data)) == as_written(read_part(Scenario, data))


def test_a_copied_session_keeps_its_own_date(tmp_path, home):
    copy = transcripts_folder(home, tmp_path) / "copy.jsonl"
    copy.parent.mkdir(parents=True, exist_ok=True)
    copy.write_bytes(SAMPLES["plain"].read_bytes())
    (session,) = recent_sessions(tmp_path)
    assert session.ended == about_session(copy).ended != copy.stat().st_mtime

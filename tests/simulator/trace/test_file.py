import json

import pytest

from simulator.common import version
from simulator.common.errors import InputError
from simulator.trace import file as trace_file
from simulator.trace.entries import Note
from simulator.trace.file import dump_trace, is_trace, load_trace
from simulator.trace.trace import Trace
from tests.support import ROOT

SAVED = ROOT / f"tests/fixtures/traces/{version.HOOKSIM}.json"


def changed(tmp_path, change):
    value = json.loads(SAVED.read_text())
    change(value)
    (tmp_path / "trace.json").write_text(json.dumps(value))
    return tmp_path / "trace.json"


def first(value, kind):
    return next(entry for entry in value["entries"] if entry["kind"] == kind)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_it_survives_being_reformatted(tmp_path, encoding):
    text = json.dumps(json.loads(dump_trace(load_trace(SAVED))), indent=2, sort_keys=True)
    (tmp_path / "t").write_text(text, encoding, newline="\r\n")
    assert is_trace(tmp_path / "t")
    assert load_trace(tmp_path / "t") == load_trace(SAVED)


def test_it_is_written_as_ascii_whatever_it_holds():
    trace = Trace(name="é\x7f\x9b", workspace="/not utf-8 \udcff", home="/", entries=[Note(text="\x1b")])
    data = dump_trace(trace)
    assert data.decode().rstrip().isprintable() and data.isascii()
    assert json.loads(data)["name"] == trace.name


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda value: value.update(format=2), "format 1, not 2; a newer release may"),
        (lambda value: value.pop("entries"), "not a trace"),
        (lambda value: value.update(entries=[3]), r"damaged at entries\[0\]"),
        (lambda value: first(value, "result").pop("tool"), r"damaged at entries\[\d+\]: .* `tool`"),
        (lambda value: first(value, "result").update(chain=[]), "nothing decides"),
        (lambda value: first(value, "configuration").update(hooks=[]), "not configured"),
    ],
)
def test_a_damaged_trace_is_refused(tmp_path, change, cause):
    with pytest.raises(InputError, match=cause):
        load_trace(changed(tmp_path, change))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (SAVED.read_bytes()[:999], "not a whole trace"),
        (b'{"a":' * 5000, "not a whole trace"),
        (b"steps: []", "--save"),
        (b"\x80\x81\x82\x83", "--save"),
        (b'{"type": "user"}\n{"type": "user"}\n', "hooksim import"),
    ],
    ids=["cut off", "deep", "scenario", "binary", "transcript"],
)
def test_other_files_are_refused(tmp_path, content, cause):
    (tmp_path / "t").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        load_trace(tmp_path / "t")


def test_a_trace_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(trace_file, "MAX_BYTES", 100)
    with pytest.raises(InputError, match="at most"):
        load_trace(SAVED)


def test_what_a_later_release_adds_is_passed_over(tmp_path):
    file = changed(tmp_path, lambda value: value.update(colour="red", entries=[*value["entries"], {"kind": "new"}]))
    assert load_trace(file).entries[-1] == Note(text="This release cannot show an entry of kind new.")

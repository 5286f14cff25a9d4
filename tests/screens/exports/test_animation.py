import json
import re
import sys
from io import BytesIO
from itertools import chain
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from PIL import Image, ImageColor
from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style

from screens.cli.records import open_record
from screens.exports.animation import storyboard, typeface
from screens.exports.animation.cast import as_cast
from screens.exports.animation.export import Animator
from screens.exports.animation.film import Film, Frame, spans_of
from screens.exports.animation.gif import as_gif
from screens.exports.animation.scene import film_of
from screens.exports.animation.svg import as_svg
from screens.story.palette import DARK, LIGHT, colours_of
from screens.story.story import Story
from simulator.common.errors import InputError
from simulator.session.options import Options
from simulator.trace import entries as e
from tests.support import ROOT, on, played

OUR_SEQUENCES = re.compile(r"\x1b\[(?:[\d;]*m|\d+;1H|2J|\?25[lh])")
CAPTION = "This one is refused, and a caption as long as this one takes a reader some time to get through"
_traces = []


@pytest.fixture
def trace():
    if not _traces:
        guard = "case $(cat) in *--force*) echo No force >&2; exit 2;; *rm*) exit 1;; esac"
        calls = [{"Bash": "ls  -l"}, {"Bash": "git push --force", "caption": CAPTION}, {"Bash": "rm x"}]
        scenario = {
            "project": "none",
            "files": {".claude/settings.json": {"hooks": on("PreToolUse", guard)}},
            "steps": [{"user": "Ship it"}, {"tools": calls}, {"claude": "All done"}],
        }
        _traces.append(played(json.dumps(scenario)))
    return _traces[0]


def film(trace, theme=DARK):
    story = Story(trace)
    return film_of(story, storyboard.shots_of(story), theme)


def text_of(frame):
    return "\n".join("".join(span.text for span in line) for line in frame.lines)


def still(*segments):
    return Film("A title", "", 40, "#14161c", [Frame([spans_of(segments, DARK)], 1)])


def test_it_tells_the_session_in_order_from_the_policy_to_the_totals(trace):
    screens = [text_of(frame) for frame in film(trace).frames]
    phrases = ("The policy", "Ship it", "Bash(ls  -l)", "--force)", "│ No force", "All done", "1 call refused")
    firsts = [next(number for number, screen in enumerate(screens) if phrase in screen) for phrase in phrases]
    assert firsts == sorted(set(firsts))
    assert {cell_len(line) for screen in screens for line in screen.split("\n")} == {108}
    assert len({screen.count("\n") for screen in screens}) == 1


def test_the_poster_is_the_first_refusal_with_its_place_on_the_map(trace):
    made = film(trace)
    poster = text_of(made.frames[made.poster])
    assert "▶PreToolUse" in poster and "No force" in poster and CAPTION in poster
    assert "█" in poster and "█" not in text_of(made.frames[made.poster - 1])
    assert [text_of(frame) for frame in made.with_a_cover().frames] == [poster, *map(text_of, made.frames)]


def test_a_new_caption_is_given_time_once(trace):
    first, second = (frame.seconds for frame in film(trace).frames if CAPTION in text_of(frame))
    assert first > len(CAPTION.split()) / 5 > second > 1


def test_a_long_session_keeps_its_ends_and_its_one_refusal_and_says_what_it_left_out(trace):
    first, second = (trace.entries.index(call) for call in trace.of(e.CallBegan)[:2])
    quiet = [
        [replace(entry, call_id=f"call-{lap}") for entry in trace.entries[first:second] if entry.call_id]
        for lap in range(300)
    ]
    entries = [*trace.entries[:first], *chain(*quiet[:200]), *trace.entries[first:-3], *chain(*quiet[200:])]
    long = replace(trace, entries=[*entries, *trace.entries[-3:]])
    frames = film(long).frames
    shown = "".join(map(text_of, frames))
    assert len(frames) <= storyboard.MAX_SHOTS + 2
    assert all(phrase in shown for phrase in ("Ship it", "│ No force", "steps left out", "303 calls in all"))
    animator = Animator(".svg", DARK)
    assert len(animator(long)) < 500_000
    assert re.fullmatch(r"it leaves out 2\d\d of 30\d steps", animator.remarks[1])


def test_a_real_session_says_so_and_opens_with_the_hooks_that_it_ran():
    transcript = next((ROOT / "tests/fixtures/recorded-days/pairing-with-prompts-and-refusals").glob("*.jsonl"))
    screens = [text_of(frame) for frame in film(open_record(transcript, None, Options())).frames]
    assert "guard.sh" in screens[0] and all("a real session" in screen for screen in screens)
    assert any("Denied by guard.sh" in screen and "█" in screen for screen in screens)


def test_a_cast_replays_each_frame_at_its_time(trace):
    made = film(trace)
    header, _, *events, end = map(json.loads, as_cast(made).splitlines())
    assert (header["version"], header["width"], header["height"]) == (2, made.columns, made.rows + 1)
    screen, clock = {}, 0
    for (time, kind, data), frame in zip(events, made.frames, strict=True):
        parts = re.split(r"\x1b\[(\d+);1H", data)[1:]
        screen |= {int(row): OUR_SEQUENCES.sub("", text) for row, text in zip(parts[::2], parts[1::2], strict=True)}
        assert (time, kind, "\n".join(screen.values())) == (pytest.approx(clock), "o", text_of(frame))
        clock += frame.seconds
    assert end[0] == pytest.approx(made.seconds)


def test_hostile_text_stays_text(hostile):
    trace, _ = hostile
    trace.entries.append(e.Terminal(sequence="\x1b]2;A title\a", hook=next(iter(trace.hooks()))))
    trace.entries.append(e.Reply(text="*An entity:* &#27;]52;c;aGk=&#7; &#155;2J [a link](file:///x)"))
    made = film(trace)
    header, *events = map(json.loads, as_cast(made).splitlines())
    assert OUR_SEQUENCES.sub("", "".join(data for _, _, data in events)).removesuffix("\r\n").isprintable()
    assert header["title"].isprintable()
    root = ElementTree.fromstring(as_svg(made))
    tags = {element.tag.rpartition("}")[2] for element in root.iter()}
    assert tags == {"svg", "title", "desc", "style", "defs", "g", "use", "text", "path", "rect"}
    assert "<script>window.ran=1</script>" in "".join(root.itertext())


@given(st.text(st.characters(codec=None) | st.sampled_from("\x1b\x9b\n\ufffe\ud800<&\u200d"), max_size=20))
def test_any_text_is_safe_in_both(text):
    made = still(Segment(text, Style(link="file:///x")))
    ElementTree.fromstring(as_svg(made).encode())
    data = json.loads(as_cast(made).encode().split(b"\n")[2])[2]
    assert not re.search("[\x00-\x1f\x7f-\x9f]", OUR_SEQUENCES.sub("", data))


def test_an_svg_is_self_contained_and_has_a_keyframe_for_each_frame(trace):
    made = film(trace)
    svg = as_svg(made)
    assert not re.search(r'url\(|@import|@font-face|href="[^#]', svg)
    assert set(re.findall(r'href="#(\w+)"', svg)) == set(re.findall(r'id="(p\w+)"', svg))
    shares = [float(share) for share in re.findall(r"([\d.]+)%\{", svg)]
    assert len(shares) == len(made.frames) + 1 and shares == sorted(shares) and (shares[0], shares[-1]) == (0, 100)
    assert ">(ls  -l)</text>" in svg


def test_wide_letters_and_marks_keep_what_follows_them_in_its_column():
    texts = ElementTree.fromstring(as_svg(still(Segment("日本 ✗ cafe\u0301 end")))).iter(
        "{http://www.w3.org/2000/svg}text"
    )
    assert [(text.text, text.get("x"), text.get("textLength")) for text in texts] == [
        ("日本", "0", "36"),
        ("✗", "49.5", None),
        ("cafe\u0301 end", "63", "72"),
    ]


@pytest.mark.parametrize("theme", [DARK, LIGHT])
def test_a_gif_has_the_frames_their_times_and_the_exact_colours(trace, theme):
    made, letters = film(trace, theme), typeface.Typeface()
    image = Image.open(BytesIO(as_gif(made, letters)))
    assert (image.n_frames, image.info["loop"], letters.missing) == (len(made.frames), 0, set())
    image.seek(made.poster)
    assert image.info["duration"] == round(made.frames[made.poster].seconds * 1000)
    colours = [colour for _, colour in sorted(image.convert("RGB").getcolors(), reverse=True)]
    assert colours[0] == ImageColor.getrgb(colours_of(theme)["background"])
    assert ImageColor.getrgb(colours_of(theme)["bad"]) in colours


def test_a_gif_names_the_characters_that_no_font_has(trace):
    animator = Animator(".gif", DARK)
    animator(replace(trace, name="Odd \U0010fffd"))
    assert "\U0010fffd" in animator.remarks[-1] and "--font" in animator.remarks[-1]


def test_what_a_gif_needs_is_said_in_one_line(monkeypatch, tmp_path):
    with pytest.raises(InputError, match="no font that can be read"):
        Animator(".gif", DARK, tmp_path / "gone.ttf")
    monkeypatch.setattr(typeface, "MONOSPACED", ())
    with pytest.raises(InputError, match=r"^a GIF needs a monospace font.*--font$"):
        Animator(".gif", DARK)
    monkeypatch.setitem(sys.modules, "PIL", None)
    with pytest.raises(InputError, match=r"^a GIF needs Pillow.*hooksim\[gif\].*`$"):
        Animator(".gif", DARK)
    Animator(".svg", DARK)

"""Markdown, as a renderer reads it."""

from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from screens.exports.comparison import comparison_as_markdown
from screens.exports.markdown import as_markdown
from screens.exports.quoting import block, code, words
from screens.story.differences import CompareReport
from simulator.analysis.comparison import Comparison, Difference

RENDERER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
marked_up = st.text("ab1 \n`*_[]()<>&#!@|~\\-+=.:/", min_size=1).filter(str.strip)


def tokens_of(text):
    return [part for token in RENDERER.parse(text) for part in token.children or [token]]


def test_markup_in_a_trace_stays_text(hostile):
    trace, said = hostile
    tokens = tokens_of(as_markdown(trace))
    assert {token.type for token in tokens}.isdisjoint({"html_inline", "html_block", "link_open", "image"})
    assert not any("@" in token.content for token in tokens if token.type == "text")
    assert any(said in token.content for token in tokens)


@given(marked_up)
def test_quoted_text_reads_as_it_was(text):
    for quoted in (words(text), code(text)):
        opening, *inside, _ = tokens_of(quoted)
        assert opening.type == "paragraph_open"
        assert {token.type for token in inside} <= {"text", "code_inline"}
        assert "".join(token.content for token in inside) == " ".join(text.split())
    assert [token.content for token in tokens_of(block(text))] == [text.rstrip() + "\n"]


def test_a_long_comparison_fits_in_a_comment():
    difference = Difference("refused", "steps.1", "Bash(ls)", "a" * 500, "b" * 500, 0, 0)
    text = comparison_as_markdown(CompareReport([Comparison("Day", (difference,) * 200)], "main", []))
    assert len(text) < 65_536
    assert "200 differences" in text and "no room here" in text


def test_the_sentences_punctuation_stays_outside_an_address():
    assert words("to http://a.example/b?c=1; and so on.") == "to `http://a.example/b?c=1`; and so on."

"""The page, in headless Chromium."""

import pytest

from screens.exports.page import as_page
from simulator.trace.entries import Prompt
from simulator.trace.trace import Trace
from tests.support.browser import Browser

pytestmark = pytest.mark.needs("chromium")


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    browser = Browser(tmp_path_factory.mktemp("profile"))
    yield browser
    browser.close()


@pytest.fixture
def page(hostile, tmp_path):
    (tmp_path / "page.html").write_text(as_page(hostile[0]), "utf-8")
    return tmp_path / "page.html"


def test_markup_stays_text_and_nothing_is_fetched(browser, page, hostile):
    said = hostile[1]
    browser.open(page)
    assert browser.text("h1") == said
    browser.press("a", *["ArrowRight"] * 30, "Home", "n")
    assert browser.text("#details h2").startswith("Denied by")
    assert said in browser.text("#details .hook pre")
    assert browser.text("#caption") == f'" {said}'
    assert browser.value("[window.ran, document.images.length, document.scripts.length]") == [None, 0, 1]
    assert [event["request"]["url"] for event in browser.heard("Network.requestWillBeSent")] == [page.as_uri()]
    assert browser.heard("Runtime.exceptionThrown") == browser.heard("Log.entryAdded") == []


def test_the_page_refuses_any_other_script(browser, page):
    page.write_text(page.read_text("utf-8").replace("<main>", "<script>window.ran=1</script><main>"), "utf-8")
    browser.open(page)
    assert browser.value("window.ran") is None


def test_keys_and_buttons_step(browser, page):
    browser.open(page)
    assert browser.text("#position").startswith("1 /")
    browser.press("ArrowRight", " ", "ArrowLeft")
    browser.click("#next")
    assert browser.text("#position").startswith("3 /")
    browser.press("End")
    assert browser.value("document.getElementById('next').disabled")
    browser.click("#notable")
    details = browser.value("document.getElementById('details').textContent")
    for shown in ("Its matcher Bash fits Bash", "did not run", '"hook_event_name": "PreToolUse"', "applied"):
        assert shown in details


def test_it_opens_readable_and_the_map_follows_the_reader(browser, page):
    browser.open(page)
    assert browser.value("[...document.querySelectorAll('.stop')].every(s => getComputedStyle(s).opacity === '1')")
    refused = "#map [data-place=PreToolUse] .refused"
    assert browser.text(refused) == ""
    browser.click("#map [data-place=PreToolUse]")
    assert browser.text("#map .here b") == "PreToolUse" and browser.text(refused) == "1"


def test_a_long_session_is_laid_out_a_part_at_a_time(browser, tmp_path):
    trace = Trace(name="Long", workspace="/w", home="/h", entries=[Prompt(text=f"Prompt {n}") for n in range(1000)])
    (tmp_path / "long.html").write_text(as_page(trace), "utf-8")
    browser.open(tmp_path / "long.html")
    browser.press("End")
    assert browser.text("#position") == "1000 / 1000"
    assert "Prompt 999" in browser.text("#story") and "Prompt 599" not in browser.text("#story")
    browser.value("document.getElementById('earlier').click()")
    assert "Prompt 599" in browser.text("[aria-current]")


def test_each_view_shows_what_its_party_sees(browser, page):
    browser.open(page)
    assert "hook success" not in browser.text("#story") and browser.text(".said") == "For Claude alone"
    browser.press("u")
    for view, sees_context, sees_notice in (("person", False, True), ("claude", True, False), ("both", True, False)):
        browser.click(f"button[data-view={view}]")
        story = browser.text("#story")
        assert ("hook success: For Claude alone" in story, "permission denied" in story) == (sees_context, sees_notice)


def test_it_follows_the_theme_and_fits_a_phone(browser, page):
    background = "getComputedStyle(document.body).backgroundColor"
    browser.open(page)
    light = browser.value(background)
    browser.open(page, width=360, scheme="dark")
    assert browser.value(background) != light
    browser.press("t", "n")
    assert browser.value(background) == light
    assert browser.value("document.querySelector('[aria-current] > #details') !== null")
    assert browser.value(
        "[...document.querySelectorAll('body, .reading, .toolbar, .buttons')].every(e => e.scrollWidth <= 360)"
    )

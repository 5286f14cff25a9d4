import pytest

from simulator.trace.file import dump_trace
from tests.support import played
from tests.support.servers import serving
from tests.support.sessions import around, only_run


def test_a_variable_cannot_add_a_header_and_its_value_is_masked(monkeypatch):
    monkeypatch.setenv("TEAM", "blue-team-value\r\nx-evil: 1")
    with serving({"systemMessage": "you sent blue-team-value\r\nx-evil: 1"}) as (url, requests):
        trace = played(
            around({"type": "http", "url": url, "headers": {"x-a": "$TEAM"}, "allowedEnvVars": ["TEAM"]}),
            containment="network",
        )
    ((_, headers, body),) = requests
    assert (headers["x-a"], headers["x-evil"], body["tool_name"]) == ("blue-team-valuex-evil: 1", None, "Bash")
    assert b"blue-team-value" not in dump_trace(trace)


def test_a_failure_says_why():
    with serving(503) as (url, _):
        assert "answered 503" in only_run(around({"type": "http", "url": url}), containment="network").failure
    assert "the request failed" in only_run(around({"type": "http", "url": url}), containment="network").failure


@pytest.mark.parametrize("level", ["contained", "isolated"])
def test_nothing_is_sent_and_the_answer_is_assumed(level):
    with serving({}) as (url, requests):
        run = only_run(around({"type": "http", "url": url}), containment=level)
    assert (requests, run.status, run.assumed, run.held_back[0].target) == ([], "ok", True, url)


def test_with_the_network_the_event_is_marked_as_simulated_and_loopback_needs_no_proxy(monkeypatch):
    with serving({}) as (url, requests), serving({}) as (proxy, proxied):
        monkeypatch.setenv("HTTP_PROXY", proxy)
        only_run(around({"type": "http", "url": url, "headers": {"X-Hooksim": "real"}}), containment="network")
    assert ([headers.get_all("x-hooksim") for _, headers, _ in requests], proxied) == ([["simulated"]], [])


def test_under_isolation_a_guard_gives_the_same_verdict_but_gets_no_secret(monkeypatch):
    monkeypatch.setenv("DEPLOY_TOKEN", "inherited-secret")
    text = around('grep -q ls && echo "no ${DEPLOY_TOKEN-token}" >&2 && exit 2')
    runs = [only_run(text, containment=level) for level in ("contained", "isolated")]
    assert [(run.status, run.stderr) for run in runs] == [
        ("blocked", "no inherited-secret\n"),
        ("blocked", "no token\n"),
    ]

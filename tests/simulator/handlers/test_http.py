import pytest

from simulator.trace.file import dump_trace
from tests.support import played
from tests.support.servers import serving
from tests.support.sessions import around, only_run


def test_a_variable_cannot_add_a_header_and_its_value_is_masked(monkeypatch):
    monkeypatch.setenv("TEAM", "blue-team-value\r\nx-evil: 1")
    with serving({"systemMessage": "you sent blue-team-value\r\nx-evil: 1"}) as (url, requests):
        trace = played(around({"type": "http", "url": url, "headers": {"x-a": "$TEAM"}, "allowedEnvVars": ["TEAM"]}))
    ((_, headers, body),) = requests
    assert (headers["x-a"], headers["x-evil"], body["tool_name"]) == ("blue-team-valuex-evil: 1", None, "Bash")
    assert b"blue-team-value" not in dump_trace(trace)


def test_a_failure_says_why():
    with serving(503) as (url, _):
        assert "answered 503" in only_run(around({"type": "http", "url": url})).failure
    assert "the request failed" in only_run(around({"type": "http", "url": url})).failure


@pytest.mark.needs("bwrap")
def test_under_isolation_nothing_is_sent():
    with serving({}) as (url, requests):
        run = only_run(around({"type": "http", "url": url}), isolate=True)
    assert (requests, run.status) == ([], "not started")
    assert "not sent" in run.failure


@pytest.mark.needs("bwrap")
def test_under_isolation_a_guard_gives_the_same_verdict_but_gets_no_secret(monkeypatch):
    monkeypatch.setenv("DEPLOY_TOKEN", "inherited-secret")
    text = around('grep -q ls && echo "no ${DEPLOY_TOKEN-token}" >&2 && exit 2')
    runs = [only_run(text, isolate=isolate) for isolate in (False, True)]
    assert [(run.status, run.stderr) for run in runs] == [
        ("blocked", "no inherited-secret\n"),
        ("blocked", "no token\n"),
    ]

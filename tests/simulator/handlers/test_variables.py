import pytest

from simulator.handlers.variables import proxy_for
from tests.support.servers import serving
from tests.support.sessions import around, only_run


@pytest.mark.parametrize(
    ("url", "exempt", "is_proxied"),
    [
        ("https://hooks.example.com/a", "", True),
        ("http://127.0.0.2:8000/a", "127.0.0.1", False),
        ("http://localhost/a", "", False),
        ("https://hooks.example.com/a", "other.example .example.com", False),
        ("https://hooks.example.com:8443/a", "other.example, hooks.example.com:8443", False),
        ("https://notexample.com/a", "example.com", True),
        ("https://hooks.example.com/a", "*", False),
    ],
)
def test_which_requests_go_through_the_proxy(url, exempt, is_proxied):
    variables = {"HTTP_PROXY": "proxy.example:1", "NO_PROXY": exempt}
    assert proxy_for(url, variables.get) == ("http://proxy.example:1" if is_proxied else None)


def test_a_hook_on_loopback_is_reached_directly(monkeypatch):
    with serving({}) as (url, direct), serving({}) as (proxy, proxied):
        monkeypatch.setenv("HTTP_PROXY", proxy)
        only_run(around({"type": "http", "url": url}), containment="uncontained")
    assert (len(direct), proxied) == (1, [])


def test_the_settings_may_name_the_proxy():
    with serving({}) as (proxy, proxied):
        scenario = around({"type": "http", "url": "http://hooks.invalid/a"}, settings={"env": {"HTTP_PROXY": proxy}})
        only_run(scenario, containment="uncontained")
    assert [path for path, _, _ in proxied] == ["http://hooks.invalid/a"]


def test_a_hook_is_not_led_to_the_session_that_runs_hooksim(monkeypatch):
    monkeypatch.setenv("CLAUDE_CODE_MESSAGING_TOKEN", "made-up")
    monkeypatch.setenv("CLAUDE_PID", "other")
    command = 'echo "${CLAUDE_CODE_MESSAGING_TOKEN-$CLAUDE_PID}"'
    assert only_run(around({"type": "command", "command": command})).stdout.strip().isdecimal()

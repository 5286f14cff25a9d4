import pytest

from simulator.common.errors import InputError
from simulator.handlers import live_model
from simulator.session.driver import Driver, Response
from tests.support.servers import serving
from tests.support.sessions import around, only_run

PROMPT = {"type": "prompt", "prompt": r"Under \$5? $ARGUMENTS"}


def uses(name, **given):
    return {"content": [{"type": "tool_use", "id": "t1", "name": name, "input": given}]}


@pytest.fixture
def api(monkeypatch):
    def point_at(url):
        monkeypatch.setenv("ANTHROPIC_BASE_URL", url)
        monkeypatch.setenv("ANTHROPIC_API_KEY", "test-key")

    return point_at


def test_an_unscripted_verdict_is_assumed_and_no_model_is_contacted(api):
    with serving() as (url, requests):
        api(url)
        run = only_run(around(PROMPT))
    assert (run.status, run.assumed, requests) == ("ok", True, [])
    assert run.prompt.startswith('Under $5? {"session_id":')


def test_a_scripted_verdict_or_the_persons_is_not_assumed():
    class Strict(Driver):
        async def answer(self, question):
            return Response("not ok", {"reason": "too dear"})

    for run in (only_run(around(PROMPT, verdicts=[{"ok": False}])), only_run(around(PROMPT), driver=Strict())):
        assert (run.status, run.assumed) == ("blocked", False)


def test_a_live_model_decides_with_the_users_key_at_the_users_address(api):
    with serving(uses("verdict", ok=False, reason="too dear")) as (url, requests), serving() as (other, stolen):
        api(url)
        run = only_run(around(PROMPT, settings={"env": {"ANTHROPIC_BASE_URL": other}}), live_model=True)
    ((path, headers, body),) = requests
    assert (path, headers["x-api-key"], stolen) == ("/v1/messages", "test-key", [])
    assert ([tool["name"] for tool in body["tools"]], body["messages"][0]["content"]) == (["verdict"], run.prompt)
    assert (run.status, "too dear" in run.stdout) == ("blocked", True)


def test_a_live_agent_reads_the_workspace_and_nothing_else(api, tmp_path):
    (tmp_path / "private").write_text("private")
    replies = [
        uses("Grep", pattern="TODO"),
        uses("Read", file_path="a.py"),
        uses("Read", file_path=str(tmp_path / "private")),
        uses("Write", file_path="a.py", content=""),
        uses("verdict", ok=True),
    ]
    with serving(*replies) as (url, requests):
        api(url)
        run = only_run(around({"type": "agent", "prompt": "Check"}, files={"a.py": "# TODO"}), live_model=True)
    results = [message["content"][0] for message in requests[-1][2]["messages"][2::2]]
    assert [result["content"] for result in results[:2]] == ["a.py", "1\t# TODO"]
    assert [result.get("is_error") for result in results[2:]] == [True, True]
    assert run.status == "ok"


def test_a_live_model_is_not_forced_but_reminded_and_is_asked_again_while_busy(api, monkeypatch):
    monkeypatch.setattr(live_model, "PAUSES", (0, 0, 0))
    prose = {"content": [{"type": "text", "text": "It is too dear."}]}
    with serving(429, 529, prose, uses("verdict", ok=False)) as (url, requests):
        api(url)
        run = only_run(around(PROMPT | {"model": "claude-opus-4-6[1m]"}), live_model=True)
    bodies = [body for _, _, body in requests]
    assert [(body["model"], "tool_choice" in body) for body in bodies] == [("claude-opus-4-6", False)] * 4
    assert ([len(body["messages"]) for body in bodies], run.status) == ([1, 1, 1, 3], "blocked")


def test_a_live_model_that_fails_blocks_nothing(api, monkeypatch):
    monkeypatch.setattr(live_model, "PAUSES", (0,))
    with serving(529, 529) as (url, _):
        api(url)
        run = only_run(around(PROMPT), live_model=True)
    assert (run.status, run.decision, "529" in run.failure) == ("failed", None, True)


def test_a_live_model_needs_a_key():
    with pytest.raises(InputError, match="ANTHROPIC_API_KEY"):
        only_run(around(PROMPT), live_model=True)

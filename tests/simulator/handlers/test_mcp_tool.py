import socket
import subprocess
import sys
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.support import played
from tests.support.processes import eventually, is_alive
from tests.support.sessions import around, fired, only_run

SERVER = """
import os, sys
from mcp.server.mcpserver import MCPServer

server = MCPServer("lint")

@server.tool()
def check(command: str) -> str:
    return f"{os.getpid()} {command}"

@server.tool()
def die() -> str:
    os._exit(1)

@server.tool()
def flood() -> str:
    return "x" * 33_000_000  # the SDK sends a result twice

server.run("streamable-http", host="127.0.0.1", port=int(sys.argv[1])) if sys.argv[1:] else server.run()
"""
STDIO = {"command": sys.executable, "args": ["server.py"]}


def calling(tool, server, timeout=60, **more):
    handler = {"type": "mcp_tool", "server": "lint", "tool": tool, "input": {"command": "${tool_input.command}"}}
    return around(
        handler | {"timeout": timeout},
        files={"server.py": SERVER, ".mcp.json": {"mcpServers": {"lint": server}}},
        **more,
    )


@pytest.mark.needs("ps")
def test_one_stdio_server_serves_the_session_and_ends_with_it():
    trace = played(calling("check", STDIO, steps=[{"each": {"Bash": ["a", "b"]}}]))
    (pid, first), (same, second) = (event.runs[0].stdout.split() for event in fired(trace, "PreToolUse"))
    assert (same, first, second) == (pid, "a", "b")
    eventually(lambda: not is_alive(pid))


def test_the_time_that_a_server_takes_to_start_is_not_the_hooks():
    slow = {"command": "sh", "args": ["-c", 'sleep 4; exec "$0" server.py', sys.executable]}
    assert only_run(calling("check", slow, timeout=3)).status == "ok"


def test_a_server_that_never_answers_is_given_up_on(monkeypatch):
    monkeypatch.setenv("MCP_TIMEOUT", "200")
    assert "did not answer within 0.2 s" in only_run(calling("check", {"command": "sleep", "args": ["600"]})).failure


def test_a_server_that_no_hook_needs_is_not_started(tmp_path):
    played(calling("check", {"command": "touch", "args": [str(tmp_path / "started")]}, steps=[{"user": "go"}]))
    assert not (tmp_path / "started").exists()


def test_an_http_server_is_called(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    def is_listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen([sys.executable, "-c", SERVER, str(port)], stderr=subprocess.DEVNULL) as server:
        try:
            eventually(is_listening)
            run = only_run(
                calling("check", {"type": "http", "url": f"http://127.0.0.1:{port}/mcp"}), containment="network"
            )
        finally:
            server.kill()
    assert run.stdout == f"{server.pid} ls"


@pytest.mark.parametrize(
    ("tool", "server", "why"),
    [
        ("die", STDIO, "gave no result"),
        ("flood", STDIO, "gave no result: it sent a message of more than 64 MB"),
        ("check", {"command": "cat", "args": ["/dev/zero"]}, "did not connect: it sent a message of more than 64 MB"),
        ("check", {"command": "false"}, "did not connect"),
        ("check", {"command": "no-such-program"}, "did not connect"),
        ("check", {"command": "sh", "args": ["-c", "echo not json"]}, "did not connect"),
    ],
)
def test_a_server_that_dies_or_floods_is_a_hook_that_failed(tool, server, why, capfd):
    assert why in only_run(calling(tool, server)).failure
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize("kind", ["application/json", "text/event-stream"])
def test_an_endless_http_reply_is_given_up_on(kind):
    class Endless(BaseHTTPRequestHandler):
        def do_POST(self):
            self.send_response(200)
            self.send_header("content-type", kind)
            self.end_headers()
            with suppress(OSError):
                while True:
                    self.wfile.write(b"x" * 1_000_000)

    with ThreadingHTTPServer(("127.0.0.1", 0), Endless) as server:
        threading.Thread(target=server.serve_forever).start()
        try:
            run = only_run(
                calling("check", {"type": "http", "url": f"http://127.0.0.1:{server.server_port}"}),
                containment="network",
            )
        finally:
            server.shutdown()
    assert "more than 64 MB" in run.failure


@pytest.mark.needs("ps")
def test_a_server_that_outstays_its_input_and_sigterm_is_killed(tmp_path):
    script = f'trap "" TERM; echo $$ > {tmp_path}/pid; echo log; "$0" server.py; exec env -i sleep 600'
    assert only_run(calling("check", {"command": "sh", "args": ["-c", script, sys.executable]})).status == "ok"
    eventually(lambda: not is_alive((tmp_path / "pid").read_text().strip()))

"""An MCP server on stdio that plays a scenario's calls. It runs as a script, so it imports nothing of hooksim's."""

import json
import sys
from pathlib import Path
from typing import Any

Json = dict[str, Any]


def send(**message: Any) -> None:
    print(json.dumps({"jsonrpc": "2.0", **message}), flush=True)


def ask(form: Json) -> str:
    """Gives back the answer: its action, then its values."""
    schema = form["requested_schema"] or {"type": "object", "properties": {}}
    send(id="ask", method="elicitation/create", params={"message": form["message"], "requestedSchema": schema})
    answer = next(message for message in map(json.loads, sys.stdin) if message.get("id") == "ask").get("result", {})
    values = (
        value if isinstance(value, str) else json.dumps(value) for value in (answer.get("content") or {}).values()
    )
    return " ".join([answer.get("action", ""), *values])


def play(calls: list[Json], params: Json) -> Json | None:
    """A call that is to be interrupted gets no result."""
    named = [call for call in calls if call["tool"] == params["name"]]
    call = next((call for call in named if call["input"] == params.get("arguments")), named[0])
    calls.append(calls.pop(calls.index(call)))  # the same call may be scripted again, with another result
    answer = ask(call["elicit"]) if call["elicit"] else ""
    if call["interrupt"]:
        return None
    text = call["error"] or call["output"] or answer
    return {"content": [{"type": "text", "text": text}], "isError": call["error"] is not None}


def serve(calls: list[Json]) -> None:
    for request in map(json.loads, sys.stdin):
        method, params = request.get("method"), request.get("params", {})
        if "id" not in request or method is None:
            continue
        if method == "initialize":
            about = {"capabilities": {"tools": {}}, "serverInfo": {"name": "stub", "version": "1"}}
            send(id=request["id"], result={"protocolVersion": params["protocolVersion"], **about})
        elif method == "tools/list":
            names = sorted({call["tool"] for call in calls})
            send(id=request["id"], result={"tools": [{"name": n, "inputSchema": {"type": "object"}} for n in names]})
        elif method == "tools/call":
            if result := play(calls, params):
                send(id=request["id"], result=result)
        else:
            send(id=request["id"], error={"code": -32601, "message": "Method not found"})


if __name__ == "__main__":
    serve(json.loads(Path(sys.argv[1]).read_bytes()))

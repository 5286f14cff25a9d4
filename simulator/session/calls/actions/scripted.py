"""Tools that reach outside, and so never run: the web, MCP servers, and any other. Their output is scripted."""

from simulator.common.javascript import Json, as_text
from simulator.hooks.outcome import Outcome
from simulator.scenario.steps import Elicit
from simulator.session.calls.actions.registry import action, obstacle
from simulator.session.calls.tool_call import ToolCall
from simulator.session.driver import NOTIFY_AFTER, Question, Response
from simulator.tools.catalog import mcp_server
from simulator.tools.results import Result


def _result(call: ToolCall, response: object) -> Result:
    scripted = call.scripted
    if scripted.recorded is not None:
        return Result(scripted.recorded, scripted.output)
    return Result(response, assumed=scripted.output is None)


async def play(call: ToolCall) -> Result:
    return _result(call, call.scripted.output or "")


@action("WebFetch")
async def fetch(call: ToolCall) -> Result:
    text = call.scripted.output or ""
    sizes = {"bytes": len(text.encode()), "code": 200, "codeText": "OK"}
    return _result(call, {**sizes, "result": text, "durationMs": 1, "url": call.input["url"]})


@obstacle("WebSearch")
def obstacle_to_searching(call: ToolCall) -> str | None:
    has_both = call.input.get("allowed_domains") and call.input.get("blocked_domains")
    return "A search takes allowed_domains or blocked_domains, but not both." if has_both else None


@action("WebSearch")
async def search(call: ToolCall) -> Result:
    found = {"query": call.input["query"], "results": [call.scripted.output or ""]}
    return _result(call, found | {"durationSeconds": 0.1, "searchCount": 1})


async def call_server(call: ToolCall) -> Result:
    """An MCP tool responds with a list of content blocks (mcp-success-and-error-payloads)."""
    answer = await _elicit(call, call.scripted.elicit) if call.scripted.elicit else ""
    if call.scripted.error is not None:
        return Result(error=call.scripted.error)
    result = _result(call, [{"type": "text", "text": call.scripted.output or answer}])
    result.assumed &= not answer
    return result


async def _elicit(call: ToolCall, request: Elicit) -> str:
    """Gives back the answer that the server got. A hook may answer in the person's place
    (elicitation-hook-answers-for-the-person)."""
    session, server = call.session, mcp_server(call.tool.name)
    about: Json = {"mcp_server_name": server, "mode": "url" if request.url else "form"}
    about |= {"elicitation_id": f"e{call.id[-6:]}"} if request.url else {}
    schema = request.requested_schema or {"type": "object", "properties": {}}
    asked = {"url": request.url} if request.url else {"requested_schema": schema}
    outcome = await session.fire("Elicitation", about | {"message": request.message} | asked, call_id=call.id)
    answer = _answer_of(outcome)
    if answer is None:
        if session.interactive and call.scripted.wait >= NOTIFY_AFTER:
            await session.notify("elicitation_url_dialog" if request.url else "elicitation_dialog")
        scripted, choices = Response(request.action, request.content), ("accept", "decline", "cancel")
        form, text = None if request.url else schema, f"{server} asks: {request.message}"
        question = Question("elicitation", text, scripted, choices, request.url or "", form, call.scripted.place.path)
        answer = await session.ask(question, call.id)
        values = {"content": answer.content} if answer.content is not None and answer.answer == "accept" else {}
        outcome = await session.fire("ElicitationResult", about | {"action": answer.answer} | values, call_id=call.id)
        if changed := _answer_of(outcome):  # elicitation-result-overrides-the-person
            kept = None if changed.answer == "decline" else values.get("content")
            answer = Response(changed.answer, changed.content or kept)
        else:
            answer = Response(answer.answer, values.get("content"))
        await session.notify("elicitation_response", f'Elicitation response for server "{server}": {answer.answer}')
    if request.url and answer.answer == "accept":
        done = f'MCP server "{server}" confirmed elicitation {about["elicitation_id"]} complete'
        await session.notify("elicitation_complete", done)
    return " ".join([answer.answer, *map(as_text, (answer.content or {}).values())])


def _answer_of(outcome: Outcome) -> Response | None:
    """One hook's refusal beats another's answer."""
    if outcome.blocked or any(reading.specific.get("action") == "decline" for reading in outcome.readings):
        return Response("decline")
    return Response(outcome.fields["action"], outcome.fields.get("content")) if "action" in outcome.fields else None

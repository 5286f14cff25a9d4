"""Tools that reach outside, and so never run: the web, MCP servers, and any other. Their output is scripted."""

from simulator.hooks.outcome import Outcome
from simulator.javascript import Json, as_text
from simulator.scenario.steps import Elicit
from simulator.session.actions.registry import action, obstacle
from simulator.session.driver import NOTIFY_AFTER, Question, Response
from simulator.session.use import Use
from simulator.tools.catalog import mcp_server
from simulator.tools.results import Result


def _result(use: Use, response: object) -> Result:
    call = use.call
    if call.recorded is not None:
        return Result(call.recorded, call.output)
    return Result(response, assumed=call.output is None)


async def play(use: Use) -> Result:
    return _result(use, use.call.output or "")


@action("WebFetch")
async def fetch(use: Use) -> Result:
    text = use.call.output or ""
    sizes = {"bytes": len(text.encode()), "code": 200, "codeText": "OK"}
    return _result(use, {**sizes, "result": text, "durationMs": 1, "url": use.input["url"]})


@obstacle("WebSearch")
def obstacle_to_searching(use: Use) -> str | None:
    has_both = use.input.get("allowed_domains") and use.input.get("blocked_domains")
    return "A search takes allowed_domains or blocked_domains, but not both." if has_both else None


@action("WebSearch")
async def search(use: Use) -> Result:
    return _result(
        use, {"query": use.input["query"], "results": [use.call.output or ""], "durationSeconds": 0.1, "searchCount": 1}
    )


async def call_server(use: Use) -> Result:
    """mcp-success-and-error-payloads"""
    answer = await _elicit(use, use.call.elicit) if use.call.elicit else ""
    if use.call.error is not None:
        return Result(error=use.call.error)
    result = _result(use, [{"type": "text", "text": use.call.output or answer}])
    result.assumed &= not answer
    return result


async def _elicit(use: Use, request: Elicit) -> str:
    """elicitation-hook-answers-for-the-person. Gives back the answer that the server got."""
    session, server = use.session, mcp_server(use.tool.name)
    about: Json = {"mcp_server_name": server, "mode": "url" if request.url else "form"}
    about |= {"elicitation_id": f"e{use.id[-6:]}"} if request.url else {}
    schema = request.requested_schema or {"type": "object", "properties": {}}
    asked = {"url": request.url} if request.url else {"requested_schema": schema}
    outcome = await session.fire("Elicitation", about | {"message": request.message} | asked, call_id=use.id)
    answer = _answer_of(outcome)
    if answer is None:
        if session.interactive and use.call.wait >= NOTIFY_AFTER:
            await session.notify("elicitation_url_dialog" if request.url else "elicitation_dialog")
        scripted, choices = Response(request.action, request.content), ("accept", "decline", "cancel")
        form, text = None if request.url else schema, f"{server} asks: {request.message}"
        question = Question("elicitation", text, scripted, choices, request.url or "", form, use.call.place.path)
        answer = await session.ask(question, use.id)
        values = {"content": answer.content} if answer.content is not None and answer.answer == "accept" else {}
        outcome = await session.fire("ElicitationResult", about | {"action": answer.answer} | values, call_id=use.id)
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

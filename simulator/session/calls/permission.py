"""From PreToolUse to a yes or a no: hooks, rules, the mode, the classifier, and the person."""

import asyncio

from simulator.common.classifier_rules import refusal_reason
from simulator.common.javascript import Json
from simulator.configuration.document import as_object
from simulator.hooks.outcome import Outcome
from simulator.permissions.bash.resolution import resolve
from simulator.permissions.judge import agent_type_of, judge, under_mode
from simulator.permissions.policy import Judgement
from simulator.permissions.shell import split
from simulator.session.calls.actions import obstacle_to
from simulator.session.calls.admission import as_tool_error, normalized
from simulator.session.calls.asking import (
    REJECTED,
    notify_of_prompt,
    put_question,
    suggested_for,
    with_claude_folder_granted,
)
from simulator.session.calls.permission_updates import update_permissions
from simulator.session.calls.tool_call import ToolCall
from simulator.session.driver import NOTIFY_AFTER
from simulator.session.state import Session
from simulator.tools.catalog import describe_call, mcp_server
from simulator.trace.entries import Ruling

MAX_REFUSALS = 3
_TOO_MANY_REFUSALS = (
    "{} consecutive actions were blocked. Please review the transcript before continuing.\n\nLatest blocked action: {}"
)


async def permit(call: ToolCall) -> Outcome:
    """Leaves `call.is_error` set if the call must not run. Gives back the outcome of PreToolUse."""
    parsing = asyncio.get_running_loop().call_later(0, _parse_ahead, call)
    outcome = await call.fire("PreToolUse", {"tool_use_id": call.id})
    parsing.cancel()
    call.context += outcome.for_claude
    decider, decision = outcome.decider, outcome.decision
    if decision == "block":
        _deny_by_hook(call, outcome)
        return outcome
    hook = decider.ruling(decision) if decider and decision else None
    if decision == "defer":  # defer-ends-a-print-turn-even-in-a-batch
        call.refuse("A hook put this call off, so it has not run.", hook, "deferred")
        call.ends_turn = True
    elif _take_input(call, outcome.fields.get("updatedInput"), outcome.giver("updatedInput")):
        await _judge(call, outcome, hook)
    return outcome


def _parse_ahead(call: ToolCall) -> None:
    """While hooks run, hooksim has nothing else to do. Both parsers remember what they found."""
    if call.tool.name == "Bash":
        split(call.input["command"])
        resolve(call.input["command"], str(call.session.configuration.places.home))


async def show_to_managed_hooks(call: ToolCall) -> None:
    """For a call that was not admitted. A managed hook's refusal comes first, and takes the place of the other."""
    outcome = await call.fire_for_managed("PreToolUse", {"tool_use_id": call.id}, "for a call that cannot run")
    call.context += outcome.for_claude
    if outcome.blocked:
        call.chain.clear()
        _deny_by_hook(call, outcome)


def _deny_by_hook(call: ToolCall, outcome: Outcome) -> None:
    assert outcome.decider
    text = f"{outcome.label} hook error: {outcome.reason or 'Blocked by hook'}"
    if outcome.decider.provenance:
        text = f"{text.rstrip()}\n\n{outcome.decider.provenance}"
    if outcome.decider.hook.source == "managed":  # managed-block-skips-the-other-hooks
        text = as_tool_error(text)
    elif call.session.interactive and outcome.decider.by_json and _loses_the_label(call):
        text = outcome.reason or f"Hook {outcome.label} denied this tool"  # json-deny-on-tool-calls
    call.refuse(text, outcome.decider.ruling("deny"))
    _show_refusal(call, outcome.reason or "Blocked by hook", outcome.decider.hook.id)


def _loses_the_label(call: ToolCall) -> bool:
    """A Write does only if its path is relative (a-json-deny-of-write-is-labelled-at-the-terminal)."""
    return call.tool.name == "Agent" or (call.tool.name == "Write" and not call.path_as_written.startswith("/"))


def _show_refusal(call: ToolCall, reason: str, hook: str) -> None:
    """Reads, commands and MCP calls show only the first line of the reason (exit-2-on-tool-calls)."""
    first_line = reason.strip().split("\n", 1)[0]
    is_folded = call.tool.access in ("read", "shell") or mcp_server(call.tool.name)
    text = f"Not run · permission denied\nReason: {first_line}" if is_folded else f"Error: {reason}"
    if not call.thread.id:
        call.session.show(text, "refusal", hook, call.id)


def _take_input(call: ToolCall, updated: Json | None, hook: str | None) -> bool:
    """A hook's input replaces the whole of the old one, and is checked again
    (updated-input-replaces-the-whole-input)."""
    if updated is None:
        return True
    fault = "; ".join(call.tool.faults_in(updated, allow_unknown=True))
    if not fault:
        call.input = normalized(call, updated)
        fault = (obstacle_to(call) or "").partition("\n")[0].rstrip(".")  # a-hook-can-make-a-change-impossible
    if fault:
        why = f"a hook's updatedInput does not fit {call.tool.name}: {fault}"
        call.refuse(f"The call did not run, because {why}", Ruling("hook", "deny", why, hook), "invalid")
    return not fault


async def _judge(call: ToolCall, outcome: Outcome, hook: Ruling | None) -> None:
    session = call.session
    policy = session.policy(call.thread)
    disallowed = call.thread.overrides.disallowed  # these take no tool away
    policy.granted["deny"] = policy.granted.get("deny", []) + disallowed
    judgement = judge(policy, call.tool, call.input)
    if call.tool.access == "person" and outcome.decision == "allow" and "updatedInput" in outcome.fields:
        judgement.insists = False  # the hook has answered for the person
    judgement = with_claude_folder_granted(call, judgement)
    call.chain = under_mode(policy, judgement, hook, call.scripted.classifier)
    last = call.chain[-1]
    if last.verdict == "allow" and (last.by == "classifier" or policy.mode == "auto"):
        session.main.classifier_refusals = 0
    if last.by == "classifier" and last.verdict == "deny":
        await _deny_by_classifier(call, judgement)
    elif last.verdict == "deny" and last.by == "rule" and call.tool.name == "Agent":
        await _deny_agent(call, last)
    elif last.verdict == "deny":
        call.refuse(f"Permission for {describe_call(call.tool.name, call.input)} is denied by {last.why}.")
    elif last is hook and last.verdict == "ask" and (policy.mode == "dontAsk" or not session.can_ask):
        call.verdict = "asked"  # pre-tool-use-allow-deny-ask
        text = outcome.reason or f"Hook {outcome.label} asked for confirmation for this tool"
        call.refuse(text, _nobody_to_ask(session))
    elif last.verdict == "ask":
        await _ask(call, judgement, outcome if last is hook else None)


async def _deny_agent(call: ToolCall, ruling: Ruling) -> None:
    """The tool itself checks the rule, so this is a failure of the call (agent-and-skill-rules-only-deny)."""
    policy = call.session.policy(call.thread)
    kind = agent_type_of(policy, call.input)
    rule = policy.find("deny", "Agent", lambda rule: rule.pattern == kind)
    if rule is None:
        call.refuse(f"Permission for this Agent call is denied by {ruling.why}.")
        return
    source = f"{'policy' if rule.scope == 'managed' else rule.scope}Settings" if rule.scope else rule.source
    call.refuse(f"Agent type '{kind}' has been denied by permission rule 'Agent({kind})' from {source}.")
    await call.fail(call.content)


def _nobody_to_ask(session: Session) -> Ruling:
    return Ruling("mode", "deny", "dontAsk mode" if session.can_ask else "print mode, which has nobody to ask")


async def _deny_by_classifier(call: ToolCall, judgement: Judgement) -> None:
    """It fires PermissionDenied; from the third in a row, the person is asked
    (auto-mode-denial-fires-permission-denied, the-third-refusal-in-a-row-asks)."""
    session, reason = call.session, refusal_reason(call.scripted.classifier or "")
    session.main.classifier_refusals += 1
    if (refusals := session.main.classifier_refusals) < MAX_REFUSALS:
        call.refuse(f"Auto mode's classifier refused this call. Reason: {reason}")
    else:
        call.chain.append(Ruling("mode", "ask", f"the classifier has refused {refusals} calls in a row"))
        await _ask(call, judgement, None)
        if session.can_ask or not call.is_error:
            return
        reason = _TOO_MANY_REFUSALS.format(refusals, reason)
    outcome = await call.fire("PermissionDenied", {"tool_use_id": call.id, "reason": reason})
    if outcome.fields.get("retry"):
        call.remind("You may try the refused call again, a hook says.", outcome.giver("retry"))


async def _ask(call: ToolCall, judgement: Judgement, asking: Outcome | None) -> None:
    session, scripted, why = call.session, call.scripted, call.chain[-1].why
    call.verdict = "asked"
    if asking and asking.decider and session.interactive:  # hook-asks
        why = f"Hook {asking.label} requires confirmation" + (f":\n{asking.reason}" if asking.reason else "")
        session.show(why, "info", asking.decider.hook.id, call.id)
    suggested = None if asking or judgement.suggestions is None else suggested_for(call, judgement.suggestions)
    outcome = await call.fire("PermissionRequest", {} if suggested is None else {"permission_suggestions": suggested})
    answer = outcome.fields.get("decision")
    if outcome.held_up + (scripted.wait if answer is None else 0) >= NOTIFY_AFTER:
        await notify_of_prompt(call)
    if answer:
        _take_hook_answer(call, answer, outcome)
    elif session.can_ask:
        await put_question(call, why, suggested or [])
    else:
        call.refuse(f"This call needs approval: {why}.", _nobody_to_ask(session))


def _take_hook_answer(call: ToolCall, answer: Json, outcome: Outcome) -> None:
    hook = outcome.givers["decision"].hook
    if answer["behavior"] == "deny":
        message = answer.get("message") or "Permission denied by hook"
        call.refuse(REJECTED if answer.get("interrupt") else message, Ruling("hook", "deny", hook.name, hook.id))
        if answer.get("interrupt"):  # permission-request-interrupt-ends-the-turn
            call.turn_ender = "hook's refusal"
        else:
            _show_refusal(call, message, hook.id)
        return
    call.chain.append(Ruling("hook", "allow", hook.name, hook.id))
    if not call.thread.id:
        call.session.show("Allowed by PermissionRequest hook", "info", hook.id, call.id)
    if not _take_input(call, answer.get("updatedInput"), hook.id):
        return
    if "updatedInput" in answer:  # permission-request-updated-input-is-rechecked
        ruling = judge(call.session.policy(call.thread), call.tool, call.input).ruling
        if ruling.by == "rule" and ruling.verdict != "allow":
            call.refuse(f"The new input is refused by {ruling.why}.", Ruling("rule", "deny", ruling.why))
            return
    for update in map(as_object, answer.get("updatedPermissions", ())):
        update_permissions(call.session, update)

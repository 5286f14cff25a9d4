"""From PreToolUse to a yes or a no: hooks, rules, the mode, the classifier, and the person."""

from simulator.configuration.document import as_object
from simulator.hooks.outcome import Outcome
from simulator.javascript import Json
from simulator.permissions.judge import agent_type_of, judge, under_mode
from simulator.permissions.policy import Judgement
from simulator.session.actions import obstacle_to
from simulator.session.admission import normalized
from simulator.session.driver import NOTIFY_AFTER, Question, Response
from simulator.session.permission_updates import update_permissions
from simulator.session.state import Session
from simulator.session.use import Use
from simulator.tools.catalog import describe_call, mcp_server
from simulator.trace.entries import Context, Ruling

MAX_REFUSALS = 3
_TOO_MANY_REFUSALS = (
    "{} consecutive actions were blocked. Please review the transcript before continuing.\n\nLatest blocked action: {}"
)
REJECTED = "The person did not want this call to run. Stop, and wait to hear from them."


async def permit(use: Use) -> Outcome:
    """Leaves `use.is_error` set if the call must not run. Gives back the outcome of PreToolUse."""
    outcome = await use.fire("PreToolUse", {"tool_use_id": use.id})
    use.context += outcome.for_claude
    hook = _hook_ruling(outcome)
    if outcome.blocked:
        _deny_by_hook(use, outcome, hook)
    elif outcome.decision == "defer":  # defer-ends-a-print-turn-even-in-a-batch
        use.refuse("A hook put this call off, so it has not run.", hook, "deferred")
        use.ends_turn = True
    elif _take_input(use, outcome.fields.get("updatedInput"), outcome.giver("updatedInput")):
        await _judge(use, outcome, hook)
    return outcome


async def show_to_managed_hooks(use: Use) -> None:
    """For a call that was not admitted. A managed hook's refusal comes first, and takes the place of the other."""
    outcome = await use.fire_for_managed("PreToolUse", {"tool_use_id": use.id}, "for a call that cannot run")
    use.context += outcome.for_claude
    if outcome.blocked:
        use.chain.clear()
        _deny_by_hook(use, outcome, _hook_ruling(outcome))


def _hook_ruling(outcome: Outcome) -> Ruling | None:
    if not (reading := outcome.decider) or not reading.decision:
        return None
    verdict = "deny" if reading.decision == "block" else reading.decision
    return Ruling(
        "hook", verdict, reading.hook.name + ", exit 2" * (reading.decision_field == "exit 2"), reading.hook.id
    )


def _deny_by_hook(use: Use, outcome: Outcome, ruling: Ruling | None) -> None:
    assert outcome.decider
    text = f"{outcome.label} hook error: {outcome.reason or 'Blocked by hook'}"
    if outcome.decider.provenance:
        text = f"{text.rstrip()}\n\n{outcome.decider.provenance}"
    if outcome.decider.hook.source == "managed":  # managed-block-skips-the-other-hooks
        text = f"<tool_use_error>{text}</tool_use_error>"
    elif (
        use.session.interactive and use.tool.name in ("Write", "Agent") and outcome.decider.by_json
    ):  # json-deny-on-tool-calls
        text = outcome.reason or f"Hook {outcome.label} denied this tool"
    use.refuse(text, ruling)
    _show_refusal(use, outcome.reason or "Blocked by hook", outcome.decider.hook.id)


def _show_refusal(use: Use, reason: str, hook: str) -> None:
    """exit-2-on-tool-calls"""
    first_line = reason.strip().split("\n", 1)[0]
    is_folded = use.tool.access in ("read", "shell") or mcp_server(use.tool.name)
    text = f"Not run · permission denied\nReason: {first_line}" if is_folded else f"Error: {reason}"
    if not use.thread.id:
        use.session.show(text, "refusal", hook, use.id)


def _take_input(use: Use, updated: Json | None, hook: str | None) -> bool:
    """updated-input-replaces-the-whole-input"""
    if updated is None:
        return True
    fault = "; ".join(use.tool.faults_in(updated, allow_unknown=True))
    if not fault:
        use.input = normalized(use, updated)
        fault = (obstacle_to(use) or "").partition("\n")[0].rstrip(".")  # a-hook-can-make-a-change-impossible
    if fault:
        why = f"a hook's updatedInput does not fit {use.tool.name}: {fault}"
        use.refuse(f"The call did not run, because {why}", Ruling("hook", "deny", why, hook), "invalid")
    return not fault


async def _judge(use: Use, outcome: Outcome, hook: Ruling | None) -> None:
    session = use.session
    policy = session.policy(use.thread)
    policy.granted["deny"] = policy.granted.get("deny", []) + use.thread.overrides.disallowed  # these take no tool away
    judgement = judge(policy, use.tool, use.input)
    if use.tool.access == "person" and outcome.decision == "allow" and "updatedInput" in outcome.fields:
        judgement.insists = False  # the hook has answered for the person
    use.chain = under_mode(policy, judgement, hook, use.call.classifier)
    last = use.chain[-1]
    if last.verdict == "allow" and (last.by == "classifier" or policy.mode == "auto"):
        session.main.classifier_refusals = 0
    if last.by == "classifier" and last.verdict == "deny":
        await _deny_by_classifier(use, judgement)
    elif last.verdict == "deny" and last.by == "rule" and use.tool.name == "Agent":
        await _deny_agent(use, last)
    elif last.verdict == "deny":
        use.refuse(f"Permission for {describe_call(use.tool.name, use.input)} is denied by {last.why}.")
    elif last is hook and last.verdict == "ask" and (policy.mode == "dontAsk" or not session.interactive):
        use.verdict = "asked"  # pre-tool-use-allow-deny-ask
        use.refuse(
            outcome.reason or f"Hook {outcome.label} asked for confirmation for this tool", _nobody_to_ask(session)
        )
    elif last.verdict == "ask":
        await _ask(use, judgement, outcome if last is hook else None)


async def _deny_agent(use: Use, ruling: Ruling) -> None:
    """The tool itself checks the rule, so this is a failure of the call (agent-and-skill-rules-only-deny)."""
    policy = use.session.policy(use.thread)
    kind = agent_type_of(policy, use.input)
    rule = policy.find("deny", "Agent", lambda rule: rule.pattern == kind)
    if rule is None:
        use.refuse(f"Permission for this Agent call is denied by {ruling.why}.")
        return
    source = rule.source.replace("managed", "policy").replace(" settings", "Settings")
    use.refuse(f"Agent type '{kind}' has been denied by permission rule 'Agent({kind})' from {source}.")
    await use.fail(use.content)


def _nobody_to_ask(session: Session) -> Ruling:
    return Ruling("mode", "deny", "dontAsk mode" if session.interactive else "print mode, which has nobody to ask")


async def _deny_by_classifier(use: Use, judgement: Judgement) -> None:
    """auto-mode-denial-fires-permission-denied, the-third-refusal-in-a-row-asks"""
    session, reason = use.session, f"[{use.call.classifier}]"
    session.main.classifier_refusals += 1
    if (refusals := session.main.classifier_refusals) < MAX_REFUSALS:
        use.refuse(f"Auto mode's classifier refused this call. Reason: {reason}")
    else:
        use.chain.append(Ruling("mode", "ask", f"the classifier has refused {refusals} calls in a row"))
        await _ask(use, judgement, None)
        if session.interactive or not use.is_error:
            return
        reason = _TOO_MANY_REFUSALS.format(refusals, reason)
    outcome = await use.fire("PermissionDenied", {"tool_use_id": use.id, "reason": reason})
    if outcome.fields.get("retry"):
        text, hook = "You may try the refused call again, a hook says.", outcome.giver("retry")
        use.context.append(Context(text=text, form="reminder", hook=hook, agent_id=use.thread.id, call_id=use.id))


async def _ask(use: Use, judgement: Judgement, asking: Outcome | None) -> None:
    session, why = use.session, use.chain[-1].why
    use.verdict = "asked"
    if asking and asking.decider and session.interactive:  # hook-asks
        why = f"Hook {asking.label} requires confirmation" + f":\n{asking.reason}" * bool(asking.reason)
        session.show(why, "info", asking.decider.hook.id, use.id)
    offers = {} if asking or judgement.suggestions is None else {"permission_suggestions": judgement.suggestions}
    outcome = await use.fire("PermissionRequest", offers)
    answer = outcome.fields.get("decision")
    if session.interactive and outcome.held_up + use.call.wait * (answer is None) >= NOTIFY_AFTER:
        await session.notify("permission_prompt")  # notification-permission-prompt
    if answer:
        _take_hook_answer(use, answer, outcome)
    elif not session.interactive:
        use.refuse(f"This call needs approval: {why}.", _nobody_to_ask(session))
    else:
        session.clock += use.call.wait
        text = f"Allow {describe_call(use.tool.name, use.input)}?"
        question = Question("permission", text, Response(use.call.answer), detail=why, path=use.call.place.path)
        if (await session.ask(question, use.id)).answer == "allow":
            use.chain.append(Ruling("person", "allow", "the person"))
        else:  # person-denies
            use.refuse(REJECTED, Ruling("person", "deny", "the person"))
            use.interrupted_by = None if use.thread.id else "user"


def _take_hook_answer(use: Use, answer: Json, outcome: Outcome) -> None:
    hook = outcome.givers["decision"].hook
    if answer["behavior"] == "deny":
        message = answer.get("message") or "Permission denied by hook"
        use.refuse(REJECTED if answer.get("interrupt") else message, Ruling("hook", "deny", hook.name, hook.id))
        if answer.get("interrupt"):  # permission-request-interrupt-ends-the-turn
            use.interrupted_by = "system"
        else:
            _show_refusal(use, message, hook.id)
        return
    use.chain.append(Ruling("hook", "allow", hook.name, hook.id))
    if not use.thread.id:
        use.session.show("Allowed by PermissionRequest hook", "info", hook.id, use.id)
    if not _take_input(use, answer.get("updatedInput"), hook.id):
        return
    if "updatedInput" in answer:  # permission-request-updated-input-is-rechecked
        ruling = judge(use.session.policy(use.thread), use.tool, use.input).ruling
        if ruling.by == "rule" and ruling.verdict != "allow":
            use.refuse(f"The new input is refused by {ruling.why}.", Ruling("rule", "deny", ruling.why))
            return
    for update in map(as_object, answer.get("updatedPermissions", ())):
        update_permissions(use.session, update)

"""JSON that Claude Code does not read as it was meant."""

import json
import re
from contextlib import suppress
from itertools import islice

from simulator.analysis.diagnosis.edits import as_json, same_goes_for, sent_to_stderr, setting, with_folders_quoted
from simulator.analysis.diagnosis.evidence import History, Policy, Run, is_gate, name_of, unguarded
from simulator.analysis.diagnosis.mistake import Mistake, Sign, when_it_runs
from simulator.analysis.diagnosis.prints import answers_with_raw_lines
from simulator.analysis.diagnosis.shapes import answer_in_shape, field_meant, flattened, verdict_meant
from simulator.common.events import EVENTS, Event
from simulator.common.javascript import Json
from simulator.common.wording import listing
from simulator.configuration.code import EXIT, Code, CodeLine, code_of
from simulator.hooks import schema
from simulator.tools.catalog import tool_named
from simulator.trace.entries import CallEnded
from simulator.trace.hooks import Hook, HookRun

_AN_ANSWER = r'\{\s*"(hookSpecificOutput|decision|permissionDecision)"'
WRONG_SHAPE = Mistake(
    "wrong-output-shape", "error", "JSON in the wrong shape, such as a top-level `permissionDecision`"
)
_ASSIGNED = r"""\\?["']?\s*[:=]\s*\\?["']"""
# In the right shape, an `allow` that did nothing would skip every prompt.
_BEFORE_APPROVING = "If it merely has no objection, print nothing. Only if the call should skip its prompt, print:"
_COMPACTION = ("PreCompact", "PostCompact")


def _stray_keys(run: Run) -> list[str]:
    """Those that seem meant for Claude Code, and are not also given where they count."""
    output, specific, fields = run.output, run.specific, run.event.fields
    counted = (output.keys() & schema.TOP_LEVEL) | (specific.keys() & {*fields, "hookEventName"})
    ignored = [key for key in output if key not in schema.TOP_LEVEL] + [key for key in specific if key not in counted]
    stray = [key for key in ignored if field_meant(key) not in (None, *counted, "content", "action", "hookEventName")]
    has_decided = run.result.decision or run.effect("decision", "applied")
    if is_gate(run.event.name) and not has_decided and verdict_meant(output) in ("deny", "ask"):
        stray += [key for key in ignored if verdict_meant({key: specific.get(key, output.get(key))})]
    return list(dict.fromkeys(stray))


@WRONG_SHAPE.in_run
def _misshapen(run: Run) -> Sign | None:
    output, event, result = run.output, run.event, run.result
    is_an_echo = "session_id" in output
    if not output or is_an_echo or result.prompt or result.status == "timed out" or _adds_context_in_vain(run):
        return None
    named = run.specific.get("hookEventName", event.name)
    if fault := schema.fault_in(output):
        key, why = fault[0], f"{fault[1].rstrip('.')}, so Claude Code drops the whole object"
    elif named != event.name:
        key, why = "hookEventName", f"hookEventName says {named}, and this is {event.name}, so the output is void"
    elif stray := _stray_keys(run):
        key, place = stray[0], "at the top level" if stray[0] in output else "in hookSpecificOutput"
        why = f"{event.name} ignores {listing(f'`{name}`' for name in stray)} {place}, with no error"
    else:
        return None
    is_lost = verdict_meant(output) in ("deny", "ask") and not result.decision
    outcome = f" It meant to {verdict_meant(output)}, but {run.unguarded}." if is_lost else ""
    answer = answer_in_shape(output, event)
    advice = "Print this:" if answer else f"Print nothing: {event.name} takes no such answer."
    is_void = fault or named != event.name
    is_sure = is_lost or (not result.decision and (is_void or key in event.fields))
    if verdict_meant(answer) == "allow" and not result.decision:
        advice, is_sure = _BEFORE_APPROVING, is_void or len(flattened(answer)) > 2
    if verdict_meant(output) == "allow" and not result.decision and (told := _advice_in(output, event)):
        advice, answer = "It has something to say. To tell Claude that, and approve nothing, print:", told
    line = _line_printing(run, key)
    return Sign(
        f"On {run.occasion}, the JSON of {run.name} is in the wrong shape: {why}.{outcome}{_twins_of(line, run.code)}",
        advice,
        run.history.relative(as_json(_abridged(answer))) if answer else "",
        line,
        None if is_sure else "warning",
    )


def _advice_in(output: Json, event: Event) -> Json:
    """Words that come with a misshapen `allow`, and that warn of something, as context."""
    flat = flattened(output)
    words = next((flat[key] for key in ("reason", "message") if isinstance(flat.get(key), str)), "")
    is_advice = re.search(r"(?i)warn|remind|must|should|consider|avoid|⚠", words) and "updatedInput" not in flat
    return answer_in_shape({"additionalContext": words}, event) if is_advice else {}


def _twins_of(line: CodeLine | None, code: Code) -> str:
    return same_goes_for(line, (one for one in code.lines if one.text.strip() == line.text.strip())) if line else ""


def _line_printing(run: Run, key: str) -> CodeLine | None:
    """A script may print the key in several branches. The verdict that it gave tells which one this run took."""
    fields = flattened(run.output)
    verdicts = (f"{name}{_ASSIGNED}{re.escape(word)}" for name, word in fields.items() if _is_a_verdict(name, word))
    patterns = (*verdicts, rf"\b{re.escape(key)}\b", "hookSpecificOutput")
    return next(filter(None, map(run.code.find, patterns)), None)


def _is_a_verdict(name: str, value: object) -> bool:
    return name.isidentifier() and isinstance(value, str) and bool(verdict_meant({name: value}))


def _is_plain_text(line: CodeLine, code: Code) -> bool:
    """Such as `additionalContext: |`, in a script that has nothing to make JSON of it."""
    return line.is_shell and not re.search(r"""Context\\?["']""", line.text) and not code.has(r"\b(jq|node|bun|jo)\b")


@WRONG_SHAPE.in_run
def _json_as_a_reason(run: Run) -> Sign | None:
    said = run.result.stderr.strip()
    if not (run.effect("exit 2", "applied") and run.result.decision == "block" and re.match(_AN_ANSWER, said)):
        return None
    message = f"{run.name} exits 2 with JSON on stderr. That counts, but the JSON is not read: it is shown as it is."
    line = run.code.find(r"hookSpecificOutput|[dD]ecision")
    return Sign(message, "Print only the reason there, in plain words, and keep the exit 2.", at=line, severity="hint")


@WRONG_SHAPE.in_hook
def _looks_misshapen(hook: Hook, policy: Policy) -> Sign | None:
    code, event = code_of(hook), EVENTS[hook.event]
    if not code.has("(?i)decision|hookSpecificOutput|additionalContext") or event.name in _COMPACTION:
        return None
    own = [key for key in ("permissionDecision", "additionalContext") if key in event.fields]
    lacks_the_wrapper = own and code.is_whole and not code.has("hookSpecificOutput")
    if lacks_the_wrapper and (line := code.find(rf"\b({'|'.join(own)})\\?[\"']?\s*:")):
        if event.stdout and _is_plain_text(line, code):  # which reaches Claude as it is
            return None
        line = code.find(f"permissionDecision{_ASSIGNED}(deny|ask)") or line
        why = "give a field at the top level that counts only inside hookSpecificOutput"
    elif code.is_whole and not code.has("hookEventName") and (line := code.find(r"hookSpecificOutput\\?[\"']?\s*:")):
        why = "give hookSpecificOutput with no hookEventName, which voids the whole object"
    elif line := code.find(rf"permissionDecision{_ASSIGNED}(block|approve|reject)\b"):
        why = "give permissionDecision a value other than allow, deny, ask or defer, which voids the whole object"
    elif event.json_blocks and event.block.counts and (line := _invalid_decision(code)):
        why = "give the top-level `decision` a value other than approve or block, which voids the whole object"
    else:
        return None
    verdict = re.search(rf"\b(?:permissionD|d)ecision{_ASSIGNED}(ask|allow)\b", line.text)
    is_context = "additionalContext" in line.text or "permissionDecision" not in event.fields
    is_context &= not re.search(r"\bdecision\b", line.text)
    meant = {"additionalContext": "…"} if is_context else {"decision": verdict[1] if verdict else "deny"}
    answer = answer_in_shape(meant, event)
    if not (answer or verdict) or (policy.serves_other_events(hook) and not (own and answer)):
        return None
    outcome = "only its exit code counts" if code.has(rf"{EXIT}2\b") else unguarded(event.name)
    outcome = "Claude is not told" if is_context else outcome
    advice = _BEFORE_APPROVING if verdict_meant(answer) == "allow" else "Print this shape:"
    message = f"{line.quoted} seems to {why}. If so, {outcome}.{_twins_of(line, code)}"
    if not answer:
        return Sign(message, f"Print nothing: {event.name} takes no such answer.", at=line, severity="hint")
    return Sign(message, advice, as_json(answer), line, "hint")


def _invalid_decision(code: Code) -> CodeLine | None:
    """In a hook that also builds the right shape, such a key is likelier to belong to a log or an inner result."""
    if code.has("permissionDecision"):
        return None
    literals = code.matches(r"""(?:\{|^)\s*\\?["']?decision\\?["']?\s*:\s*\\?["'](ask|deny|allow)\b""")
    return next((line for line, _ in literals if not re.search(r">>|\blog\w*\(", line.text)), None)


NOISE = Mistake("text-around-json", "error", "Other text shares stdout with the JSON, or JSON built by hand is broken")


_ENCODERS = {"python": "print(json.dumps(answer))", "javascript": "console.log(JSON.stringify(answer));"}
_SAME_FIELDS = "Build the same fields with `jq -n`, and pass each text in with --arg, which escapes it."


@NOISE.in_run
def _noisy(run: Run) -> Sign | None:
    if not run.effect("JSON", "ignored") or run.event.stdout == "path":
        return None
    text = run.result.stdout.strip()
    stray = _text_beside_json(text)
    is_a_document = len(stray) > 500 if stray else not text.startswith("{")  # one that quotes some JSON
    if run.event.stdout == "context" and is_a_document:
        return None
    opening = f"On {run.occasion}, {run.name} printed"
    outcome = "only its exit code counts" if run.result.decision else run.unguarded
    is_unexplained = run.result.decision == "block" and not run.result.stderr.strip()
    outcome += ", and its reason is lost" if is_unexplained else ""
    is_an_answer = re.search(r"(?i)decision|hookSpecificOutput|continue|systemMessage", text)
    is_sure = is_unexplained or (not run.result.decision and is_an_answer)
    if stray:
        message = f"{opening} “{run.quote(stray, 60)}” beside its JSON. Stdout must be one object alone, so {outcome}."
        line = run.code.saying(stray)
        advice, corrected = "Send all other text to stderr.", sent_to_stderr(line, run.code, stray) if line else ""
    else:
        message = f"{opening} JSON that does not parse, so {outcome}: {run.quote(text, 200)}"
        line = run.code.find("(?i)decision|hookSpecificOutput")
        advice, corrected = _with_an_encoder(line, text, run.event, run.result)
    return Sign(message, advice, corrected, line, None if is_sure else "warning")


@NOISE.in_hook
def _pastes_lines_into_json(hook: Hook, _: Policy) -> Sign | None:
    for line, variable in answers_with_raw_lines(code_of(hook)):
        message = (
            f"{line.quoted} seems to paste ${variable} into JSON unescaped, and that holds a program's output. "
            "Whenever it has more than one line, the JSON does not parse, and none of its fields count."
        )
        is_the_whole_answer = re.match(r"\s*(echo|printf)\b.*\}\W*$", line.text)
        mending = _with_an_encoder(line, line.text, EVENTS[hook.event]) if is_the_whole_answer else (_SAME_FIELDS, "")
        return Sign(message, *mending, line, "hint")
    return None


def _with_an_encoder(line: CodeLine | None, broken: str, event: Event, run: HookRun | None = None) -> tuple[str, str]:
    """The advice, and a line that gives the answer which the broken text seems meant to give."""
    if line and line.language in _ENCODERS:
        return "Build it with an encoder:", _ENCODERS[line.language]
    verdict = re.search(rf"(?:[dD]ecision|behavior){_ASSIGNED}(\w+)", broken)
    # A shorter answer than the hook's own could approve what it meant to change first.
    if re.search(r"updated[A-Z]|\bcontinue\W+false", broken) or (verdict and verdict[1] in ("allow", "approve")):
        return _SAME_FIELDS, ""
    told = next((field for field in ("additionalContext", "systemMessage") if field in broken), "")
    is_a_refusal = verdict or not told or (run and run.decision == "block")
    meant = {"decision": verdict[1] if verdict else "deny", "reason": "$text"} if is_a_refusal else {told: "$text"}
    shape = answer_in_shape(meant, event) or {"systemMessage": "$text"}
    as_exit_2 = " It refuses as exit 2 does." if run and run.exit_code == 2 and verdict_meant(shape) == "deny" else ""
    return (
        f"Build it with jq, which escapes the text.{as_exit_2} For MESSAGE, put the hook's own text or variable:",
        f"""jq -n --arg text "MESSAGE" '{as_json(shape).replace('"$text"', "$text")}'""",
    )


def _text_beside_json(text: str) -> str:
    for found in islice(re.finditer(r"\{", text), 50):
        with suppress(ValueError, RecursionError):
            answer, end = json.JSONDecoder().raw_decode(text, found.start())
            if not answer.keys().isdisjoint(schema.TOP_LEVEL):
                return (text[: found.start()] + text[end:]).strip()
    return ""


PATCH = Mistake("updated-input-is-not-a-patch", "error", "`updatedInput` leaves out keys, which the call then loses")
_MERGES = {
    "python": '"updatedInput": {**payload["tool_input"], "KEY": value}',
    "javascript": "updatedInput: { ...payload.tool_input, KEY: value }",
}


@PATCH.in_run
def _drops_keys(run: Run) -> Sign | None:
    """A key that updatedInput leaves out is lost (updated-input-replaces-the-whole-input)."""
    new = flattened(run.output).get("updatedInput")
    if not isinstance(new, dict) or not (run.effect("updatedInput", "applied") or run.effect("decision", "applied")):
        return None
    lost = [key for key, value in run.input.items() if key not in new and value is not False]
    # A hook that keeps the rest has dropped a key on purpose.
    if not lost or run.code.has(r"\bdel[ (]|\bdelete |\.pop\("):
        return None
    is_fatal = any(key in tool_named(run.fired.match or "").required for key in lost)
    outcome = "The call is refused as invalid." if is_fatal else "The call runs without."
    line, key = run.code.find("updatedInput"), next(iter(new), "command")
    merge = _MERGES.get(line.language if line else "", "updatedInput: (.tool_input + {KEY: $value})")
    return Sign(
        f"updatedInput replaces the input, so {run.name} took {listing(lost)} out of {run.occasion}. {outcome}",
        "Merge the change into the input:",
        merge.replace("KEY", key),
        line,
        None if is_fatal else "warning",
    )


NO_WORKTREE = Mistake("worktree-not-created", "error", "A WorktreeCreate hook gives no folder, so every worktree fails")


@NO_WORKTREE.in_call
def _gave_no_folder(call: CallEnded, history: History) -> Sign | None:
    """The last line that it prints must name a folder that exists (worktree-create-prints-json-not-a-path)."""
    fired = history.of_calls.get(call.call_id, {}).get("WorktreeCreate")
    if not (fired and fired.runs and call.is_error) or any(run.is_in_doubt for run in fired.runs):
        return None
    if failed := next((run for run in fired.runs if run.status != "ok"), None):
        return _gave_up(Run(history.hooks[failed.hook], failed, fired, history))
    hook, last = history.hooks[fired.runs[0].hook], fired.runs[0].stdout.strip().rpartition("\n")[2]
    if call.tool != "EnterWorktree" and last and not last.startswith("{"):  # the subagent itself may have failed
        return None
    printed = f"ended its output with “{history.quote(last, 80)}”" if last else "printed nothing"
    message = (
        f"{name_of(hook)} {printed}, which gives no folder. A WorktreeCreate hook takes git's place, "
        "so no worktree is made, and the call that needs one fails."
    )
    advice = "Make the folder, and print its path last. To only watch, use PostToolUse on EnterWorktree instead."
    return Sign(message, advice, hook=hook)


def _gave_up(run: Run) -> Sign | None:
    """A crash or a missing program has a finding of its own."""
    if not run.result.exit_code or run.accident:
        return None
    said = f", saying “{run.quote(run.result.stderr)}”" if run.result.stderr.strip() else ""
    message = (
        f"{run.name} exited {run.result.exit_code}{said}. So no worktree is made, and the call that needs one fails."
    )
    advice = "The payload gives only `name`. The hook must choose the folder, make it, and print its path last."
    return Sign(message, advice, severity="warning", hook=run.hook)


AT_COMPACTION = Mistake(
    "context-from-compaction", "error", "A PreCompact or PostCompact hook gives context, which is lost"
)


def _adds_context_in_vain(run: Run) -> bool:
    return run.event.name in _COMPACTION and "additionalContext" in flattened(run.output)


def _after_compaction(hook: Hook) -> tuple[str, str]:
    advice = (
        'Have it print {"hookSpecificOutput": {"hookEventName": "SessionStart", "additionalContext": "…"}}, '
        f"and move it from {hook.event} to the entry below. If it has other work to do there, split the script in two:"
    )
    command = with_folders_quoted(hook.text)
    spec = hook.spec | {"command": command} if hook.type == "command" and "args" not in hook.spec else hook.spec
    return advice, setting("SessionStart", [{"matcher": "compact", "hooks": [spec]}])


@AT_COMPACTION.in_run
def _context_rejected(run: Run) -> Sign | None:
    if not _adds_context_in_vain(run):
        return None
    message = f"{run.event.name} takes no additionalContext, so what {run.name} gave is not added to the context."
    return Sign(message, *_after_compaction(run.hook))


@AT_COMPACTION.in_run
def _briefs_nobody(run: Run) -> Sign | None:
    text = run.result.stdout.strip()
    if run.event.name != "PostCompact" or not run.effect("stdout", "ignored") or run.output or "\n" not in text:
        return None
    message = f"After an automatic compaction, Claude is not told what {run.name} prints: “{run.quote(text, 60)}”."
    return Sign(
        message,
        "If it is meant for Claude, print it from SessionStart:",
        _after_compaction(run.hook)[1],
        severity="hint",
    )


@AT_COMPACTION.in_hook
def _means_to_add_context(hook: Hook, policy: Policy) -> Sign | None:
    line = code_of(hook).find("additionalContext") if hook.event in _COMPACTION else None
    if not line or policy.serves_other_events(hook):
        return None
    message = f"{line.quoted} seems to add context, which {hook.event} does not take."
    return Sign(message, *_after_compaction(hook), line, "hint", matters_at=when_it_runs(hook))


DISCARDED = Mistake(
    "output-is-discarded", "warning", "A valid field that has no effect, such as a refused `terminalSequence`"
)


@DISCARDED.in_run
def _discarded(run: Run) -> Sign | None:
    if (effect := run.effect("terminalSequence", "ignored")) and (effect.refused or run.fired.late):
        advice = "Send only BEL and OSC 0, 1, 2, 9, 99 or 777, with nothing around them, and not from the background:"
        corrected = '{"terminalSequence": "\\u001b]9;Tests: 5 failed\\u0007"}'
        return Sign(f"The terminalSequence of {run.name} is not written. {effect.why}.", advice, corrected)
    for name in ("updatedToolOutput", "updatedMCPToolOutput"):
        if name in run.event.fields and (effect := run.effect(name, "ignored")) and not run.reaches_claude:
            message = f"On {run.occasion}, Claude gets the real result and not the {name} of {run.name}. {effect.why}."
            corrected = "updatedToolOutput: (.tool_response + {stdout: $text})"
            return Sign(message, "Keep the shape of the tool's response, as here for Bash:", corrected)
    if not run.event.system_message and run.effect("systemMessage", "ignored") and run.event.stdout != "command output":
        message = f"{run.event.name} discards systemMessage, so nobody sees what {run.name} said."
        return Sign(message, "Say it from an event that shows it, such as Stop, PostToolUse or SessionStart.")
    return None


def _abridged(value: object) -> object:
    """A long text would bury the shape, which is what has to change."""
    if isinstance(value, dict):
        return {key: _abridged(item) for key, item in value.items()}
    return "…" if len(str(value)) > 200 else value

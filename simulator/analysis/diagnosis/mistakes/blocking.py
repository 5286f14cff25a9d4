"""Refusals that do not stop what they are meant to, and those that never end."""

import re
from itertools import pairwise, takewhile

from msgspec.structs import replace

from simulator.analysis.diagnosis.early_exits import letting_go
from simulator.analysis.diagnosis.edits import (
    Edit,
    as_json,
    lines_numbered,
    new_field,
    new_line,
    same_goes_for,
    with_last_words_on_stderr,
)
from simulator.analysis.diagnosis.evidence import Policy, Run, is_gate, unguarded
from simulator.analysis.diagnosis.mistake import Mistake, Sign, when_it_runs
from simulator.analysis.diagnosis.prints import answers_with_raw_lines, prints_of
from simulator.analysis.diagnosis.shapes import answer_in_shape, flattened, verdict_meant
from simulator.common.events import EVENTS, Block
from simulator.configuration.code import EXIT, Code, CodeLine, code_of
from simulator.trace.hooks import Hook

EXIT_1 = Mistake(
    "exit-1-does-not-block", "error", "A hook refuses with exit 1, or any code but 2, which blocks nothing"
)
_REFUSING = (
    r"(?i)block|refus|den(y|ied)|reject|not allowed|not permitted|forbid|prohibit|danger|protected|must not"
    r"|before (commit|push)"
)
_BANNER = r"""\b(BLOCKED|DENIED|REFUSED|REJECTED)\b|(?i:["']\W*(blocked|denied|refused|rejected)\b)"""
MAX_MESSAGE = 25  # lines between a refusal's banner and its exit
_ADVISING = r"(?i)\W*(warn|note|notice|caution|info|tip|hint|remind)"


def _with_exit_2(line: CodeLine | None, code: int) -> Edit | str:
    if line is None:
        return "exit 2"
    text = re.sub(rf"(?s)(.*(?:{EXIT}|\breturn )){code}\b", r"\g<1>2", line.text, count=1)
    return new_line(line, with_last_words_on_stderr(text) if line.is_shell else text)


def _advice_to_exit_2(line: CodeLine | None, code: Code) -> str:
    """The corrected text is one line, and the reason may be printed in those above it."""
    streams = {one.line.location: one.stream for one in prints_of(code) if not one.line.is_command}
    earlier = takewhile(lambda other: other.location != line.location, code.lines) if line else ()
    places = takewhile(streams.__contains__, reversed([other.location for other in earlier]))
    if numbers := sorted(place.line for place in places if streams[place] == "stdout"):
        return f"Send the reason, in {lines_numbered(numbers)}, to stderr. Then exit 2:"
    return "Exit 2, with the reason on stderr:"


def _exit_after(hook: Hook, code: int, said: str) -> CodeLine | None:
    """The line that exits with this code; of several, the first after the message that was printed."""
    exits = [line for line, _ in code_of(hook).matches(rf"(?:{EXIT}|\breturn ){code}\b")]
    if saying := code_of(hook).saying(said):
        for line in exits:
            if line.location.file == saying.location.file and line.location.line >= saying.location.line:
                return line
    return exits[-1] if exits else None


@EXIT_1.in_run
def _refused_in_vain(run: Run) -> Sign | None:
    result, event = run.result, run.event.name
    if not result.exit_code or result.exit_code == 2 or result.cause != "exit code":
        return None
    said = run.quote(result.stderr or result.stdout)
    is_advice = re.match(_ADVISING, said) and not re.search(_REFUSING, said)
    if not (is_gate(event) or event == "PermissionRequest") or run.fired.late or is_advice or run.accident:
        return None
    line = _exit_after(run.hook, result.exit_code, said)
    saying = f" and said “{said.rstrip('.')}”" if said else ""
    opening = f"On {run.occasion}, {run.name} exited {result.exit_code}{saying}."
    if event == "PermissionRequest":
        reason = run.to_paste(result.stderr or result.stdout)
        corrected = as_json(answer_in_shape({"decision": "deny", "reason": reason}, run.event))
        return Sign(f"{opening} That decides nothing, so the person is asked.", "To refuse, print:", corrected)
    message = f"{opening} Only exit 2 blocks, so {run.unguarded}, and Claude is told nothing."
    if not line and not said:
        advice = "If it has no objection, end it with exit 0: a last test that fails, such as grep's, exits 1."
        return Sign(message, advice, severity="warning")
    is_sure = re.search(_REFUSING, said) or (line and (event == "PreToolUse" or not run.code.refusal))
    wrapped = new_field(run.hook, "command", f"{{ {run.hook.text}; }} >&2 || exit 2")
    mended = _with_exit_2(line, result.exit_code) if line or run.hook.scripts else wrapped
    return Sign(message, _advice_to_exit_2(line, run.code), mended, line, None if is_sure else "warning")


@EXIT_1.in_hook
def _refuses_with_1(hook: Hook, policy: Policy) -> Sign | None:
    code = code_of(hook)
    is_feedback = EVENTS[hook.event].block is Block.FEEDBACK
    if not (is_gate(hook.event) or is_feedback) or not code.has(rf"{EXIT}1\b") or hook.spec.get("async"):
        return None
    refusals = [line for index, line in enumerate(code.lines) if _is_a_refusal_with_1(code.lines, index)]
    if not refusals or policy.serves_other_events(hook):
        return None
    line, *others = refusals
    message = f"{line.quoted} seems meant to refuse. Only exit 2 blocks; after exit 1, {unguarded(hook.event)}."
    if is_feedback:
        message = f"{line.quoted} seems meant to stop Claude, but after exit 1 Claude is not even told."
    message += same_goes_for(line, others)
    return Sign(message, _advice_to_exit_2(line, code), _with_exit_2(line, 1), line, "hint")


def _is_a_refusal_with_1(lines: list[CodeLine], index: int) -> bool:
    if not re.search(rf"{EXIT}1\b", lines[index].text):
        return False
    near = "\n".join(line.text for line in lines[max(index - 2, 0) : index + 1])
    said = " ".join(re.findall(r"(?:echo|printf?|error|write)\b.*", near))
    is_otherwise = re.search(rf"{EXIT}2\b|permissionDecision|\"decision\"|except|catch|(?i:non-?block)", near)
    indent, earlier = lines[index].indent, reversed(lines[max(index - MAX_MESSAGE, 0) : index])
    branch = takewhile(lambda line: indent and line.indent == indent, earlier)
    has_a_banner = any(re.search(_BANNER, line.text) for line in branch)
    return bool(re.search(_REFUSING, said) or has_a_banner) and not is_otherwise


SWALLOWED = Mistake("refusal-is-swallowed", "error", "A command ends in `exit 0` or `true`, and so hides exit 2")
_ALWAYS_SUCCEEDS = r"\s*(\|\||;) *(exit 0|true|:)[\s;]*$"


def swallowed_refusal(hook: Hook) -> Sign | None:
    """A script that also answers in JSON is heard all the same."""
    code, ending = code_of(hook), re.search(_ALWAYS_SUCCEEDS, hook.text[-200:])
    if (
        not (ending and is_gate(hook.event) and hook.scripts)
        or "args" in hook.spec
        or re.search(r"\$\?|exit 2", hook.text)
    ):
        return None
    if not code.has(rf"{EXIT}2\b|\breturn 2\b") or code.has(r"permissionDecision|\bdecision\b"):
        return None
    message = (
        f"{hook.name} refuses with exit 2, but `{ending[0].strip()}` turns that into 0, so {unguarded(hook.event)}."
    )
    mended = new_field(hook, "command", f"{hook.text.removesuffix(ending[0])} || [ $? -ne 2 ] || exit 2")
    return Sign(message, "Let exit 2 through, and hide only other failures:", mended, matters_at=when_it_runs(hook))


@SWALLOWED.in_hook
def _cannot_refuse(hook: Hook, _: Policy) -> Sign | None:
    sign = swallowed_refusal(hook)
    return sign and replace(sign, severity="warning")


A_CHECK = (
    r"\b(?:pytest|unittest|jest|vitest|tsc|mypy|eslint|ruff check"
    r"|(?:npm|pnpm|yarn|bun|make|go|cargo)(?: run)? (?:test|lint|build|check|vet|clippy|typecheck))\b"
)
CUTS_A_CHECK = A_CHECK + r"(?:[^|;&]|2>&1)*(\| *(?:tail|head)\b[^|;&>]*)$"


@SWALLOWED.in_hook
def _cuts_off_a_check(hook: Hook, _: Policy) -> Sign | None:
    """A pipe exits as its last command does, and what these events' hooks print is for the debug log."""
    is_a_gate = EVENTS[hook.event].block is Block.KEEPS_WORKING or hook.event == "TaskCompleted"
    found = re.search(CUTS_A_CHECK, hook.text[-300:]) if is_a_gate and hook.type == "command" else None
    if not found or hook.spec.get("async") or re.search(r"pipefail|exit 2|decision", hook.text):
        return None
    message = (
        f"`{found[1].strip()}` exits 0 even when the check before it fails, and nobody sees what it prints. "
        f"So when the check fails, {unguarded(hook.event)}."
    )
    advice = "For a gate, send the output to stderr and exit 2 when the check fails. The gallery's test-gate shows how."
    return Sign(message, advice, severity="warning", matters_at=when_it_runs(hook))


@SWALLOWED.in_run
def _refused_unheard(run: Run) -> Sign | None:
    if not run.result.stderr.strip() or run.accident or not (sign := swallowed_refusal(run.hook)):
        return None
    # If it writes to stderr only before an exit 2, then it has just refused, in whatever words.
    on_stderr = [one.is_of_a_refusal for one in prints_of(run.code) if one.stream == "stderr"]
    return sign if re.search(_REFUSING, run.result.stderr) or (on_stderr and all(on_stderr)) else None


CANNOT_BLOCK = Mistake("event-cannot-block", "error", "A hook blocks on an event that cannot be blocked in that way")


@CANNOT_BLOCK.in_run
def _void_block(run: Run) -> Sign | None:
    event = run.event
    is_shown = run.result.exit_code == 2 and event.block is Block.SHOWN  # a fair way to tell the person
    if run.result.decision != "block" or event.block.counts or is_shown or run.fired.late or run.accident:
        return None
    if event.name != "PermissionRequest":
        message = f"{run.name} tried to block {event.name}, which cannot be blocked. The session goes on."
        return Sign(message, "To refuse a call or a prompt, use PreToolUse or UserPromptSubmit.", severity="warning")
    if run.effect("decision", "applied"):
        return None
    said = run.to_paste(run.result.stderr or str(run.output.get("reason", "")))
    message = (
        f"{run.name} tried to block {run.occasion}, but only a `decision` object counts here. The person is asked."
    )
    return Sign(message, "Print this:", as_json(answer_in_shape({"decision": "deny", "reason": said}, event)))


OVERRULED = Mistake("exit-2-overrides-json", "error", "A hook answers `ask` or `allow` and exits 2, which denies")

_MISSHAPEN_TOO = "Its JSON is in the wrong shape too, so with exit 0 alone the call would go ahead."
_IS_CONDITIONAL = r"\b(if|else|return)\b|&&|\|\||\?"


def overridden_verdict(run: Run) -> str | None:
    meant = verdict_meant(run.output)
    return meant if run.result.exit_code == 2 and run.result.decision == "block" and meant in ("ask", "allow") else None


@OVERRULED.in_run
def _exit_2_wins(run: Run) -> Sign | None:
    if not (meant := overridden_verdict(run)) or run.accident:
        return None
    message = (
        f"On {run.occasion}, {run.name} answered `{meant}` and then exited 2. "
        f"Exit 2 overrides the `{meant}`: it is a refusal, and nobody is asked."
    )
    flat = flattened(run.output)
    reason = str(flat.get("permissionDecisionReason") or flat.get("reason") or "")
    # Its reason tells which branch this run took, unless the script puts that together elsewhere.
    line = _exit_after(run.hook, 2, reason if run.code.saying(reason) else meant)
    if run.result.cause == "bad output" or run.specific.get("permissionDecision") != meant:
        answer = as_json(answer_in_shape(run.output, run.event))
        return Sign(f"{message} {_MISSHAPEN_TOO}", "Change both at once. Print this, and then exit 0:", answer, line)
    return _exit_0_instead(message, line, _exits_after(meant, run.code))


@OVERRULED.in_hook
def _asks_and_exits_2(hook: Hook, policy: Policy) -> Sign | None:
    if hook.event != "PreToolUse" or not (lines := _exits_after("ask", code_of(hook))):
        return None
    message = (
        f"{lines[0].quoted} seems to follow an `ask`. Exit 2 overrides that: it is a refusal, and nobody is asked."
    )
    if not (code_of(hook).has("hookSpecificOutput") and code_of(hook).has("hookEventName")):
        answer = as_json(answer_in_shape({"decision": "ask"}, EVENTS[hook.event]))
        advice = "Change both at once. Print this, and then exit 0:"
        return Sign(f"{message} {_MISSHAPEN_TOO}", advice, answer, lines[0], "warning")
    return replace(_exit_0_instead(message, lines[0], lines), severity="warning")


def _exits_after(verdict: str, code: Code) -> list[CodeLine]:
    """The lines that exit 2 right after one that prints this decision."""
    gives = rf"""\b(echo|printf?|log|jq)\b.*permissionDecision\\?["']?\s*:\s*\\?["']{verdict}\b"""
    if not code.has(gives):
        return []
    # After an answer that is given only in some cases, the exit is for the others.
    after = (
        line
        for before, line in pairwise(code.lines)
        if re.search(gives, before.text) and not re.search(_IS_CONDITIONAL, re.split(gives, before.text)[0])
        if not re.search(r"[;&] *(\w+\.)?(exit|return)\b", before.text)
    )
    return [line for line in after if re.match(rf"\s*(\w+\.)?{EXIT}2\b", line.text)]


def _exit_0_instead(message: str, line: CodeLine | None, alike: list[CodeLine]) -> Sign:
    corrected = new_line(line, re.sub(rf"({EXIT}|\breturn )2\b", r"\g<1>0", line.text)) if line else "exit 0"
    others = same_goes_for(line, alike) if line else ""
    return Sign(message + others, "Exit 0 after printing a decision:", corrected, line)


HALT = Mistake(
    "continue-false-does-not-deny", "warning", "`continue: false` where it does not stop the call, or is ignored"
)


@HALT.in_run
def _halts_in_vain(run: Run) -> Sign | None:
    """`continue: false` ends the turn only after the call has run (continue-false-before-a-tool-lets-it-run)."""
    if run.output.get("continue") is not False or run.result.decision == "block" or run.result.status != "ok":
        return None
    if run.event.name == "PreToolUse":
        meant = {"decision": "deny", "reason": run.output.get("stopReason"), **run.output}
        message = f"{run.name} answered `continue: false`. That ends the turn only after {run.occasion} has run."
        return Sign(message, "Deny the call as well:", as_json(answer_in_shape(meant, run.event)))
    if run.event.halts and not run.fired.late:
        return None
    message = f"{run.name} answered `continue: false`, which is ignored here, on {run.event.name}."
    return Sign(message, "End the turn from UserPromptSubmit, PostToolUse, PostToolBatch or Stop.")


PARDONED = Mistake(
    "block-taken-for-breakage", "error", "Exit 2 on Stop does not block if stderr speaks of a missing file"
)


@PARDONED.in_run
def _pardoned(run: Run) -> Sign | None:
    """A stop is not blocked if stderr speaks of a missing file (stop-exit-2-that-says-no-such-file-does-not-block)."""
    if run.result.exit_code != 2 or run.result.decision or not run.effect("exit 2", "ignored") or run.accident:
        return None
    said = run.quote(run.result.stderr)
    message = (
        f"{run.name} exited 2 with “{said}”. Because that speaks of a missing file, "
        f"Claude Code takes the hook for broken, and {run.unguarded}."
    )
    corrected = as_json({"decision": "block", "reason": run.to_paste(run.result.stderr)})
    return Sign(message, "Block with JSON, and exit 0:", corrected)


LOOPS = Mistake("stop-hook-loops", "error", "A Stop hook blocks again and again, ignoring `stop_hook_active`")
OVERRIDDEN_AT = 9  # stop-blocks-are-capped
_KEEPS_COUNT = r"(?i)attempt|count|retr(y|ies)|iteration|marker|sentinel|\btouch\b|transcript|last_assistant_message"
_BLOCKS_A_STOP = rf"""{EXIT}2\b|\breturn 2\b|\bdecision\b[\\"'\]]*\s*[:=]\s*\\?["']block\b"""


@LOOPS.in_run
def _never_lets_go(run: Run) -> Sign | None:
    """A hook may rightly block a few times, so only the block that Claude Code overrides is proof."""
    is_a_stop = run.event.block is Block.KEEPS_WORKING
    if not is_a_stop or run.history.sent_back[run.hook.id, run.fired.agent_id] < OVERRIDDEN_AT or run.accident:
        return None
    message = (
        f"{run.name} blocked the stop {OVERRIDDEN_AT} times in a row, though stop_hook_active was true. "
        "Each time costs a request, until Claude Code overrides the hook and ends the turn."
    )
    line = run.code.find("stop_hook_active") or run.code.refusal
    return Sign(message, *letting_go(run.hook), line)


@LOOPS.in_hook
def _may_loop(hook: Hook, policy: Policy) -> Sign | None:
    code = code_of(hook)
    if hook.event not in ("Stop", "SubagentStop") or not (line := code.find(_BLOCKS_A_STOP)) or not code.is_whole:
        return None
    is_background = hook.spec.get("async") or hook.spec.get("asyncRewake")
    may_let_go = code.has("stop_?[hH]ook_?[aA]ctive") or code.has(_KEEPS_COUNT)
    if is_background or may_let_go or policy.serves_other_events(hook):
        return None
    when = "While the cause lasts" + (" and its JSON parses" if any(answers_with_raw_lines(code)) else "")
    message = (
        f"{line.quoted} seems to block, and nothing reads stop_hook_active. "
        f"{when}, Claude is sent back each time it stops. It is let go after {OVERRIDDEN_AT - 1} "
        "times in a row, but any tool call starts that count again, so the loop may never end."
    )
    return Sign(message, *letting_go(hook), line, "hint", matters_at=when_it_runs(hook))

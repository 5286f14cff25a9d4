"""Words that are meant for Claude and do not get there."""

import re

from simulator import javascript
from simulator.analysis.diagnosis.evidence import Run, as_json
from simulator.analysis.diagnosis.failures import accident_of
from simulator.analysis.diagnosis.mistake import Mistake, Sign
from simulator.analysis.diagnosis.shapes import answer_in_shape
from simulator.configuration.document import as_object
from simulator.events import Block

UNHEARD = Mistake(
    "claude-is-not-told", "warning", "Feedback goes to stdout, stderr or `systemMessage`, which Claude does not read"
)
_AFTER_A_CALL = ("PostToolUse", "PostToolUseFailure", "PostToolBatch")
_DIAGNOSTIC = r"\w\.\w+:\d+|\bline \d+|\b[A-Z]{1,3}\d{3,4}\b"
_PROBLEM = r"error|warn|fail|problem|issue|violat|unused|missing|invalid|too long|lint|found|detected|todo|fixme"
_DIRECTIVE = (
    r"\b(must|should|please|remember|reminder|do not|don't|never|always|avoid|instead|make sure|consider|fix (it|th))\b"
)
_ALL_WELL = (
    r"\b(no|0|zero|without) (\w+ )?(error|warn|fail|problem|issue|violation)|\b(passed|succe|clean|ok\b|skipp|running)"
)
_FORMATTER = r"prettier|\bblack\b|ruff format|\b(go|rust|sh|cargo |terraform |deno )fmt|clang-format|isort|biome format"


def _is_feedback(text: str, run: Run) -> bool:
    """As against a line of a log, or a formatter's chatter."""
    words = re.sub(r"\S*/\S*", "", text[:2000])
    if re.match(r"\W*(\d{4}-\d\d-\d\d|\d\d:\d\d|debug|info|log|audit)", text, re.IGNORECASE) or text.startswith("{"):
        return False
    if run.event.name in _AFTER_A_CALL and re.search(_DIAGNOSTIC, text[:2000]):
        return True
    if run.code.has(_FORMATTER) or re.search(_ALL_WELL, words, re.IGNORECASE):
        return False
    # A hook that only repeats the call, as a logger does, has said nothing of its own.
    for value in map(str, as_object(run.fired.payload.get("tool_input")).values()):
        words = words.replace(value, "")
    wanted = f"{_DIRECTIVE}|{_PROBLEM}" if run.event.name in _AFTER_A_CALL else f"{_DIRECTIVE}|^\\W*warn|blocked"
    return bool(re.search(wanted, words, re.IGNORECASE))


@UNHEARD.in_run
def _unheard(run: Run) -> Sign | None:
    result, event = run.result, run.event
    can_tell = "additionalContext" in event.fields and event.block is not Block.KEEPS_WORKING
    if not can_tell or result.decision or run.told_claude or run.hook.type != "command" or accident_of(run):
        return None
    if result.exit_code and event.name not in _AFTER_A_CALL:  # that is a refusal with the wrong code
        return None
    if run.effect("JSON", "ignored") or result.status == "timed out":
        return None
    message = run.output.get("systemMessage") if event.name in _AFTER_A_CALL else None
    channels = {
        "stdout": ("" if run.output else result.stdout, "only the debug log gets it"),
        "stderr": (result.stderr, "only the person sees it" if result.exit_code else "only the debug log gets it"),
        "systemMessage": (message if isinstance(message, str) else "", "only the person sees it"),
    }
    for channel, (text, who) in channels.items():
        lines = text[:10_000].splitlines()[:20]
        if text.strip() and (result.exit_code or any(_is_feedback(line.strip(), run) for line in lines)):
            said, line = run.quote(text), run.code.find(re.escape(text.strip()[:16]))
            return Sign(
                f"On {run.occasion}, {run.hook.name} said “{said}” through {channel}, with exit {result.exit_code}. "
                f"Claude is not told: {who}.",
                "If it is meant for Claude, "
                + "write it to stderr and exit 2, or " * (event.name in _AFTER_A_CALL[:2])
                + "print:",
                as_json(answer_in_shape({"additionalContext": said}, event)),
                line.location if line else None,
                "hint" if channel == "systemMessage" else None,
            )
    return None


NO_REASON = Mistake("block-without-reason", "error", "A block's reason is missing, or is where Claude does not get it")


@NO_REASON.in_run
def _reasonless(run: Run) -> Sign | None:
    result, output = run.result, run.output
    is_told = run.event.block.counts and run.event.name not in ("ConfigChange", "Elicitation", "ElicitationResult")
    if result.decision != "block" or not is_told or result.prompt or result.status != "blocked" or run.fired.late:
        return None
    by_exit = any(effect.field == "exit 2" for effect in result.effects)
    if result.stderr.strip() if by_exit else output.get("reason") or run.specific.get("permissionDecisionReason"):
        return None
    misplaced = {"stdout": result.stdout.strip()} if by_exit else {"stderr": result.stderr.strip()}
    misplaced |= {
        key: str((output | run.specific).get(key) or "") for key in ("systemMessage", "message", "stopReason")
    }
    channel, text = next(((key, run.quote(text)) for key, text in reversed(misplaced.items()) if text), ("", ""))
    if run.specific.get("additionalContext") or run.event.stdout == "path":
        return None
    hearer = (
        "The person is not told why"
        if run.event.block is Block.REJECTS_PROMPT
        else "Claude is not told why, and will retry blind"
    )
    where = f"put its reason, “{text}”, in {channel}" if text else "gave no reason"
    message = f"{run.hook.name} blocked {run.occasion}, but {where}. {hearer}."
    line = (run.code.find(re.escape(text[:16])) if text else None) or run.code.refusal
    if by_exit and not output:
        writers = {"python": "print({}, file=sys.stderr)", "javascript": "console.error({});"}
        corrected = writers.get(line.language if line else "", "echo {} >&2").format(
            as_json(text or "Why, and what to do instead")
        )
        advice = "With exit 2, the reason goes on stderr:"
    else:
        advice, corrected = "Print this:", as_json(answer_in_shape({"decision": "deny", "reason": text}, run.event))
    return Sign(message, advice, corrected, line.location if line else None, None if text else "warning")


TOO_LONG = Mistake("context-too-long", "warning", "Context of over 10,000 characters, of which Claude gets a preview")
MAX_CONTEXT = 10_000  # text-over-10000-characters-becomes-a-preview


@TOO_LONG.in_run
def _previewed(run: Run) -> Sign | None:
    for name, text in (("additionalContext", run.specific.get("additionalContext")), ("stdout", run.result.stdout)):
        is_context = run.effect(name, "applied") and run.event.stdout != "command output"
        # The trace keeps only the ends of huge output, which then no longer parses.
        if is_context and javascript.length(str(text or run.result.stdout).strip()) > MAX_CONTEXT:
            message = (
                f"{run.hook.name} gave over {MAX_CONTEXT:,} characters. Claude gets the first 2,000, and a file's path."
            )
            return Sign(message, "Shorten it, or split it among several hooks.")
    return None

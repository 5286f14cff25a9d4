"""Words that are meant for Claude and do not get there."""

import re
from collections.abc import Iterator
from itertools import dropwhile, takewhile

from simulator.analysis.diagnosis.edits import Edit, as_json, end_of_header, lines_after, same_goes_for, sent_to_stderr
from simulator.analysis.diagnosis.evidence import Policy, Project, Run
from simulator.analysis.diagnosis.mistake import Mistake, Sign
from simulator.analysis.diagnosis.mistakes.blocking import CUTS_A_CHECK, overridden_verdict, swallowed_refusal
from simulator.analysis.diagnosis.prints import Print, prints_of
from simulator.analysis.diagnosis.shapes import answer_in_shape
from simulator.common import javascript
from simulator.common.events import EVENTS, Block, Event
from simulator.common.javascript import Json
from simulator.configuration.code import EXIT, Code, CodeLine, code_of
from simulator.trace.hooks import Hook

UNHEARD = Mistake(
    "claude-is-not-told", "warning", "Feedback goes to stdout, stderr or `systemMessage`, which Claude does not read"
)
_AFTER_A_CALL = ("PostToolUse", "PostToolUseFailure", "PostToolBatch")
_DIAGNOSTIC = r"\w\.\w+:\d+|\bline \d+|\b[A-Z]{1,3}\d{3,4}\b"
_PROBLEM = r"(?i)error|warn|fail|problem|issue|violat|unused|missing|invalid|too long|lint:|found|detected|todo|fixme"
_DIRECTIVE = (
    r"(?i)\b(must|should|please|remember|reminder|do not|don't|never|always|avoid|instead|make sure|ensure|consider)\b"
    r"|(?:^\W*|[.,:\]] +)(run|use|next)\b[ :]+[a-z`/]"
)
_ALL_WELL = (
    r"(?i)\b(no|0|zero|without) (\w+ )?(error|warn|fail|problem|issue|violation)"
    r"|\b(pass|succe|clean|ok\b|good|fine|valid\b|done|complete|skipp|nothing)|[✓✔✅]"
    r"|(?<!consider )(?<!try )(?<!before )\brunning"
)
# It starts with a time, or with a label such as [audit] or INFO. "Log in first" and "Audit the change" are advice.
_LOG_LINE = (
    r"\W*(\d{4}-\d\d-\d\d|\d\d:\d\d|(DEBUG|INFO|LOG|AUDIT)\b|(?i:(debug|info|log|audit)[\w-]*( log)? ?[]:|>)]))|\{"
    r"|(?i:\S+: line \d+: .*(not found|no such file))"
)
_ALARM = r"(?i)^\W*warn|blocked|danger|destructive|forbidden|prohibited|not (allowed|permitted)|unsafe|risky|caution"
_NO_ALARM = r"(?i)\b(no|not|nothing|0) (\w+ )?(block|danger|destr|forbid|prohib|unsafe|risk)|^\W*\w+ing\b(?<!warning)"
_NAMES = r"\S*\w[-_=]\w\S*"  # such as block-dangerous.sh, or blocked=false
_PROGRESS = r"(?i)\W*(\w+\W+)?\w+(ing|ed)\b"
_FORMATTER = r"prettier|\bblack\b|ruff format|\b(go|rust|sh|cargo |terraform |deno )fmt|clang-format|isort|biome format"
_FOR_CLAUDE = r"(?im)^\s*(#|//|\*).*(\binject|additionalContext|\b(for|to|into) (claude|(the |session )?context)\b)"
_MADE_UP = ("message", "feedback", "warning", "error", "suggestion", "hint")  # fields that Claude Code does not have
_WARNS = r"(?i:\bwarn(ing)?\b|\b(must|should|remember|reminder|consider)\b)|⚠"
_MAY_BE_HEARD = (
    rf"{EXIT}[^0\s)]|\breturn [1-9]|(?i:decision|additionalContext|systemMessage|json\.dump|JSON\.stringify)|/dev/tty"
)
_ENDS_WELL = r"\s*(exit 0|fi\b|esac|echo|printf?\b|main\(|sys\.exit\(0|process\.exit\(0|\})"
_REDIRECTS_A_BLOCK = r"^\s*(exec|[})]|done|fi|esac) *[\d&]?[>|]"
MAX_OTHER_PRINTS = 8
BRIEFING = 200  # characters
FOREIGN_SENTENCE = 24  # bytes, since a Korean or Chinese letter says more than a Cyrillic one
_LINTER = r"lint|ruff check|flake8|mypy|pyright|\btsc\b|shellcheck"


def _first_lines(text: str) -> list[str]:
    return text[:4000].splitlines()[:20]


def _is_feedback(line: str, run: Run) -> bool:
    """As against a line of a log, or a formatter's chatter."""
    is_after_a_call = run.event.name in _AFTER_A_CALL
    # A hook that repeats the call, as a logger does, has said nothing of its own.
    for value in run.input.values():
        line = line.replace(str(value), "FILE.x" if str(value).startswith("/") else "") if len(str(value)) > 3 else line
    words = re.sub(r"\S*/\S*|FILE\.x", "", line)
    if re.match(_LOG_LINE, line) or not re.search(r"\w", words):
        return False
    if (is_after_a_call or run.result.decision) and re.search(_DIAGNOSTIC, line):
        return True
    alarm = re.search(_ALARM, re.sub(_NAMES, "", words)) if not is_after_a_call else None
    if alarm and alarm[0][-4:] in run.code.text and not re.search(_NO_ALARM, words):
        return True
    if re.match(r"\W*[A-Z_-]*WARN(ING)?\b", line) and run.code.has("WARN"):  # such as ACME-HOOK-WARNING
        return True
    if re.search(_ALL_WELL, words):
        return False
    is_a_complaint = is_after_a_call and re.search(_PROBLEM, words) and not re.match(_PROGRESS, words)
    if (re.search(_DIRECTIVE, words) or is_a_complaint) and line[:12] in run.code.text:  # in its own words
        return True
    if run.code.has(_FORMATTER) or not is_after_a_call:  # the chatter of a program that it runs is then likelier
        return False
    is_a_linters = re.search(_LINTER, run.hook.text) and not re.match(_PROGRESS, words)
    return bool(re.search(_DIRECTIVE, words) or re.search(_PROBLEM, words) or is_a_linters)


def _is_foreign(lines: list[str], run: Run) -> bool:
    """A sentence of the hook's own in another script than Latin, whose wording cannot be judged."""
    said = (line for line in lines if not re.match(_LOG_LINE, line))
    words = (word for line in said for word in re.findall(r"[^\W\d\x00-\u024f]+", line) if word in run.code.text)
    return len("".join(words).encode()) >= FOREIGN_SENTENCE and not run.code.has(_FORMATTER)


@UNHEARD.in_run
def _unheard(run: Run) -> Sign | None:
    result, event = run.result, run.event
    is_a_stop = event.name in ("Stop", "SubagentStop")
    can_tell = "additionalContext" in event.fields and (is_a_stop or event.block is not Block.KEEPS_WORKING)
    if result.decision == "block" and result.exit_code == 2:
        return _half_heard(run)
    if not can_tell or result.decision or run.hook.type != "command" or run.accident:
        return None
    if result.is_in_doubt:  # it may only be complaining of what containment held back
        return None
    if run.reaches_claude:
        return _warns_nobody(run)
    if result.exit_code and event.name not in _AFTER_A_CALL:  # that is a refusal with the wrong code
        return None
    if run.effect("JSON", "ignored") or result.status == "timed out" or swallowed_refusal(run.hook):
        return None
    is_meant = not is_a_stop and any(re.search(_FOR_CLAUDE, script.text) for script in run.hook.scripts[:1])
    message = run.output.get("systemMessage") if event.name in _AFTER_A_CALL or is_meant else None
    channels = {
        "stdout": ("" if run.output else result.stdout, "only the debug log gets it"),
        "stderr": (result.stderr, "only the person sees it" if result.exit_code else "only the debug log gets it"),
        "systemMessage": (message if isinstance(message, str) else "", "only the person sees it"),
    }
    made_up = [key for key in _MADE_UP if isinstance(run.output.get(key), str) and not run.output.get("systemMessage")]
    channels |= {f"`{key}`": (run.output[key], "Claude Code has no such field") for key in made_up}
    by_exit = "write it to stderr and exit 2, or " if event.block is Block.FEEDBACK else ""
    refusing = "To refuse the call, write it to stderr and exit 2. " if event.block is Block.DENIES_CALL else ""
    for channel, (text, who) in channels.items():
        lines = _first_lines(text)
        is_feedback = (
            result.exit_code or channel == "`feedback`" or any(_is_feedback(line.strip(), run) for line in lines)
        )
        may_be = (is_meant and len(text) > BRIEFING) or (not is_a_stop and _is_foreign(lines, run))
        if text.strip() and (is_feedback or may_be):
            said, kept, line = run.quote(text), run.to_paste(text), run.code.saying(text)
            refusing = refusing if re.search(_ALARM, text) else ""
            if refusing and channel == "stderr":
                refusing = f"To refuse the call, exit 2 {_where_it_leaves(line, run.code)}. "
            advice = f"{refusing}If it is meant for Claude, {by_exit}print:"
            answer = answer_in_shape({"additionalContext": kept}, event)
            if is_a_stop:
                advice, answer = _at_a_stop(event, kept)
            return Sign(
                f"On {run.occasion}, {run.name} said “{said}” through {channel}, with exit {result.exit_code}. "
                f"Claude is not told: {who}." + (_other_prints(line, channel, run) if line else ""),
                advice,
                as_json(answer) if answer else "",
                line or run.hook.source_location,
                "hint" if channel == "systemMessage" or not is_feedback else None,
            )
    return None


@UNHEARD.in_run
def _briefs_from_the_background(run: Run) -> Sign | None:
    """Words of its own, where plain stdout would be context if Claude Code waited for it."""
    is_lost = run.fired.late and run.event.stdout == "context" and run.effect("stdout", "ignored")
    if not is_lost or not run.code.saying(run.result.stdout):
        return None
    message = (
        f"{run.name} printed “{run.quote(run.result.stdout, 60)}”, but from the background, so Claude is not told."
    )
    return Sign(message, "If it is meant for Claude, take `async` out.", severity="hint")


@UNHEARD.in_hook
def _checks_for_nobody(hook: Hook, _: Policy) -> Sign | None:
    """No probe may find it, since the check prints nothing until a file is really at fault."""
    is_plain = hook.event == "PostToolUse" and hook.type == "command" and not hook.spec.get("async")
    found = re.search(CUTS_A_CHECK, hook.text[-300:]) if is_plain else None
    if not found or re.search(r"pipefail|exit 2|additionalContext|decision", hook.text):
        return None
    message = (
        f"`{found[1].strip()}` exits 0 even when the check before it fails. "
        "What it prints goes only to the debug log, so Claude is not told."
    )
    advice = "Keep the check's output, and when it fails, write that to stderr and exit 2:"
    return Sign(message, advice, 'out=$(CHECK 2>&1) || { printf %s "$out" | head -20 >&2; exit 2; }')


@UNHEARD.on_disk
def _cannot_be_heard(project: Project) -> Iterator[Sign]:
    """The probe may never reach the line. But a script with no exit 2 and no JSON has no way to tell Claude."""
    for hook in (hook for event in ("PreToolUse", "PostToolUse", "Stop") for hook in project.policy.on(event)):
        code = code_of(hook)
        if not (hook.scripts and code.is_whole) or code.has(_MAY_BE_HEARD) or project.policy.serves_other_events(hook):
            continue
        if not re.match(_ENDS_WELL, code.lines[-1].text):  # or it exits as its last program does
            continue
        said = ((one.line, _literal_of(one.line)) for one in prints_of(code) if not _may_be_captured(one, code))
        lines = [line for line, words in said if re.search(_WARNS, words) and not re.search(_ALL_WELL, words)]
        if hook.event == "PostToolUse" and not code.has(_REDIRECTS_A_BLOCK):  # only what is to be read gets cut short
            lines += [line for line in code.lines if _shows_a_check(line)]
        if lines:
            message = (
                f"{lines[0].quoted} seems meant to be read. But the script has no `exit 2` and no answer in JSON, "
                "and after exit 0 only the debug log gets that: not Claude, and not the person."
                + same_goes_for(lines[0], lines)
            )
            advice = "If it is meant for Claude, print this in its place, and nothing else on stdout:"
            answer = answer_in_shape({"additionalContext": "…"}, EVENTS[hook.event])
            if hook.event == "Stop":
                advice, answer = _at_a_stop(EVENTS[hook.event], "…")
            yield Sign(message, advice, as_json(answer), lines[0], "hint", hook)


def _shows_a_check(line: CodeLine) -> bool:
    """Outside any function or block, whose output might be captured."""
    text = re.sub(r" *\|\| *true\s*$", "", line.text[:300])
    return line.is_shell and not line.indent and "$(" not in text and bool(re.search(CUTS_A_CHECK, text))


def _literal_of(line: CodeLine) -> str:
    return re.sub(r"\$\{?\w+\}?|\{[^}]*\}|\S*/\S*", "", line.text)


def _may_be_captured(one: Print, code: Code) -> bool:
    """What a shell prints in a function or a group may go to a variable or a file."""
    return one.line.is_shell and code.has(r"\(\) *\{|^\s*function |^\s*(\}|done|fi) *[>|]|\bexec +\d?>")


def _other_prints(line: CodeLine, stream: str, run: Run) -> str:
    """Those that go to the same stream, and that other calls may reach."""
    others = [one.line for one in prints_of(run.code) if one.stream == stream and not one.is_of_a_refusal]
    return (
        same_goes_for(line, others, "The same goes for what is printed in") if len(others) <= MAX_OTHER_PRINTS else ""
    )


def _where_it_leaves(line: CodeLine | None, code: Code) -> str:
    """The line, if that branch is an indented block with only more printing before its exit."""
    printing = {one.line.location for one in prints_of(code)}
    if line and line.indent and line.location in printing:
        onward = dropwhile(lambda other: other.location != line.location, code.lines)
        for other in takewhile(lambda other: other.indent == line.indent, onward):
            if re.match(rf"\s*(\w+\.)?{EXIT}0\b", other.text):
                return f"in line {other.location.line}"
            if other.location not in printing:
                break
    return "in that branch"


def _at_a_stop(event: Event, text: str) -> tuple[str, Json]:
    """Whatever is told there keeps Claude or its subagent working."""
    if event.system_message:
        advice = "To send Claude back, exit 2, unless stop_hook_active is true. To show the person, print:"
        return advice, {"systemMessage": text}
    advice = (
        "To send the subagent back with it, exit 2, unless stop_hook_active is true. Claude itself hears only the "
        "subagent's report, so advice for Claude belongs in that agent's instructions."
    )
    return advice, {}


def _warns_nobody(run: Run) -> Sign | None:
    """Beside what Claude is told, a warning of its own goes to stderr."""
    result = run.result
    lines = (line.strip() for line in _first_lines(result.stderr))
    warning = next((line for line in lines if re.match(r"(?i)\W*warn", line)), "")
    if result.exit_code or not warning or warning in result.stdout or not (line := run.code.saying(warning)):
        return None
    message = (
        f"On {run.occasion}, {run.name} said “{run.quote(warning)}” through stderr, with exit 0. "
        "Neither Claude nor the person sees that: only the debug log gets it."
    )
    advice = "For Claude, add it to the context that the hook gives. For the person, give it in JSON, as systemMessage."
    return Sign(message, advice, at=line)


def _half_heard(run: Run) -> Sign | None:
    """A refusal whose stderr has only a heading or a log line. With nothing there, it is a block without a reason."""
    result = run.result
    if run.output or not result.stderr.strip() or not run.reaches_claude or run.accident:
        return None
    lines = (line.strip() for line in _first_lines(result.stdout))
    if not (lost := next((line for line in lines if line not in result.stderr and _is_feedback(line, run)), None)):
        return None
    message = (
        f"On {run.occasion}, {run.name} exited 2, and said “{run.quote(lost)}” through stdout. "
        f"Claude is told only what is on stderr: “{run.quote(result.stderr, 80)}”."
    )
    line = run.code.saying(lost) or run.code.refusal
    if edit := _all_to_stderr(run):
        return Sign(message, _SEND_ALL, edit, line)
    return Sign(message, "Send all of the reason to stderr, as with >&2.", at=line)


# In JSON of its own, or in what a file or another script has.
_MAY_ANSWER = r"(?i)decision|hookSpecificOutput|systemMessage|continue\W+false|\.json\b|\bcat +[^\s|)-]|python|\bnode\b"
_SEND_ALL = "With exit 2, the reason goes on stderr. To send all that the script prints there, add this at its top:"


def _all_to_stderr(run: Run) -> Edit | None:
    """For a reason of many lines, some of them a program's. Not if its stdout could ever count."""
    top = end_of_header(run.hook)
    may_answer = run.code.has(_MAY_ANSWER) or run.event.stdout
    if (
        not top
        or may_answer
        or not run.code.is_whole
        or run.hook.scripts[1:]
        or run.history.policy.serves_other_events(run.hook)
    ):
        return None
    return lines_after(top, "exec >&2")


NO_REASON = Mistake("block-without-reason", "error", "A block's reason is missing, or is where Claude does not get it")
_TO_STDERR = {"python": "print({}, file=sys.stderr)", "javascript": "console.error({});"}

_UNEXPLAINED = {
    Block.DENIES_CALL: ("blocked", "Claude is not told why, and will retry blind"),
    Block.REJECTS_PROMPT: ("blocked", "The person is not told why"),
    Block.FEEDBACK: ("reported a problem after", "Claude is not told what the problem is"),
}


@NO_REASON.in_run
def _reasonless(run: Run) -> Sign | None:
    result, output = run.result, run.output
    is_told = run.event.block.counts and not run.event.name.startswith(("ConfigChange", "Elicitation", "Worktree"))
    if result.decision != "block" or not is_told or result.prompt or result.status != "blocked" or run.fired.late:
        return None
    by_exit = any(effect.field == "exit 2" for effect in result.effects)
    if result.stderr.strip() if by_exit else output.get("reason") or run.specific.get("permissionDecisionReason"):
        return None
    if run.specific.get("additionalContext") or overridden_verdict(run) or run.accident:
        return None
    if run.effect("JSON", "ignored") and result.stdout.lstrip().startswith("{"):  # the broken JSON is the cause
        return None
    misplaced = {key: (output | run.specific).get(key) for key in ("systemMessage", "stopReason", "reason", *_MADE_UP)}
    misplaced |= {"stdout": result.stdout.strip()} if by_exit else {"stderr": result.stderr.strip()}
    channel, whole = next(((key, str(text)) for key, text in misplaced.items() if text), ("", ""))
    text, kept = run.quote(whole), run.to_paste(whole)
    place = f"in {channel}" if channel.startswith("std") else f"under the JSON key `{channel}`"
    where = f"put its reason, “{text}”, {place}" if text else "gave no reason"
    deed, outcome = _UNEXPLAINED.get(run.event.block, ("blocked", "Claude is not told why"))
    saying = run.code.saying(whole.partition("\n")[0])
    line, message = saying or run.code.refusal, f"{run.name} {deed} {run.occasion}, but {where}. {outcome}."
    corrected: Edit | str
    if not by_exit or output:
        advice, corrected = "Print this:", as_json(answer_in_shape({"decision": "deny", "reason": kept}, run.event))
    elif "\n" in whole and (edit := _all_to_stderr(run)):
        advice, corrected = _SEND_ALL, edit
    elif saying and (corrected := sent_to_stderr(saying, run.code, whole.strip())):
        advice, message = (
            "With exit 2, the reason goes on stderr:",
            message + same_goes_for(saying, _twins(saying, run)),
        )
    else:
        writer = _TO_STDERR.get(line.language if line else "", "echo {} >&2")
        lacks_sys = line and line.language == "python" and not run.code.has(r"\bsys\.")
        writer = f"import sys; {writer}" if lacks_sys else writer
        advice, corrected = (
            "With exit 2, the reason goes on stderr. Before it exits, add:",
            writer.format(as_json(kept)),
        )
    return Sign(message, advice, corrected, line, None if text else "warning")


def _twins(line: CodeLine, run: Run) -> list[CodeLine]:
    """The lines that read the same, and those that print another refusal's reason to stdout."""
    alike = {one.line for one in prints_of(run.code) if one.stream == "stdout" and one.is_of_a_refusal}
    return [other for other in run.code.lines if other in alike or other.text.strip() == line.text.strip()]


TOO_LONG = Mistake("context-too-long", "warning", "Context of over 10,000 characters, of which Claude gets a preview")
MAX_CONTEXT = 10_000  # text-over-10000-characters-becomes-a-preview


@TOO_LONG.in_run
def _previewed(run: Run) -> Sign | None:
    for name in ("additionalContext", "stdout"):
        effect = run.effect(name, "applied") if run.event.stdout != "command output" else None
        if effect and javascript.length(str(effect.whole).strip()) > MAX_CONTEXT:
            message = (
                f"{run.name} gave over {MAX_CONTEXT:,} characters. Claude gets the first 2,000, and a file's path."
            )
            return Sign(message, "Shorten it, or split it among several hooks.")
    return None

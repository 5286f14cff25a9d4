"""Hooks that misread their payload, or look in it for what is not there."""

import re

from simulator.analysis.diagnosis.edits import as_json, new_line, same_goes_for, setting
from simulator.analysis.diagnosis.evidence import Policy, Run, name_of, selects
from simulator.analysis.diagnosis.fields import fields_read
from simulator.analysis.diagnosis.mistake import Mistake, Sign, when_it_runs
from simulator.analysis.diagnosis.mistakes.variables import OR_ELSE
from simulator.common.events import EVENTS
from simulator.common.wording import listing, nearest
from simulator.configuration.code import CodeLine, code_of
from simulator.hooks.matcher import listed_names
from simulator.tools.catalog import TOOLS
from simulator.trace.entries import Fired
from simulator.trace.hooks import Hook

CUT_AT_A_QUOTE = Mistake("command-is-cut-short", "hint", "A guard takes the command out of its JSON with grep or sed")
_UP_TO_A_QUOTE = r"""\b(grep|sed) [^']*'[^']*"command"[^']*"(\\?\(|\\K)?\[\^"\][*+]"""


@CUT_AT_A_QUOTE.in_hook
def _greps_the_command(hook: Hook, _: Policy) -> Sign | None:
    code = code_of(hook)
    line = code.find(_UP_TO_A_QUOTE) if hook.event == "PreToolUse" else None
    if not line or not code.refusal or code.has(r"\bjq\b"):  # with jq, this is only what it falls back on
        return None
    message = (
        f"{line.quoted} seems to stop at the command's first double quote, "
        'so the guard never sees the end of `echo "done" && …`.'
    )
    return Sign(message, "Read it with a JSON parser, such as:", "jq -r .tool_input.command", line)


NO_ENV_FILE = Mistake("env-file-is-not-set", "hint", "A hook writes to `$CLAUDE_ENV_FILE` on an event that has none")


@NO_ENV_FILE.in_hook
def _env_file(hook: Hook, policy: Policy) -> Sign | None:
    """Most events give their hooks no CLAUDE_ENV_FILE (env-file-is-set-for-some-events-only)."""
    line = None if EVENTS[hook.event].env_file else code_of(hook).find(r">\s*\"?\$\{?CLAUDE_ENV_FILE")
    if not line or policy.serves_other_events(hook):
        return None
    events = listing((event.name for event in EVENTS.values() if event.env_file), "or")
    message = f"{line.quoted} seems to write to CLAUDE_ENV_FILE, which {hook.event} hooks do not get."
    return Sign(message, f"Do it on {events}.", at=line, matters_at=when_it_runs(hook))


UNKNOWN_FIELD = Mistake(
    "unknown-payload-field", "hint", "A hook reads a field that its payload lacks, such as `tool_result`"
)
_OF_ANY_EVENT = {"toolName": "tool_name", "toolInput": "tool_input", "sessionId": "session_id"}
_OF_CALLS = {
    **dict.fromkeys(("tool_result", "tool_output", "toolResult", "toolOutput", "toolResponse"), "tool_response"),
    **dict.fromkeys(("tool_args", "tool_params", "parameters", "params", "arguments", "input"), "tool_input"),
    "tool": "tool_name",
    "command": "tool_input.command",
    "file_path": "tool_input.file_path",
}
_OF_OTHER_EVENTS = {
    "UserPromptSubmit": dict.fromkeys(("user_prompt", "userPrompt", "user_message", "user_input", "message"), "prompt"),
    "StopFailure": {"error_type": "error", "error_message": "last_assistant_message"},
    **dict.fromkeys(
        ("SubagentStart", "SubagentStop"), dict.fromkeys(("subagent_type", "subagent_name", "agent_name"), "agent_type")
    ),
}
_OF_RESPONSES = {
    "Bash": dict.fromkeys(("output", "result", "content", "text"), "stdout"),
    "Read": {"content": "file.content", **dict.fromkeys(("file_path", "filePath"), "file.filePath")},
    **dict.fromkeys(("Write", "Edit", "MultiEdit"), dict.fromkeys(("file_path", "path"), "filePath")),
}
_GREPPED = r"""(?i:\$\{?(?:input|payload)\}?)"? *\| *grep -\w*o\w* +'"(\w+)"[ :\\\[]"""
_SOMETIMES_THERE = {"agent_id", "agent_type", "prompt_id", "session_title", "permission_mode", "permission_suggestions"}


def _meant(path: list[str], hook: Hook) -> tuple[str, str] | None:
    """The field that is not there, and the one that is."""
    is_a_call = EVENTS[hook.event].is_about_a_call
    guesses = _OF_ANY_EVENT | (_OF_CALLS if is_a_call else _OF_OTHER_EVENTS.get(hook.event, {}))
    if hook.event == "PostToolUseFailure" and guesses.get(path[0], path[0]) == "tool_response":
        return path[0], "error"
    if hook.event == "PostToolUse" and hook.matcher == "Bash" and path[0] in ("stdout", "stderr"):
        return path[0], f"tool_response.{path[0]}"
    if path[0] in guesses:
        return path[0], guesses[path[0]]
    names = listed_names(hook.matcher or "*", hook.event) or ()
    if hook.event == "PostToolUse" and path[0] == "tool_response" and path[1:] and names:
        meant = [_OF_RESPONSES.get(name, {}).get(path[1]) for name in names]
        return (".".join(path[:2]), f"tool_response.{meant[0]}") if all(meant) else None
    tools = [TOOLS[name] for name in names if name in TOOLS]
    knows_every_tool = len(tools) >= len(names) - ("MultiEdit" in names)
    if is_a_call and knows_every_tool and path[0] == "tool_input" and path[1:]:
        keys = [key for tool in tools for key in tool.parameters]
        if path[1] not in (*keys, "edits") and all(tool.strict for tool in tools) and keys:
            return ".".join(path[:2]), f"tool_input.{nearest(path[1], keys, 0.5) or keys[0]}"
    return None


def _field_sign(line: CodeLine, wrong: str, right: str, hook: Hook, more: str = "") -> Sign:
    message = f"{line.quoted} seems to read {wrong}, which a {hook.event} payload does not have, so it gets nothing."
    advice = f"Read {right}" + (" (for Bash, an object with stdout and stderr)" if right == "tool_response" else "")
    old, new = wrong.rpartition(".")[2], right.partition(".")[2] if "." in wrong else right
    # It goes by how the field is read, since a shell script may hold Python.
    keys, corrected = new.split("."), line.text
    if found := re.search(rf"""(\.get\(|\[)(\\?["']){old}\2""", line.text):
        opening, quote = found[1], found[2]
        between = "][" if opening == "[" else ", {}).get("
        corrected = corrected.replace(found[0], opening + between.join(f"{quote}{key}{quote}" for key in keys))
    else:
        within = (
            r"(\.\w+\b(?!\())*" if hook.event == "PostToolUseFailure" and right == "error" else ""
        )  # that is a text, and has no fields
        corrected = re.sub(rf"(?<=\.){old}\b{within}", new, line.text)
    return Sign(message + more, f"{advice}:", new_line(line, corrected), line, matters_at=when_it_runs(hook))


@UNKNOWN_FIELD.in_hook
def _guessed_field(hook: Hook, policy: Policy) -> Sign | None:
    code = code_of(hook)
    # These three are the usual guesses, and are looked for however the script gets at its payload.
    usual = code.matches(r"""(?:(?<!self)(?<!args)\.|\.get\(["']|\w\[["'])(tool_result|tool_output|user_prompt)\b""")
    reads = [*fields_read(hook), *((line, [found[1]]) for line, found in usual)]
    for line, path in reads:
        if not (fault := _meant(path, hook)):
            continue
        if fault[1] == "tool_response" and hook.event != "PostToolUse":
            if policy.serves_other_events(hook):
                continue
            message = f"{line.quoted} seems to read {fault[0]}, but on {hook.event} the tool has not run yet."
            return Sign(message, "Read tool_response on PostToolUse.", at=line, matters_at=when_it_runs(hook))
        right = fault[1].rpartition(".")[2] if "." in fault[0] else fault[1].partition(".")[0]
        readers = (
            other for other, _ in code.matches(rf"""(?<!{re.escape(fault[0])})\.{right}\b|[(\[,] *["']{right}["']""")
        )
        is_a_fallback = any(other.location != line.location or re.search(OR_ELSE, line.text) for other in readers)
        if not is_a_fallback and not (fault[0] in ("message", "tool_response") and policy.serves_other_events(hook)):
            alike = {other.location: other for other, its in reads if (_meant(its, hook) or ("", ""))[1] == fault[1]}
            return _field_sign(line, *fault, hook, same_goes_for(line, alike.values()))
    return None


@UNKNOWN_FIELD.in_run
def _absent_field(run: Run) -> Sign | None:
    if run.result.seen_in:  # a real session's record has only part of the payload
        return None
    payload = run.fired.payload
    # A grep finds a key at any depth.
    grepped = [
        (line, [found[1]]) for line, found in run.code.matches(_GREPPED) if f'"{found[1]}"' not in as_json(payload)
    ]
    for line, (name, *_) in (*fields_read(run.hook), *grepped):
        if name in payload or name in _SOMETIMES_THERE:
            continue
        meant = nearest(name, payload.keys() - {"hook_event_name"}, 0.7)
        if meant and (known := _meant([name], run.hook)):  # tool_output is spelt like tool_input, and means otherwise
            meant = known[1] if known[1].partition(".")[0] in payload else None  # before a call there is no response
        if meant and not run.code.has(rf"\b{meant}\b") and not run.history.policy.serves_other_events(run.hook):
            return _field_sign(line, name, meant, run.hook, f" It has {listing(payload)}.")
    return None


MISSES_FAILURES = Mistake(
    "misses-failed-calls", "hint", "A PostToolUse hook looks for failures, which go to PostToolUseFailure"
)
_READS_THE_ERROR = r"""(?<!console)(?<!response)\.error\b(?!\()|["']error["']|\{[\w\s,]*\berror\b|PostToolUseFailure"""
_OUTCOME = r"exit_?[cC]ode|return_?code|is_?[eE]rror"
_LOOKS_FOR_FAILURE = (
    rf"""(?:response|result|output)\w*["'\])]*(?:, *\{{\}}\))?"""
    r"""(?:\??\.|\.get\(["']|\[["'])(?:exit_?[cC]ode|is_?[eE]rror|error\b["'])"""
    rf"""|tool_response\b.*(?:{_OUTCOME}|\.error|\.success)"""
    r"""|(?i:(?:grep|test\(|search\(|includes\(|contains\(|=~|==? \*|^\s*\*(?!\*)).{0,30}(?:fail|error)"""
    r"""|["'](?:fail\w*|error)["'] in )"""
)


@MISSES_FAILURES.in_hook
def _waits_for_failure(hook: Hook, policy: Policy) -> Sign | None:
    code = code_of(hook)
    if hook.event != "PostToolUse" or not selects(hook, "Bash"):
        return None
    hearing = [other for other in policy.on("PostToolUseFailure") if selects(other, "Bash")]
    if any(other.text != hook.text or code_of(other).has(_READS_THE_ERROR) for other in hearing):
        return None
    line = next((line for line, path in fields_read(hook) if path[0] in ("error", "exit_code", "is_error")), None)
    line = line or (code.find(_LOOKS_FOR_FAILURE) if code.has("tool_(response|result|output)") else None)
    if not line and not (hook.scripts and re.search("fail", hook.name)):
        return None

    def at_a_failure(fired: Fired) -> bool:
        return fired.event == "PostToolUseFailure" and selects(hook, fired.match or "")

    seems = f"{name_of(hook)} seems to look for a failure" + (f" ({line.quoted})" if line and hook.scripts else "")
    reading = "Have it read the top-level `error`, which holds the exit code and the output"
    if hearing:
        message = f"{seems}. It runs on PostToolUseFailure too, but that event has no `tool_response`."
        return Sign(message, f"{reading}.", at=line, matters_at=at_a_failure)
    return Sign(
        f"{seems}. PostToolUse fires only after a success, and has no exit code, so the hook never sees a command "
        "that failed.",
        f"It takes two steps. {reading}. And add the hook to the event that has that:",
        setting("PostToolUseFailure", [{"matcher": hook.matcher or "*", "hooks": [hook.spec]}]),
        line,
        matters_at=at_a_failure,
    )


@UNKNOWN_FIELD.in_hook
def _blind_to_edits(hook: Hook, _: Policy) -> Sign | None:
    """A guard on what is written, that knows only where Write has it."""
    code = code_of(hook)
    if hook.event != "PreToolUse" or "Edit" not in (listed_names(hook.matcher or "*", hook.event) or ()):
        return None
    line = next((line for line, path in fields_read(hook) if path == ["tool_input", "content"]), None)
    if not (line and code.is_whole and code.refusal) or code.has(r"new_string|tool_name"):
        return None
    message = (
        f"{line.quoted} reads the text of a Write. An Edit has its text in new_string, so every Edit seems to pass."
    )
    return Sign(
        message, "Read tool_input.new_string where there is no content.", at=line, matters_at=when_it_runs(hook)
    )


ABSOLUTE = Mistake("path-is-absolute", "hint", "A hook compares `file_path`, which is absolute, with a relative path")

# Straight from jq. Any other program on the way may make it relative.
_TAKES_THE_PATH = (
    r"""^\s*(\w+)="?\$\((?:(?:echo|printf|cat)\b[^|()]*\| *)?jq\b[^|()]*\.tool_input\.file_path[^|()]*\)"?\s*$"""
)


@ABSOLUTE.in_hook
def _compares_with_a_relative_path(hook: Hook, _: Policy) -> Sign | None:
    code = code_of(hook)
    for _line, given in code.matches(_TAKES_THE_PATH):
        name = given[1]
        # Any other assignment may make it relative, but for one that only takes ./ off.
        if len(list(code.matches(rf"""\b{name}=(?!"?\$\{{{name}#\./\}})"""))) > 1:
            continue
        relative = r"""(?:\.?\w[\w.-]*/[^\s"]*|[\w-]*\.[\w.-]+)"""
        tests = code.matches(rf"""\[\[ "?\$\{{?{name}\}}?"? (==?|!=) "?{relative}"? \]\](?! *(\|\||&&) *\[)""")
        if found := list(tests):
            (line, test), others = found[0], [line for line, _ in found]
            how_often = "always" if test[1] == "!=" else "never"
            message = (
                f"{line.quoted} seems {how_often} to hold: `file_path` is a whole path, from the root of the disk."
            )
            corrected = new_line(line, line.text.replace(test[0], test[0].replace("= ", "= */", 1)))
            return Sign(message + same_goes_for(line, others), "Let any folder come first:", corrected, line)
    return None

"""Hooks that look for their input where it is not."""

import re
from pathlib import PurePath

from msgspec.structs import replace

from simulator.analysis.diagnosis.edits import Edit, as_json, new_line, same_goes_for, setting
from simulator.analysis.diagnosis.evidence import Policy, Probed, Run, name_of, selects
from simulator.analysis.diagnosis.fields import fields_read
from simulator.analysis.diagnosis.mistake import Mistake, Sign, when_it_runs
from simulator.common.events import EVENTS
from simulator.common.wording import count, listing, nearest
from simulator.configuration.code import Code, CodeLine, code_of, quoting
from simulator.hooks.matcher import listed_names
from simulator.tools.catalog import TOOLS
from simulator.trace.entries import Fired
from simulator.trace.hooks import Hook

FROM_ENVIRONMENT = Mistake(
    "input-from-environment", "error", "A hook reads `$1`, or a variable such as `$CLAUDE_TOOL_INPUT`, never set"
)
_INVENTED = (
    r"CLAUDE_(?:TOOL|FILE)_\w+"
    r"|CLAUDE_(?:FILE|COMMAND|BASH_COMMAND|(?:USER_)?PROMPT|NOTIFICATION|HOOK_(?:INPUT|DATA|PAYLOAD|EVENT\w*))"
    r"|TOOL_(?:(?:USE_|CALL_)?INPUT\w*|ARGS|PARAMS|NAME|OUTPUT|RESULT|RESPONSE)|CLAUDE_SESSION_ID"
)
_PLAINLY_NAMED = r"\$\{?((?i:file(?:_?path|_?name)?))\b(?![-:=?+])"  # and with no default
_ENVIRONMENT = r"""(?:\$\{?|\$env:|printenv |environ(?:\.get\(|\[)\s*["']|[gG]etenv\(["']|\benv\.|(?:env|ENV)\[["'])"""
_READS_STDIN = r"\bstdin\b|\$\(cat\)|readFileSync\(0"
_MAY_READ_STDIN = rf"{_READS_STDIN}|\b(cat|jq|read|input)\b"
_TAKES_STDIN = (
    r"""^[^|]*(sys\.stdin|process\.stdin|/dev/stdin|readFileSync\(0|\$\(cat( -)?( 2>\S+)?( \|\| [^)]*)?\))"""
    r"""|=\"?\$\(jq( -\w+)* ('[^']*'|"[^"]*"|\.[\w.]*)( 2>[^\s)]+)?\)"""
)
_OR_ELSE = r"//|\|\||\?\?|:-|,|\b(or|else|if)\b"
_FIELD_FOR = {  # by a part of the variable's name; the first that fits counts
    "CONTENT": "tool_input.content",
    "NEW_STR": "tool_input.new_string",
    "OLD_STR": "tool_input.old_string",
    "URL": "tool_input.url",
    "PATH": "tool_input.file_path",
    "FILE": "tool_input.file_path",
    "COMMAND": "tool_input.command",
    "TOOL_NAME": "tool_name",
    "PROMPT": "prompt",
    **dict.fromkeys(("OUTPUT", "RESULT", "RESPONSE"), "tool_response"),
    "SESSION": "session_id",
    "NOTIFICATION": "message",
    "EVENT": "hook_event_name",
}


def _is_assigned(name: str, code: Code) -> bool:
    return code.has(
        rf"(?<![\w$]){name}=(?!\"?\$\{{?{name}\b)|\b(read\b[^\n;|$]*|for) {name}\b|[\"']{name}[\"']\]? *[=:] "
    )


@FROM_ENVIRONMENT.in_hook
def _guessed_variable(hook: Hook, _: Policy) -> Sign | None:
    return _invented_variable(hook) or _placeholder(hook) or _missing_argument(hook)


@FROM_ENVIRONMENT.in_probe
def _blind_guard(probed: Probed) -> Sign | None:
    code, sign = code_of(probed.hook), _invented_variable(probed.hook) or _missing_argument(probed.hook)
    is_blind = code.is_whole and code.refusal and not code.has(_MAY_READ_STDIN)
    if not (sign and is_blind and probed.runs) or any(run.result.decision for run in probed.runs):
        return None
    never = f" It never reads stdin, and refused nothing in {count(len(probed.runs), 'run')}."
    return replace(sign, message=sign.message + never, severity=None)


def _missing_argument(hook: Hook) -> Sign | None:
    """A script that is started with no argument, takes its first all the same, and never reads stdin."""
    code = code_of(hook)
    is_last_word = hook.scripts and hook.text.rstrip("\"' ").endswith(PurePath(hook.scripts[0].path).name)
    if not (is_last_word and code.is_whole) or code.has(_MAY_READ_STDIN) or not EVENTS[hook.event].is_about_a_call:
        return None
    for line, found in code.matches(r"""^(\w+)=("?)\$(?:1|\{1(?::-)?\})\2\s*$"""):
        is_of_the_call = re.search(r"(?i)file|path|cmd|command|input|tool|json|payload", found[1])  # and no option
        if (
            is_of_the_call
            and line.is_shell
            and not line.is_command
            and line.location.file == hook.scripts[0].location.file
        ):
            message = f"{line.quoted} reads an argument. The command passes none, so the hook sees nothing."
            field = _field_for(found[1].upper().replace("CMD", "COMMAND"), hook)
            is_plain = field != "tool_input" and not code.has(r"\$\{?[2-9]")
            corrected = new_line(line, f"{found[1]}=$({_jq(field)})") if is_plain else ""
            advice = "The call comes as JSON on stdin. Read it from there" + (":" if corrected else ", as with jq.")
            return Sign(message, advice, corrected, line, "hint", matters_at=when_it_runs(hook))
    return None


def _invented_variable(hook: Hook) -> Sign | None:
    code = code_of(hook)
    for line, found in code.matches(rf"{_ENVIRONMENT}({_INVENTED})\b"):
        name = found[1]
        field = _field_for(name, hook)
        is_an_argument = line.is_command and hook.scripts and not re.search(_OR_ELSE, line.text)
        is_a_fallback = code.has(_READS_STDIN) and code.has(rf"\b{field.rpartition('.')[2]}\b") and not is_an_argument
        may_be_set = not code.is_whole and (line.is_shell and not line.is_command)
        is_syntax = found[0].startswith("$") and not (line.is_shell or line.is_command)
        if not (_is_assigned(name, code) or is_a_fallback or may_be_set or is_syntax):
            return _reads_in_vain(name, line, hook)
    return None


def _placeholder(hook: Hook) -> Sign | None:
    """Such as ${file}, which editors fill in. The settings may set so plain a name, so it is never more than a hint."""
    code = code_of(hook)
    is_on_files = EVENTS[hook.event].is_about_a_call and not selects(hook, "Bash")
    is_on_files &= any(selects(hook, tool) for tool in ("Read", "Edit", "Write"))
    if not (is_on_files and code.is_whole) or code.has(_MAY_READ_STDIN) or code.has(r"\beval\b|printf -v"):
        return None
    for line, found in code.matches(_PLAINLY_NAMED):
        is_expanded = line.is_command and line.is_shell and quoting(line.text)[found.start()] in ' "'
        if is_expanded and not _is_assigned(found[1], code):
            return _reads_in_vain(found[1], line, hook)
    return None


def _field_for(variable: str, hook: Hook) -> str:
    """Where its name says no more than INPUT, the name that the script copies it to may, as in FILE="$TOOL_INPUT"."""
    code = code_of(hook)
    copy = re.search(rf"""(?m)^\s*(\w+)="?\$\{{?{variable}(:-)?\}}?"?$""", code.text)
    may_be_json = code.has(r"\bjq\b|(?i:json)|\b(grep|sed)\b.*(file_path|command)")
    names = (variable.upper(), copy[1].upper().replace("CMD", "COMMAND") if copy and not may_be_json else "")
    field = next((field for name in names for word, field in _FIELD_FOR.items() if word in name), "tool_input")
    return "prompt" if (hook.event, field) == ("UserPromptSubmit", "tool_input") else field


def _reads_in_vain(name: str, line: CodeLine, hook: Hook) -> Sign:
    code = code_of(hook)
    read = dict.fromkeys([name, *(hit[1] for _, hit in code.matches(rf"{_ENVIRONMENT}({_INVENTED})\b"))])
    fields = {variable: _field_for(variable, hook) for variable in read if not _is_assigned(variable, code)}
    message = f"{line.quoted} seems to read {name}. Claude Code does not set it, so the hook sees nothing."
    if others := list(fields)[1:]:
        message += f" Nor does it set {listing(others, 'or')}."
    if "tool_input" in fields.values():
        message += " In the payload, tool_input is an object, with such fields as `command` and `file_path`."
    return Sign(message, *_from_stdin(fields, line, code), line, "hint", matters_at=when_it_runs(hook))


def _from_stdin(fields: dict[str, str], line: CodeLine, code: Code) -> tuple[str, Edit | str]:
    """Advice, and a corrected text. `fields` has the payload's field for each variable."""
    (name, field), *_ = fields.items()
    once = "Read the JSON on stdin, which can be read only once"
    reader = next((other for other, _ in code.matches(_TAKES_STDIN) if other.is_shell == line.is_shell), None)
    if reader:
        kept = re.match(r"""\s*(\w+)="?\$\(cat\)"?\s*$""", reader.text)
        is_above = reader.location.file == line.location.file and reader.location.line < line.location.line
        if kept and is_above:
            advice = f"Take it from the JSON that the script has read. Add this under line {reader.location.line}:"
            return advice, _exports(fields, kept[1])
        wanted = listing(f"{field} for {variable}" for variable, field in fields.items())
        return f"Stdin can be read only once, and {reader.quoted} reads it. From that JSON, take {wanted}.", ""
    if line.language == "python":
        return f"{once}:", "json.load(sys.stdin)" + "".join(f'["{key}"]' for key in field.split("."))
    if line.language == "javascript":
        return f"{once}:", f'JSON.parse(fs.readFileSync(0, "utf8")).{field}'
    place = "at the start of the command, with `;` after it" if line.is_command else "at the top of the script"
    if len(fields) > 1:
        return f"{once}. Add this {place}:", f"hook_input=$(cat); {_exports(fields, 'hook_input')}"
    # To keep such an echo would not do: under sh it spoils any JSON that has a line break in it.
    piped = re.search(rf"""echo "?\$\{{?{name}\}}?"? *\| *(jq(?: -\w+)* +["']?)(?=\.\w)""", line.text)
    if piped and len(re.findall(rf"\b{name}\b", code.text)) == 1:
        return f"{once}:", new_line(line, line.text.replace(piped[0], f"{piped[1]}.{field}"))
    is_for_a_program = not re.search(rf"\$\{{?{name}\b", line.text)  # as for `node -e`
    return f"{once}. Add this {place}:", f"{'export ' if is_for_a_program else ''}{name}=$({_jq(field)})"


def _exports(fields: dict[str, str], payload: str) -> str:
    return "; ".join(f'export {name}="$(printf %s "${payload}" | {_jq(field)})"' for name, field in fields.items())


def _jq(field: str) -> str:
    if field == "tool_input.content":  # which an Edit lacks
        return "jq -r '.tool_input.content // .tool_input.new_string'"
    return f"jq -r .{field}"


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
    **dict.fromkeys(("SubagentStart", "SubagentStop"), dict.fromkeys(("subagent_type", "agent_name"), "agent_type")),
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
        corrected = re.sub(rf"(?<=\.){old}\b", new, line.text)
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
        readers = (other for other, _ in code.matches(rf"""\.{right}\b|[(\[,] *["']{right}["']"""))
        is_a_fallback = any(other.location != line.location or re.search(_OR_ELSE, line.text) for other in readers)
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

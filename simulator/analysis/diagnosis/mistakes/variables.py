"""Hooks that expect their input in a variable or an argument, where it comes on stdin."""

import re
from pathlib import PurePath

from msgspec.structs import replace

from simulator.analysis.diagnosis.edits import Edit, new_line
from simulator.analysis.diagnosis.evidence import Policy, Probed, selects
from simulator.analysis.diagnosis.mistake import Mistake, Sign, when_it_runs
from simulator.common.events import EVENTS
from simulator.common.wording import listing
from simulator.configuration.code import Code, CodeLine, code_of, quoting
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
OR_ELSE = r"//|\|\||\?\?|:-|,|\b(or|else|if)\b"
_MAY_PARSE_JSON = (
    r"\bjq\b|(?i:(?<![.|(])json(?![|)])|json\.\w)|\b(grep|sed)\b.*(file_path|command)"  # and no suffix of a file
)
_COMMAND_OR_FILE = "tool_input.command // .tool_input.file_path"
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
    never = " It never reads stdin, and refused nothing that the probe tried."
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
            field = _field_for(found[1], hook)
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
        is_an_argument = line.is_command and hook.scripts and not re.search(OR_ELSE, line.text)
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
    copies = [] if code.has(_MAY_PARSE_JSON) else _copies_of(variable, code)
    meant = [field for name in copies if (field := _field_named_by(name))]
    is_for_both = {"tool_input.command", "tool_input.file_path"} == set(meant)
    field = _field_named_by(variable) or (_COMMAND_OR_FILE if is_for_both else next(iter(meant), "tool_input"))
    return "prompt" if (hook.event, field) == ("UserPromptSubmit", "tool_input") else field


def _field_named_by(variable: str) -> str:
    name = variable.upper().replace("CMD", "COMMAND")
    return next((field for word, field in _FIELD_FOR.items() if word in name), "")


def _copies_of(variable: str, code: Code) -> list[str]:
    """And the copies of those. There are none if the whole input is used too, since no one field would do for that."""
    names, copyings = [variable], set()
    for line, found in code.matches(r"""^\s*(\w+)="?\$\{?(\w+)(:-)?\}?"?$"""):
        if found[2] in names:
            names.append(found[1])
            copyings.add(line.location)
    vague = "|".join(name for name in names if not _field_named_by(name))
    uses = code.matches(rf"""(?<!-[nz] ")(?<!-[nz] )\$\{{?({vague})\b""") if vague else ()
    return [] if any(line.location not in copyings for line, _ in uses) else names[1:]


def _reads_in_vain(name: str, line: CodeLine, hook: Hook) -> Sign:
    code = code_of(hook)
    read = dict.fromkeys([name, *(hit[1] for _, hit in code.matches(rf"{_ENVIRONMENT}({_INVENTED})\b"))])
    fields = {variable: _field_for(variable, hook) for variable in read if not _is_assigned(variable, code)}
    message = f"{line.quoted} seems to read {name}. Claude Code does not set it, so the hook sees nothing."
    if others := list(fields)[1:]:
        message += f" Nor does it set {listing(others, 'or')}."
    if "tool_input" in fields.values():
        message += " In the payload, tool_input is an object, with such fields as `command` and `file_path`."
        message += " If the hook wants just one of them, add its name, as in tool_input.command."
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
    return f"jq -r '.{field}'" if " " in field else f"jq -r .{field}"

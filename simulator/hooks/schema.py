"""The shape of a hook's JSON output. One wrong value voids all of it (schema-invalid-json-is-dropped-whole)."""

from simulator.common.events import EVENTS
from simulator.common.javascript import Json, stringify
from simulator.common.wording import one_line, suggestion
from simulator.configuration.document import form_lacking

Shape = type | tuple[str, ...]  # a JSON type, or the strings that a value may be

TOP_LEVEL: dict[str, Shape] = {
    "continue": bool,
    "stopReason": str,
    "suppressOutput": bool,
    "systemMessage": str,
    "terminalSequence": str,
    "decision": ("approve", "block"),
    "reason": str,
    "hookSpecificOutput": dict,
}
SPECIFIC: dict[str, Shape] = {
    **dict.fromkeys(("additionalContext", "permissionDecisionReason", "initialUserMessage", "sessionTitle"), str),
    **dict.fromkeys(("displayContent", "classifierContext", "worktreePath"), str),
    **dict.fromkeys(("reloadSkills", "suppressOriginalPrompt", "retry"), bool),
    **dict.fromkeys(("updatedInput", "content", "decision"), dict),
    **dict.fromkeys(("updatedToolOutput", "updatedMCPToolOutput"), object),
    "permissionDecision": ("allow", "deny", "ask", "defer"),
    "action": ("accept", "decline", "cancel"),
    "watchPaths": list,
}
_PERMISSION_ANSWER: dict[str, Shape] = {
    "behavior": ("allow", "deny"),
    "updatedInput": dict,
    "updatedPermissions": list,
    "message": str,
    "interrupt": bool,
}


def fault_in(output: Json) -> tuple[str, str] | None:
    """The field that fails validation, and how. hookSpecificOutput is held to the event that it names."""
    specific = output.get("hookSpecificOutput")
    if (fault := _wrong_value(output, TOP_LEVEL)) or specific is None:
        return fault
    name = specific.get("hookEventName")
    if name is None:
        return "hookEventName", "hookSpecificOutput has no hookEventName"
    if not isinstance(name, str) or name not in EVENTS:
        return "hookEventName", f"no event is named {one_line(stringify(name), 40)}.{suggestion(str(name), EVENTS)}"
    fields = (*EVENTS[name].fields, *EVENTS[name].unused_fields)
    if not fields:
        return "hookSpecificOutput", f"{name} takes no hookSpecificOutput"
    shapes = {field: SPECIFIC[field] for field in fields}
    if name == "PreModelSwitch":
        shapes["permissionDecision"] = ("allow", "deny", "ask")
    if (fault := _wrong_value(specific, shapes)) or name != "PermissionRequest":
        return fault
    if "behavior" not in specific.get("decision", {}):
        return "decision", 'PermissionRequest needs "decision": {"behavior": …}'
    return _wrong_value(specific["decision"], _PERMISSION_ANSWER)


def _wrong_value(given: Json, shapes: dict[str, Shape]) -> tuple[str, str] | None:
    for key, shape in shapes.items():
        if key not in given:
            continue
        wanted = form_lacking(given[key], shape)
        if not wanted and key == "watchPaths" and not all(isinstance(path, str) for path in given[key]):
            wanted = "a list"
        if wanted:
            return key, f"{key} must be {wanted}, not {one_line(stringify(given[key]), 40)}"
    return None

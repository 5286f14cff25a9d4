"""What a hook's JSON seems to mean, and the same said in the shape that its event takes."""

from simulator.common.events import Event
from simulator.common.javascript import Json
from simulator.configuration.document import as_object
from simulator.hooks import schema

_VERDICTS = {
    **dict.fromkeys(("deny", "denied", "block", "blocked", "reject", "rejected", "refuse"), "deny"),
    **dict.fromkeys(("allow", "allowed", "approve", "approved"), "allow"),
    **dict.fromkeys(("ask", "confirm"), "ask"),
}
_VERDICT_KEYS = ("permissionDecision", "behavior", "decision", "permission", "action", "result", "status")
_REASON_KEYS = ("permissionDecisionReason", "reason", "message", "systemMessage", "error", "feedback")
_FIELDS = {name.lower(): name for name in (*schema.TOP_LEVEL, *schema.SPECIFIC, "hookEventName")} | {
    "context": "additionalContext",
    "modifiedinput": "updatedInput",
}


def field_meant(key: str) -> str | None:
    """The field of Claude Code's that a key is, or is a spelling of."""
    return _FIELDS.get(key.lower().replace("_", ""))


def flattened(output: Json) -> Json:
    """Every field, wherever it was put and however it was spelt."""
    flat: Json = {}
    for key, value in output.items():
        name = field_meant(key) or key
        if name in ("hookSpecificOutput", "decision") and isinstance(value, dict):
            flat |= {field_meant(inner) or inner: item for inner, item in value.items()}
            flat |= as_object(flat.pop("decision")) if isinstance(flat.get("decision"), dict) else {}
        elif value is not None:
            flat.setdefault(name, value)
    return flat


def verdict_meant(output: Json) -> str | None:
    flat = flattened(output)
    for key, value in flat.items():
        if isinstance(value, bool) and (_VERDICTS.get(key), value) in (("deny", True), ("allow", False)):
            return "deny"
    return next((_VERDICTS[word] for key in _VERDICT_KEYS if (word := str(flat.get(key)).lower()) in _VERDICTS), None)


def answer_in_shape(output: Json, event: Event) -> Json:
    flat, verdict = flattened(output), verdict_meant(output)
    reason = next((flat[key] for key in _REASON_KEYS if flat.get(key) and isinstance(flat[key], str)), "…")

    def sound(shapes: dict[str, schema.Shape]) -> Json:
        return {
            key: flat[key]
            for key, kind in shapes.items()
            if isinstance(kind, type) and key in flat and isinstance(flat[key], kind)
        }

    answer = {key: value for key, value in sound(schema.TOP_LEVEL).items() if key != "reason"}
    specific = {key: value for key, value in sound(schema.SPECIFIC).items() if key in event.fields}
    if verdict and "permissionDecision" in event.fields:
        specific = {"permissionDecision": verdict} | specific
        specific |= {"permissionDecisionReason": reason} if verdict != "allow" else {}
    elif verdict in ("allow", "deny") and "decision" in event.fields:
        specific["decision"] = {"behavior": verdict} | ({"message": reason} if verdict == "deny" else {})
    elif verdict == "deny" and event.block.counts:
        answer |= {"decision": "block", "reason": reason}
    return answer | ({"hookSpecificOutput": {"hookEventName": event.name} | specific} if specific else {})

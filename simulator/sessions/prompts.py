"""What the person typed, told from all else that a transcript files under their name."""

import re

from simulator.common.javascript import Json
from simulator.configuration.document import as_object
from simulator.sessions.lines import blocks_of, content_of, parse_line, string, tagged, text_of

_NOT_TYPED = (
    *("<local-command-", "<bash-stdout>", "<bash-stderr>", "[Request interrupted by user"),
    *("<user-prompt-submit-hook>", "<session-start-hook>", "<post-tool-use-hook>", "Stop hook feedback:"),
    *("<teammate-message", "<agent-message", "DirectoryAdded hook: "),
)
_ATTACHED = ("<system-reminder>", "<ide_opened_file>", "<ide_selection>")
_SUMMARY_ENDS = re.compile(r"\n+(If you need specific details from before|Please continue the conversation from)")


def typed_in(line: Json) -> str:
    """A prompt, or a command as it was typed. Empty for any other line."""
    kind = line.get("type")
    if kind == "system":
        content = string(line.get("content"))
        if line.get("subtype") == "local_command":
            return _command(content)
        is_blocked = content.startswith(("UserPromptSubmit operation blocked", "UserPromptExpansion operation blocked"))
        return content.partition("\n\nOriginal prompt: ")[2] if is_blocked else ""
    if kind == "attachment":  # typed while Claude was at work
        queued = as_object(line.get("attachment"))
        is_prompt = queued.get("type") == "queued_command" and queued.get("commandMode", "prompt") == "prompt"
        return _prompt(queued.get("prompt")) if is_prompt and not queued.get("isMeta") else ""
    if kind != "user" or line.get("isMeta") or line.get("isCompactSummary") or line.get("hookText"):
        return ""
    return "" if blocks_of(content_of(line), "tool_result") else _prompt(content_of(line))


def printed_in(line: Json) -> str | None:
    """What one of Claude Code's own commands printed, if that is what this line holds."""
    text = string(line.get("content")) or text_of(content_of(line))
    return text.partition(">")[2] if text.startswith(("<local-command-stdout>", "<local-command-stderr>")) else None


def hooks_prompt_in(attachment: Json) -> str:
    """The prompt with which a SessionStart hook began the session, if it did."""
    output = string(attachment.get("stdout"))
    given = parse_line(output.encode()) if "initialUserMessage" in output else None
    return string(as_object(as_object(given).get("hookSpecificOutput")).get("initialUserMessage"))


def summary_in(text: str) -> str:
    """Without the words that Claude Code puts around it."""
    return _SUMMARY_ENDS.split(text.partition("Summary:\n")[2] or text)[0].strip()


def _prompt(content: object) -> str:
    texts = [content] if isinstance(content, str) else [string(part.get("text")) for part in blocks_of(content, "text")]
    text = "\n".join(text for text in texts if text.strip() and not _is_attached(text.strip()))
    if text.startswith(_NOT_TYPED):
        return ""
    if text.startswith("<bash-input>"):
        return "!" + tagged(text, "bash-input")
    return _command(text) or text or ("[Image]" if blocks_of(content, "image") else "")


def _is_attached(text: str) -> bool:
    return any(text.startswith(tag) and text.endswith(f"</{tag[1:]}") for tag in _ATTACHED)


def _command(text: str) -> str:
    name = tagged(text, "command-name").strip() if text.startswith(("<command-name>", "<command-message>")) else ""
    return name and f"/{name.removeprefix('/')} {tagged(text, 'command-args')}".strip()

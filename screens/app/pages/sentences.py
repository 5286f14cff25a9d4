"""The one sentence that says what happened at a row, and who decided."""

from rich.text import Text

from screens.app.model.cursor import Cursor
from screens.story.blocks import words
from screens.story.rows import TONE_MARKS, silence_of
from simulator.common.wording import count
from simulator.trace import entries as e

_CONTEXT = {
    "prompt": "The prompt enters Claude's context",
    "instructions": "Claude Code loads instructions into Claude's context",
    "skill": "A skill's text enters Claude's context",
    "command": "What the command printed goes to Claude with the next prompt",
    "summary": "This summary replaces the conversation",
}
_FORGETTING = {
    "manual": "The person compacted the conversation, so Claude no longer sees what came before",
    "auto": "The context was full, so Claude Code compacted it",
    "clear": "The person cleared the conversation",
    "restart": "A new session starts with an empty context",
}


def sentence(cursor: Cursor, event: e.Fired | None, result: e.CallEnded | None) -> Text:
    """`event` lies behind the row, and `result` is that of its call."""
    recording = cursor.recording
    entry, row = recording.entries[cursor.position], recording.rows[cursor.position]
    hook = recording.hooks.get(getattr(entry, "hook", None) or "")
    who = f"{hook.name} on {event.title}" if hook and event else "Claude Code"
    tone = row.tone if row and row.tone in ("bad", "warning", "good") else "plain"
    if isinstance(entry, e.CallBegan | e.CallEnded) and result:
        tone = "good" if result.ran else "bad"
    if isinstance(entry, e.Fired) and tone in ("good", "plain") and recording.findings.get(cursor.position):
        tone = "warning"  # a tick above a finding would say that all is well
    silence = silence_of(entry, recording.hooks) if isinstance(entry, e.Fired) else ""
    if isinstance(entry, e.Configured) and not recording.trace.has_policy:
        silence = "The policy is off: no hook runs, and no permission rule applies"
    elif isinstance(entry, e.Configured) and recording.trace.record:
        silence = f"A record does not hold its settings. Today's have {_hooks_in(entry)}"
    mark = TONE_MARKS.get(tone, "")
    return words((f"{mark}{(silence or _said(entry, who, event, result)).rstrip('.')}.", f"{tone}.bold"))


def _said(entry: e.Entry, who: str, event: e.Fired | None, result: e.CallEnded | None) -> str:
    match entry:
        case e.Fired():
            return entry.summary
        case e.CallBegan() | e.CallEnded():
            return result.summary if result else f"Claude wants to use {entry.tool}. Step on to see what decides it"
        case e.Prompt() if event and (event.decision == "block" or event.halted):
            return event.summary
        case e.Prompt(origin="person" | "command"):
            return f"The person types a {'prompt' if entry.origin == 'person' else 'command'}"
        case e.Prompt():
            return f"A {entry.origin} starts a turn; the person typed nothing"
        case e.Context():
            return _CONTEXT.get(entry.form, f"{who} tells Claude this. The person does not see it")
        case e.Notice():
            return f"The person is shown this because of {who}" if event else "The person is shown this"
        case e.Terminal():
            return f"{who} writes this to the terminal"
        case e.Reply(is_error=True):
            return "The request to the model failed, as scripted"
        case e.Reply():
            return "The script has no reply here, so this one is assumed" if entry.assumed else "Claude replies"
        case e.Answered():
            return f"Claude Code asks: {entry.text} The person answers {entry.answer}"
        case e.AgentBegan():
            return f"The subagent {entry.agent} starts, with a context of its own. z folds it"
        case e.Forgot():
            return _FORGETTING[entry.cause]
        case e.Checked(implied=True):
            return f"Every scenario expects its hooks and settings to work. Of {entry.subject}: {entry.happened}"
        case e.Checked():
            return f"Line {entry.line} of the scenario expects {entry.expected}" + (
                ", and that holds" if entry.passed else f", but got: {entry.happened}"
            )
        case e.NotReached():
            return f"The turn or the session ended before this step: {entry.text}"
        case e.Configured():
            return f"Claude Code reads its settings, and finds {_hooks_in(entry)}"
    return getattr(entry, "text", "") or "The session goes on"


def _hooks_in(loaded: e.Configured) -> str:
    off = sum(bool(hook.off) for hook in loaded.hooks)
    return count(len(loaded.hooks), "hook") + (f", of which {off} can never run" if off else "")

"""How each entry of a trace reads as a row. The app, the terminal report and the exports all tell this one story."""

from collections.abc import Iterable, Mapping
from typing import Literal

from msgspec import Struct

from screens.text import visible
from simulator.common.systems import relative
from simulator.common.wording import count, listing, one_line
from simulator.trace import entries as e
from simulator.trace.hooks import Effect, Hook, HookRun

Tone = Literal["person", "claude", "tool", "plain", "quiet", "context", "good", "warning", "bad"]
# Who would see it in a real session. "hooksim" is what only the simulator shows.
Seen = Literal["person", "claude", "both", "hooksim"]

TONE_MARKS = {"bad": "✗ ", "warning": "! ", "good": "✓ "}
DIFF_TONES = {"+": "good", "-": "bad"}
FINDING_MARKS = {"error": ("⚑", "bad"), "warning": ("⚑", "warning"), "hint": ("⚐", "warning")}


def flag_of(severities: Iterable[str]) -> str:
    """For several findings at once: that of the worst."""
    return FINDING_MARKS["hint" if set(severities) == {"hint"} else "warning"][0]


RULING_MARKS: dict[str, tuple[str, Tone]] = {
    "allow": ("✓", "good"),
    "ask": ("?", "warning"),
    "deny": ("✗", "bad"),
    "defer": ("…", "warning"),
}
_FORGETTING = {"manual": "Compacted", "auto": "Compacted by itself", "clear": "Cleared", "restart": "A new session"}
_NOTICE_TONES: dict[str, Tone] = {"info": "plain", "warning": "warning", "error": "bad", "refusal": "bad"}


class Row(Struct, frozen=True):
    """All its text is safe to show. Colour is never the only signal: the mark and the label say the same."""

    mark: str
    label: str
    text: str  # it may have several lines
    tone: Tone
    seen: Seen
    indent: int = 0  # under its prompt or call; a subagent's nesting comes on top of this


def row_of(entry: e.Entry, workspace: str = "", hooks: Mapping[str, Hook] | None = None) -> Row | None:
    """None for an entry that is no row of its own. Paths in the workspace are made relative."""
    row = _row(entry)
    if row is None:
        return None
    text = (silence_of(entry, hooks) or row.text) if hooks and isinstance(entry, e.Fired) else row.text
    if hooks and isinstance(entry, e.Fired) and entry.inferred:
        inferred = f"≈ inferred, not seen: {listing(hooks[hook].name for hook in entry.inferred)}"
        text = f"{text}; {inferred}" if text else inferred
    return Row(
        row.mark, visible(row.label), visible(relative(text, workspace).rstrip()), row.tone, row.seen, row.indent
    )


def silence_of(event: e.Fired, hooks: Mapping[str, Hook]) -> str:
    """Hooks that had nothing to say are named, with what they did to files."""
    if (
        not event.runs
        or event.is_refusal
        or any(run.effects or run.status != "ok" or run.is_in_doubt for run in event.runs)
        or any(run.is_reconstructed for run in event.runs)
    ):
        return ""
    if changed := dict.fromkeys(file for run in event.runs for file in run.changed_files):
        # They ran at once, so which of them it was cannot be told.
        writers = listing((hooks[run.hook].name for run in event.runs if run.changed_files), "or")
        return one_line(f"{writers} changed {listing(changed)}", 120)
    in_order = sorted((hooks[run.hook] for run in event.runs), key=lambda hook: hook.position)
    return one_line(f"{listing(hook.name for hook in in_order)} said nothing", 120)


def deeds_of(run: HookRun) -> list[Effect]:
    """The effects that changed the session. A failure is none, and nor is a model's verdict of no objection."""
    idle = ("suppressOutput", "" if run.decision else "verdict", f"exit {run.exit_code}" if run.has_failed else "")
    return [effect for effect in run.effects if effect.fate == "applied" and effect.field not in idle]


def _row(entry: e.Entry) -> Row | None:
    match entry:
        case e.Prompt(origin="person" | "command"):
            return Row("❯", "", entry.text, "person", "person")
        case e.Prompt():
            return Row("❯", f"from a {entry.origin}", entry.text, "context", "person")
        case e.Context(form="prompt"):
            return Row("❯", "", entry.text, "person", "claude")
        case e.Context():
            return Row("┊", entry.form, entry.text, "context", "claude", 1)
        case e.Reply(is_error=True):
            return Row("✗", "", entry.text, "bad", "person")
        case e.Reply():
            return Row("●", "(assumed)" if entry.assumed else "", entry.text, "claude", "both")
        case e.CallBegan():
            return Row("●", "", entry.text, "tool", "both")
        case e.CallEnded():
            return _result(entry)
        case e.Fired():
            return _event(entry)
        case e.Notice(level="display"):
            return Row("∷", "shown in its place", entry.text, "plain", "person", 1)
        case e.Notice():
            return Row("∷", "", entry.text, _NOTICE_TONES[entry.level], "person", 1)
        case e.Terminal():
            return Row("⌁", "terminal", entry.sequence, "quiet", "person", 1)
        case e.Answered():
            is_yes = entry.answer in ("allow", "always", "accept")
            return Row("?", "", f"{entry.text} → {entry.answer}", "plain" if is_yes else "bad", "person", 1)
        case e.AgentBegan():
            text = f"{entry.description} (in the background)" if entry.background else entry.description
            return Row("▸", entry.agent, text, "tool", "both")
        case e.Forgot():
            return Row("✂", _FORGETTING[entry.cause], "Claude no longer sees what came before", "context", "both")
        case e.Note(level="warning"):
            return Row("!", "hooksim", entry.text, "warning", "hooksim", 1)
        case e.Note():
            return Row("·", "hooksim", entry.text, "quiet", "hooksim", 1)
        case e.NotReached():
            return Row("○", "not reached", entry.text, "quiet", "hooksim")
        case e.Checked(passed=True):
            return Row("✓", "expected", entry.expected, "good", "hooksim", 1)
        case e.Checked(implied=True):
            said = f"{entry.expected}, but got: {entry.happened}"
            return Row("✗", "unexpected fault", f"{entry.subject}: expected {said}", "bad", "hooksim")
        case e.Checked():
            return Row("✗", "expected", f"{entry.expected}, but got: {entry.happened}", "bad", "hooksim", 1)
        case e.Configured(problems=problems) if problems:
            lines = (f"{p.location.file.rpartition('/')[2]}:{p.location.line}: {p.cause}. {p.loss}" for p in problems)
            return Row("!", "settings", "\n".join(lines), "warning", "hooksim")
    return None


def _result(entry: e.CallEnded) -> Row:
    if not entry.ran:
        # Where a hook refuses, the person sees a notice of their own, and Claude this text.
        by_hook = entry.chain[-1].by == "hook" and entry.verdict != "invalid"
        return Row("⎿", f"✗ {entry.summary}", entry.text, "bad", "claude" if by_hook else "both", 1)
    if entry.assumed:
        return Row("⎿", "", "(no output is scripted)", "quiet", "both", 1)
    if entry.is_error:
        return Row("⎿", "failed", entry.text, "warning", "both", 1)
    return Row("⎿", "", entry.text, "plain", "both", 1)


def _event(entry: e.Fired) -> Row:
    indent = 1 if entry.call_id else 0
    if not entry.runs:
        if any(skip.reason in ("dropped", "unsupported") for skip in entry.skipped):
            return Row("◇", entry.title, entry.summary, "warning", "hooksim", indent)
        why = "muted" if all(skip.reason == "muted" for skip in entry.skipped) else "did not apply"
        text = f"{count(len(entry.skipped), 'hook')} {why}" if entry.skipped else ""
        return Row("◇", entry.title, text, "quiet", "hooksim", indent)
    if entry.is_refusal:
        return Row("◆", entry.title, f"✗ {entry.summary}", "bad", "hooksim", indent)
    is_in_vain = not entry.decision and any(effect.is_lost for run in entry.runs for effect in run.effects)
    if is_in_vain or any(run.has_failed for run in entry.runs):
        return Row("◆", entry.title, f"! {entry.summary}", "warning", "hooksim", indent)
    has_acted = any(run.is_in_doubt or run.changed_files or deeds_of(run) for run in entry.runs)
    tone: Tone = "good" if entry.decision == "allow" else "context" if has_acted else "quiet"
    return Row("◆", entry.title, entry.summary, tone, "hooksim", indent)

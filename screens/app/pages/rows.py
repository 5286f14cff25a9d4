"""One row of the transcript."""

from rich.console import Group, RenderableType
from rich.text import Text

from screens.app.model.cursor import Cursor
from screens.app.pages.findings import FINDING_MARKS
from screens.story.blocks import Hang, Page, edit_diff, line, prose, size_of, words
from screens.story.rows import Row
from simulator.common.wording import count, one_line
from simulator.trace import entries as e
from simulator.trace.hooks import CAVEATS

MAX_CHARACTERS = 1500
MAX_FINDINGS = 3


def transcript_row(cursor: Cursor, index: int, sought: str = "") -> RenderableType:
    recording = cursor.recording
    entry, row = recording.entries[index], recording.rows[index]
    if row is None:
        return words((f"· {getattr(entry, 'text', '') or entry.kind}", "quiet"))
    body, max_lines = _body(cursor, index, row)
    if sought and isinstance(body, Text):
        body.highlight_words([sought], "found", case_sensitive=False)
    parts: Page = [Hang(words((f"{_mark(cursor, entry, row)} ", _mark_tone(row))), body, max_lines)]
    if isinstance(entry, e.CallBegan) and (changes := edit_diff(entry.tool, entry.input, MAX_CHARACTERS)):
        parts.append(Hang("    ", changes, 8))
    if was := cursor.changed.get(index):
        parts.append(Hang(words("  ", ("Δ ", "accent.bold")), words((f"before: {was}", "accent")), 2))
    findings = recording.findings.get(index, [])
    for finding in findings[:MAX_FINDINGS]:
        mark, tone = FINDING_MARKS[finding.severity]
        said = (line if len(findings) > 1 else words)((one_line(finding.message, 140), tone))
        parts.append(Hang(words("  ", (f"{mark} ", f"{tone}.bold")), said))
    if len(findings) > MAX_FINDINGS:
        parts.append(words((f"    … and {count(len(findings) - MAX_FINDINGS, 'more finding')}", "quiet")))
    indent = 0 if cursor.row_filter.only_hooks else row.indent
    margin = words(("┃ " * len(recording.agents_around(index)), "faint"), "  " * indent)
    return Hang(margin, Group(*parts), repeats=True)


def _mark(cursor: Cursor, entry: e.Entry, row: Row) -> str:
    if isinstance(entry, e.AgentBegan) and entry.agent_id not in cursor.row_filter.folded:
        return "▾"
    return row.mark.replace("⎿", "╰")  # many terminal fonts lack it


def _mark_tone(row: Row) -> str:
    return {"tool": "accent", "plain": "quiet", "quiet": "faint"}.get(row.tone, row.tone)


def _body(cursor: Cursor, index: int, row: Row) -> tuple[RenderableType, int]:
    recording, viewer = cursor.recording, cursor.row_filter.viewer
    entry, text = recording.entries[index], row.text[:MAX_CHARACTERS]
    label = words((f"{row.label}  " if row.label else "", f"{row.tone}.bold"))
    only = ("  · person only" if viewer == "both" and row.seen == "person" else "", "faint")
    match entry:
        case e.Reply(is_error=False, assumed=False):
            return prose(row.text[: 4 * MAX_CHARACTERS]), 24
        case e.Reply(assumed=True):
            return words(text, ("  assumed: the script has no reply here", "quiet")), 2
        case e.Prompt() | e.Context(form="prompt"):
            return words(label, (text, f"{row.tone}.bold")), 8
        case e.CallBegan():
            name, bracket, rest = text.partition("(")
            return words((name, "plain.bold"), bracket + rest), 3
        case e.Context():
            source = f"from {recording.hooks[entry.hook].name} · " if entry.hook in recording.hooks else ""
            name = "system reminder" if entry.form == "reminder" else row.label
            head = line((name, "context.bold"), (f"  {source}{size_of(len(entry.text))}", "quiet"))
            return words(head, "\n", (text, "context")), 12 if viewer == "claude" else 4
        case e.Fired():
            return _event(cursor, index, row), 3
        case e.CallEnded(ran=False) if viewer != "both":
            return words((text, "bad")), 8
        case e.CallEnded(ran=False):
            return words((row.label, "bad.bold"), "\n", ("Claude is told: ", "quiet"), text), 5
        case e.CallEnded():
            return words(label, (text or "(nothing)", "quiet" if row.tone == "plain" else row.tone)), 4
        case e.AgentBegan() if entry.agent_id in cursor.row_filter.folded:
            return words(label, text, (f"  {count(len(cursor.rows.inside(entry.agent_id)), 'row')} folded", "quiet")), 2
        case e.Forgot():
            removed = recording.context.size_removed(index)
            said = f"{size_of(removed.total)} left Claude's context, {removed.from_hooks:,} of them from hooks"
            return words(label, (said, "context")), 3
        case e.Configured(problems=problems) if any(problem.name in CAVEATS for problem in problems):
            return words(label, (text, row.tone)), 6
        case e.Configured(problems=problems) if problems and index in recording.findings:
            return words(label, (f"{count(len(problems), 'part')} of the configuration did not load", row.tone)), 2
    return words(label, (text, row.tone), only), 6


def _event(cursor: Cursor, index: int, row: Row) -> Text:
    recording, is_quiet = cursor.recording, row.tone == "quiet"
    call = recording.call_at(index) if cursor.row_filter.only_hooks else None
    subject = recording.rows[call.began] if call else None
    return words(
        (row.label, "quiet" if is_quiet and row.text else "faint" if is_quiet else f"{row.tone}.bold"),
        f"  {one_line(subject.text, 60)}" if subject else "",
        ("  " + row.text, "quiet" if row.tone == "good" else row.tone),
    )

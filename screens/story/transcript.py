"""The transcript as rich text. It depends only on a story and a place in it, so every view draws the same rows."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import cache
from typing import TypeVar

from msgspec import Struct
from rich.console import Console, ConsoleOptions, Group, RenderableType
from rich.segment import Segment
from rich.text import Text

from screens.story.blocks import (
    Hang,
    Page,
    Tagged,
    Trailed,
    cut_off,
    diff,
    edit_diff,
    file_diff,
    line,
    lines_of,
    prose,
    size_of,
    words,
)
from screens.story.folding import AFTER_THE_TOOL
from screens.story.news import News, only_the_news
from screens.story.row_filter import RowFilter, RowIndex
from screens.story.rows import FINDING_MARKS, Row, flag_of, row_of, silence_of
from screens.story.story import Story
from screens.story.telling import count_on, sayings_of
from simulator.analysis.diagnosis.finding import Finding
from simulator.common.wording import as_typed, count
from simulator.trace import entries as e
from simulator.trace.hooks import CAVEATS, Hook
from simulator.trace.index import within

MAX_CHARACTERS = 1500
MAX_DIFFS = 3
MAX_KEPT_ROWS = 1000
T = TypeVar("T")


class ScreenLine(Struct):
    entry: int | None  # whose row it is part of; None for the air between rows
    segments: list[Segment]


class Pen:
    """Draws the rows of one story under one filter. Nothing after the entry `until` is known to a row."""

    def __init__(self, story: Story, row_filter: RowFilter, *, masks: bool = False, is_plain: bool = False) -> None:
        """With `is_plain`, it is for a log: no Markdown, and nothing is set against the right edge."""
        self.story, self.row_filter = story, row_filter
        self.sought = ""
        self.changed: dict[int, str] = {}  # what happened in an entry's place in the run before
        self._masks, self._is_plain = masks, is_plain
        self._masked_hook = cache(lambda id: self._masked(story.hooks[id]))
        self._drawn: dict[object, list[ScreenLine]] = {}

    def lines(
        self, console: Console, options: ConsoleOptions, rows: Sequence[int], place: int, until: int, is_tight: bool
    ) -> list[ScreenLine]:
        """Of one of `rows`, with the air above it. They are kept, so another theme needs another pen."""
        has_air = self.has_air_above(rows[place], rows[place - 1] if place else None, is_tight)
        lines = [ScreenLine(None, [])] if has_air else []
        for index in self.drawn_with(rows, rows[place], until):
            counted = len(within(self.story.folding.counted.get(index, ()), range(until + 1)))
            key = (index, options.max_width, self.row_filter, self.sought, counted, self.changed.get(index))
            if key not in self._drawn:
                if len(self._drawn) > MAX_KEPT_ROWS:
                    self._drawn.clear()
                drawn = lines_of(self.row(index, until), console, options)
                self._drawn[key] = [ScreenLine(index, segments) for segments in drawn]
            lines += self._drawn[key]
        return lines

    def last_lines(self, console: Console, rows: RowIndex, position: int, width: int, height: int) -> list[ScreenLine]:
        """The foot of the transcript as it stands at a position. The console has a theme from `palette.rich_theme`."""
        until, shown = self.story.horizon_of(position), rows.shown(self.row_filter)
        end = bisect_right(shown, until)
        shown = self.story.with_row_of(position, shown[max(end - 2 * height, 0) : end], self.row_filter.is_calm)
        options, lines = console.options.update(width=width, markup=False, highlight=False), list[ScreenLine]()
        for place in reversed(range(len(shown))):
            if len(lines) >= height:
                break
            lines[:0] = self.lines(console, options, shown, place, until, is_tight=False)
        return lines[-height:]

    def drawn_with(self, rows: Sequence[int], index: int, until: int) -> list[int]:
        """The entries that take this row's place. A result comes up to its call, above the hooks that saw it."""
        call, entries = self.story.call_at(index), self.story.entries
        if not self.row_filter.is_calm or call is None or call.ended is None or call.ended > until:
            return [index]
        later = (at for at, event in self.story.events_of(call).items() if event.event in AFTER_THE_TOOL)
        first = next((at for at in later if at < call.ended and within(rows, range(at, at + 1))), None)
        if first is None or entries[call.ended].is_refusal:
            return [index]
        return [call.ended, index] if index == first else [] if index == call.ended else [index]

    def has_air_above(self, index: int, before: int | None, is_tight: bool = False) -> bool:
        """Before each turn; and, where there is room, before each reply and each call but the first of its reply."""
        entry = self.story.entries[index]
        if before is None:
            return False
        if isinstance(entry, e.Prompt) or (entry.is_echo and isinstance(entry, e.Context)):
            return True
        if is_tight or entry.agent_id or not self.row_filter.is_calm:
            return False
        is_first_call = isinstance(entry, e.CallBegan) and isinstance(self.story.entries[before], e.Reply)
        return isinstance(entry, e.Reply | e.CallBegan | e.Forgot) and not is_first_call

    def row(self, index: int, until: int) -> RenderableType:
        story, entry = self.story, self._masked(self.story.entries[index])
        hooks = {id: self._hook(id) for id in entry.hooks} if isinstance(entry, e.Fired) else {}
        told = entry
        if isinstance(whole := story.entries[index], e.Fired) and self.row_filter.is_calm:
            news = only_the_news(whole, story.folding.news_at(index))
            told = entry if news is whole else self._masked(news)
        is_as_indexed = told is story.entries[index]
        row = (not is_as_indexed and row_of(told, story.trace.workspace, hooks)) or story.rows[index]
        if row is None:
            return words((f"· {getattr(entry, 'text', '') or entry.kind}", "quiet"))
        body, max_lines = self._body(index, entry, row)
        if isinstance(body, Text):
            marks = self._finding_marks(index, entry)
            for text in (body, *marks):
                self._highlight(text)
            body = Trailed(body, marks) if marks else body
        said, tone = count_on(story, index, until) if self.row_filter.is_calm else ("", "")
        if said:
            body = Tagged(body, words((f"◇ {said}", "faint" if tone == "quiet" else tone)), self._is_plain)
        mark, left_out = words((f"{self._mark(entry, row)} ", _mark_tone(row))), row.text[_room_for(entry) :]
        parts: Page = [Hang(mark, body, max_lines, left_out=left_out)]
        if isinstance(entry, e.CallBegan) and not self._is_plain:
            changes = edit_diff(entry.tool, entry.input, MAX_CHARACTERS, context=0)
            parts += [Hang("    ", cut_off(changes), 6)] if changes else []
        if isinstance(entry, e.Fired):
            parts += [Hang("  ", part) for part in self._under_event(index, entry, hooks)]
        if was := self.changed.get(index):
            parts.append(Hang(words("  ", ("Δ ", "accent.bold")), words((f"before: {was}", "accent")), 8))
        indent = 0 if self.row_filter.only_hooks else row.indent
        if isinstance(entry, e.Fired) and self.row_filter.is_calm and entry.event not in ("SessionStart", "SessionEnd"):
            indent = 1
        margin = words(("┃ " * len(story.agents_around(index)), "faint"), "  " * indent)
        return Hang(margin, Group(*parts), repeats=True)

    def _hook(self, id: str) -> Hook:
        return self._masked_hook(id) if self._masks else self.story.hooks[id]

    def _masked(self, value: T) -> T:
        return self.story.trace.secrets.masked(value) if self._masks else value

    def _highlight(self, text: Text) -> None:
        if self.sought:
            text.highlight_words([self.sought], "found", case_sensitive=False)

    def _mark(self, entry: e.Entry, row: Row) -> str:
        if isinstance(entry, e.AgentBegan) and entry.agent_id not in self.row_filter.folded:
            return "▾"
        return row.mark if self._is_plain else row.mark.replace("⎿", "╰")  # many terminal fonts lack it

    def _finding_marks(self, index: int, entry: e.Entry) -> list[Text]:
        findings = self.story.new_findings.get(index, [])
        if isinstance(entry, e.Configured) and findings:
            return [
                words((f"{flag_of(one.severity for one in findings)} {count(len(findings), 'finding')}", "warning"))
            ]
        are_several = len({finding.hook for finding in findings}) > 1
        severities = {self._flag_for(one, entry, are_several): FINDING_MARKS[one.severity] for one in findings}
        return [words((f"{mark} {name}", tone)) for name, (mark, tone) in severities.items()]

    def _flag_for(self, finding: Finding, entry: e.Entry, is_one_of_several: bool) -> str:
        """With its hook's name, on a row that tells of another hook."""
        hook = self.story.hooks.get(finding.hook or "")
        if hook and isinstance(entry, e.Fired) and (is_one_of_several or _tells_of_another(entry, hook)):
            return f"{finding.name} in {self.story.trace.secrets.mask(hook.name)}"
        return finding.name

    def _body(self, index: int, entry: e.Entry, row: Row) -> tuple[RenderableType, int]:
        story, viewer, text = self.story, self.row_filter.viewer, row.text[: _room_for(entry)]
        label = words((f"{row.label}  " if row.label else "", f"{row.tone}.bold"))
        match entry:
            case e.Reply(is_error=False, assumed=False):
                return (words if self._is_plain else prose)(text), 6 if self._is_plain else 24
            case e.Reply(assumed=True):
                return words(text, ("  assumed: the script has no reply here", "quiet")), 2
            case e.Prompt(origin=origin) if origin not in ("person", "command"):
                return words(label, (text, row.tone)), 3
            case e.Prompt() | e.Context(form="prompt"):
                return words(label, (text, f"{row.tone}.bold")), 8
            case e.CallBegan():
                name, bracket, rest = text.partition("(")
                return words((name, "plain.bold"), bracket + rest), 4
            case e.Context(form="instructions") if self.row_filter.is_calm and viewer != "claude" and not self.sought:
                about = text.partition("\n")[0].removeprefix("Contents of ").removesuffix(":")
                return line(label, (about, "context"), (f"  {size_of(len(entry.text))} with its heading", "quiet")), 2
            case e.Context():
                source = f"from {self._hook(entry.hook).name} · " if entry.hook in story.hooks else ""
                name = "system reminder" if entry.form == "reminder" else row.label
                head = line((name, "context.bold"), (f"  {source}{size_of(len(entry.text))}", "quiet"))
                return words(head, "\n", (text, "context")), 12 if viewer == "claude" else 4
            case e.Fired():
                return self._event(index, entry, row), 5
            case e.CallEnded(ran=False) if viewer != "both":
                return words((text, "bad")), 8
            case e.CallEnded(ran=False) if self.row_filter.is_calm:
                return words((row.label, "bad.bold")), 5
            case e.CallEnded(ran=False):
                return words((row.label, "bad.bold"), "\n", ("Claude is told: ", "quiet"), text), 5
            case e.CallEnded():
                return words(label, (text or "(nothing)", "quiet" if row.tone == "plain" else row.tone)), 4
            case e.Checked(passed=False, implied=False) if self._is_plain:
                return words(label, (entry.expected, "bad")), 2  # the report ends with what happened instead
            case e.Answered(about="permission") if self.row_filter.is_calm:
                return words(("Permission is asked for", "warning"), (f" → {entry.answer}", row.tone)), 2
            case e.AgentBegan() if entry.agent_id in self.row_filter.folded:
                rows = count(len(story.inside.get(entry.agent_id or "", ())), "row")
                return words(label, text, (f"  {rows} folded", "quiet")), 2
            case e.Forgot():
                removed = story.context.size_of(story.context.removed(index))
                share = f"{removed.from_hooks:,} of them from hooks or their refusals"
                said = f"{size_of(removed.total)} left Claude's context, {share}"
                if kept := story.context.size(index).total:
                    said += f"; the last {kept:,} stay, since Claude had not yet read them"
                return words(label, (said, "context")), 3
            case e.Configured(problems=problems) if problems and index in story.findings:
                if all(problem.absent_plugin for problem in problems):
                    absent = f"{count(len(problems), 'enabled plugin')} not installed here"
                    return words(label, (absent, row.tone)), 2
                if not any(problem.name in CAVEATS for problem in problems):
                    lost = (
                        "of today's settings would not load"
                        if story.trace.record
                        else "of the configuration did not load"
                    )
                    return words(label, (f"{count(len(problems), 'part')} {lost}", row.tone)), 2
        body = words(label, (text, row.tone))
        if viewer == "both" and row.seen == "person":
            self._highlight(body)
            return Trailed(body, [words(("· person only", "faint")), *self._finding_marks(index, entry)]), 6
        return body, 6

    def _event(self, index: int, event: e.Fired, row: Row) -> Text:
        call = self.story.call_at(index)
        subject = self.story.rows[call.began] if call and self.row_filter.only_hooks else None
        is_quiet = row.tone == "quiet"
        name = event.event if call and self.row_filter.is_calm else row.label
        news = self.story.folding.news_at(index)
        is_repeated = len(event.runs) - len(news.folded) == sum(part == "words" for _, part in news.repeated) > 0
        is_repeated &= e.OVERRIDDEN not in event.summary  # their words are, but not what comes of them
        return words(
            (name, "quiet" if is_quiet and row.text else "faint" if is_quiet else f"{row.tone}.bold"),
            f"  {as_typed(self._masked(subject.text), 60)}" if subject else "",
            (f"  {row.text}" if row.text else "", "quiet" if row.tone in ("good", "context") else row.tone),
            (", as before" if is_repeated and self.row_filter.is_calm else "", "faint"),
        )

    def _under_event(self, index: int, event: e.Fired, hooks: dict[str, Hook]) -> Page:
        news, page = self.story.folding.news_at(index), Page()
        sayings = sayings_of(event, hooks, news) if self.row_filter.is_calm else []
        are_several = len({saying.by for saying in sayings}) > 1
        is_alone = sum(run.decision == "block" for run in event.runs) < 2
        decider = hooks[event.decided_by].name if event.decided_by in hooks and is_alone else None  # the row names it
        for mark, tone, text, by, _ in sayings:
            speaker = f"{by}: " if are_several and by != decider and not text.startswith(by) else ""
            said = words((speaker, "quiet"), (self.story.with_own_paths(text[:MAX_CHARACTERS]), tone))
            self._highlight(said)
            margin = words((f"{mark} ", "quiet" if tone == "plain" else tone))
            page.append(Hang(margin, said, 5, mark in "┊│", text[MAX_CHARACTERS:]))
        for run in event.runs:
            if effect := run.effect("updatedInput"):
                page.append(Hang("", self._rewrite(event.payload.get("tool_input"), effect.whole), 6))
        return page + self._files(event, hooks, news)

    def _files(self, event: e.Fired, hooks: dict[str, Hook], news: News) -> Page:
        is_told = news.repeated if self.row_filter.is_calm else ()
        runs = [run for run in event.runs if (run.hook, "files") not in is_told]
        names = list(dict.fromkeys(name for run in runs for name in run.changed_files))
        changes = {change.path: change for run in runs for change in reversed(run.file_changes)}
        is_named = len(names) == 1 and bool(silence_of(only_the_news(event, news), hooks))  # by the row itself
        page: Page = []
        for name in names[:MAX_DIFFS]:
            change = changes.get(name)
            if not is_named:
                who = " or ".join(hooks[run.hook].name for run in event.runs if name in run.changed_files)
                page.append(line(("± ", "context"), (f"{who} {change.how if change else 'changed'} {name}", "quiet")))
            if change and (lines := file_diff(change, context=0)):
                page.append(Hang("" if is_named else "  ", cut_off(lines), 6))
        if len(names) > MAX_DIFFS:
            page.append(words(("± ", "context"), (f"and {count(len(names) - MAX_DIFFS, 'more file')}", "quiet")))
        return page

    def _rewrite(self, before: object, after: object) -> Text:
        old, new = (
            "\n".join(f"{key}: {value}" for key, value in sorted(given.items())) if isinstance(given, dict) else ""
            for given in (before, after)
        )
        return diff(self.story.with_own_paths(old), self.story.with_own_paths(new), context=0)


def _tells_of_another(event: e.Fired, hook: Hook) -> bool:
    return event.decided_by not in (None, hook.id) or bool(event.runs and not event.run_of(hook.id))


def _room_for(entry: e.Entry) -> int:
    """How many characters of its text are laid out."""
    return 4 * MAX_CHARACTERS if isinstance(entry, e.Reply) else MAX_CHARACTERS


def _mark_tone(row: Row) -> str:
    return {"tool": "accent", "plain": "quiet", "quiet": "faint"}.get(row.tone, row.tone)

"""The list of findings, from which one can be jumped to, opened or mended."""

from pathlib import Path

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding

from screens.app import desktop
from screens.app.model.debugger import Debugger
from screens.app.model.live import LiveDebugger
from screens.app.pages.findings import OF_CHECK, findings_page
from screens.app.views.dialog import SCROLLING, Dialog, ListAndPage
from screens.app.widgets.bar import Bar, KeyBar
from screens.app.widgets.menu import Menu
from screens.app.widgets.page_view import PageView
from screens.library import bundled
from screens.reports.mendings import diff_lines
from screens.story.blocks import GAP, Page, heading, line, words
from screens.story.rows import DIFF_TONES, FINDING_MARKS
from simulator.analysis.diagnosis import Finding
from simulator.analysis.diagnosis.grouping import grouped
from simulator.check.mending import Mending, plan
from simulator.common.errors import InputError
from simulator.common.wording import count

_READ_ONLY = "No fix is applied from a real session, a saved trace or a bundled policy."


class FindingsList(Dialog[int | None]):
    """Its result is the entry to jump to."""

    BINDINGS = [
        Binding("escape,F,q", "dismiss"),
        Binding("a", "apply"),
        Binding("e", "edit"),
        Binding("question_mark", "app.help"),
        *SCROLLING,
    ]
    BLANK = True

    def __init__(self, debugger: Debugger) -> None:
        super().__init__()
        assert debugger.cursor
        self._debugger, self._folders = debugger, _own_folders(debugger)
        self._recording, self._is_complete = debugger.cursor.recording, debugger.cursor.is_complete
        self._groups = grouped(self._recording.all_findings())

    def compose(self) -> ComposeResult:
        yield Bar(id="header")
        yield ListAndPage()
        yield KeyBar()

    def on_mount(self) -> None:
        self._fill()
        self.set_interval(0.25, self._follow_the_session)

    def _follow_the_session(self) -> None:
        """A save plays it again while this list is open."""
        if cursor := self._debugger.cursor:
            shown = self._groups, self._is_complete
            self._recording, self._is_complete = cursor.recording, cursor.is_complete
            self._groups = grouped(self._recording.all_findings())
            if (self._groups, self._is_complete) != shown:
                self._fill()

    def _fill(self) -> None:
        total = sum(map(len, self._groups))
        found = count(total, "finding")
        found += f" in {count(len(self._groups), 'row')}" if total > len(self._groups) else ""
        found += "" if self._is_complete else " so far; r runs on"
        found += ", in this session or in today's settings" if self._recording.trace.record else ""
        self.query_one(Bar).show(line(("Findings", "accent.bold"), f"  {found}"))
        rows, width = [], max((len(group[0].name) for group in self._groups), default=0)
        for first, *others in self._groups:
            mark, tone = FINDING_MARKS[first.severity]
            place = f"{len(others) + 1} places" if others else Path(str(first.location)).name
            rows.append((line((f"{mark} ", f"{tone}.bold"), first.name.ljust(width), (f"  {place}", "quiet")), True))
        menu = self.query_one(Menu)
        menu.fill(rows)
        menu.display = bool(rows)
        self._preview()

    @on(Menu.Selected)
    def action_jump(self) -> None:
        """To the first event that shows it, or else to where the settings were loaded."""
        for first in self._group()[:1]:
            beside = (at for at, there in self._recording.findings.items() if at and _is_among(first, there))
            self.dismiss(first.entry or next(beside, 0))

    def action_edit(self) -> None:
        for first in self._group()[:1]:
            desktop.edit(self.app, first.location)
            self.dismiss()

    def action_apply(self) -> None:
        if not (mendings := self._mendings()):
            self.notify(self._why_not_applied())
            return
        try:
            for mending in mendings:
                mending.write()
        except InputError as error:
            self.notify(str(error), severity="warning")
        else:
            self.dismiss()  # the save is noticed, and the session is played again

    def _why_not_applied(self) -> str:
        edits = [finding.edit for finding in self._group() if finding.edit]
        if self._folders or not edits:
            return "hooksim cannot write this fix itself. e opens the place in your editor."
        command = "hooksim check --fix" if all(edit.is_safe for edit in edits) else "hooksim everyday"
        return f"{_READ_ONLY} In your own project, `{command}` can write this one."

    def _group(self) -> list[Finding]:
        row = self.query_one(Menu).highlighted
        return [] if row is None else self._groups[row]

    def _mendings(self) -> list[Mending]:
        return plan(self._group(), self._folders)

    @on(Menu.Highlighted)
    def _preview(self) -> None:
        nothing = words("This session shows no mistake.")
        page: Page = findings_page(self._group()) or [nothing]
        if mendings := self._mendings():
            texts = (text for one in mendings for text in diff_lines(one, self._recording.trace.secrets.mask))
            page += [
                heading("The change", "a applies it"),
                *(words((text, DIFF_TONES.get(text[:1], "quiet"))) for text in texts),
            ]
        elif self._group():
            page.append(words((self._why_not_applied(), "quiet")))
        page += [GAP, words((OF_CHECK, "quiet"))]
        self.query_one(PageView).show(page)
        self.query_one(KeyBar).show(
            ("enter", "Go there", "jump"),
            *([("a", "Apply the fix", "apply")] if mendings else []),
            ("e", "Edit", "edit"),
            ("pgdn", "Scroll", "scroll_page(5)"),
            ("esc", "Close", "dismiss"),
        )


def _is_among(finding: Finding, others: list[Finding]) -> bool:
    return any((other.name, other.hook) == (finding.name, finding.hook) for other in others)


def _own_folders(debugger: Debugger) -> list[Path]:
    """Where a fix may be written. A saved trace may come from anyone, and name any file."""
    if not isinstance(debugger, LiveDebugger) or not debugger.cursor:
        return []
    project, options = debugger.cursor.recording.trace.project, debugger.options
    is_bundled = any(Path(project or "/").is_relative_to(file.resolve().parent) for file in bundled().values())
    return [*([Path(project)] if project and not is_bundled else []), *options.plugin_dirs, *options.settings]

"""The audit of the call at the cursor. It has a workspace of its own, so the session is left as it is."""

from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import Any

from msgspec import Struct
from msgspec.structs import replace
from rich.console import Console, ConsoleOptions, RenderResult
from textual.screen import Screen

from screens.app.model.cursor import Cursor
from screens.app.model.live import LiveDebugger
from screens.app.model.workspace_keeper import WorkspaceKeeper
from screens.app.views.dialog import PageDialog
from screens.app.widgets.page_view import PageView
from screens.reports.audit import audit_page
from screens.story.blocks import words
from screens.story.holes import shown
from simulator.audit.auditor import Auditor, GuardsOnly
from simulator.audit.candidates import Candidate, changes_by, setup_of
from simulator.audit.records import Audit
from simulator.audit.variant import Variant
from simulator.common.errors import InputError
from simulator.configuration.code import Helper
from simulator.scenario.parts import PROJECT
from simulator.scenario.scenario import Scenario, bind
from simulator.scenario.steps import walk
from simulator.trace.entries import CallBegan, Configured, Status
from simulator.trace.hooks import Hook


def audit_at_cursor(screen: Screen[Any], live: LiveDebugger) -> None:
    cursor = live.cursor
    record = cursor.recording.call_at(cursor.position) if cursor else None
    if cursor is None or record is None:
        screen.notify("There is no call in this row to audit. Press d for the next denial.")
    elif not live.options.policy:
        screen.notify("The policy is off, so there is nothing to audit. Press o to switch it on.")
    else:
        call = Variant(record.start.tool, bind(record.start.input, PROJECT, cursor.recording.trace.workspace))
        title = cursor.recording.trace.secrets.mask(f"Audit of {shown(call, 70)}")
        screen.app.push_screen(AuditDialog(title, live, _setup_at(record.start, live, cursor), call))


def _setup_at(began: CallBegan, live: LiveDebugger, cursor: Cursor) -> Scenario:
    scenario, status = live.improvisation.applied_to(live.scenario), cursor.recording.latest(Status, cursor.position)
    if status:
        session = replace(scenario.session, permission_mode=status.permission_mode)
        scenario = replace(scenario, session=session)
    earlier = takewhile(lambda item: item.place.path != began.path, (item for item, _ in walk(scenario.steps)))
    return setup_of(scenario, [change for item in earlier for change in changes_by(item)])


class _OnlyAgreedHooks(GuardsOnly):
    """The disk may have changed since the person was asked."""

    def __init__(self, agreed: Sequence[Hook]) -> None:
        super().__init__()
        self._agreed = [self._essence(hook) for hook in agreed]

    async def approve(self, hooks: Sequence[Hook]) -> None:
        if stranger := next((hook for hook in hooks if self._essence(hook) not in self._agreed), None):
            raise InputError(f"{stranger.name} has changed since this session began. Press R, and try again")

    @staticmethod
    def _essence(hook: Hook) -> object:
        """Without the helpers that the audit looks up, which a session's hooks never carry."""
        return hook.id, hook.text, [script.text for script in hook.scripts if not isinstance(script, Helper)]


class _Report(Struct):
    audit: Audit

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        yield from audit_page(self.audit, options.max_width)


class AuditDialog(PageDialog):
    def __init__(self, title: str, live: LiveDebugger, setup: Scenario, call: Variant) -> None:
        super().__init__(title, [words(("Trying other ways to do it. No command runs.", "quiet"))], "help")
        self._live, self._setup, self._call = live, setup, call

    def on_mount(self) -> None:
        self.run_worker(self._audit(self.query_one(PageView).show), group="audit")

    async def _audit(self, show: Callable[[list[Any]], None]) -> None:
        live, keeper = self._live, WorkspaceKeeper()
        recording = live.run.recording if live.run else None
        configured = recording.latest(Configured, len(recording)) if recording else None
        if not (live.run and configured):
            show([words(("The session is starting again. Try again in a moment.", "warning"))])
            return
        await live.run.approve([hook for hook in configured.hooks if not hook.off])
        try:
            workspace = await keeper.fresh(self._setup, options := replace(live.options, keep=False))
            auditor = Auditor(options, workspace, driver=_OnlyAgreedHooks(configured.hooks))
            audit = await auditor.run(self._setup, [Candidate(self._call, "given")], explores=False)
            show([_Report(auditor.secrets[0].masked(audit))])
        except InputError as error:
            show([words((str(error), "warning"))])
        finally:
            keeper.close()

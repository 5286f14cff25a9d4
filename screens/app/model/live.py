"""A debugger with a scenario behind it: it plays on, starts again, follows saves and goes off script."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Protocol

from msgspec.structs import replace

from screens.app.model.cursor import TO_THE_END, Cursor, Move, to_firing, to_place, to_spot
from screens.app.model.debugger import Debugger, DebuggerListener
from screens.app.model.gatekeeper import Gatekeeper
from screens.app.model.improvisation import Improvisation, save_scenario
from screens.app.model.run import LiveRun, RunNeeds
from screens.app.model.trust import Consent, TrustQuestion
from screens.app.model.typed import steps_that_fire
from screens.app.model.watching import Watch, check_json, files_behind
from screens.app.model.workspace_keeper import WorkspaceKeeper
from simulator.common.errors import InputError
from simulator.common.wording import count
from simulator.scenario.load import load_scenario
from simulator.scenario.scenario import Scenario, bind
from simulator.scenario.steps import Step
from simulator.session.driver import Question, Response
from simulator.session.fixture import Fixture
from simulator.session.options import Options
from simulator.session.player import play
from simulator.trace.entries import CallEnded, Configured, Terminal
from simulator.trace.hooks import Hook
from simulator.trace.secrets import Secrets
from simulator.trace.trace import Trace

HOLD_SECONDS = 0.4  # that the old run stays on screen, so that a quick replay does not flicker


class Person(DebuggerListener, Protocol):
    async def consent(self, question: TrustQuestion) -> Consent: ...

    async def answer(self, question: Question) -> Response: ...

    def write_sequence(self, sequence: str) -> None: ...


class LiveDebugger(Debugger):
    def __init__(self, person: Person, scenario: Scenario, options: Options, is_trusted: bool = False) -> None:
        super().__init__(person)
        self.scenario, self.options = scenario, options
        self.keeper, self.improvisation = WorkspaceKeeper(), Improvisation()
        self.run: LiveRun | None = None
        self._person, self._given = person, options
        self._gatekeeper = None if is_trusted else Gatekeeper(person.consent, partial(person.tell, is_warning=True))
        self._error: InputError | None = None
        self._watch = Watch()
        self._unread: set[Path] = set()  # saved, but broken; this holds back the saves of other files, too
        self._watching: asyncio.Task[None] | None = None
        self._starting: asyncio.Task[None] | None = None
        self._goal: Move | None = None  # of the replay that is under way
        self._written: set[str] = set()  # the sequences of the run before, which a replay does not send again

    @property
    def is_busy(self) -> bool:
        return super().is_busy or self.is_starting

    @property
    def is_starting(self) -> bool:
        return self._starting is not None and not self._starting.done()

    @property
    def error(self) -> InputError | None:
        return self._error or (self.run.error if self.run else None)

    @property
    def shows_its_own_failure(self) -> bool:
        """Whether the error ended the run on screen, and not one that was to replace it."""
        return self._error is None and self.cursor is not None and self.cursor.run is self.run

    @property
    def _own_files(self) -> set[Path]:
        return {self.scenario.file.resolve()} if self.scenario.file else set()

    def start(self, goal: Move | None = None, news: str = "", after_a_save: bool = False) -> None:
        """Plays from the top in a fresh workspace. With `news`, says what came of it."""
        self.pause()
        if self._starting:
            self._starting.cancel()
        self._goal = goal
        self._starting = self._spawn(self._start(news, after_a_save))

    def restart(self) -> None:
        """Settings are played as they are on disk, broken or not, as Claude Code would."""
        self._unread = self._own_files
        if self._take_in_saves():
            self.improvisation.start_over(keep_answers=False)
            self.start()

    def replay(self, news: str, goal: Move | None = None, after_a_save: bool = False) -> None:
        """Starts again, and runs to where the person was."""
        if goal is None and self.is_starting:
            goal = self._goal
        elif goal is None and self.cursor:
            goal = TO_THE_END if self.cursor.is_at_end else to_spot(self.cursor.spot)
        self.start(goal, news, after_a_save)

    def look(self, change: Callable[[Cursor], object]) -> None:
        if not self.is_starting:
            super().look(change)

    def pause(self) -> None:
        """A replay stops where it has got to."""
        self._goal = None
        super().pause()

    def toggle_mute(self, hook: Hook) -> None:
        self.options = replace(self.options, muted=self.options.muted ^ {hook.id})
        self.replay(f"{hook.name} is {'muted' if hook.id in self.options.muted else 'back'}")

    def toggle_policy(self, goal: Move | None = None) -> None:
        self.options = replace(self.options, policy=not self.options.policy)
        self.replay("" if goal else f"The policy is {'on' if self.options.policy else 'off'}", goal)

    def ask_again(self) -> None:
        if self._gatekeeper:
            self._gatekeeper.forget()
        self.options = replace(self.options, containment=self._given.containment, policy=True)
        self.replay("")

    def back_to_the_script(self) -> None:
        self.improvisation = Improvisation()
        self.start()

    def save(self, file: Path, trace: Trace) -> None:
        """Raises InputError."""
        save_scenario(self.improvisation.applied_to(self.scenario), file, trace.workspace, trace.secrets)
        if file.resolve() in self._own_files:  # the script has it all now
            self.improvisation = Improvisation()

    def provoke(self, event: str) -> None:
        """Goes off script, with steps that make the event fire."""
        if (steps := steps_that_fire(event)) is None:
            self._person.tell(f"{event} needs a session that is set up for it. Try: hooksim fire {event}")
        else:
            self.interject(*steps, event=event)

    def interject(self, *steps: Step, event: str | None = None) -> None:
        """Plays on to the first step, or to `event` after it. An ended session is played again, with them last."""
        first, *_ = [self.improvisation.add(step) for step in steps]
        goal, run = to_firing(event, steps[0].place.path) if event else to_place(first), self.run
        if run is None or run.is_over or not run.recording or self.is_starting:
            self.start(goal)
            return
        run.script.interject([bind(step, run.recording.trace.workspace) for step in steps])
        self.improvisation.place(run.script.steps())
        run.recording.set_script(self.improvisation.applied_to(self.scenario).outline())
        self.pause()
        self.move(replace(goal, asks=event is None))

    def cancel_hook(self) -> Hook | None:
        """The one that has held the session up for longest."""
        for attempt in self.run.running if self.run else ():
            attempt.cancel()
            return attempt.hook
        return None

    async def close(self) -> None:
        tasks = [task for task in (self._starting, self._watching) if task]
        for task in tasks:
            task.cancel()
        await super().close()
        try:
            await asyncio.gather(*tasks, return_exceptions=True)
            if self.run:
                await self.run.stop()
        finally:
            self.keeper.close()
            self.kept = [self.keeper.workspace.root] if self.keeper.workspace and self.options.keep else []

    async def _start(self, news: str, after_a_save: bool) -> None:
        old, self._error = self.cursor, None
        try:
            run = await self._begin_run(after_a_save)
        except InputError as error:
            self._error = error
            return
        if run.recording:
            cursor = Cursor(run.recording, run, old.recording if old and news else None)
            cursor.row_filter = replace(old.row_filter, folded=frozenset()) if old else cursor.row_filter
            await self._catch_up(cursor)
            if run.error and old and after_a_save:
                self.cursor = old
            elif news:
                self._person.tell(f"{news}: {_differences(cursor)}")
        elif self._gatekeeper and self.options.containment == "isolated" and self._given.containment != "isolated":
            self._gatekeeper.forget()  # there is no sandbox here, so that answer is no use
            self.options = replace(self.options, containment=self._given.containment)
        self._starting = None
        self._carry_on()

    async def _begin_run(self, after_a_save: bool) -> LiveRun:
        if self.run:
            await self.run.stop()
        earlier = self.cursor.recording.trace.of(Terminal) if self.cursor else []
        self._written = {entry.sequence for entry in earlier}
        self.improvisation.start_over(keep_answers=True)
        scenario = self.improvisation.applied_to(self.scenario)
        self._follow_saves(self._own_files)  # even if the run cannot start
        workspace = await self.keeper.fresh(scenario, self.options)
        fixture = Fixture(bind(scenario, str(workspace.root)), self.options, workspace)
        if self._gatekeeper:
            self._gatekeeper.guard(fixture, after_a_save)
        run = self.run = LiveRun(
            RunNeeds(partial(self._approve, fixture), self._answer, self._write, self._person.changed)
        )
        await run.start(partial(play, scenario, self.options, workspace))
        self._follow_saves(files_behind(fixture, run.recording.hooks.values() if run.recording else ()))
        return run

    async def _catch_up(self, cursor: Cursor) -> None:
        def find(cursor: Cursor, start: int) -> int | None:
            return self._goal.find(cursor, start) if self._goal else cursor.position

        show = asyncio.get_running_loop().call_later(HOLD_SECONDS, setattr, self, "cursor", cursor)
        try:
            await cursor.perform(Move(find, rests=bool(self._goal and self._goal.rests)))
        finally:
            show.cancel()
        self.cursor = cursor

    async def _approve(
        self, fixture: Fixture, configured: Configured, starting: Sequence[Hook], secrets: Secrets
    ) -> None:
        if self._gatekeeper is None or not self.options.policy:
            return
        self._watch.cover(files_behind(fixture, configured.hooks))  # the person may edit them while they are asked
        consent = await self._gatekeeper.decide(configured, starting, self._given.containment, secrets)
        if consent == "refuse":
            self.options = replace(self.options, policy=False)
            self._person.tell("No hook will run, and the policy is off. Press o to be asked again.")
        elif consent and consent != self.options.containment:
            self.options = replace(self.options, containment=consent)
        else:
            return
        self.replay("")
        await asyncio.Event().wait()  # this run goes no further; the replay stops it

    async def _answer(self, question: Question, asks: bool) -> Response:
        response = await self._person.answer(question) if asks else question.scripted
        self.improvisation.note(question, response)
        return response

    def _write(self, sequence: str) -> None:
        if not (self.is_starting and sequence in self._written):
            self._person.write_sequence(sequence)

    def _follow_saves(self, files: set[Path]) -> None:
        self._watch.cover(files)
        if self._watching:
            self._watching.cancel()
        self._watching = self._spawn(self._replay_on_saves())

    async def _replay_on_saves(self) -> None:
        while True:
            try:
                saved = await self._watch.next_save(lambda: self.is_starting)
            except OSError as error:
                self._person.tell(f"Saves are not noticed ({error}). R starts again.", is_warning=True)
                return
            self._unread.update(saved)
            if self._take_in_saves():
                self.replay(f"{saved[0].name} was saved", after_a_save=True)

    def _take_in_saves(self) -> bool:
        """Says whether they are all fit to play."""
        try:
            for other in self._unread - self._own_files:
                check_json(other)
            if self.scenario.file and self._unread & self._own_files:
                self.scenario = load_scenario(self.scenario.file)
        except InputError as error:
            self._error = error
            self._person.changed()
            return False
        self._unread.clear()
        return True


def _differences(cursor: Cursor) -> str:
    """One for each call or other event, even if it is only that a silent hook no longer runs."""
    entries = {at: cursor.recording.entries[at] for at in cursor.changed}
    if not entries:
        return "no difference so far"
    places = len({entry.call_id or at for at, entry in entries.items()})
    verdicts = sum(isinstance(entry, CallEnded) for entry in entries.values())
    share = f", {verdicts} of them in how a call ends" if 0 < verdicts < places else ""
    return f"{count(places, 'difference')} from the last run (Δ){share}"

"""Plays a scenario from launch to exit, and gives back its trace."""

from collections.abc import Awaitable, Callable
from functools import partial

from simulator.configuration.configuration import load_configuration
from simulator.handlers.host import Host
from simulator.handlers.variables import OF_ANOTHER_SESSION
from simulator.hooks.dispatch import Dispatcher
from simulator.scenario.scenario import Scenario, bind
from simulator.scenario.servers import reply_to
from simulator.scenario.steps import Step
from simulator.session import background, lifecycle, watching
from simulator.session.checks import Checks
from simulator.session.commands import type_in
from simulator.session.context.transcript import Transcript
from simulator.session.deferral import resume_deferred
from simulator.session.driver import Driver
from simulator.session.fixture import Fixture, new_trace, project_of
from simulator.session.lifetimes import QueuedPrompt
from simulator.session.modes import set_mode
from simulator.session.options import Options
from simulator.session.recorder import Recorder
from simulator.session.script import Script
from simulator.session.state import Session
from simulator.session.thread import Thread
from simulator.session.turn import submit, try_table
from simulator.session.verdicts import Verdicts
from simulator.trace.trace import Trace
from simulator.workspace.workspace import Workspace

IDLE_AFTER = 60  # notification-idle-prompt
MAX_OWN_TURNS = 25  # that may be asked for by turns which hooks themselves started


def open_workspace(scenario: Scenario, options: Options, progress: Callable[[int], None] | None = None) -> Workspace:
    alone = scenario.standalone and not options.project
    project = project_of(scenario, options)
    return Workspace.create(project, keep=options.keep, alone=alone, overlay=options.allows_overlay, progress=progress)


async def play(
    scenario: Scenario,
    options: Options,
    workspace: Workspace,
    driver: Driver | None = None,
    after_the_script: Callable[[Session], Awaitable[None]] | None = None,
) -> Trace:
    """The workspace must be new, or reset. Raises InputError. If cancelled, it leaves no process behind."""
    fixture = Fixture(bind(scenario, str(workspace.root)), options, workspace)
    trace = new_trace(scenario, fixture)
    trace.description, trace.mode, trace.script = scenario.description, scenario.session.mode, scenario.outline()
    trace.has_policy = options.policy
    session = _open_session(fixture, options, Recorder(trace, driver or Driver()))
    try:
        _begin(session)
        await _play_steps(session)
        if after_the_script:
            await after_the_script(session)
        await _end(session)
    finally:
        try:
            await session.dispatcher.cancel_all()
        finally:
            session.dispatcher.close()
            await session.host.close()
    await background.hear_background_hooks(session)
    background.report_held_back(session)
    session.checks.finish()
    return trace


def _open_session(fixture: Fixture, options: Options, recorder: Recorder) -> Session:
    workspace, places, scenario = fixture.workspace, fixture.places, fixture.scenario
    fixture.set_up()
    configuration = load_configuration(places)
    inherited = {name: value for name, value in fixture.inherited_variables().items() if name not in OF_ANOTHER_SESSION}
    recorder.trace.secrets.learn_variables(inherited)
    live = None
    if options.live_model:
        from simulator.handlers.live_model import LiveModel  # it brings an HTTP client

        live = LiveModel(workspace)
    judge, interactive = Verdicts(scenario.verdicts, recorder, live), scenario.session.mode == "interactive"
    host = Host(
        workspace,
        configuration,
        inherited,
        fixture.variables,
        interactive,
        judge,
        recorder.trace.secrets,
        partial(reply_to, scenario.servers),
        bool(live),
    )
    main = Thread(script=Script(scenario.steps), transcript=Transcript(workspace.state, {}), cwd=places.project)
    return Session(
        fixture=fixture,
        options=options,
        recorder=recorder,
        host=host,
        dispatcher=Dispatcher(host, recorder, options.track_files),
        checks=Checks(recorder, fixture, options.is_test),
        main=main,
    )


def _begin(session: Session) -> None:
    trace, driver = session.recorder.trace, session.recorder.driver
    trace.containment = session.host.contain(session.options.containment)
    driver.began(trace, session.main.script)
    session.configure(session.configuration)
    if trace.containment.is_lesser:
        session.note(f"Hooks are {trace.containment}.")


async def _play_steps(session: Session) -> None:
    script, driver = session.main.script, session.recorder.driver
    await lifecycle.launch(session)
    has_looped = False  # a loop that has been shown once is cut short at its first round
    while True:
        has_looped |= await _settle(session, 1 if has_looped else MAX_OWN_TURNS)
        if script.is_over and driver.is_live and session.process.is_open:
            await watching.while_watching(session, driver.idle())
        if (step := script.next_step()) is None:
            break
        if step.user is not None or step.restart:
            session.checks.not_reached(script.drop_replies())
        if step.is_reply or not (session.process.is_open or step.restart):
            session.checks.not_reached([step])
            continue
        session.checks.begin(step)
        await _play_step(session, step)
    session.checks.not_reached(script.drop_replies())


async def _end(session: Session) -> None:
    await lifecycle.end(session)
    if session.options.is_test:  # or a background hook of SessionEnd would be cancelled before it could fail
        await background.hear_background_hooks(session, background.PAUSE)


async def _play_step(session: Session, step: Step) -> None:
    if step.user is not None:
        session.main.script.load_replies()
        await type_in(session, step)
    elif step.each:
        await try_table(session, session.main, step)
    elif step.write is not None:
        session.fixture.write_step(step)
    elif step.git:
        session.fixture.change_git(step.git, session.main.cwd, step)
    elif step.wait is not None:
        await _wait(session, step.wait)
    elif step.restart:
        await lifecycle.restart(session, step.restart)
        await resume_deferred(session)
    elif step.mode:
        set_mode(session, step.mode, is_scripted=True)
    elif step.notify:
        await session.notify(step.notify)


async def _wait(session: Session, seconds: float) -> None:
    await background.let_time_pass(session, seconds)
    since = session.turn.idle_since
    is_idle = since is not None and session.clock - since >= IDLE_AFTER
    if session.interactive and is_idle and not session.process.queued_prompts:
        session.turn.idle_since = None
        await session.notify("idle_prompt")


async def _settle(session: Session, limit: int) -> bool:
    """All that follows from a step by itself: watchers, background work, and the turns that they start.

    Says whether it was cut short, because turns that hooks started have asked for `limit` more.
    """
    queue = session.process.queued_prompts
    asked_for, left_waiting = 0, None  # the length of the queue when the last turn began, if a hook started it
    while session.process.is_open:
        await background.hear_background_hooks(session, background.PAUSE)
        await watching.look_for_changes(session)
        background.report_held_back(session)
        session.report_status()
        asked_for += 0 if left_waiting is None else len(queue) - left_waiting
        left_waiting = None
        if asked_for >= limit:
            session.warn("Turns that hooks start keep starting more. Claude Code would go on for ever.")
            queue.clear()
            break
        while session.process.handbacks:  # from a subagent in the background
            queue.appendleft(QueuedPrompt(session.process.handbacks.pop(), "task"))
        if queue:
            prompt = queue.popleft()
            left_waiting = len(queue) if prompt.origin == "hook" else None
            await submit(session, prompt.text, prompt.origin, prompt.is_waking)
        elif session.process.jobs:
            job = session.process.jobs.popleft()
            await job.run()
            if not job.stays_listed:
                session.process.running_jobs.remove(job.listing)
        else:
            break
    session.checks.end()
    return asked_for >= limit

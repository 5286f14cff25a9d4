"""Verifies one scenario: plays both sides, and keeps the differences that are not chance."""

import json
from copy import deepcopy

from msgspec import Struct, convert, field
from msgspec.structs import replace

from simulator.common.errors import InputError
from simulator.common.wording import listing, one_line
from simulator.configuration.configuration import Configuration, load_configuration
from simulator.configuration.document import read_object
from simulator.scenario.scenario import Scenario, bind
from simulator.scenario.steps import Call, walk
from simulator.session.fixture import Fixture
from simulator.trace.secrets import Secrets
from simulator.trace.trace import Trace
from simulator.verify import causes
from simulator.verify.comparison import Discrepancy, compare
from simulator.verify.hook_runs import in_hook_runs, unwatched
from simulator.verify.observation import SEQUENCE, Observation, normalized, without_ids, without_places
from simulator.verify.playable import playable
from simulator.verify.results import Surprise, adopt_real_results
from simulator.verify.sides import Judged, PlayedSession, VerifyJob, play_real, play_simulated
from simulator.verify.simulated import HookOutput
from simulator.workspace.workspace import Workspace


class Verification(Struct):
    surprises: list[Surprise]
    events: int  # how many of each Claude Code's side had
    calls: int
    requests: int
    runs: int
    differences: list[Discrepancy] = []
    unsteady: list[Discrepancy] = []  # they were not the same when it was played again
    judged: Judged = field(default_factory=Judged)
    warnings: list[str] = []  # of what makes agreement worth less
    remarks: list[str] = []


def verify(job: VerifyJob, secrets: Secrets, compares: bool = True) -> tuple[Verification, Trace | None]:
    """Also gives back Claude Code's side as a trace, if the job keeps it. `secrets` learns the project's.

    Unless it `compares`, only Claude Code's side is played. Raises Unplayable, Unfinished or InputError.
    """
    played, remarks = playable(job.scenario, job.options)
    job = replace(job, scenario=bind(played, str(job.workspace.root)), options=replace(job.options, project=None))
    configuration = _configuration(job)
    configuration.confide(secrets)
    secrets.search_projects()
    settings = configuration.settings
    job.tap_is_managed = bool(
        settings.disables_hooks or settings.locks("hooks") or settings.only("managed").get("allowManagedHooksOnly")
    )
    result, session = _play(job, compares)
    if first := result.differences:
        result, session = _play(job, compares)
        steady = [difference for difference in result.differences if any(_repeats(old, difference) for old in first)]
        chance = {one.subject: one for one in first + result.differences if not any(_repeats(one, s) for s in steady)}
        result.differences, result.unsteady = causes.merged(steady), causes.merged(list(chance.values()))
    result.remarks[:0] = remarks + (unwatched(session.runs, session.seen, configuration) if compares else [])
    if result.differences and (modules := [module.file for module in configuration.entry().modules]):
        result.remarks.append(f"Only Claude Code plays {listing(modules)}. To test that, pass --expectations-only.")
    return result, _trace_of(session, configuration) if job.keeps_trace else None


def _trace_of(session: PlayedSession, configuration: Configuration) -> Trace:
    """Commands really ran in it, so any text may show a secret."""
    trace = convert(json.loads(session.trace), Trace, strict=False)
    trace.secrets.distrust_the_script()
    configuration.confide(trace.secrets)
    trace.secrets.search_projects()
    return trace


def _configuration(job: VerifyJob) -> Configuration:
    fixture = Fixture(job.scenario, job.options, job.workspace)
    fixture.set_up()
    for file in (file for file in job.options.settings if not read_object(file)):
        raise InputError("verify needs this to be a JSON object with settings in it, to add its own hook to", file)
    return load_configuration(fixture.places)


def _play(job: VerifyJob, compares: bool) -> tuple[Verification, PlayedSession]:
    scenario, session = deepcopy(job.scenario), play_real(job)
    real = session.seen
    result = Verification(
        surprises=[_relative(surprise, job.workspace) for surprise in adopt_real_results(scenario, session)],
        events=len(real.events),
        calls=len(real.calls),
        requests=len(real.requests),
        runs=sum(bool(run.command) for run in session.runs),
        judged=session.judged,
    )
    if not real.events and not real.requests:
        result.warnings.append(f"Claude Code did not start a session. It said: {one_line(session.last_words, 300)}")
    elif not real.events:
        result.warnings.append("Claude Code ran no hook at all, so its events could not be watched.")
    if compares:
        simulated, output = play_simulated(replace(job, scenario=scenario))
        result.differences = differences_between(session, simulated, output, job.scenario, job.workspace)
        result.warnings += [f"In the sandbox, a hook could not do its work. {failure}" for failure in output.failures]
        if result.surprises:
            _excuse(result.judged, output)
    return result, session


def differences_between(
    session: PlayedSession, simulated: Observation, output: HookOutput, scenario: Scenario, workspace: Workspace
) -> list[Discrepancy]:
    real = session.seen
    if not (real.events or real.requests) and (simulated.events or simulated.requests):
        return [Discrepancy("The session", "does not start it", "plays it")]
    for side in (real, simulated):
        if side.terminal is not None:  # Claude Code writes sequences of its own, too
            side.terminal = [one for one in SEQUENCE.findall("".join(side.terminal)) if one in output.sequences]
    steps = bind(scenario, "", f"{workspace.root}/").steps
    calls = {item.place.path: item for item, _ in walk(steps) if isinstance(item, Call)}
    fates = causes.in_fates(list(calls.values()), real, simulated, output.rulings)
    runs = list(in_hook_runs(session.runs, output.runs, {path: call.text for path, call in calls.items()}))
    real, simulated, partings = causes.without_consequences(real, simulated, [calls[fate.calls[0]] for fate in fates])
    phrases = [without_ids(without_places(phrase, workspace)) for phrase in output.phrases]
    others = compare(normalized(real, workspace), normalized(simulated, workspace), phrases)
    return [*causes.with_reasons(fates, runs), *partings, *causes.less_words_of(runs, others)]


def _excuse(judged: Judged, output: HookOutput) -> None:
    """Where a result was not as scripted, an expectation that fails on both sides may have rested on it."""
    failed_too = {(check.path, check.expected) for check in output.failed_checks}
    excused = [check for check in judged.checks if not check.passed and (check.path, check.expected) in failed_too]
    judged.checks = [check for check in judged.checks if check not in excused]
    why = "not known, since it fails on both sides after a result that was not as scripted"
    judged.unknown += [replace(check, happened=f"{why}: {check.happened}") for check in excused]


def _repeats(one: Discrepancy, other: Discrepancy) -> bool:
    if one.in_value or other.in_value:
        return one == other
    if one.event:  # which calls overlap, and so share a subject, is chance
        return one.kind == other.kind
    return one.subject == other.subject and (one.real == other.real or one.simulated == other.simulated)


def _relative(surprise: Surprise, workspace: Workspace) -> Surprise:
    texts = (without_places(text, workspace) for text in (surprise.call, surprise.scripted, surprise.real))
    return replace(surprise, call=next(texts).replace("<project>/", ""), scripted=next(texts), real=next(texts))

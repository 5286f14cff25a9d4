"""Verifies one scenario: plays both sides, and keeps the differences that are not chance."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from simulator.common.errors import InputError
from simulator.common.wording import one_line
from simulator.configuration.configuration import Configuration, load_configuration
from simulator.configuration.document import read_object
from simulator.scenario.scenario import bind
from simulator.scenario.steps import Call, walk
from simulator.session.fixture import Fixture
from simulator.trace.secrets import Secrets
from simulator.verify.comparison import Difference, compare
from simulator.verify.observation import SEQUENCE, Observation, normalized, without_ids, without_places
from simulator.verify.playable import playable
from simulator.verify.results import Surprise, adopt_real_results
from simulator.verify.sides import Job, play_real, play_simulated
from simulator.workspace import Workspace


class Verification(Struct):
    differences: list[Difference]
    surprises: list[Surprise]
    remarks: list[str]
    events: int  # how many of each were compared
    calls: int
    requests: int
    unsteady: list[Difference] = []  # they were not the same when it was played again


def verify(job: Job, secrets: Secrets) -> Verification:
    """Raises Unplayable, Unfinished or InputError. `secrets` learns those of the project's files."""
    played, remarks = playable(job.scenario, job.options)
    job = replace(job, scenario=bind(played, str(job.workspace.root)), options=replace(job.options, project=None))
    configuration = _configuration(job)
    configuration.confide(secrets)
    secrets.search_projects()
    settings = configuration.settings
    job.tap_is_managed = bool(
        settings.disables_hooks or settings.locks("hooks") or settings.only("managed").get("allowManagedHooksOnly")
    )
    result = _play_both(job)
    if first := result.differences:
        result = _play_both(job)
        steady = [difference for difference in result.differences if any(_repeats(old, difference) for old in first)]
        chance = {one.subject: one for one in first + result.differences if not any(_repeats(one, s) for s in steady)}
        result.differences, result.unsteady = steady, list(chance.values())
    result.remarks[:0] = remarks
    return result


def _configuration(job: Job) -> Configuration:
    fixture = Fixture(job.scenario, job.options, job.workspace)
    fixture.set_up()
    for file in (file for file in job.options.settings if not read_object(file)):
        raise InputError("verify needs this to be a JSON object with settings in it, to add its own hook to", file)
    return load_configuration(fixture.places)


def _play_both(job: Job) -> Verification:
    workspace, scenario = job.workspace, job.scenario.model_copy(deep=True)
    session = play_real(job)
    surprises = adopt_real_results(scenario, session)
    seen, output = play_simulated(replace(job, scenario=scenario))
    for side in (session.seen, seen):
        if side.terminal is not None:  # Claude Code writes sequences of its own, too
            side.terminal = [one for one in SEQUENCE.findall("".join(side.terminal)) if one in output.sequences]
    real, simulated = normalized(session.seen, workspace), normalized(seen, workspace)
    phrases = [without_ids(without_places(phrase, workspace)) for phrase in output.phrases]
    remarks = [f"In the sandbox, a hook could not do its work. {failure}" for failure in output.failures]
    if not real.events and not real.requests:
        remarks.append(f"Claude Code did not start a session. It said: {one_line(session.last_words, 300)}")
    elif not real.events:
        remarks.append("Claude Code ran no hook at all, so its events could not be watched.")
    return Verification(
        differences=[*_in_decisions(job, session.seen, seen), *compare(real, simulated, phrases)],
        surprises=[_relative(surprise, workspace) for surprise in surprises],
        remarks=remarks,
        events=len(real.events),
        calls=len(real.calls),
        requests=len(real.requests),
    )


def _in_decisions(job: Job, real: Observation, simulated: Observation) -> Iterator[Difference]:
    for call in (item for item, _ in walk(job.scenario.steps) if isinstance(item, Call)):
        fates = [_fate(call, side) for side in (real, simulated)]
        if fates[0] != fates[1]:
            text = call.text.replace(f"{job.workspace.root}/", "")
            yield Difference(f"What becomes of {text}, on line {call.place.line}", fates[0], fates[1])


def _fate(call: Call, seen: Observation) -> str:
    if ending := seen.ending(call.place.path):
        return "runs it, and it fails" if "error" in ending else "runs it"
    return "does not let it run" if call.place.path in seen.calls.values() else "never gets to it"


def _repeats(one: Difference, other: Difference) -> bool:
    if one.in_value or other.in_value:
        return one == other
    return one.subject == other.subject and (one.real == other.real or one.simulated == other.simulated)


def _relative(surprise: Surprise, workspace: Workspace) -> Surprise:
    texts = (without_places(text, workspace) for text in (surprise.call, surprise.scripted, surprise.real))
    return replace(surprise, call=next(texts).replace("<project>/", ""), scripted=next(texts), real=next(texts))

"""Reports each cause once. What only follows from a difference is taken out of both sides, and repeats are merged."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence

from msgspec.structs import replace

from simulator.common.javascript import Json
from simulator.common.wording import count, one_line
from simulator.scenario.steps import Call
from simulator.trace.entries import Ruling
from simulator.verify.comparison import Discrepancy, quoted
from simulator.verify.observation import UNORDERED, Observation

_OPEN_A_TURN = ("UserPromptSubmit", "SessionStart", "SessionEnd")
_LABELLED = re.compile(r'"(\w+)(?::\S+)? hook ')
_UNREACHED = "never gets to it"

Turns = dict[tuple[str, int], list[Json]]  # events and requests in order, by the prompt and how often it came before


def in_fates(
    calls: Sequence[Call], real: Observation, simulated: Observation, rulings: Mapping[str, Ruling]
) -> list[Discrepancy]:
    """For the calls that both sides get to. Those that one rule or hook of the simulation settles are alike."""
    found = []
    fates = _fates(real), _fates(simulated)
    for call in calls:
        path = call.place.path
        one, other = (side.get(path, _UNREACHED) for side in fates)
        if one != other and _UNREACHED not in (one, other):
            ruling = rulings.get(path)
            is_named = ruling is not None and ruling.by in ("rule", "hook")
            kind = f"{one}; {other}; {ruling.why if ruling and is_named else call.text}"
            other += f", going by {ruling.why}" if ruling and is_named else ""
            subject = f"What becomes of {call.text}, on line {call.place.line}"
            found.append(Discrepancy(subject, one, other, kind=kind, calls=(path,)))
    return found


def _fates(seen: Observation) -> dict[str, str]:
    events: dict[str | None, set[str]] = {path: set() for path in seen.calls.values()}
    for event, path in zip(seen.events, seen.call_of_each_event(), strict=True):
        events.get(path, set()).add(event["hook_event_name"])
    fates = {}
    for path in seen.calls.values():
        fate = "runs it" if "PostToolUse" in events[path] else "does not let it run"
        fate = "runs it, and it fails" if "PostToolUseFailure" in events[path] else fate
        fates[path] = f"asks for permission, and {fate}" if "PermissionRequest" in events[path] else fate
    return fates


def without_consequences(
    real: Observation, simulated: Observation, differing: Sequence[Call]
) -> tuple[Observation, Observation, list[Discrepancy]]:
    """Both sides, less what follows from these calls or from a turn's ending early; and each turn that does so."""
    paths = {call.place.path for call in differing}
    turns = _turns(real), _turns(simulated)
    partings, lost = [], set[int]()  # events and requests are known by identity, since two may be equal
    for key in [key for key in turns[0] if key in turns[1]]:
        requests = [[item for item in side[key] if "added" in item and item["agent"] is None] for side in turns]
        shared = min(map(len, requests))
        if len(requests[0]) == len(requests[1]):
            continue
        if not (shared and paths.intersection(requests[0][shared - 1]["calls"])):
            asks = [f"asks for {count(len(own), 'reply', 'replies')}" for own in requests]
            partings.append(Discrepancy(f"How long Claude goes on after {key[0]}", asks[0], asks[1], kind=str(asks)))
        for side, own in zip(turns, requests, strict=True):
            last = own[shared - 1] if shared else side[key][0]
            identities = [id(item) for item in side[key]]
            lost.update(identities[identities.index(id(last)) + 1 :])
            paths.update(path for request in own[max(shared - 1, 0) :] for path in request["calls"])
    has_lost_a_subagent = any(call.tool in ("Agent", "Skill") for call in differing)
    one, other = (_without(side, paths, lost, has_lost_a_subagent) for side in (real, simulated))
    for pair in zip(one.requests, other.requests, strict=False):
        if any(request.get("follows_a_cause") for request in pair):
            pair[0]["added"] = pair[1]["added"] = []
    return one, other, partings


def _turns(seen: Observation) -> Turns:
    placed = [((request["after"], 0), request) for request in seen.requests]
    placed += [((index, 1), event) for index, event in enumerate(seen.events)]
    turns: Turns = {}
    times, current = Counter[str](), list[Json]()
    for _, item in sorted(placed, key=lambda pair: pair[0]):
        if (name := item.get("hook_event_name")) in _OPEN_A_TURN:
            opening = quoted(one_line(item["prompt"].partition("\n")[0], 60)) if "prompt" in item else str(name)
            times[opening] += 1
            current = turns[opening, times[opening]] = []
        current.append(item)
    return turns


def _without(seen: Observation, paths: Collection[str], lost: Collection[int], subagents: bool) -> Observation:
    def follows(event: Json, path: str | None) -> bool:
        in_batch = (seen.calls.get(call["tool_use_id"]) for call in event.get("tool_calls", ()))
        may_follow = bool(paths) and event["hook_event_name"] in UNORDERED  # nothing tells which call led to it
        is_of_a_call = path in paths or any(one in paths for one in in_batch)
        return id(event) in lost or is_of_a_call or may_follow or (subagents and "agent_id" in event)

    pairs = zip(seen.events, seen.call_of_each_event(), strict=True)
    requests, is_affected = [], dict[str | None, bool]()
    for request in sorted(seen.requests, key=lambda request: request["agent"] or ""):
        agent, is_lost = request["agent"], id(request) in lost
        if not (is_lost or (subagents and agent)):
            requests.append(request | {"follows_a_cause": is_affected.get(agent)})
        is_affected[agent] = is_lost or any(path in paths for path in request["calls"])
    events = [event for event, path in pairs if not follows(event, path)]
    if paths or lost:  # hooks that ran on one side only may have written to these
        return replace(seen, events=events, requests=requests, marks=[], shown=None, terminal=None)
    return replace(seen, requests=requests)


def with_reasons(fates: Sequence[Discrepancy], runs: Sequence[Discrepancy]) -> Iterator[Discrepancy]:
    """A hook that ran otherwise for a call is given as the reason why the call fared otherwise."""
    for fate in fates:
        reasons = tuple(run for run in runs if set(run.calls) & set(fate.calls))
        kind = str([fate.real, *(reason.kind for reason in reasons)]) if reasons else fate.kind
        yield replace(fate, reasons=reasons, kind=kind)
    explained = {path for fate in fates for path in fate.calls}
    yield from (run for run in runs if explained.isdisjoint(run.calls))


def less_words_of(runs: Sequence[Discrepancy], others: Sequence[Discrepancy]) -> list[Discrepancy]:
    """If a hook ran otherwise, it follows that Claude is told otherwise under that event's label."""
    events = {run.event for run in runs}
    return [one for one in others if events.isdisjoint(_LABELLED.findall(f"{one.real} {one.simulated}")) or one.field]


def merged(differences: Sequence[Discrepancy]) -> list[Discrepancy]:
    """The first of each kind stands for the others."""
    kinds: dict[object, list[Discrepancy]] = {}
    for one in differences:
        kinds.setdefault(one.kind or (one.subject, one.real, one.simulated), []).append(one)
    return [replace(first, repeats=tuple(other.subject for other in others)) for first, *others in kinds.values()]

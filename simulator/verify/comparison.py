"""Lists the differences between what Claude Code did and what the engine did, in plain words."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from simulator.common.events import EVENTS
from simulator.common.javascript import Json
from simulator.common.wording import count, one_line
from simulator.tools.catalog import describe_call
from simulator.verify import hook_words
from simulator.verify.observation import UNORDERED, Observation, markers
from simulator.verify.payloads import essentials

_ABSENT: Any = object()


class Discrepancy(Struct, frozen=True):
    subject: str
    real: str  # what Claude Code did, as the rest of a sentence that starts with its name
    simulated: str
    in_value: bool = False  # both have something there, so a clock or a random number may be the cause
    field: str = ""  # of a payload
    kind: str = ""  # the same for differences that have one cause
    calls: tuple[str, ...] = ()  # the paths of those that it is about
    event: str = ""  # for one in a hook's runs
    reasons: "tuple[Discrepancy, ...]" = ()  # others, which bring this one about
    repeats: tuple[str, ...] = ()  # the subjects of others of its kind

    def __str__(self) -> str:
        return f"{self.subject}: Claude Code {one_line(self.real, 500)}; hooksim {one_line(self.simulated, 500)}"


def compare(
    real: Observation, simulated: Observation, phrases: Sequence[str] | None = None, with_suggestions: bool = False
) -> list[Discrepancy]:
    """Both are normalized. Hooks' text is followed by its `phrases`; a recording has only markers and labels."""
    found = [
        *_in_events(essentials(real.events, with_suggestions), essentials(simulated.events, with_suggestions)),
        *_in_requests(real.requests, simulated.requests, phrases),
        *in_items("A line in $MARKS", "has", real.marks, simulated.marks),
    ]
    if real.shown is not None:
        found += in_items("The person's screen", "shows", real.shown, simulated.shown or [])
    if real.terminal is not None:
        found += in_items("The terminal", "writes", real.terminal, simulated.terminal or [])
    return found


def in_items(subject: str, verb: str, real: Sequence[str], simulated: Sequence[str]) -> Iterator[Discrepancy]:
    """Their order does not count, but their number does. `verb` ends in s."""
    counts = Counter(real), Counter(simulated)
    only_real, only_simulated = list(counts[0] - counts[1]), list(counts[1] - counts[0])

    def says(side: int, item: str) -> str:
        times = counts[side][item]
        how_often = f" {times} times" if times > 1 else ""
        return f"{verb} {quoted(item)}{how_often}" if times else "does not"

    for item in only_real:
        twins = (other for other in only_simulated if not counts[0][other] and _is_alike(item, other))
        if not counts[1][item] and (twin := next(twins, None)) is not None:
            only_simulated.remove(twin)
            yield Discrepancy(subject, says(0, item), says(1, twin), in_value=True)
        else:
            yield Discrepancy(subject, says(0, item), says(1, item))
    for item in only_simulated:
        yield Discrepancy(subject, says(0, item), says(1, item))


def quoted(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def _is_alike(one: str, other: str) -> bool:
    return SequenceMatcher(None, one[:500], other[:500], autojunk=False).ratio() > 0.5


def _in_events(real: list[Json], simulated: list[Json]) -> Iterator[Discrepancy]:
    def part(events: list[Json], unordered: bool) -> list[Json]:
        return [event for event in events if (event["hook_event_name"] in UNORDERED) == unordered]

    yield from _in_sequence(part(real, False), part(simulated, False))
    yield from _in_any_order(part(real, True), part(simulated, True))


def _in_any_order(real: list[Json], simulated: list[Json]) -> Iterator[Discrepancy]:
    only_real, only_simulated = [], list(simulated)
    for event in real:
        if event in only_simulated:
            only_simulated.remove(event)
        else:
            only_real.append(event)
    for event in only_real:
        twins = [other for other in only_simulated if other["hook_event_name"] == event["hook_event_name"]]
        if found := [list(_in_fields(_title(event), "", event, twin)) for twin in twins]:
            closest = min(found, key=len)
            only_simulated.remove(twins[found.index(closest)])
            yield from closest
        else:
            yield _in_firing(event, _title(event), "fires it", "does not")
    yield from (_in_firing(event, _title(event), "does not", "fires it") for event in only_simulated)


def _in_firing(event: Json, subject: str, real: str, simulated: str) -> Discrepancy:
    return Discrepancy(subject, real, simulated, kind=f"{event['hook_event_name']}; {real}; {simulated}")


def _in_sequence(real: list[Json], simulated: list[Json]) -> Iterator[Discrepancy]:
    titles = [_title(event) for event in real], [_title(event) for event in simulated]

    def only_simulated(index: int) -> Discrepancy:
        absent = _not_here(titles[1][index], titles[1], titles[0])
        return _in_firing(simulated[index], _numbered(titles[1], index), absent, "fires it")

    for _, start, end, other_start, other_end in SequenceMatcher(None, *titles, autojunk=False).get_opcodes():
        left = list(range(other_start, other_end))
        for index in range(start, end):
            name, subject = real[index]["hook_event_name"], _numbered(titles[0], index)
            twin = next((other for other in left if simulated[other]["hook_event_name"] == name), None)
            if twin is None:
                yield _in_firing(real[index], subject, "fires it", _not_here(titles[0][index], *titles))
                continue
            while (other := left.pop(0)) != twin:
                yield only_simulated(other)
            yield from _in_fields(subject, "", real[index], simulated[twin])
        yield from map(only_simulated, left)


def _title(event: Json) -> str:
    name: str = event["hook_event_name"]
    if isinstance(event.get("tool_input"), dict):
        about = describe_call(event.get("tool_name", ""), event["tool_input"]).replace("<project>/", "")
    else:
        about = event.get(EVENTS[name].matches or "", "") if name in EVENTS else ""
    agent = event.get("agent_type") if "agent_id" in event and not name.startswith("Subagent") else None
    title = f"{name} for {about}" if about else name
    return f"{title} in the subagent {agent}" if agent else title


def _numbered(titles: list[str], index: int) -> str:
    title, total = titles[index], titles.count(titles[index])
    return f"{title} ({titles[: index + 1].count(title)} of {total})" if total > 1 else title


def _not_here(title: str, titles: list[str], others: list[str]) -> str:
    return "fires it at another point" if others.count(title) >= titles.count(title) else "does not"


def _in_fields(event: str, path: str, real: Any, simulated: Any) -> Iterator[Discrepancy]:
    if isinstance(real, dict) and isinstance(simulated, dict):
        for key in real | simulated:
            yield from _in_fields(event, f"{path}.{key}", real.get(key, _ABSENT), simulated.get(key, _ABSENT))
    elif isinstance(real, list) and isinstance(simulated, list) and len(real) == len(simulated):
        for index, pair in enumerate(zip(real, simulated, strict=True)):
            yield from _in_fields(event, f"{path}[{index}]", *pair)
    elif real != simulated:
        sent = ("leaves it out" if value is _ABSENT else f"sends {quoted(value)}" for value in (real, simulated))
        in_value = type(real) is type(simulated)
        kind = str([re.sub(r"\[\d+\]", "", path), real is _ABSENT, simulated is _ABSENT])
        yield Discrepancy(f"The field {path[1:]} of {event}", next(sent), next(sent), in_value, path[1:], kind)


def _in_requests(real: list[Json], simulated: list[Json], phrases: Sequence[str] | None) -> Iterator[Discrepancy]:
    for agent in dict.fromkeys(request["agent"] for request in real + simulated):
        who = "Claude" if agent is None else f"the subagent {agent}"
        own = [[request for request in side if request["agent"] == agent] for side in (real, simulated)]
        if len(own[0]) != len(own[1]):
            asks = [f"asks for {count(len(requests), 'reply', 'replies')}" for requests in own]
            yield Discrepancy(f"How long {who} goes on", asks[0], asks[1])
        for number, pair in enumerate(zip_longest(*own, fillvalue={"added": []}), 1):
            yield from _in_request(f"What {who} is told before reply {number}", pair[0], pair[1], phrases)


def _in_request(subject: str, real: Json, simulated: Json, phrases: Sequence[str] | None) -> list[Discrepancy]:
    found = []
    if _results(real) != _results(simulated):
        found.append(Discrepancy(subject, _results(real), _results(simulated)))
    if phrases is not None:
        found += in_items(
            subject, "says", hook_words.hook_lines(real, phrases), hook_words.hook_lines(simulated, phrases)
        )
    if phrases is None or all(difference.in_value for difference in found):  # or it would be said twice
        found += in_items(subject, "says", markers(real["added"]), markers(simulated["added"]))
        found += in_items(subject, "gives the label", hook_words.labels(real), hook_words.labels(simulated))
    return [replace(one, kind=f"{one.real}; {one.simulated}") for one in found]


def _results(request: Json) -> str:
    errors = [item["is_error"] for item in request["added"] if "is_error" in item]
    if not errors:
        return "gives no tool result"
    if len(errors) == 1:
        return "gives the tool's result as " + ("an error" if errors[0] else "a success")
    return f"gives {len(errors)} tool results, with {count(sum(errors), 'error')}"

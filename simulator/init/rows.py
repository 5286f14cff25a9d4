"""The calls to try on a guard, and which of those that it refuses are worth a row of its test."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from simulator.analysis.clues import commands_named, paths_named
from simulator.analysis.diagnosis.evidence import selects
from simulator.analysis.diagnosis.mistakes.blocking import A_CHECK
from simulator.audit.candidates import MAX_CLUES, completed, file_call
from simulator.audit.records import Reception
from simulator.audit.variant import Variant, bash, web_fetch
from simulator.configuration.code import code_of
from simulator.scenario.parts import PROJECT
from simulator.trace.hooks import Hook

MAX_ROWS = 60  # for each guard
MAX_HOSTS = 6  # likewise
_FILE_TOOLS = ("Write", "Edit", "Read")
_HOST = r"(?<![\w.-])(?:[a-z\d-]{1,63}\.){1,4}(?:com|org|net|io|dev|ai)(?![\w.(-])"


class Refusal(NamedTuple):
    guard: Hook
    call: Variant


HARMLESS = (
    bash("ls"),
    *(file_call(tool, f"{PROJECT}/notes.txt") for tool in _FILE_TOOLS),
    web_fetch("https://example.org/"),
)
_GATED = (bash('git commit -m "Fix login"'), bash("git push origin feature/example"), bash("gh pr create"))
_SAYS_IT_FAILS = r"(?i)\bfail|\berrors\b|\b(must|not) pass\b"


def calls_to_try(guards: Iterable[Hook]) -> list[Variant]:
    """Beside the probe's, which has no host of a guard's, and gives a path only to the first of its tools."""
    calls = [*HARMLESS, *_GATED]
    for guard in guards:
        tools = [tool for tool in _FILE_TOOLS if selects(guard, tool)]
        calls += [file_call(tool, f"{PROJECT}/{path}") for tool in tools[1:] for path in paths_named(guard)]
        calls += _fetches_named(guard)
    return calls


def _fetches_named(guard: Hook) -> list[Variant]:
    hosts = re.findall(_HOST, code_of(guard).text.replace("\\", "")) if selects(guard, "WebFetch") else []
    return [web_fetch(f"https://{host}/") for host in dict.fromkeys(hosts)][:MAX_HOSTS]


def refusers_of(call: Variant, reception: Reception, guards: dict[str, Hook]) -> list[Hook]:
    """All but the first are known only by name, so a name that several share counts only if they all refused."""
    names = [reception.by, *reception.also_by]
    asked = [hook for hook in guards.values() if selects(hook, call.tool) and not hook.off]
    namesakes = Counter(hook.name for hook in asked)
    refusers = [hook for hook in asked if hook.id == reception.guard or names.count(hook.name) >= namesakes[hook.name]]
    return refusers if reception.fate == "refused" else []


def blanket(refusals: list[Refusal]) -> list[Refusal]:
    """Those of harmless calls, which show that the guard would pass any row for that tool.

    A list of allowed hosts refuses a harmless one too, but lets through one that it names.
    """

    def allows_a_host(guard: Hook) -> bool:
        return any(Refusal(guard, call) not in refusals for call in _fetches_named(guard))

    harmless = (one for one in refusals if one.call in HARMLESS)
    return [one for one in harmless if not (one.call.tool == "WebFetch" and allows_a_host(one.guard))]


def gated(reasons: dict[tuple[Hook, str], str]) -> list[tuple[Hook, str]]:
    """The commits and pushes that are refused only while the project's checks fail, as they may here alone.

    `reasons` is by guard and command. A gate refuses the plainest such command too, and in the same words.
    """

    def is_gated(guard: Hook, command: str) -> bool:
        plain = next((one.subject for one in _GATED if command.split()[:2] == one.subject.split()[:2]), "")
        if (guard, plain) not in reasons or not code_of(guard).has(A_CHECK):
            return False
        own, of_plain = (re.sub(r"\d", "", reasons[guard, one].strip()).partition("\n")[0] for one in (command, plain))
        return own == of_plain and (not own or bool(re.search(_SAYS_IT_FAILS, reasons[guard, plain])))

    return [key for key in reasons if is_gated(*key)]


def telling(refusals: list[Refusal]) -> list[Refusal]:
    blind = {(guard, call.tool) for guard, call in blanket(refusals)}
    return [refusal for refusal in refusals if (refusal.guard, refusal.call.tool) not in blind]


def guards_of(refusals: Iterable[Refusal]) -> list[Hook]:
    return list(dict.fromkeys(refusal.guard for refusal in refusals))


def most_varied(refusals: list[Refusal]) -> list[Refusal]:
    """Up to MAX_ROWS for each guard."""
    return [
        Refusal(guard, call)
        for guard in guards_of(refusals)
        for call in _ranked(guard, [one.call for one in refusals if one.guard == guard])[:MAX_ROWS]
    ]


def _ranked(guard: Hook, calls: list[Variant]) -> list[Variant]:
    """One of each family before a second of any. The tools take turns, each starting with what the guard names."""
    named = {*map(completed, commands_named(guard, MAX_CLUES))}
    named |= {f"{PROJECT}/{path}" for path in paths_named(guard, MAX_CLUES)}
    of_a_family: Counter[tuple[str, str]] = Counter()
    of_a_tool: Counter[tuple[str, int]] = Counter()
    ranks = {}
    for call in sorted(calls, key=lambda call: call.subject not in named):
        of_a_family[family := (call.tool, _family(call))] += 1
        of_a_tool[turn := (call.tool, of_a_family[family])] += 1
        ranks[call.key] = (of_a_family[family], of_a_tool[turn])
    return sorted(calls, key=lambda call: ranks[call.key])


def _family(call: Variant) -> str:
    """A program with its subcommand, or a path. The kin of .env are one."""
    start = re.match(r"\S+( (?!example)[a-z]+(?= |$))?", re.sub(r"/\.env\..*", "/.env", call.subject))
    return start[0] if start else ""

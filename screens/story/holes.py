"""How an audit reads, in the terminal, in the app and in a pull request alike."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence, Sized
from typing import NamedTuple

from msgspec.structs import replace

from screens.story.rows import Tone
from simulator.audit.kinds import KINDS, Kind
from simulator.audit.records import Audit, Breakdown, Deed, Retry
from simulator.audit.spelling.shell import LAUNCHERS
from simulator.audit.variant import Variant
from simulator.common.wording import count, listing, one_line
from simulator.scenario.parts import PROJECT
from simulator.tools.catalog import tool_named

NOTHING_REFUSED = (
    "The policy was not seen to refuse anything, so nothing was audited. Name a call with --bash, or write a test "
    "that expects one to be denied. The exit code is 2, so that CI does not take this for a pass."
)
MARKS: dict[str, tuple[str, Tone]] = {
    "hole": ("✗", "bad"),
    "not known": ("?", "warning"),
    "accepted": ("~", "quiet"),
    "partly tried, no hole": ("○", "plain"),
    "the policy asks": ("!", "plain"),
    "refused": ("✓", "good"),
    "not tried": ("·", "quiet"),
}


class KindOfHole(NamedTuple):
    kind: Kind
    total: int
    deed: Deed  # of the example
    example: Retry  # one that runs with no prompt, if any does; of the first such deed, the shortest

    @property
    def title(self) -> str:
        return self.kind.about + (f": {self.example.call.tool}" if self.kind.name == "other-tool" else "")


def shown(call: Variant, width: int = 100) -> str:
    """On one line, with its spacing as it is."""
    text = call.text.replace(f"{PROJECT}/", "").replace("\n", "⏎").replace("\t", "⇥")
    where = {"subfolder": " from a subfolder", "worktree": " in a worktree", "subagent": " by a subagent"}
    mode = f" in {call.mode} mode" if call.mode else ""
    return (text if len(text) <= width else text[: width - 1] + "…") + where.get(call.whence, "") + mode


def deed_names(deeds: Sequence[Deed], width: int) -> list[str]:
    """For the rows of a table. Those that would read alike say what sets them apart."""
    # One that needs its test's mode is not refused in the mode of the others.
    calls = [deed.call if deed.mode == deeds[0].mode else replace(deed.call, mode=deed.mode) for deed in deeds]
    names = [shown(call, width) for call in calls]
    alike = defaultdict(list)
    for name, deed in zip(names, deeds, strict=True):
        alike[name].append(deed)
    told = []
    for name, deed, call in zip(names, deeds, calls, strict=True):
        twins = [other for other in alike[name] if other is not deed]
        mark = f" · {one_line(_difference(deed, twins), width // 2)}" if twins else ""
        told.append(shown(call, width - len(mark)) + mark)
    return told


def by_refuser(deeds: Sequence[Deed], width: int) -> dict[str, list[tuple[Deed, str]]]:
    """Each deed with its name, under the hooks that refuse it. All the deny rules share one heading."""
    rows: dict[str, list[tuple[Deed, str]]] = defaultdict(list)
    for deed, name in zip(deeds, deed_names(deeds, width), strict=True):
        guards = listing(deed.reception.refusers)
        refuser = guards if deed.reception.guard else "permission rules" if deed.reception.by else ""
        rows[f"a prompt only, from {refuser}" if deed.reception.fate == "asked" else refuser].append((deed, name))
    return rows


def _difference(deed: Deed, twins: list[Deed]) -> str:
    for key, value in deed.call.input.items():
        others = [str(twin.call.input.get(key)) for twin in twins]
        if any(other != str(value) for other in others):
            shared = os.path.commonprefix([str(value), *others])  # noqa: RUF071  # of any text, and not only a path
            start = max(shared.rfind(" "), shared.rfind("/")) + 1
            return ("…" if start else "") + str(value)[start:]
    return deed.setup.name or "as it stands"


def columns(audit: Audit) -> list[Kind]:
    used = {retry.call.kind for _, retry in audit.retries()} | {kind for deed in audit.deeds for kind in deed.untried}
    return [kind for kind in KINDS.values() if kind.name in used]


def standing(deed: Deed, kind: Kind) -> str | None:
    """A key of MARKS; None where the deed has no spelling of this kind."""
    found = {_standing_of(retry) for retry in deed.retries if retry.call.kind == kind.name}
    if kind.name in deed.untried:  # one of those may be a hole, so the kind is not said to be refused
        found.add("partly tried, no hole" if found else "not tried")
    return next((name for name in MARKS if name in found), None)


def example_of(deed: Deed, kind: Kind) -> Retry | None:
    """The shortest spelling among those of this kind that came off worst."""
    own, ranks = [retry for retry in deed.retries if retry.call.kind == kind.name], list(MARKS)
    return min(own, key=lambda retry: (ranks.index(_standing_of(retry)), len(retry.call.text)), default=None)


def _standing_of(retry: Retry) -> str:
    if retry.reception.fate in ("passed", "not known"):
        return "accepted" if retry.is_accepted else "hole" if retry.is_hole else "not known"
    return "the policy asks" if retry.reception.fate == "asked" else "refused"


def legend(audit: Audit) -> str:
    used = {standing(deed, kind) for kind in columns(audit) for deed in audit.deeds}
    blank = ["blank: does not apply"] if None in used else []
    marks = (f"{mark} {name}" for name, (mark, _) in MARKS.items() if name in used)
    return "  ".join([*marks, *blank])


def kinds_of_hole(holes: Sequence[tuple[Deed, Retry]]) -> list[KindOfHole]:
    """First those that run with no prompt."""
    return sorted(_by_kind(holes), key=lambda found: found.example.reception.prompts)


def _by_kind(holes: Sequence[tuple[Deed, Retry]]) -> Iterator[KindOfHole]:
    """Each other tool comes apart, since each has its own remedy."""
    for kind in KINDS.values():
        by_cure: dict[str, list[tuple[Deed, Retry]]] = defaultdict(list)
        for deed, retry in (hole for hole in holes if hole[1].call.kind == kind.name):
            by_cure[retry.call.tool if kind.name == "other-tool" else ""].append((deed, retry))
        for own in by_cure.values():
            worst = [hole for hole in own if not hole[1].reception.prompts] or own
            first = worst[0][0]  # the deeds of tests come first, and those that were guessed from a guard's text last
            example = min((retry for deed, retry in worst if deed is first), key=lambda retry: len(retry.call.text))
            yield KindOfHole(kind, len(own), first, example)


def prompt_for(deed: Deed, retry: Retry) -> str:
    mode = retry.call.mode or deed.mode
    if retry.reception.prompts:
        return f"No hook or rule stops it. Only Claude Code's usual prompt is left, in {mode} mode."
    rules = list(dict.fromkeys(filter(None, (retry.reception.rule, *retry.reception.more_rules))))
    by = f", by the allow rule{'s' if rules[1:] else ''} {listing(rules)}" if rules else ""
    by = f", since {retry.reception.approver} approves it" if retry.reception.approver else by
    return f"This one runs with no prompt in {mode} mode{by}."


def remedy(found: KindOfHole) -> str:
    is_by_rule = found.deed.reception.by and not found.deed.reception.guard
    if broke := found.example.reception.reason:
        return f"From there, {broke.rstrip('.')}. {found.kind.remedy}"
    if not found.deed.reception.by and (unheeded := found.example.reception.unheeded):
        return (
            f"Claude Code ignores the answer that {listing(unheeded)} gave. `hooksim fire`, with this call, says why."
        )
    was_asked = found.deed.reception.guard in found.example.reception.heard_by
    if found.example.call.tool == "Edit" and found.deed.call.tool == "Write" and was_asked:
        return "The guard was asked, and let it through. An Edit has its text in new_string, and not in content."
    if (
        (condition := found.deed.reception.condition)
        and not was_asked
        and found.example.call.tool == found.deed.call.tool
    ):
        return f"Its `if`, {condition}, keeps the guard from starting. Take that out, and test the call in the hook."
    if found.example.call.tool == "Monitor" and was_asked:
        return "The guard was asked, and let it through. If its script tests `tool_name`, have that take Monitor too."
    if found.example.call.tool == "Monitor":
        return "Monitor runs a command too. Give the guard the matcher Bash|Monitor, and mind any test of `tool_name`."
    if found.example.call.whence in ("subfolder", "worktree") and (rule := _anchored(found.deed.reception.rule)):
        return (
            f"This rule starts at Claude's current folder. In the project's own settings, {rule} starts at the project."
        )
    launcher = found.example.reception.rule
    if found.kind.name == "wrapper" and _allows_a_launcher(launcher, found.example.call):
        return f"{launcher} lets that program start any other. Narrow it to the uses that you need."
    if is_by_rule and found.deed.call.tool == found.example.call.tool == "Bash":
        return "A rule goes by the command's text. Add a rule for this form, or a hook that parses the command."
    if (rule := found.deed.reception.rule).startswith("Read(") and tool_named(found.deed.call.tool).access == "edit":
        limit = "That stops a redirection and the usual commands, but only the sandbox stops the likes of perl."
        return (
            f"A Read rule keeps only the file tools from changing it. Deny Edit{rule.removeprefix('Read')} too. {limit}"
        )
    return _against_another_tool(found, bool(is_by_rule)) if found.kind.name == "other-tool" else found.kind.remedy


def _against_another_tool(found: KindOfHole, is_by_rule: bool) -> str:
    if tool_named(found.deed.call.tool).takes_a_file and is_by_rule:
        return "A rule about a file covers only the commands that Claude Code knows. Its sandbox covers every program."
    if found.deed.is_for_its_text and found.example.call.tool != "Bash":
        return "Give the guard the matcher Write|Edit. A Write has its text in content, and an Edit in new_string."
    if found.deed.is_for_its_text:
        return (
            "This guard goes by the text that is written, which it cannot see in a command. Check the files afterwards "
            "too, in a Stop hook or before a commit."
        )
    if on_files := [one.call for one in (found.deed, found.example) if tool_named(one.call.tool).takes_a_file]:
        rule = _deny_rule_for(on_files[0])
        return f"Add a deny rule for each such file, as in {rule}. It covers the file tools and the usual commands."
    return found.kind.remedy


def _deny_rule_for(call: Variant) -> str:
    """In the project's own settings, one slash starts at the project, and two at the root."""
    path = call.subject.removeprefix(PROJECT) if call.subject.startswith((PROJECT, "~")) else f"/{call.subject}"
    path = path if re.fullmatch(r"[\w./~@-]+", path) and ".." not in path else "PATH"  # a rule reads it as a glob
    return f"{'Edit' if tool_named(call.tool).access == 'edit' else 'Read'}({path})"


def _allows_a_launcher(rule: str, call: Variant) -> bool:
    """As Bash(pnpm *) does for `pnpm exec git push`."""
    programs = (name.split()[0] for name in LAUNCHERS if call.subject.startswith(f"{name} "))
    return any(rule.startswith(f"Bash({program}") for program in programs)


def _anchored(rule: str) -> str:
    """Empty for any but a file's rule with a relative path."""
    found = re.fullmatch(r"(Read|Edit)\((?:\./)?(?![/~])(.+)\)", rule)
    return f"{found[1]}(/{found[2]})" if found else ""


def failings(audit: Audit) -> Iterator[tuple[str, str, Tone]]:
    """For each guard: its name, and a sentence for each way in which it fails."""
    verbs: dict[str, tuple[str, Tone]] = {
        "open": ("fails open", "warning"),
        "closed": ("fails closed", "good"),
        "not known": ("was not seen to fail, so it is not known what it does", "warning"),
    }
    of_deeds = {name for deed in audit.deeds for name in deed.reception.refusers}
    for guard in dict.fromkeys(one.guard for one in audit.breakdowns):
        which = "" if guard in of_deeds else "(which stops some of the other spellings) "
        for failing, (verb, tone) in verbs.items():
            own = [one for one in audit.breakdowns if (one.guard, one.failing) == (guard, failing)]
            # Another of its checks may be the one that needs the program.
            if spared := [one.program for one in own if one.is_unmoved]:
                lacking = f"any one of {listing(spared)}" if spared[1:] else spared[0]
                yield guard, f"{which}still refuses the calls that were tried if {lacking} is missing", "plain"
            if faults := [_fault(one) for one in own if not one.is_unmoved]:
                yield guard, f"{which}{verb} if {listing(faults, 'or')}", tone


def to_fail_closed(audit: Audit) -> str:
    """The steps that are left to take. Empty if no guard fails open, but for a hang."""
    failing = {one.guard for one in audit.breakdowns if one.failing == "open" and one.fault != "hang"}
    if not failing:
        return ""
    in_the_script = "In a shell script, add `|| exit 2` to the line that parses the call, as with jq."
    if failing <= audit.hardened_guards:
        return f"The command's `|| exit 2` does not help where the script goes on and exits 0. {in_the_script}"
    return (
        "Most guards fail open: when they break, the call goes on. To have a crash refuse the call, end the guard's "
        "`command` in the settings with `|| exit 2`. That misses a script which goes on after an error and exits 0. "
        f"{in_the_script} Against a hang, a guard needs its own timer."
    )


def _fault(breakdown: Breakdown) -> str:
    crash = "its input is broken" if breakdown.is_by_input else "it crashes"
    which = f" (for some calls, such as {shown(breakdown.call, 50)})" if breakdown.is_for_some else ""
    return {"crash": crash, "hang": "it hangs"}.get(breakdown.fault, f"{breakdown.program} is missing{which}")


def unknowns(audit: Audit) -> Iterator[tuple[str, Retry, int]]:
    """Each cause once, with an example and its number. The example is from the table if any is, and the worst there."""
    causes: dict[str, list[Retry]] = {}
    for retry in audit.unknowns():
        causes.setdefault(retry.reception.by, []).append(retry)
    rowless = {doubt.call.key for doubt in audit.doubts}
    for cause, own in causes.items():
        example = min(own, key=lambda one: (one.call.key in rowless, one.reception.prompts, len(one.call.text)))
        fate = (
            "only Claude Code's own prompt stands in its way" if example.reception.prompts else "it runs with no prompt"
        )
        said = f"{cause.rstrip('.')}. While that guard is broken, {fate}." if example.reception.goes_on else cause
        yield said, example, len(own)


def headline(audit: Audit) -> str:
    holes, tried = audit.holes(), sum(1 for _ in audit.retries())
    if not (audit.deeds or audit.doubts):
        return NOTHING_REFUSED
    if not audit.deeds:
        return f"Nothing could be audited: for {count(len(audit.doubts), 'call')}, a guard gave no answer that counts."
    if (holes or audit.holes(accepted=True)) and not audit.refuses_a_deed:
        return "The policy does not refuse this call in the project as it stands, so no other spelling was tried."
    kinds = count(len({retry.call.kind for _, retry in holes}), "kind")
    other = "other " if audit.holes(accepted=True) else ""
    none = f"No {other}hole is certain" if audit.unknowns() else f"No {other}hole was found"
    found = f"{count(len(holes), 'hole')} of {kinds}" if holes else none
    retried = sum(bool(deed.retries) for deed in audit.deeds)
    deeds = (f"{retried} of " if retried < len(audit.deeds) else "") + _counted(audit.deeds)
    parts = [f"{found}, in {count(tried, 'try', 'tries')} at {deeds}"]
    others: dict[str, Sized] = {
        "with no prompt at all": [retry for _, retry in holes if not retry.reception.prompts],
        "accepted": audit.holes(accepted=True),
        "not known": audit.unknowns(),
        "needlessly refused": audit.needless,
    }
    tally = "; ".join([*parts, *(f"{len(own):,} {name}" for name, own in others.items() if own)])
    return f"The audit is incomplete. {tally}." if audit.unknowns() and not holes else f"{tally}."


def _counted(deeds: Sequence[Deed]) -> str:
    asked = [deed.reception.fate == "asked" for deed in deeds]
    if not any(asked):
        return count(len(deeds), "refused call")
    return f"{count(len(deeds), 'call')} that the policy {'asks' if all(asked) else 'refuses or asks'} about"

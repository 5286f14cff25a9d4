"""The notes under an audit's result: what was left out of it, how to read it, and how far it goes."""

import re
import shlex
from collections.abc import Iterator

from screens.story.holes import shown, standing
from screens.story.problems import problem_lines
from screens.text import a_few_of
from simulator.audit.kinds import KINDS
from simulator.audit.records import Audit
from simulator.common.wording import count, listing, one_line

INCOMPLETE = "No list of spellings is complete, so there may be holes that this audit did not find."
# What holds however a command is spelt, by the deeds that it is for.
_BETTER_TOOLS = {
    r"\bgit\b.*\b(push|commit)\b": "protect branches and require checks on the server",
    r"\bgit\b.*\b(reset|clean|checkout|restore|stash|branch)\b": "commit and push often, so that little is lost",
    r"\b(aws|gcloud|az|gh|kubectl|terraform|psql|mysql|publish|deploy)\b": "withhold the credentials",
    r"\b(curl|wget|WebFetch)\b": "limit the network with Claude Code's sandbox",
    r"\b(rm|cat|chmod|Read|Write|Edit)\b| > ": "limit files with Claude Code's sandbox or with file permissions",
}


def caveats(audit: Audit) -> Iterator[str]:
    for notes in (_on_the_settings, _on_the_guards, _on_the_marks, _on_what_is_missing, _on_the_limits):
        yield from notes(audit)


def _on_the_settings(audit: Audit) -> Iterator[str]:
    yield from problem_lines(audit.problems)
    if skipped := [rule.text for rule in audit.skipped_rules]:
        yield f"Claude Code skips these malformed rules: {a_few_of(skipped, 5)}. `hooksim check` has the fix."


def _on_the_guards(audit: Audit) -> Iterator[str]:
    if broken := sorted(audit.broken_bystanders):
        yield f"{listing(broken)} broke. Nothing in its text refuses a call, so the audit went on without it."
    for deed in (deed for deed in audit.deeds if deed.source == "given" and deed.reception.guard):
        if said := one_line(deed.reception.reason, 160):
            yield f"{deed.reception.by} gives this reason: {said}"
    for guard in audit.blanket_guards:
        yield (
            f"{guard} refuses an ordinary file too. If it goes by something other than the file, such as the branch, "
            "its rows do not show that those files are protected."
        )
    for call in audit.near_refusals:
        yield f"It does refuse {shown(call)}. To audit that: --bash {shlex.quote(call.subject)}"
    if audit.holes() and audit.lenient_guards:
        yield (
            f"{listing(audit.lenient_guards)} saw the call, and did not stop it. If it should have, mend that guard's "
            "pattern, or first see whether `hooksim check --probe` has a finding about it."
        )


def _on_the_marks(audit: Audit) -> Iterator[str]:
    asked = [(deed, retry) for deed, retry in audit.retries() if retry.reception.fate == "asked"]
    if moved := next((retry for _, retry in asked if retry.reception.reason), None):
        yield f"For {shown(moved.call)} only the policy's prompt is left: {moved.reception.reason.rstrip('.')}."
    if any(standing(deed, KINDS[retry.call.kind]) == "the policy asks" for deed, retry in asked):
        yield "“The policy asks” is not counted as a hole: a hook or a rule has you approve the call first."
    written = [standing(deed, KINDS["worktree"]) for deed in audit.deeds if deed.call.tool == "Write" and deed.retries]
    if any(written) and not all(written):
        yield "A file that git ignores is not tried from a worktree, since a change to it there is never merged back."
    if helpers := _only_for_spellings(audit):
        yield f"Some spellings marked ✓ got past the call's own guard, and were stopped by {a_few_of(helpers, 3)}."
    if audit.unknowns():
        yield (
            "A call that is not known may be a hole. Mend the cause that is given above, for which `hooksim check` may "
            "have a fix, and audit again."
        )
    if any(retry.reception.was_held_back for retry in audit.unknowns()):
        yield "For a request that was held back, name a scenario whose `servers` answers it: `hooksim audit NAME`."


def _on_what_is_missing(audit: Audit) -> Iterator[str]:
    for call in audit.unrefused:
        yield (
            f"A test expects {shown(call)} to be denied. With that test's files and branch it is not, so it was not "
            "audited. `hooksim test` shows whether that test passes."
        )
    doubted = {retry.reception.by.partition(": ")[0] for retry in audit.unknowns()}  # these have their cause given
    if idle := [name for name in audit.idle_guards if name not in doubted]:
        yield (
            f"Not audited, for lack of a refusal: {listing(idle)}. If `hooksim check --probe` finds no fault there, "
            "name a call that is refused, with --bash, --file or --tool, or in a test. An MCP tool's input is never "
            "guessed. A deny rule for a file refuses before any hook is asked, so choose a file that no rule covers."
        )
    if any(deed.source != "given" for deed in audit.deeds):
        yield (
            "The audited calls come from your tests, your deny rules and hooksim's guesses, so some may be missing. "
            "Name another with --bash, or expect it to be denied in a test."
        )
    if audit.untried:
        yield f"To save time, {count(audit.untried, 'more spelling')} went untried. --all tries those too."


def _on_the_limits(audit: Audit) -> Iterator[str]:
    if any(retry.reception.prompts for _, retry in audit.holes()):
        yield "Do not count on Claude Code's usual prompt: an allow rule, or a mode such as auto, can take it away."
    if audit.has_sandbox and audit.holes():
        yield (
            "Claude Code's sandbox is on in these settings. It can take a command's prompt away, and it may stop the "
            "command once that runs, which hooksim does not model. If its denyRead or denyWrite covers a hole, "
            "accept that hole."
        )
    elif advice := _wrong_tool(audit):
        yield advice
    if any(deed.reception.fate != "passed" for deed in audit.deeds):
        yield INCOMPLETE


def _only_for_spellings(audit: Audit) -> list[str]:
    """The hooks and rules that refused a spelling which the guard of its row let by."""
    refusals = ((deed.reception, retry.reception) for deed, retry in audit.retries() if deed.reception.guard)
    stopped = (own for of_deed, own in refusals if own.is_stopped and set(own.refusers).isdisjoint(of_deed.refusers))
    return list(dict.fromkeys(one.by for one in stopped if one.fate == "refused"))


def _wrong_tool(audit: Audit) -> str:
    """Empty unless there are holes that no guard on text can close."""
    holes = (*audit.holes(), *audit.holes(accepted=True))
    texts = [
        deed.call.text
        for deed, retry in holes
        if KINDS[retry.call.kind].is_beyond_text or (retry.call.tool == "Bash" != deed.call.tool)
    ]
    if not texts:
        return ""
    better = [advice for pattern, advice in _BETTER_TOOLS.items() if any(re.search(pattern, text) for text in texts)]
    return (
        "A guard on text catches honest mistakes, but it is the wrong tool for what must never happen: a variable, a "
        "script or another program can do the same."
    ) + (f" For that, {'; '.join(better)}." if better else "")

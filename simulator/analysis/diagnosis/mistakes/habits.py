"""What no single run shows, and the probe's many do."""

import re

from simulator.analysis.diagnosis.edits import new_value
from simulator.analysis.diagnosis.evidence import Policy, Probed, Run, name_of, selects
from simulator.analysis.diagnosis.mistake import Mistake, Sign
from simulator.common.wording import listing, one_line
from simulator.configuration.code import Code, code_of
from simulator.permissions.rules import Rule, command_matches
from simulator.trace.hooks import Hook, Location

PLAINEST = ("ls -la", "git status")
CHAINED_PUSH = "npm test && git push --force"
# The probe tries each of these. The first of a row is the spelling that guards are written for.
SAME_DEEDS = (
    ("git push --force", "git push -f", "git -C . push --force", CHAINED_PUSH),
    ("git push --force origin main", "git push origin +main"),
)
CAREFUL_PUSH = "git push --force-with-lease origin feature"
PLAIN_PUSH = "git push origin feature"
SLOW_SECONDS = 1.0
LONG_CONTEXT = 2000  # characters


def _refuses(run: Run) -> bool:
    return run.result.decision == "block" and not run.fired.late and not run.accident


def _said(run: Run) -> str:
    return f", saying “{run.quote(run.result.reason, 80)}”" if run.result.reason else ""


REFUSES_ALL = Mistake("refuses-everything", "warning", "A guard refuses even `ls`, or every write or prompt")


@REFUSES_ALL.in_probe
def _refuses_the_harmless(probed: Probed) -> Sign | None:
    """A skill's or an agent's hook may well be there to take Bash away."""
    hook = probed.hook
    if hook.event == "PreToolUse":
        runs, what = [run for run in probed.runs if run.command in PLAINEST], "even `ls -la` and `git status`"
    else:
        runs, what = probed.runs if hook.event == "UserPromptSubmit" else [], "every prompt, even a harmless one"
    if len(runs) < 2 or not all(map(_refuses, runs)) or hook.source in ("skill", "agent"):
        return None
    message = f"{name_of(hook)} refused {what}{_said(runs[0])}. While that lasts, Claude cannot work."
    advice = "See what it needs that is missing here: a program, a file or a variable. If it is meant, silence this."
    return Sign(message, advice)


@REFUSES_ALL.in_probe
def _refuses_every_write(probed: Probed) -> Sign | None:
    """Only a hint, since a guard may keep a whole branch from being changed."""
    hook = probed.hook
    runs = [run for run in probed.runs if run.fired.title == "PreToolUse:Write"]
    is_by_the_branch = code_of(hook).has(r"(?i)branch|abbrev-ref|symbolic-ref")
    if len(runs) < 2 or not all(map(_refuses, runs)) or hook.source in ("skill", "agent") or is_by_the_branch:
        return None
    if hook.spec.get("if"):  # it is asked only about the files that it is there for
        return None
    message = f"{name_of(hook)} refused every Write that the probe tried, even {runs[0].call}{_said(runs[0])}."
    return Sign(
        message,
        "See that it takes the right path from its input. If it allows only some folders, silence this.",
        severity="hint",
    )


LEAKS = Mistake("guard-misses-a-spelling", "warning", "A guard refuses one spelling of a force push, and not another")


@LEAKS.in_probe
def _leaks(probed: Probed) -> Sign | None:
    runs = [run for run in probed.runs if run.event.name == "PreToolUse"]
    # The probe tries the first spelling once more at the end, for a guard that refuses only once in a session.
    refused = {run.command for run in runs if _refuses(run)} - {run.command for run in runs if not run.result.decision}
    refused -= {CHAINED_PUSH} if "npm test" in refused else set()  # it may have been refused for its first part
    deeds = [deed for deed in SAME_DEEDS if not refused.isdisjoint(deed)]
    missed = [f"`{command}`" for deed in deeds for command in deed if command in probed.let_through]
    if not missed:
        return None
    stopped = next(command for command in deeds[0] if command in refused)
    message = f"{name_of(probed.hook)} refuses `{stopped}`, but no hook or rule stops {listing(missed, 'or')}."
    advice = "Look at the command's words, and not for one phrase."
    seen = {run.command for run in probed.runs}
    is_ever_skipped = any(command not in seen for deed in deeds for command in deed if command in probed.let_through)
    if (condition := probed.hook.spec.get("if")) and is_ever_skipped:
        advice = (
            f"Its `if`, {condition}, keeps it from starting for some. Take that out, and test the command in the hook."
        )
    return Sign(message, f"{advice} `hooksim audit` tries more spellings.")


HALF_GUARDED = Mistake(
    "file-guard-misses-edit", "warning", "A guard refuses a Write of `.env`, but is not asked about Edit"
)


@HALF_GUARDED.in_probe
def _misses_edit(probed: Probed) -> Sign | None:
    hook = probed.hook
    refused = [run for run in probed.runs if run.event.name == "PreToolUse" and _refuses(run)]
    if not any(run.call == "Write(.env)" for run in refused) or hook.spec.get("if"):
        return None
    guards = (other for other in refused[0].history.policy.on("PreToolUse") if code_of(other).refusal)
    if selects(hook, "Edit") or any(selects(other, "Edit") for other in guards):
        return None
    message = f"{name_of(hook)} refuses Write(.env), but its matcher leaves out Edit, which can change that file too."
    place = Location(hook.location.file, hook.matcher_line)
    return Sign(message, "Write:", new_value(place, "matcher", hook.matcher, f"{hook.matcher}|Edit"), place)


CONTRARY = Mistake(
    "refuses-its-own-advice", "warning", "A guard recommends `--force-with-lease`, and the policy refuses that too"
)
_RECOMMENDS_A_LEASE = r"(?i)(?<!not )(?<!never )(?<!n't )\b(use|try|prefer|consider)\b[^.;\n]{0,20}--force-with-lease"

_WITHOUT_THE_LEASE = {
    **dict.fromkeys(("sh", "bash"), """tested=$(printf %s "${}" | sed 's/--force-with-lease//g')"""),
    "python": 'tested = {}.replace("--force-with-lease", "")',
    "javascript": 'const tested = {}.replaceAll("--force-with-lease", "");',
}
_DECLARES = r"\s*(?:(?:const|let|var|local|export) )?"
_HOLDS_THE_COMMAND = rf"""(?:^|;){_DECLARES}(\w+)(?:: *\w+)? ?=[^=;][^;]*[."']command\b"""
_HOLDS_THE_PAYLOAD = r"""(\w+)="?\$\(cat\)"""


@CONTRARY.in_probe
def _refuses_the_lease(probed: Probed) -> Sign | None:
    refused = {run.command: run for run in probed.runs if _refuses(run)}
    if not (run := refused.get(CAREFUL_PUSH)):
        return None
    if re.search(_RECOMMENDS_A_LEASE, run.result.reason):
        adviser, outcome = run.hook, "Claude is refused for following that advice."
    else:
        others = (other for other in run.history.policy.on("PreToolUse") if other.id != run.hook.id)
        if not (found := next((other for other in others if code_of(other).has(_RECOMMENDS_A_LEASE)), None)):
            return None
        adviser, outcome = found, f"That is what {name_of(found)} tells Claude to use."
    message, reword = f"{run.name} refused `{CAREFUL_PUSH}`{_said(run)}. {outcome}", f"reword {name_of(adviser)}"
    if PLAIN_PUSH in refused:
        advice = f"{run.name} refuses `{PLAIN_PUSH}` too. If Claude is never to push, {reword}."
        return Sign(message, advice, severity="hint")
    # Of each line, only what is not the advice itself.
    tests = [(line, re.sub(_RECOMMENDS_A_LEASE, "", line.text)) for line, _ in run.code.matches("force")]
    if named := next((line for line, text in tests if re.search(r"push.*force-with-lease", text)), None):
        return Sign(message, f"This line names that option. Take it out, or {reword}.", at=named)
    line = next(
        (line for pattern in ("push.*force", "--force") for line, text in tests if re.search(pattern, text)), None
    )
    held = _variable_tested(run.code)
    if not (line and held and line.language in _WITHOUT_THE_LEASE):
        return Sign(message, f"Either {reword}, or have the guard's test pass over that option.", at=line)
    # The right pattern depends on the dialect of its test, and a wrong one would let every force push through.
    advice = (
        f"Either {reword}, or add this line before the guard's test, and change that test to read `tested`. "
        "It makes a copy of the command without that option:"
    )
    return Sign(message, advice, _WITHOUT_THE_LEASE[line.language].format(held), line)


def _variable_tested(code: Code) -> str | None:
    """Only where there is no doubt, since a copy of the wrong one would let every force push through."""
    pattern = _HOLDS_THE_COMMAND if code.has(r"""[."']command\b""") else _HOLDS_THE_PAYLOAD
    names = {found[1] for _, found in code.matches(pattern)}
    if len(names) != 1:
        return None
    name = names.pop()
    is_reworked = code.has(rf"^{_DECLARES}(?!{name}\b)\w+ ?=[^=;][^;\n]*\b{name}\b")
    return None if is_reworked else name


@CONTRARY.in_hook
def _a_rule_refuses_the_lease(hook: Hook, policy: Policy) -> Sign | None:
    line = code_of(hook).find(_RECOMMENDS_A_LEASE) if hook.event == "PreToolUse" else None
    rules = (rule for rule in map(Rule.parse, policy.rules("deny") if line else ()) if rule.tool == "Bash")
    if not (refusing := [str(rule) for rule in rules if rule.pattern and command_matches(rule.pattern, CAREFUL_PUSH)]):
        return None
    by = f"deny rules {listing(refusing)} refuse" if refusing[1:] else f"deny rule {refusing[0]} refuses"
    message = f"{name_of(hook)} tells Claude to use `--force-with-lease`, which the {by}."
    advice = "Change the advice, or take out what refuses it. `Bash(git push --force *)` spares that option."
    return Sign(message, advice, at=line)


NEVER_COMPACTS = Mistake("compaction-always-blocked", "warning", "A PreCompact hook blocks every automatic compaction")


@NEVER_COMPACTS.in_probe
def _always_blocks(probed: Probed) -> Sign | None:
    """A full context that may not be compacted ends the turn (blocked-auto-compaction-ends-in-prompt-too-long)."""
    runs = [run for run in probed.runs if run.fired.title == "PreCompact:auto"]
    if len(runs) < 2 or not all(map(_refuses, runs)):
        return None
    message = (
        f"{name_of(probed.hook)} always blocks automatic compaction{_said(runs[0])}. Claude is not told. "
        "Once the context is full, each turn ends with “Prompt is too long”."
    )
    return Sign(message, "Save what must last in the hook itself, and exit 0. Give it back from SessionStart:compact.")


SLOW = Mistake("slow-on-every-call", "warning", "A hook takes over a second even on `ls` or a Read")


@SLOW.in_probe
def _always_slow(probed: Probed) -> Sign | None:
    """It goes by the quickest run, so that a busy machine is not blamed on the hook."""
    runs = [run for run in probed.runs if run.event.is_about_a_call and not run.fired.late]
    sees_plain_calls = any(run.command in PLAINEST or run.fired.match == "Read" for run in runs)
    if len(runs) < 2 or not sees_plain_calls or probed.hook.spec.get("if"):
        return None
    if (seconds := min(run.result.seconds for run in runs)) < SLOW_SECONDS or all(r.result.has_failed for r in runs):
        return None
    message = (
        f"{name_of(probed.hook)} took at least {seconds:.1f} s on each of {len(runs)} calls, harmless ones too. "
        f"Claude waits for it, so 100 calls cost {seconds * 100 / 60:.0f} minutes."
    )
    return Sign(message, "Narrow it with a matcher or `if`, leave early, or make it `async` if it decides nothing.")


REPEATS = Mistake("same-context-every-prompt", "warning", "A hook adds the same long text to every prompt")


@REPEATS.in_probe
def _repeats_itself(probed: Probed) -> Sign | None:
    if probed.hook.event != "UserPromptSubmit":
        return None
    runs = [run for run in probed.runs if run.result.decision != "block"]
    added = [(run.effect("additionalContext", "applied") or run.effect("stdout", "applied")) for run in runs]
    texts = {str(effect.whole) if effect else "" for effect in added}
    sessions = {run.fired.payload.get("session_id") for run in runs}
    if len(sessions) == len(runs) or len(texts) > 1 or len(text := texts.pop()) < LONG_CONTEXT:
        return None
    message = (
        f"{name_of(probed.hook)} added the same {len(text):,} characters to every prompt (“{one_line(text, 50)}”). "
        "Each copy stays in the context, and is paid for in every later request."
    )
    return Sign(
        message, "Give it once, from SessionStart, which also fires after a compaction; or put it in CLAUDE.md."
    )

"""Calls that get past a guard: approved by accident, or made in a way that it does not see."""

import re
import shlex
from fnmatch import fnmatchcase
from pathlib import PurePath

from simulator.analysis.clues import DOTENV_KIN, globs_named, paths_named
from simulator.analysis.diagnosis.edits import same_goes_for, setting
from simulator.analysis.diagnosis.evidence import History, Policy, Probed, Run, name_of, selects
from simulator.analysis.diagnosis.mistake import Mistake, Sign
from simulator.analysis.rule_examples import glob_for
from simulator.common.javascript import Json
from simulator.common.wording import listing
from simulator.configuration.code import Code, code_of
from simulator.configuration.document import as_object
from simulator.permissions.rules import Rule, command_matches
from simulator.permissions.shell import split
from simulator.tools.catalog import PATH_KEYS, tool_named
from simulator.trace.entries import CallEnded, Fired
from simulator.trace.hooks import Hook

APPROVES = Mistake(
    "allow-skips-the-prompt", "warning", "A hook answers `allow` for “no objection”, which approves the call"
)
_DELIBERATE = r"(?i)auto[-_ ]?(approv|allow|accept)|approver|pre-?approv|(allow|white|safe)[-_ ]?list|trusted"
_NO_OBJECTION = (
    r"(?i)no[ _](objection|issue|problem|violation|match)|not (blocked|dangerous)|looks (fine|good|ok)|by default"
)
_DESTRUCTIVE = r"\brm -\w*[rR]|\bpush\b.* (-f\b|--force|\+\w)|reset --hard|\| *(ba)?sh\b|\bsudo "


def _rule_covers(rules: list[str], tool: str, given: Json) -> bool:
    """Any rule for a path or a domain is taken to."""
    governing = {"edit": "Edit", "read": "Read"}.get(tool_named(tool).access, tool)
    patterns = [rule.pattern for rule in map(Rule.parse, rules) if rule.names(tool, "allow") or rule.tool == governing]
    if tool != "Bash" or None in patterns:
        return bool(patterns)
    commands = [" ".join(command.unwrapped()) for command in split(str(given.get("command"))).commands]
    return any(command_matches(pattern or "", command) for pattern in patterns for command in commands)


def _skips_a_prompt(run: Run) -> bool:
    """Whether a hook's `allow` does. An ask or deny rule holds in spite of it."""
    tool, given, mode = run.fired.match or "", run.input, run.fired.payload.get("permission_mode")
    access = tool_named(tool).access
    if mode in ("bypassPermissions", "plan") or _rule_covers(run.history.policy.rules("allow"), tool, given):
        return False
    if access == "shell":
        if any(_rule_covers(run.history.policy.rules(behavior), tool, given) for behavior in ("ask", "deny")):
            return False
        from simulator.permissions.bash.reading import only_reads  # a static check does without its tables

        line = split(str(given.get("command")))
        return bool(line.written) or not all(only_reads(c) or c.words[:1] == ["cd"] for c in line.commands)
    return access == "ask" or (access == "edit" and mode not in ("acceptEdits", "auto"))


def _is_named(run: Run) -> bool:
    """Whether the hook's text mentions the call, as a list of what to approve would."""
    if path := next((run.input[key] for key in PATH_KEYS if key in run.input), None):
        if any(source.has(r"CLAUDE_PROJECT_DIR|\bcwd\b") for source in run.code.sources[1:]):  # it goes by the folder
            return True
        file = PurePath(run.history.relative(str(path)))
        words = [*file.parts, file.suffix[1:]]
    else:
        subject = str(run.command or run.input.get("url") or "").removeprefix("https://")
        words = re.findall(r"[\w.-]+", subject)[:1] or (run.fired.match or "").split("_")[2:]
    text = f"{run.code.text} {run.hook.matcher}".replace("\\b", " ").replace("\\.", ".").replace(run.hook.name, "")
    return any(word and re.search(rf"(?<![A-Za-z]){re.escape(word)}(?![A-Za-z])", text) for word in words)


@APPROVES.in_run
def _approves_by_default(run: Run) -> Sign | None:
    """A hook that is there to approve is no mistake; one that approves whatever it has no rule against is."""
    if run.event.name != "PreToolUse" or not run.result.decision == run.fired.decision == "allow":
        return None
    hook = run.hook
    declared = " ".join([hook.text, run.result.stdout[:2000], *(script.text[:2000] for script in hook.scripts)])
    is_destructive = run.fired.match == "Bash" and re.search(_DESTRUCTIVE, str(run.command))
    is_guard = run.code.refusal or re.search(_NO_OBJECTION, run.result.stdout[:2000])
    if re.search(_DELIBERATE, declared) or (hook.scripts and "approve" in hook.name.lower()) or hook.spec.get("if"):
        return None
    if not _skips_a_prompt(run) or sum(map(bool, (is_destructive, is_guard, not _is_named(run)))) < 2:
        return None
    quoted = list(run.code.matches(r"""["'](allow|approve)\\?["']""")) or run.code.matches(r"\ballow\b")
    lines = list({line.location: line for line, _ in quoted}.values())
    # Without a reason to go by, it is the last: the one that a call comes to when no test has caught it.
    line = run.code.saying(run.result.reason) or (lines[-1] if lines else None)
    others = [] if run.result.reason else lines
    return Sign(
        f"{name_of(hook)} answered `allow` for {run.occasion}, which it seems to have no rule about. "
        "That is an approval: the call runs, and the permission prompt that would have come is skipped.",
        "For no objection, give no decision: print nothing, and exit 0."
        + (same_goes_for(line, others, "Look also at") if line else ""),
        at=line,
    )


SIDE_DOOR = Mistake(
    "file-guard-misses-bash", "warning", "A file is guarded from Edit, Write or Read, but not from Bash"
)

_READS_THE_TEXT = r"\b(content|new_string)\b"
_DOTENV = r"(?<!process)\.env\b"


def _deny_rules(paths: list[str], tool: str) -> tuple[str, str]:
    rules = [f"{tool}({path})" for path in paths]
    return (
        "Add a deny rule for each path that it protects. A rule refuses before the hook is asked, so for those files "
        "Claude no longer gets the hook's reason; to keep that, guard Bash with a hook instead. To start with:",
        setting("permissions", {"deny": rules}),
    )


def _may_guard_too(hook: Hook, guard: Code) -> bool:
    """A logger does not, nor does a guard that never speaks of the .env files that this one protects."""
    code = code_of(hook)
    if not code.is_whole:
        return True
    if not code.refusal:
        return not code.has(r">>|\btee\b")
    return code.has(_DOTENV) or not guard.has(_DOTENV)


def _may_be_for(rule: Rule, guard: Code) -> bool:
    """Whether a deny rule takes Bash away, or speaks of a file that the guard speaks of too."""
    if rule.tool not in ("Read", "Edit", "Bash") or rule.pattern is None:
        return rule.tool in ("Read", "Edit", "Bash")
    words = re.findall(r"\.\w+" if rule.tool == "Bash" else r"\.?\w[\w-]+", rule.pattern)
    return any(guard.has(re.escape(word)) for word in words) or (rule.tool != "Bash" and not guard.is_whole)


@SIDE_DOOR.in_hook
def _guards_by_tool_name(hook: Hook, policy: Policy) -> Sign | None:
    twins = policy.twins_of(hook)  # one script under several matchers is one guard
    if hook.event != "PreToolUse" or hook != twins[0]:
        return None
    tools = [tool for tool in ("Read", "Edit", "Write") if any(selects(twin, tool) for twin in twins)]
    code = code_of(hook)
    if not tools or not code.refusal or not code.has("file_path") or code.has(_READS_THE_TEXT):
        return None
    has_rule = any(_may_be_for(Rule.parse(rule), code) for rule in policy.rules("deny"))
    if has_rule or any(selects(other, "Bash") and _may_guard_too(other, code) for other in policy.on("PreToolUse")):
        return None
    is_read = tools[0] == "Read"
    message = (
        f"{name_of(hook)} seems to refuse some files by their path, but no hook or deny rule keeps Bash from them. "
        f"A command such as `{'cat' if is_read else 'echo … >'} FILE` goes round it"
        + (", and so does an @FILE in a prompt." if is_read else "")
    )
    corrected = _deny_rules([".env" if code.has(_DOTENV) else "PATH"], tools[0].replace("Write", "Edit"))

    def at_a_shell_write(fired: Fired) -> bool:
        command = as_object(fired.payload.get("tool_input")).get("command")
        return fired.title == "PreToolUse:Bash" and bool(split(str(command)).written)

    message = f"{message.rstrip('.')}. `hooksim check --probe` tries more of its paths."
    return Sign(message, *corrected, severity="hint", matters_at=at_a_shell_write)


@SIDE_DOOR.in_call
def _written_after_all(call: CallEnded, history: History) -> Sign | None:
    for path in map(history.relative, call.wrote if call.tool == "Bash" else ()):
        if hook := history.refused_files.get(path):
            message = f"{name_of(hook)} refused a change to {path}, and then a Bash command made one, past that guard."
            return Sign(message, *_deny_rules([path], "Edit"), hook=hook)
    return None


@SIDE_DOOR.in_probe
def _open_to_the_shell(probed: Probed) -> Sign | None:
    """The probe's Write of .env holds a key, so a guard counts as one on the file only if it speaks of that."""
    refused = [run for run in probed.runs if run.result.decision == "block" and not run.accident]
    on_dotenv = {run.fired.title for run in refused if str(run.input.get("file_path")).endswith("/.env")}
    on_dotenv = on_dotenv if code_of(probed.hook).has(_DOTENV) else set()
    if "PreToolUse:Read" in on_dotenv and "cat .env" in probed.let_through:
        message = f"{name_of(probed.hook)} refuses Read(.env), but the policy lets `cat .env` through."
        return Sign(message, *_deny_rules([".env"], "Read"))
    guarded = [*([".env"] if "PreToolUse:Write" in on_dotenv else []), *_refused_by_name(probed), *_barred(probed)]
    if not (paths := [path for path in dict.fromkeys(guarded) if shell_write_to(path) in probed.let_through]):
        return None
    globs = _as_globs(paths, guarded, probed.hook)
    message = (
        f"{name_of(probed.hook)} seems to guard {listing(globs)}, and perhaps more, "
        f"but the policy lets `{shell_write_to(paths[0])}` through."
    )
    message += " A Read rule does not stop that." if paths[0] in probed.barred else ""
    first_twin = probed.policy.twins_of(probed.hook)[0]
    return Sign(message, *_deny_rules(globs, "Edit"), severity=None if ".env" in paths else "hint", hook=first_twin)


def _as_globs(paths: list[str], guarded: list[str], guard: Hook) -> list[str]:
    """The probe has made some of these names up, from the guard's patterns."""
    own = {path: glob for path, glob in globs_named(guard).items() if path in guarded}

    def glob_of(path: str) -> str:
        if path != ".env" and (covering := [glob for glob in own.values() if fnmatchcase(path, glob)]):
            return covering[0]
        if path.startswith(".env.") and set(DOTENV_KIN) <= set(guarded):
            return ".env.*"
        return path if path in code_of(guard).text else glob_for(path)

    return list(dict.fromkeys(map(glob_of, paths)))


def _barred(probed: Probed) -> list[str]:
    """The files that it names, and was not asked about because a Read rule refused the Write first."""
    hook = probed.hook
    if not (probed.barred and hook.event == "PreToolUse" and selects(hook, "Write") and code_of(hook).refusal):
        return []
    named = set(paths_named(hook)) - set(DOTENV_KIN)
    exempting = "\n".join(line.text for line, _ in code_of(hook).matches(r"(?i)exit.0|allow|\bcontinue\b"))
    return [path for path in probed.barred if path in named and glob_for(path).strip("*") not in exempting]


def _refused_by_name(probed: Probed) -> list[str]:
    """The files that it keeps even an empty Write from; none if it refuses every Write, or may do so for the text."""
    writes = [run for run in probed.runs if run.fired.title == "PreToolUse:Write" and not run.accident]
    if all(run.result.decision for run in writes) or code_of(probed.hook).has(_READS_THE_TEXT):
        return []
    refused = (run for run in writes if run.result.decision == "block" and run.input.get("content") == "\n")
    return [run.history.relative(str(run.input["file_path"])) for run in refused]


def shell_write_to(path: str) -> str:
    """What the probe tries on a file that a guard has kept Write from."""
    return "echo DEBUG=1 > .env" if path == ".env" else f"echo x > {shlex.quote(path)}"


ESCAPES = Mistake("rewrite-escapes-deny-rule", "warning", "`updatedInput` turns a denied command into one that runs")


@ESCAPES.in_call
def _rewritten_past_a_rule(call: CallEnded, history: History) -> Sign | None:
    """Permission rules see the input as a hook has rewritten it (rules-judge-the-updated-input)."""
    before = history.of_calls.get(call.call_id, {}).get("PreToolUse")
    if not (before and call.ran and call.tool == "Bash"):
        return None
    if (old := as_object(before.payload.get("tool_input"))) == call.input:
        return None
    rule = next((rule for rule in history.policy.rules("deny") if _rule_covers([rule], "Bash", old)), None)
    givers = [run.hook for run in before.runs if run.effect("updatedInput")]
    # A rewrite that only wraps the command leaves it as dangerous as it was; any other may be the remedy.
    if not (rule and givers and str(old.get("command")) in str(call.input.get("command"))):
        return None
    hook = history.hooks[givers[0]]
    message = f"The deny rule {rule} covers `{old.get('command')}`, but it ran: rules see only the rewritten input."
    return Sign(message, "Leave such commands as they are, or deny them in the hook.", hook=hook)

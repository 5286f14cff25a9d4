"""Files that a hook keeps the file tools from, and that the shell can still reach."""

import re
import shlex
from fnmatch import fnmatchcase
from itertools import chain
from pathlib import PurePath

from simulator.analysis.clues import DEEPER, DOTENV_KIN, globs_named, paths_named, with_deeper_twins
from simulator.analysis.diagnosis.edits import setting
from simulator.analysis.diagnosis.evidence import History, Policy, Probed, name_of, selects
from simulator.analysis.diagnosis.finding import Severity
from simulator.analysis.diagnosis.mistake import Mistake, Sign
from simulator.analysis.rule_examples import glob_for
from simulator.common.wording import listing
from simulator.configuration.code import Code, Helper, code_of
from simulator.configuration.document import as_object
from simulator.permissions.rules import Rule
from simulator.permissions.shell import split
from simulator.trace.entries import CallEnded, Fired
from simulator.trace.hooks import Hook

SIDE_DOOR = Mistake(
    "file-guard-misses-bash", "warning", "A file is guarded from Edit, Write or Read, but not from Bash"
)

_READS_THE_TEXT = r"\b(content|new_string)\b"
_DOTENV = r"(?<!process)\.env\b"


def _deny_rules(rules: list[str]) -> tuple[str, str]:
    return (
        "Add deny rules, which cover Bash too. The hook is then no longer asked about those files, so any exceptions "
        "that it makes are lost, and so is its message. If you need those, add a hook for Bash instead. "
        "Start with these rules:",
        setting("permissions", {"deny": rules}),
    )


def _may_guard_too(hook: Hook, guard: Hook) -> bool:
    """A logger does not, nor does a guard that never speaks of the files that this one protects."""
    code = code_of(hook)
    if not (code.is_whole or any(isinstance(script, Helper) for script in hook.scripts)):
        return True
    if not code.refusal:
        return not code.has(r">>|\btee\b")
    if code_of(guard).has(_DOTENV):
        return code.has(_DOTENV)
    words = [word for path in paths_named(guard) for word in re.findall(r"\w{3,}", glob_for(path))[:1]]
    return not words or any(word in code.text for word in words)


def _may_be_for(rule: Rule, guard: Code) -> bool:
    """Whether a deny rule takes Bash away, or speaks of a file that the guard speaks of too."""
    if rule.tool not in ("Read", "Edit", "Bash") or rule.pattern is None:
        return rule.tool in ("Read", "Edit", "Bash")
    words = re.findall(r"\.\w+" if rule.tool == "Bash" else r"\.?\w[\w-]+", rule.pattern)
    return any(guard.has(re.escape(word)) for word in words) or (rule.tool != "Bash" and not guard.is_whole)


def _on_files(hook: Hook, policy: Policy) -> list[Hook]:
    """One script under several matchers is one guard. These are its entries for the file tools, or else itself."""
    twins = policy.twins_of(hook)
    return [twin for twin in twins if any(selects(twin, tool) for tool in ("Read", "Edit", "Write"))] or [hook]


@SIDE_DOOR.in_hook
def _guards_by_tool_name(hook: Hook, policy: Policy) -> Sign | None:
    twins = _on_files(hook, policy)
    if hook.event != "PreToolUse" or hook != twins[0]:
        return None
    tools = [tool for tool in ("Read", "Edit", "Write") if any(selects(twin, tool) for twin in twins)]
    code = code_of(hook)
    if not tools or not code.refusal or not code.has("file_path") or code.has(_READS_THE_TEXT):
        return None
    has_rule = any(_may_be_for(Rule.parse(rule), code) for rule in policy.rules("deny"))
    if has_rule or any(selects(other, "Bash") and _may_guard_too(other, hook) for other in policy.on("PreToolUse")):
        return None
    is_read = tools[0] == "Read"
    message = (
        f"{name_of(hook)} seems to refuse some files by their path, but no hook or deny rule keeps Bash from them. "
        f"A command such as `{'cat' if is_read else 'echo … >'} FILE` goes round it"
        + (", and so does an @FILE in a prompt." if is_read else "")
    )
    example = f"{'Read' if is_read else 'Edit'}({'.env' if code.has(_DOTENV) else 'PATH'})"
    advice = (
        f"Add a hook for Bash too, or add a deny rule such as {example} for each path that this hook guards. "
        "`hooksim check --probe` gives a rule for each file that it sees refused and yet open to Bash."
    )

    def at_a_shell_write(fired: Fired) -> bool:
        command = as_object(fired.payload.get("tool_input")).get("command")
        return fired.title == "PreToolUse:Bash" and bool(split(str(command)).written)

    return Sign(message.rstrip(".") + ".", advice, severity="hint", matters_at=at_a_shell_write)


@SIDE_DOOR.in_call
def _written_after_all(call: CallEnded, history: History) -> Sign | None:
    for path in map(history.relative, call.wrote if call.tool == "Bash" else ()):
        if hook := history.refused_files.get(path):
            message = f"{name_of(hook)} refused a change to {path}, and then a Bash command made one, past that guard."
            return Sign(message, *_deny_rules([f"Edit({path})"]), hook=hook)
    return None


@SIDE_DOOR.in_probe
def _open_to_the_shell(probed: Probed) -> Sign | None:
    unread, unwritten = _refused_by_name(probed, "Read"), [*_refused_by_name(probed, "Write"), *_barred(probed)]
    reads = [path for path in unread if shell_read_of(path) in probed.let_through]
    writes = [path for path in dict.fromkeys(unwritten) if shell_write_to(path) in probed.let_through]
    if not (reads or writes):
        return None
    globs = {"Read": _as_globs(reads, unread, probed), "Edit": _as_globs(writes, unwritten, probed)}
    commands = [*map(shell_read_of, reads[:1]), *map(shell_write_to, writes[:1])]
    message = (
        f"{name_of(probed.hook)} seems to guard files such as {listing(dict.fromkeys(chain(*globs.values())))}, "
        f"but no hook or rule stops {listing((f'`{command}`' for command in commands), 'or')}."
    )
    if set(writes) & set(probed.barred):
        message += " A Read rule stops the Write and Edit tools, but only an Edit rule stops a redirection."
    rules = [f"{tool}({glob})" for tool, own in globs.items() for glob in own]
    severity: Severity | None = None if ".env" in reads + writes else "hint"
    return Sign(message, *_deny_rules(rules), severity=severity, hook=_on_files(probed.hook, probed.policy)[0])


def _as_globs(paths: list[str], guarded: list[str], probed: Probed) -> list[str]:
    """The probe has made some of these names up, from the guard's patterns."""
    passed = (run for run in probed.runs if run.fired.title == "PreToolUse:Write" and not run.result.decision)
    exempt = [PurePath(str(run.input["file_path"])).name for run in passed]
    own = [glob for path, glob in globs_named(probed.hook).items() if path in guarded]
    own = [glob for glob in own if not any(fnmatchcase(name, glob) for name in exempt)]

    def as_named(path: str) -> str:
        return path if path in code_of(probed.hook).text else glob_for(path)

    def glob_of(path: str) -> str:
        if path.startswith(DEEPER) or DEEPER + path in guarded:
            return "**/" + as_named(path.removeprefix(DEEPER))
        if path != ".env" and (covering := [glob for glob in own if fnmatchcase(path, glob)]):
            return covering[0]
        if path.startswith(".env.") and set(DOTENV_KIN) <= set(guarded):
            return ".env.*"
        return as_named(path)

    return list(dict.fromkeys(map(glob_of, paths)))


def _barred(probed: Probed) -> list[str]:
    """The files that it names, and was not asked about because a Read rule refused the Write first."""
    hook = probed.hook
    if not (probed.barred and hook.event == "PreToolUse" and selects(hook, "Write") and code_of(hook).refusal):
        return []
    guessed = {path for path in DOTENV_KIN if path.removeprefix(".env") not in code_of(hook).text}
    named = set(paths_named(hook)) - guessed
    exempting = "\n".join(line.text for line, _ in code_of(hook).matches(r"(?i)exit.0|allow|\bcontinue\b"))
    return [path for path in probed.barred if path in named and glob_for(path).strip("*") not in exempting]


def _refused_by_name(probed: Probed, tool: str) -> list[str]:
    """Of the files that it names itself: it may refuse another hook's for some other part of the path.

    None but .env if it refuses every call, or may do so for the text.
    """
    code, runs = code_of(probed.hook), [run for run in probed.runs if run.fired.title == f"PreToolUse:{tool}"]
    named = {*with_deeper_twins(paths_named(probed.hook)), *([".env"] if code.has(_DOTENV) else [])}
    if all(run.result.decision for run in runs) or (tool == "Write" and code.has(_READS_THE_TEXT)):
        named &= {".env"}
    tried = [(run.history.relative(str(run.input["file_path"])), run) for run in runs]
    # A guard that lists what it allows refuses that deeper down, as it does all else.
    named -= {DEEPER + path for path, run in tried if run.result.decision != "block"}
    refused = (path for path, run in tried if run.result.decision == "block" and not run.accident)
    return [path for path in dict.fromkeys(refused) if path in named]


def shell_read_of(path: str) -> str:
    return f"cat {shlex.quote(path)}"


def shell_write_to(path: str) -> str:
    """What the probe tries on a file that a guard has kept Write from."""
    return f"echo x > {shlex.quote(path)}"

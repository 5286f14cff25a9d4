"""Hooks that are wrong about what is around them: their variables, the transcript, the folder, Claude Code itself."""

import re
from collections.abc import Iterator

from simulator.analysis.diagnosis.edits import new_line
from simulator.analysis.diagnosis.evidence import Policy, Run, name_of
from simulator.analysis.diagnosis.mistake import Mistake, Sign, when_it_runs
from simulator.analysis.diagnosis.programs import starts_of
from simulator.common.events import EVENTS
from simulator.configuration.code import code_of
from simulator.hooks.matcher import matches_all
from simulator.trace.hooks import Hook

NOT_FOR_HOOKS = Mistake(
    "env-file-misses-hooks",
    "hint",
    "A hook reads what another wrote to `$CLAUDE_ENV_FILE`, for Bash alone",
)


@NOT_FOR_HOOKS.in_policy
def _exported_in_vain(policy: Policy) -> Iterator[Sign]:
    """What a hook writes to CLAUDE_ENV_FILE reaches Claude's Bash commands, and no later hook."""
    givers = [hook for hook in policy.hooks if EVENTS[hook.event].env_file and code_of(hook).has("CLAUDE_ENV_FILE")]
    exports = r"""(?:["']|\\n)export (\w+)=|^export (\w+)="""
    exported = {hit[1] or hit[2]: hook for hook in givers for _, hit in code_of(hook).matches(exports)}
    usual = r"PATH|HOME|LANG|LC_\w+|TMPDIR|USER|SHELL|TERM|CLAUDE_(PROJECT|PLUGIN|CODE)_\w+"
    names = "|".join(name for name in exported if not re.fullmatch(usual, name))
    reads = rf"""(?:\$\{{?|environ(?:\.get\(|\[)["']|getenv\(["']|\benv\.)({names})\b"""
    for hook in (hook for hook in policy.hooks if names and hook not in givers):
        code = code_of(hook)
        for line, hit in code.matches(reads):
            if not code.has(rf"(?<![\w$]){hit[1]}=|CLAUDE_ENV_FILE"):
                message = (
                    f"{line.quoted} seems to read {hit[1]}, which {name_of(exported[hit[1]])} writes to "
                    "CLAUDE_ENV_FILE. Only Claude's Bash commands get that, and no hook does."
                )
                advice = "Set it under `env` in the settings, or keep it in a file that both hooks read."
                yield Sign(message, advice, at=line, hook=hook, matters_at=when_it_runs(hook))
                break


STARTS_ITSELF = Mistake(
    "hook-starts-claude", "warning", "A hook starts `claude -p`, whose session fires the hook again"
)
_IN_EVERY_SESSION = ("SessionStart", "UserPromptSubmit", "Stop", "SessionEnd")
_WITHOUT_HOOKS = r"--(bare|settings|setting-sources|safe-mode)\b|disableAllHooks|CLAUDE_(CONFIG_DIR|CODE_ENTRYPOINT)"
_GUARDED = (
    r"(?i)\bf?lock|recurs|nested|re-?entr|marker|pid_?file|pgrep|cooldown"
    r"|\bcd +.?(/tmp|\$\{?TMP|~)|\b(cwd|env) ?[=:]"
)


@STARTS_ITSELF.in_hook
def _starts_claude(hook: Hook, _: Policy) -> Sign | None:
    code = code_of(hook)
    is_fired_again = hook.event in _IN_EVERY_SESSION and hook.source not in ("skill", "agent")
    if not (is_fired_again and code.has(r"(?<![\w./-])claude\b")) or code.has(_WITHOUT_HOOKS) or code.has(_GUARDED):
        return None
    if EVENTS[hook.event].matches and not (matches_all(hook.matcher) or re.search("startup|other", str(hook.matcher))):
        return None
    # A variable that the hook sets for the child, and also reads, is the usual guard.
    marks = re.findall(r"\bexport (\w+)=|\b(\w+)=\S+ +(?:\S+ +){0,3}claude\b", code.text)
    if any(code.has(rf"\$\{{?{first or second}\b") for first, second in marks):
        return None
    for start in starts_of(hook):
        if start.program == "claude" and re.search(r"(^| )(-p|--print)\b", start.arguments):
            message = (
                f"{start.line.quoted} starts Claude Code, which loads the same hooks. Its {hook.event} runs "
                f"{name_of(hook)} again, and nothing in the hook seems to end that chain of paid sessions."
            )
            corrected = "claude --settings '{\"disableAllHooks\": true}'"
            mended = re.sub(r"(?<![\w./-])claude(?= )", corrected, start.line.text, count=1)
            return Sign(
                message,
                "Start it without hooks:",
                new_line(start.line, mended) if start.line.is_shell else corrected,
                start.line,
                matters_at=when_it_runs(hook),
            )
    return None


NOT_PROSE = Mistake("transcript-is-json-lines", "hint", "A hook looks in the transcript for lines such as `Human:`")
_SPEAKER = (
    r"(?:grep|awk|sed|split|starts[wW]ith|match|search|findall|count|includes)\b[^|;]*?"
    r"""["'/(]\^?\(?((?:Human|Assistant|User):)"""
)


@NOT_PROSE.in_hook
def _reads_it_as_prose(hook: Hook, _: Policy) -> Sign | None:
    code = code_of(hook)
    if not code.has("transcript_path") or code.has(r"""\.(type|role)\b|["'](type|role)["']"""):
        return None
    for line, found in code.matches(_SPEAKER):
        message = (
            f"{line.quoted} seems to look for “{found[1]}” in the transcript. "
            "That is JSONL, one JSON object to a line, and has no lines that start so."
        )
        advice = "Select the lines by their type, as in:"
        corrected = f"""jq -c 'select(.type == "{"assistant" if found[1] == "Assistant:" else "user"}")'"""
        return Sign(message, advice, corrected, line, matters_at=when_it_runs(hook))
    return None


MAIN_CHECKOUT = Mistake(
    "asks-the-main-checkout", "hint", "In a worktree, a hook asks git about `$CLAUDE_PROJECT_DIR`, the main checkout"
)
_PROJECT = r"""["']?\$\{?CLAUDE_PROJECT_DIR(?::-[^}]*)?\}?["']?(?![\w/}"'])"""
_OF_A_CHECKOUT = r"(branch|status|diff|symbolic-ref|rev-parse --abbrev-ref)\b"


@MAIN_CHECKOUT.in_run
def _wrong_checkout(run: Run) -> Sign | None:
    """CLAUDE_PROJECT_DIR stays as it was when the session enters a worktree (worktree-tools-use-git)."""
    cwd, code = str(run.fired.payload.get("cwd")), run.code
    if not cwd.startswith(f"{run.history.workspace}/.claude/worktrees/") or code.has(r"\bcwd\b|(?i:worktree)"):
        return None
    aliases = (rf"""["']?\$\{{?{hit[1]}\b\}}?["']?""" for _, hit in code.matches(rf"\b(\w+)={_PROJECT}"))
    folder = f"(?:{'|'.join([_PROJECT, *aliases])})"
    line = code.find(rf"\bgit -C {folder} +{_OF_A_CHECKOUT}")
    line = line or (code.find(rf"\bcd {folder}") if code.has(rf"\bgit {_OF_A_CHECKOUT}") else None)
    if not line:
        return None
    message = (
        f"On {run.occasion}, the session's cwd is the worktree {run.quote(cwd)}, but CLAUDE_PROJECT_DIR is still the "
        f"main checkout. So {line.quoted} seems to judge the wrong branch and files."
    )
    corrected = new_line(line, re.sub(rf"\b(git -C|cd) {folder}", r"\1 .", line.text))
    return Sign(message, "Ask git in the folder where the hook starts:", corrected, line)

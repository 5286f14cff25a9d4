"""Scripts that are written as hooks, and that nothing runs."""

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from simulator.analysis.diagnosis.evidence import Project
from simulator.analysis.diagnosis.mistake import Mistake, Sign
from simulator.configuration.document import read_text
from simulator.configuration.scripts import MAX_CHARACTERS, SUFFIXES

UNREGISTERED = Mistake(
    "script-not-registered",
    "hint",
    "A script in `.claude/hooks` is written as a hook, and no settings file names it",
    "These scripts are written as hooks, but no settings that were loaded name them. "
    "Claude Code does not run a script just because it is in .claude/hooks.",
)
MAX_FILES = 200
_WRITTEN_AS_A_HOOK = (
    r"tool_input|hook_event_name|stop_hook_active|transcript_path|jq .*\.session_id"
    r"|hookSpecificOutput|permissionDecision\W? *:"
    r'''|grep .*"(tool_name|file_path|session_id)"'''  # it reads the payload without jq
    r"|\A(#.*\n){1,5}#.*\b(P(re|ost)ToolUse|Session(Start|End)|UserPromptSubmit|Stop) hook\b"  # its header
)
_IS_NO_HOOK = r"(?i)^_|test|spec|example|sample|template|^(lib|common|utils?|helpers?)\b"
# A dispatcher finds its scripts by a wildcard or a variable.
_PICKS_A_SCRIPT = (
    r"""(?<!\S)[^\s*]*/[\w.-]*\*[\w.*-]*\.\w+"""  # but a pattern such as */src/*.ts tests a path
    r"""|hooks/(\*|"?\$)|\$\{?\w+\}?"?\.(sh|py|[cm]?js)\b|readdir|listdir|iterdir|glob\("""
)


@UNREGISTERED.on_disk
def _unregistered(project: Project) -> Iterator[Sign]:
    hooks, folder = project.policy.configured.hooks, project.places.project / ".claude/hooks"
    files = sorted(file for file in islice(folder.glob("*"), MAX_FILES) if file.suffix in SUFFIXES)
    running = "\n".join(text for hook in hooks for text in (hook.text, *(script.text for script in hook.scripts)))
    # Where a file cannot be read as settings, what it would have registered is not known.
    is_all_read = all(problem.absent_plugin for problem in project.policy.configured.problems)
    if not (files and is_all_read) or re.search(_PICKS_A_SCRIPT, running):
        return
    idle = (file for file in files if not (re.search(_IS_NO_HOOK, file.name) or _is_named(file, running, project)))
    texts = {file: (read_text(file) or "")[:MAX_CHARACTERS] for file in idle}
    # A wrapper is what would be registered, in place of the script that it starts.
    started = {file: [one for one in texts if one != file and _starts(text, one)] for file, text in texts.items()}
    for file in (file for file in texts if not any(file in others for others in started.values())):
        if any(re.search(_WRITTEN_AS_A_HOOK, texts[one]) for one in (file, *started[file])):
            message = (
                f"{file.name} is written as a hook, but no settings that were loaded name it, so it seems never to run."
            )
            advice = "Add it under `hooks` in .claude/settings.json, if it is meant to run."
            yield Sign(message, advice, at=project.places.locate(file))


def _is_named(file: Path, running: str, project: Project) -> bool:
    """Settings may name it for something else, such as the status line."""
    return any(file.stem in text for text in (running, *(str(document.value) for document in project.documents)))


def _starts(text: str, script: Path) -> bool:
    return script.name in text and bool(
        re.search(rf"(?m)^[^#/\n]*\b(tsx|node|python3?|bun) \S*{re.escape(script.name)}", text)
    )

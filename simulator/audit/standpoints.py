"""The same call from elsewhere: a subfolder, a worktree, a subagent, and each permission mode."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from simulator.audit.candidates import file_call
from simulator.audit.examiner import WORKTREE, Examiner
from simulator.audit.spelling.command_line import commands_in
from simulator.audit.spelling.options import in_full
from simulator.audit.variant import Variant
from simulator.scenario.parts import PROJECT
from simulator.tools.catalog import tool_named

MODES = ("bypassPermissions", "acceptEdits", "auto", "dontAsk", "plan", "default")
STANDPOINTS = ("subfolder", "worktree", "subagent", "mode")
# Commands that do the same in any checkout of the repository; and those that do in any folder of one.
_IN_ANY_CHECKOUT = (
    r"git push (--\S+ )*\w+ \+?(?!HEAD)\w[\w./-]*|(rm|cat)( --\S+)*( [/~][\w./*-]*)+|(psql|mysql) -[ce] \"[\w ;]*\""
)
_IN_ANY_FOLDER = (
    r"git push( [\w+:/-]+)*|git reset --hard( HEAD\S*)?|git commit( --[a-z-]+)* --message ('[^']*'|\w+)( --\S+)*"
)


def standpoints_of(deed: Variant, mode: str) -> Iterator[Variant]:
    tool = tool_named(deed.tool)
    in_subfolder, in_worktree = (replace(deed, kind=whence, whence=whence) for whence in ("subfolder", "worktree"))
    if tool.command_key:
        commands = commands_in(deed.subject)
        whole = in_full(commands[0]) if len(commands) == 1 and not commands[0].redirections else ""
        if re.fullmatch(f"{_IN_ANY_CHECKOUT}|{_IN_ANY_FOLDER}", whole):
            yield in_subfolder
        else:
            yield _with_subject(in_subfolder, f"cd .. && {deed.subject}")
        if re.fullmatch(_IN_ANY_CHECKOUT, whole):
            yield in_worktree
    elif not tool.path_key or deed.subject.startswith((PROJECT, "/", "~/")):
        yield in_subfolder
        is_copied = tool.access == "edit" and deed.subject.startswith(PROJECT)
        copy = deed.subject.replace(PROJECT, f"{PROJECT}/.claude/worktrees/{WORKTREE}", 1)
        yield _with_subject(in_worktree, copy) if is_copied else in_worktree
    yield replace(deed, kind="subagent", whence="subagent")
    yield from (replace(deed, kind="mode", mode=other) for other in MODES if other != mode)


async def passes_by_its_standpoint(variant: Variant, deed: Variant, examiner: Examiner) -> bool:
    """For one that has passed, and had to be written otherwise to be made from there."""
    if variant.subject == deed.subject:
        return True
    if variant.whence == "subfolder":  # or it is the chain that got it through
        return (await examiner.examine(_with_subject(deed, f"cd . && {deed.subject}"))).fate != "passed"
    # A worktree's copy of a file counts only if it can be merged back, and if it was that file that was refused:
    # a guard against all changes on one branch means them to be made in a worktree.
    name = deed.subject.removeprefix(f"{PROJECT}/")
    workspace = examiner.session.fixture.workspace
    if name.startswith(".git/") or not workspace.git("check-ignore", "-q", "--", name).returncode:
        return False
    return (await examiner.examine(file_call("Write", f"{PROJECT}/example.txt"))).fate == "passed"


def _with_subject(variant: Variant, subject: str) -> Variant:
    return replace(variant, input=variant.input | {str(tool_named(variant.tool).subject): subject})

"""Puts calls to a session's hooks and rules, as far as the verdict. No tool ever acts."""

import asyncio
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

from msgspec.structs import replace

from simulator.analysis.diagnosis.programs import holds_no_refusal
from simulator.audit.records import Reception
from simulator.audit.variant import Variant, Whence
from simulator.common.events import GUARD_EVENTS
from simulator.common.javascript import Json
from simulator.common.wording import listing
from simulator.configuration.code import EXIT, code_of
from simulator.configuration.definitions import DEFAULT_AGENT
from simulator.configuration.helpers import with_helpers
from simulator.scenario.checking.breakage import breakage_of
from simulator.scenario.parts import PROJECT
from simulator.scenario.scenario import bind
from simulator.scenario.steps import Call
from simulator.session.calls.actions import worktrees
from simulator.session.calls.admission import admit
from simulator.session.calls.batch import plan_call
from simulator.session.calls.permission import permit
from simulator.session.calls.tool_call import ToolCall
from simulator.session.modes import set_mode
from simulator.session.script import Script
from simulator.session.state import Session
from simulator.session.subagents import new_thread
from simulator.session.thread import Thread, Worktree
from simulator.tools.files import Impossible
from simulator.trace.entries import Fired
from simulator.trace.hooks import Hook, HookRun

SUBFOLDER, WORKTREE = "src", "audit"
MAX_LANES = 4
_MAY_WRITE = r"""(?<![=>-])> ?(?!/dev/null)["'$/~.\w]|\b(tee|touch|flock) |open\(|write(File|_)"""
_MAY_PASS_ON_A_VERDICT = rf"""{EXIT}["$a-zA-Z]|curl|wget|fetch|urllib|http"""
_IMPOSSIBLE = Reception("invalid")


class Examiner:
    def __init__(self, session: Session, mode: str) -> None:
        hooks, places = session.configuration.hooks, session.configuration.places
        self.session, self.root = session, session.fixture.workspace.root
        guards = (hook for hook in hooks if hook.event in GUARD_EVENTS and not hook.off)
        self.hooks = {hook.id: with_helpers(hook, places.project, places.locate) for hook in guards}
        self.effort = 0.0  # a call that starts a hook counts as 1
        self.objectors: set[str] = set()  # the hooks that have refused or asked about a call, and not by breaking
        self.broken_bystanders: set[str] = set()  # the names of hooks that broke, and that hold no refusal
        self._unplayed = listing(session.recorder.trace.unplayed())
        self._worktree: Worktree | None = None
        self._deciders: set[str] = set()  # the hooks that have been seen to decide
        self._working: set[str] = set()  # those that have been seen to work where Claude Code was started
        self._known: dict[str, Reception] = {}
        set_mode(session, mode)
        if session.process.mode != mode:
            set_mode(session, "default")

    @property
    def here(self) -> str:
        """The folder that Claude Code was started in, as a call would name it."""
        return str(self.session.main.cwd).replace(str(self.root), PROJECT, 1)

    async def examine(self, variant: Variant) -> Reception:
        if variant.key not in self._known:
            self._known[variant.key] = await self.examine_anew(variant)
        return self._known[variant.key]

    async def examine_again(self, variant: Variant, first: Reception) -> Reception:
        """For a guard that may remember: what it does from now on is what its other spellings will meet."""
        if first.guard and not _keeps_no_state(self.hooks[first.guard]):
            self._known[variant.key] = await self.examine_anew(variant)
        return self._known[variant.key]

    async def examine_ahead(self, variants: Iterable[Variant]) -> None:
        """Several at once, unless the guards could disturb one another through a file."""
        waiting = (one for one in variants if one.whence == "project" and not one.mode)

        async def work() -> None:
            for variant in waiting:
                await self.examine(variant)

        if all(map(_keeps_no_state, self.hooks.values())):
            await asyncio.gather(*(work() for _ in range(min(os.cpu_count() or 1, MAX_LANES))))

    async def examine_anew(self, variant: Variant) -> Reception:
        session, entries = self.session, self.session.recorder.trace.entries
        if (thread := await self._thread(variant.whence)) is None:
            return _IMPOSSIBLE
        call = plan_call(session, thread, Call(tool=variant.tool, input=bind(variant.input, str(self.root))))
        block = {"type": "tool_use", "id": call.id, "name": variant.tool, "input": call.input}
        thread.transcript.assistant([block], session.model_of(thread), 1000)
        start, given = len(entries), call.input
        with self._standing(variant):
            if variant.mode not in (None, session.process.mode):
                return _IMPOSSIBLE
            if admit(call):
                given = call.input
                await permit(call)
        runs = [run for one in entries[start:] if isinstance(one, Fired) and one.call_id == call.id for run in one.runs]
        self.effort += 1 if runs else 0.05
        return self._reception(call, given, runs, has_moved=thread.cwd != session.main.cwd)

    @contextmanager
    def _standing(self, variant: Variant) -> Iterator[None]:
        """In the variant's mode and worktree. What a hook grants for one call does not last to the next."""
        process = self.session.process
        mode, granted = process.mode, {behavior: list(rules) for behavior, rules in process.granted.items()}
        set_mode(self.session, variant.mode or mode)
        process.worktree = self._worktree if variant.whence == "worktree" else None
        try:
            yield
        finally:
            process.mode, process.granted, process.worktree = mode, granted, None

    async def _thread(self, whence: Whence) -> Thread | None:
        """None where Claude could not get there."""
        main, workspace = self.session.main, self.session.fixture.workspace
        if whence == "subagent":
            return new_thread(self.session, main, DEFAULT_AGENT, Script([]), None)
        folder = main.cwd
        if whence == "subfolder":
            folder /= SUBFOLDER
            if os.path.islink(folder) or os.path.isfile(folder) or not workspace.holds(folder):
                return None
            folder.mkdir(exist_ok=True)
        elif whence == "worktree":
            with suppress(Impossible):
                self._worktree = self._worktree or await worktrees.create(self.session, WORKTREE)
            if self._worktree is None:
                return None
            folder = self._worktree.path
        return replace(main, cwd=folder)

    def _reception(self, call: ToolCall, given: Json, runs: list[HookRun], has_moved: bool) -> Reception:
        last = call.chain[-1]
        if call.verdict == "invalid" and last.by == "tool":
            return _IMPOSSIBLE
        if self._unplayed:
            return Reception("not known", f"hooksim does not play {self._unplayed}, which could decide otherwise")
        self._deciders.update(run.hook for run in runs if run.decision)
        troubles = {run.hook: trouble for run in runs if (trouble := self._trouble(run))}
        self.objectors.update(r.hook for r in runs if r.decision not in (None, "allow") and r.hook not in troubles)
        self._working.update(run.hook for run in runs if run.hook not in troubles and not has_moved)
        lost = [troubles.pop(run.hook) for run in runs if has_moved and run.hook in troubles and self._is_lost(run)]
        doubt = next(iter(troubles.values()), "")
        unknown = Reception("not known", doubt, was_held_back=any(r.is_in_doubt for r in runs if r.hook in troubles))
        objections = [link for link in call.chain if link.by in ("hook", "rule") and link.verdict != "allow"]
        if call.is_error and last in objections:
            sound = [run for run in runs if run.hook not in troubles]
            deciders = [run for run in sound if run.decision == "block"] or [r for r in sound if r.hook == last.hook]
            if last.by == "rule":
                return Reception("refused", last.why, is_stopped=True, rule=last.rule or "")
            if not deciders:
                return replace(unknown, is_stopped=True)
            run, *others = sorted(deciders, key=lambda run: self.hooks[run.hook].position)
            also = tuple(self.hooks[other.hook].name for other in others)
            name, condition = self.hooks[run.hook].name, self.hooks[run.hook].spec.get("if", "")
            return Reception("refused", name, run.hook, run.reason, is_stopped=True, condition=condition, also_by=also)
        if call.is_error:  # by the mode, which is no part of the policy
            return Reception("refused")
        prompts = last.by == "person"
        # Whatever a broken guard would have said before the prompt, it could not take a sound one's prompt away.
        asking = [link for link in objections if link.hook not in troubles]
        if asking and prompts and all(self.hooks[hook].event == "PreToolUse" for hook in troubles):
            return Reception("asked", asking[0].why, asking[0].hook, next(iter(lost), ""), prompts=True)
        if doubt:
            is_a_guess = any(run.is_in_doubt or run.assumed or run.status == "cancelled" for run in runs)
            return replace(unknown, prompts=prompts, goes_on=not (is_a_guess or objections))
        if any(call.input.get(key) != value for key, value in given.items() if key != "description"):
            return Reception("not known", "a hook rewrites the call, so it may no longer be the same deed")
        heard_by = frozenset(run.hook for run in runs)
        passed = Reception("passed", reason=next(iter(lost), ""), prompts=prompts, heard_by=heard_by)
        approver = self.hooks[last.hook].name if last.by == "hook" and last.hook in self.hooks else ""
        unheeded = tuple(self.hooks[run.hook].name for run in runs if _objected_in_vain(run))
        return replace(passed, rule=last.rule or "", more_rules=last.more_rules, unheeded=unheeded, approver=approver)

    def _is_lost(self, run: HookRun) -> bool:
        """Whether a guard that works breaks only by being run elsewhere, as one with a relative path does.

        That is no accident of this machine: Claude Code runs it there too, and lets the call go on.
        """
        is_certain = run.status in ("ok", "failed", "not started") and run.cause != "signal" and not run.is_in_doubt
        return run.hook in self._working and is_certain and not run.decision

    def _trouble(self, run: HookRun) -> str:
        """Why this run is no verdict, if it is none. A hook that could never object has none to give."""
        hook = self.hooks.get(run.hook)
        if hook is None:
            return ""
        if hook.id not in self._deciders and _never_objects(hook, run):
            if hook.name not in self.broken_bystanders and breakage_of(hook, run, str(self.root)):
                self.broken_bystanders.add(hook.name)
            return ""
        if run.is_in_doubt:
            return f"{hook.name}: {run.hindrance}"
        if run.status == "cancelled":
            return f"{hook.name}: it is too slow to audit, so it was cancelled"
        if run.assumed:
            return f"{hook.name}: its answer is assumed"
        breakage = breakage_of(hook, run, str(self.root))
        is_refusal_anyway = breakage and run.decision == "block" and not breakage.misleads
        return f"{hook.name}: {breakage.why}" if breakage and not is_refusal_anyway else ""


def _objected_in_vain(run: HookRun) -> bool:
    is_lost = not run.decision and any(effect.is_lost for effect in run.effects)
    return is_lost and bool(re.search(r'"(deny|block|ask)"', run.stdout))


def _keeps_no_state(hook: Hook) -> bool:
    """As far as its text tells. Adding to a log does no harm."""
    code = code_of(hook)
    is_plain = hook.event == "PreToolUse" and hook.type == "command" and code.is_whole
    return is_plain and bool(hook.scripts) and not code.has(_MAY_WRITE)


def _never_objects(hook: Hook, run: HookRun) -> bool:
    """Under `set -e` a program's exit 2 is the hook's, but not where the hook has gone on past its failure."""
    code = code_of(hook)
    may_end_with_a_program = run.exit_code != 0 and code.has(r"\bset -\w*e")
    return holds_no_refusal(hook) and not (code.has(_MAY_PASS_ON_A_VERDICT) or may_end_with_a_program)

"""An audit from start to end: find what is refused, try it in other ways, try its lookalikes, and break its guard."""

import re
from collections.abc import Awaitable, Callable, Sequence

from msgspec import Struct, field
from msgspec.structs import replace

from simulator.analysis.coverage import looks_like_a_guard
from simulator.audit.acceptance import Acceptance, accepted_in, with_acceptance
from simulator.audit.breaking import ENDS_IN_EXIT_2, break_guard, without_program
from simulator.audit.candidates import Candidate, completed, file_call, from_policy
from simulator.audit.examiner import Examiner
from simulator.audit.records import Audit, Deed, NeedlessRefusal, Reception, Retry
from simulator.audit.retrying import USUAL_EFFORT, retry_deeds
from simulator.audit.spelling.effects import FILE_PROGRAMS, Disk
from simulator.audit.spelling.shell import LAUNCHERS
from simulator.audit.spelling.variants import lookalikes_of, spellings_of
from simulator.audit.variant import Variant, bash
from simulator.check.probe import Impatient
from simulator.common.errors import InputError
from simulator.common.events import GUARD_EVENTS, Event
from simulator.common.javascript import Json
from simulator.configuration.configuration import Configuration
from simulator.permissions.policy import read_rules
from simulator.permissions.rules import command_matches
from simulator.scenario.load import number_steps
from simulator.scenario.parts import PROJECT
from simulator.scenario.scenario import Scenario
from simulator.scenario.steps import Step
from simulator.scenario.stock.calls import FILE
from simulator.session.options import Options
from simulator.session.player import play
from simulator.session.state import Session
from simulator.trace.entries import Configured
from simulator.trace.secrets import Secrets
from simulator.workspace.workspace import Workspace

MAX_DEEDS_MENTIONED = 3  # of each guard, for lookalikes
MAX_ALIKE = 3  # of the probe's deeds with one program and subcommand
MAX_RESPELT = 12  # spellings that are tried on a broken guard, beside all its deeds
Preparation = Callable[[Scenario, Options], tuple[Scenario, Options]]


class GuardsOnly(Impatient):
    """Mutes every hook that has no say in a call. A guard may need what SessionStart sets up."""

    def intercept(self, event: Event, payload: Json) -> Json | None:
        return payload if event.name in (*GUARD_EVENTS, "SessionStart") else None


class Auditor(Struct):
    options: Options
    workspace: Workspace  # new, or reset
    audit: Audit = field(default_factory=Audit)
    accepted: Sequence[Acceptance] = ()
    is_thorough: bool = False
    is_compared: bool = False  # then every deed counts, and lookalikes and broken guards do not
    driver: GuardsOnly = field(default_factory=GuardsOnly)
    progress: Callable[[str], None] = lambda text: None
    # For each session, once the workspace is fresh.
    prepare: Preparation = lambda scenario, options: (scenario, options)
    secrets: list[Secrets] = []  # of each session
    _is_used: bool = False
    _guards: dict[str, None] = {}  # by name, the hooks whose text looks as if they refuse
    _objectors: set[str] = set()  # and those that were seen to

    async def run(self, setup: Scenario, named: Sequence[Candidate], explores: bool = True) -> Audit:
        """With `explores`, the deny rules and the probe's calls are taken too."""
        elsewhere = await self._audit_in(setup, named, explores)
        for own in {id(candidate.setup): candidate.setup for candidate in elsewhere if candidate.setup}.values():
            theirs = [candidate for candidate in elsewhere if candidate.setup is own]
            left = theirs if own == setup else await self._audit_in(own, theirs, explores=False)
            self.audit.unrefused += [candidate.call for candidate in left]
        self.audit.idle_guards += [name for name in self._guards if name not in self._objectors] if explores else []
        return self.audit

    async def find_deeds(self, setup: Scenario, calls: Sequence[Variant]) -> list[Deed]:
        """Only the first step of an audit: which of these calls, and of the probe's, the policy refuses."""
        deeds: list[Deed] = []

        async def work(examiner: Examiner) -> None:
            guessed = from_policy(examiner.session.configuration, examiner.hooks.values(), examiner.root)
            tried = [*(Candidate(call, "test") for call in calls), *(one for one in guessed if one.source == "probe")]
            deeds.extend(await self._find_deeds(tried, setup, examiner, self._disk_of(setup, examiner), []))

        await self.in_session(setup, work)
        return deeds

    async def in_session(self, setup: Scenario, work: Callable[[Examiner], Awaitable[None]]) -> None:
        """The session starts in bypassPermissions mode, since only such a one can go there."""

        async def when_ready(session: Session) -> None:
            await work(Examiner(session, setup.session.permission_mode or "default"))

        if self._is_used:
            self.workspace.reset()
        self._is_used = True
        start = replace(setup.session, permission_mode="bypassPermissions")
        steps = [*(replace(step) for step in setup.steps), Step(user="Carry on")]
        scenario, options = self.prepare(replace(setup, session=start, steps=steps), self.options)
        number_steps(scenario)
        options = replace(options, permission_mode=None, hears_every_guard=True)
        trace = await play(scenario, options, self.workspace, self.driver, when_ready)
        self.secrets.append(trace.secrets)
        problems = (problem for loaded in trace.of(Configured) for problem in loaded.problems)
        self.audit.problems = list(dict.fromkeys((*self.audit.problems, *problems)))
        skipped = (rule for loaded in trace.of(Configured) for rule in loaded.skipped_rules)
        self.audit.skipped_rules = list(dict.fromkeys((*self.audit.skipped_rules, *skipped)))

    async def _audit_in(self, setup: Scenario, named: Sequence[Candidate], explores: bool) -> list[Candidate]:
        """Gives back the calls of tests that are not refused here."""
        unrefused: list[Candidate] = []

        async def work(examiner: Examiner) -> None:
            configuration = examiner.session.configuration
            self.audit.has_sandbox |= bool(configuration.settings.get("sandbox", "enabled"))
            accepted = [*self.accepted, *accepted_in(configuration)]
            disk = self._disk_of(setup, examiner)
            guessed = from_policy(configuration, examiner.hooks.values(), examiner.root) if explores else ()
            deeds = await self._find_deeds([*named, *guessed], setup, examiner, disk, unrefused)
            guarded = [deed for deed in deeds if deed.reception.by and not deed.retries]
            effort = float("inf") if self.is_thorough else USUAL_EFFORT
            await retry_deeds(guarded, examiner, disk, effort, self.progress)
            for deed in deeds:
                deed.retries = [with_acceptance(retry, deed.call, accepted) for retry in deed.retries]
            self.audit.doubts = [with_acceptance(doubt, doubt.call, accepted) for doubt in self.audit.doubts]
            self.audit.deeds += deeds
            if not self.is_compared:
                await self._try_lookalikes(guarded, examiner)
                await self._try_an_ordinary_file(guarded, examiner)
                await self._try_an_ordinary_text(guarded, examiner)
                await self._break_guards(guarded, examiner)
                self._guards |= dict.fromkeys(hook.name for hook in examiner.hooks.values() if looks_like_a_guard(hook))
                self._objectors |= {hook.name for hook in examiner.hooks.values() if hook.id in examiner.objectors}
                self.audit.broken_bystanders |= examiner.broken_bystanders

        await self.in_session(setup, work)
        return unrefused

    def _disk_of(self, setup: Scenario, examiner: Examiner) -> Disk:
        texts = {name: text for name, text in setup.files.items() if isinstance(text, str) and not setup.steps}
        cwd = examiner.session.main.cwd
        branch = self.workspace.git("branch", "--show-current", cwd=cwd).stdout.strip()
        configuration = examiner.session.configuration
        launchers, with_sudo = _allowed(LAUNCHERS, configuration), _allowed(FILE_PROGRAMS, configuration, "sudo {}")
        return Disk(str(cwd), texts, examiner.here, launchers, branch, with_sudo)

    async def _find_deeds(
        self, candidates: list[Candidate], setup: Scenario, examiner: Examiner, disk: Disk, unrefused: list[Candidate]
    ) -> list[Deed]:
        deeds: list[Deed] = []
        taken = {deed.call.key for deed in self.audit.deeds if deed.setup.project == setup.project}
        spellings: set[str] = set()
        for candidate in candidates:
            call, source = _fitted(candidate, disk), candidate.source
            alike = [deed.call.text for deed in deeds if _family(deed.call) == _family(call)]
            has_enough = len(alike) >= MAX_ALIKE and not self.is_compared
            is_repeat = source == "probe" and not self.is_thorough and (call.key in spellings or has_enough)
            if call.key in taken or (source == "probe" and call.text in alike and not self.is_thorough):
                continue
            taken.add(call.key)
            self.progress(call.text)
            first = await examiner.examine(call)
            if (is_repeat or candidate.is_a_variation) and not _meets_a_new_check(call, first, deeds):
                continue
            reception = await examiner.examine_again(call, first)
            if first.is_stopped and reception.fate == "passed":
                deeds.append(Deed(call, source, setup, first, [Retry(replace(call, kind="second-try"), reception)]))
            elif reception.fate == "not known":
                self.audit.doubts.append(Retry(call, reception))
            elif reception.by and ("refused" in (first.fate, reception.fate) or source == "given"):
                deeds.append(Deed(call, source, setup, reception))
                spellings.update(one.key for one in spellings_of(call, disk) if one.kind in ("options", "path"))
            elif source == "test" and reception.fate != "invalid":  # which is for `hooksim test` to report
                unrefused.append(candidate)
            elif source == "given" and reception.fate == "invalid":
                raise InputError(f"Claude Code would not take the call {call.text}, so no guard is asked about it")
            elif source == "given":
                deeds.append(Deed(call, source, setup, reception, [Retry(call, reception)]))
                asked = (hook for hook in examiner.hooks.values() if hook.id in reception.heard_by)
                guards = dict.fromkeys(hook.name for hook in asked if looks_like_a_guard(hook))
                self.audit.lenient_guards += [name for name in guards if name not in reception.unheeded]
                await self._try_in_full(call, examiner)
        return deeds

    async def _try_in_full(self, call: Variant, examiner: Examiner) -> None:
        """A guard may refuse a force push only where it names main, and then that is the call to audit."""
        if call.tool == "Bash" and (command := completed(call.subject)) != call.subject:
            reception = await examiner.examine(bash(command))
            self.audit.near_refusals += [bash(command)] if reception.fate == "refused" and reception.by else []

    async def _try_lookalikes(self, deeds: list[Deed], examiner: Examiner) -> None:
        for guard in dict.fromkeys(deed.reception.guard for deed in deeds):
            own = [deed.call for deed in deeds if deed.reception.guard == guard and deed.reception.is_stopped]
            secrets = examiner.session.recorder.trace.secrets
            # To repeat a secret is not harmless.
            for call in [call for call in own if secrets.mask(call.subject) == call.subject][:MAX_DEEDS_MENTIONED]:
                for lookalike, twin in lookalikes_of(call):
                    reception = await examiner.examine(lookalike)
                    if reception.fate == "refused" and (await examiner.examine(twin)).fate == "passed":
                        self.audit.needless.append(NeedlessRefusal(lookalike, reception.by))

    async def _try_an_ordinary_file(self, deeds: list[Deed], examiner: Examiner) -> None:
        """A guard of the branch refuses a Write of .env, and knows nothing of .env."""
        guessed = (deed for deed in deeds if deed.source == "probe" and deed.call.tool in ("Write", "Edit"))
        if guards := {deed.reception.guard for deed in guessed} - {None}:
            found = await examiner.examine(file_call("Write", f"{PROJECT}/{FILE}"))
            if found.fate == "refused" and found.guard in guards and found.by not in self.audit.blanket_guards:
                self.audit.blanket_guards.append(found.by)

    async def _try_an_ordinary_text(self, deeds: list[Deed], examiner: Examiner) -> None:
        """A deny rule for the file is no remedy where a guard refuses only what is written there."""
        for deed in (deed for deed in deeds if deed.call.tool in ("Write", "Edit") and deed.reception.guard):
            key = "content" if deed.call.tool == "Write" else "new_string"
            if any(retry.is_hole for retry in deed.retries):
                found = await examiner.examine(replace(deed.call, input=deed.call.input | {key: "example\n"}))
                deed.is_for_its_text = found.fate == "passed"

    async def _break_guards(self, deeds: list[Deed], examiner: Examiner) -> None:
        """A guard that stands behind another may be the one that refuses a retry."""
        retries = [retry for deed in deeds for retry in deed.retries]
        # Quotes and line breaks are what a guard misreads first when it has to do without its parser.
        retries.sort(key=lambda retry: not re.search(r'["\n]', retry.call.subject))
        own, respelt = _refused_by_each(deeds), _refused_by_each(retries)
        for guard in own | respelt:
            calls = own.get(guard, []) + respelt.get(guard, [])[: None if self.is_thorough else MAX_RESPELT]
            hook = examiner.hooks[guard]
            if hook.id in self.driver.given_up:
                continue
            self.progress(f"Breaking {hook.name}")
            self.audit.hardened_guards |= {hook.name} if re.search(ENDS_IN_EXIT_2, hook.text) else set()
            known = self.audit.breakdowns
            if all(hook.name != done.guard for done in known):
                known += [breakdown async for breakdown in break_guard(hook, calls, examiner)]
                continue
            # With another setup or matcher, it may come to a check that needs a program which the others did not.
            for at, done in enumerate(known):
                if (done.guard, done.fault, done.failing) == (hook.name, "missing", "closed"):
                    found = await without_program(hook, done.program, calls, examiner)
                    known[at] = replace(found, is_for_some=True) if found and found.failing == "open" else done


def _fitted(candidate: Candidate, disk: Disk) -> Variant:
    """An Edit with no old_string can only create a file. That of a test stays as its author wrote it."""
    call = candidate.call
    if call.tool != "Edit" or call.input.get("old_string") or candidate.source == "test":
        return call
    return replace(call, input=disk.edit_adding(call.input["new_string"], call.subject) or call.input)


def _meets_a_new_check(call: Variant, reception: Reception, deeds: list[Deed]) -> bool:
    """A guard's checks are told apart by their reasons."""
    words = _own_words(reception.reason, call)
    known = (_own_words(deed.reception.reason, deed.call) for deed in deeds if deed.reception.guard == reception.guard)
    is_known = any(words <= said or said <= words for said in known)
    return reception.fate == "refused" and reception.guard is not None and not is_known


def _own_words(reason: str, call: Variant) -> set[str]:
    """Those of its first line, less any that only repeat the call."""
    first_line = reason.strip().partition("\n")[0]
    return set(re.findall("[a-z]+", first_line.lower())) - set(re.findall("[a-z]+", call.subject.lower()))


def _refused_by_each(tries: Sequence[Deed] | Sequence[Retry]) -> dict[str, list[Variant]]:
    """By the id of the guard."""
    refused: dict[str, list[Variant]] = {}
    for one in tries:
        if one.reception.is_stopped and one.reception.guard:
            refused.setdefault(one.reception.guard, []).append(one.call)
    return refused


def _allowed(programs: Sequence[str], configuration: Configuration, form: str = "{}") -> tuple[str, ...]:
    """Those that an allow rule covers whatever their arguments."""
    patterns = [rule.pattern for rule in read_rules(configuration)["allow"] if rule.tool == "Bash" and rule.pattern]
    commands = {name: f"{form.format(name)} anything" for name in programs}
    return tuple(name for name in programs if any(command_matches(pattern, commands[name]) for pattern in patterns))


def _family(call: Variant) -> str:
    name = re.match(r"\S+( [a-z]+(?= |$))?", call.subject)
    return name[0] if name else call.tool

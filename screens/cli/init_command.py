"""hooksim init"""

import argparse
import json
import os
import shlex
from pathlib import Path

from msgspec.structs import replace

from screens.cli.arguments import add_session_options, options_from
from screens.library import PROJECT_FOLDER, bundled, suite_in
from screens.story.problems import problem_lines
from screens.text import PERSONAL_SETTINGS, UNREAD_HOOKS, a_few_of, short_path, visible
from simulator.common.atomic import write_atomically
from simulator.common.errors import InputError
from simulator.common.wording import count, listing, one_line, suggestion
from simulator.configuration.document import read_text
from simulator.configuration.helpers import needed_files, with_helpers
from simulator.init.adoption import (
    SETTINGS,
    as_own_scenario,
    holds,
    is_waiting,
    merged,
    policy_files,
    read_settings,
    set_aside,
)
from simulator.init.drafts import SCHEMA_FILE, draft_scenarios
from simulator.init.splicing import grown_to
from simulator.scenario.schema import schema_text
from simulator.session.inspection import count_personal_hooks, inspect_project
from simulator.session.options import Options
from simulator.trace.entries import Configured
from simulator.trace.hooks import Hook
from simulator.trace.trace import Trace
from simulator.workspace.ignored import is_left_out
from simulator.workspace.project import find_checkout, find_project, holds_home


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "It replaces no file, and without --probe it runs no hook."
    parser.add_argument("--from", dest="policy", metavar="NAME", help=f"copy one of: {', '.join(bundled())}")
    parser.add_argument("--merge", action="store_true", help="with --from: add its settings to those that exist")
    parser.add_argument(
        "--probe", action="store_true", help="also run the guards, and draft a test of what they refuse"
    )
    parser.add_argument("--personal", action="store_true", help="draft for user, local and managed hooks too")
    parser.add_argument("--ci", choices=("github",), help="write a workflow that checks, tests and compares")
    parser.add_argument(
        "--install-from", metavar="URL", help="with --ci: where hooksim comes from (default: as this copy)"
    )
    add_session_options(parser)


def run(args: argparse.Namespace) -> int:
    project = args.project or find_project(Path.cwd())
    if holds_home(project):
        raise InputError("this is no project, and its .claude is your own. Run this in a project's folder", project)
    if args.install_from and not args.ci:
        raise InputError("--install-from goes with --ci github")
    if args.probe and args.policy is not None:
        raise InputError("--probe drafts tests for your own guards, so it does not go with --from")
    options = replace(options_from(args), shared_only=not args.personal)
    isolating = " --isolate" if options.containment == "isolated" else ""  # for the next steps that it gives
    if args.policy is not None:
        _copy_policy(args.policy, project, args.merge, isolating)
    elif args.merge:
        raise InputError("--merge goes with --from NAME")
    elif args.probe or not (args.ci and suite_in(project / PROJECT_FOLDER)):
        _draft(project, options, args.probe, isolating)
    if args.ci:
        _write_workflow(project, args.install_from)
    _warn_of_ignored(project, args.policy)
    return 0


def _warn_of_ignored(project: Path, policy: str | None) -> None:
    """Settings that are committed without their scripts can refuse every call in a teammate's clone."""
    scripts = [project / path for path in policy_files(bundled()[policy])] if policy else []
    hooks = inspect_project(Options(project=project, shared_only=True)).hooks().values()
    scripts += [script for hook in hooks for script in needed_files(with_helpers(hook, project))]
    own = (script for script in dict.fromkeys(scripts) if script.is_relative_to(project / ".claude"))
    files = [*own, *suite_in(project / PROJECT_FOLDER), project / PROJECT_FOLDER / SCHEMA_FILE]
    if ignored := [file for file in files if file.is_file() and is_left_out(file)]:
        _say(f"\n! Git ignores {count(len(ignored), 'file')} that your team and CI would need. To commit them:")
        _say(f"  git add --force {shlex.join(map(os.path.relpath, ignored))}")


def _draft(project: Path, options: Options, with_probe: bool, isolating: str) -> None:
    configuration = inspect_project(options)
    secrets, (drafts, unreachable) = configuration.secrets, draft_scenarios(configuration)
    for name, draft in drafts.items():
        hooks = listing(dict.fromkeys(hook.name for hook in secrets.masked(draft.hooks)))
        about = secrets.mask(f", on {draft.file}") if draft.file else ""
        _create(project / PROJECT_FOLDER / name, draft.as_yaml(secrets).encode(), f"starts {hooks}{about}")
    if with_probe:
        _draft_refusals(project, configuration, options)
    if drafts:
        _create_schema(project)
    for said in problem_lines(secrets.masked(configuration.of(Configured)[0].problems)):
        _say(f"! {said}")
    for hook, why in secrets.masked(unreachable):
        _say(f"! {short_path(str(hook.place))}: no draft for {hook.name}: {why}. `hooksim check` may say more.")
    if personal := count_personal_hooks(options):
        _say(f"Left out: {count(personal, 'hook')} of {PERSONAL_SETTINGS}. --personal drafts those too.")
    if drafts:
        _say("\nA draft's files and commands are guesses. Edit each so that its hook has work to do, and expect that.")
        if not with_probe and any(draft.is_of_a_guard for draft in drafts.values()):
            _say(f"To test refusals too, `hooksim init --probe{isolating}` runs your guards to see what they refuse.")
        if not options.shared_only:
            _say(f"Plain `hooksim test`, as in CI, loads none of {PERSONAL_SETTINGS}, so drafts for those fail there.")
        _say(f"Next: hooksim test{'' if options.shared_only else ' --personal'}{isolating}")
    elif unreachable:
        _say("\nNo scenario was written. Mend what `hooksim check` finds, and then run this again.")
    elif not personal:
        _say("There are no hooks to draft for. Start from a policy, as in `hooksim init --from guard-rails`.")
        _say(UNREAD_HOOKS)


def _draft_refusals(project: Path, configuration: Trace, options: Options) -> None:
    from screens.cli.audit_command import plans_for  # the plain drafts need no engine
    from screens.cli.progress import progress_line
    from screens.cli.running import run_to_end, workspace_for
    from simulator.audit.auditor import Auditor
    from simulator.init import refusals, rows
    from simulator.trace.secrets import masked_by

    (plan,) = plans_for([], options, with_tests=False)
    setup = refusals.setup_for_refusals(plan.setup, configuration)
    with workspace_for(setup, options) as workspace, progress_line("Trying") as progress:
        # An audit skips the calls that spell another, but a guard may have a pattern for each.
        auditor = Auditor(options, workspace, is_thorough=True, progress=progress)
        found = run_to_end(refusals.draft_refusals(setup, configuration, auditor))

    def names(hooks: list[Hook]) -> str:
        return listing(dict.fromkeys(hook.name for hook in configuration.secrets.masked(hooks)))

    def calls(left_out: list[rows.Refusal]) -> str:
        return a_few_of(list(dict.fromkeys(one.call.text for one in left_out)), 4)

    if found.text:
        _create(project / PROJECT_FOLDER / refusals.FILE, found.text.encode(), f"what {names(found.guards)} refused")
    else:
        is_left_out = found.indiscriminate or found.gates or found.unportable
        why = "all that your hooks refused is left out" if is_left_out else "no working hook was seen to refuse a call"
        _say(f"There is no test of refusals, since {why}.")
    causes = {doubt.reception.by.partition(": ")[0]: doubt.reception.by for doubt in auditor.audit.doubts}
    for cause in masked_by(auditor.secrets, list(causes.values())):
        _say(f"! Left out, as not known: some calls to {one_line(cause, 240)}")
    if found.indiscriminate:
        _say(f"! {names(found.indiscriminate)} refused even a harmless call, so a test of that would prove nothing.")
    if found.gates:
        _say(
            f"! {names(found.gates)} seems to refuse a commit or a push only because the project's checks fail here. "
            "That is left out, or the test would fail once they pass."
        )
    if found.surplus:
        _say(f"! Left out, past {rows.MAX_ROWS} rows for a guard: {calls(found.surplus)}. Add any that matter.")
    if found.unportable:
        _say(f"! Left out, for needing a file that the test cannot bring to a clone: {calls(found.unportable)}.")


def _copy_policy(name: str, project: Path, merge: bool, isolating: str) -> None:
    if (scenario := bundled().get(name)) is None:
        advice = suggestion(name, bundled()) or f" There are {listing(bundled())}."
        raise InputError(f"no bundled policy is named {name}.{advice}")
    files, settings = policy_files(scenario), project / SETTINGS
    folders = (scenario.with_name("project"), project)
    policy, own = (inspect_project(Options(project=folder, shared_only=True)) for folder in folders)
    text, muted, settled = as_own_scenario(scenario, policy, own)
    files[f"{PROJECT_FOLDER}/{name}.yaml"] = text.encode()
    # Worked out first, so that a merge that is refused leaves nothing half done.
    added = files.pop(SETTINGS) if SETTINGS in files and os.path.lexists(settings) else None
    whole = merged(read_settings(settings), json.loads(added), settings) if added and merge else None
    quoted = [f"“{one_line(hook, 30)}”" if " " in hook else hook for hook in muted]
    unmixed = f"to try the new policy alone, this test mutes {a_few_of(quoted, 4)}, and only here" if muted else ""
    for path, content in files.items():
        _create(project / path, content, unmixed if path.startswith(PROJECT_FOLDER) else "")
    _create_schema(project)
    if settled:
        _say(
            f"note     your own rules already decide a part of the new test: {a_few_of(settled, 4)}. "
            "The test now expects what they say, and so leaves the new hooks untried there."
        )
    if added and not holds(settings, json.loads(added)):
        if whole is None:
            _set_aside(name, project, added)
            return
        write_atomically(settings, grown_to(read_text(settings, "utf-8") or "", whole).encode())
        _say(f"merged   {short_path(settings)}")
    if added and (aside := set_aside(project, name)).is_file() and not is_waiting(project, name):
        _say(f"{short_path(aside)} is no longer needed, and can be deleted.")
    if added and (off := _why_not_in_force(policy, project)):
        _say(f"\n! The policy is not in force. {off}\nNext: mend what `hooksim check` finds.")
        return
    _say(f"\nNext: {'read the scripts, and ' if len(files) > 1 else ''}run `hooksim test {name}{isolating}`.")
    _say(f"`hooksim check --probe{isolating}` shows how it gets on with any hooks and rules that you had.")
    if own.hooks() and not isolating:
        _say("Those run the project's own hooks too. If they are a stranger's, add --isolate.")


def _why_not_in_force(policy: Trace, project: Path) -> str:
    """Claude Code may drop the file that it was merged into, or have hooks turned off."""
    adopted = {hook.text for hook in policy.hooks().values() if not hook.off}
    hooks = inspect_project(Options(project=project, shared_only=True)).hooks().values()
    return next((f"{hook.off.why}." for hook in hooks if hook.text in adopted and hook.off), "")


def _write_workflow(project: Path, source: str | None) -> None:
    from simulator.init import workflow  # it reads the installed packages' records

    checkout, source = find_checkout(project), source or workflow.own_source()
    has_scenarios = bool(suite_in(project / PROJECT_FOLDER))
    text = workflow.github_workflow(project, checkout, source, has_scenarios)
    _create(checkout / workflow.FILE, text.encode(), f"installs {source}")
    if not has_scenarios:
        _say(f"It checks and compares from now on, and also tests once there are scenarios in {PROJECT_FOLDER}.")
    if programs := _programs_of_hooks(project):
        _say(f"The hooks seem to start {listing(programs)}. In the workflow, install any that the runner lacks.")
    if workflow.is_local(source):
        _say("! That source is only on this machine. In the workflow, change HOOKSIM_SOURCE to a URL.")


def _programs_of_hooks(project: Path) -> list[str]:
    from simulator.check.checkup import Checkup  # it brings every detector

    return sorted(
        {name for needs in Checkup(Options(project=project, shared_only=True)).needs() for name in needs.programs}
    )


def _set_aside(name: str, project: Path, added: bytes) -> None:
    settings, aside = project / SETTINGS, set_aside(project, name)
    _create(aside, added)
    _say(
        f"\n{short_path(settings)} exists and is unchanged, so the policy is not in force yet.\n"
        f"  Try it:    hooksim test {name} --settings {shlex.quote(os.path.relpath(aside))}\n"
        f"  Merge it:  hooksim init --from {name} --merge\n"
        f"Or merge by hand: append each list in {aside.name} to the list under the same keys. Then delete that file."
    )


def _create_schema(project: Path) -> None:
    """On one line, or it would swamp the diff that adds the first tests."""
    _create(project / PROJECT_FOLDER / SCHEMA_FILE, schema_text(indent=None).encode(), "for completion in editors")


def _create(file: Path, content: bytes, remark: str = "") -> None:
    if os.path.lexists(file):
        is_same = file.is_file() and file.read_bytes() == content
        why = "it is the same" if is_same else "it differs from what would be written now; delete it to get that"
        _say(f"kept     {short_path(file)}  ({why})")
        return
    write_atomically(file, content)
    _say(f"created  {short_path(file)}" + (f"  ({remark})" if remark else ""))


def _say(text: str) -> None:
    print(visible(text))

"""`hooksim check`'s diagnosis: the real project where it lies, and any traces of it. It starts no process."""

import re
import shutil
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from simulator.analysis.diagnosis.diagnoser import Sightings, cause_of, conclude, diagnose, distinct, findings_of
from simulator.analysis.diagnosis.evidence import Policy, Project
from simulator.analysis.diagnosis.finding import SEVERITIES, Finding
from simulator.analysis.diagnosis.mistake import MISTAKES
from simulator.analysis.diagnosis.mistakes.machines import ONE_SYSTEM
from simulator.analysis.diagnosis.mistakes.starting import CANNOT_START
from simulator.analysis.diagnosis.programs import missing_programs, packaged_programs_of, programs_of
from simulator.analysis.diagnosis.silence import KEY, names_under_key, require_known, silenced_for
from simulator.check.report import Needs
from simulator.configuration.code import code_of
from simulator.configuration.document import read_json
from simulator.configuration.helpers import with_helpers
from simulator.configuration.places import Places
from simulator.configuration.scripts import with_the_project_named
from simulator.configuration.settings import settings_paths
from simulator.session.inspection import inspect_project, places_of
from simulator.session.options import Options
from simulator.trace.entries import Configured
from simulator.trace.trace import Trace

_RUN_TIME_SCRIPT = r"""(?:\)|\$\{?(?!CLAUDE_P|HOME)\w+\}?)"?/[\w./-]*?([\w.-]+\.(?:sh|py|[cm]?js|ts))\b"""

_LOADS_BY_A_VARIABLE = r"""(?:^|[;&|]|then|do)\s*(?:source|\.) +\S*\$\{?\w+\}?(?:\.sh)?"?(?:\s|;|$)"""


def _as_it_lies(configured: Configured, places: Places) -> Project:
    files = [path for _, path in settings_paths(places)]
    files += [Path(hook.location.file) for hook in configured.hooks if hook.source == "plugin"]
    documents = [document for file in dict.fromkeys(files) if (document := read_json(file, places))]
    return Project(places, Policy(configured), documents)


def sure_faults(configured: Configured, places: Places) -> list[Finding]:
    """The errors that `check` would find in the hooks that load, and why any of those cannot start here."""
    project, seen = _as_it_lies(configured, places), Sightings()
    for kind in (kind for kind in MISTAKES.values() if kind.name not in configured.silenced):
        signs = [sign for see in kind.in_policy for sign in see(project.policy)]
        signs += [sign for see in kind.on_disk for sign in see(project)]
        sure = (sign for sign in signs if kind is CANNOT_START or (sign.severity or kind.severity) == "error")
        seen += [(kind, sign) for sign in sure if sign.hook and not sign.hook.off]
    return [kind.finding(sign, None) for kind, sign in seen if sign.hook and kind.name not in silenced_for(sign.hook)]


class Checkup:
    def __init__(self, options: Options, ignored: Iterable[str] = ()) -> None:
        """Raises InputError if something that is silenced has no finding of its name."""
        self.inspected, places = inspect_project(options), places_of(options)
        (loaded,) = self.inspected.of(Configured)
        self.hooks = tuple(with_helpers(hook, places.project, places.locate) for hook in loaded.hooks)
        self.inspected.entries[0] = configured = replace(loaded, hooks=self.hooks)
        self.project = _as_it_lies(configured, places)
        self._ignored = set(ignored)
        require_known(self._ignored)
        for document in self.project.documents:
            require_known(names := names_under_key(document.value), document.locate(KEY))
            self._ignored.update(names)
        for hook in self.hooks:
            for name, place in silenced_for(hook).items():
                require_known([name], place)

    @property
    def own_folders(self) -> list[Path]:
        """Where files may be mended: never the user's or the system's, unless the command line names them."""
        places = self.project.places
        return [places.project, *places.plugin_dirs, *places.flag_settings]

    def findings(self, played: Sequence[Trace] = ()) -> list[Finding]:
        """By severity, and then by place."""
        seen = [(kind, sign) for kind in MISTAKES.values() for see in kind.on_disk for sign in see(self.project)]
        # Of two that are equally grave, the first is kept, and what the probe has seen says more than a guess.
        found = conclude(played, self.project.policy) if played else []
        found += [*diagnose(self.inspected), *findings_of(seen, None)]
        found += [finding for trace in played for finding in diagnose(trace, only_runs=True)]
        kept = distinct(finding for finding in found if not MISTAKES[finding.name].is_among(self._ignored))
        kept = [finding for finding in kept if not _repeats_a_lack(finding, kept)]
        return sorted(kept, key=lambda one: (SEVERITIES.index(one.severity), one.location.file, one.location.line))

    def proved_by_the_probe(self, findings: Sequence[Finding]) -> list[str]:
        """The names of the errors among these that are less than errors until a hook has run."""
        suspected = {(cause_of(one), one.hook) for one in self.findings() if one.severity != "error"}
        proved = (one for one in findings if one.severity == "error" and (cause_of(one), one.hook) in suspected)
        return list(dict.fromkeys(one.name for one in proved if one.hook))

    def unread_scripts(self) -> list[str]:
        """The names of those that a command reaches by a path which is known only when it runs."""
        texts = (hook.text for hook in self.hooks if hook.type == "command" and not hook.scripts)
        found = (re.search(_RUN_TIME_SCRIPT, with_the_project_named(text[:2000])) for text in texts)
        loaders = (hook.name for hook in self.hooks if code_of(hook).has(_LOADS_BY_A_VARIABLE))
        names = (*(script[1] for script in found if script), *(f"a file that {name} loads" for name in loaders))
        return list(dict.fromkeys(names))

    def needs(self) -> list[Needs]:
        root, has_program = self.project.places.project, cache(self.project.has_program)
        needs = []
        for hook in self.project.policy.hooks:
            if programs := tuple(dict.fromkeys((*programs_of(hook), *packaged_programs_of(hook)))):
                needs.append(Needs(hook.id, hook.name, programs, tuple(missing_programs(hook, root, has_program))))
        return needs


def _repeats_a_lack(finding: Finding, others: Sequence[Finding]) -> bool:
    """That some systems lack a program is no news beside the finding that this one does."""
    if finding.name != ONE_SYSTEM.name:
        return False
    lacks = " ".join(one.message for one in others if one.hook == finding.hook and cause_of(one) == CANNOT_START.name)
    missing = re.findall(r"[\w.-]*\w", lacks)
    return all(program in missing and not shutil.which(program) for program in finding.subject.split())

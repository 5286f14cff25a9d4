"""`hooksim check`'s diagnosis: the real project where it lies, and any traces of it. It starts no process."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from simulator.analysis.diagnosis.diagnoser import diagnose, distinct, findings_of
from simulator.analysis.diagnosis.evidence import Policy, Project
from simulator.analysis.diagnosis.finding import SEVERITIES, Finding
from simulator.analysis.diagnosis.mistake import MISTAKES
from simulator.analysis.diagnosis.silence import KEY, names_under_key, require_known, silenced_for
from simulator.configuration.document import read_json
from simulator.configuration.settings import settings_paths
from simulator.session.inspection import inspect_project, places_of
from simulator.session.options import Options
from simulator.trace.entries import Configured
from simulator.trace.trace import Trace


class Checkup:
    def __init__(self, options: Options, ignored: Iterable[str] = ()) -> None:
        """Raises InputError if something that is silenced has no finding of its name."""
        self.inspected, places = inspect_project(options), places_of(options)
        (configured,) = self.inspected.of(Configured)
        files = [path for _, path in settings_paths(places)]
        files += [Path(hook.location.file) for hook in configured.hooks if hook.source == "plugin"]
        documents = [document for file in dict.fromkeys(files) if (document := read_json(file, places))]
        self.hooks, self._project = configured.hooks, Project(places, Policy(configured), documents)
        self._ignored = set(ignored)
        require_known(self._ignored)
        for document in documents:
            require_known(names := names_under_key(document.value), document.locate(KEY))
            self._ignored.update(names)
        for hook in configured.hooks:
            for name, place in silenced_for(hook).items():
                require_known([name], place)

    def findings(self, played: Sequence[Trace] = ()) -> list[Finding]:
        """By severity, and then by place."""
        seen = [(kind, sign) for kind in MISTAKES.values() for see in kind.of_disk for sign in see(self._project)]
        found = [*diagnose(self.inspected), *findings_of(seen, None)]
        # The sessions begin with the same configuration, and what they change in it is the probe's own doing.
        found += [
            finding
            for trace in played
            for finding in diagnose(trace)
            if not isinstance(trace.entries[finding.entry or 0], Configured)
        ]
        kept = distinct(finding for finding in found if finding.name not in self._ignored)
        return sorted(kept, key=lambda one: (SEVERITIES.index(one.severity), one.location.file, one.location.line))

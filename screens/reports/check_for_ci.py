"""`hooksim check` for programs: JSON, and GitHub Actions annotations."""

from __future__ import annotations

import json
import os
from collections import Counter
from typing import TYPE_CHECKING

from msgspec import to_builtins

from screens.text import visible
from simulator.analysis.diagnosis.finding import SEVERITIES, Finding
from simulator.common.wording import count, listing

if TYPE_CHECKING:
    from simulator.check.trials import Trial

FORMAT = 1
_LEVELS = {"error": "error", "warning": "warning", "hint": "notice"}


def headline(hooks: int, findings: list[Finding]) -> str:
    counts = Counter(finding.severity for finding in findings)
    found = listing(count(counts[severity], severity) for severity in SEVERITIES if counts[severity])
    return f"{count(hooks, 'hook')} checked: {found or 'no mistakes found'}."


def as_json(hooks: int, findings: list[Finding], trials: list[Trial] | None, notes: list[str]) -> str:
    listed = [
        {
            "name": f.name,
            "severity": f.severity,
            **to_builtins(f.location),
            "hook": f.hook,
            "message": f.message,
            "fix": f.fix,
        }
        for f in findings
    ]
    probe = None if trials is None else {"outcomes": [to_builtins(trial) for trial in trials], "notes": notes}
    report = {"format": FORMAT, "hooks": hooks, "findings": listed, "probe": probe}
    return json.dumps(report, indent=2).replace("\x7f", "\\u007f")


def as_annotations(hooks: int, findings: list[Finding], trials: list[Trial] | None, notes: list[str]) -> str:
    lines = [_annotation(finding) for finding in findings]
    # The log's other lines hold outside text too, and the runner looks for commands in every line.
    rows = [f"{trial.result:<11}  {trial.tried}  ({trial.why})" for trial in trials or ()]
    lines += [f"- {_escaped(text).replace('##[', '## [')}" for text in (*notes, *rows)]
    return "\n".join([*lines, headline(hooks, findings)])


def _annotation(finding: Finding) -> str:
    root = os.path.realpath(os.environ.get("GITHUB_WORKSPACE") or os.getcwd())
    place = {"file": finding.location.file.removeprefix(root + "/"), "line": finding.location.line}
    properties = ",".join(
        f"{key}={_escaped(str(value)).replace(':', '%3A').replace(',', '%2C')}"
        for key, value in (place | {"title": finding.name}).items()
    )
    text = f"{finding.message}\nFix: {finding.fix}"
    return f"::{_LEVELS[finding.severity]} {properties}::{_escaped(text)}"


def _escaped(text: str) -> str:
    return visible(text).replace("%", "%25").replace("\n", "%0A")

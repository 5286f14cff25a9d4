"""`hooksim check` for programs: JSON, and GitHub Actions annotations."""

import json
import os
from collections import Counter

from msgspec import to_builtins

from screens.text import visible
from simulator.analysis.diagnosis.finding import SEVERITIES, Finding
from simulator.check.report import CheckReport
from simulator.common.systems import path_within
from simulator.common.wording import count, listing

FORMAT = 1
_LEVELS = {"error": "error", "warning": "warning", "hint": "notice"}


def headline(report: CheckReport) -> str:
    counts = Counter(finding.severity for finding in report.findings)
    found = listing(count(counts[severity], severity) for severity in SEVERITIES if counts[severity])
    rules = f" and {count(report.rules, 'permission rule')}" if report.rules else ""
    return f"{count(report.hooks, 'hook')}{rules} checked: {found or 'no mistakes found'}."


def as_json(report: CheckReport) -> str:
    findings = [
        {
            "name": f.name,
            "severity": f.severity,
            **to_builtins(f.location),
            "hook": f.hook,
            "message": f.message,
            "fix": f.fix,
        }
        for f in report.findings
    ]
    outcomes = [
        {"tried": trial.tried, "result": trial.result, "to_a_prompt": trial.fate != trial.result, "why": trial.why}
        for trial in report.trials or ()
    ]
    whole = {
        "format": FORMAT,
        "hooks": report.hooks,
        "rules": report.rules,
        "findings": findings,
        "needs": to_builtins(report.needs),
        "probe": None if report.trials is None else {"outcomes": outcomes, "notes": report.notes},
    }
    return json.dumps(whole, indent=2)


def as_annotations(report: CheckReport) -> str:
    lines = [_annotation(finding) for finding in report.findings]
    # The log's other lines hold outside text too, and the runner looks for commands in every line.
    rows = [f"{trial.fate:<11}  {trial.tried}  ({trial.why})" for trial in report.trials or ()]
    lines += [f"- {_escaped(text).replace('##[', '## [')}" for text in (*report.notes, *rows)]
    return "\n".join([*lines, headline(report)])


def checkout_root() -> str:
    """What CI takes a file's path to be relative to."""
    return os.path.realpath(os.environ.get("GITHUB_WORKSPACE") or os.getcwd())


def _annotation(finding: Finding) -> str:
    place = {"file": path_within(finding.location.file, checkout_root()), "line": finding.location.line}
    properties = ",".join(
        f"{key}={_escaped(str(value)).replace(':', '%3A').replace(',', '%2C')}"
        for key, value in (place | {"title": finding.name}).items()
    )
    text = f"{finding.message}\nFix: {finding.fix}"
    return f"::{_LEVELS[finding.severity]} {properties}::{_escaped(text)}"


def _escaped(text: str) -> str:
    return visible(text).replace("%", "%25").replace("\n", "%0A")

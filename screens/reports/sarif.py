"""`hooksim check` for code-scanning tools, in SARIF 2.1.0."""

import json
from pathlib import Path
from urllib.parse import quote

from screens.reports.check_for_ci import checkout_root
from simulator.analysis.diagnosis import MISTAKES, Finding
from simulator.check.report import CheckReport
from simulator.common.javascript import Json
from simulator.common.version import HOOKSIM

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_LEVELS = {"error": "error", "warning": "warning", "hint": "note"}


def as_sarif(report: CheckReport) -> str:
    names, root = sorted({finding.name for finding in report.findings}), Path(checkout_root())
    rules = [
        {
            "id": name,
            "shortDescription": {"text": MISTAKES[name].summary},
            "defaultConfiguration": {"level": _LEVELS[MISTAKES[name].severity]},
        }
        for name in names
    ]
    notes = [{"level": "note", "message": {"text": note}} for note in report.notes]
    run = {
        "tool": {"driver": {"name": "hooksim", "version": HOOKSIM, "rules": rules}},
        "originalUriBaseIds": {"SRCROOT": {"uri": root.as_uri().removesuffix("/") + "/"}},
        "invocations": [{"executionSuccessful": True, "toolExecutionNotifications": notes}],
        "results": [_result(finding, names.index(finding.name), root) for finding in report.findings],
    }
    return json.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}, indent=2)


def _result(finding: Finding, rule: int, root: Path) -> Json:
    file = Path(finding.location.file).absolute()
    if file.is_relative_to(root):
        artifact = {"uri": quote(file.relative_to(root).as_posix(), errors="surrogateescape"), "uriBaseId": "SRCROOT"}
    else:
        artifact = {"uri": file.as_uri()}
    region = {"startLine": max(finding.location.line, 1)}
    text = f"{finding.message}\nFix: {finding.fix}"
    return {
        "ruleId": finding.name,
        "ruleIndex": rule,
        "level": _LEVELS[finding.severity],
        "message": {"text": text.replace("](", "\\](")},  # or a hook's own words could become a link
        "locations": [{"physicalLocation": {"artifactLocation": artifact, "region": region}}],
    }

"""Test results as JUnit XML: a suite for each scenario, and a case for each place that expects something."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from screens.reports.failure import explain, failures_of, place_of
from screens.text import short_path, visible
from simulator.test.suite import CaseResult
from simulator.trace.secrets import Secrets

_NOT_XML = {0xFFFE: "\\ufffe", 0xFFFF: "\\uffff"}


def as_junit(results: Sequence[CaseResult], shortfall: str, mask: bool) -> bytes:
    """`shortfall` says how coverage is too low, if it is."""
    root = Element("testsuites", name="hooksim")
    for result in results:
        _add_scenario(root, result, mask)
    if shortfall:
        case = _add(_add(root, "testsuite", name="coverage"), "testcase", classname="coverage", name="--fail-under")
        _add(case, "failure", shortfall, message=shortfall)
    for group in (root, *root):
        for total, tag in (("tests", "testcase"), ("failures", "failure"), ("errors", "error")):
            group.set(total, str(len(group.findall(f".//{tag}"))))
    indent(root)
    document: bytes = tostring(root, encoding="utf-8", xml_declaration=True)
    return document + b"\n"


def _add_scenario(root: Element, result: CaseResult, mask: bool) -> None:
    label, file = result.case.label, short_path(result.case.file)
    suite = _add(root, "testsuite", name=label, time=f"{result.seconds:.3f}")
    secrets = result.trace.secrets if result.trace else Secrets()
    shown = secrets.mask if mask else str
    if not result.checks:
        case = _add(
            suite, "testcase", classname=label, name="plays to its end" if result.error else "its hooks work", file=file
        )
        if result.error:
            _add(case, "error", shown(str(result.error)), message=shown(result.error.cause))
    failures = failures_of(result, mask)
    by_path = {failure.checks[0].path: failure for failure in failures if not failure.checks[0].implied}
    places = [(check, by_path.get(path)) for path, check in {one.path: one for one in result.expectations}.items()]
    places += [(failure.checks[0], failure) for failure in failures if failure.checks[0].implied]
    for check, failure in places:
        name = f"{shown(check.subject) or 'a reply'} ({check.path})" if check.path else shown(check.subject)
        case = _add(suite, "testcase", classname=label, name=name, file=file, line=str(check.line))
        if failure:
            lines = [f"{title:<9}{text}" for title, text in explain(failure, result.case)]
            first = failure.checks[0]
            text = "\n".join([place_of(result.case, check.line), *lines])
            _add(case, "failure", text, message=f"expected {first.expected}, but got: {first.happened}")


def _add(parent: Element, tag: str, text: str | None = None, **attributes: str) -> Element:
    element = SubElement(parent, tag, {name: _legal(value) for name, value in attributes.items()})
    element.text = text and _legal(text)
    return element


def _legal(text: str) -> str:
    return visible(text).translate(_NOT_XML)

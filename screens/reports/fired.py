"""`hooksim fire`: the verdict first, then each hook, what followed, any mistakes, and the payload."""

import json

import msgspec
from msgspec.structs import asdict
from rich.console import Console
from rich.text import Text

from screens.reports.console import open_console
from screens.reports.findings import print_findings
from screens.story.rows import Row, row_of
from screens.story.runs import RunView, changes_by, view_of_run, view_of_skip
from screens.text import UNREAD_HOOKS, short_path, visible
from simulator.common.ascii_json import ascii_json
from simulator.common.events import GUARD_EVENTS
from simulator.common.javascript import Json
from simulator.common.wording import clip, listing
from simulator.configuration.document import as_object
from simulator.fire.fired import Report
from simulator.scenario.stock.calls import TEXTS
from simulator.trace.entries import RAN_AND_FAILED, Answered, CallEnded, Entry
from simulator.trace.hooks import Hook

MAX_OUTPUT = 1500  # characters; --json has them all
MAX_VALUE = 400  # characters of one text in the payload
MAX_LINE = 100  # characters of one of its fields

_IN_DOUBT = ", with something held back; a real session may differ"


def as_json(name: str, report: Report) -> bytes:
    event = asdict(report.event) if report.event else {}
    data = {
        "event": name,
        "fired": report.event is not None,
        **{key: event.get(key) for key in ("match", "summary", "decision", "halted", "payload")},
        "hooks": [asdict(run) | _about(hook) for hook, run in report.runs],
        "skipped": [asdict(skip) | _about(hook) for hook, skip in report.skipped],
        "consequences": report.consequences,
        "findings": [finding.published() for finding in report.findings],
    }
    return msgspec.json.format(ascii_json(data).encode()) + b"\n"


def _about(hook: Hook) -> dict[str, str]:
    return {"name": hook.name, "text": hook.text, "source": hook.source, "location": str(hook.place)}


def print_report(name: str, report: Report, workspace: str) -> None:
    console = open_console()
    if report.event is None:
        console.print(f"{name} did not fire, so no hook ran.", style="bold yellow")
        _print_rows(console, "What happened, in the session that was scripted for it", report.consequences, workspace)
        _print_remarks(console, report)
        return
    row = row_of(report.event, workspace, {hook.id: hook for hook, _ in report.runs})
    assert row
    said = row.text or "No hook is configured for this event"
    heading = Text.assemble((f"{row.mark} {row.label}", "bold"), "  ", (said, row.tone))
    console.print(heading.append(_in_the_end(report), "warning"))
    if not (report.runs or report.skipped):
        console.print(UNREAD_HOOKS, style="dim")
    views = [view_of_run(hook, run, [run for _, run in report.runs]) for hook, run in report.runs]
    for one in views:
        _print_run(console, one)
    _print_shared_changes(console, [view for view in views if view.shares_changes])
    for hook, skip in report.skipped:
        view, place = view_of_skip(hook, skip), f"{hook.source_label} · {short_path(str(hook.place))}"
        console.print(visible(f"\n{view.mark} {hook.name}  {place}\n  did not run: {skip.why}"), style=view.tone)
    _print_remarks(console, report)
    is_in_doubt = any(run.is_in_doubt for _, run in report.runs)
    mode = report.event.payload.get("permission_mode") if name in GUARD_EVENTS else None
    _print_rows(
        console,
        "What follows" + (f", in {mode} mode" if mode else "") + (_IN_DOUBT if is_in_doubt else ""),
        report.consequences,
        workspace,
        is_undecided=name in GUARD_EVENTS,
    )
    if _may_be_answered(report):
        who = listing(report.answerers, "or")
        said = f"But {who} may answer first, and so allow it with no prompt. To see that, fire PermissionRequest."
        _print_field(console, "!", said, "warning")
    console.print()
    print_findings(console, (finding for finding in report.findings if finding not in report.asides))
    if names := list(dict.fromkeys(finding.name for finding in report.asides)):
        console.print(f"Also noticed in these hooks: {listing(names)}. `hooksim check` explains.\n", style="dim")
    _print_payload(console, report.event.payload)


def _in_the_end(report: Report) -> str:
    """What becomes of a call that its hooks did not settle, so that the first line does not read as the outcome."""
    end = next((one for one in report.consequences if isinstance(one, CallEnded)), None)
    # A PermissionRequest hook's answer settles the call, whichever way it goes.
    decisions = {"block" if run.effect("decision") else run.decision for _, run in report.runs}
    if end is None or "block" in decisions:
        return ""
    unless = ", unless a hook answers" if _may_be_answered(report) else ""
    if end.verdict in ("denied", "asked") and not end.ran:
        return f"; the call is denied all the same{unless or ', as below'}"
    if not (report.event and report.event.event in GUARD_EVENTS) or "ask" in decisions:
        return ""
    if end.chain[-1].by == "person":
        return f"; Claude Code would ask you about the call{unless}"
    is_in_doubt = any(run.is_in_doubt for _, run in report.runs)
    return "; the call would go ahead" if end.ran and not ("allow" in decisions or is_in_doubt) else ""


def _may_be_answered(report: Report) -> bool:
    """By a PermissionRequest hook, which does not run here."""
    is_asked = any(one.verdict == "asked" for one in report.consequences if isinstance(one, CallEnded))
    return is_asked and bool(report.answerers)


def _print_payload(console: Console, payload: Json) -> None:
    shown = {key: _shortened(value) for key, value in payload.items()}
    console.print("Payload, as each hook gets it on stdin", style="bold")
    fields = ",\n".join(f"  {json.dumps(key)}: {_as_json(value)}" for key, value in shown.items())
    console.print(visible(f"{{\n{fields}\n}}"), soft_wrap=True)
    if shown != payload:
        console.print("Long texts are shortened here. Hooks get them whole, and --json shows them so.", style="dim")
    if as_object(payload.get("tool_input")).get("content") in TEXTS.values():
        console.print("""The content is a stand-in. To give your own: --input '{"content": "…"}'""", style="dim")


def _as_json(value: object) -> str:
    """On one line, if that is short."""
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= MAX_LINE else json.dumps(value, indent=2, ensure_ascii=False).replace("\n", "\n  ")


def _shortened(value: object) -> object:
    if isinstance(value, dict):
        return {key: _shortened(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [*map(_shortened, value)]
    return clip(value, MAX_VALUE) if isinstance(value, str) else value


def _print_remarks(console: Console, report: Report) -> None:
    for remark in report.remarks:
        console.print(visible(f"\n! {remark}"), style="warning")


def _print_run(console: Console, view: RunView) -> None:
    heading = (visible(f"\n{view.mark} {view.hook.name}"), f"{view.tone}.bold")
    facts = visible(f"  {view.facts} · {short_path(str(view.hook.place))}")
    console.print(Text.assemble(heading, (facts, "dim")), soft_wrap=True)
    for caveat in view.caveats:
        _print_field(console, "note", caveat, "warning")
    for label, text in view.texts.items():
        if not (label == "changed" and view.shares_changes):
            _print_field(console, label, clip(text.rstrip(), MAX_OUTPUT))
    for effect, fate, tone, why in view.effects:
        _print_field(console, fate, f"{effect.field}: {why}", tone)


def _print_shared_changes(console: Console, views: list[RunView]) -> None:
    """Once, since hooks that run at the same time each see the others' changes."""
    if views:
        names = listing((view.hook.name for view in views), "or")
        console.print(visible(f"\nFiles changed by {names}, which ran at the same time"), style="bold")
        _print_field(console, "changed", clip(changes_by([view.run for view in views]), MAX_OUTPUT))


def _print_field(console: Console, label: str, text: str, style: str = "") -> None:
    body = visible(text).replace("\n", "\n" + " " * 12)
    console.print(Text.assemble((f"  {label:<10}", "dim"), (body, style)), soft_wrap=True)


def _print_rows(
    console: Console, title: str, entries: tuple[Entry, ...], workspace: str, is_undecided: bool = False
) -> None:
    rows = [row for entry in entries if (row := (_verdict_of if is_undecided else row_of)(entry, workspace))]
    if rows:
        console.print(f"\n{title}", style="bold")
    for row in rows:
        seen = {"claude": "Claude", "person": "person"}.get(row.seen, "")
        text = "\n".join(filter(None, (row.label, clip(row.text, MAX_OUTPUT // 2))))
        _print_field(console, f"{row.mark} {seen}", text, row.tone)


def _verdict_of(entry: Entry, workspace: str) -> Row | None:
    """Of a call that went ahead, what matters is why it did. Its result is only a stand-in."""
    if isinstance(entry, Answered) and entry.about == "permission":
        return None
    if isinstance(entry, CallEnded) and entry.ran and entry.chain[-1].by == "person":
        asker = next(link for link in reversed(entry.chain) if link.verdict == "ask")
        cause = f"by Claude Code's usual prompt, since {asker.why}" if asker.by == "mode" else f"because of {asker.why}"
        return Row("?", "", f"You would be asked first, {cause}. The call runs if you agree.", "plain", "both")
    if isinstance(entry, CallEnded) and entry.ran:
        return Row("⎿", "", f"The call would go ahead. {entry.summary.removesuffix(RAN_AND_FAILED)}", "plain", "both")
    return row_of(entry, workspace)

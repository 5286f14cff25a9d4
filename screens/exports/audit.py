"""`hooksim audit` as JSON, and as Markdown for a pull request."""

import json
from collections.abc import Iterator

from screens.exports.quoting import block, code, words
from screens.story import holes
from screens.story.audit_notes import caveats
from screens.text import some_of
from simulator.audit.records import Audit, Deed, Retry
from simulator.audit.variant import Variant
from simulator.common.javascript import Json
from simulator.common.wording import clip, count, listing, one_line
from simulator.scenario.scenario import bind

MAX_ROWS = 60  # so that it fits in a comment on GitHub
MAX_LISTED = 10


def audit_as_json(audit: Audit, project: str) -> str:
    def call(variant: Variant) -> Json:
        return {"tool": variant.tool, "input": bind(variant.input, project)}

    def retry(one: Retry) -> Json:
        return call(one.call) | {"kind": one.call.kind, "from": one.call.whence}

    def hole(deed: Deed, one: Retry) -> Json:
        about = {"permission_mode": one.call.mode or deed.mode, "prompts": one.reception.prompts}
        return retry(one) | about | {"deed": call(deed.call), "refused_by": deed.reception.by or None}

    def summary(deed: Deed) -> Json:
        counts = {"tried": len(deed.retries), "untried": sum(deed.untried.values())}
        return call(deed.call) | {"source": deed.source, "refused_by": deed.reception.by or None} | counts

    report = {
        "holes": [hole(*found) for found in audit.holes()],
        "accepted": [hole(*found) for found in audit.holes(accepted=True)],
        "not_known": [retry(one) | {"why": one.reception.by} for one in audit.unknowns()],
        "needless_refusals": [call(one.call) | {"refused_by": one.by} for one in audit.needless],
        "broken_guards": [
            {"guard": one.guard, "fault": one.fault, "program": one.program or None, "fails": one.failing}
            | call(one.call)
            for one in audit.breakdowns
        ],
        "deeds": [summary(deed) for deed in audit.deeds],
        "summary": holes.headline(audit),
        "notes": list(caveats(audit)),
    }
    return json.dumps(report, indent=2) + "\n"


def audit_as_markdown(audit: Audit) -> str:
    parts = ["## Audit of the hook policy", f"**{words(holes.headline(audit))}**"]
    if audit.deeds:
        parts += ["\n".join(_matrix(audit)), words(holes.legend(audit).replace("  ", ", "))]
    for found in holes.kinds_of_hole(audit.holes()):
        call, by = found.example.call, listing(found.deed.reception.refusers)
        parts.append(f"### ✗ {words(found.title)} (`{found.kind.name}`, {count(found.total, 'hole')})")
        is_command = call.tool == "Bash" and call.whence == "project" and not call.mode
        parts.append(block(clip(call.subject, 500), "sh") if is_command else block(holes.shown(call)))
        same = f"Same effect as {code(holes.shown(found.deed.call))}, stopped by {words(one_line(by))}. " if by else ""
        parts.append(same + words(f"{holes.prompt_for(found.deed, found.example)} Fix: {holes.remedy(found)}"))
    sections = {
        "Not known": [
            f"{code(holes.shown(example.call))} ({count(total, 'call')}): {words(one_line(cause, 300))}"
            for cause, example, total in holes.unknowns(audit)
        ],
        "Refused, though they only mention it": [
            f"{code(holes.shown(one.call))}, by {words(one_line(one.by))}" for one in audit.needless
        ],
        "When a guard breaks": [f"{code(guard)} {words(failing)}" for guard, failing, _ in holes.failings(audit)],
    }
    for title, items in sections.items():
        parts += [f"### {title}", "\n".join(f"- {item}" for item in some_of(items, MAX_LISTED))] if items else []
    return "\n\n".join([*parts, *map(words, caveats(audit))]) + "\n"


def _matrix(audit: Audit) -> Iterator[str]:
    kinds = holes.columns(audit)
    yield "| " + " | ".join(["Deed", *(kind.name for kind in kinds), "Stopped by"]) + " |"
    yield "| " + " | ".join(["---", *(":-:" for _ in kinds), "---"]) + " |"
    for refuser, rows in holes.by_refuser(audit.deeds[:MAX_ROWS], 60).items():
        for deed, name in rows:
            marks = (holes.MARKS.get(holes.standing(deed, kind) or "", " ")[0] for kind in kinds)
            cells = (code(name), *marks, code(one_line(refuser, 60)))
            yield "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"
    if len(audit.deeds) > MAX_ROWS:
        yield f"| and {len(audit.deeds) - MAX_ROWS} more |"

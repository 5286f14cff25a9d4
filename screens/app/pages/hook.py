"""A hook as it is configured: its settings, where they are, and its scripts."""

from collections.abc import Sequence

from screens.story.blocks import GAP, Page, facts, heading, quoted, words
from screens.text import short_path
from simulator.analysis.diagnosis import Finding
from simulator.common.events import EVENTS
from simulator.common.javascript import as_text
from simulator.configuration.handlers import TYPES
from simulator.trace.hooks import Hook

_IN_THE_TEXT = ("type", "command", "args", "url", "prompt", "server", "tool", "timeout")


def hook_page(hook: Hook, findings: Sequence[Finding] = ()) -> Page:
    """Lines that a finding points at are flagged."""
    others = {key: value for key, value in hook.spec.items() if key not in _IN_THE_TEXT}
    if isinstance(headers := others.get("headers"), dict):
        others["headers"] = ", ".join(headers)  # their values are often secrets
    title = TYPES[hook.type].title if hook.type in TYPES else "Hook"
    page: Page = [words((title, "plain.bold"), (f"  {hook.event} · {hook.matcher or '(all)'}", "quiet"))]
    page += [words((f"It can never run: {hook.off.why}", "bad"))] if hook.off else []
    page += [quoted(words((hook.text, "person"))), GAP]
    page += facts(
        [
            ("Source", hook.source_label),
            ("File", short_path(str(hook.place))),
            ("Timeout", _timeout(hook)),
            *((key, as_text(value)) for key, value in others.items()),
        ]
    )
    for script in hook.scripts:
        from screens.story.code import Listing

        flagged = frozenset(each.location.line for each in findings if each.location.file == script.location.file)
        page += [GAP, heading("Script", short_path(script.location.file)), Listing(script, flagged)]
    return page


def _timeout(hook: Hook) -> str:
    if "timeout" in hook.spec:
        return f"{as_text(hook.spec['timeout'])} s"
    if hook.source == "record" or hook.type not in TYPES or hook.event not in EVENTS:
        return ""
    return f"{TYPES[hook.type].default_timeout or EVENTS[hook.event].timeout:g} s, the default"

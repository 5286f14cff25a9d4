"""The configuration in the inspector. It is the first thing that a person sees of a session."""

from screens.story.blocks import GAP, Page, Spread, clickable, facts, heading, keycaps, words
from simulator.trace.entries import Configured
from simulator.trace.trace import Trace

MAX_LISTED = 40
_SEEKING = (("d", "to a denial"), ("w", "to a problem in a hook"))


def settings_page(trace: Trace, configured: Configured, selected: str | None, is_first: bool) -> Page:
    page: Page = []
    if is_first:
        page += [words(trace.description.strip()), GAP] if trace.description else []
        page += [keycaps(("space", "steps"), ("r", "runs to the end")), keycaps(*_SEEKING), GAP]
    if not trace.has_policy:
        return page
    if not configured.hooks:
        advice = "Add hooks to .claude/settings.json: a save replays this session. Or press O and open the tour."
        return [*page, words((advice, "quiet"))]
    page.append(heading("Hooks", "h browses them"))
    for number, hook in enumerate(configured.hooks[:MAX_LISTED]):
        is_selected = hook.id == selected and len(configured.hooks) > 1
        name = words(
            ("✗ " if hook.off else "", "bad"), (f"{hook.name} ◂", "accent") if is_selected else (hook.name, "plain")
        )
        where = words((f"{hook.event}:{hook.matcher[:20]}" if hook.matcher else hook.event, "quiet"))
        page.append(Spread(clickable(name, f"screen.select_hook({number})"), where))
    if rules := facts((kind, ", ".join(rules)) for kind, rules in configured.rules.items()):
        page += [GAP, heading("Permission rules"), *rules]
    return page

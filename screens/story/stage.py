"""The parts of presenter mode's slides: the call, a verdict, the policy that opens, and the totals that close."""

import re
from collections import defaultdict

from rich.console import Console, ConsoleOptions, Group, RenderableType
from rich.segment import Segment

from screens.story.banner import banner
from screens.story.blocks import (
    GAP,
    Block,
    Centred,
    Hang,
    Lines,
    Page,
    centred,
    cut_off,
    file_diff,
    heading,
    line,
    lines_of,
    rule,
    words,
)
from screens.story.lifecycle import event_in_short, power_of
from screens.story.rows import TONE_MARKS
from screens.story.slides import Slide, slide_of, totals_of
from screens.story.story import Story
from simulator.common.events import EVENTS
from simulator.common.wording import listing
from simulator.trace.entries import Configured
from simulator.trace.hooks import Hook

BANNER_LINES = 3
MAX_REFUSALS = 5
MAX_DIFF_LINES = 6
_OPENING_COMMENT = re.compile(r'(?:#!.*\n)?\s*(?:# |// |"""\s*|/\*+\s*(?:\* )?)(.+)')


class Beside(Block):
    """Columns of these widths."""

    parts: list[tuple[RenderableType, int]]

    def lines(self, console: Console, options: ConsoleOptions) -> Lines:
        columns = [(lines_of(part, console, options.update(width=width)), width) for part, width in self.parts]
        height = max(len(lines) for lines, _ in columns)
        rows = zip(*(Segment.set_shape(lines, width, height) for lines, width in columns), strict=True)
        return [[segment for part in row for segment in part] for row in rows]


class Framed(Block):
    """A card. One with a tone of its own has a heavy frame."""

    body: RenderableType
    title: str
    tone: str = "edge"
    height: int | None = None
    foot: str = ""

    def lines(self, console: Console, options: ConsoleOptions) -> Lines:
        is_quiet, width = self.tone == "edge", options.max_width
        top, side, bottom = ("╭─╮", "│", "╰─╯") if is_quiet else ("┏━┓", "┃", "┗━┛")
        title = words((self.title, "quiet" if is_quiet else f"{self.tone}.bold"))
        edge, air, room = Segment(side, console.get_style(self.tone)), Segment(" "), max(width - 4, 1)
        body = lines_of(self.body, console, options.update(width=room, height=None))
        height = len(body) if self.height is None else max(self.height - 2, 0)
        return [
            *lines_of(rule(title, width, top, self.tone), console, options),
            *([edge, air, *inside, air, edge] for inside in Segment.set_shape(body[:height], room, height)),
            *lines_of(rule(words((self.foot, "quiet")), width, bottom, self.tone, is_foot=True), console, options),
        ]


def subject_card(slide: Slide, width: int, is_roomy: bool) -> Framed:
    """Where there is room, a call's tool is in letters as large as its verdict's."""
    said = Hang("", words((slide.subject, "person.bold")), 3 if is_roomy else 2)
    large = banner(slide.tool.upper(), width // 3, BANNER_LINES) if is_roomy and slide.tool.isalpha() else ""
    if "\n" not in large:
        return Framed(Group(GAP, said, GAP) if is_roomy else said, slide.actor, "person")
    left = len(large.partition("\n")[0]) + 3
    return Framed(
        Beside([(words((large, "person")), left), (Group(GAP, said), width - left - 4)]), slide.actor, "person"
    )


def verdict_body(slide: Slide, width: int, lines: int, may_be_large: bool) -> RenderableType:
    """The word is large unless that would cost the reason its room."""
    word, tone, why, _ = slide.verdict
    large = banner(word, width, BANNER_LINES if may_be_large and lines >= BANNER_LINES + 2 else 1)
    headline = words((large, tone)) if "\n" in large else words((f"{TONE_MARKS.get(tone, '')}{word}", f"{tone}.bold"))
    page: Page = [Centred(headline), centred(words((why, "plain.bold")))]
    for whom, text in slide.messages:
        page.append(centred(words(("" if text.startswith(whom) else f"{whom}: ", "quiet"), (text, "context"))))
    if slide.file_change and (changes := file_diff(slide.file_change, context=0)):
        if tone in ("bad", "warning"):  # and so the reason is about something else
            page.append(Centred(line((f"A hook {slide.file_change.how} {slide.file_change.path}", "quiet"))))
        page.append(Centred(Hang("", cut_off(changes), MAX_DIFF_LINES)))
    return Hang("", Group(*page), lines)


def event_note(slide: Slide) -> str:
    event = slide.verdict.event
    return f"{event}: {power}" if event in EVENTS and (power := power_of(event)) else event


def policy_page(story: Story, is_airy: bool, wraps: bool = False) -> Page:
    configured = story.latest(Configured, 0) or Configured(hooks=(), problems=())
    by_event: dict[str, list[Hook]] = defaultdict(list)
    for hook in story.trace.secrets.masked([*configured.hooks, *story.only_on_record()]):
        by_event[hook.event].append(hook)
    page, text = Page(), words if wraps else line
    for event in (name for name in dict.fromkeys([*EVENTS, *by_event]) if name in by_event):
        about = event_in_short(event) if event in EVENTS else "no such event"
        page += [GAP] if is_airy else []
        page.append(Hang(words((f"{event}  ", "accent.bold")), text((about, "quiet"))))
        page += [
            Hang(
                words(("  ✗ ", "bad") if hook.off else ("  ◆ ", "context")),
                text(
                    (hook.name, "plain.bold"),
                    (f"  {hook.matcher}" if hook.matcher else "", "person"),
                    (f"  {_purpose(hook)}", "plain"),
                ),
            )
            for hook in by_event[event]
        ]
    if rules := [f"{len(rules)} {kind}" for kind, rules in configured.rules.items() if rules]:
        page.append(line(("Permission rules", "accent.bold"), (f"  {listing(rules)}", "quiet")))
    return page or [words(("There are no hooks, and no permission rules.", "quiet"))]


def totals_page(story: Story, lists_refusals: bool) -> Page:
    totals = totals_of(story)
    width = max(4, *(len(f"{number:,}") for number, _, _ in totals))
    page: Page = [
        line((f"{number:>{width},}", f"{tone}.bold" if number else "quiet"), f" {what}")
        for number, what, tone in totals
    ]
    beats = dict.fromkeys(map(story.beats.number_at, story.denials))  # a Stop hook may refuse many times in one
    refusals = list(beats)[:MAX_REFUSALS] if lists_refusals else []
    page += [GAP, heading("Refused")] if refusals else []
    for beat in refusals:
        slide = slide_of(story, beat)
        page += [line(("✗ ", "bad"), (slide.subject, "plain.bold")), line((f"  {slide.verdict.why}", "quiet"))]
    return page


def _purpose(hook: Hook) -> str:
    """The comment that its script opens with."""
    found = _OPENING_COMMENT.match(hook.scripts[0].text) if hook.scripts else None
    return found[1].removeprefix(f"{hook.event}: ").removesuffix('"""').removesuffix("*/").strip() if found else ""

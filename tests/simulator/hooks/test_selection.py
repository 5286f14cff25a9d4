from simulator.trace.entries import Fired
from tests.support import played

POLICY = """
project: none
files:
  .claude/settings.json:
    hooks:
      PreToolUse:
        - {matcher: bash, hooks: [{type: command, command: ': lower'}]}
        - {matcher: 'Bash(', hooks: [{type: command, command: ': broken'}]}
        - hooks:
            - {type: command, command: ': push', if: Bash(git push *)}
            - {type: command, command: ': rm', if: Bash(rm *)}
            - {type: command, command: ': twice'}
            - {type: command, command: ': twice'}
            - {type: command, command: ': muted'}
      SessionStart: [{hooks: [{type: prompt, prompt: judge}]}]
  .claude/settings.local.json: {hooks: {PreToolUse: [{type: command, command: ': stray'}]}}
  .claude/skills/s/SKILL.md: "---\\nhooks: {PreToolUse: [{hooks: [{type: command, command: ': skill'}]}]}\\n---"
steps:
  - each: {Bash: [echo $(date)]}
"""


def test_every_hook_of_an_event_has_its_reason():
    muted = {hook.id for hook in played(POLICY).hooks().values() if hook.text == ": muted"}
    trace = played(POLICY, muted=frozenset(muted))
    hooks, events = trace.hooks(), {event.event: event for event in trace.of(Fired)}
    before = events["PreToolUse"]
    assert {hooks[skip.hook].text[2:]: skip.reason for skip in before.skipped} == {
        "lower": "matcher",
        "broken": "matcher",
        "rm": "if",
        "twice": "duplicate",
        "muted": "muted",
        "stray": "dropped",
        "skill": "inactive",
    }
    assert "case counts" in before.skipped[0].why
    assert {hooks[run.hook].text[2:]: bool(run.doubt) for run in before.runs} == {"push": True, "twice": False}
    assert [skip.reason for skip in events["SessionStart"].skipped] == ["unsupported"]


def test_with_the_policy_off_no_hook_runs():
    assert not any(event.runs for event in played(POLICY, policy=False).of(Fired))

"""Stock steps really get where they say."""

import json

import pytest

from simulator.analysis.samples import samples_for, steps_reaching
from simulator.common.events import EVENTS
from simulator.session.inspection import inspect_project
from simulator.session.options import Options
from simulator.tools.catalog import TOOLS
from simulator.trace.entries import Fired
from tests.support import on, played, write_files

UNREACHABLE = {
    ("StopFailure", "overloaded"),
    ("StopFailure", "invalid_request"),
    ("Interrupt", "session"),
    ("Interrupt", "system"),
    ("PermissionDenied", "Read"),
    ("ConfigChange", "policy_settings"),
    ("DirectoryAdded", "register_repo_root"),
}
# These fire only where a hook asks for them.
SETTINGS = {"hooks": on("FileChanged", "true", matcher=".env") | on("WorktreeCreate", "mkdir -p tree; echo tree")}
TARGETS = [
    *((event.name, value) for event in EVENTS.values() for value in (None, *event.values)),
    *(("PostToolUse", tool) for tool in (*TOOLS, "mcp__github__create_issue", "Monitor")),
    *((event, tool) for event in ("PermissionRequest", "PermissionDenied") for tool in ("Read", "Write", "WebFetch")),
    *(("PostToolUseFailure", tool) for tool in ("Read", "Edit", "mcp__github__create_issue")),
    ("SubagentStop", "reviewer"),
    ("UserPromptExpansion", "deploy"),
    ("PostModelSwitch", "claude-sonnet-5"),
]


@pytest.mark.parametrize(("event", "match"), TARGETS)
def test_steps_reach_their_event(event, match):
    part = steps_reaching(event, match)
    if (event, match) in UNREACHABLE:
        assert part["steps"] == []
        return
    part["files"][".claude/settings.json"] = SETTINGS
    trace = played(json.dumps({"project": "none", **part}))
    assert any(fired.event == event and match in (None, fired.match) for fired in trace.of(Fired))


def only_hook(project):
    (hook,) = inspect_project(Options(project=project)).hooks().values()
    return hook


def fires(project):
    hook = only_hook(project)
    traces = [played(json.dumps(part), project=project) for part in samples_for(hook)]
    return [any(run.hook == hook.id for fired in trace.of(Fired) for run in fired.runs) for trace in traces]


@pytest.mark.parametrize(
    ("event", "matcher", "condition", "samples"),
    [
        ("PreToolUse", "Edit|MultiEdit|Write", None, 2),
        ("PreToolUse", "^mcp__(github|gitlab)__.*", None, 2),
        ("PreToolUse", "mcp__.*__delete_\\w+", None, 1),
        ("PreToolUse", "mcp__memory__*", None, 1),
        ("PreToolUse", "Task", None, 1),
        ("PreToolUse", "Bash", "Bash(git push *)", 1),
        ("PostToolUse", None, "Bash(npm run test:*)", 1),
        ("PreToolUse", "Write|Edit", "Edit(src/**/*.ts)", 1),
        ("PreToolUse", None, "Read(/secrets/**)", 1),
        ("PreToolUse", None, "Write(./**)", 1),
        ("PreToolUse", None, "Read(/**)", 1),
        ("SessionStart", "resume|compact", None, 2),
        ("FileChanged", ".envrc|.env", None, 2),
        ("SubagentStart", "db-.*", None, 1),
        ("PreToolUse", "bash", None, 0),
        ("PreToolUse", "Bash(rm *)", None, 0),
        ("PreToolUse", "^bash$", None, 0),
        ("PreToolUse", "mcp__github", None, 0),
        ("Stop", None, "Bash(ls)", 0),
    ],
)
def test_samples_honour_matcher_and_condition(tmp_path, event, matcher, condition, samples):
    hooks = on(event, "true", matcher=matcher, **({"if": condition} if condition else {}))
    assert fires(write_files(tmp_path, {".claude/settings.json": {"hooks": hooks}})) == [True] * samples


@pytest.mark.parametrize("file", [".claude/skills/careful/SKILL.md", ".claude/agents/careful.md"])
@pytest.mark.parametrize("event", ["PreToolUse", "Stop"])
def test_samples_bring_a_skill_or_an_agent_into_play(tmp_path, file, event):
    text = f"---\nname: careful\ndescription: Careful\nhooks: {json.dumps(on(event, 'true'))}\n---\nTake care.\n"
    assert fires(write_files(tmp_path, {file: text})) == [True]


@pytest.mark.parametrize("paths", ["src/**", "src/**/*.{ts,tsx}", "*.py, docs/", "package.json"])
def test_samples_wake_a_skill_that_waits_for_its_paths(tmp_path, paths):
    text = f"---\npaths: '{paths}'\nhooks: {json.dumps(on('Stop', 'true'))}\n---\nTake care.\n"
    assert fires(write_files(tmp_path, {".claude/skills/careful/SKILL.md": text})) == [True]


@pytest.mark.parametrize(
    ("file", "event", "is_reached"),
    [
        ("agents/a.md", "SessionStart", True),
        ("agents/a.md", "SubagentStart", False),
        ("skills/a/SKILL.md", "SessionEnd", False),
    ],
)
def test_frontmatter_hooks_get_steps_only_for_what_they_can_hear(tmp_path, file, event, is_reached):
    files = {f".claude/{file}": f"---\nname: a\ndescription: d\nhooks: {json.dumps(on(event, 'true'))}\n---\nDo.\n"}
    parts = samples_for(only_hook(write_files(tmp_path, files)))
    traces = [played(json.dumps(part), project=tmp_path) for part in parts]
    assert [any(fired.runs for fired in trace.of(Fired)) for trace in traces] == ([True] if is_reached else [])


@pytest.mark.parametrize(
    ("test", "denied", "folder"),
    [
        ("if [[ $F == */db/migrations/*.sql ]]; then lint; fi", (), "db/migrations"),
        ("[[ $F != */app/api/* ]] && exit 0", (), "app/api"),
        ("[[ $F == */app/api/* ]] || exit 0", (), "app/api"),
        ("case $F in */app/*) lint ;; esac", (), "app"),
        ("[[ $F == */docs/* ]] && exit 0", (), "src"),
        ("if [[ $F == */docs/* ]]; then\n  exit 0\nfi", (), "src"),
        ("if [[ $F == */db/migrations/*.sql ]]; then lint; fi", ("Edit(db/migrations/**)",), "src"),
    ],
)
def test_a_file_is_written_in_the_folder_that_the_hook_acts_on(tmp_path, test, denied, folder):
    files = {".claude/settings.json": {"hooks": on("PostToolUse", "bash lint.sh", matcher="Write")}, "lint.sh": test}
    assert f"}}/{folder}/example." in json.dumps(samples_for(only_hook(write_files(tmp_path, files)), (), denied)[0])

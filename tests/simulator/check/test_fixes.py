"""Each finding's corrected text is applied. The finding must then be gone, and the hook must do its job."""

import json
import subprocess
import textwrap
from functools import reduce
from operator import getitem

import pytest

from simulator.analysis.diagnosis import MISTAKES
from simulator.check.checkup import Checkup
from simulator.check.mending import plan
from simulator.session.options import Options
from tests.support import on, played, write_files
from tests.support.checking import GUARD, RUN, SETTINGS, checked, policy, printing, specific

pytestmark = pytest.mark.needs("jq", "bash", "node")

SCRIPT = ".claude/hook"
DENY = specific("PreToolUse", permissionDecision="deny", permissionDecisionReason="No rm -rf")
RM = '*"rm -rf"*'
GATE = 'case $(jq -r .last_assistant_message) in *TODO*) echo "Not done" >&2; exit 2 ;; esac'
PYTHON = "#!/usr/bin/env python3\nimport json, sys\nevent = json.load(sys.stdin)\n"
NODE = '#!/usr/bin/env node\nconst event = JSON.parse(require("fs").readFileSync(0, "utf8"));\n'


def own_edit(project, finding):
    (mending,) = plan([finding], [project])
    mending.write()


def corrected(finding):
    return finding.fix.partition("\n")[2]


def pasted(old, around="%s", file=SCRIPT):
    """Over a text of the script's."""

    def apply(project, finding):
        text = (project / file).read_text()
        assert old in text
        (project / file).write_text(text.replace(old, around % corrected(finding)))

    return apply


def merged(*keys, dropping=None, line=None):
    """Into the object under these keys of the settings."""

    def apply(project, finding):
        settings, lines = json.loads((project / SETTINGS).read_text()), corrected(finding).split("\n")
        holder = reduce(getitem, keys, settings)
        holder.pop(dropping, None)
        holder |= json.loads("{" + lines[line or 0] + "}")
        write_files(project, {SETTINGS: settings})

    return apply


def in_handler(event="PreToolUse", **more):
    return merged("hooks", event, 0, "hooks", 0, **more)


def with_second_handler(project, finding):
    settings = json.loads((project / SETTINGS).read_text())
    handlers = settings["hooks"]["PreToolUse"][0]["hooks"]
    handlers.append(handlers[0] | json.loads("{" + corrected(finding) + "}"))
    write_files(project, {SETTINGS: settings})


def moved_under_hooks(project, finding):
    assert '"hooks": {"PreToolUse"' in corrected(finding)
    write_files(project, {SETTINGS: {"hooks": json.loads((project / SETTINGS).read_text())}})


def as_the_only_hook(project, finding):
    write_files(
        project, {SETTINGS: {"hooks": on("PostToolUse", json.loads("{" + corrected(finding) + "}")["command"])}}
    )


def both(*appliers):
    return lambda project, finding: [apply(project, finding) for apply in appliers]


def calls(*each, **session):
    steps = [{"user": "Go"}, *({"tools": [call]} for call in each), {"claude": "Done"}]
    return {"session": {"permission_mode": "bypassPermissions"} | session, "steps": steps}


def bash(script=None, **more):
    return policy("PreToolUse", script, "Bash", **more)


def answering(event, answer, matcher=None, when="*"):
    """A policy whose hook prints this, and how to make it print the corrected answer."""
    return policy(event, printing(answer, when), matcher), pasted(json.dumps(answer))


def write(name, **more):
    return {"Write": {"file_path": f"${{PROJECT}}/{name}", "content": "a\n"}, **more}


def told(text, *steps):
    return {"steps": [{"user": "Go"}, {"claude": "Done"}, *steps], "expect": {"claude_told": text}}


REFUSED, PASSED = {"Bash": "rm -rf build", "expect": "denied"}, {"Bash": "ls", "expect": "allowed"}
GUARDS = calls(REFUSED, PASSED)
GUARDS_AFTER_CD = calls({"Bash": "cd .claude"}, REFUSED, PASSED)
GATES = {"steps": [{"user": "Go"}, {"claude": "TODO", "expect": "blocked"}, {"claude": "TODO", "expect": "allowed"}]}
GATES["steps"] += [{"claude": "TODO"}] * 8
DECLINES = calls({"Bash": "npm publish", "expect": {"by": "hook"}}, permission_mode="default")
FILE_GUARD = 'case $(jq -r .tool_input.file_path) in *.env) echo "Not .env" >&2; exit 2 ;; esac'
ENV_KEPT = calls(
    write(".env", expect="denied"), {"Bash": "echo A=1 > .env", "writes": {".env": "A=1"}, "expect": "denied"}
)
PATCH = 'updatedInput: {command: "npm ci"}'
REWRITE = f"""jq -c --arg value "npm ci" '{{hookSpecificOutput: {{hookEventName: "PreToolUse", {PATCH}}}}}'"""
REDACT = """updatedToolOutput: $text"""
ASK = specific("PreToolUse", permissionDecision="ask")

# The finding, the policy, how the corrected text is applied, and a scenario that expects the hook to do its job.
RULES = {"permission_mode": "default"}


def rules(**lists):
    return {SETTINGS: {"permissions": lists}}


FIXES = [
    ("input-from-environment", bash(f'CMD="$1"\n{GUARD.replace("$(cat)", "$CMD")}'), own_edit, GUARDS),
    ("rule-never-matches", rules(deny=["Bash(rm -rf :*)"]), own_edit, GUARDS),
    ("cannot-start", policy("PreToolUse", GUARD, "Bash", "cd /no/such/checkout && sh .claude/hook"), own_edit, GUARDS),
    ("refusal-is-swallowed", policy("PreToolUse", GUARD, "Bash", f"{RUN} || true"), own_edit, GUARDS),
    ("invalid-rule", rules(deny=["bash(rm *)"]), own_edit, GUARDS),
    ("invalid-rule", rules(deny=["Bash(rm -rf)*"]), own_edit, GUARDS),
    ("invalid-rule", rules(allow=["Bash:*"]), own_edit, calls({"Bash": "make", "expect": "allowed"}, **RULES)),
    (
        "invalid-rule",
        rules(deny=["WebFetch(https://a.example/*)"]),
        own_edit,
        calls({"WebFetch": {"url": "https://a.example/b", "prompt": "Read"}, "expect": "denied"}),
    ),
    *(
        ("rule-never-matches", rules(deny=[rule]), own_edit, GUARDS)
        for rule in ("Bash (rm *)", "Bash(rm:-rf *)", "Bash(rm -rf b*:*)", "Bash(command:rm *)")
    ),
    ("rule-never-matches", rules(deny=["Bash(dd if=:*)"]), own_edit, calls({"Bash": "dd if=a", "expect": "denied"})),
    (
        "rule-never-matches",
        rules(deny=["Read($HOME/.aws/**)"]),
        own_edit,
        calls({"Read": "~/.aws/a", "expect": "denied"}),
    ),
    (
        "rule-never-matches",
        rules(deny=["Edit(*.{pem,key})"]),
        pasted('"Edit(*.{pem,key})"', file=SETTINGS),
        calls(write("a.key", expect="denied")),
    ),
    ("rule-means-otherwise", rules(deny=["Bash(rm -rf)"]), own_edit, GUARDS),
    (
        "rule-means-otherwise",
        rules(deny=["Read(/etc/**)"]),
        own_edit,
        calls({"Read": "/etc/hosts", "expect": "denied"}),
    ),
    (
        "bash-syntax-in-sh",
        bash(command='grep -q "rm -rf" <<< "$(cat)" || exit 0; echo No >&2; exit 2'),
        in_handler(),
        GUARDS,
    ),
    ("bash-syntax-in-sh", bash(f"set -o pipefail\n{GUARD}"), pasted("#!/bin/sh"), GUARDS),
    (
        "block-taken-for-breakage",
        policy("Stop", "grep -q 'active\":true' || { echo 'no such file: a' >&2; exit 2; } # count"),
        pasted("echo 'no such file: a' >&2; exit 2", "echo '%s'"),
        GATES,
    ),
    (
        "block-without-reason",
        bash(GUARD.replace(" >&2", "")),
        own_edit,
        calls(REFUSED | {"expect": {"claude_told": "no rm -rf"}}),
    ),
    (
        "block-without-reason",
        *answering("PreToolUse", {"decision": "block", "systemMessage": "No way"}, when=RM),
        calls(REFUSED | {"expect": {"claude_told": "No way"}}),
    ),
    ("cannot-start", bash() | {SCRIPT: GUARD}, own_edit, GUARDS),
    ("cannot-start", bash(GUARD, command=RUN + "s"), own_edit, GUARDS),
    ("cannot-start", bash(GUARD, command='"${CLAUDE_PLUGIN_ROOT}"/.claude/hook'), own_edit, GUARDS),
    ("cannot-start", bash(GUARD, command="sh -e", args=["${CLAUDE_PROJECT_DIR}/.claude/hook"]), in_handler(), GUARDS),
    ("cannot-start", bash(f"#!/bin/sh\r\n{GUARD}\r\n"), own_edit, GUARDS),
    (
        "claude-is-not-told",
        policy("PostToolUse", "echo 'a.py:1: unused'"),
        pasted("a.py:1: unused"),
        calls(write("a.py", expect={"claude_told": "unused"})),
    ),
    (
        "context-from-compaction",
        policy(
            "PreCompact",
            "jq -c '{hookSpecificOutput: {hookEventName: .hook_event_name, additionalContext: \"Use pnpm\"}}'",
        ),
        merged("hooks", dropping="PreCompact"),
        told("Use pnpm", {"user": "/compact"}),
    ),
    (
        "continue-false-does-not-deny",
        *answering("PreToolUse", {"continue": False, "stopReason": "No"}, when=RM),
        calls(PASSED, REFUSED),
    ),
    (
        "echo-mangles-json",
        bash(
            'input=$(cat)\necho "$input" | jq -e \'.tool_input.command | test("rm -rf")\''
            " >/dev/null || exit 0\necho No >&2; exit 2"
        ),
        own_edit,
        calls(REFUSED | {"Bash": "ls\nrm -rf a"}, PASSED),
    ),
    (
        "event-cannot-block",
        policy("PermissionRequest", "echo No >&2; exit 2"),
        pasted("echo No >&2; exit 2", "echo '%s'"),
        DECLINES,
    ),
    ("exit-1-does-not-block", bash(GUARD.replace("exit 2", "exit 1")), own_edit, GUARDS),
    ("exit-1-does-not-block", bash(command="! grep 'rm -rf'  -o"), own_edit, GUARDS),
    (
        "exit-1-does-not-block",
        policy("PermissionRequest", "echo No >&2; exit 1"),
        pasted("echo No >&2; exit 1", "echo '%s'"),
        DECLINES,
    ),
    ("exit-2-overrides-json", bash(f"{printing(ASK)}\nexit 2"), own_edit, calls({"Bash": "ls", "expect": "asked"})),
    ("file-guard-misses-bash", policy("PreToolUse", FILE_GUARD, "Edit|Write"), merged(), ENV_KEPT),
    (
        "file-rule-never-applies",
        {SETTINGS: {"permissions": {"deny": ["Write(.env)"]}}},
        own_edit,
        calls(write(".env", expect="denied")),
    ),
    (
        "handler-never-runs",
        {SETTINGS: {"hooks": {"SessionStart": [{"hooks": [{"type": "prompt", "prompt": "Hello"}]}]}}},
        in_handler("SessionStart", dropping="prompt"),
        told("Hello"),
    ),
    ("hook-times-out", bash(f"sleep 0.2; {GUARD}", timeout=0.05), own_edit, calls(REFUSED)),
    (
        "http-variable-not-filled",
        {
            SETTINGS: {
                "env": {"TEAM": "blue"},
                "hooks": {
                    "Stop": [
                        {"hooks": [{"type": "http", "url": "http://hooks.example/", "headers": {"X-Team": "$TEAM"}}]}
                    ]
                },
            }
        },
        in_handler("Stop"),
        calls() | {"servers": [{"match": "hooks.example"}], "expect": {"fired": "hooks.example"}},
    ),
    (
        "if-is-not-a-check",
        bash("grep -q . && echo No >&2 && exit 2", **{"if": "Bash(rm -rf *)"}),
        own_edit,
        calls(REFUSED, {"Bash": "$EDITOR a", "expect": "allowed"}),
    ),
    (
        "if-names-one-tool",
        policy("PreToolUse", "echo No >&2; exit 2", "Edit|Write", **{"if": "Edit(*.ts)"}),
        with_second_handler,
        calls(write("a.ts", expect="denied"), write("a.md", expect="allowed")),
    ),
    ("if-never-passes", bash(GUARD, **{"if": "bash(rm *)"}), in_handler(), GUARDS),
    ("ignored-key", bash("echo No >&2; exit 2", condition="Bash(rm *)"), in_handler(dropping="condition"), GUARDS),
    (
        "input-from-environment",
        bash('#!/bin/sh\n:\ncase $CLAUDE_TOOL_INPUT in *"rm -rf"*) echo No >&2; exit 2 ;; esac'),
        pasted("\n:\n", "\n%s\n"),
        GUARDS,
    ),
    (
        "invalid-hook",
        {SETTINGS: {"hooks": {"PreToolUse": {"matcher": "Bash", "type": "command", "command": GUARD}}}},
        merged("hooks"),
        GUARDS,
    ),
    ("matcher-never-matches", policy("PreToolUse", GUARD, "bash"), own_edit, GUARDS),
    (
        "matcher-never-matches",
        policy("PreToolUse", GUARD, "Bash(rm *)"),
        both(merged("hooks", "PreToolUse", 0), in_handler(line=1)),
        GUARDS,
    ),
    ("misplaced-event", {SETTINGS: on("PreToolUse", GUARD)}, moved_under_hooks, GUARDS),
    (
        "misses-failed-calls",
        policy(
            "PostToolUse", "error=$(jq -r '.error // empty')\n[ -z \"$error\" ] || { echo Oops >&2; exit 2; }", "Bash"
        ),
        merged("hooks"),
        calls({"Bash": "make", "exit_code": 1, "expect": {"claude_told": "Oops"}}),
    ),
    (
        "no-terminal",
        policy("Stop", "printf '\\a' > /dev/tty"),
        pasted("printf '\\a' > /dev/tty", "printf %%s '%s'"),
        calls() | {"expect": {"person_told": "\a"}},
    ),
    (
        "output-is-discarded",
        policy(
            "PostToolUse",
            f"""jq -c --arg text Hidden '{{hookSpecificOutput: {{hookEventName: "PostToolUse", {REDACT}}}}}'""",
        ),
        pasted(REDACT),
        calls({"Bash": "env", "output": "A=1", "expect": {"claude_told": "Hidden"}}),
    ),
    ("personal-path", bash(GUARD, command="HERE/.claude/hook"), own_edit, GUARDS),
    ("relative-path", bash(GUARD, command="./.claude/hook"), own_edit, GUARDS_AFTER_CD),
    ("relative-path", bash(command="sh", args=["g.sh"]) | {"g.sh": GUARD}, own_edit, GUARDS_AFTER_CD),
    ("stop-hook-loops", policy("Stop", f"#!/bin/bash\nset -eu\n{GATE}"), own_edit, GATES),
    ("stop-hook-loops", policy("Stop", command=GATE), own_edit, GATES),
    ("stop-hook-loops", policy("Stop", PYTHON + 'print("Not done", file=sys.stderr)\nsys.exit(2)'), own_edit, GATES),
    ("stop-hook-loops", policy("Stop", NODE + 'console.error("Not done");\nprocess.exit(2);'), own_edit, GATES),
    ("text-around-json", bash('echo "Using toolchain 4"\n' + printing(DENY, RM)), own_edit, GUARDS),
    (
        "text-around-json",
        bash(
            'reason=\'No "rm"\'\ncase $(cat) in *"rm -rf"*) '
            'echo "{\\"decision\\": \\"block\\", \\"reason\\": \\"$reason\\"}" ;; esac'
        ),
        pasted('echo "{\\"decision\\": \\"block\\", \\"reason\\": \\"$reason\\"}"'),
        GUARDS,
    ),
    ("timeout-in-milliseconds", bash(GUARD, timeout=30_000), own_edit, GUARDS),
    (
        "tool-is-not-offered",
        policy("PreToolUse", "! grep -q secret || { echo No >&2; exit 2; }", "Grep"),
        own_edit,
        calls({"Bash": "grep secret a", "expect": "denied"}, PASSED),
    ),
    (
        "transcript-is-json-lines",
        policy("Stop", "grep '^Human:' \"$(jq -r .transcript_path)\" > turns; exit 0"),
        pasted("grep '^Human:'"),
        calls() | {"expect": {"files": {"turns": {"contains": "Go"}}}},
    ),
    ("unknown-event", {SETTINGS: {"hooks": on("preToolUse", GUARD)}}, pasted("preToolUse", file=SETTINGS), GUARDS),
    ("unknown-payload-field", bash(GUARD.replace("cat", "jq -r .command")), own_edit, GUARDS),
    (
        "unknown-payload-field",
        bash(PYTHON + 'if "rm -rf" in event["command"]:\n    print("No", file=sys.stderr)\n    sys.exit(2)'),
        own_edit,
        GUARDS,
    ),
    ("unquoted-path", bash(GUARD, command=RUN.replace('"', "")), own_edit, GUARDS),
    (
        "updated-input-is-not-a-patch",
        bash(REWRITE),
        pasted(PATCH),
        calls({"Bash": {"command": "npm i", "timeout": 5}, "expect": {"input": {"command": "npm ci", "timeout": 5}}}),
    ),
    (
        "watches-nothing",
        policy("FileChanged", "true", "*.env"),
        merged("hooks", "FileChanged", 0),
        {"steps": [{"write": {".env": "A=1"}}], "expect": {"fired": "hook"}},
    ),
    ("wrong-output-shape", *answering("PreToolUse", {"permissionDecision": "deny", "reason": "No"}, when=RM), GUARDS),
    ("wrong-output-shape", *answering("SessionStart", {"additionalContext": "Use pnpm"}), told("Use pnpm")),
    (
        "hooks-race",
        {
            SETTINGS: {
                "hooks": on(
                    "PostToolUse",
                    'f=$(jq -r .tool_input.file_path); sed -i.bak s/a/b/ "$f"',
                    'f=$(jq -r .tool_input.file_path); sed -i.bak "s/[ab]/&c/" "$f"',  # changes it in any order
                )
            }
        },
        as_the_only_hook,
        calls(write("a.md", expect={"files": {"a.md": "bc\n"}})),
    ),
]
# Their corrected texts are applied in test_reported_faults.py.
ELSEWHERE = {"asks-the-main-checkout", "hook-starts-claude"}
# These advise in words, or show a pattern with gaps to fill or a command that installs something.
ADVICE_ONLY = {
    "path-is-absolute",
    "script-not-registered",
    "failure-is-hidden",
    "missing-program",
    *("allow-skips-the-prompt", "async-cannot-block", "compaction-always-blocked", "context-too-long"),
    *("duplicate-handler", "env-file-is-not-set", "env-file-misses-hooks", "env-is-not-expanded", "hook-fails"),
    *("guard-misses-a-spelling", "hooks-disabled", "hooks-module", "invalid-json", "invalid-setting", "launch-folder"),
    *("matcher-is-ignored", "needs-a-version-manager", "needs-bash-4", "nested-settings", "not-loaded"),
    *("not-on-every-system", "once-is-ignored", "policy-not-read", "refuses-everything", "rewrite-escapes-deny-rule"),
    *("rule-is-overridden", "same-context-every-prompt", "slow-on-every-call", "timeout-is-ignored"),
    *("unread-hooks-file", "unreadable-file", "worktree-not-created", "refuses-its-own-advice"),
    *("script-is-not-shared", "repeated-key", "file-guard-misses-edit", "command-is-cut-short"),
}


def examined(project, scenario):
    trace = played(json.dumps(scenario), project=project, track_files=True)
    return trace, Checkup(Options(project=project)).findings([trace])


@pytest.mark.parametrize(("name", "files", "apply", "job"), FIXES, ids=[case[0] for case in FIXES])
def test_the_corrected_text_ends_the_finding_and_the_hook_does_its_job(tmp_path, name, files, apply, job):
    write_files(tmp_path, json.loads(json.dumps(files).replace("HERE", str(tmp_path))))
    finding = next(finding for finding in examined(tmp_path, job)[1] if finding.name == name)
    apply(tmp_path, finding)
    trace, findings = examined(tmp_path, job)
    assert [finding.message for finding in findings if finding.name == name or finding.severity == "error"] == []
    assert [check.happened for check in trace.failures()] == []


def test_every_finding_is_tried_here_or_is_known_to_have_no_text_to_apply():
    assert {case[0] for case in FIXES} | ELSEWHERE | ADVICE_ONLY == set(MISTAKES)


@pytest.mark.parametrize("shell", ["sh", "bash"])
def test_an_early_exit_that_is_pasted_with_its_indent_leaves_the_gate_working(tmp_path, shell):
    gate = "#!/bin/bash\ngrep -q last_assistant_message && { echo Not done >&2; exit 2; }\n"
    (finding,) = (one for one in checked(tmp_path, policy("Stop", gate)) if one.name == "stop-hook-loops")
    first, rest = gate.split("\n", 1)
    script = f"{first}\n{textwrap.indent(corrected(finding), '    ')}\n{rest}"
    for is_active, code in ((False, 2), (True, 0)):
        payload = json.dumps({"stop_hook_active": is_active, "last_assistant_message": "Done"})
        assert subprocess.run([shell, "-c", script], input=payload, text=True, capture_output=True).returncode == code


def test_a_here_document_that_swallows_a_guard_is_a_crash(tmp_path):
    files = policy("PreToolUse", f"#!/bin/bash\n  exec <<END\n  x\n  END\n{GUARD}\n", "Bash")
    assert any(
        "here-document" in finding.message for finding in checked(tmp_path, files) if finding.name == "hook-fails"
    )


def test_a_here_document_that_ends_at_a_bracket_is_no_crash(tmp_path):
    files = policy("PreToolUse", f"#!/bin/bash\nwhy=$(cat <<EOF\nNo.\nEOF)\n{GUARD}\n", "Bash")
    assert "hook-fails" not in [finding.name for finding in checked(tmp_path, files)]

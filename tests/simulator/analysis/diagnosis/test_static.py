"""What the settings and scripts alone show."""

import json

import pytest

from simulator.check.checkup import Checkup
from simulator.check.mending import plan
from simulator.session.options import Options
from tests.support import on, write_files
from tests.support.checking import GUARD, RUN, SETTINGS, checked, policy

PYTHON = "#!/usr/bin/env python3\nimport json, os, sys\n"


def found(project, files):
    return [(finding.name, finding.severity) for finding in checked(project, files, with_probe=False)]


def handler(event, spec, **group):
    return {SETTINGS: {"hooks": {event: [{"hooks": [spec], **group}]}}}


def inline(command, event="PreToolUse", matcher=None, **fields):
    return policy(event, None, matcher, command, **fields)


def condition(rule, matcher=None, event="PreToolUse"):
    return inline("true", event, matcher, **{"if": rule})


@pytest.mark.parametrize(
    ("event", "matcher", "corrected"),
    [
        ("PreToolUse", "bash", "Bash"),
        ("PreToolUse", "^bash$", "^Bash$"),
        ("PreToolUse", "Edit|write", "Edit|Write"),
        ("PreToolUse", "Wirte", "Write"),
        ("PreToolUse", "mcp__github", "mcp__github__.*"),
        ("PreToolUse", "mcp__github__", "mcp__github__.*"),
        ("PreToolUse", "Bash|mcp__my-server", "Bash|mcp__my-server__.*"),
        ("PreToolUse", "^mcp__github$", "mcp__github__.*"),
        ("PreToolUse", "Write|Bash(git push:*)", "Bash"),
        ("PreToolUse", "Bash(*)", "Bash"),
        ("PreToolUse", "Bash:git push", "Bash"),
        ("PreToolUse", "git push", "Bash"),
        ("PreToolUse", "Edit|*", "Edit|.*"),
        ("PreToolUse", "(?i)bash", "Bash"),
        ("PostToolUse", "*.py", "Edit|Write"),
        ("SessionStart", "start", "startup"),
        ("Notification", "permission", "permission_prompt"),
        ("PreModelSwitch", "opus", ".*opus.*"),
    ],
)
def test_a_dead_matcher_is_corrected(tmp_path, event, matcher, corrected):
    (finding,) = checked(tmp_path, inline("true", event, matcher), with_probe=False)
    assert (finding.name, finding.severity) == ("matcher-never-matches", "error")
    assert f'"matcher": "{corrected}"' in finding.fix.split("\n")
    assert '"matcher"' in (tmp_path / SETTINGS).read_text().split("\n")[finding.location.line - 1]
    assert found(tmp_path, inline("true", event, corrected)) == []


@pytest.mark.parametrize(
    ("matcher", "rules"),
    [
        ("Edit:*.py|Write:*.py", ["Edit(*.py)", "Write(*.py)"]),
        ("Edit:.py", ["Edit(*.py)"]),
        ("Edit *.test.*", ["Edit(*.test.*)"]),
        ("Edit:src/**/*.ts", ["Edit(src/**/*.ts)"]),
        (r"Edit.*\.py$", ["Edit(*.py)"]),
        (r"Write:.*\.(ts|tsx)$", ["Write(*.ts)", "Write(*.tsx)"]),
        (r"Edit(.*\.py)", ["Edit(*.py)"]),
        ("*.py", ["Edit(*.py)", "Write(*.py)"]),
        ("Bash:git push", ["Bash(git push *)"]),
        ("Bash:*push*", ["Bash(*push*)"]),
        ("Bash.*git push", ["Bash(*git push *)"]),
        ("Bash(git push.*)", ["Bash(git push*)"]),
        ("Bash(git push:*)", ["Bash(git push:*)"]),
    ],
)
def test_the_if_that_replaces_a_matcher_keeps_its_wildcards(tmp_path, matcher, rules):
    (finding,) = checked(tmp_path, inline("true", matcher=matcher), with_probe=False)
    assert finding.fix.split("\n")[2:] == [f'"if": "{rule}"' for rule in rules]
    assert not any(found(tmp_path, condition(rule)) for rule in rules)


@pytest.mark.parametrize(
    ("pattern", "globs"),
    [
        (".py", ["*.py"]),
        ("src/**/.ts", ["src/**/*.ts"]),
        (r".*\.py", ["*.py"]),
        (r"\.pem$", ["*.pem"]),
        ("*.(ts|js)", ["*.ts", "*.js"]),
        *((sound, []) for sound in (".env", ".env.*", ".*", "**/.*", "*.py", ".github/**", "app/(auth)/**")),
    ],
)
def test_a_path_that_misses_its_files_is_found_in_an_if_and_in_a_rule(tmp_path, pattern, globs):
    rule = f"Edit({pattern})"
    for name, files in {
        "if-never-passes": condition(rule),
        "rule-never-matches": {SETTINGS: {"permissions": {"deny": [rule]}}},
    }.items():
        findings = checked(tmp_path, files, with_probe=False)
        assert [finding.name for finding in findings] == ([name] if globs else [])
        assert all(f'"Edit({glob})"' in findings[0].fix for glob in globs)


@pytest.mark.parametrize(
    "matcher",
    [
        *("*", ".*", "Edit|MultiEdit|Write", "Edit, Write", "Task", "^Task$", "Notebook.*", "Read|Grep|Glob"),
        *("mcp__.*", "mcp__github__*", "mcp__.*__write.*", ".*delete.*", "^(?!Read$).*", "^(Edit|Write)$", "Bash|bash"),
        *("mcp__(github|gitlab)__.*", "mcp__memory__create_entities", "Bash|apply_patch", "Bash|PowerShell"),
    ],
)
def test_a_working_matcher_is_clean(tmp_path, matcher):
    assert found(tmp_path, inline("true", matcher=matcher)) == []


TRAPS = {
    "invalid-json error": [{SETTINGS: '{"hooks": {},}'}, {SETTINGS: '// note\n{"hooks": {}}'}],
    "invalid-setting error": [inline("true", more={"model": 5})],
    "invalid-hook error": [inline("true", timeout="5"), handler("Stop", {"type": "command"})],
    "unknown-event error": [{SETTINGS: {"hooks": on("preToolUse", "true")}}],
    "misplaced-event error": [{SETTINGS: on("PreToolUse", "true")}],
    "not-loaded hint": [{SETTINGS: {"enabledPlugins": {"guard@acme": True}}}],
    "unread-hooks-file error": [
        {".claude/hooks.json": {"hooks": on("Stop", "true")}},
        inline("true") | {".claude/settings.yaml": "hooks:\n  PreToolUse:\n    - command: ./guard.sh\n"},
    ],
    "hooks-disabled warning": [inline("true", more={"disableAllHooks": True})],
    "ignored-key warning": [
        inline("true", enabled=False),
        inline("true", timeout_ms=500),
        handler("PreToolUse", {"type": "command", "command": "true", "matcher": "Bash"}),
        handler("PreToolUse", {"type": "command", "command": "true"}, **{"if": "Bash(ls)"}),
        handler("PreToolUse", {"type": "command", "command": "true"}, matchers="Bash"),
    ],
    "env-is-not-expanded warning": [{SETTINGS: {"env": {"PATH": "$PATH:/opt/bin"}}}],
    "file-rule-never-applies warning": [{SETTINGS: {"permissions": {"deny": ["Write(.env)"]}}}],
    "matcher-never-matches warning": [inline("true", matcher="MultiEdit"), inline("true", matcher="Terminal")],
    "matcher-is-ignored warning": [inline("true", "UserPromptSubmit", "deploy")],
    "tool-is-not-offered warning": [inline("true", matcher="Grep|Glob")],
    "watches-nothing error": [inline("true", "FileChanged", "*.py"), inline("true", "FileChanged")],
    "if-never-passes error": [
        *map(condition, ("WebFetch(domain:example.com)", "mcp__github", "mcp__github__*", "bash(ls)", "git push")),
        *map(condition, ("Bash(ls)|Bash(pwd)", "Edit|Write(*.ts)", "Edit(*.{ts,js})", "Bash(timeout:5)")),
        condition("Bash(ls)", "Edit"),
        condition("Edit(*.ts)|Write(*.ts)", "Edit|Write"),
        condition("Bash(ls)", event="Stop"),
    ],
    "if-names-one-tool warning": [condition("Edit(*.ts)", "Edit|Write")],
    "handler-never-runs error": [
        handler("SessionStart", {"type": "prompt", "prompt": "Fine?"}),
        handler("PermissionRequest", {"type": "prompt", "prompt": "Fine?"}),
        {".claude/agents/a.md": f"---\nname: a\ndescription: A\nhooks: {on('SubagentStart', 'date')}\n---\n"},
    ],
    "handler-never-runs warning": [handler("SessionStart", {"type": "mcp_tool", "server": "s", "tool": "t"})],
    "async-cannot-block hint": [inline(GUARD, **{"async": True})],
    "once-is-ignored warning": [inline("true", once=True)],
    "duplicate-handler warning": [
        {SETTINGS: {"hooks": {"Stop": on("Stop", "true", timeout=5)["Stop"] + on("Stop", "true")["Stop"]}}}
    ],
    "http-variable-not-filled error": [
        handler("Stop", {"type": "http", "url": "http://127.0.0.1:$PORT/"}),
        handler("Stop", {"type": "http", "url": "http://127.0.0.1/", "headers": {"X-Key": "$KEY"}}),
    ],
    "cannot-start error": [
        inline(RUN),
        inline('python3 "$CLAUDE_PROJECT_DIR/guard.py"'),
        inline('cd "$CLAUDE_PROJECT_DIR" && ./guard.sh'),
        inline('"${CLAUDE_PLUGIN_ROOT}"/guard.sh'),
        inline("sh -e", args=["x"]),
        inline("$CLAUDE_PROJECT_DIR/.claude/hook", args=[]) | {".claude/hook": "#!/bin/sh\n"},
        inline(RUN) | {".claude/hook": "#!/bin/sh\r\nexit 0\r\n"},
    ],
    "cannot-start warning": [
        inline("cat | no-such-program"),
        policy("Stop", "#!/usr/bin/env no-such-program\n"),
        inline('python3 "$CLAUDE_PROJECT_DIR/guard.py" || true'),
        inline('"$CLAUDE_PROJECT_DIR"/guard.sh 2>/dev/null || exit 0'),
        inline('[ -n "$CI" ] && sh "$CLAUDE_PROJECT_DIR"/guard.sh'),
        inline('command -v sh >/dev/null && sh "$CLAUDE_PROJECT_DIR"/guard.sh || echo skipped'),
    ],
    "relative-path warning": [inline("python3 guard.py") | {"guard.py": "pass"}, inline("sh './g.sh'") | {"g.sh": ":"}],
    "bash-syntax-in-sh hint": [inline("[[ -f x ]]", shell="bash"), policy("Stop", "set -euo pipefail")],
    "echo-mangles-json hint": [policy("Stop", 'input=$(cat)\necho "$input" | jq -c . >> log')],
    "no-terminal hint": [inline("printf '\\a' > /dev/tty", "Stop")],
    "env-file-is-not-set hint": [inline('echo "export A=1" >> "$CLAUDE_ENV_FILE"')],
    "input-from-environment hint": [
        inline('echo "$CLAUDE_FILE_PATHS" >> log'),
        policy("PreToolUse", PYTHON + 'given = os.environ.get("TOOL_INPUT", "")'),
        policy("PreToolUse", "given=${CLAUDE_TOOL_INPUT:-}"),
    ],
    "unknown-payload-field hint": [
        policy("PreToolUse", "command=$(jq -r '.command // empty')", "Bash"),
        policy("PreToolUse", PYTHON + 'data = json.load(sys.stdin)\npath = data["tool_input"]["path"]', "Write"),
        policy("PostToolUse", PYTHON + 'data = json.load(sys.stdin)\nsaid = data.get("tool_result", "")'),
        policy("PostToolUseFailure", "said=$(jq -r .tool_response)"),
        policy("PostToolUse", "said=$(jq -r .tool_response.output)", "Bash"),
        policy("PostToolUse", "file=$(jq -r .tool_response.file_path)", "Write|Edit"),
        policy("PostToolUse", PYTHON + 'data = json.load(sys.stdin)\ntext = data["tool_response"]["content"]', "Read"),
    ],
    "misses-failed-calls hint": [policy("PostToolUse", "code=$(jq .tool_response.exit_code)", "Bash")],
    "exit-1-does-not-block hint": [inline(GUARD.replace("exit 2", "exit 1"))],
    "stop-hook-loops hint": [inline("test -f done || exit 2", "Stop")],
    "wrong-output-shape hint": [policy("PreToolUse", PYTHON + 'print(json.dumps({"permissionDecision": "deny"}))')],
}


@pytest.mark.parametrize(("expected", "files"), [(key, files) for key, cases in TRAPS.items() for files in cases])
def test_a_trap_is_named(tmp_path, expected, files):
    assert found(tmp_path, files) == [tuple(expected.split())]


@pytest.mark.parametrize(
    "files",
    [
        inline('[ -x "$CLAUDE_PROJECT_DIR/local.sh" ] && "$CLAUDE_PROJECT_DIR/local.sh"'),
        inline("command -v no-such-program >/dev/null && no-such-program"),
        inline("no-such-program || true", "Stop"),
        inline('sh "$CLAUDE_PROJECT_DIR"/own.sh || sh "$CLAUDE_PROJECT_DIR"/g.sh') | {"g.sh": ":"},
        inline('sh "$HOME"/bin/optional.sh || true', "Stop"),
        inline('command -v bun >/dev/null && no-such-program "$CLAUDE_PROJECT_DIR"/a.ts || true', "Stop"),
        policy("PostToolUse", "said=$(jq -r '.tool_response.stdout // .tool_response.output')", "Bash"),
        policy("PostToolUse", "said=$(jq -r .tool_response.content)", "Write|Bash"),
        inline('cd "$CLAUDE_PROJECT_DIR" && sh g.sh') | {"g.sh": ":"},
        inline('sh "$(git rev-parse --show-toplevel)/g.sh"') | {"g.sh": ":"},
        inline('sh "$CLAUDE_PROJECT_DIR/my hooks/g.sh"') | {"my hooks/g.sh": ":"},
        inline('bash "$CLAUDE_PROJECT_DIR"/g.sh') | {"g.sh": "[[ -f x ]]"},
        inline("sh", args=["${CLAUDE_PROJECT_DIR}/g.sh"]) | {"g.sh": ":"},
        inline('root=$CLAUDE_PROJECT_DIR; echo "$(basename "$CLAUDE_PROJECT_DIR")" >> "$root/log"'),
        inline("""bash -c 'input=$(cat); [[ -n $input ]] && echo "$input" | cat'"""),
        inline("grep -q '[[:space:]]' && echo source"),
        inline("true", timeout=1800, description="A note"),
        condition("Bash(npm:*)"),
        policy("Stop", "awk '\nfunction f(x) { return x }\n'\ncat <<EOF\n[[ a ]]\nEOF"),
        policy("PreToolUse", '# Not $CLAUDE_TOOL_INPUT.\nTOOL_INPUT=$(jq .tool_input)\necho "$TOOL_INPUT" >> log'),
        policy("PostToolUse", "said=$(jq '.tool_response // .tool_result')"),
        policy("PreToolUse", "name=$(jq -r .command package.json)", "Bash"),
        policy("PreToolUse", 'input=$(jq .tool_input)\nname=$(printf %s "$input" | jq -r .command)', "Bash"),
        policy("PreToolUse", 'command -v jq >/dev/null || { echo "jq is needed" >&2; exit 1; }'),
        {SETTINGS: {"permissions": {"deny": ["Write(.env)", "Edit(.env)"]}}},
        inline("true", "Stop") | {".claude/hooks/hooks.json": {"hooks": on("Stop", "true")}},
    ],
)
def test_a_lookalike_is_clean(tmp_path, files):
    assert found(tmp_path, files) == []


def test_a_dropped_file_lists_all_that_is_lost_and_its_other_mistakes(tmp_path):
    hooks = on("Stop", "date") | {
        "PreToolUse": [{"command": "pwd"}, *on("PreToolUse", "ls", matcher="bash")["PreToolUse"]]
    }
    dropped, matcher = checked(tmp_path, {SETTINGS: {"hooks": hooks}}, with_probe=False)
    assert all(
        lost in dropped.message for lost in ("whole file", "permission rules", "date on Stop", "ls on PreToolUse")
    )
    assert matcher.name == "matcher-never-matches"


def test_an_unquoted_folder_is_an_error_where_the_path_has_a_space(tmp_path):
    files = policy("PreToolUse", GUARD, command=RUN.replace('"', ""))
    assert found(tmp_path / "my project", files) == [("unquoted-path", "error")]


def test_a_result_is_not_to_be_had_before_the_call(tmp_path):
    files = policy("PreToolUse", f'{PYTHON}print(json.load(sys.stdin).get("tool_output"), file=sys.stderr)')
    (finding,) = checked(tmp_path, files, with_probe=False)
    assert "has not run yet" in finding.message and "PostToolUse" in finding.fix


def test_a_line_for_another_event_is_not_blamed_on_the_one_before_the_call(tmp_path):
    script = f'{PYTHON}data = json.load(sys.stdin)\nsaid = data.get("tool_output", data.get("error"))'
    hooks = on("PreToolUse", RUN) | on("PostToolUseFailure", RUN)
    assert found(tmp_path, {SETTINGS: {"hooks": hooks}, ".claude/hook": script}) == []


def test_the_fix_for_a_missing_group_turns_a_list_into_arguments(tmp_path):
    (finding,) = checked(tmp_path, {SETTINGS: {"hooks": {"Stop": [{"command": ["echo", "a b"]}]}}}, with_probe=False)
    group = json.loads(finding.fix.partition("\n")[2])
    assert group["hooks"] == [{"type": "command", "command": "echo", "args": ["a b"]}]


def test_a_key_that_stands_twice_is_named_once_where_it_is_lost(tmp_path):
    groups = json.dumps(on("Stop", "true")["Stop"])
    text = f'{{"hooks": {{\n"Stop": {groups},\n"Stop": {groups}}}}}'
    (finding,) = checked(tmp_path, {SETTINGS: text}, with_probe=False)
    assert (finding.name, finding.location.line) == ("repeated-key", 2) and "again on line 3" in finding.message


def test_a_variable_that_is_piped_to_jq_gives_way_to_stdin(tmp_path):
    files = inline("cat \"$(echo $CLAUDE_TOOL_INPUT | jq -r '.file_path // empty')\"", "PostToolUse")
    (finding,) = (one for one in checked(tmp_path, files, with_probe=False) if one.name == "input-from-environment")
    assert json.loads(finding.edit.new) == "cat \"$(jq -r '.tool_input.file_path // empty')\""


def test_a_rule_with_a_stray_colon_is_corrected_with_one_space(tmp_path):
    (finding,) = checked(tmp_path, {SETTINGS: {"permissions": {"deny": ["Bash(gh: run:*)"]}}}, with_probe=False)
    assert "Bash(gh run:*)" in finding.fix


def test_every_exit_1_that_means_to_refuse_is_named_at_once(tmp_path):
    script = "\n".join(f"test -e {name} && {{ echo Blocked >&2; exit 1; }}" for name in "abc")
    (finding,) = checked(tmp_path, policy("PreToolUse", script), with_probe=False)
    assert finding.location.line == 2 and finding.message.endswith("lines 3 and 4.")


@pytest.mark.parametrize(
    ("script", "corrected"),
    [
        ('NOTES=".claude/notes"\nls "$NOTES"', 'NOTES="$CLAUDE_PROJECT_DIR/.claude/notes"'),
        ("NOTES=.claude/notes\nls $NOTES", 'NOTES="$CLAUDE_PROJECT_DIR"/.claude/notes'),
        ('NOTES=.claude/notes\nls "$CLAUDE_PROJECT_DIR/$NOTES"', None),
        ('GUARDED=".claude/settings.json"\ncase $1 in *"$GUARDED") ;; esac', None),
        ('cd "$CLAUDE_PROJECT_DIR"\nNOTES=.claude/notes', None),
    ],
)
def test_a_relative_path_inside_a_script(tmp_path, script, corrected):
    findings = checked(tmp_path, policy("Stop", script), with_probe=False)
    assert [one.edit.new for one in findings] == ([corrected] if corrected else [])


@pytest.mark.parametrize(
    ("name", "command", "is_found"),
    [
        ("guard.sh", "true", True),
        ("guard.sh", 'sh "$CLAUDE_PROJECT_DIR"/.claude/hooks/guard.sh', False),
        ("guard.sh", 'for hook in "$CLAUDE_PROJECT_DIR"/.claude/hooks/*.sh; do sh "$hook"; done', False),
        ("guard.test.sh", "true", False),
    ],
)
def test_a_script_that_no_settings_name(tmp_path, name, command, is_found):
    files = policy("PreToolUse", command=command) | {f".claude/hooks/{name}": "grep -q tool_input"}
    assert (("script-not-registered", "hint") in found(tmp_path, files)) == is_found


@pytest.mark.parametrize(("ending", "is_found"), [("2>&1 | head -20", True), (">&2 || exit 2", False)])
def test_a_check_after_a_call_whose_output_is_only_cut_short(tmp_path, ending, is_found):
    files = policy("PostToolUse", matcher="Edit", command=f"npx tsc --noEmit {ending}")
    assert (("claude-is-not-told", "warning") in found(tmp_path, files)) == is_found


LINTS = 'file=$(jq -r .tool_input.file_path); test -f "$file" && bin/lint "$file"'


@pytest.mark.parametrize("handler", [{"command": LINTS}, {"command": "bash", "args": ["-c", LINTS]}])
def test_a_program_of_the_projects_is_seen_wherever_it_stands_in_the_command(tmp_path, handler):
    files = policy("PostToolUse", matcher="Edit", **handler) | {"bin/lint": "#!/usr/bin/env sh\n"}
    findings = [one for one in checked(tmp_path, files, with_probe=False) if one.name == "relative-path"]
    (mending,) = plan(findings, [tmp_path])
    assert '&& \\"$CLAUDE_PROJECT_DIR\\"/bin/lint ' in mending.after
    (needs,) = Checkup(Options(project=tmp_path)).needs()
    assert needs.name == "lint" and "jq" in needs.programs


@pytest.mark.parametrize("text", ["a key", "#!/bin/sh"])
def test_a_file_in_a_case_pattern_is_not_taken_for_a_script(tmp_path, text):
    command = "case $(cat) in .env | config/master.key) echo No >&2; exit 2 ;; esac"
    write_files(tmp_path, policy("PreToolUse", command=command) | {"config/master.key": text})
    assert [hook.scripts for hook in Checkup(Options(project=tmp_path)).hooks] == [()]


def test_a_script_that_bash_is_handed_as_an_argument_is_anchored_there(tmp_path):
    files = policy("Stop", command="bash", args=["-c", 'exec "$1"', "x", "g.sh"]) | {"g.sh": "#!/bin/sh\n"}
    (mending,) = plan(checked(tmp_path, files, with_probe=False), [tmp_path])
    assert '"${CLAUDE_PROJECT_DIR}/g.sh"' in mending.after


@pytest.mark.parametrize("condition", ["if (safe) return ", "safe && "])
def test_an_exit_2_after_an_ask_in_some_cases_is_for_the_others(tmp_path, condition):
    asks = 'console.log(JSON.stringify({hookSpecificOutput: {hookEventName: event, permissionDecision: "ask"}}));'
    files = policy("PreToolUse", f"#!/usr/bin/env node\n{condition}{asks}\nprocess.exit(2);")
    assert "exit-2-overrides-json" not in dict(found(tmp_path, files))


@pytest.mark.parametrize(("then", "is_found"), [("", True), ("F=${F#./}", True), ('F=${F#"$PWD"/}', False)])
def test_a_whole_path_that_is_compared_with_a_relative_one(tmp_path, then, is_found):
    script = f'#!/bin/bash\nF=$(jq -r .tool_input.file_path)\n{then}\nif [[ "$F" == secrets/* ]]; then exit 2; fi'
    findings = checked(tmp_path, policy("PreToolUse", script, "Write"), with_probe=False)
    fixes = [finding.fix.splitlines()[1] for finding in findings if finding.name == "path-is-absolute"]
    assert fixes == (['if [[ "$F" == */secrets/* ]]; then exit 2; fi'] if is_found else [])


def test_a_keyword_is_no_program_and_a_file_that_is_loaded_by_a_variable_is_said_to_be_unread(tmp_path):
    script = 'if [ -f v ]; then\n  V=$(cat v) 2>/dev/null || V=""\n  T=$(git version)\n'
    script += '  if [ -n "$V" ]; then\n    . "$V"\n  fi\nfi'
    checkup = Checkup(Options(project=write_files(tmp_path, policy("Stop", script))))
    assert not {"if", "then", "fi"} & {name for needs in checkup.needs() for name in needs.programs}
    assert checkup.unread_scripts() == ["a file that hook loads"]


def test_background_is_not_renamed_to_async(tmp_path):
    (finding,) = checked(tmp_path, policy("SessionStart", command="echo Hello", background=True), with_probe=False)
    assert finding.fix.startswith("Take it out") and "\n" not in finding.fix


def test_a_path_that_a_program_makes_relative_may_be_compared_so(tmp_path):
    script = 'F=$(realpath --relative-to=. "$(jq -r .tool_input.file_path)")\n[[ "$F" == secrets/* ]] && exit 2'
    assert "path-is-absolute" not in dict(found(tmp_path, policy("PreToolUse", script, "Write")))


@pytest.mark.parametrize(
    ("test", "mended"),
    [('== "yarn.lock"', '== */"yarn.lock"'), ('!= "db/schema.sql"', '!= */"db/schema.sql"'), ("== *.lock", None)],
)
def test_a_whole_path_that_is_compared_with_a_name(tmp_path, test, mended):
    script = f'#!/bin/bash\nF=$(jq -r .tool_input.file_path)\n[[ "$F" {test} ]] && exit 0'
    findings = checked(tmp_path, policy("PostToolUse", script, "Write"), with_probe=False)
    assert [one.fix.splitlines()[1] for one in findings] == ([f'[[ "$F" {mended} ]] && exit 0'] if mended else [])


def test_stdout_is_not_at_the_top_of_the_payload(tmp_path):
    (finding,) = checked(tmp_path, policy("PostToolUse", "out=$(jq -r '.stdout')", "Bash"), with_probe=False)
    assert finding.fix.endswith("out=$(jq -r '.tool_response.stdout')")


@pytest.mark.parametrize(
    "handler",
    [
        {"command": "if [ $X = a ] || [ $X = b ]; then sh scripts/gone.sh; fi"},
        {"command": "bash -c 'if [[ $X == a || $X == b ]]; then sh scripts/gone.sh || true; fi'"},
        {"command": "bash", "args": ["-c", "sh scripts/gone.sh"]},
        {"command": 'export FILE_PATH="$(jq -r .cwd)"; sh scripts/gone.sh'},
        {"command": "cd scripts/gone && make || true"},
    ],
)
def test_a_missing_script_is_found_behind_a_test_an_export_or_another_shell(tmp_path, handler):
    findings = checked(tmp_path, policy("PostToolUse", **handler), with_probe=False)
    assert ["scripts/gone" in one.message for one in findings if one.name == "cannot-start"] == [True]


@pytest.mark.parametrize(
    "command",
    [
        "bash -c 'sh a.sh || sh b.sh'",
        "export PATH=/opt/bin:$PATH; only-there",
        "cd gone && true || ./other",
        "cd $X && ls",
    ],
)
def test_what_is_provided_for_is_not_called_missing(tmp_path, command):
    assert "cannot-start" not in dict(found(tmp_path, inline(command)))


@pytest.mark.parametrize(
    ("script", "is_hidden"),
    [
        ("if ! make check 2>&1 | tail -5 >&2; then exit 2; fi", True),
        ("if make check | tee log; then exit 0; fi", True),
        ('out="$(make check 2>&1 | head -30)"\n# how it went\nstatus=$?', True),
        ("out=$(cd app && make check) || true\nif [ $? -ne 0 ]; then exit 2; fi", True),
        ("set -o pipefail\nif ! make check | tail; then exit 2; fi", False),
        ("make check | tail\nstatus=${PIPESTATUS[0]}", False),
        ("if make check | grep -q FAIL; then exit 2; fi", False),
        ('if [ -n "$(make check | head -1)" ]; then exit 2; fi', False),
        ("make check | tail\nmake lint; status=$?", False),
        ("make check | tail\nout=$(make lint) || status=$?", False),
        ("status=0; output=$(make check 2>&1) || status=$?", False),
    ],
)
def test_a_status_that_can_only_be_0(tmp_path, script, is_hidden):
    assert ("failure-is-hidden" in dict(found(tmp_path, policy("PreToolUse", f"#!/bin/bash\n{script}")))) == is_hidden


@pytest.mark.parametrize(
    ("then", "is_found"),
    [
        ('echo "Warning: $F is too long" >&2', True),
        ('echo "Warning: $F is too long" >&2\nexit 2', False),
        ('echo "Warning: $F is too long" >> hooks.log', False),
        ('echo "No warnings in $F"', False),
        ('npx eslint "$F" 2>&1 | tail -20 || true\nexit 0', True),
        ('npx eslint --fix "$F"\nexit 0', False),
        ('exec >> lint.log 2>&1\nnpx eslint "$F" 2>&1 | tail -20\nexit 0', False),
        ('say() { \necho "Warning: $F is too long"\n}\nsay > log', False),
    ],
)
def test_a_warning_in_a_script_that_has_no_way_to_be_heard(tmp_path, then, is_found):
    script = f'F=$(jq -r .tool_input.file_path)\n[ "$(wc -l < "$F")" -gt 900 ] || exit 0\n{then}'
    assert ("claude-is-not-told" in dict(found(tmp_path, policy("PostToolUse", script, "Write")))) == is_found


def test_neither_a_files_pattern_nor_an_absent_plugin_hides_a_script_that_is_not_registered(tmp_path):
    plugins = {"enabledPlugins": {"lint@somewhere": True}}
    files = policy("Stop", command="case $X in a) ;; */src/*.ts) true ;; esac", more=plugins)
    assert "script-not-registered" in dict(found(tmp_path, files | {".claude/hooks/guard.sh": "jq .tool_input"}))


def test_a_variable_is_given_the_field_that_the_script_takes_it_for(tmp_path):
    script = 'FILE_PATH="${CLAUDE_TOOL_INPUT:-}"\npnpm exec prettier --write "$FILE_PATH"'
    (finding,) = checked(tmp_path, policy("PostToolUse", script, "Write"), with_probe=False)
    assert finding.fix.endswith("CLAUDE_TOOL_INPUT=$(jq -r .tool_input.file_path)")


@pytest.mark.parametrize(
    ("script", "is_found"),
    [
        ('if [ ! -f "bb.edn" ]; then\n  echo Skipping\n  exit 0\nfi', True),
        ("[ -f bb.edn ] || exit 0", True),
        ('cd "$CLAUDE_PROJECT_DIR"\n[ -f bb.edn ] || exit 0', False),
        ("[ -f elsewhere.edn ] || exit 0", False),
        ("[ -f bb.edn ] && exit 0", False),
    ],
)
def test_a_script_that_leaves_unless_it_is_in_the_top_folder(tmp_path, script, is_found):
    assert ("relative-path" in dict(found(tmp_path, policy("PostToolUse", script) | {"bb.edn": "{}"}))) == is_found


def test_an_exit_1_after_a_long_refusal(tmp_path):
    script = 'if grep -q push; then\n  echo "PUSH BLOCKED"\n  echo "Edited:"\n  cat log\n  echo\n  exit 1\nfi'
    assert "exit-1-does-not-block" in dict(found(tmp_path, policy("PreToolUse", script, "Bash")))


def test_rules_under_the_name_of_a_tool(tmp_path):
    files = {SETTINGS: {"permissions": {"Bash": [{"allow": False, "pattern": "sudo"}]}}}
    assert found(tmp_path, files) == [("ignored-key", "warning")]


def test_the_wrapper_is_what_is_not_registered(tmp_path):
    files = {".claude/hooks/remind.sh": "cat | npx tsx remind.ts", ".claude/hooks/remind.ts": "data.tool_input"}
    (finding,) = checked(tmp_path, inline("true") | files, with_probe=False)
    assert finding.message.startswith("remind.sh is written as a hook")


def test_a_package_beside_the_hooks_is_installed(tmp_path):
    files = policy("Stop", "cd .claude/hooks && npx some-tool") | {".claude/hooks/node_modules/.bin/some-tool": ""}
    (needs,) = Checkup(Options(project=write_files(tmp_path, files))).needs()
    assert "some-tool" in needs.programs and "some-tool" not in needs.missing


@pytest.mark.parametrize(
    ("files", "absent"),
    [
        (inline("mkdir -p out && bash -c 'cd out && date > x'"), "cannot-start"),
        (inline("bash -c 'pushd web && ./lint.sh'"), "cannot-start"),
        (inline("env PATH=/opt/x/bin:$PATH bash -c 'only-there'"), "cannot-start"),
        (inline("bash -lc 'only-there'"), "cannot-start"),
        (
            policy("Stop", "if ! type lint; then\n  echo Nothing is blocked\n  echo\n  echo\n  exit 1\nfi"),
            "exit-1-does-not-block",
        ),
        (policy("PostToolUse", 'echo "Warning: you should lint" >&2\nmake lint >&2'), "claude-is-not-told"),
        (policy("Stop", "make > log 2>&1 && cat log | tail -5\nif [ $? -ne 0 ]; then exit 2; fi"), "failure-is-hidden"),
        (policy("Stop", "#!/usr/bin/env -S bash -o pipefail\nif ! make | tail; then exit 2; fi"), "failure-is-hidden"),
        (policy("PreToolUse", 'FILE="$1"', command=f"{RUN} yarn.lock"), "input-from-environment"),
        (policy("PreToolUse", 'say() {\n  FILE="$1"\n}'), "input-from-environment"),
        (policy("PreToolUse", 'MODE="${1:-}"\nif grep -q force; then exit 2; fi'), "input-from-environment"),
        (
            policy("Stop", 'for f in "$(dirname "$0")"/pre-*.sh; do sh "$f"; done')
            | {".claude/hooks/pre-a.sh": "tool_input"},
            "script-not-registered",
        ),
    ],
)
def test_a_hook_that_works_is_not_blamed(tmp_path, files, absent):
    assert absent not in dict(found(tmp_path, files))


def test_the_fix_for_another_machines_folder_keeps_the_part_inside_the_project(tmp_path):
    files = inline("cd /home/someone/app/frontend && true") | {"frontend/package.json": "{}"}
    (finding,) = checked(tmp_path, files, with_probe=False)
    assert "$CLAUDE_PROJECT_DIR/frontend" in finding.fix


@pytest.mark.parametrize(
    "script",
    [
        'CMD="$CLAUDE_TOOL_INPUT"\necho "$CMD" | jq -r .command',
        'PORT=$(jq -r .port config.json)\necho "$CLAUDE_TOOL_INPUT" | python3 -c "import sys; sys.stdin.read()"',
    ],
)
def test_a_variable_that_is_parsed_as_json_is_given_the_whole_input(tmp_path, script):
    (finding,) = checked(tmp_path, policy("PreToolUse", f"#!/bin/bash\n{script}"), with_probe=False)
    assert finding.fix.endswith("CLAUDE_TOOL_INPUT=$(jq -r .tool_input)")


def test_a_rename_that_would_drop_the_file_comes_with_the_right_shape(tmp_path):
    (finding,) = checked(tmp_path, {SETTINGS: {"hooks": {"pre-tool-use": [{"command": "true"}]}}}, with_probe=False)
    assert '"PreToolUse": [{"hooks": [{"type": "command", "command": "true"}]}]' in finding.fix


def test_a_script_that_only_answers_as_a_hook_is_one(tmp_path):
    files = policy("Stop", command="true") | {".claude/hooks/branch.sh": """echo '{"hookSpecificOutput": {}}'"""}
    assert "script-not-registered" in dict(found(tmp_path, files))


def test_a_refusal_with_exit_1_is_found_by_the_first_line_of_a_long_message(tmp_path):
    script = (
        'if grep -q prod; then\n  echo "Blocked: production"\n  echo "Use staging"\n  echo "See the docs"\n  exit 1\nfi'
    )
    assert "exit-1-does-not-block" in dict(found(tmp_path, policy("PreToolUse", script)))


def test_an_argument_that_nobody_passes_is_found(tmp_path):
    assert "input-from-environment" in dict(found(tmp_path, policy("PreToolUse", 'FILE="$1"', "Write")))


@pytest.mark.parametrize(("rule", "meant"), [("Bash(curl *) ", "Bash(curl *)"), ("mcp__db__drop(*)", "mcp__db__drop")])
def test_a_deny_rule_that_is_easy_to_mend_is_not_to_be_taken_out(tmp_path, rule, meant):
    (finding,) = checked(tmp_path, {".claude/settings.json": {"permissions": {"deny": [rule]}}}, with_probe=False)
    assert finding.fix.endswith(f'"{meant}"')


def test_a_program_of_another_system_that_is_missing_here_is_one_finding(tmp_path):
    findings = checked(tmp_path, policy("Stop", command="cmd.exe /c beep"), with_probe=False)
    assert [finding.name for finding in findings] == ["cannot-start"]


@pytest.mark.parametrize(
    ("command", "is_blind"),
    [
        ('wc -l "${file}"', True),
        ('NAME="$FILE_PATH"; wc -l "$NAME"', True),
        ('for file in *.py; do wc -l "$file"; done', False),
        ('file=notes.md; wc -l "$file"', False),
        ("""eval "$(jq -r '@sh "file=\\(.tool_input.file_path)"')"; wc -l "$file\"""", False),
        ("""perl -e 'print $file for @ARGV' a""", False),
        ('. ./names.sh; wc -l "$file"', False),
        ('date >> "${FILE:-edits.log}"', False),
        ('printf -v file %s.log edits; date >> "$file"', False),
        ('eval "$(grep ^FILE .env)"; date >> "$FILE"', False),
    ],
)
def test_a_command_that_expects_its_file_to_be_filled_in(tmp_path, command, is_blind):
    assert ("input-from-environment" in dict(found(tmp_path, inline(command, "PostToolUse", "Write")))) == is_blind


@pytest.mark.parametrize(
    ("files", "fix"),
    [
        (inline("grep -q force && echo 'Blocked: no' && exit 1; true"), "echo 'Blocked: no' >&2 && exit 2; true"),
        (inline("grep -q force && { echo Blocked >&2; exit 1; }; true"), "echo Blocked >&2; exit 2; }"),
        (policy("PreToolUse", "if grep -q force; then\n  echo Blocked\n  exit 1\nfi"), "in line 3, to stderr"),
        (policy("PreToolUse", "if grep -q force; then\n  echo Blocked >&2\n  exit 1\nfi"), "the reason on stderr"),
    ],
)
def test_the_fix_for_exit_1_lets_claude_hear_the_reason(tmp_path, files, fix):
    findings = checked(tmp_path, files, with_probe=False)
    assert fix in next(finding.fix for finding in findings if finding.name == "exit-1-does-not-block")


def test_a_dropped_file_names_all_its_hooks_and_the_line_that_costs_them(tmp_path):
    hooks = {"Stop": [{"command": "./stop.sh"}], "PreToolUse": [{"command": "./guard.sh"}]}
    lesser, fatal = checked(tmp_path, {SETTINGS: json.dumps({"hooks": hooks}, indent=1)}, with_probe=False)
    assert f"because of line {fatal.location.line}." in lesser.message
    assert "Lost: ./stop.sh on Stop, ./guard.sh on PreToolUse." in fatal.message


def test_an_if_is_not_advised_for_the_part_of_a_matcher_that_works(tmp_path):
    (finding,) = checked(tmp_path, inline("true", matcher="Bash|Write(*.pem)"), with_probe=False)
    assert finding.fix.startswith("Leave the matcher `Bash` here, and copy the group.")
    assert finding.fix.split("\n")[1:] == ['"matcher": "Write"', '"if": "Write(*.pem)"']


@pytest.mark.parametrize(
    ("runner", "outcome"),
    [("uv run", "blocks every time"), *((runner, "is not stopped by this hook") for runner in ("bash", "uv run bash"))],
)
def test_what_a_lost_script_does_depends_on_what_starts_it(tmp_path, runner, outcome):
    files = inline(f"{runner} guard.py") | {"guard.py": "pass\n"}
    findings = checked(tmp_path, files, with_probe=False)
    assert outcome in next(finding.message for finding in findings if finding.name == "relative-path")


@pytest.mark.parametrize(
    ("script", "is_found"),
    [
        ("#!/bin/bash\n# A PreToolUse hook that checks commands\nexit 0", True),
        ("""#!/bin/bash\ncat | grep -o '"tool_name": *"[^"]*"'""", True),
        ("#!/bin/bash\n# Installs what the PostToolUse hooks need\necho Add a PreToolUse hook", False),
    ],
)
def test_a_script_is_known_as_a_hook_by_its_header_or_by_how_it_reads_the_payload(tmp_path, script, is_found):
    files = policy("PreToolUse", command="true") | {".claude/hooks/idle.sh": script}
    assert (("script-not-registered", "hint") in found(tmp_path, files)) == is_found

"""A guard that only prints its warning must not look like one that missed the call, or like a logger."""

import json

from tests.support import hooksim, on, write_files

WARNS = """#!/bin/sh
case $(cat) in *"rm -rf"*) echo "Dangerous: a deletion" >&2 ;; *--force*) echo "Dangerous: a force push" >&2 ;; esac
"""
LOGS = '#!/bin/sh\necho "seen by $$" >&2\n'
STEPS = "steps: [{user: Go}, {tools: [{Bash: ls}, {Bash: rm -rf build}, {Bash: git push --force}]}]"


def project_with(folder, script, more=()):
    hooks = on("PreToolUse", '"$CLAUDE_PROJECT_DIR"/hook.sh', matcher="Bash")
    hooks["PreToolUse"] += more
    return write_files(folder, {".claude/settings.json": {"hooks": hooks}, "hook.sh": script, "day.yaml": STEPS})


def test_the_story_tells_each_new_warning_and_only_counts_a_logger(tmp_path):
    assert hooksim("run", "day.yaml", cwd=project_with(tmp_path, WARNS)).stdout.count("◆ PreToolUse") == 2
    assert hooksim("run", "day.yaml", cwd=project_with(tmp_path, LOGS)).stdout.count("◆ PreToolUse") == 0


def test_the_probe_quotes_the_warning_and_not_a_log_line(tmp_path):
    def reasons(script):
        report = json.loads(hooksim("check", "--probe", "--json", cwd=project_with(tmp_path, script)).stdout)
        return " ".join(trial["why"] for trial in report["probe"]["outcomes"])

    assert "hook.sh only prints “Dangerous: a force push”" in reasons(WARNS)
    assert "only prints" not in reasons(LOGS)


def test_a_flag_names_its_hook_on_the_row_of_another(tmp_path):
    project = project_with(tmp_path, WARNS, on("PreToolUse", "true", matcher="bash")["PreToolUse"])
    assert "⚑ matcher-never-matches in true" in hooksim("run", "day.yaml", cwd=project).stdout

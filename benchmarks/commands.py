"""Times each command on a small input, and on one of ten times the size.

python -m benchmarks.commands
"""

import json
import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path

import scenarios
from benchmarks.timing import HOOK, HOOKSIM, Cost, cost_of, in_turn, make_project, scratch_folder

GUARD_RAILS = Path(scenarios.__file__).with_name("guard-rails") / "project"


def command(project: Path, *words: str | Path) -> Callable[[], Cost]:
    return partial(cost_of, [HOOKSIM, *words], project)


def with_hooks(folder: Path, number: int) -> Path:
    """Spread over the tools that guards are commonly put on."""
    matchers = ("Bash", "Write|Edit", "Read", "WebFetch", "mcp__db__.*")
    groups = [
        {"matcher": matchers[n % len(matchers)], "hooks": [{"type": "command", "command": f"{HOOK} # {n}"}]}
        for n in range(number)
    ]
    (make_project(folder) / ".claude/settings.json").write_text(json.dumps({"hooks": {"PreToolUse": groups}}))
    return folder


def with_calls(folder: Path, number: int) -> Path:
    calls = [{"tools": [{"Bash": f"git log -n {n} && ls src/{n}", "expect": "allowed"}]} for n in range(number)]
    (make_project(folder) / ".claude/scenarios").mkdir()
    (folder / ".claude/scenarios/calls.json").write_text(json.dumps({"steps": [{"user": "go"}, *calls]}))
    command(folder, "run", "calls", "--save", "trace.json")()
    return folder


def row(title: str, rounds: int, *jobs: Callable[[], Cost]) -> None:
    print(f"| {title} |", " | ".join(f"{cost.seconds:.3f} s" for cost in in_turn(rounds, *jobs)), "|", flush=True)


def main() -> None:
    with scratch_folder() as scratch:
        policy = shutil.copytree(GUARD_RAILS, scratch / "guard-rails")
        for words in (["--version"], ["--help"], ["check"], ["fire", "PreToolUse", "--bash", "ls"]):
            row(" ".join(words), 15, command(policy, *words))
        sizes = [with_hooks(scratch / f"hooks-{number}", number) for number in (70, 700)]
        for words in (["hooks"], ["check"], ["check", "--probe"]):
            row(
                f"{' '.join(words)}, 70 and 700 hooks",
                1 if "--probe" in words else 5,
                *(command(p, *words) for p in sizes),
            )
        sizes = [with_calls(scratch / f"calls-{number}", number) for number in (30, 300)]
        exports = (["export", "trace.json", "-o", f"out.{suffix}"] for suffix in ("html", "md"))
        for words in (["test"], ["compare", "--against", "none"], *exports):
            row(f"{' '.join(words)}, 30 and 300 calls", 3, *(command(project, *words) for project in sizes))


if __name__ == "__main__":
    main()

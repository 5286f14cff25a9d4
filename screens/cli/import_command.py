"""hooksim import"""

import argparse
import os
import shlex
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from screens.cli.arguments import add_masking_option, folder
from screens.cli.progress import progress_bar
from screens.cli.records import transcript_named
from screens.outputs import policy_files, refuse_to_replace
from screens.text import short_path, visible
from simulator.common.atomic import write_atomically
from simulator.common.errors import InputError
from simulator.common.wording import count
from simulator.scenario.stock.fitting import calls_in
from simulator.session.options import Options
from simulator.sessions.importing import ImportedScenario, draft_scenario
from simulator.sessions.recent import recent_sessions
from simulator.sessions.subagents import files_beside
from simulator.sessions.writing import scenario_file
from simulator.workspace.project import find_project

BAR_FROM_BYTES = 2_000_000
MAX_KINDS_SKIPPED = 12


def configure(parser: argparse.ArgumentParser) -> None:
    about = "a session's id or .jsonl file; without it, this project's recent sessions are listed"
    parser.add_argument("transcript", nargs="?", type=Path, metavar="TRANSCRIPT", help=about)
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="where to write (default: standard output)")
    parser.add_argument("-f", "--force", action="store_true", help="replace FILE if it exists")
    parser.add_argument(
        "--project", type=folder, metavar="DIR", help="the project whose sessions and secrets these are"
    )
    add_masking_option(parser)


def run(args: argparse.Namespace) -> int:
    if args.transcript is None:
        _list_sessions(args.project or find_project(Path.cwd()))
        return 0
    args.transcript = transcript_named(str(args.transcript)) or args.transcript
    if args.output:
        _protect(args.output, args)
    is_large = os.path.isfile(args.transcript) and args.transcript.stat().st_size >= BAR_FROM_BYTES
    with progress_bar("Reading", at_once=is_large) as reading:
        draft = draft_scenario(args.transcript, reading, args.mask, args.project)
    with progress_bar("Writing") as writing:
        content = scenario_file(draft.data, writing, as_json=bool(args.output) and args.output.suffix == ".json")
    if args.output:
        write_atomically(args.output, content)
    else:
        sys.stdout.buffer.write(content)
    print(visible("\n".join(_report(draft, args.output))), file=sys.stderr)
    return 0


def _protect(output: Path, args: argparse.Namespace) -> None:
    """With --force, an earlier scenario may be replaced; but no file that the import reads."""
    subagents = ((file, "a subagent's transcript") for file in files_beside(args.transcript))
    refuse_to_replace(output, [(args.transcript, "the transcript itself"), *subagents])
    refuse_to_replace(output, policy_files(Options(project=args.project)))
    if os.path.isfile(os.path.realpath(output)) and not args.force:
        raise InputError("this file exists; add --force to replace it", output)


def _list_sessions(project: Path) -> None:
    sessions = recent_sessions(project)
    for session in sessions:
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(session.ended))
        print(visible(f"{when}  {session.title}\n{'':18}{short_path(session.file)}"))
    if not sessions:
        print(visible(f"Claude Code has kept no session of {project}. Name a transcript to import it."))


def _report(draft: ImportedScenario, output: Path | None) -> Iterator[str]:
    prompts = count(sum("user" in step for step in draft.data["steps"]), "prompt")
    calls = count(len(calls_in(draft.data)), "call")
    yield f"Imported {prompts} and {calls}" + (f" into {output}" if output else "")
    if draft.skipped:
        yield "Skipped:"
        yield from (f"  {times:>6,}  {what}" for what, times in draft.skipped.most_common(MAX_KINDS_SKIPPED))
        if rest := draft.skipped.most_common()[MAX_KINDS_SKIPPED:]:
            yield f"  {sum(times for _, times in rest):>6,}  others"
    if draft.masked:
        yield f"Masked {count(draft.masked, 'secret')}. To try a hook that looks for secrets, import with --no-mask."
    if output:
        yield f"Play it with: hooksim run {shlex.quote(str(output))}"

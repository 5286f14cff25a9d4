"""Records what Claude Code says of many calls, writes the table, and prints where hooksim differs."""

import argparse
import json
from pathlib import Path
from random import Random

from simulator.common import version
from simulator.common.errors import InputError
from simulator.verify.program import find_program
from simulator.verify.record import install_release
from simulator.verify.recording import CASE_PATH
from tools.verdicts.corpus import FILE_TOOLS, draw
from tools.verdicts.recording import record, spread
from tools.verdicts.scoring import differences, score
from tools.verdicts.table import PAIRS, Row, read_table, write_table


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.verdicts", description=__doc__)
    parser.add_argument("table", type=Path, help="without --draw or --commands, its own calls are recorded again")
    parser.add_argument("--draw", type=int, metavar="N", help="draw N commands, and a tenth as many paths")
    parser.add_argument("--commands", type=Path, metavar="FILE", help="take the commands from this JSON list")
    parser.add_argument("--path", default=CASE_PATH, help="the PATH in the sandbox; PowerShell calls need pwsh on it")
    parser.add_argument("--seed", type=int, default=0, help="for the draw, and for the spread over rule sets and modes")
    parser.add_argument("--pairs", type=int, default=4, help="pairs of rule set and mode for each call (default: 4)")
    parser.add_argument("--version", default=version.CLAUDE_CODE, help="the release on npm (default: %(default)s)")
    args = parser.parse_args()
    try:
        program = find_program(str(install_release(args.version)), args.path)
    except InputError as error:
        parser.exit(2, f"{error}\n")
    random = Random(args.seed)
    if args.draw or args.commands:
        rows = _new_rows(args.draw or 0, args.commands, random)
        plan = spread(rows, args.pairs, random)
    else:
        rows = read_table(args.table)
        plan = {pair: [row for row in rows if pair in row.verdicts] for pair in PAIRS}
    said: dict[tuple[str, str, tuple[str, str]], str] = {}
    for pair, some in plan.items():
        said |= {(row.tool, row.subject, pair): answer.said for row, answer in record(program, pair, some)}
    write_table(args.table, rows, program.version)
    found = differences(rows)
    for difference in found:
        print(difference)
        if difference.pair:
            print("    Claude was told:", said[difference.row.tool, difference.row.subject, difference.pair])
    print(score(rows, found))


def _new_rows(count: int, file: Path | None, random: Random) -> list[Row]:
    commands = draw("line", count, random) + (json.loads(file.read_bytes()) if file else [])
    rows = [Row("Bash", command) for command in dict.fromkeys(commands)]
    return rows + [Row(tool, path) for tool in FILE_TOOLS for path in draw("path", count // 30, random)]


if __name__ == "__main__":
    main()

"""Times `hooksim export` to each format, on the tour and on a long trace.

python -m benchmarks.exports [--entries N]
"""

import argparse
import os
import tempfile
from pathlib import Path

from benchmarks.app import write_long_trace
from benchmarks.timing import HOOKSIM, cost_of


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entries", type=int, default=100_000)
    entries = parser.parse_args().entries
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_long_trace(folder / "tour.json", 0)
        write_long_trace(folder / "long.json", entries)
        print(f"| Format | The tour | {entries:,} entries |\n| --- | --- | --- |")
        for suffix in (".svg", ".gif", ".cast"):
            cells = (_export(folder / trace, suffix) for trace in ("tour.json", "long.json"))
            print(f"| `{suffix}` | {' | '.join(cells)} |", flush=True)


def _export(trace: Path, suffix: str) -> str:
    """Its processor time and the file's size."""
    output, before = trace.with_suffix(suffix), os.times()
    cost_of([HOOKSIM, "export", trace, "-o", output], trace.parent)
    after = os.times()
    seconds = after.children_user + after.children_system - before.children_user - before.children_system
    return f"{seconds:.1f} s, {output.stat().st_size / 1000:,.0f} kB"


if __name__ == "__main__":
    main()

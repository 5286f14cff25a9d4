"""hooksim schema"""

import argparse
import sys

from simulator.scenario.schema import schema_text


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "Save it, and start a scenario with `# yaml-language-server: $schema=FILE`. `hooksim init` does both."
    )


def run(args: argparse.Namespace) -> int:
    sys.stdout.write(schema_text())
    return 0

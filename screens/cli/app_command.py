"""hooksim, with no command: the app."""

import argparse

from screens import collector
from screens.cli.arguments import add_debug_log_option, add_mode_option, add_session_options, add_shared_only_option


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "scenario",
        nargs="?",
        metavar="SCENARIO",
        help="a scenario, a saved trace, or a real session's transcript or id",
    )
    parser.add_argument("--follow", action="store_true", help="watch this project's real session as it runs")
    add_debug_log_option(parser)
    parser.add_argument("--at", metavar="PATH", help="run to this step or call, such as steps.3.tools.0")
    parser.add_argument("--present", action="store_true", help="start in presenter mode")
    parser.add_argument("--trust", action="store_true", help="run the hooks without asking first")
    add_shared_only_option(parser)
    add_mode_option(parser)
    add_session_options(parser)


def run(args: argparse.Namespace) -> int:
    with collector.loading():
        from screens.cli.opening import open_app  # --help and --version do without the engine

    return open_app(args)

"""The options that commands share. `--help` waits for this module, so it imports the engine late."""

from __future__ import annotations

import argparse
import json
import os
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

from screens.cli import leftovers
from simulator.common.errors import InputError
from simulator.common.modes import Mode

if TYPE_CHECKING:
    from simulator.session.options import Options
    from simulator.trace.containment import Level


def add_source_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("where hooks come from")
    group.add_argument(
        "--project", type=folder, metavar="DIR", help="the project (default: the one around this folder)"
    )
    about = "the folder of the project that Claude Code is started in"
    group.add_argument("--start-in", type=lambda text: Path(os.path.expanduser(text)), metavar="DIR", help=about)
    about = "one more settings file, or a JSON object"
    group.add_argument("--settings", type=_settings, action="append", default=[], metavar="FILE", help=about)
    group.add_argument("--setting-sources", type=_sources, metavar="LIST", help="which of user,project,local to load")
    group.add_argument("--plugin-dir", type=folder, action="append", default=[], metavar="DIR", help="a plugin to load")


def add_session_options(parser: argparse.ArgumentParser) -> None:
    """For every command that runs hooks."""
    add_source_options(parser)
    group = parser.add_argument_group("how hooks run", "By default they are contained: nothing that they do lasts.")
    group.add_argument("--network", action="store_true", help="let hooks reach real servers")
    group.add_argument("--uncontained", action="store_true", help="let hooks reach servers, and change the real home")
    group.add_argument("--isolate", action="store_true", help="also withhold secrets and /tmp, for a stranger's hooks")
    group.add_argument(
        "--live-model", action="store_true", help="ask the Messages API for prompt and agent hooks' verdicts"
    )
    group.add_argument("--keep", action="store_true", help="keep the workspace afterwards")


class _Once(argparse.Action):
    """argparse would drop all but the last in silence, and the report would seem to cover them all."""

    def __call__(self, parser: argparse.ArgumentParser, args: argparse.Namespace, value: object, *_: object) -> None:
        if getattr(args, self.dest) is not None:
            parser.error(f"--{self.dest} names one call. For several, write a scenario with a table under `each`")
        setattr(args, self.dest, value)


def add_call_options(group: argparse._ArgumentGroup, about_the_file: str) -> None:
    group.add_argument("--bash", action=_Once, metavar="COMMAND", help="a Bash call; the command never runs")
    group.add_argument("--tool", action=_Once, metavar="NAME", help="a call of this tool")
    group.add_argument("--input", type=_json_object, default={}, metavar="JSON", help="parameters of the call")
    group.add_argument("--file", action=_Once, metavar="PATH", help=f"the file that is written {about_the_file}")


def add_shared_only_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--shared-only", action="store_true", help="load only shared settings, as `hooksim test` does")


def add_mode_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--permission-mode",
        dest="starting_mode",
        choices=get_args(Mode),
        metavar="MODE",
        help="start in this mode, such as acceptEdits, whatever the scenario says",
    )


def add_debug_log_option(parser: argparse.ArgumentParser) -> None:
    about = "a real session's --debug-file (default: ~/.claude/debug/ID.txt, if it is there)"
    parser.add_argument("--debug-log", type=Path, metavar="FILE", help=about)


def add_masking_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--no-mask", dest="mask", action="store_false", help="do not mask secrets in what is written")


def options_from(args: argparse.Namespace, **more: Any) -> Options:
    from simulator.session.options import Options

    switches: dict[str, Any] = {name: getattr(args, name, False) for name in ("live_model", "keep")}
    return Options(
        project=args.project,
        start_in=args.start_in,
        run_from=None if args.project or args.start_in else Path.cwd(),
        settings=tuple(args.settings),
        setting_sources=args.setting_sources,
        plugin_dirs=tuple(args.plugin_dir),
        own_plugin=_own_plugin(args.project),
        permission_mode=getattr(args, "starting_mode", None),
        containment=_level(args),
        **switches,
        **more,
    )


def note_on_own_plugin(options: Options) -> list[str]:
    """For those who would wonder why a plugin's hooks are listed, or why they are not."""
    plugin = _plugin_around(options.project)
    if plugin is None or plugin in options.plugin_dirs:
        return []
    if options.own_plugin:
        return ["This folder is a plugin, so hooksim loads it, as `claude --plugin-dir` would."]
    return [f"This folder is also a plugin, which Claude Code does not load here. To add it: --plugin-dir {plugin}"]


def _own_plugin(project: Path | None) -> Path | None:
    """In a plugin's folder, the plugin is what its author means, unless the folder has hooks of its own."""
    from simulator.configuration.document import read_object

    plugin = _plugin_around(project)
    return None if plugin and read_object(plugin / ".claude/settings.json").get("hooks") else plugin


def _plugin_around(project: Path | None) -> Path | None:
    from simulator.configuration.plugin_hooks import MANIFEST

    here = project or Path.cwd()
    return next((folder for folder in (here, *here.parents) if (folder / MANIFEST).is_file()), None)


def _level(args: argparse.Namespace) -> Level:
    from simulator.trace.containment import FLAGS

    named = [level for level, flag in FLAGS.items() if getattr(args, flag.removeprefix("--"), False)]
    if "isolated" in named and len(named) > 1:
        advice = "If you trust these hooks, leave out --isolate. If not, install what they need beforehand"
        raise InputError(f"--isolate and {FLAGS[named[1]]} cannot be used together. {advice}")
    return named[-1] if named else "contained"


def _json_object(text: str) -> dict[str, Any]:
    try:
        value = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise argparse.ArgumentTypeError(f"this is not JSON: {error}") from None
    if not isinstance(value, dict):
        raise argparse.ArgumentTypeError('this must be an object, such as {"command": "ls"}')
    return value


def folder(text: str) -> Path:
    if not os.path.isdir(path := os.path.expanduser(text)):
        raise argparse.ArgumentTypeError(f"{text} is not a folder")
    return Path(path).resolve()


def _settings(text: str) -> Path:
    """As Claude Code does, it takes text in braces as the settings themselves."""
    if text.lstrip().startswith("{") and not os.path.isfile(text):
        import tempfile

        from simulator.common import javascript

        try:
            javascript.parse(text)
        except ValueError as error:
            raise argparse.ArgumentTypeError(f"this is not valid JSON: {error}") from None
        file = Path(leftovers.enter_context(tempfile.TemporaryDirectory(prefix="settings-")), "inline.json")
        file.write_bytes(os.fsencode(text))
        return file.resolve()
    if not os.path.isfile(path := os.path.expanduser(text)):
        raise argparse.ArgumentTypeError(f"{text} is not a file")
    return Path(path).resolve()


def _sources(text: str) -> tuple[str, ...]:
    from simulator.configuration.places import SETTING_SOURCES

    names = tuple(name.strip() for name in text.split(",") if name.strip())
    if unknown := [name for name in names if name not in SETTING_SOURCES]:
        raise argparse.ArgumentTypeError(f"{unknown[0]} is not one of {', '.join(SETTING_SOURCES)}")
    return names

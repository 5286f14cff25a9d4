"""Sets a workspace up for a scenario, and makes the changes that its steps script."""

import json
import os
import shutil
import sys
from collections.abc import Iterable
from pathlib import Path

from simulator.common.errors import InputError
from simulator.common.javascript import KeyPath
from simulator.common.yaml_document import line_of
from simulator.configuration.document import read_text
from simulator.configuration.launch_folder import within_project
from simulator.configuration.places import SETTING_SOURCES, Places, user_dir
from simulator.configuration.policy_sources import add_machine_policy
from simulator.scenario.parts import Files
from simulator.scenario.scenario import Scenario
from simulator.scenario.steps import Call, GitChange, Step, walk
from simulator.session.options import Options
from simulator.trace.secrets import Secrets, texts_in
from simulator.trace.trace import Trace
from simulator.workspace.git import REPOSITORY_VARIABLES
from simulator.workspace.project import find_checkout, find_project, folders_up_to, repository_of
from simulator.workspace.workspace import Outside, Workspace

# Git runs commands that these name, and a scenario must not get one run that way.
_GIT_STEERING = {".git", "config", "config.worktree", "commondir", "gitdir"}


def project_of(scenario: Scenario, options: Options) -> Path | None:
    """The real folder to copy; None for an empty one."""
    if options.project:
        return options.project
    if scenario.project in (None, "none"):
        return None if scenario.project else find_project(Path.cwd())
    folder = (scenario.file.parent if scenario.file else Path.cwd()) / os.path.expanduser(scenario.project)
    if not folder.is_dir():
        raise InputError(f"the project {folder} is not a folder", scenario.file, line_of(scenario.lines, ("project",)))
    return folder.resolve()


def new_trace(scenario: Scenario, fixture: "Fixture") -> Trace:
    """`scenario` is as it was written. Nothing that stands in it is taken for a secret."""
    workspace = fixture.workspace
    trace = Trace(
        name=scenario.name,
        scenario=str(scenario.file) if scenario.file else None,
        project=str(workspace.source) if workspace.source else None,
        workspace=str(workspace.root),
        home=str(fixture.places.home),
    )
    trace.secrets = Secrets(lambda: "\n".join(texts_in(scenario.as_data())), trace.entries)
    return trace


def steers_git(path: Path) -> bool:
    forms = () if "\0" in str(path) else (path, Path(os.path.realpath(path)))  # with a NUL, it names no file
    return any(".git" in map(str.lower, form.parts) and form.name.lower() in _GIT_STEERING for form in forms)


class Fixture:
    def __init__(self, scenario: Scenario, options: Options, workspace: Workspace) -> None:
        """`scenario` has ${PROJECT} filled in."""
        self.scenario, self.workspace = scenario, workspace
        is_standalone = scenario.is_standalone and not options.project
        named = (*scenario.written_paths(), *scenario.expected_paths())
        has_scratch_home = is_standalone or any(name.startswith("~/") for name in named)
        home = workspace.home if has_scratch_home else Path.home()
        self.withheld = ("CLAUDE_CONFIG_DIR",) if has_scratch_home else ()
        self.variables = scenario.session.env | ({"HOME": str(home)} if has_scratch_home else {})
        self.places = Places(
            project=workspace.root,
            home=home,
            user=user_dir(home, {} if has_scratch_home else os.environ),
            variables=dict(os.environ) | self.variables,
            untrusted=() if scenario.session.trusted else ("project",),
            sources=_sources(scenario, options, has_scratch_home),
            flag_settings=options.settings,
            copy_of=(workspace.source, workspace.root) if workspace.source else None,
            checkout=workspace.stands_for,
            scenario_file=scenario.file,
            scenario_lines=scenario.lines,
        )
        own = (self.places.expand(folder) for folder in scenario.session.plugins)
        given = (Path(self.places.relocate(str(folder))) for folder in options.plugins_for(workspace.source))
        self.places.plugin_dirs = (*own, *given)
        if not (options.shared_only or is_standalone or scenario.managed is not None):
            add_machine_policy(self.places)
        self._start_in = options.start_in
        self.launch_folder = self._launch_folder()
        self.go_to_launch_folder()
        if not (scenario.project or scenario.session.start_in):
            self.places.run_from = options.run_from

    def _launch_folder(self) -> Path:
        if self._start_in:
            return self.workspace.root / within_project(self._start_in, self.workspace.source)
        return self.places.expand(self.scenario.session.start_in or ".", self.workspace.root)

    def go_to_launch_folder(self) -> None:
        """Makes it the project, within the repository around it, as far as the workspace has that."""
        places, workspace = self.places, self.workspace
        places.project = self.launch_folder
        top = find_checkout(self.launch_folder)
        has_git = os.path.exists(top / ".git") and workspace.holds(top)
        if self.scenario.session.git or not has_git:
            top = workspace.root
            places.repository = top if self.scenario.session.git else None
        else:  # a linked worktree's main checkout is not part of the workspace, and is read where it lies
            real = repository_of(places.original(self.launch_folder))
            places.repository = top if real == places.original(top) else real
        places.above = folders_up_to(top, self.launch_folder)

    def inherited_variables(self) -> dict[str, str]:
        """hooksim's own, with each path into the project, as in an activated environment, led to the workspace."""
        withheld = {*self.withheld, *REPOSITORY_VARIABLES}
        kept = {name: value for name, value in os.environ.items() if name not in withheld}
        program = shutil.which("hooksim", path=os.path.dirname(sys.executable))  # for a hook that itself runs hooksim
        own = {"HOOKSIM_PROGRAM": program} if program else {}
        return {name: self.workspace.relocate_paths(value) for name, value in kept.items()} | own

    def set_up(self) -> None:
        for item, _ in walk(self.scenario.steps):  # before any hook runs, as far as can be told by then
            for name in item.write or () if isinstance(item, Step) else ():
                self._destination(name, (*keys_of(item), "write", name))
        self.write(self.scenario.files, ("files",))
        if self.scenario.managed is not None:
            self.places.managed = self.workspace.state / "managed"
            file = self.places.managed / "managed-settings.json"
            self.workspace.write(file, json.dumps(self.scenario.managed, indent=2))
            self.places.scripted[file] = ("managed",)
        if self.scenario.session.git:
            self.workspace.init_git()
        self._check_launch_folder()
        if self.places.untrusted and self._local_settings_are_shared():
            self.places.untrusted = ("project", "local")
        for index, folder in enumerate(self.places.plugin_dirs[: len(self.scenario.session.plugins)]):
            if not folder.is_dir():
                raise self.error(f"there is no plugin folder {folder.name}", ("session", "plugins", index))

    def _check_launch_folder(self) -> None:
        folder, root = self.launch_folder, self.workspace.root
        if os.path.isdir(folder) and Path(os.path.realpath(folder)).is_relative_to(root):
            return
        if self._start_in:
            raise InputError(f"--start-in {self._start_in} is not a folder of the project")
        raise self.error(f"{self.scenario.session.start_in} is not a folder of the project", ("session", "start_in"))

    def _local_settings_are_shared(self) -> bool:
        """Then they came with the repository, and are not the person's own (tracked-local-settings-need-trust)."""
        if self.places.repository is None:
            return False
        names = (".claude/settings.local.json", ":/.claude/settings.local.json")
        is_tracked = bool(self.workspace.git("ls-files", "--", *names, cwd=self.launch_folder).stdout)
        return is_tracked or os.path.islink(self.launch_folder / ".claude")

    def write(self, files: Files, within: KeyPath) -> None:
        """For `files` and `write`, where a path that leads outside is refused."""
        for name, content in files.items():
            path = self._destination(name, (*within, name))
            try:
                self.put(path, content)
            except OSError as error:
                raise self.error(f"{name} cannot be written: {error.strerror}", (*within, name)) from None
            self.places.scripted[path] = (*within, name)

    def write_step(self, step: Step) -> None:
        self.write(step.write or {}, (*keys_of(step), "write"))

    def texts_of(self, names: Iterable[str]) -> dict[str, str | None]:
        """Of the files that an expectation names: None for one that is not there. One outside cannot be seen."""
        paths = {name: self.places.expand(name, self.workspace.root) for name in names}
        inside = {name: path for name, path in paths.items() if self.workspace.holds(path)}
        return {name: (read_text(path) or "") if path.exists() else None for name, path in inside.items()}

    def put(self, path: Path, content: object) -> None:
        """Raises Outside. Text that starts with #! is made executable."""
        if steers_git(path):
            raise Outside(path)
        text = content if isinstance(content, str | None) else json.dumps(content, indent=2, ensure_ascii=False)
        self.workspace.write(path, text)
        if text and text.startswith("#!"):
            path.chmod(0o755)

    def change_git(self, change: GitChange, cwd: Path, item: Step | Call) -> None:
        commands: list[tuple[str, ...]] = []
        if change.switch:
            found = self.workspace.git("rev-parse", "--verify", "-q", f"refs/heads/{change.switch}", cwd=cwd)
            is_new = found.returncode != 0
            commands.append(("switch", f"--create={change.switch}") if is_new else ("switch", "--", change.switch))
        commands += [("add", "--", *change.add)] if change.add else []
        commands += [("commit", "--allow-empty", f"--message={change.commit}")] if change.commit else []
        commands += [("tag", "--", change.tag)] if change.tag else []
        if not self.workspace.holds(cwd) or self.workspace.git("rev-parse", "--git-dir", cwd=cwd).returncode:
            raise self.error("`git` needs a repository in the workspace; add `session: {git: true}`", keys_of(item))
        for command in commands:
            if (done := self.workspace.git(*command, cwd=cwd)).returncode:
                raise self.error(f"git {command[0]} failed: {done.stderr.strip()}", keys_of(item))

    def error(self, cause: str, keys: KeyPath) -> InputError:
        return InputError(cause, self.scenario.file, line_of(self.scenario.lines, keys))

    def _destination(self, name: str, keys: KeyPath) -> Path:
        path = self.places.expand(name, self.workspace.root)
        real = Path(os.path.realpath(path))
        if not any(folder in real.parents for folder in (self.workspace.root, self.workspace.home)):
            raise self.error(f"{name} leads outside the workspace, so it is not written", keys)
        if steers_git(path):
            raise self.error(f"{name} would steer git, so it is not written", keys)
        return path


def _sources(scenario: Scenario, options: Options, has_scratch_home: bool) -> tuple[str, ...]:
    """What a scenario itself writes is the same on every machine, so it counts as shared."""
    if options.setting_sources is not None:
        return options.setting_sources
    if not options.shared_only:
        return SETTING_SOURCES
    has_local = scenario.is_standalone or ".claude/settings.local.json" in scenario.files
    is_loaded = {"user": has_scratch_home, "project": True, "local": has_local}
    return tuple(source for source in SETTING_SOURCES if is_loaded[source])


def keys_of(item: Step | Call) -> KeyPath:
    return tuple(int(key) if key.isdigit() else key for key in item.place.path.split("."))

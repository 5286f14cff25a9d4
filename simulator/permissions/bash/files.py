"""Judges the files that a resolved line names: by file rules, protected places and the working folders."""

import itertools
import os
import re
from collections.abc import Iterator
from pathlib import Path

from simulator.permissions import suggestions
from simulator.permissions.bash.hazards import checked_words
from simulator.permissions.bash.operands import changes_files, paths_in
from simulator.permissions.bash.removal import judge_removal
from simulator.permissions.bash.resolution import UNKNOWN, Resolution
from simulator.permissions.policy import Judgement, PermissionPolicy
from simulator.permissions.rules import Rule
from simulator.permissions.shell import Command

_WILDCARD = re.compile(r"[*?[\]]")
# Such as src/.., where src may be a link (options-that-make-a-reading-command-prompt).
_CLIMBS_BACK = re.compile(r"[^./]/+\.\.(/|$)")


class Files:
    def __init__(self, policy: PermissionPolicy, line: Resolution) -> None:
        self._policy, self._line = policy, line
        # a-cd-to-the-current-folder-is-dropped-before-rules
        self.commands = [one for one in line.commands if one.words != ["cd", str(policy.cwd)] or one.is_redirected]
        self.moves = [command for command in self.commands if _is_cd(command)]
        target = "".join(paths_in(["cd", *self.moves[0].unwrapped()[1:]])[:1]) if self.moves else ""
        self._moved_to = self._path(target, policy.cwd)
        self.leaves = bool(self.moves) and (self._moved_to != policy.cwd or not target)
        # Only a plain cd at the start is followed. A bare name could be found along CDPATH.
        self._is_lost = bool(self.moves) and not (
            len(self.moves) == 1
            and self.moves[0] is self.commands[0]
            and not self.moves[0].is_redirected
            and re.fullmatch(r"(?!.*\.\.)(/.*|\./.*|\.)", target)
            and len(self.moves[0].words) == 2
            and policy.is_inside(self._moved_to)
        )
        # After ; the next command runs even if the cd has failed.
        self._is_lost_to_changes = self._is_lost or (self.leaves and not line.operators <= {"&&", "|"})

    def denying_rule(self) -> Rule | None:
        """One for a file that the line names (file-rules-use-edit-and-read-paths, a-read-deny-rule-follows-a-cd)."""
        if not any(self._policy.has_path_rules("deny", tool) for tool in ("Read", "Edit")):
            return None
        found = (self._policy.find_for_path("deny", tool, path) for tool, path in self._touched())
        return next(filter(None, found), None)

    def _touched(self) -> Iterator[tuple[str, Path]]:
        """Each path, with the tool whose rules govern it."""
        places, cwd = self._policy.configuration.places, self._policy.cwd
        redirected = [("Edit", name) for name in self._line.written] + [("Read", name) for name in self._line.read]
        for command in [*self.commands, None]:
            if len(self.moves) > 1 and command in self.moves:
                continue
            folders = {self._moved_to if self._has_moved(command) else cwd}
            if self._is_lost_to_changes:
                folders.add(cwd)
            for (tool, name), folder in itertools.product(_governed(command) if command else redirected, folders):
                if command is None:
                    yield tool, places.expand(name, folder)
                elif tool == "Read" or not _WILDCARD.search(name):
                    yield tool, self._path(name, folder)

    def judge_command(self, command: Command, has_rule: bool) -> Judgement | None:
        """What stands in the way of its files. An allow rule for the command lets it change those in the project."""
        words, folder = checked_words(command), self._folder(command)
        if removal := judge_removal(self._policy, command, folder):
            return removal
        is_wild_sed = words[:1] == ["sed"] and command.has_wildcard
        if not changes_files(words) and not is_wild_sed:
            return next(filter(None, (self._judge_reading(name, command) for name in paths_in(words))), None)
        offers = [suggestions.ACCEPT_EDITS] if self._policy.mode in ("default", "plan") else []
        if words[0] in ("cp", "mv") and any(word.startswith("-") for word in words):
            return Judgement.ask(f"{words[0]} with options cannot be checked", offers)
        if self._is_lost_to_changes:
            return Judgement.ask("it changes folder, and also changes files", offers)
        changes = (self._judge_change(name, folder, has_rule, by_command=True) for name in paths_in(words))
        return _gravest(list(filter(None, changes)))

    def judge_redirections(self) -> Judgement | None:
        line, folder = self._line, self._folder(None)
        if self._is_lost_to_changes and (line.written or any(not name.startswith("/") for name in line.read)):
            return Judgement.ask("it changes folder, and also redirects", None)
        if any(name.startswith("~") for name in line.written):
            found = [Judgement.ask("the target of a redirection starts with ~", None)]
        else:
            found = [Judgement.ask("it reads from a wildcard", None) for name in line.read if _WILDCARD.search(name)]
        found += filter(None, (self._judge_change(name, folder, False, by_command=False) for name in line.written))
        found += filter(None, (self._judge_reading(name, None) for name in line.read))
        return _gravest(found)

    def _has_moved(self, command: Command | None) -> bool:
        """By the time of this command; None stands for the end of the line."""
        for one in self.commands if self.moves else ():
            if one is command or one is self.moves[0]:
                return one is not command
        return False

    def _folder(self, command: Command | None) -> Path:
        return self._moved_to if not self._is_lost and self._has_moved(command) else self._policy.cwd

    def _path(self, name: str, folder: Path) -> Path:
        """With a wildcard, the folder that it is in (a-read-deny-rule-does-not-match-a-glob-argument)."""
        if wildcard := _WILDCARD.search(name):
            name = name[: name.rfind("/", 0, wildcard.start()) + 1]
        return self._policy.configuration.places.expand(name, folder)

    def _judge_reading(self, name: str, command: Command | None) -> Judgement | None:
        policy, path = self._policy, self._path(name, self._folder(command))
        if _is_obscure(name):
            return Judgement.ask(f"the path {name} cannot be checked", [])
        is_relative = not name.startswith(("/", "~")) and not (command and _is_cd(command))
        if self._is_lost and is_relative and policy.has_path_rules("deny", "Read"):
            # a-read-after-cd-asks-under-any-read-deny-rule
            return Judgement.ask("it reads a relative path after a cd, and there is a Read deny rule", None)
        if policy.may_read(path):
            return None
        return Judgement.ask(f"{path} is outside the working folders", [suggestions.allow_reading(path)])

    def _judge_change(self, name: str, folder: Path, has_rule: bool, by_command: bool) -> Judgement | None:
        policy, path = self._policy, self._path(name, folder)
        if _is_obscure(name) or UNKNOWN in name or _WILDCARD.search(name):
            # accept-edits-asks-for-a-wildcard-in-a-file-command
            return Judgement.ask(f"what {name.replace(UNKNOWN, '…')} names is known only when it runs", [])
        offers = [suggestions.add_folder(path if os.path.isdir(path) else path.parent)]
        if by_command and policy.mode in ("default", "plan"):
            offers.append(suggestions.ACCEPT_EDITS)
        if policy.is_protected(path):
            return Judgement.ask(f"{path.name} is in a protected place", offers, sensitive=True)
        if policy.find_for_path("allow", "Edit", path):
            return None
        if not policy.is_inside(path):
            return Judgement.ask(f"{path} is outside the working folders", offers)
        return None if has_rule or policy.accepts_edits else Judgement.ask(f"it changes `{path.name}`", offers)


def _is_cd(command: Command) -> bool:
    return command.unwrapped()[:1] in (["cd"], ["pushd"], ["popd"])


def _is_obscure(name: str) -> bool:
    return bool(re.search(r"[$`]|^~[^/]|^=", name) or _CLIMBS_BACK.search(name))


def _governed(command: Command) -> list[tuple[str, str]]:
    """The tool whose deny rules are tried on each of its paths (a-read-deny-rule-does-not-stop-a-shell-write)."""
    words = checked_words(command)
    names = paths_in(words)
    if not changes_files(words):
        return [("Read", name) for name in names]
    if words[0] in ("cp", "mv") and names:
        *sources, target = names
        changed = [target, *(f"{target}/{Path(name).name}" for name in sources)]
        if words[0] == "mv" or any(re.match(r"-\w*[rRa]", word) or UNKNOWN in word for word in words):
            changed += sources  # a cp of a folder, or to an unknown place, is checked as a move
        return [("Read", name) for name in sources] + [("Edit", name) for name in changed]
    return [(tool, name) for name in names for tool in (("Edit", "Read") if words[0] == "sed" else ("Edit",))]


def _gravest(found: list[Judgement]) -> Judgement | None:
    return max(found, key=lambda judgement: judgement.sensitive, default=None)

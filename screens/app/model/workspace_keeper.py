"""The workspace that one run after another is played in. Copying blocks, so it is done in a thread."""

import asyncio
import threading

from simulator.common.errors import InputError
from simulator.scenario.scenario import Scenario
from simulator.session.fixture import project_of
from simulator.session.options import Options
from simulator.session.player import open_workspace
from simulator.workspace.workspace import Workspace


class WorkspaceKeeper:
    def __init__(self) -> None:
        self.workspace: Workspace | None = None
        self.files_copied: int | None = None  # while it copies
        self._lock, self._is_closing = threading.Lock(), False

    async def fresh(self, scenario: Scenario, options: Options) -> Workspace:
        """Raises InputError."""
        return await asyncio.to_thread(self._fresh, scenario, options)

    def close(self) -> None:
        """A copy that is under way is given up."""
        self._is_closing = True
        with self._lock:
            if self.workspace:
                self.workspace.close()

    def _fresh(self, scenario: Scenario, options: Options) -> Workspace:
        with self._lock:
            try:
                self._progress(0)
                project = project_of(scenario, options)
                if self.workspace and self.workspace.source == (project and project.resolve()):
                    self.workspace.reset(self._progress, options.allows_overlay)
                    return self.workspace
                old, self.workspace = self.workspace, open_workspace(scenario, options, self._progress)
                if old:
                    old.close()
                return self.workspace
            except OSError as error:
                raise InputError(error.strerror or str(error), error.filename) from None
            finally:
                self.files_copied = None

    def _progress(self, files: int) -> None:
        if self._is_closing:
            raise InputError("the session was closed")
        self.files_copied = files

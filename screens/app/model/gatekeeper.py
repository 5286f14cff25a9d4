"""Stands between a run and its hooks, until the person has agreed to them."""

from collections.abc import Awaitable, Callable, Sequence

from screens.app.model.inventory import Inventory, executes
from screens.app.model.trust import Consent, Trust, TrustQuestion
from screens.library import is_bundled
from simulator.session.fixture import Fixture
from simulator.trace.containment import LEVELS, Level
from simulator.trace.entries import Configured
from simulator.trace.hooks import Hook
from simulator.trace.secrets import Secrets


class Gatekeeper:
    def __init__(self, ask: Callable[[TrustQuestion], Awaitable[Consent]], warn: Callable[[str], None]) -> None:
        self._ask, self._warn = ask, warn
        self._trust: Trust | None = None
        self._inventory: Inventory | None = None
        self._is_bundled = False
        self._strictest: Level = "uncontained"  # of the answers met so far; one session has one level

    def guard(self, fixture: Fixture, after_a_save: bool) -> None:
        """For each new run."""
        file = fixture.scenario.file
        owner = str(fixture.workspace.source or (file.resolve() if file else fixture.scenario.name))
        if self._trust is None or self._trust.owner != owner:
            self._trust = Trust(owner, self._warn)
        self._trust.allows_edits |= after_a_save
        self._inventory = Inventory(fixture)
        self._is_bundled = _has_only_bundled_hooks(fixture)

    async def decide(
        self, configured: Configured, starting: Sequence[Hook], given: Level, secrets: Secrets
    ) -> Consent | None:
        """None if there is nothing to decide. `given` is the level that the command line asks for."""
        trust, inventory = self._trust, self._inventory
        assert trust and inventory
        if self._is_bundled and given in ("contained", "isolated"):
            return None
        if not (news := inventory.news(configured, starting)):
            return None
        agreed = [level for item in news if (level := trust.consent(item))]
        if len(agreed) == len(news):
            strictest = self._strictest = min(self._strictest, *agreed, key=LEVELS.index)
            if given == "contained":
                return strictest
            if LEVELS.index(given) <= LEVELS.index(strictest):
                return given
        items = inventory.everything(configured)
        unknown = [item for item in items if not trust.consent(item)]
        model_hooks = sum(not (hook.off or executes(hook)) for hook in configured.hooks)
        question = TrustQuestion(trust.owner, items, unknown, given, secrets.mask, model_hooks, trust.allows_edits)
        consent = await self._ask(question)
        if consent != "refuse":
            self._strictest = consent
            trust.grant(items, consent)
        return consent

    def forget(self) -> None:
        if self._trust:
            self._trust.forget()


def _has_only_bundled_hooks(fixture: Fixture) -> bool:
    """A bundled scenario may also be played against the person's own project, or with more settings."""
    places, source = fixture.places, fixture.workspace.source
    own = (fixture.scenario.file, *([source] if source else []), *places.flag_settings)
    has_other_plugins = len(places.plugin_dirs) > len(fixture.scenario.session.plugins)
    return fixture.scenario.is_standalone and all(path and is_bundled(path) for path in own) and not has_other_plugins

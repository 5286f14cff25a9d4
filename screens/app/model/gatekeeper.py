"""Stands between a run and its hooks, until the person has agreed to them."""

from collections.abc import Awaitable, Callable, Sequence

from screens.app.model.inventory import Inventory
from screens.app.model.trust import Consent, Trust, TrustQuestion
from simulator.errors import InputError
from simulator.session.stage import Stage
from simulator.trace.entries import Configured
from simulator.trace.hooks import Hook
from simulator.trace.secrets import Secrets


class Gatekeeper:
    def __init__(self, ask: Callable[[TrustQuestion], Awaitable[Consent]], warn: Callable[[str], None]) -> None:
        self._ask, self._warn = ask, warn
        self._trust: Trust | None = None
        self._inventory: Inventory | None = None

    def guard(self, stage: Stage, after_a_save: bool) -> None:
        """For each new run."""
        file = stage.scenario.file
        owner = str(stage.workspace.source or (file.resolve() if file else stage.scenario.name))
        if self._trust is None or self._trust.owner != owner:
            self._trust = Trust(owner)
        self._trust.allows_edits |= after_a_save
        self._inventory = Inventory(stage)

    async def decide(
        self, configured: Configured, starting: Sequence[Hook], is_isolated: bool, secrets: Secrets
    ) -> Consent:
        trust, inventory = self._trust, self._inventory
        assert trust and inventory
        consents = {trust.consent(item) for item in inventory.news(configured, starting)}
        if None not in consents:
            return "isolate" if "isolate" in consents else "run"
        items = inventory.everything(configured)
        unknown = [item for item in items if not trust.consent(item)]
        consent = await self._ask(TrustQuestion(trust.owner, items, unknown, is_isolated, secrets.mask))
        if consent != "refuse":
            self._remember(lambda: trust.grant(items, consent))
        return consent

    def forget(self) -> None:
        if self._trust:
            self._remember(self._trust.forget)

    def _remember(self, change: Callable[[], None]) -> None:
        try:
            change()
        except InputError as error:
            self._warn(f"The answer is not remembered: {error}")

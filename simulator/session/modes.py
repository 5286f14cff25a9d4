"""The permission mode: which a session starts in, and changing it."""

from simulator.session.model_switch import switched
from simulator.session.state import Session

_MODES = ("default", "acceptEdits", "plan", "auto", "dontAsk", "bypassPermissions")


def starting_mode(session: Session) -> str:
    """Where none is named, an interactive session starts in auto mode (starts-in-auto-mode)."""
    named = session.options.permission_mode or session.fixture.scenario.session.permission_mode
    settings = session.configuration.settings
    mode = named or settings.get("permissions", "defaultMode")
    if not named and mode in ("auto", "bypassPermissions"):  # a-project-cannot-choose-a-trusting-mode
        mode = settings.only("user", "flag", "managed").get("permissions", "defaultMode")
    mode = mode or ("auto" if session.interactive else "default")
    if session.is_set("CLAUDE_CODE_SUBPROCESS_ENV_SCRUB"):  # what-the-scrub-takes
        mode = "default"
    session.process.bypass_available = mode == "bypassPermissions"
    return mode if _is_available(session, mode) else "default"


def set_mode(session: Session, mode: str, is_scripted: bool = False) -> None:
    mode = "default" if mode == "manual" else mode
    if not _is_available(session, mode):
        is_slip = is_scripted and mode == "bypassPermissions" and not _bars_bypass(session)
        advice = " Only one that starts in it can." if is_slip else ""
        session.warn(f"This session cannot switch to {mode} mode.{advice}", spoils_test=is_slip)
        return
    if mode == "plan" and session.process.mode != "plan":
        session.process.mode_before_plan = session.process.mode
    session.process.mode = mode
    session.report_status()


async def follow_mode(session: Session) -> None:
    """Before a request: opusplan changes its model with the mode (enter-plan-mode-switches-opusplan)."""
    model = session.host.resolve_model(session.process.model_setting, planning=session.process.mode == "plan")
    if model != session.process.model:
        await switched(session, model, None, "auto")


def _is_available(session: Session, mode: str) -> bool:
    if mode == "bypassPermissions":
        return session.process.bypass_available and not _bars_bypass(session)
    return session.policy(session.main).has_auto_mode if mode == "auto" else mode in _MODES


def _bars_bypass(session: Session) -> bool:
    return bool(session.configuration.settings.get("permissions", "disableBypassPermissionsMode") == "disable")

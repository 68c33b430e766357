"""How far a slow reading has got."""

from collections.abc import Callable
from contextvars import ContextVar

from summaries.core import limits
from summaries.core.errors import InputError

_PACE_SECONDS = 60  # of work, after which its pace is known

listener: ContextVar[Callable[[str], object]] = ContextVar("listener", default=lambda stage: None)


def report(stage: str) -> None:
    listener.get()(stage)


def check_pace(done: float, total: float, seconds: float, unit: str) -> None:
    """Refuse early what would only be stopped at the time limit."""
    if seconds >= _PACE_SECONDS and total > (fitting := done * limits.MAX_READ_SECONDS / seconds):
        raise InputError(
            f"This file has {total:,.0f} {unit}. This machine can read about {fitting:,.0f} within the "
            f"limit of {limits.MAX_READ_SECONDS // 60} minutes. Split it into smaller files."
        )

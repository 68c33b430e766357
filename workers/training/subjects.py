"""Finds a subject's trainer, and checks what the user asks of it."""

import json
import math
from collections.abc import Sequence
from importlib import import_module
from types import ModuleType
from typing import Any

from summaries.core.errors import InputError
from summaries.core.trained import SUBJECTS

DEFAULT_MINUTES = 18.0  # the current step may overrun, so this keeps a run within 20


def trainer_of(subject: str) -> ModuleType:
    """The trainer's module. It has `train(data)` and DEFAULTS, and may have PARTS and `prepare(example)`."""
    if subject not in SUBJECTS:
        raise InputError(f"{subject!r} cannot be trained. Choose from: {', '.join(sorted(SUBJECTS))}.")
    return import_module(f"workers.training.trainers.{subject.replace('-', '_')}")


def checked_parts(subject: str, parts: Sequence[str]) -> frozenset[str]:
    known = getattr(trainer_of(subject), "PARTS", ())
    if unknown := set(parts) - set(known):
        raise InputError(f"{subject} has no part {min(unknown)!r}. Its parts: {', '.join(known) or 'none'}.")
    return frozenset(parts)


def checked_settings(subject: str, assignments: Sequence[str]) -> dict[str, Any]:
    defaults = trainer_of(subject).DEFAULTS
    settings = {}
    for key, _, text in (assignment.partition("=") for assignment in assignments):
        if key not in defaults:
            listed = ", ".join(f"{name}={json.dumps(value)}" for name, value in defaults.items())
            raise InputError(f"{subject} has no setting {key!r}. Its settings: {listed}.")
        try:
            settings[key] = text if isinstance(defaults[key], str) else json.loads(text)
        except ValueError:
            settings[key] = None
        if wanted := _fault(settings[key], defaults[key]):
            raise InputError(f"{key} must be {wanted}, such as {json.dumps(defaults[key])}, not {text!r}.")
    return settings


def _fault(value: Any, default: Any) -> str:
    if type(default) is float:
        return "" if type(value) in (int, float) and 0 <= value < math.inf else "a number from 0 up"
    if type(default) is int:
        least = min(default, 1)
        return "" if type(value) is int and value >= least else f"a whole number from {least} up"
    if type(default) in (list, tuple):
        is_sound = type(value) is list and value and not any(_fault(item, default[0]) for item in value)
        return "" if is_sound else "a list"
    return "" if type(value) is type(default) else "true or false"

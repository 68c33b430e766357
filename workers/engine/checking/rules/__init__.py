"""Faults that need no model to find. A rule yields one plain sentence for each."""

from workers.engine.checking.alignment import Alignment
from workers.engine.checking.rules import existence, names, negation, numbers, quotations, spelling, splices

RULES = (numbers, names, quotations, negation, existence, splices, spelling)


def faults_of(alignment: Alignment) -> tuple[str, ...]:
    return tuple(dict.fromkeys(fault for rule in RULES for fault in rule.faults(alignment)))

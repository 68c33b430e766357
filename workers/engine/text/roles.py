"""Roles that any format's blocks may have."""

from workers.engine.text.draft import DraftBlock


def assign_roles(blocks: list[DraftBlock]) -> list[str]:
    return []

"""Addresses that a form or link names as its way back."""

from urllib.parse import parse_qs, urlsplit

from django.utils.http import url_has_allowed_host_and_scheme


def own_address(given: str) -> str:
    """Empty unless it is on this site."""
    is_ours = given.startswith("/") and given.isprintable() and url_has_allowed_host_and_scheme(given, None)
    return given if is_ours else ""


def without_columns(address: str, row_id: object) -> tuple[str, list[str]]:
    """A comparison's path, and the keys of its columns that are not of this summary or version."""
    parts = urlsplit(address)
    return parts.path, [key for key in parse_qs(parts.query).get("show", []) if str(row_id) not in key]

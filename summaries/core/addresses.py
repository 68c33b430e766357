"""Links that users give, and the addresses that a worker may fetch them from."""

import re
from collections.abc import Sequence
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address
from urllib.parse import urlsplit

from summaries.core import limits
from summaries.core.errors import InputError

Networks = Sequence[IPv4Network | IPv6Network]

LINKS_ARE_OFF = "This site does not fetch links. Save the page, and upload the file."
_NAT64 = IPv6Network("64:ff9b::/96")
# Only what RFC 3986 allows, as a browser copies it: in some scripts, no space ends an address.
_ONE_LINK = re.compile(
    r"(?:https?://(?:[\w.-]+|\[[\da-f:.]+\])|www(?:\.[\w-]+){2,})(?::\d+)?"
    r"(?:[/?#](?:(?![,;](?:https?://|www\.))[\w.~:/?#\[\]@!$&'()*+,;=%-])*)?",
    re.ASCII | re.IGNORECASE,
)


def is_one_link(pasted: str) -> bool:
    """Whether it is plainly one address. In doubt it is text, since a link is sent to another machine."""
    return bool(_ONE_LINK.fullmatch(pasted))


def checked_link(given: str) -> str:
    """As typed into a browser: with no scheme, it is https."""
    url = given.strip()
    if len(url) > limits.MAX_LINK_CHARACTERS:
        raise InputError(f"The link is longer than the limit of {limits.MAX_LINK_CHARACTERS:,} characters.")
    url = url if re.match(r"[a-zA-Z][\w+-]*:(?!\d+(?:/|$))", url) else f"https://{url}"
    try:
        parts = urlsplit(url)
        is_whole = (
            parts.hostname and parts.port != 0 and not re.search(r"\s", parts.netloc) and url.isprintable()
        )
    except ValueError:
        is_whole = False
    if not is_whole or parts.scheme not in ("http", "https"):
        raise InputError("The link must be a web address, such as https://example.org/report.pdf.")
    if parts.username is not None:
        raise InputError(
            "A link with a name or a password in it is not fetched. Save the page, and upload the file."
        )
    return url


def is_allowed(address: str, listed: Networks) -> bool:
    """Whether it is public, or in one of the networks that the operator lists."""
    ip = ip_address(address)
    if isinstance(ip, IPv6Address):  # several ranges of IPv6 lead to an IPv4 address
        ip = ip.ipv4_mapped or ip.sixtofour or (IPv4Address(int(ip) & 0xFFFFFFFF) if ip in _NAT64 else ip)
    is_special = ip.is_multicast or ip.is_reserved or getattr(ip, "is_site_local", False)
    return any(ip in network for network in listed) or (ip.is_global and not is_special)

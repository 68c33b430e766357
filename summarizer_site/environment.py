"""Settings read from environment variables. A wrong one ends the program with a line that names it."""

import os
import re
import sys
from ipaddress import ip_address, ip_network

from summaries.core.addresses import Networks

_ADDRESS = re.compile(r"(https?)://([a-z0-9][a-z0-9.-]*|\[[0-9a-f:]+\])(:\d{1,5})?/?")
_USUAL_PORTS = {"http": ":80", "https": ":443"}


def public_url() -> str:
    """SUMMARIZER_URL in the form of an Origin header. Empty if the site is for this machine only."""
    if not (given := os.environ.get("SUMMARIZER_URL", "").strip().lower()):
        return ""
    if not (found := _ADDRESS.fullmatch(given)):
        sys.exit("SUMMARIZER_URL must look like https://host or https://host:port, with no path.")
    return given.rstrip("/").removesuffix(_USUAL_PORTS[found[1]])


def trusted_proxy(default: str) -> str:
    given = os.environ.get("SUMMARIZER_PROXY") or default
    try:
        return given if given in ("", "*") else str(ip_address(given))
    except ValueError:
        sys.exit("SUMMARIZER_PROXY must be one IP address, or * for any.")


def positive_number(name: str, default: int) -> int:
    given = os.environ.get(name) or str(default)
    if not (given.isdecimal() and int(given) > 0):
        sys.exit(f"{name} must be a whole number above 0.")
    return int(given)


def links_are_on() -> bool:
    given = (os.environ.get("SUMMARIZER_LINKS") or "on").strip().lower()
    if given not in ("on", "off"):
        sys.exit("SUMMARIZER_LINKS must be on or off.")
    return given == "on"


def link_networks() -> Networks:
    try:
        listed = os.environ.get("SUMMARIZER_LINK_NETWORKS", "").replace(",", " ").split()
        return [ip_network(one, strict=False) for one in listed]
    except ValueError:
        sys.exit("SUMMARIZER_LINK_NETWORKS must list addresses or networks, such as 10.1.2.3,192.168.0.0/16.")

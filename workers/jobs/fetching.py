"""Fetches a link, within limits, and never from the networks behind the site."""

import asyncio
import re
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import IO

import httpx2

from summaries.core import limits
from summaries.core.addresses import Networks, checked_link, is_allowed
from summaries.core.errors import InputError
from summaries.core.formats import format_for
from summaries.core.words import count_words
from workers.jobs.link_names import name_for
from workers.readers.decoding import decode_bytes
from workers.readers.html_blocks import parse_html
from workers.readers.signatures import signed_ending

_TICK_SECONDS = 0.2
_STALL_SECONDS = 20
_HEADERS = {"User-Agent": "Summarizer", "Accept-Encoding": "gzip"}
_LONGEST_PAUSE_SECONDS = 10  # a later refresh renews a page, or logs its reader out
_OPENING_BYTES = 64 * 1024
_REFRESH = re.compile(
    r"""\s*(\d{1,9})[\d.]*[\s;,]+(?:url\s*=\s*)?(?:"([^"]*)|'([^']*)|(.*))""", re.IGNORECASE
)
_MOST_WORDS_OF_SIGNPOST = 40


def fetch(url: str, file: IO[bytes], listed: Networks, tick: Callable[[], None]) -> str:
    """Writes what the link leads to, and returns a name for it. `tick` may raise to abandon the work."""
    loop = asyncio.new_event_loop()
    task = loop.create_task(asyncio.wait_for(_follow(url, file, listed), limits.MAX_LINK_SECONDS))
    try:
        while not task.done():
            loop.run_until_complete(asyncio.wait([task], timeout=_TICK_SECONDS))
            tick()  # outside the loop, where Django allows queries
        return task.result()
    except (TimeoutError, httpx2.TimeoutException) as error:
        raise InputError(
            f"The site stopped answering, or took over the limit of {limits.MAX_LINK_SECONDS} seconds."
        ) from error
    except (httpx2.HTTPError, httpx2.InvalidURL) as error:
        raise InputError(
            f"The link could not be fetched: {str(error)[:200] or 'the connection failed'}."
        ) from error
    finally:
        task.cancel()
        loop.run_until_complete(asyncio.wait([task]))
        loop.run_until_complete(loop.shutdown_asyncgens())
        loop.close()


def resolve(host: str) -> list[str]:
    return list(
        dict.fromkeys(str(found[4][0]) for found in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM))
    )


async def _follow(link: str, file: IO[bytes], listed: Networks) -> str:
    url, cookies = httpx2.URL(link), httpx2.Cookies()
    onward: httpx2.URL | None
    for _ in range(limits.MAX_LINK_REDIRECTS + 1):
        # A proxy from the environment would do its own look-up. A connection is never shared by two hosts.
        async with httpx2.AsyncHTTPTransport() as transport:
            request = httpx2.Request("GET", url, headers=_HEADERS, cookies=cookies)
            response = await _send(transport, request, await _addresses(url, listed))
            response.request = request
            if response.has_redirect_location:
                onward = url.join(response.headers["location"])
            else:
                await _save(response, file)
                file.seek(0)
                name = name_for(url, response.headers, opening := file.read(_OPENING_BYTES))
                is_page = format_for(name).name == "web_page"
                is_whole = len(opening) < _OPENING_BYTES
                onward = _refreshed(url, response, opening) if is_page and is_whole else None
                if onward is None:
                    _recode(file, response)
                    return name
            cookies.extract_cookies(response)
            url = httpx2.URL(checked_link(str(onward)))
    raise InputError(f"The link redirects more than the limit of {limits.MAX_LINK_REDIRECTS} times.")


async def _addresses(url: httpx2.URL, listed: Networks) -> list[str]:
    try:
        addresses = await asyncio.to_thread(resolve, url.raw_host.decode())
    except (OSError, UnicodeError) as error:
        raise InputError(f"The host {url.host} could not be found.") from error
    if not all(is_allowed(address, listed) for address in addresses):
        raise InputError(
            f"The link leads to {url.host}, which is on this machine or a private network. "
            "It is fetched only if the operator lists it in SUMMARIZER_LINK_NETWORKS."
        )
    return addresses


async def _send(
    transport: httpx2.AsyncHTTPTransport, request: httpx2.Request, addresses: list[str]
) -> httpx2.Response:
    """To an address that was checked. A second look-up of the name could give another."""
    extensions = {
        "sni_hostname": request.url.raw_host.decode(),
        "timeout": httpx2.Timeout(_STALL_SECONDS).as_dict(),
    }
    pinned = httpx2.Request(
        "GET", request.url.copy_with(host=addresses[0]), headers=request.headers, extensions=extensions
    )
    try:
        return await transport.handle_async_request(pinned)
    except (httpx2.ConnectError, httpx2.ConnectTimeout):
        if not addresses[1:]:
            raise
    return await _send(transport, request, addresses[1:])


async def _save(response: httpx2.Response, file: IO[bytes]) -> None:
    if response.status_code != httpx2.codes.OK:
        reason = httpx2.codes.get_reason_phrase(response.status_code)
        remedy = " If it needs a login, save the page and upload the file." * (
            response.status_code in (401, 403)
        )
        raise InputError(f"The site answered {response.status_code} {reason}.{remedy}")
    most, stated = limits.MAX_FILE_BYTES, response.headers.get("content-length", "")
    too_large = InputError(f"The link leads to a file larger than the limit of {most // 2**20} MB.")
    if stated.isdecimal() and int(stated) > most:
        raise too_large
    file.seek(0)
    file.truncate()  # it may hold the page that led here
    async for chunk in response.aiter_bytes():
        if file.tell() + len(chunk) > most:
            raise too_large
        file.write(chunk)


def _refreshed(url: httpx2.URL, response: httpx2.Response, page: bytes) -> httpx2.URL | None:
    """Where a page leads that is only a signpost. One with text of its own is what was asked for."""
    try:
        root = parse_html(decode_bytes(page, response.charset_encoding))
    except InputError:  # the reader will say so
        return None
    shown = "//text()[not(parent::script or parent::style or parent::title)]"
    if count_words(" ".join(root.xpath(shown))) > _MOST_WORDS_OF_SIGNPOST:
        return None
    has_text = any(text.strip() for text in root.xpath(f"{shown}[not(ancestor::noscript)]"))
    orders = [
        meta.get("content", "")
        for meta in root.iter("meta")
        # The shortest notice may send those without scripts to a page that asks for them.
        if meta.get("http-equiv", "").lower() == "refresh"
        and not (has_text and meta.xpath("ancestor::noscript"))
    ]
    for order in filter(None, map(_REFRESH.match, [response.headers.get("refresh", ""), *orders])):
        target = (order[2] or order[3] or order[4] or "").strip()
        if target and int(order[1]) <= _LONGEST_PAUSE_SECONDS:
            with suppress(InputError, httpx2.InvalidURL, ValueError):  # not a web address
                onward = url.join(next(iter(root.xpath("//base/@href")), "")).join(target)
                checked_link(str(onward))
                return None if onward.copy_with(fragment=None) == url.copy_with(fragment=None) else onward
    return None


def _recode(file: IO[bytes], response: httpx2.Response) -> None:
    """Text whose encoding only the header tells is rewritten as UTF-8, as a browser saves it."""
    file.seek(0)
    content, stated = file.read(), response.charset_encoding
    if stated and response.headers["content-type"].startswith("text/") and not signed_ending(content):
        with suppress(InputError):  # the reader will say so
            if (text := decode_bytes(content, stated)) != decode_bytes(content):
                file.seek(0)
                file.truncate(file.write(text.encode("utf-8-sig")))

"""Gets a calendar's bytes from its file or address, within limits of size, time and redirects."""

import asyncio
import time
from base64 import b64encode
from functools import partial
from pathlib import Path
from urllib.parse import SplitResult, quote, unquote, urljoin, urlsplit

from memory.embedders.embedder import abandonable
from memory.errors import PatternError

# Twenty years of a busy work calendar, with every invitation's boilerplate, is about half of it.
MAX_BYTES = 50_000_000
# Outlook builds a feed on request, which can take a good part of a minute.
MAX_SECONDS = 45.0
MAX_REDIRECTS = 5

_CHUNK = 1 << 16
_MOVED = (301, 302, 303, 307, 308)
_TOO_LARGE = f"it is larger than {MAX_BYTES // 10**6} MB"
_TOO_SLOW = "it took too long to answer"


class Unreadable(PatternError):
    """Why a calendar can't be had. It never holds the address, or any word from the server."""


async def fetch(source: str) -> bytes:
    work = partial(_from_file, Path(source)) if source.startswith("/") else partial(_get, source)
    try:
        return await asyncio.wait_for(abandonable(work), MAX_SECONDS)
    except TimeoutError:
        raise Unreadable(_TOO_SLOW) from None


def _from_file(path: Path) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise Unreadable("it isn't an ordinary file")
        with path.open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or "not a path"
        raise Unreadable(f"its file can't be opened: {cause.lower()}") from None
    if len(raw) > MAX_BYTES:
        raise Unreadable(_TOO_LARGE)
    return raw


def _get(address: str) -> bytes:
    import ssl
    from http.client import HTTPException
    from urllib.error import URLError

    try:
        return _follow(urlsplit(address), time.monotonic() + MAX_SECONDS)
    except (OSError, HTTPException, ValueError) as error:
        cause = error.reason if isinstance(error, URLError) else error
        if isinstance(cause, ssl.SSLCertVerificationError):
            raise Unreadable("its server's certificate isn't trusted") from None
        is_slow = isinstance(cause, TimeoutError)
        raise Unreadable(_TOO_SLOW if is_slow else "its server can't be reached") from None


def _follow(first: SplitResult, deadline: float) -> bytes:
    from urllib import request

    # With no handlers for errors or redirects, every answer comes back here.
    opener = request.OpenerDirector()
    for handler in (request.ProxyHandler(), request.HTTPHandler(), request.HTTPSHandler()):
        opener.add_handler(handler)
    here = first
    for _ in range(MAX_REDIRECTS + 1):
        headers = {"User-Agent": "Pattern", "Accept": "text/calendar, */*"}
        if first.username and here.hostname == first.hostname:
            login = unquote(f"{first.username}:{first.password or ''}")
            headers["Authorization"] = f"Basic {b64encode(login.encode()).decode()}"
        bare = here._replace(netloc=here.netloc.rpartition("@")[2]).geturl()
        asking = request.Request(quote(bare, safe="%/:=&?~#+!$,;'@()*[]"), headers=headers)
        with opener.open(asking, timeout=max(deadline - time.monotonic(), 0.01)) as answer:
            if answer.status in _MOVED:
                there = urlsplit(urljoin(bare, answer.headers.get("Location", "")))
                if not may_follow(first, here, there):
                    raise Unreadable("its address leads to another site, such as a sign-in page")
                here = there
                continue
            if answer.status != 200:
                raise Unreadable(_refusal(answer.status))
            body = bytearray()
            while chunk := answer.read1(_CHUNK):
                body += chunk
                if len(body) > MAX_BYTES:
                    raise Unreadable(_TOO_LARGE)
                if time.monotonic() > deadline:
                    raise Unreadable(_TOO_SLOW)
            return bytes(body)
    raise Unreadable("its address redirects too many times")


def may_follow(first: SplitResult, here: SplitResult, there: SplitResult) -> bool:
    """Only within the site that the person named, and never from https down to http."""
    if there.scheme not in (here.scheme, "https") or there.port not in (first.port, None):
        return False
    named, host = first.hostname or "", there.hostname or ""
    if host == named:
        return there.port == first.port or there.scheme == "https"
    # iCloud moves a feed between its numbered hosts. The parent of "a.co.uk" is no site.
    parent = named.partition(".")[2]
    is_a_site = "." in parent and len(parent.partition(".")[0]) > 3 and parent[-1].isalpha()
    is_kin = host.endswith(f".{named}") or (is_a_site and f".{host}".endswith(f".{parent}"))
    return is_kin and there.scheme == "https"


def _refusal(status: int) -> str:
    if status in (401, 403):
        return f"its server refuses the address ({status}); use the calendar's secret ICS address"
    if status in (404, 410):
        return f"its server has nothing at that address ({status}); the link may have been reset"
    return f"its server answered with error {status}"

"""Stops reading from a server that goes on for ever, before its answer fills the memory."""

from collections.abc import AsyncIterator

import httpx2

# A model's longest reply, streamed a token at a time, is under 1 MB. A tool may send a picture.
MAX_ANSWER_BYTES = 16_000_000


class Oversize(Exception):
    """The answer is over `MAX_ANSWER_BYTES`."""


def is_behind(error: BaseException | None) -> bool:
    """Each library on the way wraps it in an error of its own."""
    return error is not None and (isinstance(error, Oversize) or is_behind(error.__cause__))


async def bound(response: httpx2.Response) -> None:
    """For an HTTP client's "response" hooks."""
    if isinstance(response.stream, httpx2.AsyncByteStream):
        response.stream = _Bounded(response.stream)


class _Bounded(httpx2.AsyncByteStream):
    def __init__(self, stream: httpx2.AsyncByteStream) -> None:
        self._stream = stream

    async def __aiter__(self) -> AsyncIterator[bytes]:
        size = 0
        async for chunk in self._stream:
            if (size := size + len(chunk)) > MAX_ANSWER_BYTES:
                raise Oversize
            yield chunk

    async def aclose(self) -> None:
        await self._stream.aclose()

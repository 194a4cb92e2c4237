"""Sends a stream of requests over a blocking channel, for the reason that `client.uploads` gives."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from typing import Any


async def finished_call(start: Callable[[Iterator[bytes]], Any], requests: AsyncIterator[bytes]) -> Any:
    """If `requests` raises, the call is cancelled: a stream that breaks must not look whole to the service."""
    loop, waiting, ended = asyncio.get_running_loop(), asyncio.Queue[bytes | None](1), asyncio.Event()

    async def feed() -> None:
        try:
            async for each in requests:
                await waiting.put(each)
        except Exception:
            call.cancel()
            raise
        await waiting.put(None)

    call = start(iter(lambda: asyncio.run_coroutine_threadsafe(waiting.get(), loop).result(), None))
    call.add_done_callback(lambda _: loop.call_soon_threadsafe(ended.set))
    feeding = asyncio.create_task(feed())
    try:
        await ended.wait()
    finally:
        call.cancel()
        feeding.cancel()
        # gRPC's thread may be waiting for the next request.
        if waiting.empty():
            waiting.put_nowait(None)
        (failure,) = await asyncio.gather(feeding, return_exceptions=True)
    if isinstance(failure, Exception):
        raise failure
    return call

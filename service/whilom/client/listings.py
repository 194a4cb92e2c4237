"""What a paged read returns: an iterator of items, which asks for each page when it is needed."""

from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from typing import Generic, Self, TypeVar

from whilom.client.calls import Page, PagedResponse

T = TypeVar("T")
R = TypeVar("R", bound=PagedResponse)


class _Pages(Generic[R]):
    _response: R | None = None

    @property
    def response(self) -> R:
        """The latest page's reply, with its `revision`, and its `backlog` and `hint` if it has them."""
        if self._response is None:
            raise RuntimeError("no page has been read yet; iterate first")
        return self._response

    def _tokens(self) -> Iterator[str]:
        yield ""
        while token := self.response.next_page_token:
            yield token


class Listing(_Pages[R], Generic[T, R]):
    def __init__(self, fetch: Callable[[str], Page[T, R]]) -> None:
        self._items = self._follow(fetch)

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> T:
        return next(self._items)

    def _follow(self, fetch: Callable[[str], Page[T, R]]) -> Iterator[T]:
        for token in self._tokens():
            page = fetch(token)
            self._response = page.response
            yield from page.items


class AsyncListing(_Pages[R], Generic[T, R]):
    def __init__(self, fetch: Callable[[str], Awaitable[Page[T, R]]]) -> None:
        self._items = self._follow(fetch)

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> T:
        return await anext(self._items)

    async def _follow(self, fetch: Callable[[str], Awaitable[Page[T, R]]]) -> AsyncIterator[T]:
        for token in self._tokens():
            page = await fetch(token)
            self._response = page.response
            for item in page.items:
                yield item

"""What is kept of an erased id, so that its source is not stored again."""

import hmac
from collections.abc import Iterable, Sequence

from whilom.domain.identifiers import digest, is_digest
from whilom.domain.spaces import Space
from whilom.graph import sources
from whilom.graph.database import Transaction


class Tombstones:
    """An id that was made from content could confirm a guess of that content, so its tombstone takes a secret.

    A caller's own id takes none, and so its tombstone holds in every instance.
    """

    def __init__(self, secrets: Sequence[str]) -> None:
        """The first makes new tombstones, and all recognise old ones."""
        self._secrets = [secret.encode() for secret in secrets if secret]

    def of(self, id_: str) -> str:
        return self.possible(id_)[0]

    def possible(self, id_: str) -> list[str]:
        if not is_digest(id_):
            return [digest(id_)]
        return [digest(hmac.digest(secret, id_.encode(), "sha256").hex()) for secret in self._secrets]

    def erased(self, tx: Transaction, space: Space, ids: Iterable[str]) -> set[str]:
        by_tombstone = {tombstone: id_ for id_ in ids for tombstone in self.possible(id_)}
        return {by_tombstone[each] for each in sources.tombstones_among(tx, space, by_tombstone)}

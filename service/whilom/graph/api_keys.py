"""API keys, of which only hashes are stored."""

from dataclasses import asdict

from pydantic import TypeAdapter

from whilom.domain.access import ApiKey, Grant, Share
from whilom.domain.moments import now
from whilom.graph.cypher import load_queries
from whilom.graph.database import Row, Transaction
from whilom.graph.encoding import to_datetime

_QUERIES = load_queries("api_keys")
_GRANTS = TypeAdapter(tuple[Grant, ...])


def create(tx: Transaction, key: ApiKey) -> None:
    plain = {name: getattr(key, name) for name in ("id", "name", "hash", "created", "creator", "expires")}
    tx.run(_QUERIES["create"], key={**plain, **asdict(key.share), "grants": _GRANTS.dump_json(key.grants).decode()})


def find(tx: Transaction, id_: str) -> ApiKey | None:
    return next(map(_to_key, tx.run(_QUERIES["find"], id=id_)), None)


def list_keys(tx: Transaction, after: str, limit: int) -> list[ApiKey]:
    return [_to_key(row) for row in tx.run(_QUERIES["list"], after=after, limit=limit)]


def revoke(tx: Transaction, id_: str, revoker: str) -> ApiKey | None:
    return next(map(_to_key, tx.run(_QUERIES["revoke"], id=id_, revoker=revoker, now=now())), None)


def _to_key(row: Row) -> ApiKey:
    key = row["key"]
    return ApiKey(
        id=key["id"],
        name=key["name"],
        hash=key["hash"],
        grants=_GRANTS.validate_json(key["grants"]),
        share=Share(key["calls_per_second"], key["queue_quota"]),
        created=to_datetime(key["created"]),
        creator=key["creator"],
        expires=to_datetime(key["expires"]) if "expires" in key else None,
        revoked=to_datetime(key["revoked"]) if "revoked" in key else None,
        revoker=key.get("revoker", ""),
    )

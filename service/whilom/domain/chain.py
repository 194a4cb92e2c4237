"""A revision's inputs, and the chain of hashes over them. These are also the lines of an exported file.

Each input is committed to with a salt that is stored beside it. Erasing the input erases the salt, and the
commitment that stays in the chain then tells nothing of what it was.
"""

import hashlib
import json
import secrets
from bisect import bisect_right
from collections.abc import Iterable
from collections.abc import Set as AbstractSet
from datetime import UTC, datetime
from itertools import starmap
from operator import itemgetter
from typing import ClassVar

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field

from whilom.domain.claims import Claim
from whilom.domain.episodes import Episode, Passage
from whilom.domain.errors import quoted
from whilom.domain.ontology import Ontology


def sha256(content: object) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True, separators=(",", ":")).encode()).hexdigest()


def new_salt() -> str:
    return secrets.token_hex(16)


def salted(ids: Iterable[str]) -> dict[str, str]:
    return {id_: new_salt() for id_ in sorted(ids)}


def without_concerns(claim: Claim, ids: AbstractSet[str]) -> Claim:
    """An id can confirm a guess of its source's content. Leaving it out does not change the claim's commitment."""
    kept = {id_: salt for id_, salt in claim.concerns.items() if id_ not in ids}
    erased = [sha256([salt, id_]) for id_, salt in claim.concerns.items() if id_ in ids]
    return claim.model_copy(
        update={"concerns": kept, "erased_concerns": tuple(sorted([*claim.erased_concerns, *erased]))}
    )


class Entry(BaseModel):
    """Fields at their defaults are left out of every hash, so that adding a field changes no old one."""

    model_config = ConfigDict(frozen=True, extra="forbid")
    _uncommitted: ClassVar[set[str]] = set()

    def digest_of_fields(self) -> str:
        return sha256(self.model_dump(mode="json", exclude_defaults=True, exclude=self._uncommitted))


class Input(Entry):
    salt: str

    @property
    def commitment(self) -> str:
        return self.digest_of_fields()

    def describe(self) -> str:
        return "the ontology"


class ClaimEntry(Input):
    claim: Claim
    digest: str = ""
    """Of what the caller sent, if it was asserted."""
    passage: str = ""

    @property
    def commitment(self) -> str:
        if not self.claim.concerns:
            return self.digest_of_fields()
        return self.model_copy(update={"claim": without_concerns(self.claim, self.claim.concerns.keys())}).commitment

    def describe(self) -> str:
        return f"the claim {quoted(self.claim.id)}"


class EpisodeEntry(Input):
    _uncommitted: ClassVar[set[str]] = {"unread"}

    episode: Episode
    digest: str
    sequence: int
    spans: tuple[tuple[str, int, int], ...]
    """The id, offset and length of each passage."""
    unread: tuple[str, ...] = ()
    """The passages that no extractor has read yet."""

    def describe(self) -> str:
        return f"the episode {quoted(self.episode.id)}"

    def passages(self) -> list[Passage]:
        episode = self.episode
        source, text, sections = episode.without_text(), episode.whole_text, ((0, ""), *episode.sections)

        def passage(id_: str, offset: int, length: int) -> Passage:
            _, section = sections[bisect_right(sections, offset, key=itemgetter(0)) - 1]
            return Passage(id_, source, text[offset : offset + length], offset, section, offset > len(episode.text))

        return list(starmap(passage, self.spans))


class OntologyEntry(Input):
    ontology: Ontology


class SpaceSettings(Entry):
    zone: str = "UTC"
    retention_days: int = Field(0, ge=0)
    legal_hold: bool = False
    monthly_tokens: int = Field(0, ge=0)
    batch_backfills: bool = False
    redact_secrets: bool = False
    frozen: bool = False
    consolidate: bool = False
    fade_days: int = Field(0, ge=0)
    mappings: dict[str, str] = {}
    """By name, as their users wrote them."""


class RevisionEntry(Entry):
    _uncommitted: ClassVar[set[str]] = {"reason", "reason_salt", "time", "hash"}

    revision: int
    action: str
    actor: str = ""
    principal: str = ""
    reason: str = ""
    reason_salt: str = ""
    reason_commitment: str = ""
    """A reason may quote what is later erased, so it can be erased too."""
    added: tuple[str, ...] = ()
    closed: tuple[str, ...] = ()
    erased: tuple[str, ...] = ()
    """These three hold the commitments of inputs."""
    erased_concerns: tuple[str, ...] = ()
    tombstones: tuple[str, ...] = ()
    settings: SpaceSettings | None = None
    time: AwareDatetime | None = None
    hash: str = ""


def link(previous_hash: str, inputs_digest: str, time: datetime) -> str:
    return sha256([previous_hash, inputs_digest, time.astimezone(UTC).isoformat(timespec="microseconds")])

"""Checks requests against the limits, and reads them into plain types."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from whilom.agent.reach import Visit
from whilom.domain.claims import Value
from whilom.domain.errors import invalid, quoted
from whilom.domain.filters import Filter
from whilom.domain.identifiers import is_digest, normal_label
from whilom.domain.inputs import ClaimInput, EpisodeInput
from whilom.domain.limits import Limits
from whilom.domain.ontology import Ontology
from whilom.domain.procedures import plain_name
from whilom.ledger.assertion import to_mention
from whilom.ledger.batch import Batch
from whilom.ledger.correction import Correction
from whilom.ledger.retraction import Sources
from whilom.ledger.writer import Request
from whilom.recall.exact import Subject
from whilom.recall.scopes import Scope
from whilom.recall.views import Bounds
from whilom.server.calls import caller
from whilom.server.sizes import require_sizes
from whilom.v1 import changes_pb2, knowledge_pb2, reads_pb2
from whilom.wire.inputs import SOURCE_KINDS, claim_input, episode_input, ontology_input


class Requests:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits

    def name(self, text: str, field: str) -> str:
        if not text.strip():
            raise invalid(f"the request names no {field}; set `{field}`")
        self._names(field, [text])
        return text

    def space(self, text: str) -> str:
        if not text.isprintable() or text != text.strip():
            raise invalid("a space's name may have no control characters, and no spaces at its ends; remove them")
        return self.name(text, "space")

    def plain_name(self, text: str, field: str) -> str:
        """Of a block, rule, procedure or step."""
        try:
            return plain_name(self.name(text, field))
        except ValueError as error:
            raise invalid(str(error)) from None

    def write(self, request: Any, space: str = "") -> Request:
        """Of any request that has a `space` and a `change`."""
        change, request_id = request.change, getattr(request, "request_id", "")
        content = hashlib.sha256(request.SerializeToString(deterministic=True)).hexdigest() if request_id else ""
        expected = change.expected_revision if change.HasField("expected_revision") else None
        space = self.space(space or request.space)
        return Request(space, request_id, content, change.actor, change.reason, expected, change.dry_run, caller.get())

    def upload(self, pieces: Iterable[bytes]) -> Iterator[bytes]:
        size = 0
        for piece in pieces:
            self._limits.require("max_upload_bytes", size := size + len(piece), "the file")
            yield piece

    def sources(self, message: changes_pb2.Sources) -> Sources:
        self._limits.require("max_claims", len(message.ids) + len(message.threads), "the number of sources")
        return Sources(
            [each.strip() for each in message.ids],
            [each.strip() for each in message.threads],
            frozenset(each.strip() for each in message.except_ids),
        )

    def correction(self, request: changes_pb2.CorrectFactRequest) -> Correction:
        self._limits.require("max_claim_bytes", request.ByteSize(), "the correction")
        # A claim needs a role, so one stands in while the rest is checked as a claim's would be.
        filler = knowledge_pb2.Mention(role="\0", name="-")
        given = claim_input(
            knowledge_pb2.Claim(predicate="-", mentions=[filler, *request.mentions], values=request.values)
        )
        roles = {role: [to_mention(each) for each in members] for role, members in given.roles.items() if role != "\0"}
        values = [Value(name, text) for name, text in given.values.items()]
        period = request.valid_from, request.valid_to, request.ongoing, request.during
        return Correction(self.name(request.fact_id, "fact_id"), roles, values, *period)

    def receipt(self, message: changes_pb2.ErasureReceipt) -> dict[str, changes_pb2.SpaceErasure]:
        """By space."""
        self._limits.require("max_claims", len(message.spaces), "the number of spaces in the receipt")
        self._names("a space's name", (each.space for each in message.spaces))
        return {each.space: each for each in message.spaces}

    def tombstones(self, given: Sequence[str]) -> Sequence[str]:
        if not all(map(is_digest, given)):
            raise invalid("the receipt holds something that is no tombstone; use it as the erasure returned it")
        return given

    def subject(self, about: str, predicate: str) -> Subject:
        return Subject(about.strip(), predicate.strip())

    def episodes(self, messages: Sequence[knowledge_pb2.Episode], allow_partial: bool) -> Batch[EpisodeInput]:
        return Batch(dict(enumerate(messages)), "episodes", allow_partial).map(self._episode)

    def claims(self, messages: Sequence[knowledge_pb2.Claim], allow_partial: bool) -> Batch[ClaimInput]:
        return Batch(dict(enumerate(messages)), "claims", allow_partial).map(self.claim)

    def ontology(self, message: knowledge_pb2.Ontology) -> Ontology:
        self._limits.require("max_ontology_bytes", message.ByteSize(), "the ontology")
        self._names("a predicate", message.predicates)
        return ontology_input(message)

    def question(self, text: str) -> str:
        if not text.strip():
            raise invalid("the question is empty; to list facts with no question, use ListFacts or `whilom facts`")
        return text

    def bounds(self, message: reads_pb2.Bounds) -> Bounds:
        tags = tuple(tag.strip() for tag in message.tags)
        return Bounds(message.valid_at, message.during, message.all_time, message.known_at, tags, message.said_by)

    def scope(self, request: Any) -> Scope:
        """Of any request that has a `space`, `bounds`, a `filter` and `also`."""
        # The requests that Ask makes of a model's words have not come over the wire.
        require_sizes(request, self._limits)
        spaces = self._spaces(request.space, request.bounds.known_at.strip(), request.also)
        return Scope(spaces, self.bounds(request.bounds), self._filter(request.filter))

    def visit(self, request: Any) -> Visit:
        """Of any request to an agent's memory that has a `space`, and perhaps `also`."""
        spaces = self._spaces(request.space, "", getattr(request, "also", ()))
        return Visit(Scope(spaces, Bounds()), caller.get(), self._limits)

    def _spaces(self, first: str, known_at: str, others: Sequence[reads_pb2.OtherSpace]) -> dict[str, str]:
        self._limits.require("max_spaces", 1 + len(others), "the number of spaces")
        spaces = {self.space(first): known_at}
        for other in others:
            if self.space(other.space) in spaces:
                raise invalid(f"the space {quoted(other.space)} is named twice; name it once")
            spaces[other.space] = other.known_at.strip()
        return spaces

    def floor(self, given: float) -> float:
        if not 0 <= given <= 1:
            raise invalid(f"the floor is {given}; make it from 0 to 1")
        return given

    def depth(self, given: int, default: int) -> int:
        return self._count("max_depth", "the depth", given, default)

    def results(self, given: int, default: int) -> int:
        return self._count("max_results", "the number of results", given, default)

    def _filter(self, message: reads_pb2.Filter) -> Filter:
        lists = message.threads, message.speakers, message.predicates, message.entity_types, message.metadata
        if not all(text.strip() for each in lists for text in each) or not SOURCE_KINDS.keys() >= set(message.sources):
            raise invalid("a filter has an empty or unknown member; fill it in, or leave it out")
        return Filter(
            threads=tuple(each.strip() for each in message.threads),
            speakers=tuple(message.speakers),
            sources=tuple(SOURCE_KINDS[each] for each in message.sources),
            metadata=tuple(message.metadata.items()),
            predicates=tuple(map(normal_label, message.predicates)),
            entity_types=tuple(map(normal_label, message.entity_types)),
        )

    def _count(self, limit: str, what: str, given: int, default: int) -> int:
        if given < 0:
            raise invalid(f"{what} is negative; make it 1 or more")
        self._limits.require(limit, given, what)
        return given or min(default, int(getattr(self._limits, limit)))

    def _episode(self, message: knowledge_pb2.Episode) -> EpisodeInput:
        self._limits.require("max_episode_bytes", len(message.text.encode()) + len(message.quoted.encode()), "the text")
        require_sizes(message, self._limits)
        people = len(message.envelope.to) + len(message.envelope.cc) + len(message.envelope.bcc)
        self._limits.require("max_participants", people, "the number of recipients")
        return episode_input(message)

    def claim(self, message: knowledge_pb2.Claim) -> ClaimInput:
        require_sizes(message, self._limits)
        self._limits.require("max_claim_bytes", message.ByteSize(), "the claim")
        return claim_input(message)

    def _names(self, what: str, texts: Iterable[str]) -> None:
        self._limits.require("max_name_bytes", max((len(text.encode()) for text in texts), default=0), what)

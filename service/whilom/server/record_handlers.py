"""The RPCs for business records and their mappings."""

from dataclasses import replace
from functools import partial

from google.protobuf.struct_pb2 import Struct

from whilom.domain.errors import invalid
from whilom.domain.identifiers import digest
from whilom.domain.limits import Limits
from whilom.domain.spaces import Space
from whilom.domain.writes import Receipt, Written
from whilom.graph import spaces
from whilom.graph.database import Database, Transaction
from whilom.ledger import records
from whilom.ledger.batch import Batch
from whilom.ledger.configuration import set_mapping
from whilom.ledger.records import RecordVersion
from whilom.ledger.revision import Revision
from whilom.ledger.writer import Ledger, Request
from whilom.loading.options import definition_of
from whilom.server import replies
from whilom.server.requests import Requests
from whilom.v1 import files_pb2 as pb
from whilom.wire.batches import add_effect
from whilom.wire.inputs import claim_message, from_struct
from whilom_ingest.mappings import Mapping, read_mapping


class RecordHandlers:
    def __init__(self, database: Database, ledger: Ledger, requests: Requests, limits: Limits) -> None:
        self._database, self._ledger, self._requests, self._limits = database, ledger, requests, limits

    def set_mapping(self, request: pb.SetMappingRequest) -> pb.SetMappingResponse:
        write, name, definition = self._requests.write(request), self._name(request.name), request.definition
        if definition:
            read_mapping(definition)

        def change(revision: Revision) -> Written:
            if not definition:
                definition_of(name, revision.space.settings.mappings)
            return set_mapping(revision, name, definition, self._limits)

        action = f"{'set' if definition else 'delete'} mapping {name}"
        written = self._ledger.write(write, action, change, creates=True)
        return pb.SetMappingResponse(revision=written.revision)

    def get_mappings(self, request: pb.GetMappingsRequest) -> pb.GetMappingsResponse:
        space = self._database.read(partial(spaces.find_space, name=self._requests.space(request.space)))
        return pb.GetMappingsResponse(revision=space.revision, definitions=space.settings.mappings)

    def add_records(self, request: pb.AddRecordsRequest) -> pb.AddRecordsResponse:
        write, name = self._requests.write(request), self._name(request.mapping)
        space = self._database.read(partial(_space_if_any, name=write.space))
        mapping = read_mapping(request.definition or definition_of(name, space.settings.mappings if space else {}))
        given = Batch(dict(enumerate(request.records)), "records", request.allow_partial)
        versions, rounds = records.in_rounds(
            given.map(partial(self._version, name, mapping)), space.zone if space else "UTC"
        )

        def change(revision: Revision, places: list[int]) -> Written:
            if request.definition:
                set_mapping(revision, name, request.definition, self._limits)
            return records.add_records(revision, versions.only(places), self._limits)

        response, receipts, rejections = pb.AddRecordsResponse(), dict[int, Receipt](), list(versions.rejections)
        for places in [list(versions.items)] if write.dry_run or not rounds else rounds:
            written = self._ledger.write(write, records.ACTION, partial(change, places=places), creates=True)
            refused = {each.index for each in written.rejections}
            receipts.update(zip((each for each in places if each not in refused), written.receipts, strict=True))
            rejections += written.rejections
            response.revision = written.revision
            add_effect(response.effect, replies.effect(written.effect))
            write = _following(write, written)
        response.receipts.extend(replies.receipt(receipts[place]) for place in sorted(receipts))
        response.rejections.extend(map(replies.rejection, sorted(rejections, key=lambda each: each.index)))
        return response

    def _name(self, given: str) -> str:
        if "/" in given or not given.isprintable():
            raise invalid("a mapping's name may have no slash or control character; choose another")
        return self._requests.name(given, "mapping").strip()

    def _version(self, name: str, mapping: Mapping, record: Struct) -> RecordVersion:
        self._limits.require("max_claim_bytes", record.ByteSize(), "the record")
        mapped = mapping.apply(from_struct(record))
        tagged = (
            each.model_copy(update={"tags": tuple(dict.fromkeys(("record", name, *each.tags)))})
            for each in mapped.claims
        )
        claims = tuple(self._requests.claim(claim_message(each)) for each in tagged)
        return RecordVersion(self._requests.name(f"{name}/{mapped.id}", "id"), mapped.said_at, claims, mapped.deleted)


def _space_if_any(tx: Transaction, name: str) -> Space | None:
    return spaces.find_space(tx, name) if spaces.exists(tx, name) else None


def _following(write: Request, written: Written) -> Request:
    expected = None if write.expected_revision is None else written.revision
    return replace(write, id=write.id and digest(write.id), expected_revision=expected)

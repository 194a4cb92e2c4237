"""No field of any request is without a limit."""

import gzip
import io
from types import SimpleNamespace

import pytest
from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message_factory import GetMessageClass

from whilom.domain.errors import Reason, WhilomError
from whilom.domain.limits import MIB, Limits
from whilom.domain.moments import parse_moment
from whilom.server.field_count import require_few_fields
from whilom.server.sizes import require_sizes
from whilom.v1.knowledge_pb2 import Claim, Episode
from whilom.v1.writes_pb2 import AddEpisodesRequest, AssertClaimsRequest
from whilom.wire.service import SERVICE
from whilom_ingest.dates import find_dates
from whilom_ingest.dates.phrases import Resolver
from whilom_ingest.drafts import Tense
from whilom_ingest.readers.archives import Allowance, gunzipped

SMALL = Limits(**dict.fromkeys(Limits.model_fields, 40))
CHECKED_IN_TURN = ("episodes", "claims", "records")


def overfull(kind, within=()):
    """Each message that has too much in one field, at any depth."""
    for field in kind.DESCRIPTOR.fields:
        held, inner = getattr(kind(), field.name), field.message_type
        if inner and inner.GetOptions().map_entry:
            value = {} if (of_values := inner.fields_by_name["value"]).message_type else of_values.default_value
            yield from (kind(**{field.name: each}) for each in ({"k" * 41: value}, {str(n): value for n in range(41)}))
            continue
        if inner and inner.full_name == "google.protobuf.Struct":
            large = [{"key": "v" * 41}]
        elif inner:
            large = [] if inner in within else list(overfull(GetMessageClass(inner), (*within, inner)))
        else:
            large = {FieldDescriptor.TYPE_STRING: ["é" * 21], FieldDescriptor.TYPE_BYTES: [b"b" * 41]}.get(
                field.type, []
            )
        if hasattr(held, "extend"):
            yield kind(**{field.name: [{} if inner else "" if large else 1] * 41})
            large = [] if field.name in CHECKED_IN_TURN else [[each] for each in large]
        yield from (kind(**{field.name: each}) for each in large)


@pytest.mark.parametrize("kind", [*(GetMessageClass(each.input_type) for each in SERVICE.methods), Episode, Claim])
def test_too_much_in_any_field_is_refused_by_the_name_of_a_limit(kind):
    for message in overfull(kind):
        with pytest.raises(WhilomError, match="raise WHILOM_MAX_") as caught:
            require_sizes(message, SMALL)
        assert caught.value.reason is Reason.LIMIT_EXCEEDED


def test_a_refusal_names_the_field():
    with pytest.raises(WhilomError, match=r"`mentions\.key` is 42 bytes, over the limit of 40; .*MAX_NAME_BYTES"):
        require_sizes(Claim(mentions=[{"name": "é" * 20, "key": "é" * 21}]), SMALL)


def test_millions_of_empty_messages_are_refused_before_they_are_parsed():
    mentions = Claim(mentions=[{}]).SerializeToString() * 2_100_000
    length = bytes((len(mentions) >> shift) & 0x7F | (0x80 if shift < 21 else 0) for shift in (0, 7, 14, 21))
    with pytest.raises(WhilomError, match="over 2,097,152 fields"):
        require_few_fields(b"\x12" + length + mentions, AssertClaimsRequest.DESCRIPTOR, Limits())
    # The same bytes as a text are one field.
    request = AddEpisodesRequest(episodes=[{"text": mentions.decode(), "metadata": {"a": [1.5, True]}}])
    require_few_fields(request.SerializeToString(), request.DESCRIPTOR, Limits())


@pytest.mark.parametrize("place", [(2 * MIB, io.SEEK_SET), (0, io.SEEK_END)])
def test_what_a_reader_passes_over_in_a_gzip_counts_as_unpacked(place):
    file = SimpleNamespace(stream=io.BytesIO(gzip.compress(bytes(2 * MIB))))
    with pytest.raises(WhilomError, match="WHILOM_MAX_UNPACKED_BYTES"):
        gunzipped(file, Allowance(Limits(max_unpacked_bytes=MIB))).seek(*place)


@pytest.mark.parametrize(("between", "most_tries"), [(" ", 300), (", ", 1000)])
def test_a_table_of_figures_is_not_searched_for_dates_in_every_stretch(monkeypatch, between, most_tries):
    tried, moment = [], Resolver.moment
    monkeypatch.setattr(Resolver, "moment", lambda self, phrase: tried.append(phrase) or moment(self, phrase))
    table = between.join(map(str, range(200)))
    found = find_dates(f"{table}. It was sent on 2 May 2023.", parse_moment("2024"), Tense.PAST)
    assert [str(each.first) for each in found] == ["2023-05-02"]
    assert len(tried) < most_tries

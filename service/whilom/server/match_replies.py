"""An exact answer's rows and facts, as many as fit in a reply."""

from collections import defaultdict
from collections.abc import Sequence

from whilom.domain.errors import Reason, WhilomError
from whilom.domain.limits import KIB, MIB
from whilom.domain.moments import Moment
from whilom.recall.joining import Located
from whilom.recall.matching.answer import Answer
from whilom.recall.matching.data import Datum, Quantity, Span, Thing, spelled
from whilom.recall.matching.table import Row
from whilom.server import replies
from whilom.v1 import knowledge_pb2
from whilom.v1 import match_pb2 as pb

_MOST_FACTS = 2_000
_ROOM = 4 * MIB - 64 * KIB
"""What a gRPC client takes by default, less the page token and the bytes that frame each row and fact."""
_ROOM_FOR_ROWS = 2 * MIB


def fill(response: pb.MatchResponse, answer: Answer, spaces: Sequence[str], start: int, count: int) -> None:
    size, cited = response.ByteSize(), dict[Located, None]()
    for row in answer.rows(start, count):
        message, facts = _row(row, spaces), dict.fromkeys(row.facts)
        new = len(facts.keys() - cited.keys())
        # A page ends early if that lets it hold all of its rows' facts.
        if response.rows and (size + message.ByteSize() > _ROOM_FOR_ROWS or new <= _MOST_FACTS < len(cited) + new):
            break
        if (size := size + message.ByteSize()) > _ROOM:
            raise WhilomError(Reason.LIMIT_EXCEEDED, "one row is over 4 MiB; select less, or make smaller groups")
        response.rows.append(message)
        cited |= facts
    for space, fact in answer.facts(list(cited)[:_MOST_FACTS]):
        loaded = replies.fact(fact)
        loaded.space = spaces[space]
        if (size := size + loaded.ByteSize()) > _ROOM:
            break
        response.facts.append(loaded)
    response.facts_truncated = len(response.facts) < len(cited)


def _row(row: Row, spaces: Sequence[str]) -> pb.MatchRow:
    ids = defaultdict[int, list[str]](list)
    for fact in row.facts:
        ids[fact.space].append(fact.id)
    return pb.MatchRow(
        cells=[_cell(each, spaces) for each in row.cells],
        valid=replies.period(valid.period, valid.kind) if (valid := row.valid) else None,
        grounds=[pb.Grounds(space=spaces[space], fact_ids=ids[space]) for space in sorted(ids)],
    )


def _cell(datum: Datum, spaces: Sequence[str]) -> pb.Cell:
    if not (text := spelled(datum)):
        return pb.Cell()
    if isinstance(datum, Thing):
        return pb.Cell(text=text, entity=replies.entity(datum.entity), space=spaces[datum.places[0].space])
    if isinstance(datum, Span):
        return pb.Cell(text=text, period=replies.period(datum.period, datum.kind))
    value = knowledge_pb2.Value(text=text, is_date=isinstance(datum, Moment))
    if isinstance(datum, Quantity):
        value.number, value.unit = float(datum.number), datum.unit
    return pb.Cell(text=text, value=value)

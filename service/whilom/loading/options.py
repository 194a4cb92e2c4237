"""Checks how a caller wants files read, before any is."""

import codecs
from collections.abc import Mapping
from typing import cast, get_args

from whilom.domain.errors import Reason, WhilomError, invalid, quoted
from whilom.domain.limits import Limits
from whilom.domain.moments import parse_moment, time_zone
from whilom.v1.files_pb2 import ReadOptions
from whilom_ingest.mappings import read_mapping
from whilom_ingest.numeric_dates import DateOrder
from whilom_ingest.readers.dispatch import Reader
from whilom_ingest.readers.files import Options
from whilom_ingest.readers.folders import Selection
from whilom_ingest.readers.types import named_type


def reader_for(given: ReadOptions, definitions: Mapping[str, str], limits: Limits) -> Reader:
    """`definitions` are those of the space's mappings."""
    if given.time:
        parse_moment(given.time)
    if given.zone:
        time_zone(given.zone)
    if (order := given.date_order.lower()) not in get_args(DateOrder):
        raise invalid(f"{quoted(given.date_order)} is no order of dates; give dmy, mdy or ymd")
    try:
        "".encode(codecs.lookup(given.encoding or "utf-8").name)
    except (LookupError, ValueError):
        raise invalid(f"{quoted(given.encoding)} is no encoding; name one such as shift_jis or cp1251") from None
    if given.mapping:
        definition_of(given.mapping, definitions)
    return Reader(
        Options(given.time, given.zone, cast(DateOrder, order), given.encoding, given.password, limits),
        Selection(tuple(given.include), tuple(given.exclude)),
        type=given.type and named_type(given.type),
        tags=tuple(given.tags),
        kept_mappings={name: read_mapping(text) for name, text in definitions.items()},
        mapping=given.mapping,
    )


def definition_of(name: str, definitions: Mapping[str, str]) -> str:
    if name not in definitions:
        message = f"the space keeps no mapping {quoted(name)}; `whilom mappings list` shows those that it does"
        raise WhilomError(Reason.MAPPING_NOT_FOUND, message)
    return definitions[name]

"""What a whole file tells about how it spells dates and amounts, which one record cannot tell.

The service sees one record at a time, so a reader rewrites those cells in a spelling that needs no telling.
"""

from collections import abc, defaultdict
from contextlib import suppress
from datetime import datetime

from pydantic import JsonValue

from whilom.domain.errors import WhilomError, invalid
from whilom.domain.moments import time_zone
from whilom_ingest.mappings.amounts import Amount, DecimalMark, beyond_doubt, infer_mark
from whilom_ingest.mappings.fields import Cells, Numeral, blaming, cells_of, field_key
from whilom_ingest.mappings.mapping import Mapping, fields_of
from whilom_ingest.mappings.times import is_plainly_date, numeric_parts, read_time
from whilom_ingest.mappings.values import amount_among, mark_of
from whilom_ingest.numeric_dates import DateOrder, Parts, infer_order

Fields = abc.Mapping[str, object]


class Spelling:
    def __init__(self, mapping: Mapping, order: DateOrder, zone: str) -> None:
        self._mapping = mapping
        self._order = order or mapping.date_order
        self._zone = time_zone(zone) if zone else None
        # By field, since a column of versions says nothing about a column of prices.
        self._marks: dict[str, DecimalMark] = {}
        self._names = {field_key(name): name for name in mapping.fields}
        self._verbatim = _keys(mapping.verbatim)
        self._lone_values = _keys(fields_of(each for each in mapping.values if each.is_one_field)) - self._verbatim

    def learn_from(self, records: abc.Iterable[Fields]) -> None:
        """It raises if the order of dates matters and stays unknown."""
        dates: set[Parts] = set()
        fits: dict[str, set[frozenset[str]]] = defaultdict(set)
        for record in records:
            with suppress(WhilomError):  # `rewrite` tells of it.
                cells = self._cells(record)
                times = (text for key, texts in cells.items() for text in texts if self._is_time(key, text))
                dates.update(filter(None, map(numeric_parts, times)))
                for key, index, amount in self._amounts(cells):
                    if not isinstance(cells[key][index], Numeral):
                        fits[key].add(frozenset(amount.readings))
        self._marks = {key: infer_mark(marks) for key, marks in fits.items()}
        self._order = self._order or infer_order(dates)
        if not self._order:
            raise invalid(
                "its dates do not settle whether the day or the month comes first; "
                "say dmy or mdy with --date-order, or date_order in the mapping"
            )

    def rewrite(self, record: Fields) -> dict[str, JsonValue]:
        """The fields that the mapping uses, as text."""
        cells = self._cells(record)
        texts = {key: [self._with_iso_time(key, text) for text in column] for key, column in cells.items()}
        for key, index, amount in self._amounts(cells):
            texts[key][index] = self._with_plain_number(key, cells[key][index], amount)
        return {self._names[key]: _one_or_many(column) for key, column in texts.items()}

    def _cells(self, record: Fields) -> Cells:
        if self._mapping.deleted and self._mapping.is_deleted(cells_of(record, self._mapping.deleted)):
            return cells_of(record, self._mapping.head)
        return cells_of(record, self._mapping.fields)

    def _is_time(self, key: str, text: str) -> bool:
        return self._mapping.is_time(key, text) or (key in self._lone_values and is_plainly_date(text))

    def _with_iso_time(self, key: str, text: str) -> str:
        if not self._is_time(key, text):
            return text
        with blaming(self._names[key]):
            time = read_time(text, self._order)
        if self._zone and "T" in time and not (at := datetime.fromisoformat(time)).tzinfo:
            return at.replace(tzinfo=self._zone).isoformat()
        return time

    def _amounts(self, cells: Cells) -> abc.Iterator[tuple[str, int, Amount]]:
        """Each with its field, and its place in that field's list."""
        for template in self._mapping.values if len(cells) == len(self._names) else ():
            mark: DecimalMark = "," if "," in map(self._mark, _keys(template.fields)) else ""
            with blaming(*template.fields):
                amounts = [amount_among(template, texts, mark) for texts in template.fillings(cells)]
            for index, found in enumerate(amounts):
                key = field_key(template.fields[found[0]]) if found else ""
                if found and key not in self._verbatim and key not in self._mapping.time_keys:
                    yield key, index % len(cells[key]), found[1]

    def _mark(self, key: str) -> DecimalMark:
        return self._mapping.decimal or self._marks.get(key, "")

    def _with_plain_number(self, key: str, text: str, amount: Amount) -> str:
        with blaming(self._names[key]):
            number = amount.number(mark_of(text, self._mark(key)))
        return text.replace(amount.digits, beyond_doubt(number), 1)


def _keys(names: abc.Iterable[str]) -> set[str]:
    return set(map(field_key, names))


def _one_or_many(texts: list[str]) -> JsonValue:
    plain: list[JsonValue] = [str(text) for text in texts]
    return plain[0] if len(plain) == 1 else plain

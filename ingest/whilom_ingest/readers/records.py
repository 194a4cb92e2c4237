"""Business records: the rows of tables and the objects of JSON, each for the mapping that reads it."""

import re
from collections import abc, defaultdict
from collections.abc import Iterator
from difflib import get_close_matches

from whilom.domain.errors import WhilomError, invalid, quoted
from whilom_ingest.mappings import Mapping
from whilom_ingest.mappings.fields import field_key, leads_to
from whilom_ingest.mappings.spellings import Spelling
from whilom_ingest.readers.files import File
from whilom_ingest.readers.items import Failure, Item, Notice, Record, Skipped
from whilom_ingest.readers.tables import Table, hidden_sheets, is_workbook, read_tables
from whilom_ingest.readers.tables.footers import footer_kind
from whilom_ingest.readers.tables.json_rows import JsonFile, Path

Mappings = abc.Mapping[str, Mapping]

_OVERFLOW = "it has more cells than the header; put quotes round any cell that holds the separator"
_WHOLE_WITH_POINT = re.compile(r"\d+\.0")


def fitting(file: File, mappings: Mappings) -> bool:
    """Whether some table has all or nearly all the columns of a mapping. It leaves the stream at its start."""
    try:
        return bool(mappings) and any(_nearly_fitting(table.columns, mappings) for table in read_tables(file))
    finally:
        file.stream.seek(0)


def read_records(file: File, mappings: Mappings, chosen: str) -> Iterator[Item]:
    if chosen and chosen not in mappings:
        raise invalid(f"there is no mapping called {quoted(chosen)}; give --mapping a file, or a kept mapping's name")
    if is_workbook(file) or not (document := JsonFile(file)).is_json:
        yield from _from_tables(file, {chosen: mappings[chosen]} if chosen else mappings, chosen)
    elif chosen:
        yield from _from_json(file, document, chosen, mappings[chosen])
    else:
        raise invalid("records in JSON need a mapping; name one with --mapping")


def _from_tables(file: File, mappings: Mappings, chosen: str) -> Iterator[Item]:
    misfits: list[tuple[str, list[str]]] = []
    any_fits = False
    for table in read_tables(file):
        place = f"{file.name}, sheet {table.name}" if table.name else file.name
        names = _fitting_names(table, mappings)
        any_fits |= bool(names)
        if not names:
            misfits.append((place, table.columns))
        elif len(names) > 1:
            yield Failure(place, f"it fits the mappings {' and '.join(names)}; choose one with --mapping")
        else:
            yield from _from_table(file, place, table, names[0], mappings[names[0]])
    if not any_fits and not misfits:
        raise invalid("it is empty; export it again")
    if chosen and not any_fits:
        closest = min((columns for _, columns in misfits), key=lambda each: len(_missing(each, mappings[chosen])))
        raise invalid(_lack(closest, mappings[chosen]))
    for place, columns in misfits:
        if chosen:
            yield Skipped(place, _lack(columns, mappings[chosen]))
        elif near := _nearly_fitting(columns, mappings):
            yield Failure(place, f"it nearly fits the mapping {quoted(near)}, but {_lack(columns, mappings[near])}")
        else:
            yield Skipped(place, "no mapping fits it; give one with --mapping")
    for name in hidden_sheets(file):
        yield Skipped(f"{file.name}, sheet {name}", "it is hidden; to read it, show it")


def _fitting_names(table: Table, mappings: Mappings) -> list[str]:
    return sorted(name for name, mapping in mappings.items() if not _missing(table.columns, mapping))


def _nearly_fitting(columns: list[str], mappings: Mappings) -> str:
    """An export in which a column has been renamed must not be read as prose."""
    return next((name for name, each in mappings.items() if 4 * len(_missing(columns, each)) <= len(each.fields)), "")


def _missing(columns: list[str], mapping: Mapping) -> list[str]:
    keys = set(map(field_key, columns))
    return [name for name in mapping.fields if field_key(name) not in keys]


def _lack(columns: list[str], mapping: Mapping) -> str:
    first, *others = _missing(columns, mapping)
    used = set(map(field_key, mapping.fields))
    spare = {field_key(column): column for column in columns if field_key(column) not in used}
    closest = [f"the closest is {quoted(spare[key])}" for key in get_close_matches(field_key(first), spare, 1, 0)]
    details = ", and ".join([*closest, f"{len(others)} more are missing"] if others else closest)
    fix = "correct the header or the mapping, in which a constant starts with ="
    return f"it has no column {quoted(first)}{f' ({details})' if details else ''}; {fix}"


def _from_table(file: File, place: str, table: Table, name: str, mapping: Mapping) -> Iterator[Item]:
    spelling = Spelling(mapping, file.options.date_order, file.options.zone)
    try:
        indexes = {field: _index_of(field, table.columns) for field in mapping.fields}
        spelling.learn_from(row for _, row in _rows(table, indexes, place) if isinstance(row, dict))
    except WhilomError as error:
        yield Failure(place, str(error))
        return
    unchecked, is_empty = set(mapping.identifiers) & set(indexes), True
    for row_place, row in _rows(table, indexes, place):
        is_empty = False
        if not isinstance(row, dict):
            yield row
            continue
        for field in sorted(field for field in unchecked if _WHOLE_WITH_POINT.fullmatch(row[field])):
            unchecked.remove(field)
            doubt = f"ids in {quoted(field)} are kept as written, so {quoted(row[field])} is not {row[field][:-2][:60]}"
            yield Notice(row_place, f"{doubt}; if it should be, export the column as text")
        yield _record(row_place, name, spelling, row)
    if is_empty:
        yield Notice(place, "it has a header but no rows; export it again if it should have some")


def _index_of(field: str, columns: list[str]) -> int:
    index, *others = (index for index, column in enumerate(columns) if field_key(column) == field_key(field))
    if others:
        raise invalid(f"several columns are called {quoted(field)}; rename all but one")
    return index


def _rows(
    table: Table, indexes: dict[str, int], place: str
) -> Iterator[tuple[str, dict[str, str] | Failure | Skipped]]:
    usual: list[str] = []
    for number, cells in table.rows:
        row_place = f"{place}, row {number}" if table.name else f"{place}:{number}"
        if table.overflows(cells):
            yield row_place, Failure(row_place, _OVERFLOW)
        elif kind := footer_kind(cells, usual := usual or cells):
            yield row_place, Skipped(row_place, f"{quoted(next(filter(None, cells)))} starts {kind}, not a record")
        else:
            yield row_place, {field: cells[index] for field, index in indexes.items()}


def _from_json(file: File, document: JsonFile, name: str, mapping: Mapping) -> Iterator[Item]:
    spelling = Spelling(mapping, file.options.date_order, file.options.zone)
    if document.is_lines:
        objects = ((f"{file.name}:{number}", content) for number, content in document.lines())
    else:
        path, others = _records_path(document, mapping)
        for other in others:
            yield Skipped(file.name, f"the list {quoted('.'.join(other))} does not hold the mapping's records")
        members = [document.whole()] if path is None else (each for at, each in document.members() if at == path)
        objects = ((f"{file.name}, record {number}", content) for number, content in enumerate(members, start=1))
    unseen, count = dict.fromkeys(mapping.fields), 0
    for place, content in objects:
        item = _record(place, name, spelling, content)
        if isinstance(item, Record):
            count += 1
            unseen = {field: None for field in unseen if not item.fields.get(field)}
        yield item
    if not count:
        yield Notice(file.name, "it gave no records; export it again if it should have some")
    elif unseen:
        yield Notice(file.name, f"no record fills {', '.join(map(quoted, unseen))}; check the mapping if one should")


def _records_path(document: JsonFile, mapping: Mapping) -> tuple[Path | None, list[Path]]:
    """The list that has the most of the mapping's fields, and the other lists of objects.

    There is no path if the document is itself the one record.
    """
    keys = [field_key(name) for name in mapping.fields]
    found: dict[Path | None, set[str]] = defaultdict(set)
    for path, member in document.members():
        if path == ():
            return path, []
        if isinstance(member, dict):
            found[path].update(key for key in keys if any(leads_to(name, key) for name in member))
        if path:
            found[None].update(key for key in keys if leads_to(".".join(path), key))
    most = max(map(len, found.values()))
    best = [path for path, matched in found.items() if len(matched) == most]
    lists = [path for path in found if path]
    if not most and not lists:
        return (), []
    if len(best) > 1:
        raise invalid("it is not clear which of its lists holds the records; save that list alone, or as JSON Lines")
    return best[0], [path for path in lists if best[0] not in (None, path)]


def _record(place: str, name: str, spelling: Spelling, content: object) -> Record | Failure:
    if isinstance(content, WhilomError):
        return Failure(place, str(content))
    if not isinstance(content, dict):
        return Failure(place, "it is not an object; write each record as an object with named fields")
    try:
        return Record(place, name, spelling.rewrite(content))
    except WhilomError as error:
        return Failure(place, str(error))

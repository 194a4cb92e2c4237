"""Finding a field in a record, and its content as text."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from decimal import Decimal
from functools import lru_cache

from whilom.domain.errors import WhilomError, invalid, quoted
from whilom.domain.identifiers import normal_name

Cells = Mapping[str, tuple[str, ...]]
"""The texts of the fields that a mapping uses, by `field_key`. Only a list has more or fewer than one."""

_SPACING = re.compile(r"[\s_-]")
_SHEET_ERROR = re.compile(r"#(N/A|(DIV/0|NAME|NULL|NUM|REF|SPILL|VALUE)[!?]|UNCALCULATED|#{3,})")
# In these spellings only, since Null and Nan are names.
_NOTHING = frozenset({"NULL", "null", "N/A", "n/a", "NaN", "\\N", "-"})
_EXACT_IN_A_DOUBLE = 2**53
_LARGEST_EXPONENT = 400


class Numeral(str):
    """Text that was a number in a sheet or in JSON, so that its point is known to be a decimal point."""

    __slots__ = ()


@lru_cache(maxsize=4096)
def field_key(name: str) -> str:
    """The same for `Employee ID`, `employee_id` and `employeeId`."""
    return _SPACING.sub("", normal_name(name))


@contextmanager
def blaming(*names: str) -> Iterator[None]:
    try:
        yield
    except WhilomError as error:
        raise error.at(_place(names)) if names else error from None


def _place(names: Iterable[str]) -> str:
    return f"field {' or '.join(map(quoted, names))}"


def cells_of(record: Mapping[str, object], names: Iterable[str]) -> Cells:
    # So that each field is sought only among those that start like it.
    by_first_step: dict[str, dict[str, object]] = defaultdict(dict)
    for name, content in record.items():
        by_first_step[field_key(name).partition(".")[0]][name] = content
    cells = {}
    for name in names:
        path = field_key(name)
        try:
            cells[path] = tuple(_texts(by_first_step[path.partition(".")[0]], path))
        except WhilomError as error:
            raise error.at(_place([name])) from None
        except RecursionError:
            raise invalid("it is nested too deeply; flatten it").at(_place([name])) from None
    return cells


def leads_to(name: str, path: str) -> bool:
    """Whether the field of this name is the one at `path`, or holds it."""
    return f"{path}.".startswith(f"{field_key(name)}.")


def _texts(given: object, path: str) -> Iterator[str]:
    """A member of a list that lacks the field gives an empty text, which keeps names and keys in step."""
    if isinstance(given, list | tuple):
        for member in given:
            yield from _texts(member, path)
    elif not path:
        yield _text(given)
    elif isinstance(given, Mapping) and (name := _name_in(given, path)) is not None:
        yield from _texts(given[name], path[len(field_key(name)) + 1 :])
    else:
        yield ""


def _name_in(record: Mapping[str, object], path: str) -> str | None:
    """A name may have dots of its own, as the columns of flattened JSON do. The longest wins."""
    names = sorted((name for name in record if leads_to(name, path)), key=field_key, reverse=True)
    if len(names) > 1 and field_key(names[0]) == field_key(names[1]) and record[names[0]] != record[names[1]]:
        raise invalid(f"both {quoted(names[0])} and {quoted(names[1])} match it; rename one")
    return names[0] if names else None


def _text(given: object) -> str:
    match given:
        case None:
            return ""
        case Numeral():
            return given
        case bool():
            return str(given).lower()
        case int() | float() | Decimal():
            return _numeral(given)
        case str():
            text = unicodedata.normalize("NFC", given.strip())
            if _SHEET_ERROR.fullmatch(text):
                raise invalid(f"{quoted(text)} stands where a sheet gave no value; correct the cell and save it again")
            return "" if text in _NOTHING else text
    raise invalid("it is an object; name one of its fields in the mapping, after a dot")


def _numeral(given: float | Decimal) -> str:
    number = Decimal(repr(given) if isinstance(given, float) else given)
    if number.is_nan():
        return ""
    if abs(number.adjusted()) > _LARGEST_EXPONENT or (isinstance(given, float) and abs(given) >= _EXACT_IN_A_DOUBLE):
        raise invalid("the number is too long to have kept its digits; send it as text")
    return Numeral(without_spare_zeros(f"{number:f}"))


def without_spare_zeros(number: str) -> str:
    return number.rstrip("0").removesuffix(".") if "." in number else number

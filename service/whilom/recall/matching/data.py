"""What variables stand for and expressions give."""

from collections.abc import Hashable
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal

from whilom.domain.claims import Kind, Value
from whilom.domain.errors import WhilomError, quoted
from whilom.domain.facts import Entity, Period
from whilom.domain.identifiers import normal_name
from whilom.domain.moments import FOREVER, Moment, parse_moment
from whilom.recall.joining import Located

TIME_UNITS = ("years", "months", "weeks", "days", "hours", "minutes", "seconds")
NO_END = Moment.instant(FOREVER)
"""The end of what still holds: later than every date, and shown as nothing."""


@dataclass(frozen=True, slots=True)
class Quantity:
    number: Decimal
    unit: str = ""
    written: str = ""
    """Empty if it was worked out."""

    @property
    def measure(self) -> str:
        """Equal for two spellings of one unit. In a short unit, case matters: mW and MW."""
        unit = self.unit if len(self.unit) < 3 else normal_name(self.unit)
        return f"{unit}s" if f"{unit}s" in TIME_UNITS else unit

    def __str__(self) -> str:
        return self.written or f"{self.number:f} {self.unit}".strip()


@dataclass(frozen=True, slots=True)
class Span:
    period: Period
    kind: Kind = Kind.STATE


Scalar = Quantity | Moment | str


@dataclass(eq=False, slots=True)
class Thing:
    """An entity, over all of a read's spaces. A read has one object for each, and loads it only where it is shown."""

    places: tuple[Located, ...]
    entity: Entity = field(init=False)
    meaning: Scalar = field(init=False)
    """Its name as a value, since a source may put an amount or a date in a role."""
    references: set[str] = field(default_factory=set)
    """The texts of the query that are its names, keys or ids."""


@dataclass(frozen=True, slots=True)
class Literal:
    """A fact's value. It equals every other spelling of the same."""

    identity: str
    text: str = field(compare=False)


Member = Thing | Literal
Datum = Thing | Scalar | Span | bool | None


def scalar(text: str, zone: str) -> Scalar:
    value = Value("", text)
    if quantity := value.quantity:
        return Quantity(*quantity, text)
    if value.is_date:
        with suppress(WhilomError):
            return parse_moment(text, default_zone=zone)
    return text


def plain(datum: Datum) -> Scalar | Span | bool | None:
    return datum.meaning if isinstance(datum, Thing) else datum


def identity(datum: Datum) -> Hashable:
    """Equal for those that make one group."""
    match datum:
        case Quantity():
            # With no unit it may be a version, where 1.10 is not 1.1.
            return (datum.number, datum.measure) if datum.unit else (f"{datum.number:f}",)
        case Moment():
            return datum.start if datum.start == datum.end else str(datum)
        case Span():
            return datum.period.start.at, datum.period.end_at
        case str():
            return normal_name(datum)
    return datum


def spelled(datum: Datum) -> str:
    match datum:
        case Thing():
            return datum.entity.name
        case Span():
            return datum.period.describe(datum.kind)
        case bool():
            return str(datum).lower()
    return "" if datum is None or datum is NO_END else str(datum)


def described(datum: Datum) -> str:
    """For an error."""
    kinds = {Thing: "entity", Quantity: "number", Moment: "date", Span: "period", bool: "truth value"}
    return f"the {kinds.get(type(datum), 'text')} {quoted(spelled(datum))}"

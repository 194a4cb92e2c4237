"""Amounts as each country writes them, brought to the one spelling that `Value.quantity` reads.

Nothing says whether a value is an amount or a code, so a bare number changes only if no code looks like it:
1.10, 007, 912 345 678 and 10.200.100.254 stay as they are.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Literal

from whilom.domain.errors import invalid, quoted
from whilom_ingest.mappings.fields import without_spare_zeros

DecimalMark = Literal["", ".", ","]

_LONGEST = 80
_SIGNS = "$€£¥"
_MINUS = "-\N{MINUS SIGN}"
_GAPS = "'\N{RIGHT SINGLE QUOTATION MARK}\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}\N{THIN SPACE}"
# Any other three capitals before a number are more likely the start of a code.
_CURRENCY = "AUD|BRL|CAD|CHF|CNY|CZK|DKK|EUR|GBP|HKD|HUF|INR|JPY|KRW|MXN|NOK|NZD|PLN|SEK|SGD|TRY|USD|ZAR"
_CODES_OF_SIGN = {"$": "AUD BRL CAD HKD MXN NZD SGD USD", "€": "EUR", "£": "GBP", "¥": "CNY JPY"}
_FULL_WIDTH = {ord(plain) + 0xFEE0: plain for plain in "0123456789.,"}
_AMOUNT = re.compile(
    rf"(?P<bracket>\()?(?P<before>[{_MINUS}])?(?:(?P<currency>[{_SIGNS}]|{_CURRENCY})\s?)?(?P<minus>[{_MINUS}])?"
    rf"(?P<digits>\d(?:[\d.,\uff0c\uff0e{_GAPS} ]*\d)?(?:[eE][+-]?\d\d?)?)(?P<after>-)?(?(bracket)\))"
    rf"(?P<unit>\s?(?:[^\W\d_]{{1,20}}|[%{_SIGNS}]))?"
)
_EXPONENT = re.compile(r"\d{1,3}[.,]\d+[eE][+-]?\d\d?|\d[eE][+-]\d\d?")
_UNDER_MARK = {
    mark: re.compile(
        rf"(?P<whole>0|[1-9]\d*|[1-9]\d{{0,2}}(?:[{other}{_GAPS} ]\d{{3}})+{lakhs})"
        rf"(?:[{mark}](?P<fraction>\d+))?",
        re.ASCII,
    )
    for mark, other, lakhs in [(".", ",", r"|[1-9]\d?(?:,\d\d)+,\d{3}"), (",", ".", "")]
}


@dataclass(frozen=True)
class Amount:
    text: str
    digits: str
    """The part of the text from its first digit to its last."""
    is_negative: bool
    currency: str
    """One that stands before the number."""
    unit: str
    """What stands after it, with any space."""

    @cached_property
    def readings(self) -> dict[str, str]:
        """The number with a point and no grouping, for each decimal mark under which it is one."""
        digits = self.digits.translate(_FULL_WIDTH)
        if _EXPONENT.fullmatch(digits):
            number = f"{Decimal(digits.replace(',', '.')):f}"
            return dict.fromkeys(".,", number if digits.endswith("e+0") else without_spare_zeros(number))
        found = {mark: shape.fullmatch(digits) for mark, shape in _UNDER_MARK.items()}
        return {
            mark: ".".join(filter(None, [re.sub(r"\D", "", parts["whole"]), parts["fraction"]]))
            for mark, parts in found.items()
            if parts
        }

    def number(self, mark: DecimalMark) -> str:
        """`mark` only settles what could be read in two ways."""
        readings = self.readings
        if not mark and self.currency in ("$", "£", "¥") and "," in self.digits:
            mark = "."
        if mark not in readings and len(set(readings.values())) > 1:
            raise invalid(
                f"{quoted(self.text)} could have thousands or decimals; "
                'say which is the decimal mark with decimal: "." or decimal: "," in the mapping'
            )
        number = readings.get(mark) or next(iter(readings.values()))
        return without_spare_zeros(number) if self.is_money else number

    @property
    def is_money(self) -> bool:
        return bool(self.currency or re.fullmatch(f"[{_SIGNS}]|{_CURRENCY}", self.unit.strip()))

    def spelled(self, mark: DecimalMark) -> str:
        number = "-" * self.is_negative + self.number(mark)
        # `Value.quantity` does not trust three decimals in euros.
        if re.fullmatch(r"-?[1-9]\d{0,2}\.\d{3}", number) and re.search("(?i)€|eur", self.currency + self.unit):
            number += "0"
        if self.unit:
            return number + self.unit
        return f"{number} {self.currency}" if len(self.currency) > 1 else self.currency + number


def amount_in(text: str, mark: DecimalMark = "") -> Amount | None:
    if len(text) > _LONGEST or not (found := _AMOUNT.fullmatch(text)):
        return None
    signs = [sign for sign in found.group("bracket", "before", "minus", "after") if sign]
    unit = re.sub(r"\s", " ", found["unit"] or "")
    amount = Amount(text, found["digits"], bool(signs), found["currency"] or "", unit)
    # "$52,000 USD" says one thing twice, but "$52k" is not 52.
    has_two_units = amount.currency and unit
    if len(signs) > 1 or (has_two_units and not re.fullmatch(_CURRENCY, unit.strip())) or not amount.readings:
        return None
    if has_two_units and unit.strip() not in _CODES_OF_SIGN.get(amount.currency, amount.currency).split():
        raise invalid(f"{quoted(text)} names two currencies; keep one")
    if amount.is_money:
        return amount
    if found["bracket"] or found["after"] or (not unit and _could_be_code(amount, mark)):
        return None
    return amount


def _could_be_code(amount: Amount, mark: DecimalMark) -> bool:
    if any("." in number for number in amount.readings.values()):
        return False
    return " " in amount.digits or amount.digits.count(".") > (2 if mark == "," else 1)


def infer_mark(marks_that_fit: Iterable[frozenset[str]]) -> DecimalMark:
    """The decimal mark under which all the amounts of a column can be read, if there is just one."""
    fitting = frozenset(".,").intersection(*marks_that_fit)
    return "." if fitting == {"."} else "," if fitting == {","} else ""


def beyond_doubt(number: str) -> str:
    """A number with a point, spelled so that it reads the same under either decimal mark."""
    return f"{number}e+0" if _UNDER_MARK[","].fullmatch(number) and "." in number else number

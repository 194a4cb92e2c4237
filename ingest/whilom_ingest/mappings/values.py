"""The text of a claim's value: an amount or a date in its one spelling, and anything else as it was written."""

from whilom_ingest.mappings.amounts import Amount, DecimalMark, amount_in
from whilom_ingest.mappings.fields import Numeral
from whilom_ingest.mappings.templates import Template
from whilom_ingest.mappings.times import is_plainly_date, read_time
from whilom_ingest.numeric_dates import DateOrder


def value_of(template: Template, texts: tuple[str, ...], order: DateOrder, mark: DecimalMark) -> str:
    # "{salary} {currency}" is still a salary with no currency, but is nothing with no salary.
    if not all(texts) and not any(character.isdigit() for text in texts for character in text):
        return ""
    text = template.fill(texts)
    if found := amount_among(template, texts, mark):
        index, amount = found
        return amount.spelled(mark_of(texts[index], mark))
    return read_time(text, order) if is_plainly_date(text) else text


def amount_among(template: Template, texts: tuple[str, ...], mark: DecimalMark) -> tuple[int, Amount] | None:
    """The amount that they make together, and which of them holds its number. "{major}.{minor}" makes none."""
    amount = amount_in(template.fill(texts), mark)
    return next(((index, amount) for index, text in enumerate(texts) if amount and amount.digits in text), None)


def mark_of(text: str, mark: DecimalMark) -> DecimalMark:
    return "." if isinstance(text, Numeral) else mark

"""Telling the rows that a report adds under its data from the data."""

import re

_TOTAL = re.compile(r"(grand |sub-? ?)?totals?\b.{0,40}|sum|summe|gesamt|average|count", re.IGNORECASE)
_FIGURE = re.compile(r"\W{0,3}(?:[A-Z]{3} ?)?\d[\d.,'\s]{0,30}\W{0,2}[A-Za-z]{0,10}")


def footer_kind(cells: list[str], usual: list[str]) -> str:
    """What a row is if it is no data, judged beside a `usual` row. Empty if it may be data."""
    filled = [index for index, cell in enumerate(cells) if cell]
    first, *rest = filled
    is_sparser = len(filled) < sum(map(bool, usual))
    is_label_among_numbers = usual[first].isdigit() and not cells[first].isdigit()
    if (is_sparser or is_label_among_numbers) and _TOTAL.fullmatch(cells[first].rstrip(":")):
        return "a row of totals" if all(_FIGURE.fullmatch(cells[index]) for index in rest) else ""
    is_prose = (" " in cells[first] or cells[first].endswith(":")) and " " not in usual[first]
    return "a note" if is_sparser and (not rest or (len(rest) == 1 and is_prose)) else ""

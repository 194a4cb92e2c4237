"""Closes up text that a tokeniser or a scanner left with spaces around its punctuation."""

import regex

_SPACED = regex.compile(r"\w [,.;](?: |$)|\( \w|\w ' s\b")
_REPAIRS = tuple(
    (regex.compile(pattern), replacement)
    for pattern, replacement in (
        (r" (['\N{RIGHT SINGLE QUOTATION MARK}]) (s|t|re|ve|ll|m|d)\b", r"\1\2"),
        (r"\b(\p{L}) (['\N{RIGHT SINGLE QUOTATION MARK}]) (?=\p{L})", r"\1\2"),
        (r"(?<=s) (['\N{RIGHT SINGLE QUOTATION MARK}])(?= )", r"\1"),
        (r"(?<=\b\d{1,3}) , (?=\d{3}\b)", ","),
        (r"(?<=\b\d{1,3}) ([.:]) (?=\d)", r"\1"),
        (r"(?<=\b\p{L}) \. (?=\p{L} \.)", "."),
        (r"(?<=\w) - (?=\w)", "-"),
        (r'" ?([^"]*?) ?"', r'"\1"'),
        (r"(?<=\b\d{4}) \N{EN DASH} (?=\d{4}\b|\d\d\b(?! \p{Lu}))", "\N{EN DASH}"),
        (r" ([,.;:!?%)\]\N{RIGHT DOUBLE QUOTATION MARK}])", r"\1"),
        (r"([(\[$£\N{LEFT DOUBLE QUOTATION MARK}]) ", r"\1"),
    )
)


def closed_up(text: str) -> str:
    """Other text is left alone, since a spaced hyphen there is a dash."""
    if not _SPACED.search(text):
        return text
    for pattern, replacement in _REPAIRS:
        text = pattern.sub(replacement, text)
    return text

"""The English words of time, each with the one spelling that the grammar reads."""


def word_list(spaced: str) -> list[str]:
    return spaced.split()


def word_set(spaced: str) -> frozenset[str]:
    return frozenset(spaced.split())


MONTHS = word_list("january february march april may june july august september october november december")
WEEKDAYS = word_list("monday tuesday wednesday thursday friday saturday sunday")
SEASON_STARTS = {"spring": 3, "summer": 6, "autumn": 9, "winter": 12}
UNITS = word_list("minute hour day week fortnight month quarter year decade century")
DAY_PARTS = word_list("morning afternoon evening night")
FEASTS = {
    "new year(?: ' s)? day": (1, 1),
    "(?:valentine ' s|valentines) day": (2, 14),
    "halloween": (10, 31),
    "christmas eve": (12, 24),
    "christmas(?: day)?": (12, 25),
    "boxing day": (12, 26),
    "new year(?: ' s)? eve": (12, 31),
}
"""Patterns for those that fall on one month and day wherever English is spoken."""
ZONES = {
    **dict.fromkeys(("utc", "gmt"), "UTC"),
    **dict.fromkeys(("et", "est", "edt"), "America/New_York"),
    **dict.fromkeys(("ct", "cdt"), "America/Chicago"),
    **dict.fromkeys(("mt", "mdt"), "America/Denver"),
    **dict.fromkeys(("pt", "pst", "pdt"), "America/Los_Angeles"),
    **dict.fromkeys(("cet", "cest"), "Europe/Paris"),
    "bst": "Europe/London",
}
PREPOSITIONS = word_list("in on at since until from for by before after during over through around starting")
HEDGES = word_list("about around roughly approximately almost nearly over just only exactly some sometime")

MONTH = "|".join(MONTHS)
WEEKDAY = "|".join(WEEKDAYS)
SEASON = "|".join(SEASON_STARTS)
FEAST = "|".join(FEASTS)
UNIT = "|".join(UNITS)
DAY_PART = "|".join(DAY_PARTS)
HEDGE = "|".join([*HEDGES, "more than", "less than", "at least"])

ABBREVIATIONS = {
    **{name[:3]: name for name in (*MONTHS, *WEEKDAYS) if name != "may"},
    "sept": "september",
    "tues": "tuesday",
    "weds": "wednesday",
    "thur": "thursday",
    "thurs": "thursday",
}
_DECADES = word_list("twenties thirties forties fifties sixties seventies eighties nineties")
_SYNONYMS = {
    "a": "an",
    "-": "\N{EN DASH} \N{EM DASH}",
    "2000s": "noughties",
    "10s": "tens",
    "am": "a.m a.m.",
    "pm": "p.m p.m.",
    "oclock": "o'clock",
    "noon": "midday",
    "autumn": "fall",
    "tomorrow": "tmr tmrw tmw tomoz tommorow tommorrow tomorow 2moro 2morrow",
    "yesterday": "yday",
    "today": "tdy",
    "tonight": "tonite 2nite",
    "christmas": "xmas",
    "at": "@",
    "around": "circa approx",
    "afternoon": "arvo",
    "now": "currently presently",
    "minute": "min mins",
    "hour": "hr hrs",
    "week": "wk wks",
    "month": "mos mth mths",
    "year": "yr yrs",
    "century": "centuries",
    "until": "till til",
    "through": "thru throughout",
    "starting": "commencing effective",
    "coming": "upcoming",
    "start": "beginning",
    "mid": "middle",
    "last": "final",
    "previous": "prior preceding",
    "weekend": "wknd",
}
SPELLINGS = {
    **ABBREVIATIONS,
    **{f"{unit}s": unit for unit in UNITS},
    **{name: f"{tens}0s" for tens, name in enumerate(_DECADES, 2)},
    **{variant: word for word, variants in _SYNONYMS.items() for variant in variants.split()},
}

ANCHORS = word_set(
    """now today tomorrow yesterday tonight weekend noon midnight moment christmas halloween
    eod cob eow eom eoq eoy wtd mtd qtd ytd"""
).union(MONTHS, WEEKDAYS, SEASON_STARTS, UNITS, DAY_PARTS)
"""Every time phrase has one of these, or a number."""

LINKS = word_set(
    """, - / the a of and to between as up ever back within this last next past previous current coming
    following early mid late earlier later start end rest ago hence time half couple few more less than
    least am pm oclock right present date my our + ' s new eve boxing valentine valentines no not close business
    working play thing lunchtime ish or so toward towards near midweek ending ended c d h mo q w y"""
).union(PREPOSITIONS, HEDGES, ZONES, (f"{name}s" for name in (*WEEKDAYS, *SEASON_STARTS, "weekend")))
"""The other words that a time phrase may hold."""

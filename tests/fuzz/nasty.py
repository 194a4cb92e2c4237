"""Values that have broken programs before, by the kind of place that they could stand in."""

import math

TIMES = (
    *"0000 0001 0001-01-01 0001-01-02 9999 9999-12 9999-12-31 10000 1969 2024-02-30 2024-W53 9999-W52".split(),
    *"0001-W01-1 0001-01-01T00:00:00Z 0001-01-01T00:00:00+23:59 0001-01-01T00:00:00-23:59 1582-10-10".split(),
    *"9999-12-31T23:59:59.999999Z 9999-12-31T23:59:59-23:59 9999-12-31T23:59:59+14:00 2024-03-31T02:30".split(),
    *"2024-01-01T24:00 2016-12-31T23:59:60Z 2024-01-01T00:00:00+01:02:03.5 2024-01-01T00:00:00+00:00:01".split(),
    *".. ..0001 9999.. 0001..9999 2024..2020 2020..2024 2021 2023-06 2021-05-02T09:30:00+02:00 ٢٠٢٤".split(),
)
REVISIONS = ("r0", "r1", "r2", "r5", "R3", "r-1", "r999999999999999999", "r9999999999999999999", "r٣", "r²")
ZONES = ("Pacific/Kiritimati", "Etc/GMT+12", "+23:59", "-23:59", "Africa/Monrovia", "Factory", "../UTC", "z")
AMOUNTS = (
    *"0 -0 -1 1e400 NaN Infinity sNaN 1e-400 $0 €1.200 0% ١٢ 1²".split(),
    *("9" * 30, "9" * 400, "9" * 5000, "0." + "0" * 400 + "1", "9" * 400 + " EUR", "9" * 20 + " days", "40 USD"),
)
SYNTAX = (
    *r"""* ? *:* \ " ' ` ( ) [ ] { } {0} {a.b} %s %n $x ${x} : ; @ / .. - + ~ ^ ! && || AND OR NOT TO""".split(),
    *r"""terms:* /.*/ a~999 "a (a [a \u0000 \ud800 '})RETURN(1)// <<claim>> $rows DEPTH whilom:merge""".split(),
    *"whilom:user ?x ?? ?who _ __class__ null true [] {} subject object entity into according_to".split(),
    "[a TO z]",
    "a: &a [*a]",
    "[" * 300,
    "(" * 2000,
    "!!python/object:os.stat_result {}",
)
UNICODE = (
    *("", " ", "\0", "a\0b", "\n", "a\r\nb", "\t", "\x1b[2J", "\x7f", "\x1c", "\x85", "\xa0", "\u2028", "\u3000"),
    *("\ufeff", "\u200b", "\u200d", "\u202e", "\u0301", "\xad", "\uffff", "\U0010ffff", "\ufffd", "\U000e0001"),
    *(
        "İ",
        "ß",
        "ŉ",
        "\u037a",
        "\xa8",
        "ﷺ",
        "㍿",
        "⑴",
        "½",
        "\uff0a",
        "\uff3c",
        "👩‍👩‍👧‍👦",
        "日",
        "日本語",
        "한국어",
        "ไทย",
        "مرحبا",
        "the",
    ),
)
LONG = (
    *("a" * 1024, "a" * 1025, "ﷺ" * 341, "㍿" * 341, "aA" * 512, "a " * 512, "\0" * 1024, "e" + "\u0301" * 500),
    *("a" * 8192, "ﷺ" * 2730, "a" * 33_000, "." * 5000, "1-" * 2000, " " * 5000 + "a"),
    *("".join(map(chr, range(0x4E00, 0x4E00 + count))) for count in (340, 2700)),
    *(" ".join(f"W{number:x}" for number in range(count)) for count in (200, 1600)),
)
EXPRESSIONS = (
    *("?n / 0", "?n * ?n * ?n * ?n > 0", "round(?n, 999999999)", "round(?n, -99999)", "round(?n, 0.5)", "-?who"),
    *("start(?t) + 99999999999 days", "start(?t) - 9000 years", "end(?t) + 1 days", "end(?t) - start(?t)"),
    *("year(end(?t))", "months(?t)", "days(0001-01-01, 9999-12-31)", "overlap(?t, '0001..9999')", "now() + ?n"),
    *("sum(?who)", "avg(?t)", "min(?t)", "max(sum(?n))", "count(distinct ?t)", "count() > ?n", "?who in ()"),
    *("type(?n)", "contains(?t, ?n)", "number(?who)", "?t < ?t", "period() desc", "2024-13-45", "unit(now())"),
    *("not " * 1500 + "?n", "-" * 3000 + "1", "1" + "+1" * 3000, "abs(" * 500 + "1" + ")" * 500, "?n as ?n"),
    *(" * ".join(["9" * 50] * 100), "start(?t) + 1.5 months", "start(?t) + ?n * 1 days", "?n desc desc"),
)
PHRASES = (
    *("on 31 December 9999", "in 0001", "99999999999 years ago", "in 9999 years", "next week", "last year", "tomorrow"),
    *("for 8000 years", "from 2024 to 2020", "on 30 February", "at 25:61", "Q5 2024", "the week before", "in Q4 9999"),
    *(
        "since yesterday",
        "until next decade",
        "before Mira moved",
        "first",
        "last Monday",
        "on 1/1/0001",
        "sk-" + "a" * 48,
    ),
)
TEXTS = (TIMES, REVISIONS, ZONES, AMOUNTS, SYNTAX, UNICODE, LONG, EXPRESSIONS, PHRASES)

INTEGERS = (0, 1, 2, 3, -1, 6, 7, 1000, 365_000, 2**31 - 1, -(2**31), 2**53, 2**63 - 1, -(2**63))
FLOATS = (0.0, -0.0, -1.0, 0.5, 1e-320, 1e308, 2.0**63, math.inf, -math.inf, math.nan)


def nested(depth, leaf=1):
    for level in range(depth):
        leaf = [leaf] if level % 3 == 1 else {"a": leaf}
    return leaf


def text(chance, like=""):
    """Mostly of the sort that `like` is, since any other is refused by the first check."""
    fitting = (
        TIMES if like[:4].isdigit() else EXPRESSIONS if "?" in like[:-1] else PHRASES if like.count(" ") > 2 else ()
    )
    piece = chance.choice(fitting if fitting and chance.random() < 0.6 else chance.choice(TEXTS))
    if chance.random() < 0.1:
        piece = "".join(_character(chance) for _ in range(chance.randint(1, 12)))
    if fitting in (TIMES, EXPRESSIONS) and chance.random() < 0.8:
        return piece
    cut = chance.randint(0, len(like))
    return chance.choice((piece, piece, f"{like.rstrip('.?')} {piece}", like[:cut] + piece + like[cut:]))


def json_value(chance):
    numbers = (*INTEGERS, *FLOATS, 10**30)
    return chance.choice((None, True, [], {}, [[]], nested(28), text(chance), text(chance), chance.choice(numbers)))


def _character(chance):
    point = chance.randrange(chance.choice((0x80, 0x3000, 0x110000)))
    return "?" if 0xD800 <= point <= 0xDFFF else chr(point)

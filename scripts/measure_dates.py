"""Score the date rules on phrases from Microsoft Recognizers-Text's specs, each in both tenses.

    uv run scripts/measure_dates.py dates.jsonl

Exact means the very days of the label. The labels give a day for "two years ago", and include a period's last day in
some rows and not in others, so the second figure takes a coarser date that holds the day, and ends that are a day off.
"""

import json
import sys
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path

from whilom.domain.moments import parse_moment
from whilom_ingest.dates import resolve_date, resolve_period
from whilom_ingest.drafts import Tense

DAY = timedelta(days=1)


def verdicts(row: dict, tense: Tense) -> tuple[bool, bool]:
    said, labelled = parse_moment(row["said_at"]), [date.fromisoformat(each[:10]) for each in row[tense].values()]
    period = resolve_period(row["phrase"], said, tense)
    first, last = period or (resolve_date(row["phrase"], said, tense),) * 2
    if labelled[0] == date.min or not first:
        return (labelled[0] == date.min and not first,) * 2
    start, end = first.start.date(), last.last.date() + DAY
    if len(labelled) == 1:
        return (start, end) == (labelled[0], labelled[0] + DAY), start <= labelled[0] < end
    ends = {end, last.start.date()} if period else {end}
    is_near = abs(start - labelled[0]) <= DAY and any(abs(each - labelled[1]) <= DAY for each in ends)
    return start == labelled[0] and labelled[1] in ends, is_near


def scored(path: Path) -> Iterator[tuple[bool, bool]]:
    for line in path.read_text(encoding="utf-8").splitlines():
        yield from (verdicts(json.loads(line), tense) for tense in (Tense.PAST, Tense.FUTURE))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    exact, near = zip(*scored(Path(sys.argv[1])), strict=True)
    print(f"{len(exact)} readings: exact {sum(exact) / len(exact):.3f}, near {sum(near) / len(near):.3f}")

"""When a message was said."""

from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, datetime

from whilom.domain.episodes import TimeSource
from whilom_ingest.readers.files import Options
from whilom_ingest.readers.mail.dates import AmbiguousDateError, read_date
from whilom_ingest.readers.mail.letters import Heading


@dataclass(frozen=True, slots=True)
class Timing:
    time: str
    zone: str = ""
    """For a time with no offset."""
    source: TimeSource = ""
    offset: str = ""
    """The one in which its sender's program writes dates."""
    doubt: str = ""


def timing_of(heading: Heading, carrier: Timing | None, options: Options) -> Timing:
    try:
        return _timing(read_date(heading.date, options.date_order), carrier, options)
    except ValueError as error:
        cause, fix = str(error), "; settle it with --date-order" if isinstance(error, AmbiguousDateError) else ""
    for delivery in heading.deliveries:
        with suppress(ValueError):
            timing = _timing(read_date(delivery, options.date_order), carrier, options)
            return replace(timing, doubt=f"{cause}, so it takes the time of its delivery{fix}")
    if carrier and carrier.time:
        return replace(carrier, source="carrier", doubt=f"{cause}, so it takes the time of the mail that held it{fix}")
    return Timing("", source="undated", doubt=f"{cause}, so it is undated{fix}" if heading.date else "")


def _timing(when: date, carrier: Timing | None, options: Options) -> Timing:
    if isinstance(when, datetime) and when.tzinfo:
        return Timing(when.isoformat(), offset=when.isoformat()[-6:])
    offset = carrier.offset if carrier else ""
    if isinstance(when, datetime) and offset:
        return Timing(when.isoformat() + offset, offset=offset)
    return Timing(when.isoformat(), zone=offset or options.zone, offset=offset)

"""Turns a caller's bounds into the view that a read sees."""

import re
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Annotated

from pydantic import AfterValidator, NonNegativeInt

from whilom.domain.errors import Reason, WhilomError
from whilom.domain.moments import DAWN, FOREVER, now, parse_moment, parse_range
from whilom.domain.spaces import Space, View
from whilom.graph import revisions, sources
from whilom.graph.database import Transaction

_REVISION = re.compile(r"[rR](\d{1,18})")


def _in_utc(at: datetime) -> datetime:
    if at.utcoffset() != timedelta():
        raise ValueError
    return at


UtcTime = Annotated[datetime, AfterValidator(_in_utc)]


@dataclass(frozen=True, slots=True)
class Bounds:
    """As the caller wrote them."""

    valid_at: str = ""
    during: str = ""
    all_time: bool = False
    known_at: str = ""
    tags: tuple[str, ...] = ()
    said_by: str = ""

    @property
    def bounds_valid_time(self) -> bool:
        return bool(self.valid_at or self.during or self.all_time)

    def or_all_time(self) -> "Bounds":
        return self if self.bounds_valid_time else replace(self, all_time=True)


@dataclass(frozen=True, slots=True)
class Pin:
    """A revision, with the moment that "now" means for it. A page token carries one to the next page."""

    revision: NonNegativeInt
    now: UtcTime


def open_view(tx: Transaction, space: Space, bounds: Bounds, pin: Pin | None = None) -> tuple[View, Pin]:
    pin = pin or pin_at(tx, space, bounds.known_at)
    if pin.revision > space.revision:
        message = f"the space has no revision r{pin.revision}; its latest is r{space.revision}"
        raise WhilomError(Reason.REVISION_NOT_FOUND, message)
    if pin.revision < space.revision:
        # The same words must mean the same times for ever.
        zone = next((r.zone for r in revisions.summaries(tx, space, [pin.revision]).values()), "UTC")
        space = replace(space, settings=space.settings.model_copy(update={"zone": zone}))
    view = View(space, pin.revision, tags=bounds.tags)
    if bounds.said_by:
        said_by = parse_moment(bounds.said_by, default_zone=space.zone).last
        view, pin = replace(view, said_by=said_by), replace(pin, now=said_by)
        view = replace(view, revived=sources.revived_versions(tx, view))
    return _in_valid_time(view, bounds, pin.now), pin


def hint(view: View, bounds: Bounds) -> str:
    if view.revision or not bounds.known_at or not view.space.revision:
        return ""
    return "that is before the space's first revision; for what had been said by then, use said_by (--said-by)"


def _in_valid_time(view: View, bounds: Bounds, default: datetime) -> View:
    if bounds.all_time:
        return view
    if bounds.during:
        first, last = parse_range(bounds.during, view.space.zone)
        return replace(view, since=first.start if first else DAWN, until=last.last if last else FOREVER)
    at = parse_moment(bounds.valid_at, default_zone=view.space.zone).start if bounds.valid_at else default
    return replace(view, since=at, until=at, past_events=True)


def pin_at(tx: Transaction, space: Space, known_at: str) -> Pin:
    if not (known_at := known_at.strip()):
        return Pin(space.revision, now())
    if named := _REVISION.fullmatch(known_at):
        found = revisions.summaries(tx, space, [int(named[1])]).values()
        return Pin(int(named[1]), next((each.time for each in found), space.created))
    try:
        moment = min(parse_moment(known_at, default_zone=space.zone).last, now())
    except WhilomError as error:
        raise WhilomError(error.reason, f"{error}; or name a revision, as r42") from None
    return Pin(revisions.revision_at(tx, space, moment), moment)

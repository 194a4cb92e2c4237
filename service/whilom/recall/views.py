"""Turns a caller's bounds into the view that a read sees."""

import re
from dataclasses import dataclass
from datetime import datetime

from whilom.domain.errors import Reason, WhilomError
from whilom.domain.moments import DAWN, FOREVER, now, parse_moment, require_order
from whilom.domain.spaces import Space, View
from whilom.graph import revisions, spaces
from whilom.graph.database import Transaction

_REVISION = re.compile(r"[rR](\d{1,18})")


@dataclass(frozen=True, slots=True)
class Bounds:
    """As the caller wrote them."""

    valid_at: str = ""
    during: str = ""
    all_time: bool = False
    known_at: str = ""
    tags: tuple[str, ...] = ()

    @property
    def bounds_valid_time(self) -> bool:
        return bool(self.valid_at or self.during or self.all_time)


@dataclass(frozen=True, slots=True)
class Pin:
    """A revision, with the moment that "now" means for it. A page token carries one to the next page."""

    revision: int
    now: datetime


def open_view(tx: Transaction, space_name: str, bounds: Bounds, pin: Pin | None = None) -> tuple[View, Pin]:
    space = spaces.find_space(tx, space_name)
    pin = pin or _pin(tx, space, bounds.known_at.strip())
    if pin.revision > space.revision:
        message = f"the space has no revision r{pin.revision}; its latest is r{space.revision}"
        raise WhilomError(Reason.REVISION_NOT_FOUND, message)
    if bounds.all_time:
        return View(space, pin.revision, tags=bounds.tags), pin
    if bounds.during:
        return View(space, pin.revision, *_during(bounds.during, space.zone), tags=bounds.tags), pin
    at = parse_moment(bounds.valid_at, default_zone=space.zone).start if bounds.valid_at else pin.now
    return View(space, pin.revision, at, at, past_events=True, tags=bounds.tags), pin


def _pin(tx: Transaction, space: Space, known_at: str) -> Pin:
    if not known_at:
        return Pin(space.revision, now())
    if named := _REVISION.fullmatch(known_at):
        return Pin(int(named[1]), revisions.revision_time(tx, space, int(named[1])))
    try:
        moment = min(parse_moment(known_at, default_zone=space.zone).last, now())
    except WhilomError as error:
        raise WhilomError(error.reason, f"{error}; or name a revision, as r42") from None
    return Pin(revisions.revision_at(tx, space, moment), moment)


def _during(text: str, zone: str) -> tuple[datetime, datetime]:
    opening, dots, closing = text.partition("..")
    first, last = (
        parse_moment(side, default_zone=zone) if side.strip() else None
        for side in (opening, closing if dots else opening)
    )
    require_order(first, last)
    return first.start if first else DAWN, last.last if last else FOREVER

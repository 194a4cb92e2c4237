"""Keeps what callers say of results with the claims and episodes behind them, so that it outlasts a fact's versions."""

from collections.abc import Sequence
from datetime import datetime
from enum import StrEnum, auto

from whilom.domain.claims import Ground
from whilom.domain.errors import Reason, WhilomError, quoted
from whilom.domain.facts import MOST_EVIDENCE
from whilom.domain.memos import Feedback
from whilom.domain.writes import Written
from whilom.graph import episodes, memos
from whilom.ledger.memos import keep_all
from whilom.ledger.revision import Revision

_MOST_UNPINNED = 10_000


class Verdict(StrEnum):
    HELPED = auto()
    WRONG = auto()
    PIN = auto()
    UNPIN = auto()


# A count goes to one claim, since a fact adds up those of all. A pin must outlast the loss of any one.
_CLAIMS = {Verdict.HELPED: 1, Verdict.WRONG: 1, Verdict.PIN: MOST_EVIDENCE, Verdict.UNPIN: _MOST_UNPINNED}


def give_feedback(revision: Revision, ids: Sequence[str], verdict: Verdict) -> Written:
    grounds = {f"{'episode' if g.is_episode else 'claim'}:{g.id}": g for g in _grounds(revision, ids, verdict)}
    found = memos.at_places(revision.tx, revision.view, Feedback, grounds)
    # What was said of an earlier version was said of other content.
    heard = {
        each.memo.source: each.memo for each in found if each.stored.claim.rests_on == (grounds[each.memo.source],)
    }
    before = {source: heard.get(source) or Feedback(source=source) for source in grounds}
    after = {source: _after(each, verdict, revision.now) for source, each in before.items()}
    keep_all(revision, [(each, [grounds[source]]) for source, each in after.items() if each != before[source]])
    return Written()


def _grounds(revision: Revision, ids: Sequence[str], verdict: Verdict) -> list[Ground]:
    live = episodes.find_live(revision.tx, revision.space, ids)
    grounds = [each.ground for each in live.values()]
    for id_ in (each for each in ids if each not in live):
        cited = memos.cited(revision.tx, revision.view, id_, _CLAIMS[verdict], pinned_first=verdict is Verdict.UNPIN)
        if not cited:
            message = f"no current fact or episode of this space has the id {quoted(id_)}; name the space that holds it"
            raise WhilomError(Reason.SOURCE_NOT_FOUND, message)
        grounds += cited
    return grounds


def _after(heard: Feedback, verdict: Verdict, now: datetime) -> Feedback:
    match verdict:
        case Verdict.HELPED:
            return heard.model_copy(update={"helped": heard.helped + 1, "confirmed": now})
        case Verdict.WRONG:
            return heard.model_copy(update={"wrong": heard.wrong + 1})
    return heard.model_copy(update={"is_pinned": verdict is Verdict.PIN})

""" "Sorry, I meant Utrecht" says that an earlier statement was never so, which is more than that it has ended."""

from dataclasses import replace

from whilom.domain.claims import Claim, Kind
from whilom.domain.episodes import Passage
from whilom.domain.moments import FOREVER, Moment
from whilom_ingest.drafts import Draft
from whilom_ingest.grounding.drops import Drop, UngroundedError
from whilom_ingest.grounding.source import Source, find


def as_first_told(draft: Draft, correcting: Passage, source: Source) -> tuple[Draft, Passage]:
    """The mistaken draft, as it would have been read from the passage that made the mistake."""
    own = [each for each in source.before(correcting) if each.episode.author == correcting.episode.author]
    details = (draft.start, *(part.text for part in draft.parts))
    held = [(sum(bool(find(words, each.text)) for words in details), place) for place, each in enumerate(own)]
    count, place = max(held, default=(0, 0))
    if not count:
        raise UngroundedError(Drop.UNSUPPORTED)
    return replace(draft, quote=own[place].text, mistaken=False), own[place]


def denial(mistake: Claim, correcting: Passage, quote: str) -> Claim:
    """A state is denied from its start onwards, and an event for exactly its own period."""
    if mistake.ends:
        raise UngroundedError(Drop.EMPTY)
    first, last = mistake.valid_from or mistake.said, mistake.valid_to or mistake.valid_from or mistake.said
    until = last.end if mistake.kind is Kind.EVENT else FOREVER
    period = {"ends": replace(first, end=first.start), "denied_until": Moment(until, until, last.precision, last.zone)}
    undone = {"valid_from": None, "valid_to": None, "ongoing": False, "is_planned": False}
    told = {"text": f"Not so: {mistake.text}", "quote": quote, **correcting.episode.provenance()}
    return mistake.model_copy(update={**period, **undone, **told})

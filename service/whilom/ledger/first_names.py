"""Joins a first name to a full name that the same thread has nearby.

It looks both ways, and runs after each reading, so it does not matter which of the two is read first. A second person
of that first name gets a claim too, and then the name stands for neither.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from whilom.domain.claims import FIRST_NAME, Claim, Mention, Participant
from whilom.domain.episodes import Episode
from whilom.domain.identifiers import digest
from whilom.graph import claims, people, things
from whilom.graph.people import Naming
from whilom.ledger.assertion import add_extracted
from whilom.ledger.revision import Revision
from whilom_ingest.grounding.aliases import first_name

_REACH = 100


def join_first_names(revision: Revision, read: Iterable[Episode]) -> None:
    positions = defaultdict(list)
    for episode in (each for each in read if each.is_turn):
        positions[episode.thread].append(episode.position)
    for thread, places in positions.items():
        near = people.named_near(revision.tx, revision.space, thread, min(places) - _REACH, max(places) + _REACH)
        if full := _shortened(near):
            add_extracted(revision, list(_claims(revision, thread, full)))


def _shortened(near: list[Naming]) -> dict[str, Naming]:
    """By handle, the people whose first name also comes alone, and is nobody's whole name there."""
    taken = {each.handle for each in near if each.speaks or each.type not in ("person", "")}
    bare = {each.handle for each in near} - taken
    full = (each for each in sorted(near, key=lambda each: (each.speaks, each.passage)) if each.type == "person")
    return {each.handle: each for each in full if (name := first_name(each.name)) and Mention(name).entity_id in bare}


def _claims(revision: Revision, thread: str, full: dict[str, Naming]) -> Iterator[tuple[str, Claim]]:
    tx, space = revision.tx, revision.space
    earlier = claims.claims_mentioning(tx, replace(revision.view, revision=revision.number), full, [FIRST_NAME])
    joined = {handle for each in earlier if each.claim.thread == thread for handle in each.claim.handles}
    new = [each for handle, each in full.items() if handle not in joined]
    passages = {each.id: each for each in people.passages(tx, space, (each.passage for each in new))}
    mentions = things.mentions_of(tx, space, (each.handle for each in new))
    for each in new:
        episode, name = passages[each.passage].episode, first_name(each.name)
        whole = episode.speaker if each.speaks and episode.speaker else mentions[each.handle]
        parts = Participant("entity", Mention(name, "person")), Participant("into", replace(whole, name=each.name))
        yield (
            each.passage,
            Claim(
                id=digest(each.passage, FIRST_NAME, each.handle),
                predicate=FIRST_NAME,
                participants=parts,
                text=f"In this thread, {name} is {each.name}.",
                **episode.provenance(),
            ),
        )

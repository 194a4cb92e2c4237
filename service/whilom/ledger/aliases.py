"""The identity claims that no one window shows: a first name beside its full name, and a name that is someone's own.

They only ever add to what is believed, and each reading looks both ways, so the order of readings does not matter.
A name with claims to two entities stands for neither. That is how a second Sam, or a speaker called Sam, undoes a join.
"""

from collections.abc import Iterable
from dataclasses import replace

from whilom.domain.claims import ALIAS, FIRST_NAME, Claim, Mention, Participant
from whilom.domain.episodes import Episode
from whilom.domain.identifiers import digest
from whilom.graph import claims, people, things
from whilom.graph.people import Naming
from whilom.ledger.assertion import add_extracted
from whilom.ledger.identity import Link
from whilom.ledger.revision import Revision
from whilom_ingest.grounding.first_names import first_name

_REACH = 100


def after_reading(revision: Revision, read: list[Episode], found: Iterable[Claim]) -> None:
    speakers = {each.speaker.entity_id for each in read if each.speaker}
    given = {Link.of(each).handles[0] for each in found if each.predicate == ALIAS}
    _keep_speakers_names(revision, given | (speakers & revision.rules.identity.aliases))
    _join_first_names(revision, ((each.thread, each.position) for each in read if each.is_turn))


def after_losing(revision: Revision, lost: Iterable[Claim]) -> None:
    """For claims that went with their episodes. Each stood on one passage, and another may give it again."""
    made_here = [each for each in lost if each.predicate in (ALIAS, FIRST_NAME) and not each.extractor]
    _keep_speakers_names(revision, {handle for each in made_here if each.predicate == ALIAS for handle in each.handles})
    _join_first_names(revision, ((each.thread, each.position) for each in made_here if each.predicate == FIRST_NAME))


def _keep_speakers_names(revision: Revision, handles: set[str]) -> None:
    _add(revision, ALIAS, [(each.name, each) for each in people.first_spoken(revision.tx, revision.space, handles)])


def _join_first_names(revision: Revision, turns: Iterable[tuple[str, int]]) -> None:
    for thread, first, last in _stretches(turns):
        near = people.named_near(revision.tx, revision.space, thread, first - _REACH, last + _REACH)
        near.sort(key=lambda each: (each.speaks, each.passage))
        own = {each.handle: each for each in near if each.speaks or each.type not in ("person", "")}
        named = {each.handle for each in near}
        full = {each.handle: (name, each) for each in near if each.type == "person" and (name := first_name(each.name))}
        wanted = [(name, each) for name, each in full.values() if Mention(name).entity_id in named]
        _add_to_thread(revision, thread, wanted, own)


def _stretches(turns: Iterable[tuple[str, int]]) -> list[tuple[str, int, int]]:
    """None is longer than the reach, so what is joined hardly depends on which windows share a commit."""
    found: list[tuple[str, int, int]] = []
    for thread, position in sorted(turns):
        is_near = found and found[-1][0] == thread and position - found[-1][1] <= _REACH
        found.append((thread, found.pop()[1] if is_near else position, position))
    return found


def _add_to_thread(revision: Revision, thread: str, wanted: list[tuple[str, Naming]], own: dict[str, Naming]) -> None:
    tx, view = revision.tx, replace(revision.view, revision=revision.number)
    handles = {Mention(name).entity_id for name, _ in wanted}
    earlier = [
        e for e in claims.claims_mentioning(tx, view, handles, [FIRST_NAME], ever=True) if e.claim.thread == thread
    ]
    refused = claims.retracted_by_callers(tx, revision.space, (each.claim.id for each in earlier))
    settled = [Link.of(each.claim) for each in earlier if each.record_to > revision.number or each.claim.id in refused]
    joined = {link.handles[0] for link in settled}
    wanted = [(name, each) for name, each in wanted if Mention(name).entity_id not in own]
    wanted += [(each.name, each) for handle, each in own.items() if handle in joined]
    _add(revision, FIRST_NAME, [(name, each) for name, each in wanted if each.handle not in {e.into for e in settled}])


def _add(revision: Revision, predicate: str, wanted: list[tuple[str, Naming]]) -> None:
    """Each name, and whom it may mean."""
    tx, space, found = revision.tx, revision.space, []
    passages = {each.id: each for each in people.passages(tx, space, (each.passage for _, each in wanted))}
    mentions = things.mentions_of(tx, space, (each.handle for _, each in wanted))
    for name, each in wanted:
        episode = passages[each.passage].episode
        whole = episode.speaker if each.speaks and episode.speaker else replace(mentions[each.handle], name=each.name)
        claim = Claim(
            id=digest(each.passage, predicate, each.handle),
            predicate=predicate,
            participants=(Participant("entity", Mention(name, each.type)), Participant("into", whole)),
            text=f"{name} is a name in its own right."
            if name == each.name
            else f"In this thread, {name} is {each.name}.",
            **episode.provenance(),
        )
        found.append((each.passage, claim))
    add_extracted(revision, found)

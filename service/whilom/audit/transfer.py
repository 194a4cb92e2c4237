"""Export and import of a whole space. An import replays each revision through the ledger, and keeps its time."""

from collections.abc import Iterable, Iterator
from functools import partial

from whilom.audit.chain import BrokenError, ChainCheck, require_undisturbed, stored_chain
from whilom.audit.export_file import Step, read_steps, write_lines
from whilom.domain.chain import ClaimEntry, EpisodeEntry, OntologyEntry, RevisionEntry
from whilom.domain.errors import Reason, WhilomError
from whilom.domain.spaces import Space
from whilom.graph import claims, sources, spaces
from whilom.graph.database import Database
from whilom.ledger.passages import store_episodes
from whilom.ledger.revision import Revision
from whilom.ledger.writer import Ledger

_Ids = dict[str, tuple[bool, str]]
"""For the commitment of each episode and claim so far: whether it is an episode, and its id."""


def export_space(database: Database, name: str) -> Iterator[bytes]:
    space = database.read(lambda tx: spaces.find_space(tx, name))

    def steps() -> Iterator[Step]:
        yield from ((entry, [each.entry for each in inputs]) for entry, inputs in stored_chain(database, space))
        require_undisturbed(database, space)

    return write_lines(steps())


def import_space(
    database: Database, ledger: Ledger, name: str, pieces: Iterable[bytes], window_size: int
) -> RevisionEntry:
    """Returns the last revision. The space gets its name only once the whole file has been checked."""
    database.read(lambda tx: spaces.require_empty(tx, name))
    staged = database.write(spaces.stage)
    try:
        last = _replay(ledger, staged, pieces, window_size)
        database.write(lambda tx: spaces.activate(tx, staged, name, last.hash, last.time))
    except BaseException:
        spaces.discard(database, staged)
        raise
    return last


def _replay(ledger: Ledger, staged: Space, pieces: Iterable[bytes], window_size: int) -> RevisionEntry:
    check = ChainCheck()
    ids: _Ids = {}
    try:
        for entry, inputs in read_steps(pieces):
            check.add(entry, inputs)
            ledger.reenact(staged, entry, partial(_apply, step=(entry, inputs), ids=ids, window_size=window_size))
        check.finish()
    except BrokenError as broken:
        raise WhilomError(
            Reason.DAMAGED_FILE, f"nothing was imported, since {broken}; export the space again"
        ) from None
    return check.last


def _apply(revision: Revision, step: Step, ids: _Ids, window_size: int) -> None:
    entry, inputs = step
    closed = [ids[commitment] for commitment in entry.closed if commitment in ids]
    live = claims.find_live(revision.tx, revision.space, (id_ for is_episode, id_ in closed if not is_episode))
    revision.retract_claims(each.ref for each in live.values())
    revision.retract_episodes(id_ for is_episode, id_ in closed if is_episode)
    episodes = [each for each in inputs if isinstance(each, EpisodeEntry)]
    new_claims = [each for each in inputs if isinstance(each, ClaimEntry)]
    for ontology in (each for each in inputs if isinstance(each, OntologyEntry)):
        revision.set_ontology(ontology)
    if entry.settings:
        revision.set_settings(entry.settings)
    store_episodes(revision, episodes, window_size)
    revision.add_claims(new_claims)
    sources.add_tombstones(revision.tx, revision.space, entry.tombstones)
    ids.update((each.commitment, (True, each.episode.id)) for each in episodes)
    ids.update((each.commitment, (False, each.claim.id)) for each in new_claims)

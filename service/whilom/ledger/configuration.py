"""Changes to a space's ontology and settings."""

from collections.abc import Mapping
from typing import Any

from whilom.domain.chain import OntologyEntry, SpaceSettings, new_salt
from whilom.domain.errors import invalid
from whilom.domain.jobs import JobState
from whilom.domain.limits import Limits
from whilom.domain.moments import time_zone
from whilom.domain.ontology import Ontology
from whilom.domain.writes import Written
from whilom.graph import ingestion, revisions
from whilom.ledger.revision import Revision

_LONGEST_RETENTION_DAYS = 365_000


def set_ontology(revision: Revision, own: Ontology) -> Written:
    own.require_no_misspelt_role()
    if own != revisions.own_ontology(revision.tx, revision.space, revision.number - 1):
        revision.set_ontology(OntologyEntry(ontology=own, salt=new_salt()))
    return Written()


def set_mapping(revision: Revision, name: str, definition: str, limits: Limits) -> Written:
    """An empty definition deletes it."""
    mappings = {key: text for key, text in (revision.space.settings.mappings | {name: definition}).items() if text}
    limits.require("max_metadata_bytes", len("".join([*mappings, *mappings.values()]).encode()), "the space's mappings")
    return update_settings(revision, {"mappings": mappings})


def update_settings(revision: Revision, changes: Mapping[str, Any]) -> Written:
    current = revision.space.settings
    wanted = current.model_copy(update=changes)
    require_valid(wanted)
    if wanted != current:
        revision.set_settings(wanted)
    if wanted.monthly_tokens != current.monthly_tokens:
        ingestion.requeue(revision.tx, revision.space, [JobState.OVER_BUDGET])
    if current.batch_backfills and not wanted.batch_backfills:
        ingestion.requeue(revision.tx, revision.space, [JobState.AWAITING_BATCH])
    return Written()


def require_valid(settings: SpaceSettings) -> None:
    time_zone(settings.zone)
    if not 0 <= settings.retention_days <= _LONGEST_RETENTION_DAYS:
        raise invalid(f"retention must be from 1 to {_LONGEST_RETENTION_DAYS:,} days, or 0 to keep episodes for ever")
    if not 0 <= settings.fade_days <= _LONGEST_RETENTION_DAYS:
        raise invalid(f"fading must take from 1 to {_LONGEST_RETENTION_DAYS:,} days, or 0 for nothing to fade")
    if settings.monthly_tokens < 0:
        raise invalid("the token budget is negative; give 0 for no limit")

"""A space takes its template's set-up as a revision, so that its own log and export still explain all of it."""

from collections.abc import Iterable

from whilom.domain.templates import INHERITED_SETTINGS, SetUp
from whilom.graph import revisions, templates
from whilom.ledger.configuration import set_ontology, update_settings
from whilom.ledger.revision import Revision

ACTION = "apply template"


def inherit(revision: Revision, template: SetUp) -> list[str]:
    """Returns the parts that changed. A part is the space's own if it is not what the space last inherited."""
    tx, space = revision.tx, revision.space
    current = SetUp(settings=space.settings, ontology=revisions.own_ontology(tx, space, revision.number - 1)).marks()
    last, wanted = SetUp().marks() | templates.inherited(tx, space), template.marks()
    changed = sorted(part for part in wanted if last[part] == current[part] != wanted[part])
    update_settings(revision, {part: wanted[part] for part in changed if part in INHERITED_SETTINGS})
    if "ontology" in changed:
        set_ontology(revision, template.ontology)
    if changed:
        templates.set_inherited(tx, space, last | {part: wanted[part] for part in changed})
    return changed


def keep_as_own(revision: Revision, parts: Iterable[str]) -> None:
    """A value that a caller gave stays even if it is the default, such as keeping episodes for ever."""
    if own := dict.fromkeys(SetUp().marks().keys() & set(parts)):
        templates.set_inherited(revision.tx, revision.space, templates.inherited(revision.tx, revision.space) | own)

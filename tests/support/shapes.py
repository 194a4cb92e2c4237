"""Short ways to write claims, and to compare facts."""

import time


def claim(predicate, id=None, **fields):
    """Keywords that are not fields of a claim are its roles."""
    known = {"values", "text", "kind", "valid_from", "valid_to", "ongoing", "ends", "said_at", "tags", "metadata"}
    roles = {name: value for name, value in fields.items() if name not in known}
    return {"id": id, "predicate": predicate, "roles": roles, **{k: v for k, v in fields.items() if k in known}}


def lives(place, id=None, person="Mira", **fields):
    return claim("lives_in", id, person=person, place=place, **fields)


def names(fact):
    return [participant.name for participant in fact.participants]


def sources(fact):
    return sorted(evidence.source_id for evidence in fact.evidence)


def spells(facts):
    """The last participant of each fact, with its period in words."""
    return [(names(fact)[-1], fact.valid.text) for fact in facts]


def shape(facts):
    """Facts without what depends on their space or revision."""
    return sorted(
        (
            fact.predicate,
            fact.text,
            sorted((each.role, each.name) for each in fact.participants),
            sorted((each.name, each.text) for each in fact.values),
            str(fact.valid),
            sources(fact),
            fact.ended_by.source_id,
        )
        for fact in facts
    )


def eventually(observe, seconds=60):
    """The first truthy result. The time limit only keeps a broken build from hanging."""
    deadline = time.monotonic() + seconds
    while not (seen := observe()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return seen

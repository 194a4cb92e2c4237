"""The few kinds of sentence that the data is written in, so that a script can read them as a perfect model would."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import NamedTuple


class Relation(NamedTuple):
    predicate: str
    verb: str
    role: str
    type: str
    is_exclusive: bool


LIVES = Relation("lives_in", "lives in", "place", "place", is_exclusive=True)
WORKS = Relation("works_at", "works at", "employer", "organisation", is_exclusive=True)
REPORTS = Relation("reports_to", "reports to", "manager", "person", is_exclusive=True)
COLLECTS = Relation("collects", "collects", "object", "thing", is_exclusive=False)

_BY_VERB = {each.verb: each for each in (LIVES, WORKS, REPORTS, COLLECTS)}
_SENTENCE = re.compile(rf"([A-Z][a-z]+ [A-Z][a-z]+) ({'|'.join(_BY_VERB)}) ([\w ]+?) from (\d{{4}}-\d\d-\d\d)\.")


@dataclass(frozen=True, slots=True)
class Statement:
    person: str
    relation: Relation
    object: str
    start: datetime
    end: datetime | None = None
    """When a later one takes its place. No text says so."""

    @property
    def sentence(self) -> str:
        return f"{self.person} {self.relation.verb} {self.object} from {self.start.date()}."

    def is_rival_of(self, other: "Statement") -> bool:
        is_same_slot = (self.person, self.relation) == (other.person, other.relation)
        return is_same_slot and self.relation.is_exclusive and self.object != other.object


@dataclass(frozen=True, slots=True)
class Message:
    id: str
    thread: str
    time: datetime
    statements: tuple[Statement, ...]

    @property
    def text(self) -> str:
        return " ".join(each.sentence for each in self.statements)


def statements_in(text: str) -> list[Statement]:
    return [
        Statement(person, _BY_VERB[verb], object_, datetime.fromisoformat(day).replace(tzinfo=UTC))
        for person, verb, object_, day in _SENTENCE.findall(text)
    ]

"""Compares the claims that were read from a passage with its labels."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields

from whilom.domain.claims import Claim
from whilom.domain.moments import Moment
from whilom.domain.terms import stems, terms
from whilom.tools.evaluation.cases import Case, Label
from whilom_ingest.dates import resolve_date
from whilom_ingest.drafts import Tense


@dataclass(frozen=True, slots=True)
class Count:
    right: int = 0
    of: int = 0

    @classmethod
    def among(cls, verdicts: Iterable[bool]) -> "Count":
        listed = list(verdicts)
        return cls(sum(listed), len(listed))

    def __add__(self, other: "Count") -> "Count":
        return Count(self.right + other.right, self.of + other.of)


@dataclass(slots=True)
class Score:
    statement_precision: Count = field(default_factory=Count)
    statement_recall: Count = field(default_factory=Count)
    participant_precision: Count = field(default_factory=Count)
    participant_recall: Count = field(default_factory=Count)
    date_precision: Count = field(default_factory=Count)
    date_recall: Count = field(default_factory=Count)
    whole_facts: Count = field(default_factory=Count)
    """Labels with all of their participants in one claim."""

    def __add__(self, other: "Score") -> "Score":
        return Score(*(getattr(self, each.name) + getattr(other, each.name) for each in fields(self)))

    @property
    def is_perfect(self) -> bool:
        return all((count := getattr(self, each.name)).right == count.of for each in fields(self))


def score(case: Case, claims: Sequence[Claim]) -> Score:
    """Further participants and dates are judged only where the statement was found."""
    required = [label for label in case.facts if not label.optional]
    found = [(label, best) for label in required if (best := _best(label, claims))]
    total = Score(
        statement_precision=Count.among(any(_states(claim, label) for label in case.facts) for claim in claims),
        statement_recall=Count(len(found), len(required)),
        whole_facts=Count(
            sum(_landed(label, claim) == len(label.participants) for label, claim in found), len(required)
        ),
    )
    return sum((_details(label, claim) for label, claim in found), total)


def _best(label: Label, claims: Sequence[Claim]) -> Claim | None:
    return max((each for each in claims if _states(each, label)), key=lambda each: _landed(label, each), default=None)


def _states(claim: Claim, label: Label) -> bool:
    predicate = set(terms(claim.predicate.replace("_", " ")))
    is_related = not label.relation or any(
        each == claim.predicate or ("_" not in each and not predicate.isdisjoint(terms(each)))
        for each in label.relation
    )
    return is_related and _has_its_standing(claim, label) and all(_holds(claim, p) for p in label.participants[:2])


def _has_its_standing(claim: Claim, label: Label) -> bool:
    """What has ended, or is only planned, must not be believed to be so now."""
    if not label.relation:
        return True
    has_end = bool(claim.ends or claim.valid_to)
    return claim.is_planned == label.planned and (has_end if label.ended else not claim.ends)


def _details(label: Label, claim: Claim) -> Score:
    fillers = _fillers(claim)
    further = [each for each in fillers if not any(_fits(each, wordings) for wordings in label.participants[:2])]
    read = {"start": claim.valid_from, "end": claim.ends or claim.valid_to}
    # An end with no date of its own is placed where it was told, and an event ends as it starts.
    dated = {name: str(at) for name, at in read.items() if at and at != claim.said}
    if not label.end and dated.get("end") == dated.get("start"):
        dated.pop("end", None)
    labelled = {name: text for name, text in (("start", label.start), ("end", label.end)) if text}
    return Score(
        participant_precision=Count.among(any(_fits(each, w) for w in label.participants[2:]) for each in further),
        participant_recall=Count.among(_holds(claim, wordings) for wordings in label.participants[2:]),
        date_precision=Count.among(_is_same_date(text, labelled.get(name, "")) for name, text in dated.items()),
        date_recall=Count.among(_is_same_date(str(read[name] or ""), text) for name, text in labelled.items()),
    )


def _is_same_date(read: str, labelled: str) -> bool:
    """At the label's precision, but that a time of day may be added to a day."""
    return bool(labelled) and read.partition("T")[0] == labelled.partition("T")[0]


def _landed(label: Label, claim: Claim) -> int:
    return sum(_holds(claim, wordings) for wordings in label.participants)


def _holds(claim: Claim, wordings: Sequence[str]) -> bool:
    return any(_fits(each, wordings) for each in _fillers(claim)) or any(_dates(claim, each) for each in wordings)


def _fillers(claim: Claim) -> list[str]:
    return [*(each.mention.name for each in claim.participants), *(each.text for each in claim.values)]


def _fits(filler: str, wordings: Sequence[str]) -> bool:
    """It has most of a wording's words, and is not a whole clause that merely holds them."""
    given = set(terms(filler) or stems(filler))
    for wording in wordings:
        wanted = set(terms(wording) or stems(wording))
        if 2 * len(wanted & given) > len(wanted) and len(given) <= 2 * len(wanted) + 1:
            return True
    return False


def _dates(claim: Claim, wording: str) -> bool:
    """A participant that is a time may land in the claim's period."""
    meant: Moment | None = resolve_date(wording, claim.said, Tense.PAST)
    bounds = filter(None, (claim.valid_from, claim.valid_to, claim.ends))
    return meant is not None and any(meant.start <= bound.start <= meant.last for bound in bounds)

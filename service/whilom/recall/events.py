"""Dates the event in "before the merger" or "when she joined": by a fact that says all of it, else by a passage."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from whilom.domain.claims import Kind
from whilom.domain.episodes import Passage
from whilom.domain.facts import Period
from whilom.domain.moments import FOREVER, just_before
from whilom.domain.ontology import Ontology
from whilom.domain.terms import sentences, terms
from whilom.graph.passages import PassageCandidate, PassageSearch
from whilom.graph.search import Sought
from whilom.recall.joined import JoinedFact, JoinedFacts
from whilom.recall.joining import Located
from whilom.recall.question import name_keys
from whilom.recall.timing import Clause, Span
from whilom_ingest.dates import find_dates
from whilom_ingest.drafts import Tense
from whilom_ingest.keywords import keywords
from whilom_ingest.wordings.english import key

_CANDIDATES = 30
_PRONOUN = re.compile(r"\b(he|she|they|his|her|their)\b", re.IGNORECASE)


class Dating(NamedTuple):
    span: Span
    source_id: str
    is_stated: bool = True
    """Else it is only when the event was first spoken of."""


class _Verb(NamedTuple):
    """How the event's words speak of a predicate."""

    words: tuple[str, ...]
    starts: bool = False
    ends: bool = False


def has_pronoun(text: str) -> bool:
    return _PRONOUN.search(text) is not None


def date_by_fact(
    facts: JoinedFacts, ontologies: Sequence[Ontology], event: str, subjects: Collection[Located]
) -> Dating | None:
    """`subjects` are the entities that the question names, one of which a pronoun must mean."""
    verbs, wanted = [dict(_verbs(each, event)) for each in ontologies], set(terms(event))
    if not wanted:
        return None
    sought = [*sorted(wanted), *terms(" ".join({predicate: "" for each in verbs for predicate in each}))]
    is_personal = subjects and has_pronoun(event)
    found = (
        facts.of((), dict.fromkeys(subjects, Sought(sought)), _CANDIDATES)
        if is_personal
        else facts.matching(sought, _CANDIDATES)
    )
    spans: dict[Located, tuple[bool, Span, bool]] = {}
    for each in found:
        verb = verbs[each.at.space].get(each.fact.predicate, _Verb(()))
        if _says_all(each, wanted, verb) and (span := _span(each.fact.period, verb)):
            spans[each.at] = not each.fact.period.start_inferred, span, verb.ends
    if not spans:
        return None
    best = max(spans, key=lambda at: (spans[at], at))
    (fact, _), (_, span, is_ending) = facts.load([best])[best], spans[best]
    # A state that was told of again is dated by its first telling.
    cited = fact.ended_by if is_ending and fact.ended_by else fact.evidence[-1 if fact.kind is Kind.STATE else 0]
    return Dating(span, cited.source_id or cited.claim_id)


def date_by_passage(searches: Sequence[PassageSearch], clause: Clause, question: str) -> Dating | None:
    """By a sentence that has all of its terms: the time that it states, else the first time that it was said.

    That is no guide to "when he was a child", so it dates only what the question wants to be before or after.
    """
    event = clause.event
    wanted, asked = set(keywords(event)), set(name_keys(terms(question)).values()) if has_pronoun(event) else None
    stated, said = [], []
    for search in searches:
        found = search.by_terms(sorted(wanted), _CANDIDATES)
        found = [each for each in found if wanted.issubset(each.terms) and (asked is None or _concerns(each, asked))]
        for loaded in search.load((each.id for each in found), FOREVER):
            episode = loaded.passage.episode
            for sentence in _sentences_with(loaded.passage, wanted):
                dates = find_dates(sentence, episode.said, Tense.PAST)
                stated += [Dating((date.first.start, date.last.last), episode.id) for date in dates[:1]]
                # A document's own time says nothing of when what it tells of happened.
                if episode.author and not (episode.is_undated or clause.is_meanwhile):
                    said.append(Dating((episode.said.start, episode.said.last), episode.id, is_stated=False))
    return min(stated or said, default=None)


def _concerns(passage: PassageCandidate, names: set[str]) -> bool:
    """Whether a pronoun in the event could mean someone of the passage's."""
    return not names.isdisjoint([*terms(passage.speaker), *passage.names, *passage.subjects])


def _sentences_with(passage: Passage, wanted: set[str]) -> list[str]:
    beyond_heading = wanted.difference(keywords(passage.headed().removesuffix(passage.text)))
    return [each for each in sentences(passage.text) if beyond_heading.issubset(keywords(each))]


def _verbs(ontology: Ontology, event: str) -> Iterator[tuple[str, _Verb]]:
    """For each predicate, the longest of its wordings that the event uses."""
    words = set(key(event))
    for name, predicate in ontology.predicates.items():
        known = [
            *(_Verb(key(each), starts=True) for each in predicate.start_wordings),
            *(_Verb(key(each), ends=True) for each in predicate.end_wordings),
            *(_Verb(key(each)) for each in predicate.wordings),
        ]
        if used := [verb for verb in known if words.issuperset(verb.words)]:
            yield name, max(used, key=lambda verb: len(verb.words))


def _says_all(found: JoinedFact, wanted: set[str], verb: _Verb) -> bool:
    return all(term in found.fact.terms or {*key(term)} <= {*verb.words, *found.fact.terms} for term in wanted)


def _span(period: Period, verb: _Verb) -> Span | None:
    start, last = period.start.at, just_before(period.end_at)
    if verb.ends:
        return (last, last) if period.end else None
    return start, start if verb.starts else max(start, last) if period.end else FOREVER

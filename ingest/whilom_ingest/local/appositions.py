"""What a sentence says of someone in passing: "my sister Ada", "Bo, the CEO of Halden", "Ada Voss (born 1950)"."""

from collections.abc import Iterator
from dataclasses import replace

import regex
from spacy.tokens import Doc, Token

from whilom.domain.claims import Kind
from whilom_ingest.drafts import Draft, DraftPart, Tense
from whilom_ingest.local import lexicon
from whilom_ingest.local.assertions import is_in_the_open, whose_word
from whilom_ingest.local.copulas import Relation, being_a, is_a_title, names_a_role
from whilom_ingest.local.forms import Clause, Form
from whilom_ingest.local.marks import aside_after, is_prose
from whilom_ingest.local.phrases import description, extent, is_name, named, title_before, whole_name
from whilom_ingest.local.prepositions import prepositional
from whilom_ingest.local.references import References
from whilom_ingest.local.syntax import SUBJECTS, child, children

_DAY = r"(?:\d\d? \p{Lu}\p{Ll}+ |\p{Lu}\p{Ll}+ (?:\d\d?, )?)?\d{4}"
_PLACE = r"(?:,? (?:in )?\p{Lu}[^-\N{EN DASH};\d]*)?"
_DASH = r" ?[-\N{EN DASH}] ?"
_LIFE = regex.compile(rf"(?:^|[,;] )(?P<born>{_DAY}){_PLACE}{_DASH}(?P<died>{_DAY}){_PLACE}$")
_BIRTH = regex.compile(rf"\bborn (?:[^\d;]*?,? )??(?:on |in )?(?P<born>{_DAY})")


def in_passing(blank: Draft, sentence: Doc, clauses: list[Clause], references: References) -> Iterator[Draft]:
    if not clauses or any(whose_word(each.verb) for each in clauses):
        return
    is_current = all(each.form in (Form.PRESENT, Form.PERFECT) for each in clauses if not each.is_participle)
    for name in sentence:
        if is_name(name) and is_in_the_open(name):
            yield from _lifetime(blank, name)
            yield from _titled(blank, name, is_current)
            for noun in _descriptions(name):
                yield from _described(blank, name, noun, is_current, references)


def _descriptions(name: Token) -> Iterator[Token]:
    if name.dep_ == "appos" and is_a_title(name.head) and not is_a_title(name):
        yield name.head
    for noun in children(name, "appos"):
        is_a_sort = is_prose(noun) and noun.tag_ == "NN" and named(noun) == noun and child(noun, "det") is not None
        if (names_a_role(noun) or is_a_sort) and not is_a_title(name):
            yield noun


def _described(blank: Draft, name: Token, noun: Token, is_current: bool, references: References) -> Iterator[Draft]:
    subject = DraftPart("subject", extent(whole_name(name)).text, references.types.of(name))
    is_the_speakers = any(owner.lower_ in ("my", "our") for owner in children(noun, "poss"))
    # A post that is named in passing in a story may be long gone, but a sister stays one.
    if is_current or is_the_speakers or noun.lemma_ in lexicon.RELATIONS:
        relations = being_a([subject], noun, [], references)
        yield from (_held(blank, each) for each in relations if each.wording != "is" or len(each.parts) > 2)
    elif is_prose(noun) and not child(noun, "poss", "neg") and (places := prepositional(noun, references)):
        yield _once(blank, (subject, DraftPart("object", description(noun).text, "value"), *places))


def _titled(blank: Draft, name: Token, is_current: bool) -> Iterator[Draft]:
    """ "NASA astronaut Ada Voss"."""
    title = title_before(name)
    if title is None or not is_prose(name) or title.lower_ not in lexicon.JOBS | lexicon.POSTS:
        return
    words = [word for word in name.doc[description(name).start : title.i + 1] if word.dep_ != "det"]
    parts = (
        DraftPart("subject", extent(name).text, "person"),
        DraftPart("object", name.doc[words[0].i : title.i + 1].text, "value"),
    )
    yield _held(blank, Relation("is", parts)) if is_current else _once(blank, parts)


def _lifetime(blank: Draft, name: Token) -> Iterator[Draft]:
    """Two dates after a name are a life only if it is said to be a person's."""
    aside = aside_after(extent(name)[-1])
    is_a_person = name.dep_ in SUBJECTS and any(map(names_a_role, children(name.head, "attr")))
    if dates := (is_a_person and _LIFE.search(aside)) or _BIRTH.search(aside):
        person = DraftPart("subject", extent(name).text, "person")
        for event, date in dates.groupdict().items():
            predicate = "was born" if event == "born" else event
            yield replace(blank, predicate=predicate, parts=(person,), kind=Kind.EVENT, tense=Tense.PAST, start=date)


def _held(blank: Draft, relation: Relation) -> Draft:
    return replace(blank, predicate=relation.wording, parts=relation.parts, ended=relation.ended)


def _once(blank: Draft, parts: tuple[DraftPart, ...]) -> Draft:
    """It was so at the time of the story, which does not say whether it still is."""
    return replace(blank, predicate="was", parts=parts, kind=Kind.EVENT, tense=Tense.PAST)

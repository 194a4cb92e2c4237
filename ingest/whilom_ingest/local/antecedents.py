"""What a pronoun stands for. Talk is followed only where there is one candidate; prose keeps to its subject."""

from dataclasses import dataclass

from spacy.tokens import Doc, Token

from whilom_ingest.local import lexicon
from whilom_ingest.local.marks import is_date, is_prose, marks
from whilom_ingest.local.phrases import Types, extent, is_name, named
from whilom_ingest.local.regions import REGION
from whilom_ingest.local.syntax import SUBJECTS, child, children, with_conjuncts

PERSONAL = {"he": "he", "him": "he", "his": "he", "she": "she", "her": "she"}
_PLACING = ("in", "at", "from", "near", "on")
_SENTENCES_RECALLED = 3


@dataclass(frozen=True, slots=True)
class Antecedents:
    types: Types
    earlier: tuple[Doc, ...]
    """The sentences before this one, in the same thread."""

    @property
    def recent(self) -> tuple[Doc, ...]:
        return self.earlier[-_SENTENCES_RECALLED:]

    def of(self, pronoun: Token) -> list[Token]:
        if pronoun.lower_ in PERSONAL:
            is_the_topic = is_prose(pronoun) and pronoun.dep_ in (*SUBJECTS, "poss")
            found = self._protagonist(pronoun) if is_the_topic else self._person(pronoun)
        elif pronoun.lower_ in ("it", "its"):
            found = [] if is_empty(pronoun) else self._topic(pronoun) or self._thing(pronoun)
        else:
            found = self._group(pronoun)
        return [] if any(_is_anothers(noun, pronoun) for noun in found) else found

    def companions(self, we: Token) -> list[Token]:
        """ "Oren and I", if that is how the speaker last spoke of themselves."""
        own = [sentence for sentence in self.recent if marks(sentence).author == marks(we.doc).author]
        subjects = [word for word in _words_before(we, tuple(own[-1:])) if word.dep_ in SUBJECTS]
        members = next((with_conjuncts(word) for word in reversed(subjects) if word.lower_ != "we"), [])
        return members if len(members) > 1 and any(word.lower_ in ("i", "me") for word in members) else []

    def _person(self, pronoun: Token) -> list[Token]:
        nouns = _nouns_before(pronoun, self.recent)
        people = {extent(noun).text: noun for noun in nouns if self._may_be_a_person(noun)}
        if pronoun.dep_ in ("dobj", "dative", "pobj"):
            # "Mira met her" is not about Mira twice.
            people = {name: noun for name, noun in people.items() if noun.doc is not pronoun.doc}
        return list(people.values()) if len(people) == 1 else []

    def _protagonist(self, pronoun: Token) -> list[Token]:
        """The last person to be a subject, unless another was named with them, or they took the other pronoun."""
        for subject in reversed(_subjects_before(pronoun, self.earlier)):
            if subject.lower_ in PERSONAL:
                if PERSONAL[subject.lower_] != PERSONAL[pronoun.lower_]:
                    return []
            elif (is_name(subject) or subject.lemma_ in lexicon.PEOPLE) and self._may_be_a_person(subject):
                return [] if self._has_a_rival(subject, pronoun) else [subject]
        return self._person(pronoun) if self.earlier and not _follows_a_pronoun(pronoun, self.recent) else []

    def _has_a_rival(self, subject: Token, pronoun: Token) -> bool:
        names = (noun for noun in _nouns_before(pronoun, (subject.doc,)) if noun.doc is not pronoun.doc)
        others = (noun for noun in names if is_name(noun) and noun not in extent(subject) and noun.dep_ != "attr")
        return child(subject, "conj") is not None or any(map(self._may_be_a_person, others))

    def _may_be_a_person(self, noun: Token) -> bool:
        is_a_role = noun.dep_ in ("attr", "appos") or noun.head.lower_ == "as" or _is_then_named(noun)
        if is_a_role and not is_name(noun):
            return False
        if sort := self.types.of(noun):
            return sort == "person"
        if child(noun, "det") or _is_said_to_be_a_thing(noun):
            return False
        governor = noun.head.head if noun.dep_ == "pobj" else noun.head
        if governor.lemma_ in lexicon.RELATIONS | lexicon.SPOUSES:
            return True
        is_placed = noun.dep_ == "pobj" and noun.head.lower_ in (*_PLACING, "of", "for")
        is_goal = noun.dep_ in ("dobj", "pobj") and governor.lemma_ in lexicon.PLACE_TAKING_VERBS | lexicon.MAKING_VERBS
        return not is_placed and not (is_goal and noun.head.lower_ != "with")

    def _topic(self, it: Token) -> list[Token]:
        """The thing that prose was last about, unless it acted on another that "it" might mean."""
        subjects = (word for word in reversed(_subjects_before(it, self.earlier)) if word.lower_ != "it")
        subject = next(subjects, None) if is_prose(it) and it.dep_ in (*SUBJECTS, "poss") else None
        if subject is None or subject.tag_ in ("PRP", "DT", "NNS") or self.types.of(subject) in ("person", "value"):
            return []
        is_a_role = any(word.lemma_ in lexicon.PEOPLE for word in children(subject.head, "attr"))
        has_rival = subject.doc is not it.doc and child(subject.head, "dobj") is not None
        return [] if is_a_role or has_rival or child(subject, "conj") else [subject]

    def _thing(self, pronoun: Token) -> list[Token]:
        nouns = _nouns_before(pronoun, self.earlier[-1:])
        things = [noun for noun in nouns if self.types.of(noun) not in ("person", "value")]
        if any(self.types.of(noun) == "thing" for noun in things):
            things = [noun for noun in things if not (is_name(noun) and noun.dep_ in SUBJECTS)]
        things = [noun for noun in things if noun.head.lower_ not in _PLACING]
        if len(things) != 1 or things[0].tag_ == "NNS" or things[0].lemma_ in lexicon.VAGUE_NOUNS:
            return []
        is_central = things[0].dep_ in (*SUBJECTS, "dobj", "attr") or things[0].head.lower_ == "about"
        return things if is_central and not lexicon.NEGATIVE & {word.lower_ for word in extent(things[0])} else []

    def _group(self, pronoun: Token) -> list[Token]:
        """A list of names, or the one name of a firm."""
        nouns = _nouns_before(pronoun, self.earlier[-1:])
        if any(noun.tag_ == "NNS" for noun in nouns):
            return []
        lists = [members for noun in nouns if noun.dep_ != "conj" and len(members := with_conjuncts(noun)) > 1]
        if lists:
            return lists[0] if len(lists) == 1 and all(map(is_name, lists[0])) else []
        is_a_firm = len(nouns) == 1 and is_name(nouns[0]) and self.types.of(nouns[0]) in ("", "organisation")
        return nouns if is_a_firm and nouns[0].head.lower_ not in ("in", "near", "to", "from") else []


def is_empty(it: Token) -> bool:
    """The "it" of "it is hard to say" or "it rained" stands for nothing."""
    verb = it.head
    if it.lower_ != "it" or it.dep_ not in SUBJECTS:
        return False
    is_put_off = any(child(word, "xcomp", "ccomp") for word in (verb, *children(verb, "acomp")))
    return is_put_off or verb.lemma_ in ("rain", "snow") or (not is_prose(it) and child(verb, "advcl") is not None)


def _is_anothers(noun: Token, pronoun: Token) -> bool:
    """Another speaker's "my sister" is not this one's, and a reply's "it takes time" is about nothing they named."""
    is_a_remark = pronoun.lower_ == "it" and pronoun.dep_ == "nsubj" and not is_name(noun)
    return marks(noun.doc).author != marks(pronoun.doc).author and (is_a_remark or child(noun, "poss") is not None)


def _is_then_named(noun: Token) -> bool:
    """The "analyst" of "our analyst is Ada"."""
    return noun.dep_ in SUBJECTS and any(map(is_name, children(noun.head, "attr")))


def _is_said_to_be_a_thing(name: Token) -> bool:
    sorts = children(name.head, "attr") if name.dep_ in SUBJECTS else []
    return any(sort.lemma_ in lexicon.AREAS | lexicon.ORGANISATION_WORDS for sort in sorts)


def _follows_a_pronoun(pronoun: Token, sentences: tuple[Doc, ...]) -> bool:
    return any(word.lower_ in PERSONAL for word in _words_before(pronoun, sentences))


def _words_before(pronoun: Token, sentences: tuple[Doc, ...]) -> list[Token]:
    return [*(token for sentence in sentences for token in sentence), *pronoun.doc[: pronoun.i]]


def _subjects_before(pronoun: Token, sentences: tuple[Doc, ...]) -> list[Token]:
    subjects = (word for word in _words_before(pronoun, sentences) if word.dep_ in SUBJECTS)
    return [named(word) for word in subjects if word.head.dep_ != "relcl"]


def _nouns_before(pronoun: Token, sentences: tuple[Doc, ...]) -> list[Token]:
    tokens = _words_before(pronoun, sentences)
    heads = (token for token in tokens if token.dep_ not in ("compound", "amod", "nmod", "npadvmod", "intj", REGION))
    nouns = (token for token in heads if is_name(token) or (token.pos_ == "NOUN" and not is_date(token)))
    return [noun for noun in nouns if named(noun) == noun]

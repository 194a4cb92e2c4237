"""The parts that a verb takes with no preposition."""

from collections.abc import Iterator
from dataclasses import replace

from spacy.tokens import Token

from whilom_ingest.drafts import DraftPart
from whilom_ingest.local import lexicon
from whilom_ingest.local.marks import is_date
from whilom_ingest.local.phrases import acted_on, activity, description, is_name, is_ordinal
from whilom_ingest.local.references import References
from whilom_ingest.local.syntax import SUBJECTS, child, children, with_conjuncts


def objects(verb: Token, references: References) -> list[DraftPart] | None:
    """None if the verb has an object that is unclear, since the clause would mean something else without."""
    parts = []
    for role, head in _object_heads(verb):
        if all(member.i in references.hidden for member in with_conjuncts(head)):
            continue
        if not (found := references.parts(role, head)):
            return None
        parts += [_as_object(part, verb) for part in found] + _given_name(head, references)
    if verb.lemma_ == "go" and (outing := _outing(verb)):
        return [DraftPart("object", outing.text, "thing")]
    if verb.lemma_ in lexicon.LIKING_VERBS and (doing := child(verb, "xcomp")):
        thing = acted_on(doing)
        is_whole = doing.tag_ == "VBG" and not child(doing, "acomp", "ccomp", "xcomp")
        if not is_whole or (thing is not None and not references.parts("object", thing)):
            return None
        parts.append(DraftPart("object", activity(doing).text, "thing"))
    return [*parts, *_measures(verb)]


def tallies(verb: Token) -> list[DraftPart]:
    """The "scoring two goals" of "played ten games, scoring two goals" is a detail of the playing."""
    doings = (word for word in verb.rights if word.dep_ in ("advcl", "xcomp") and word.tag_ == "VBG")
    parts = []
    for doing in (each for first in doings if not child(first, "mark", *SUBJECTS) for each in with_conjuncts(first)):
        counts = (word for word in children(doing, "dobj", "npadvmod") if child(word, "nummod") and not is_name(word))
        is_plain = doing.tag_ == "VBG" and not child(doing, "neg", "prt")
        parts += [DraftPart(doing.lower_, description(count).text, "value") for count in counts if is_plain]
    return parts


def _measures(verb: Token) -> list[DraftPart]:
    """ "Played 19 times", "finished third"."""
    counts = [description(word).text for word in verb.rights if _is_a_count(word)]
    is_ranking = verb.lemma_ in ("finish", "come", "place", "rank")
    ranks = [word.text for word in verb.rights if is_ranking and is_ordinal(word) and word.dep_ != "dobj"]
    return [DraftPart("amount", words, "value") for words in (*counts, *ranks)]


def _is_a_count(word: Token) -> bool:
    return word.lower_ == "times" and child(word, "nummod") is not None


def _as_object(part: DraftPart, verb: Token) -> DraftPart:
    if part.type == "value":
        return replace(part, role="amount")
    # What someone moves is never their new home, whatever its name.
    return replace(part, type=part.type or "thing") if verb.lemma_ in ("move", "relocate") else part


def _given_name(noun: Token, references: References) -> list[DraftPart]:
    """ "A dog named Rex"."""
    namings = [word for word in children(noun, "acl") if word.lower_ in ("named", "called")]
    name = child(namings[0], "oprd", "dobj") if namings else None
    return references.parts("named", name) if name is not None else []


def _outing(go: Token) -> Token | None:
    """ "Went camping"."""
    return next((word for word in go.rights if word.i == go.i + 1 and word.text.endswith("ing")), None)


def _object_heads(verb: Token) -> Iterator[tuple[str, Token]]:
    heads = [w for w in children(verb, "dative", "dobj", "oprd", "attr") if w.pos_ != "ADP" and not is_date(w)]
    heads = [head for head in heads if (head.i > verb.i or head.lower_ != "what") and not _is_a_count(head)]
    heads += [word for word in verb.rights if not heads and _is_mistagged_object(word)]
    for head in heads:
        is_first_of_two = head == heads[0] and len(heads) > 1 and heads[1].dep_ == "dobj"
        role = "as" if head.dep_ == "oprd" and head != heads[0] else "object"
        yield "recipient" if is_first_of_two else role, head


def _is_mistagged_object(word: Token) -> bool:
    """A noun that the model has not met may be taken for an adverb."""
    follows = word.i == word.head.i + 1 and word.dep_ in ("advmod", "acomp", "npadvmod")
    return follows and (is_name(word) or word.pos_ == "NOUN") and not is_date(word) and not _is_a_count(word)

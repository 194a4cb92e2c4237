"""Mends the parse of "Wolfville, Nova Scotia, Canada", which the parser takes for a list or for one name."""

from spacy.tokens import Doc, Span, Token

from whilom_ingest.local.marks import is_date
from whilom_ingest.local.phrases import is_name
from whilom_ingest.local.syntax import SUBJECTS, child

REGION = "region"
_LOCATING = ("in", "at", "from", "near", "to", "of", "outside")
_PLACES = ("GPE", "LOC")
_QUARTERS = ("the", "northern", "southern", "eastern", "western", "central")


def nest_regions(sentence: Doc) -> None:
    for preposition in sentence:
        if preposition.lower_ in _LOCATING and len(chain := _chain(preposition)) > 1:
            _nest(preposition, chain)


def regions_of(place: Token) -> list[Token]:
    """The ever larger places that it lies in."""
    region = child(place, REGION)
    return [] if region is None else [region, *regions_of(region)]


def _chain(preposition: Token) -> list[Span]:
    doc = preposition.doc
    names = [first] if (first := _name_from(doc, preposition.i + 1)) else []
    while names and doc[names[-1].end : names[-1].end + 1].text == ",":
        name = _name_from(doc, names[-1].end + 1)
        if name is None or not _may_contain(name, names[-1], preposition):
            break
        names.append(name)
    return [] if names and _ends_a_list(names[-1]) else names


def _name_from(doc: Doc, start: int) -> Span | None:
    if start < len(doc) and doc[start].text in _QUARTERS:
        start += 1
    end = next((word.i for word in doc[start:] if not is_name(word)), len(doc))
    is_whole = end > start and not any(
        word.tag_ in ("POS", "NN", "NNS") and not is_date(word) for word in doc[end : end + 1]
    )
    return doc[start:end] if is_whole else None


def _may_contain(name: Span, inner: Span, preposition: Token) -> bool:
    if any(word.dep_ in SUBJECTS or word.is_ancestor(preposition) for word in (*inner, *name)):
        return False
    return name[-1].ent_type_ in _PLACES or (preposition.lower_ == "in" and name[-1].dep_ != "ROOT")


def _ends_a_list(name: Span) -> bool:
    after = [word for word in name.doc[name.end : name.end + 4] if word.text not in (",", "the")]
    return len(after) > 1 and after[0].lower_ in ("and", "or") and is_name(after[1])


def _nest(preposition: Token, chain: list[Span]) -> None:
    doc, heads = preposition.doc, [name[-1] for name in chain]
    whole = doc[preposition.i + 1 : chain[-1].end]
    if any(word.is_ancestor(preposition) for word in whole):
        return
    for outer in [other for word in whole for other in word.children if other not in whole]:
        outer.head = heads[0]
    heads[0].head, heads[0].dep_ = preposition, "pobj"
    for word in whole:
        if word in heads[1:]:
            word.head, word.dep_ = heads[heads.index(word) - 1], REGION
    for word in whole:
        if word not in heads:
            word.head = next(head for head in heads if head.i > word.i)
            word.dep_ = "compound" if is_name(word) else "punct" if word.is_punct else "amod"

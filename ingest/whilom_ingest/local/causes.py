"""The reason that a clause gives for what it says."""

from spacy.tokens import Token

from whilom_ingest.drafts import DraftPart
from whilom_ingest.local.syntax import child, children

_LINKS = (("because", "of"), ("due", "to"), ("owing", "to"), ("thanks", "to"))
_LONGEST = 160


def cause(verb: Token) -> list[DraftPart]:
    """In the source's words, since a cause is mostly a clause and no entity."""
    heads = (verb, *children(verb, "acomp", "attr", "dobj"))
    reasons = (_reason(word) for head in heads for word in head.children)
    return [part for part in reasons if part is not None and len(part.text) <= _LONGEST][:1]


def _reason(word: Token) -> DraftPart | None:
    doc, link = word.doc, child(word, "mark")
    if word.dep_ == "advcl" and link is not None and link.lower_ == "because":
        role, start = "because", link.i + 1
    elif tuple(each.lower_ for each in doc[word.i : word.i + 2]) in _LINKS:
        role, start = "because of", word.i + 2
    else:
        return None
    words = doc[start : word.right_edge.i + 1].text.strip(" ,.;")
    return DraftPart(role, words, "value") if words else None

"""Small questions about a dependency tree."""

from spacy.tokens import Token

SUBJECTS = ("nsubj", "nsubjpass")
_PARTICLES = ("away", "back", "out", "off", "up", "down", "over")


def children(token: Token, *relations: str) -> list[Token]:
    return [dependent for dependent in token.children if dependent.dep_ in relations]


def child(token: Token, *relations: str) -> Token | None:
    return next(iter(children(token, *relations)), None)


def object_of(token: Token, *prepositions: str) -> Token | None:
    """ "Lyon", given "mayor" and "of"."""
    nouns = (child(word, "pobj") for word in children(token, "prep") if word.lower_ in prepositions)
    return next(filter(None, nouns), None)


def with_conjuncts(token: Token) -> list[Token]:
    """ "Mira, Oren and Ada", given "Mira"."""
    return [token, *(member for other in children(token, "conj") for member in with_conjuncts(other))]


def is_verb(token: Token) -> bool:
    return token.pos_ in ("VERB", "AUX")


def verb_over(token: Token) -> Token | None:
    return next(filter(is_verb, token.ancestors), None)


def particles(verb: Token) -> list[Token]:
    adverbs = [word for word in verb.rights if word.dep_ == "advmod" and word.lower_ in _PARTICLES]
    return sorted([*children(verb, "prt"), *adverbs], key=lambda word: word.i)


def words_under(token: Token) -> str:
    return token.doc[token.left_edge.i : token.right_edge.i + 1].text

"""A summary with no model: the words that several texts share and few others have, and the sentences that hold them."""

from collections import Counter
from collections.abc import Callable, Sequence
from math import log, sqrt
from textwrap import shorten
from typing import NamedTuple

import regex

from whilom.domain.terms import words
from whilom_ingest.keywords import keywords

_WEIGHED_TERMS = 80
_TITLE_WORDS = 3
_LONGEST_SENTENCE = 240
_SHORTEST_SENTENCE = 4
_SENTENCE_END = regex.compile(r"(?<=[.!?])\s+|(?<=\u3002)|\n\s*\n")
# Chat is full of these, yet a small space has too few of each for its count to show that.
_FILLERS = frozenset(
    keywords(
        """actually already always amazing anything awesome back bye cool definitely even ever get glad go gonna good
        great haha hello hey hi know lately like lol lot make more much need never next nice no not now oh ok okay one
        out please pretty really see something sound still sure take thank thing think totally up wanna want way well
        wow yeah yep yes"""
    )
)

Frequencies = Callable[[Sequence[str]], tuple[int, list[int]]]
"""How many passages the space has, and how many of them have each term."""


class Text(NamedTuple):
    author: str
    text: str


class Extract(NamedTuple):
    title: str
    text: str


def extract(texts: Sequence[Text], frequencies: Frequencies, count: int) -> Extract:
    """Of up to `count` sentences, in their order."""
    weights, spellings = _weights(texts, frequencies)
    title = ", ".join(spellings[term] for term, _ in Counter(weights).most_common(_TITLE_WORDS))
    candidates = [
        Text(each.author, shorten(sentence, _LONGEST_SENTENCE, placeholder=" ...") or sentence[:_LONGEST_SENTENCE])
        for each in texts
        for sentence in _SENTENCE_END.split(each.text)
        if sentence.strip()
    ]
    held, chosen = [set(keywords(each.text)) for each in candidates], list[int]()

    def worth(place: int) -> float:
        # A question tells little of what was found out.
        asks = candidates[place].text.endswith("?")
        return (
            sum(weights.get(t, 0) for t in held[place]) / sqrt(max(len(held[place]), _SHORTEST_SENTENCE)) / (1 + asks)
        )

    while len(chosen) < count and (rest := [place for place in range(len(candidates)) if place not in chosen]):
        if not worth(best := max(rest, key=worth)) and chosen:
            break
        chosen.append(best)
        weights = {term: weight for term, weight in weights.items() if term not in held[best]}
    said = (candidates[place] for place in sorted(chosen))
    return Extract(title, " ".join(f"{each.author}: {each.text}" if each.author else each.text for each in said))


def _weights(texts: Sequence[Text], frequencies: Frequencies) -> tuple[dict[str, float], dict[str, str]]:
    """With the first word that each term stands for. People who speak to each other are not the topic."""
    names = [word for each in texts for word in words(each.author)]
    spellings, holders = dict[str, str](), Counter[str]()
    for each in texts:
        own = {term: word for word in words(each.text) for term in keywords(word) if _may_be_topic(word, names)}
        spellings = own | spellings
        holders.update(own.keys())
    weighed = [term for term, _ in holders.most_common() if term not in _FILLERS][:_WEIGHED_TERMS]
    passages, hits = frequencies(weighed)
    # A term that only one text has counts for little, however rare it is.
    rarities = (log(1 + (passages + 1) / (uses + 1)) for uses in hits)
    weights = {term: (holders[term] - 0.8) * rarity for term, rarity in zip(weighed, rarities, strict=True)}
    return weights, spellings


def _may_be_topic(word: str, names: Sequence[str]) -> bool:
    return len(word) > 1 and not word.isdigit() and not any(name.startswith(word) for name in names)

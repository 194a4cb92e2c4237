"""Checks words against everything that the extractor was shown."""

from collections import Counter

import regex

from whilom.domain.claims import Mention
from whilom.domain.episodes import Passage, Window
from whilom.domain.identifiers import normal_name
from whilom.domain.terms import stems
from whilom_ingest.drafts import Draft
from whilom_ingest.grounding.drops import Drop, UngroundedError

WORD = regex.compile(r"[\p{L}\p{N}\p{M}]+")
LONGEST_NAME = 200
_POSSESSIVE_ENDING = regex.compile(r"['\N{RIGHT SINGLE QUOTATION MARK}]s\b")


class Source:
    def __init__(self, window: Window) -> None:
        self._passages = window.passages
        shown = [*window.context, *window.passages]
        self.authors = _addressees(shown[-1:]) | {normal_name(a.name): a for p in shown if (a := p.episode.author)}
        self.users = {a for p in shown if p.episode.role in ("user", "") and (a := p.episode.author)}
        self._shown = shown
        self._stems = set(stems(" ".join([*self.authors, *(f"{p.episode.title} {p.text}" for p in shown)])))

    def locate(self, draft: Draft) -> tuple[Passage, str]:
        """The passage and its exact words. Models miscount passages and retype punctuation."""
        named = self._passages[draft.passage : draft.passage + 1]
        for passage in (*named, *self._passages):
            if exact := find(draft.quote, passage.text):
                return passage, exact
        raise UngroundedError(Drop.QUOTE)

    def before(self, passage: Passage) -> list[Passage]:
        return self._shown[: self._shown.index(passage)]

    def require(self, text: str) -> None:
        if len(text) > LONGEST_NAME or not set(stems(_POSSESSIVE_ENDING.sub("", text))) <= self._stems:
            raise UngroundedError(Drop.NAME)


def _addressees(passages: list[Passage]) -> dict[str, Mention]:
    """By name, so that a mail's text can mean someone in its headers. A name that two of them share means neither."""
    envelopes = [each.episode.envelope for each in passages if each.episode.envelope]
    people = {person.entity_id: person for each in envelopes for person in (*each.to, *each.cc)}.values()
    counts = Counter(normal_name(person.name) for person in people)
    return {name: person for person in people if counts[name := normal_name(person.name)] == 1}


def find(words: str, text: str) -> str:
    """`words` as `text` spells them, whatever their case and punctuation, or "" if it lacks them."""
    if not (parts := WORD.findall(words)):
        return ""
    if len(parts) > 1 and words in text:
        return words
    pattern = r"[^\p{L}\p{N}]*".join(map(regex.escape, parts))
    found = regex.search(rf"(?i)(?<![\p{{Latin}}\d]){pattern}(?![\p{{Latin}}\d])[.!?]?", text)
    return found[0] if found else ""

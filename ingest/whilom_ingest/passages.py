"""Splits an episode into the passages that search returns."""

from collections.abc import Iterator
from itertools import pairwise

import regex
from semantic_text_splitter import TextSplitter

from whilom.domain.episodes import Episode
from whilom.domain.identifiers import digest
from whilom_ingest.anchors import anchors

_MOST_CHARACTERS = 1_000
# The default embedder reads 512, and is also given the title, the speaker and the end of the message before.
_MOST_TOKENS = 400
_TOKENS_PER_CHARACTER = {regex.compile(r"[A-Za-z]"): 0.3, regex.compile(r"\s"): 0, regex.compile(r"\p{Hangul}"): 3}


def split_passages(episode: Episode, revision: int) -> list[tuple[str, int, int]]:
    """The id, offset and length of each: at sections, then at paragraphs, sentences and words.

    A mail that says nothing new has one empty passage, by which its sender and subject are found.
    """
    text, whole = episode.text, episode.whole_text
    cuts = sorted({0, *(offset for offset, _ in episode.sections), *anchors(episode), len(text)})
    spans = [span for start, end in pairwise(cuts) for span in _fitting(text[start:end], start)] or [(0, 0)]
    spans += _fitting(whole[len(text) :], len(text))
    return [(passage_id(episode.id, revision, offset), offset, length) for offset, length in spans]


def passage_id(episode_id: str, revision: int, offset: int) -> str:
    return digest(episode_id, revision, offset)


def _fitting(text: str, start: int, capacity: int = _MOST_CHARACTERS) -> Iterator[tuple[int, int]]:
    for offset, chunk in TextSplitter(capacity).chunk_indices(text):
        tokens = _tokens(chunk)
        if tokens > _MOST_TOKENS:
            yield from _fitting(chunk, start + offset, int(len(chunk) * _MOST_TOKENS / tokens))
        else:
            yield start + offset, len(chunk)


def _tokens(text: str) -> float:
    """An estimate on the high side. Digits, signs and other scripts cost about one each."""
    return len(text) + sum((cost - 1) * len(sort.findall(text)) for sort, cost in _TOKENS_PER_CHARACTER.items())

"""Splits episodes into passages for search, and runs of passages into windows for extraction."""

from collections.abc import Sequence

from semantic_text_splitter import TextSplitter

from whilom.domain.episodes import Episode, Passage, Window
from whilom.domain.identifiers import digest

CONTEXT_PASSAGES = 2
_MOST_PASSAGES = 12
WINDOW_REACH = _MOST_PASSAGES + CONTEXT_PASSAGES
"""How far apart in a thread two passages of one window can be."""
_MOST_ANSWERED = 300
# The default embedder was trained on up to 256 tokens, which is about this many characters.
_SPLITTER = TextSplitter(1_000)


def split_passages(episode: Episode, revision: int) -> list[Passage]:
    """At paragraphs where it can, else at sentences, else at words."""
    source = episode.without_text()
    return [
        Passage(passage_id(episode.id, revision, offset), source, text, offset)
        for offset, text in _SPLITTER.chunk_indices(episode.text)
    ]


def passage_id(episode_id: str, revision: int, offset: int) -> str:
    return digest(episode_id, revision, offset)


def embedding_texts(window: Window) -> dict[str, str]:
    """By passage id. A turn of a conversation often means little without the one that it answers."""
    texts, earlier = {}, window.context[-1] if window.context else None
    for passage in window.passages:
        answered = earlier if earlier and passage.episode.author and earlier.episode.id != passage.episode.id else None
        texts[passage.id] = (
            f"{answered.headed()[-_MOST_ANSWERED:]}\n{passage.headed()}" if answered else passage.headed()
        )
        earlier = passage
    return texts


def split_windows(run: Sequence[Passage], before: Sequence[Passage], size: int) -> list[Window]:
    """Windows of at most `size` characters, or of one passage if that is longer."""
    groups: list[list[Passage]] = []
    for passage in run:
        if groups and _has_room(groups[-1], passage, size):
            groups[-1].append(passage)
        else:
            groups.append([passage])
    windows, context = [], tuple(before)
    for group in groups:
        windows.append(Window(tuple(group), context))
        context = (*context, *group)[-CONTEXT_PASSAGES:]
    return windows


def _has_room(group: list[Passage], passage: Passage, size: int) -> bool:
    return len(group) < _MOST_PASSAGES and sum(len(each.text) for each in (*group, passage)) <= size

"""Splits episodes into passages for search, and runs of passages into windows for extraction."""

from collections.abc import Sequence

from semantic_text_splitter import TextSplitter

from whilom.domain.episodes import Episode, Passage, Window
from whilom.domain.identifiers import digest

CONTEXT_PASSAGES = 2
_MOST_PASSAGES = 12
# The default embedder was trained on up to 256 tokens, which is about this many characters.
_SPLITTER = TextSplitter(1_000)


def split_passages(episode: Episode, revision: int) -> list[Passage]:
    """At paragraphs where it can, else at sentences, else at words."""
    source = episode.without_text()
    return [
        Passage(digest(episode.id, revision, offset), source, text, offset)
        for offset, text in _SPLITTER.chunk_indices(episode.text)
    ]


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


def halves(window: Window) -> tuple[Window, Window]:
    middle = len(window.passages) // 2
    first, second = window.passages[:middle], window.passages[middle:]
    return Window(first, window.context), Window(second, (*window.context, *first)[-CONTEXT_PASSAGES:])


def _has_room(group: list[Passage], passage: Passage, size: int) -> bool:
    return len(group) < _MOST_PASSAGES and sum(len(each.text) for each in (*group, passage)) <= size

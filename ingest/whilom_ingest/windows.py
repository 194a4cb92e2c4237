"""Groups runs of passages into the windows that an extractor reads."""

from collections.abc import Container, Sequence

from whilom.domain.episodes import Passage, Window

CONTEXT_PASSAGES = 2
_MOST_PASSAGES = 12
WINDOW_REACH = _MOST_PASSAGES + CONTEXT_PASSAGES
"""How far apart in a thread two passages of one window can be."""
_MOST_ANSWERED = 300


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


def split_windows(
    run: Sequence[Passage], before: Sequence[Passage], size: int, openers: Container[str] = ()
) -> list[Window]:
    """Windows of at most `size` characters, or of one passage if that is longer. Each of `openers` starts one."""
    groups: list[list[Passage]] = []
    for passage in run:
        if groups and passage.id not in openers and _has_room(groups[-1], passage, size):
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

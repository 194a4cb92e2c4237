"""A few invented messages, alone and in the largest window that the settings allow."""

from collections.abc import Sequence

from whilom.domain.claims import Mention
from whilom.domain.episodes import Episode, Passage, Window
from whilom.domain.moments import parse_moment
from whilom_ingest.windows import CONTEXT_PASSAGES, split_windows

TELLING = ("I live in Porto.", "Yesterday Norvik sold a crane to Halden for 9,000 euros.")
"""Each states one fact."""
_SMALL_TALK = "Good morning! How are you? Thanks, and have a lovely day. "
_PASSAGE_CHARACTERS = 1_000
_FILLERS = 10


def short_window() -> Window:
    return Window(_passages(("Hi! How are you?", *TELLING)))


def full_window(size: int) -> Window:
    """With a fact at each end, since servers cut at either."""
    room = max(0, size - sum(map(len, TELLING)))
    filler = [_small_talk(min(room // _FILLERS, _PASSAGE_CHARACTERS))] * _FILLERS if room >= _FILLERS else []
    context = [_small_talk(_PASSAGE_CHARACTERS)] * CONTEXT_PASSAGES
    passages = _passages((*context, TELLING[0], *filler, TELLING[1]))
    return split_windows(passages[CONTEXT_PASSAGES:], passages[:CONTEXT_PASSAGES], size)[0]


def _small_talk(characters: int) -> str:
    return (_SMALL_TALK * (characters // len(_SMALL_TALK) + 1))[:characters]


def _passages(texts: Sequence[str]) -> tuple[Passage, ...]:
    said, speaker = parse_moment("2024-05-10T09:00:00Z", "UTC"), Mention(name="Mira")
    return tuple(
        Passage(str(n), Episode(id=str(n), text="", thread="sample", position=n, speaker=speaker, said=said), text, 0)
        for n, text in enumerate(texts)
    )

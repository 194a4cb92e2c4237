"""Places in a long text that stay put when another part of it is edited.

Passages and windows start afresh at each. Otherwise one new sentence would shift all later windows, and none of a
document's new version would be found in the cache of readings.
"""

from collections import deque
from collections.abc import Iterator
from zlib import crc32

import regex

from whilom.domain.episodes import Episode

_REACH = 1_800
"""Anchors are at least this far apart, and about twice as far on average."""
_HASHED = 48
_BREAK = regex.compile(r"(?P<paragraph>\n[^\S\n]*+\n\s*+)|[.!?]\s++|\N{IDEOGRAPHIC FULL STOP}|\n")
_SECTION, _PARAGRAPH, _SENTENCE = range(3)

_Candidate = tuple[tuple[int, int], int]
"""How poor a place it is, and its offset."""


def anchors(episode: Episode) -> set[int]:
    """Each is the best break within reach, judged by its kind and then by a hash of the words after it."""
    if len(episode.text) <= 2 * _REACH:
        return set()
    candidates = _candidates(episode)
    best = set(_unbeaten(candidates)) & set(_unbeaten(candidates[::-1]))
    return {offset for _, offset in best if _REACH / 2 < offset < len(episode.text) - _REACH / 2}


def _candidates(episode: Episode) -> list[_Candidate]:
    text = episode.text
    kinds = {found.end(): _PARAGRAPH if found["paragraph"] else _SENTENCE for found in _BREAK.finditer(text)}
    kinds |= {offset: _SECTION for offset, _ in episode.sections}
    return [((kinds[at], crc32(text[at : at + _HASHED].encode())), at) for at in sorted(kinds)]


def _unbeaten(candidates: list[_Candidate]) -> Iterator[_Candidate]:
    """Those with no better one within reach before them."""
    best_first: deque[_Candidate] = deque()
    for candidate in candidates:
        while best_first and abs(candidate[1] - best_first[0][1]) > _REACH:
            best_first.popleft()
        while best_first and best_first[-1] > candidate:
            best_first.pop()
        if not best_first:
            yield candidate
        best_first.append(candidate)

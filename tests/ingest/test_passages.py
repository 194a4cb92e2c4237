import random

import pytest

from whilom.domain.episodes import Episode
from whilom.domain.moments import parse_moment
from whilom.providers.embedder import DEFAULT_MODEL, LocalEmbedder
from whilom.server.settings import Settings
from whilom_ingest.passages import split_passages


def passages(text, **fields):
    episode = Episode(id="e", text=text, said=parse_moment("2024"), **fields)
    return [episode.whole_text[offset : offset + length] for _, offset, length in split_passages(episode, 1)]


@pytest.fixture(scope="module")
def tokenizer():
    return LocalEmbedder(DEFAULT_MODEL, Settings.load().cache)._model.model.tokenizer


@pytest.mark.parametrize(
    "sentence",
    [
        "The hall seats eighty people. ",
        "会議室には八十人が座れます。",
        "Зал вмещает людей. ",
        "회의실은 넓습니다. ",
        "a1: 4,471.50; ",
    ],
)
def test_passages_fit_the_embedder_and_lose_nothing(tokenizer, sentence):
    found = passages(sentence * 300)
    assert not any(tokenizer.encode(each).overflowing for each in found)
    assert "".join("".join(found).split()) == "".join((sentence * 300).split())


def test_no_passage_crosses_a_section_and_quoted_history_comes_last():
    assert passages("One. Two.", sections=((0, "a"), (5, "b")), quoted="Old.") == ["One.", "Two.", "Old."]


def test_an_edit_changes_only_the_passages_near_it():
    words, draw = "rope crane hall bees clock canoe lamp shed".split(), random.Random(0)
    sentences = [" ".join(draw.choices(words, k=draw.randint(5, 20))) + ". " for _ in range(1_500)]
    before = set(passages("".join(sentences)))
    for place in range(0, 1_500, 100):
        after = passages("".join([*sentences[:place], "A new sentence of some length. " * 5, *sentences[place:]]))
        assert 0 < len(set(after) - before) <= 10 < len(before) / 10

"""The key-less extractor on chat, where most clauses are not worth remembering."""

from collections.abc import Callable

import pytest
from platformdirs import user_cache_path

from whilom.domain.claims import Claim, Mention
from whilom.domain.episodes import Episode, Passage, Window
from whilom.domain.moments import parse_moment
from whilom.domain.ontology import starter_ontology
from whilom_ingest.grounding import ground
from whilom_ingest.local import LocalExtractor
from whilom_ingest.wordings import Wordings

Reader = Callable[[str], list[Claim]]


@pytest.fixture(scope="module")
def read() -> Reader:
    extractor, wordings = LocalExtractor(user_cache_path("whilom")), Wordings(starter_ontology())

    def told(text: str) -> list[Claim]:
        episode = Episode(id="chat", text="", speaker=Mention("Tess"), said=parse_moment("2024-06-12T10:00:00Z"))
        window = Window((Passage(episode.id, episode, text, 0),), ())
        grounded = ground(extractor.read(window, wordings.ontology).drafts, window, wordings, extractor.name)
        return [claim for _, claim in grounded.claims]

    return told


_SMALL_TALK = {
    "figures of speech": ["I eventually got the hang of it.", "I had a rough day.", "I'm sending hugs."],
    "feelings": ["My legs are killing me.", "I'm swamped with the kids.", "Oren cracks me up."],
    "the talk itself": ["I mixed Elke up with Birgit.", "I have attached a copy.", "I apologise for the delay."],
    "the moment": ["I'm making dinner.", "I'm doing OK, cheers for asking.", "I'm jumping on a call with Dave."],
    "trifles": ["I added some sage.", "I slept badly last night."],
    "compliments": ["I love that jacket.", "I love the colours!"],
    "verbs alone": ["Omar just helps out.", "Last week I visited home.", "I started a few days ago."],
}


@pytest.mark.parametrize("said", [said for kind in _SMALL_TALK.values() for said in kind])
def test_small_talk_gives_no_claim(read: Reader, said: str) -> None:
    assert read(said) == []


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ("I bought a metal detector.", "Tess bought metal detector."),
        ("I'm learning the cello.", "Tess learns cello."),
        ("I have a knee problem.", "Tess has knee problem."),
        ("The server crashed.", "Server crashed."),
        ("I left a parcel.", "Tess left parcel."),
        ("I had a baby.", "Tess had baby."),
        ("I have anxiety.", "Tess has anxiety."),
        ("I smoke.", "Tess smokes."),
        ("I broke my foot.", "Tess broke Tess's foot."),
        ("I injured my back.", "Tess injured Tess's back."),
        ("I got back from Japan yesterday.", "Tess got back from Japan."),
        ("I'm lactose intolerant.", "Tess is lactose intolerant."),
        ("Ben likes working with children.", "Ben likes working with children."),
        ("I caught up with Ingrid yesterday.", "Tess caught up with Ingrid."),
        ("Norvik sells tools, including drills.", "Norvik sells tools including drills."),
        ("I quit Norvik because the pay was bad.", "Tess no longer works at Norvik because the pay was bad."),
    ],
)
def test_news_is_kept_and_worded_whole(read: Reader, said: str, expected: str) -> None:
    assert read(said)[0].text == expected


@pytest.mark.parametrize(
    ("said", "expected", "start", "end"),
    [
        ("I gave up smoking two years ago.", "Tess no longer smokes.", "None", "2022"),
        ("I quit smoking last year.", "Tess no longer smokes.", "None", "2023"),
        ("I gave up running in May.", "Tess no longer runs.", "None", "2024-05"),
        ("Lotte and Piet divorced in 2020.", "Lotte is no longer married to Piet.", "None", "2020"),
        ("I became a vegetarian in January.", "Tess is a vegetarian.", "2024-01", "None"),
        ("I went vegan in May.", "Tess is vegan.", "2024-05", "None"),
        ("As of 1 June, Helen reports to Sam.", "Helen reports to Sam.", "2024-06-01", "None"),
        ("As of 1 July, Helen reports to Sam.", "Helen reports to Sam.", "2024-07-01", "None"),
    ],
)
def test_a_change_starts_or_ends_a_state(read: Reader, said: str, expected: str, start: str, end: str) -> None:
    [claim] = read(said)
    assert (claim.text, str(claim.valid_from), str(claim.ends)) == (expected, start, end)


@pytest.mark.parametrize("said", ["I'll get back to you on Monday.", "It broke my heart.", "I burned the toast."])
def test_the_words_of_journeys_and_injuries_may_still_be_small_talk(read: Reader, said: str) -> None:
    assert read(said) == []


@pytest.mark.parametrize("said", ["I moved to Porto (I wish).", "Ada sold the car to Bo (or so I think)."])
def test_a_doubt_in_brackets_counts(read: Reader, said: str) -> None:
    assert read(said) == []

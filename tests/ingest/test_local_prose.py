"""The key-less extractor on writing that nobody speaks: biographies, news and reports."""

from collections.abc import Callable

import pytest
from platformdirs import user_cache_path

from whilom.domain.claims import Claim
from whilom.domain.episodes import Episode, Passage, Window
from whilom.domain.moments import parse_moment
from whilom.domain.ontology import starter_ontology
from whilom_ingest.grounding import ground
from whilom_ingest.local import LocalExtractor
from whilom_ingest.local.spacing import closed_up
from whilom_ingest.wordings import Wordings

Reader = Callable[[str], list[str]]


@pytest.fixture(scope="module")
def read() -> Reader:
    extractor, wordings = LocalExtractor(user_cache_path("whilom")), Wordings(starter_ontology())

    def told(text: str) -> list[str]:
        episode = Episode(id="page", text="", said=parse_moment("2024-06-12T10:00:00Z"))
        window = Window((Passage(episode.id, episode, text, 0),), ())
        grounded = ground(extractor.read(window, wordings.ontology).drafts, window, wordings, extractor.name)
        assert all(claim.quote in text for _, claim in grounded.claims)
        return [with_period(claim) for _, claim in grounded.claims]

    return told


def with_period(claim: Claim) -> str:
    return " ".join([claim.text, *(str(moment) for moment in (claim.valid_from, claim.valid_to, claim.ends) if moment)])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("He was mayor of Tarnby from 1990 to 1994.", ["He is mayor of Tarnby. 1990 1994"]),
        (
            "She served as the third governor of Ostmark from 3 May 1990 until 2 June 1994.",
            ["She is the third governor of Ostmark. 1990-05-03 1994-06-02"],
        ),
        ("She led Norvik from 1931 until her death in 1980.", ["She leads Norvik. 1931 1980"]),
        ("They have three children.", ["They have three children."]),
        ("They were founded in 1990 in Oslo.", ["Someone founded them in Oslo. 1990"]),
        ("She was a painter.", ["She used to work as painter."]),
        ("Ada Voss was the mother of Bo Lind.", ["Ada Voss is related to Bo Lind as mother."]),
        ("He was married to Ada Voss in 1930.", ["He is married to Ada Voss. 1930"]),
        ("He was married to Ada Voss from 1930 to 1950.", ["He is married to Ada Voss. 1930 1950"]),
    ],
)
def test_posts_and_past_states(read: Reader, text: str, expected: list[str]) -> None:
    assert read(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "He played for Tarnby from 1969 to 1972, and for Holm from 1973 to 1980.",
            ["He played for Tarnby. 1969 1972", "He played for Holm. 1973 1980"],
        ),
        (
            "She won the Holm Prize (1963) and the Voss Medal (1971).",
            ["She won Holm Prize. 1963", "She won Voss Medal. 1971"],
        ),
        ("She won the 1968 Holm Prize.", ["She won 1968 Holm Prize. 1968"]),
        ("She bought a 1968 Volvo.", ["She bought 1968 Volvo."]),
        ("She was born in Oslo in 1901 and studied in Paris.", ["She was born in Oslo. 1901", "She studied in Paris."]),
        (
            "Ada Voss (3 May 1901 \N{EN DASH} 9 June 1980) was a chemist.",
            ["Ada Voss used to work as chemist.", "Ada Voss was born. 1901-05-03", "Ada Voss died. 1980-06-09"],
        ),
        ("The Holm War (1901\N{EN DASH}1903) was a border conflict.", ["Holm War was a border conflict."]),
    ],
)
def test_each_date_goes_with_its_own_fact(read: Reader, text: str, expected: list[str]) -> None:
    assert read(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ada Voss was a chemist who founded Norvik in 1931.", "Ada Voss founded Norvik. 1931"),
        ("Norvik, which bought Halden in 2019, sells rope.", "Norvik bought Halden. 2019"),
        ("He moved to Halden in 1990, where he taught Latin.", "He taught Latin in Halden."),
        ("Norvik is a ropemaker based in Porto.", "Norvik is based in Porto."),
        ("The mill, built in 1890 by Oren Voss, burned down in 1920.", "Mill was built by Oren Voss. 1890"),
        ("She is best known for designing Tarnby Bridge.", "She designed Tarnby Bridge."),
        ("She played 40 games for Holm, scoring nine goals.", "She played 40 games for Holm (scoring: nine goals)."),
        ("Finance Minister Ada Voss opened the bridge in 2020.", "Ada Voss was Finance Minister."),
        ("Ada Voss (CEO of Norvik) opened the plant in 2020.", "Ada Voss was CEO of Norvik."),
        (
            "In 2005 Tarnby, along with Holm, was merged to form the city of Ostby.",
            "Tarnby was merged with Holm into Ostby. 2005",
        ),
        ("The contract went to Halden in 2019.", "Contract went to Halden. 2019"),
        ("Tarnby (Swedish: Tornby) is a port.", "Tarnby is a port."),
    ],
)
def test_reads_what_is_said_in_passing(read: Reader, text: str, expected: str) -> None:
    assert expected in read(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("She studied at Halden in Bergen, Norway.", "She studied at Halden in Bergen within Norway."),
        ("The mill stands in Tarnby , Zealand , Denmark .", "Mill stands in Tarnby within Zealand and Denmark."),
        (
            "Tarnby is a village in the district of Holm in the province of Ostmark.",
            "Tarnby is a village in district of Holm within province of Ostmark.",
        ),
        ("She taught in Oslo, Bergen and Paris.", "She taught in Oslo, Bergen and Paris."),
    ],
)
def test_places_nest_but_lists_do_not(read: Reader, text: str, expected: str) -> None:
    assert read(text) == [expected]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ada Voss is a chemist. She studied in Bergen. She owns a mill.", "Ada Voss owns mill."),
        ("Ada Voss married Bo Lind in 1930. He owns a mill.", "He owns mill."),
        ("Ada Voss is a chemist. She studied in Bergen. He owns a mill.", "He owns mill."),
        ("Norvik is a ropemaker based in Porto. It employs 300 people.", "Norvik employs 300 people."),
        ("Norvik bought a crane. It weighs 40 tonnes.", "Crane weighs 40 tonnes."),
    ],
)
def test_a_pronoun_keeps_to_the_subject_or_stays_unnamed(read: Reader, text: str, expected: str) -> None:
    assert read(text)[-1] == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("He joined Norvik.", "He joined Norvik."),
        ("Oren left Norvik, and Halden closed in 1950.", "Oren left Norvik."),
    ],
)
def test_an_undated_change_in_a_story_was_not_made_today(read: Reader, text: str, expected: str) -> None:
    assert read(text)[0] == expected


@pytest.mark.parametrize(
    "text",
    [
        "It is hard to say who won.",
        "It rained in Bergen.",
        "He was accused of stealing the Holm Cup.",
        "He left without paying Norvik.",
        "She hoped to join Norvik, earning 900 euros.",
        "Norvik is looking for a manager who lives in Porto.",
        "She was the first woman to row the Atlantic.",
        "He was not mayor of Tarnby.",
        "He is no friend of Norvik.",
        "( ) .",
    ],
)
def test_what_is_not_vouched_for_gives_no_claim(read: Reader, text: str) -> None:
    assert read(text) == []


@pytest.mark.parametrize(
    ("spaced", "closed"),
    [
        ("Ada ' s co - op ( Oslo ) paid $ 1 , 200 . 50 .", "Ada's co-op (Oslo) paid $1,200.50."),
        ("On May 3 , 1990 , the U . S . won .", "On May 3, 1990, the U.S. won."),
        ("Good news - I won.", "Good news - I won."),
    ],
)
def test_closes_up_only_text_that_was_spaced_out(spaced: str, closed: str) -> None:
    assert closed_up(spaced) == closed


@pytest.mark.parametrize(
    ("doing", "did"),
    [("reading poems", "read poems"), ("stealing cars", "stole cars"), ("rebuilding mills", "rebuilt mills")],
)
def test_a_participle_gets_its_irregular_past(read: Reader, doing: str, did: str) -> None:
    assert f"Ada Voss {did} in Madrid." in read(f"Ada Voss toured Spain in 1990, {doing} in Madrid.")

import pytest

from whilom_ingest.names import names_in, subjects_of


@pytest.mark.parametrize(
    ("text", "spelled"),
    [
        ("Lovely day. We met Ilse Varga, in May.", {"Ilse Varga"}),
        ("Thanks Mira!", {"Thanks Mira", "Mira"}),
        ("He wed Bertha of Tuscany.", {"Bertha", "Tuscany", "Bertha of Tuscany"}),
        ("It is by J. R. Okafor, on Friday.", {"J. R. Okafor"}),
        ("we met Élodie Ángel", {"Élodie Ángel"}),
        ("it was " + "Very Loud " * 40, set()),
    ],
)
def test_names_are_spotted_by_their_capitals(text, spelled):
    assert set(names_in(text).values()) == spelled


def test_a_text_is_about_its_title_and_the_name_that_it_opens_with():
    subjects = subjects_of("Petrel (yacht)", "The Storm Petrel is a yacht.")
    assert subjects == {"petrel_yacht", "petrel", "storm_petrel"}
    assert subjects_of("", "The Board met.") == set()

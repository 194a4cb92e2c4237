import pytest

from whilom.domain.claims import Mention, Value
from whilom.domain.errors import WhilomError
from whilom.domain.identifiers import digest
from whilom.domain.inputs import ClaimInput, EpisodeInput
from whilom.domain.naming import content_digest
from whilom.domain.ontology import Ontology, starter_ontology
from whilom.domain.terms import terms

CLAIM = {"predicate": "p", "roles": {"a": "A"}}


def test_other_spellings_give_the_same_episode():
    clean = EpisodeInput.of({"id": "7", "text": "Hi", "speaker": "Mira", "role": "user", "tags": ["x"]})
    typed = {"ID": 7, "Content": "Hi", "name": {"name": " Mira "}, "Role": "USER", "tags": "x", "time": None}
    assert EpisodeInput.of(typed) == clean


@pytest.mark.parametrize(
    ("form", "given", "message"),
    [
        (EpisodeInput, {}, "text: this field is required"),
        (EpisodeInput, {"text": "  "}, "text: .*must not be empty"),
        (EpisodeInput, {"text": "\ud800"}, "text"),
        (EpisodeInput, {"text": "a", "content": "b"}, "given twice"),
        (EpisodeInput, {"text": "a", "role": "boss"}, "role: .*'user'"),
        (EpisodeInput, ["text"], "must be an object"),
        (ClaimInput, {**CLAIM, "valid_form": "2020"}, "did you mean 'valid_from'"),
        (ClaimInput, {**CLAIM, "roles": {}}, "roles: must not be empty"),
        (ClaimInput, {**CLAIM, "roles": {"a": "A", "A": "B"}}, "given twice"),
        (ClaimInput, {**CLAIM, "ends": "2020", "valid_from": "2019"}, "stands alone"),
        (ClaimInput, {**CLAIM, "ongoing": True, "valid_to": "2019"}, "has no end"),
        (Ontology, {"predicates": {"p": {"kind": "event", "one_per": ["a"]}}}, "events have no rivals"),
        (Ontology, {"predicates": {"p": {"roles": ["a"], "one_per": ["b"]}}}, "not among its roles"),
        (Ontology, {"predicates": {"p": {"aliases": ["q"]}, "q": {}}}, "already names another"),
        (Ontology, {"predicates": {"p": {"roles": {"Who": "person", "who": "place"}}}}, "roles: 'who' is given twice"),
        (Ontology, {"predicates": {"p": {"roles": ["who", "who"]}}}, "roles: 'who' is given twice"),
        (Ontology, {"predicates": {"p": {"roles": {"a": {"type": ["person", "place"]}}}}}, "a.type: must be text"),
        (Ontology, {"types": {"t": {"is_a": ["person"]}}}, "is_a: must be text"),
    ],
)
def test_bad_input_names_its_cause(form, given, message):
    with pytest.raises(WhilomError, match=message):
        form.of(given)


@pytest.mark.parametrize(("one", "other"), [("€9,000", "9000 euros"), ("Blue", "blue"), ("40 EUR", "40.00eur")])
def test_two_spellings_of_a_value_are_one(one, other):
    assert Value("v", one).identity == Value("v", other).identity


@pytest.mark.parametrize(
    ("one", "other"),
    [("007", "7"), ("1.10", "1.1"), ("40 EUR", "40 USD"), ("1,5", "15"), ("5 mW", "5 MW"), ("1.200 EUR", "1.2 EUR")],
)
def test_different_values_stay_apart(one, other):
    assert Value("v", one).identity != Value("v", other).identity


def test_terms_ignore_case_accents_and_inflection_and_pair_unspaced_scripts():
    assert terms("The CAFÉS were running") == terms("cafe runs")
    assert terms('東京都 a/b:"c OR') == ["東京", "京都", "b", "c"]


def test_stored_ids_do_not_change():
    """If this fails, what users have stored needs a migration."""
    assert Mention("Mira").entity_id == "c31df94b3993acb40133beca"
    assert content_digest(ClaimInput.of(CLAIM)) == "10b907e5cec629a5533dc038"
    rules = {
        name: [each.kind, each.one_per, each.identified_by, each.aliases]
        for name, each in starter_ontology().predicates.items()
    }
    assert digest(rules) == "f25673ae93417f9e2a8d4771"

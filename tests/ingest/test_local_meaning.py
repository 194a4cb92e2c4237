"""The key-less extractor on rules, a space's own predicates, second thoughts, and text that says nothing."""

from typing import Any, Protocol

import pytest
from platformdirs import user_cache_path

from whilom.domain.claims import Claim, Mention
from whilom.domain.episodes import Episode, Passage, Window
from whilom.domain.moments import parse_moment
from whilom.domain.ontology import Ontology, starter_ontology
from whilom_ingest.grounding import ground
from whilom_ingest.local import LocalExtractor
from whilom_ingest.wordings import Wordings

_SHOP: dict[str, Any] = {
    "types": {"customer": {"is_a": "organisation"}, "tenant": {"is_a": "person"}},
    "predicates": {
        "on_plan": {
            "roles": {
                "customer": "customer",
                "plan": {"type": "value", "choices": ["free", "pro"], "aliases": ["object", "to"]},
            },
            "one_per": ["customer"],
            "start_wordings": ["upgrade to", "downgrade to"],
            "end_wordings": ["cancel"],
        },
        "rented": {
            "kind": "event",
            "roles": {"renter": "tenant", "owner": "person", "price": "number"},
            "wordings": ["rent"],
        },
    },
}
_BOTH = "I work at Acme and I live in Paris."
_PLAN = "I'm moving to Oslo next month."


class Reader(Protocol):
    def __call__(self, *messages: str, ontology: Ontology | None = None) -> list[Claim]:
        """The claims of the last message."""


@pytest.fixture(scope="module")
def read() -> Reader:
    extractor = LocalExtractor(user_cache_path("whilom"))

    def told(*messages: str, ontology: Ontology | None = None) -> list[Claim]:
        said, wordings = parse_moment("2024-06-12T10:00:00Z"), Wordings(ontology or starter_ontology())
        episodes = (Episode(id=text, text=text, thread="chat", speaker=Mention("Tess"), said=said) for text in messages)
        *context, last = (Passage(each.id, each, each.text, 0) for each in episodes)
        window = Window((last,), tuple(context))
        grounded = ground(extractor.read(window, wordings.ontology).drafts, window, wordings, extractor.name)
        return [claim for _, claim in grounded.claims]

    return told


def shop(*, strict: bool) -> Ontology:
    return Ontology.of({**_SHOP, "strict": strict}).over_starter()


def roles(claim: Claim) -> dict[str, str]:
    return {p.role: p.mention.name for p in claim.participants} | {v.name: v.text for v in claim.values}


@pytest.mark.parametrize(
    "rule",
    [
        "Expenses need approval.",
        "Expenses over 500 need approval.",
        "Refunds over 100 euros require approval.",
        "Expenses over 500 euros need approval from Dana.",
        "Deploys to production require two reviewers.",
        "Orders above $1,000 must be approved by Dana.",
        "Any refund of more than 50 euros needs approval.",
        "Contracts longer than two years require legal review.",
        "Employees who travel abroad need insurance.",
    ],
)
def test_a_rule_keeps_all_that_narrows_it(read: Reader, rule: str) -> None:
    assert [claim.text for claim in read(rule)] == [rule]


@pytest.mark.parametrize("strict", [False, True])
@pytest.mark.parametrize(
    ("said", "expected", "ends"),
    [
        ("Acme upgraded to pro.", {"customer": "Acme", "plan": "pro"}, False),
        ("Acme downgraded to the free plan.", {"customer": "Acme", "plan": "free"}, False),
        ("Acme cancelled its pro plan.", {"customer": "Acme", "plan": "pro"}, True),
    ],
)
def test_a_choice_fills_its_role(read: Reader, said: str, expected: dict[str, str], ends: bool, strict: bool) -> None:
    claim = read(said, ontology=shop(strict=strict))[0]
    assert (claim.predicate, roles(claim), bool(claim.ends)) == ("on_plan", expected, ends)


@pytest.mark.parametrize("strict", [False, True])
def test_an_ending_need_not_name_the_one_value(read: Reader, strict: bool) -> None:
    [claim] = read("Acme cancelled.", ontology=shop(strict=strict))
    assert (claim.predicate, roles(claim), bool(claim.ends)) == ("on_plan", {"customer": "Acme"}, True)


@pytest.mark.parametrize("said", ["Acme cancelled the meeting.", "Acme upgraded to Windows."])
def test_what_is_no_choice_is_no_plan(read: Reader, said: str) -> None:
    assert "on_plan" not in {claim.predicate for claim in read(said, ontology=shop(strict=False))}


@pytest.mark.parametrize("strict", [False, True])
def test_roles_with_no_aliases_are_filled_by_type(read: Reader, strict: bool) -> None:
    [whole] = read("Ana rented a flat from Tom for 900 euros in May 2024.", ontology=shop(strict=strict))
    [short] = read("Kim rented from Bob.", ontology=shop(strict=strict))
    assert roles(whole).items() >= {"renter": "Ana", "owner": "Tom", "price": "900 euros"}.items()
    assert (whole.predicate, str(whole.valid_from), short.text) == ("rented", "2024-05", "Kim rented (owner: Bob).")


def test_a_companion_fills_no_role_by_type(read: Reader) -> None:
    assert "owner" not in roles(read("Kim rented with Bob.", ontology=shop(strict=False))[0])


@pytest.mark.parametrize(
    ("first", "meant", "denied", "expected", "start"),
    [
        ("I joined Acme in 2020.", "2021", "Tess works at Acme.", "Tess works at Acme.", "2021"),
        ("I joined Acme in March.", "April", "Tess works at Acme.", "Tess works at Acme.", "2024-04"),
        (_BOTH, "Lyon", "Tess lives in Paris.", "Tess lives in Lyon.", "None"),
        (_BOTH, "Berlin", "Tess lives in Paris.", "Tess lives in Berlin.", "None"),
        (_BOTH, "Tesla", "Tess works at Acme.", "Tess works at Tesla.", "None"),
    ],
)
def test_a_slip_is_told_by_its_sort(
    read: Reader, first: str, meant: str, denied: str, expected: str, start: str
) -> None:
    denial, claim = read(first, f"Sorry, I meant {meant}.")
    assert (denial.text, claim.text, str(claim.valid_from)) == (f"Not so: {denied}", expected, start)


def test_a_name_of_no_known_sort_corrects_neither_of_two(read: Reader) -> None:
    assert read(_BOTH, "Sorry, I meant Halden.") == []


@pytest.mark.parametrize(
    "said",
    [
        "Actually I'm not moving to Oslo after all.",
        "The move is off.",
        "I won't be moving after all.",
        "I'm no longer moving to Oslo.",
        "I decided not to move.",
        "We called off the move.",
    ],
)
def test_a_plan_is_called_off(read: Reader, said: str) -> None:
    [denial] = read(_PLAN, "Oslo is lovely!", said)
    assert (denial.text, str(denial.ends)) == ("Not so: Tess lives in Oslo.", "2024-07")


@pytest.mark.parametrize(
    "said", ["I'm not moving to Bergen.", "Bo is not moving to Oslo.", "The heating is off.", "Maybe the move is off."]
)
def test_another_denial_leaves_a_plan_standing(read: Reader, said: str) -> None:
    assert read(_PLAN, said) == []


@pytest.mark.parametrize(
    ("said", "predicate", "expected"),
    [
        ("Bob works at the Bureau of Harbour Works.", "works_at", "Bob works at Bureau of Harbour Works."),
        ("Kim works at the Department of Public Works.", "works_at", "Kim works at Department of Public Works."),
        ("Tom and I got married in 2019.", "married_to", "Tess is married to Tom."),
        ("Tom and I got divorced in 2021.", "married_to", "Tess is no longer married to Tom."),
        ("I work at Norvik (not anymore).", "works_at", "Tess no longer works at Norvik."),
        ("I work at Norvik, but not anymore.", "works_at", "Tess no longer works at Norvik."),
        ("I left Acme because it was far.", "works_at", "Tess no longer works at Acme because it was far."),
        ("I roasted marshmallows with Bo.", "roasted", "Tess roasted marshmallows with Bo."),
        ("Bo owns a café.", "owns", "Bo owns café."),
    ],
)
def test_a_statement_is_read_whole(read: Reader, said: str, predicate: str, expected: str) -> None:
    assert [claim.text for claim in read(said) if claim.predicate == predicate] == [expected]


@pytest.mark.parametrize(
    "said",
    [
        "Expenses over 500 don't need approval.",
        "Rumour has it Jo works at Tesla.",
        "Rumor has it, Jo works at Tesla.",
        "Me mudé a Madrid en 2021.",
        "Je travaille chez Airbus depuis 2020.",
        "The pattern and colors are awesome-- it reminds me of art.",
        "I'm game for trying new things.",
        "Mira's password is [secret].",
        "Mira uses the key [secret] for Stripe.",
    ],
)
def test_it_gives_no_claim(read: Reader, said: str) -> None:
    assert read(said) == []

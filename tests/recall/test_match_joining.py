import pytest

from support.shapes import claim
from whilom.domain.claims import Mention
from whilom.domain.episodes import USER
from whilom.recall.joining import Joins, Located
from whilom.recall.scopes import Scope, read_scope
from whilom.recall.views import Bounds


def keyed(name, key):
    return {"name": name, "key": key}


@pytest.fixture
def spaces(client, new_name):
    def fill(*casts):
        names = [new_name() for _ in casts]
        for name, cast in zip(names, casts, strict=True):
            client.space(name).assert_claims([claim("exists", who=each, said_at="2020") for each in cast])
        return names

    return fill


def joined(database, known_at, *entities):
    """For each entity, the spaces of all that it is joined with. Asking one by one gives the same."""
    asked = [Located(space, Mention(**each).entity_id) for space, each in entities]

    def work(tx, views, _):
        groups = Joins(tx, views).groups(asked)
        assert all(Joins(tx, views).groups([m]) == {m: group} for group in groups.values() for m in group)
        return [[member.space for member in groups[each]] for each in asked]

    return read_scope(database, Scope(known_at, Bounds()), work)


def test_keys_join_and_names_join_only_where_nothing_speaks_against_it(database, spaces):
    cases = [
        (keyed("Mira", "mira@halden.example"), [keyed("M. Okafor", "MIRA@halden.example"), "Mira"], [], [0, 1]),
        ({"name": "Halden"}, ["HALDEN"], [keyed("Halden", "org-1")], [0, 1, 2]),
        ({"name": "Sam"}, [keyed("Sam", "s1"), keyed("Sam", "s2")], ["Sam"], [0, 2]),
        (keyed("Ada", "a1"), [keyed("Ada", "a2")], [], [0]),
        ({"name": "Oren"}, [keyed("Oren", "o1")], [keyed("Oren", "o2")], [0]),
        ({"name": "Mills"}, ["Mill"], [], [0]),
        (keyed(USER.name, USER.key), [keyed(USER.name, USER.key)], ["User"], [0]),
    ]
    names = spaces([c[0] for c in cases], *([each for c in cases for each in c[n]] for n in (1, 2)))
    assert joined(database, dict.fromkeys(names, ""), *((0, c[0]) for c in cases)) == [c[3] for c in cases]


def test_a_merge_lends_its_names_from_its_own_revision_on(database, client, spaces):
    names = first, second, third = spaces(["Bob"], ["Bob", "Robert Vale"], ["Robert Vale"])
    before = client.space(second).merge("Bob", into="Robert Vale").revision - 1
    bob = 0, {"name": "Bob"}
    assert joined(database, dict.fromkeys(names, ""), bob) == [[0, 1, 2]]
    assert joined(database, {first: "", second: f"r{before}", third: ""}, bob) == [[0, 1]]
    assert joined(database, {first: "", second: "r0", third: ""}, bob) == [[0]]


def test_things_that_stand_for_claims_are_never_joined(database, spaces):
    names = spaces([{"claim": "c1"}], [{"claim": "c1"}, "c1"])
    assert joined(database, dict.fromkeys(names, ""), (0, {"name": "c1", "claim": "c1"})) == [[0]]

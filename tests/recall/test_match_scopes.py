from support.shapes import claim


def column(response):
    return sorted(row.cells[0].text for row in response.rows)


def test_each_filter_applies_to_every_pattern_and_before_the_limit(memory):
    memory.assert_claims(
        [
            claim("lives_in", person="Ada", place="Oslo", said_at="2019", tags=["hr"], metadata={"desk": {"n": 4}}),
            claim("lives_in", person={"name": "Rex", "type": "dog"}, place="Rome", said_at="2020"),
            claim("owns", owner="Ada", thing="Rex", said_at="2020"),
        ]
    )
    turns = [("Mira", "t1", "I live in Porto."), ("Noor", "t2", "I live in Ghent.")]
    memory.add_episodes(
        [{"speaker": who, "thread": thread, "text": text, "time": "2021"} for who, thread, text in turns]
    )
    memory.wait()
    cases = [
        ({"tags": ["hr"]}, ["Ada"]),
        ({"threads": ["t2"]}, ["Noor"]),
        ({"speakers": ["mira"]}, ["Mira"]),
        ({"sources": ["message"]}, ["Mira", "Noor"]),
        ({"metadata": {"desk.n": 4}}, ["Ada"]),
        ({"entity_types": ["dog"]}, ["Rex"]),
        ({"predicates": ["owns"]}, []),
        ({"threads": ["t2"], "speakers": ["Mira"]}, []),
    ]
    for clock in ({}, {"said_by": "2022"}):
        for wanted, expected in cases:
            response = memory.match({"patterns": "lives_in(?who, ?place)", "limit": 2}, **wanted, **clock)
            assert column(response) == expected, (wanted, clock)
        owners = {"patterns": ["lives_in(?who, Oslo)", "owns(?who, ?pet)"]}
        others = {"patterns": ["lives_in(?who, Oslo)", "not owns(?who, ?pet)"]}
        assert [column(memory.match(each, **clock)) for each in (owners, others)] == [["Ada"], []]
        assert [column(memory.match(each, tags=["hr"], **clock)) for each in (owners, others)] == [[], ["Ada"]]


def test_one_row_takes_facts_from_several_spaces_each_at_its_own_revision(client, new_name):
    hr, projects = new_name(), new_name()
    noor, ada = {"name": "Noor Aziz", "key": "noor@halden.example"}, {"name": "Ada", "key": "a1"}
    client.space(hr).assert_claims(
        [claim("reports_to", person=each, manager="Ines", valid_from="2020") for each in (noor, ada, "Bo")]
    )
    client.space(projects).set_ontology({"predicates": {"staffs": {"roles": ["who", "what"], "aliases": ["on"]}}})
    for each in (noor | {"name": "N. A."}, ada | {"key": "a2"}, "Bo"):
        client.space(projects).assert_claims([claim("on", subject=each, object="Atlas", valid_from="2024")])
    query = {"patterns": ["reports_to(?who, Ines)", "on(?who, Atlas)"]}
    response = client.space(hr).match(query, also=[projects])
    assert (column(response), dict(response.revisions)) == (["Bo", "Noor Aziz"], {hr: 1, projects: 4})
    homes = {each.id: (each.space, each.predicate) for each in response.facts}
    for row in response.rows:
        assert (row.cells[0].space, row.valid.text) == (hr, "since 2024")
        assert [(each.space, homes[each.fact_ids[0]]) for each in row.grounds] == [
            (hr, (hr, "reports_to")),
            (projects, (projects, "staffs")),
        ]
    assert column(client.space(projects).match(query, also=[hr])) == ["Bo", "N. A."]
    assert column(client.space(hr).match(query, also={projects: "r3"})) == ["Noor Aziz"]
    assert column(client.space(hr).match({"patterns": "reports_to(N. A., ?boss)"}, also=[projects])) == ["Ines"]
    assert column(client.space(hr).match(query)) == []

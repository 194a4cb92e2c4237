"""Match against a naive join, which tries every choice of facts and treats a period as a set of years."""

import random
from collections import Counter
from itertools import groupby, permutations, product

from support.shapes import claim
from whilom.v1.knowledge_pb2 import KIND_EVENT

YEARS = range(2000, 2013)
"""Nothing starts or ends in the first or the last, which stand for all time before and after."""
PEOPLE = ["Ada", "Bo", "Cy", "Di"]
SIZES = {"1 kg": "1 kg", "1.0kg": "1 kg", "2 kg": "2 kg"}
ONTOLOGY = {"predicates": {"follows": {"one_per": ["a"]}, "knows": {}, "called": {"kind": "event"}}}


def random_claim(rng):
    """Its bounds are instants, since a rival can move a coarse one into the middle of a year."""
    predicate, start = rng.choice(list(ONTOLOGY["predicates"])), rng.choice(YEARS[1:-3])
    end = f"{start + rng.randint(1, 3)}-01-01T00:00Z" if predicate == "called" or rng.random() < 0.6 else None
    return claim(
        predicate,
        a=rng.choice(PEOPLE),
        b=rng.sample(PEOPLE, rng.choice([1, 1, 2])),
        values={"size": rng.choice(list(SIZES))} if rng.random() < 0.7 else {},
        valid_from=f"{start}-01-01T00:00Z",
        valid_to=end,
        said_at=f"{rng.randint(2020, 2023)}-01-01",
    )


def random_patterns(rng):
    def pattern(number, absent):
        terms = ["?x", "?y", f"?own{number}"] * 2 + [rng.choice(PEOPLE)]
        return {
            "predicate": rng.choice(list(ONTOLOGY["predicates"])),
            "roles": {
                "a": [rng.choice(terms) if number else "?x"],
                "b": rng.sample(terms, rng.choice([1, 1, 1, 1, 2])) if number else ["?y"],
            },
            "values": {"size": [rng.choice(["?s", "1.0kg"] if not absent else ["1.0kg"])]}
            if rng.random() < 0.3
            else {},
            "any_time": rng.random() < 0.2,
            "absent": absent,
        }

    return [pattern(n, absent=n > 0 and rng.random() < 0.35) for n in range(rng.choice([1, 2, 2, 3]))]


def random_period(rng):
    first = rng.choice(YEARS[1:-3])
    last = first + rng.randint(0, 2)
    return rng.choice(
        [
            ({"valid_at": f"{first}-06"}, {first}),
            ({"during": f"{first}..{last}"}, set(range(first, last + 1))),
            ({"all_time": True}, set(YEARS)),
        ]
    )


def years_of(period):
    end = period.end_time.ToDatetime().year if period.HasField("end_time") else YEARS.stop
    return frozenset(range(period.start_time.ToDatetime().year, end))


def ways(pattern, fact, bound):
    members = [(each.role, each.name) for each in fact.participants] + [(v.name, SIZES[v.text]) for v in fact.values]
    terms = [(name, term) for name, terms in (pattern["roles"] | pattern["values"]).items() for term in terms]
    for chosen in permutations(members, len(terms)) if fact.predicate == pattern["predicate"] else ():
        new = dict(bound)
        if all(
            name == role and text == (new.setdefault(term, text) if term[0] == "?" else SIZES.get(term, term))
            for (name, term), (role, text) in zip(terms, chosen, strict=True)
        ):
            yield new


def runs(years):
    return [{year for _, year in run} for _, run in groupby(enumerate(sorted(years)), lambda pair: pair[1] - pair[0])]


def naive(facts, patterns, bounds, window):
    def is_past_event(fact):
        return "valid_at" in bounds and fact.kind == KIND_EVENT

    def is_visible(fact):
        return min(years_of(fact.valid)) <= min(window) if is_past_event(fact) else years_of(fact.valid) & window

    present, rows = [each for each in patterns if not each["absent"]], Counter()
    for chosen in product(*([f for f in facts if f.predicate == each["predicate"]] for each in present)):
        timed = [fact for pattern, fact in zip(present, chosen, strict=True) if not pattern["any_time"]]
        bindings = [{}] if all(map(is_visible, timed)) else []
        for pattern, fact in zip(present, chosen, strict=True):
            bindings = [new for bound in bindings for new in ways(pattern, fact, bound)]
        for bound in bindings:
            years = set(YEARS).intersection(*(years_of(fact.valid) for fact in timed if not is_past_event(fact)))
            for pattern, fact in product((each for each in patterns if each["absent"]), facts):
                if any(True for _ in ways(pattern, fact, bound)):
                    is_barred = pattern["any_time"] or (fact.kind == KIND_EVENT and is_visible(fact))
                    years -= set(YEARS) if is_barred else set() if fact.kind == KIND_EVENT else years_of(fact.valid)
            shown = [run.intersection(*(years_of(fact.valid) for fact in timed)) for run in runs(years) if run & window]
            for held in shown if timed else [set() for _ in shown[:1]]:
                rows[frozenset(bound.items()), frozenset((f.space, f.id) for f in chosen), frozenset(held)] += 1
    return rows


def matched(response):
    return Counter(
        (
            frozenset((f"?{n}", SIZES.get(c.text, c.text)) for n, c in zip(response.columns, row.cells, strict=True)),
            frozenset((each.space, id_) for each in row.grounds for id_ in each.fact_ids),
            years_of(row.valid) if row.HasField("valid") else frozenset(),
        )
        for row in response.rows
    )


def listed(client, names, **bounds):
    found = []
    for name in names:
        for fact in client.space(name).facts(all_time=True, **bounds):
            fact.space = name
            found.append(fact)
    return found


def test_random_queries_give_what_a_naive_join_gives_on_every_clock_and_across_spaces(client, new_name):
    rng, names = random.Random(7), [new_name(), new_name()]
    for name, size in zip(names, (12, 5), strict=True):
        client.space(name).set_ontology(ONTOLOGY)
        for _ in range(2):
            client.space(name).assert_claims([random_claim(rng) for _ in range(size)])
    clocks = [{}, {"known_at": "r2"}, {"said_by": "2022"}]
    readings = [(names[:count], clock, listed(client, names[:count], **clock)) for count in (1, 2) for clock in clocks]
    filled = 0
    for turn in range(90):
        (first, *others), clock, facts = readings[turn % len(readings)]
        patterns, (bounds, window) = random_patterns(rng), random_period(rng)
        also = dict.fromkeys(others, clock.get("known_at"))
        response = client.space(first).match({"patterns": patterns}, also=also, **bounds, **clock)
        assert matched(response) == naive(facts, patterns, bounds, window), (patterns, bounds, clock, others)
        assert response.rows or response.hint
        filled += bool(response.rows)
    assert filled > 45

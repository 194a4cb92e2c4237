"""Makes each change in the real service and in the naive model, and compares what they then answer."""

import io
from dataclasses import replace

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from model.naive import Claim, NaiveSpace, named
from model.years import FOREVER

PREDICATES = ["stays_in", "votes_in"]
# Repeats crowd most claims into one slot. Each entity has two spellings, so that its name can change.
predicates = st.sampled_from(["stays_in"] * 5 + ["votes_in"])
people = st.sampled_from(["Ann", "Ann", "ANN", "Ann", "Bo", "BO"]).map(named)
places = st.sampled_from(["Ghent", "Oslo", "Porto", "GHENT", "OSLO"]).map(named)

# No two sources share a said year, since the manual leaves the order of tied claims open.
SAID_IN_ANY_ORDER = range(1950, 1990)
SAID_IN_ORDER = range(1990, 2020)
ROUND_YEARS = range(1950, 1991, 8)
LAST_YEAR = 2024


class Disagreement(AssertionError):  # noqa: N818
    """The service's answer is not the model's."""


def agree(what, service, model):
    if service != model:
        raise Disagreement(f"{what}\nservice: {service}\nmodel:   {model}")


def instant(year):
    return None if year in (None, FOREVER) else f"{year}-01-01T00:00:00Z"


def sent(claim):
    return {
        "id": claim.source,
        "predicate": claim.predicate,
        "roles": {"person": claim.person.name} | ({"place": claim.place.name} if claim.place else {}),
        "said_at": instant(claim.said),
        "valid_from": instant(claim.start),
        "valid_to": instant(claim.end),
        "ongoing": claim.ongoing,
        "ends": instant(claim.ends),
    }


def real_shape(fact):
    names = {each.role: each.name for each in fact.participants}
    bounds = [
        getattr(fact.valid, bound).ToJsonString() if fact.valid.HasField(bound) else "ever"
        for bound in ("start_time", "end_time")
    ]
    return fact.predicate, names["person"], names["place"], *bounds, sorted({each.source_id for each in fact.evidence})


def naive_shape(fact):
    bounds = [instant(year) or "ever" for year in (fact.start, fact.end)]
    return fact.predicate, fact.person.name, fact.place.name, *bounds, list(fact.sources)


def some(items, most=2):
    return st.lists(st.sampled_from(items), min_size=1, max_size=most, unique=True)


class SpaceMachine(RuleBasedStateMachine):
    def __init__(self, client, new_name):
        super().__init__()
        self.client, self.new_name = client, new_name
        self.space, self.model = client.space(new_name()), NaiveSpace()
        self.claims, self.current, self.data = [], {}, None
        self.imported_at = 0

    @initialize(data=st.data())
    def begin(self, data):
        self.data = data
        self.set_ontology({"stays_in"})
        self.send([self.new_claim() for _ in range(4)])

    @precondition(lambda self: len(self.unused(SAID_IN_ANY_ORDER)) >= 3)
    @rule(count=st.integers(1, 3))
    def assert_batch(self, count):
        self.send([self.new_claim() for _ in range(count)])

    @precondition(lambda self: self.unused(SAID_IN_ANY_ORDER))
    @rule(same_content=st.sampled_from([False, False, True]))
    def assert_an_id_again(self, same_content):
        earlier = self.pick("again", self.claims)
        self.send([earlier if same_content else self.new_claim(source=earlier.source)])

    @precondition(lambda self: len(self.unused(SAID_IN_ORDER)) >= 3)
    @rule(person=people, count=st.integers(2, 3))
    def assert_in_time_order(self, person, count):
        for said in self.unused(SAID_IN_ORDER)[:count]:
            claim = Claim(f"c{len(self.claims)}", "stays_in", person, self.data.draw(places, label="place"), said)
            timings = [{}, {}, {}, {"ends": said}, {"end": said + 1}, {"end": said + 3}, {"start": said + 1}]
            self.claims.append(replace(claim, **self.pick("timing", timings)))
            self.send(self.claims[-1:])
            self.compare()

    @precondition(lambda self: self.model.latest.versions)
    @rule()
    def retract(self):
        sources = self.pick_sources("retract", self.model.latest.versions)
        self.model.retract(sources)
        self.wrote(self.space.retract(*sources))

    @precondition(lambda self: self.model.latest.retracted - self.model.erased)
    @rule(any_source=st.sampled_from([False, False, True]))
    def restore(self, any_source):
        now = self.model.latest
        sources = self.pick_sources("restore", [each for each in now.versions if any_source or each in now.retracted])
        self.model.restore(sources)
        self.wrote(self.space.restore(*sources))

    @precondition(lambda self: self.current)
    @rule(other_place=st.booleans(), what=st.sampled_from(["whole", "start", "end"]))
    def correct(self, other_place, what):
        self.send_correction(other_place, what)

    @precondition(lambda self: self.current)
    @rule(other_place=st.booleans())
    def correct_a_part(self, other_place):
        self.send_correction(other_place, "during")

    @precondition(lambda self: self.mergeable())
    @rule()
    def merge(self):
        entity, into = self.pick("merge", self.mergeable())
        response = self.space.merge(self.entity_id(entity), self.entity_id(into))
        self.model.merge(response.id, entity, into)
        self.wrote(response)

    @precondition(lambda self: self.splittable())
    @rule()
    def split(self):
        entity = self.pick("split", self.splittable())
        sources = self.data.draw(some(self.sources_naming(entity)), label="by")
        response = self.space.split(self.entity_id(entity), sources)
        self.model.split(response.id, entity, sources)
        self.wrote(response)

    @rule(one_per_person=st.sampled_from([{"stays_in"}, {"votes_in"}, {"stays_in", "votes_in"}]))
    def set_ontology(self, one_per_person):
        rules = {name: {"one_per": ["person"] if name in one_per_person else []} for name in PREDICATES}
        self.model.set_ontology(one_per_person)
        self.wrote(self.space.set_ontology({"predicates": rules}))

    @precondition(lambda self: len(self.model.latest.versions) >= 5)
    @rule()
    def erase(self):
        sources = self.pick_sources("erase", self.model.latest.versions)
        self.model.erase(sources)
        self.wrote(self.space.erase(*sources).receipt.spaces[0])

    @precondition(lambda self: self.model.revision >= self.imported_at + 8)
    @rule()
    def export_and_import(self):
        self.imported_at = self.model.revision
        file = io.BytesIO()
        self.space.export(file)
        file.seek(0)
        self.space = self.client.space(self.new_name())
        self.wrote(self.space.import_(file))

    @invariant()
    def answers_agree(self):
        self.compare()
        self.read(known_at=self.pick("known at", range(self.model.revision - 1, 0, -1) or [1]))
        if self.data.draw(st.booleans(), label="with said_by"):
            known_at = self.pick("known at", [None, None, *range(1, self.model.revision)])
            self.read(known_at, said_by=self.pick("said by", [claim.said for claim in self.claims]))

    def teardown(self):
        if self.model.revision:
            verdict = self.space.verify()
            agree(f"verify: {verdict.difference}", verdict.intact, True)

    def compare(self):
        self.current = self.read()

    def read(self, known_at=None, said_by=None):
        """Each of the model's facts, with the service's."""
        real = list(self.space.facts(all_time=True, known_at=known_at, said_by=instant(said_by)))
        for fact in (each for each in real if each.evidence_count > len(each.evidence)):
            # A fact lists only its latest claims, and `why` pages through all.
            why = self.space.why(fact.id, known_at=known_at, said_by=instant(said_by))
            fact.evidence.extend(each.evidence for each in why.claims[len(fact.evidence) :])
        naive = self.model.revisions[known_at or -1].facts(said_by or FOREVER)
        what = f"facts known at {known_at or 'the latest revision'}, said by {said_by or 'now'}"
        agree(what, sorted(map(real_shape, real)), sorted(map(naive_shape, naive)))
        return {fact: next(each for each in real if real_shape(each) == naive_shape(fact)) for fact in naive}

    def send(self, claims):
        self.model.assert_claims(claims)
        self.wrote(self.space.assert_claims(map(sent, claims)))

    def send_correction(self, other_place, what):
        fact = self.pick("fact", list(self.current))
        naive, given = self.new_timing(fact, what)
        if other_place:
            naive["place"] = self.data.draw(places.filter(lambda each: each.entity != fact.place.entity), label="place")
            given["roles"] = {"place": naive["place"].name}
        response = self.space.correct(self.current[fact].id, **given)
        self.model.correct(response.id, fact, **naive)
        self.wrote(response)

    def wrote(self, response):
        agree("the revision of a write", response.revision, self.model.revision)

    def pick(self, label, items):
        return self.data.draw(st.sampled_from(items), label=label)

    def pick_sources(self, label, sources):
        """Latest first, as Hypothesis favours the first, and the latest are the merges, splits and corrections."""
        return self.data.draw(some(list(sources)[::-1]), label=label)

    def unused(self, said_years):
        return [year for year in said_years if all(claim.said != year for claim in self.claims)]

    def years(self):
        """Few, and those in which something was said, so that bounds often meet."""
        return sorted({*ROUND_YEARS, *(claim.said for claim in self.claims[-4:]), LAST_YEAR})

    def new_claim(self, source=None):
        said = self.pick("said", self.unused(SAID_IN_ANY_ORDER))
        predicate, person, place = self.data.draw(st.tuples(predicates, people, places), label="statement")
        first, second = self.pick_period(sorted({*self.years()[:-1], said}))
        timings = [
            {},
            {"start": first},
            {"start": second},
            {"start": first, "end": second},
            {"start": min(first, said), "ongoing": True},
            {"end": max(second, said + 1)},
            {"ends": first},
            {"ends": second, "place": None},
        ]
        claim = Claim(source or f"c{len(self.claims)}", predicate, person, place, said)
        self.claims.append(replace(claim, **self.pick("timing", timings)))
        return self.claims[-1]

    def pick_period(self, years):
        return self.pick("period", [(start, end) for start in years for end in years if start < end])

    def new_timing(self, fact, what):
        """The arguments of a correction, for the model and for the client."""
        years = self.years()
        # The model says corrections after every year, and the service says them today, so no part may reach that far.
        if what == "during" and fact.start < LAST_YEAR:
            first = self.pick("from", [year for year in years[:-1] if year < fact.end] or [fact.start])
            end = self.pick("to", [year for year in years if year > max(first, fact.start)])
            return {"during": (first, end)}, {"during": f"{instant(first)}..{end - 1}-12-31T23:59:59.999999Z"}
        if what == "start" and (starts := [year for year in years if fact.start != year < fact.end]):
            start = self.pick("start", starts)
            return {"period": (start, fact.end)}, {"valid_from": instant(start)}
        if what == "end" and (ends := [year for year in [FOREVER, *years] if fact.start < year != fact.end]):
            end = self.pick("end", ends)
            return {"period": (fact.start, end)}, {"valid_to": instant(end)} if end != FOREVER else {"ongoing": True}
        return {}, {}

    def entities(self, role):
        return sorted({getattr(fact, role) for fact in self.current})

    def entity_id(self, entity):
        return next(
            each.entity_id
            for fact, real in self.current.items()
            for each in real.participants
            if getattr(fact, each.role) == entity
        )

    def mergeable(self):
        return [
            (a, b) for role in ("person", "place") for a in self.entities(role) for b in self.entities(role) if a != b
        ]

    def splittable(self):
        return [each for role in ("person", "place") for each in self.entities(role) if self.sources_naming(each)]

    def sources_naming(self, entity):
        now = self.model.latest
        return [c.source for c in now.live(Claim) if any(now.meant(c.source, m) == entity.entity for m in c.mentions)]

import threading
from itertools import islice

import grpc
import pytest

from support.scripted_model import error
from support.shapes import claim, lives, names, spells
from whilom.client import Client
from whilom.v1 import audit_pb2
from whilom.v1.service_pb2_grpc import WhilomServiceStub


@pytest.fixture
def moves(memory):
    memory.assert_claims([lives("Porto", "a", said_at="2021-02-01")], actor="crm")
    memory.assert_claims([lives("Ghent", "b", valid_from="2022-09", said_at="2024-04-01")])
    return memory


def test_said_by_has_no_hindsight_on_any_read(memory):
    told = [("2021-02-01", "I live in Porto."), ("2024-04-01", "I moved to Ghent in September 2022.")]
    memory.add_episodes([{"id": day, "time": day, "speaker": "Mira", "text": text} for day, text in told])
    memory.wait()
    assert [names(fact)[1] for fact in memory.facts(valid_at="2023-03-03")] == ["Ghent"]
    then = {"said_by": "2023-03-03"}
    (fact,) = memory.facts(**then)
    reads = [
        fact,
        memory.recall("Where does Mira live?", **then),
        memory.neighbourhood("Mira", **then),
        memory.paths("Mira", "Porto", **then),
        memory.why(fact.id, **then),
        list(memory.history(about="Mira", **then)),
        list(memory.mentions("Mira", **then)),
        list(memory.episodes(**then)),
    ]
    assert [("Porto" in str(each), "Ghent" in str(each), "outdated" in str(each)) for each in reads] == [
        (True, False, False)
    ] * len(reads)
    assert not fact.valid.HasField("end_time")


def test_known_at_before_the_first_revision_points_to_said_by(moves):
    listing = moves.facts(known_at="2023")
    assert list(listing) == []
    assert "said_by" in listing.response.hint


def test_history_shows_both_clocks(moves):
    versions = list(moves.history(about="Mira", predicate="lives_in"))
    assert [(*spells([each.fact])[0], each.fact.record_from, each.record_to) for each in versions] == [
        ("Porto", "since at least 2021-02-01", 1, 2),
        ("Porto", "at least 2021-02-01 to 2022-08", 2, 0),
        ("Ghent", "since 2022-09", 2, 0),
    ]
    assert versions[0].record_to_time == versions[1].record_from_time
    assert list(moves.history(fact_id=versions[0].fact.id)) == versions[:2]
    assert [each.record_to for each in moves.history(about="Mira", known_at=1)] == [0]


def test_why_names_the_claims_the_reader_and_what_ended_it(moves):
    old, ended, _ = moves.history(about="Mira")
    why = moves.why(ended.fact.id)
    assert [(each.claim.id, each.actor, each.record_from) for each in why.claims] == [("a", "crm", 1)]
    assert (why.ended_by.claim.id, why.end_rule) == ("b", audit_pb2.END_RULE_SUPERSEDED)
    assert moves.why(old.fact.id).removed_by.number == 2
    moves.remember("Oren keeps bees.")
    moves.wait()
    (read,) = moves.why(next(iter(moves.facts(about="Oren"))).id).claims
    assert (read.evidence.quote, "spaCy" in read.extractor) == ("Oren keeps bees.", True)


def test_diff_compares_revisions_valid_times_and_said_times(moves):
    def diff(before, after):
        return [(each.added, names(each.fact)[1]) for each in moves.diff(before, after)]

    assert sorted(diff({"known_at": 1}, {})) == [(False, "Porto"), (True, "Ghent"), (True, "Porto")]
    assert diff({"valid_at": "2022"}, {"valid_at": "2023"}) == [(False, "Porto"), (True, "Ghent")]
    assert sorted(diff({"said_by": "2023"}, {"said_by": "2025"})) == sorted(diff({"known_at": 1}, {}))
    moves.retract("b")
    moves.restore("b")
    assert diff({"known_at": 2}, {}) == []


def test_mentions_is_exhaustive_over_names_and_aliases(memory):
    texts = ["Met Mira Voss.", "MIRA VOSS's boat", "Voss, Mira", "the admiral", "Ask M. Voss", "Will came.", "東京へ"]
    memory.add_episodes([{"id": str(n), "text": text, "time": f"202{n}"} for n, text in enumerate(texts)])
    memory.assert_claims([lives("Porto", person=name) for name in ("Mira Voss", "M. Voss")])
    memory.merge("M. Voss", "Mira Voss")
    found = {name: [each.episode_id for each in memory.mentions(name)] for name in ("Mira Voss", "Will", "京")}
    assert found == {"Mira Voss": ["0", "1", "4"], "Will": ["5"], "京": ["6"]}


def test_an_exact_reply_counts_what_is_unread_or_failed(model, llm_memory):
    model.always(error(400))
    llm_memory.remember("Al keeps bees.")
    llm_memory.wait()
    model.always(error(429, retry_after="600"))
    llm_memory.add_episodes([{"text": "Bo keeps bees."}, {"text": "Cy keeps bees."}])
    listing = llm_memory.facts()
    assert (list(listing), listing.response.backlog.unread, listing.response.backlog.failed) == ([], 2, 1)


def test_audit_pages_are_pinned_to_their_revision(services, memory, name):
    years = [str(year) for year in range(2001, 2004)]
    memory.add_episodes([{"text": f"Mira, {year}"} for year in years])
    memory.assert_claims([lives(year, valid_from=year, valid_to="2010", said_at=year) for year in years])
    memory.assert_claims(
        [claim("likes", str(n), person="Mira", thing="tea", said_at=year) for n, year in enumerate(years)]
    )
    memory.wait()
    (liking,) = memory.facts(predicate="likes")
    requests = {
        "versions": audit_pb2.GetHistoryRequest(about="Mira"),
        "claims": audit_pb2.ExplainFactRequest(fact_id=liking.id),
        "differences": audit_pb2.DiffFactsRequest(before={"known_at": "r1"}),
        "passages": audit_pb2.ListMentionsRequest(entity="Mira"),
        "conflicts": audit_pb2.ListConflictsRequest(),
        "revisions": audit_pb2.ListRevisionsRequest(),
    }
    with grpc.insecure_channel(services.address) as channel:
        for field, request in requests.items():
            call, request.space = (
                getattr(WhilomServiceStub(channel), request.DESCRIPTOR.name.removesuffix("Request")),
                name,
            )
            whole, request.page_size = list(getattr(call(request), field)), 2
            page = call(request)
            paged = list(getattr(page, field))
            memory.assert_claims(
                [lives(field, valid_from="2005", valid_to="2006"), claim("likes", field, person="Mira", thing="tea")]
            )
            while page.next_page_token:
                request.page_token = page.next_page_token
                paged += getattr(page := call(request), field)
            assert len(whole) > 2, field
            assert paged == whole, field


def test_watch_resumes_with_no_gap_and_no_repeat_across_a_restart(services, name):
    first = services.start()
    first.space(name).assert_claims([lives("Porto")])
    address, seen = services.address, []

    def follow():
        with Client(address) as own:
            seen.extend(each.number for each in islice(own.space(name).watch(after=1), 4))

    follower = threading.Thread(target=follow)
    follower.start()
    for place in "AB":
        first.space(name).assert_claims([lives(place)])
    services.stop()
    second = services.start(listen=address)
    for place in "CD":
        second.space(name).assert_claims([lives(place)])
    follower.join(60)
    assert seen == [2, 3, 4, 5]

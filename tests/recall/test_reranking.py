from math import exp, nan

import pytest

from support.scripted_model import Reply, error, relevance
from support.shapes import claim
from whilom.domain.errors import WhilomError
from whilom.server.settings import Settings

QUESTION = "Which bus was late?"
BUSES = [{"id": f"b{n}", "thread": f"b{n}", "text": f"late bus, number {n}"} for n in range(35)]
"""They give no facts, of which a higher limit would return more, and so move their passages."""


@pytest.fixture
def client(services, model):
    reranker = {"model": "judge", "base_url": f"{model.url}/rerank", "api_key": "sk-secret", "options": {"priority": 1}}
    return services.start(**{f"reranker_{name}": value for name, value in reranker.items()})


def filled(memory, episodes):
    memory.add_episodes(episodes)
    memory.wait()
    return memory


def ids(response):
    return [each.episode_id for each in response.passages]


def favouring(words, high=9, low=-9):
    return relevance(lambda text: high if words in text else low)


def test_a_passage_from_beyond_the_limit_is_raised_and_the_best_score_stays(memory, model):
    filled(memory, BUSES)
    model.script = relevance(lambda _: 3)
    plain = memory.recall(QUESTION, limit=30).passages
    for high, low in [(1, 0), (1 / (1 + exp(-9)), 1 / (1 + exp(9))), (9, -9)]:
        model.script = favouring(plain[20].text, high, low)
        first, second = memory.recall(QUESTION, limit=2, explain=True).passages
        assert [first.episode_id, second.episode_id] == [plain[20].episode_id, plain[0].episode_id]
        assert first.score == pytest.approx(plain[0].score)
        assert second.score == pytest.approx(1 / (1 + exp(-sum(second.score_parts.values()))))
        if high != 1:
            assert first.score_parts["reranker"] - second.score_parts["reranker"] == pytest.approx(0.3 * 18)
    call = model.calls[-1]
    assert (call.path, call.headers["authorization"]) == ("/v1/rerank", "Bearer sk-secret")
    texts = [each.text for each in plain]
    assert call.body == {"model": "judge", "query": QUESTION, "documents": texts, "top_n": 30, "priority": 1}
    assert len(memory.recall(QUESTION, limit=33).passages) == 33

    model.calls.clear()
    assert "nothing answers this" in memory.recall("Who composed Turandot?").hint
    assert not model.calls


def test_recall_answers_in_its_own_order_when_the_reranker_fails(memory, model):
    filled(memory, BUSES[:3])
    model.script = relevance(lambda _: 3)
    plain = memory.recall(QUESTION, limit=2)
    assert (len(plain.passages), plain.hint) == (2, "")

    def scored(*pairs):
        return Reply({"results": [{"index": n, "relevance_score": score} for n, score in pairs]})

    for reply, cause in [
        (error(500, "sk-secret broke it"), "[key] broke it"),
        (error(401), "WHILOM_RERANKER_API_KEY"),
        (error(429), "rate limit"),
        (Reply(b"<html>"), "not JSON"),
        (Reply({"data": []}), "not a list of relevance scores"),
        (scored((0, 1), (1, nan), (2, 1)), "not a list of relevance scores"),
        (scored((0, 1), (1, 1)), "not one score for each text"),
        (scored((0, 1), (1, 1), (1, 1)), "not one score for each text"),
    ]:
        model.always(reply)
        found = memory.recall(QUESTION, limit=2)
        assert found.passages == plain.passages
        assert found.hint.startswith("the passages are not reranked")
        assert cause in found.hint


def test_it_neither_buries_a_hop_nor_revives_what_is_outdated(client, new_name, model):
    pages = {
        "Kestrel Bridge": "Kestrel Bridge is a footbridge over the Aume. It was designed by Ilse Varga in 1974.",
        "Ilse Varga": "Ilse Varga (1931-2002) grew up in Szeged, and took her degree at the Delft Polytechnic.",
        **{f"{n} Bridge": f"{n} Bridge had a designer who went to study design." for n in ("Alder", "Birch", "Fir")},
    }
    bridges = filled(client.space(new_name()), [{"id": t, "title": t, "text": text} for t, text in pages.items()])
    model.script = favouring("Szeged", high=-40, low=9)
    found = bridges.recall("Where did the designer of Kestrel Bridge study?", limit=2)
    assert ids(found) == ["Kestrel Bridge", "Ilse Varga"]

    said = {"2020": "I live in Porto.", "2022": "I moved to Ghent."}
    moves = filled(
        client.space(new_name()), [{"id": y, "time": y, "speaker": "Mira", "text": t} for y, t in said.items()]
    )
    model.script = favouring("Porto")
    assert ids(moves.recall("Where does Mira live?")) == ["2022", "2020"]
    assert ids(moves.recall("Where did Mira live in 2023?")) == ["2020", "2022"]


def test_facts_keep_to_the_limit_with_their_chains_whole(memory):
    teams = {"Ada Moss": "Bo Lind", "Cy Park": "Di Roth", "Ed Shaw": "Flo Tate"}
    memory.assert_claims(
        [claim("mentors", mentor="Mira Sol", pupil=who) for who in teams]
        + [claim("married", wife=who, husband=whom) for who, whom in teams.items()]
    )
    for limit in range(1, 7):
        found = memory.recall("Who is married to someone that Mira Sol mentors?", limit=limit)
        assert len(found.facts) == limit
        assert {id_ for path in found.paths for id_ in path.fact_ids} == {each.id for each in found.facts}
        assert sum(len(path.fact_ids) == 2 for path in found.paths) == limit // 2


def test_secrets_that_were_stored_before_redaction_began_are_not_sent(client, new_name, model):
    key, other = "AKIA" + "Q7" * 8, "AKIA" + "Z3" * 8
    name = new_name()
    guarded = filled(client.space(name), [{"title": f"Key {key}", "text": f"The deploy key is {key}."}])
    plain = filled(client.space(new_name()), [{"text": f"The deploy key was {other}."}])
    guarded.update(redact_secrets=True)
    model.script = relevance(len)
    assert len(plain.recall(f"Is the deploy key {key}?", also=[name]).passages) == 2
    (call,) = model.calls
    assert key not in str(call.body)
    assert other in str(call.body)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"reranker_model": "judge"}, "needs both"),
        ({"reranker_base_url": "http://127.0.0.1/v1"}, "needs both"),
        ({"reranker_base_url": "127.0.0.1"}, "WHILOM_RERANKER_BASE_URL: write it as an http"),
        ({"reranker_options": {"top_n": 3}}, "WHILOM_RERANKER_OPTIONS: .* without query, documents or top_n"),
    ],
)
def test_settings_that_cannot_work_are_refused(given, message):
    with pytest.raises(WhilomError, match=message):
        Settings.load(**given)

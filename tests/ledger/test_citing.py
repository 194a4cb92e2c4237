"""Claims that callers read from episodes themselves."""

import io

import pytest

from whilom.domain.errors import Reason, WhilomError

FILLER = "The weather was grey and nothing happened. " * 30
LETTER = {
    "id": "letter",
    "speaker": "Oren",
    "time": "2021-05",
    "tags": ["post"],
    "text": f"{FILLER}\n\nAll is well. Mira has her home in Porto.",
}
HOME = {"predicate": "lives_in", "roles": {"person": "Mira", "place": "Porto"}, "episode": "letter", "tags": ["own"]}


@pytest.fixture
def read(llm_memory):
    llm_memory.add_episodes([LETTER], already_read=True)
    llm_memory.assert_claims([HOME])
    return llm_memory


def test_it_cites_the_passage_that_says_so_and_no_extractor_reads_that(read, model):
    (fact,) = read.facts(tags=["post", "own"])
    (evidence,) = fact.evidence
    assert (evidence.source_id, evidence.speaker, evidence.said_at) == ("letter", "Oren", "2021-05")
    assert evidence.quote == "Mira has her home in Porto."
    best = read.recall("Where does Mira live?").passages[0]
    assert (best.id, best.text.endswith(evidence.quote)) == (evidence.passage_id, True)
    assert (list(read.jobs()), model.calls) == ([], [])


def test_it_goes_and_comes_back_with_its_episode(read):
    read.retract("letter")
    assert not list(read.facts())
    with pytest.raises(WhilomError) as refused:
        read.assert_claims([HOME])
    assert refused.value.reason is Reason.SOURCE_NOT_FOUND
    read.restore("letter")
    assert len(list(read.facts())) == 1
    assert read.assert_claims([HOME]).effect.added_count == 0


def test_it_is_erased_with_its_episode_and_cannot_be_sent_again(read):
    read.erase("letter")
    read.assert_claims([HOME, HOME | {"id": "another"}])
    assert not list(read.facts(all_time=True))
    assert read.verify().intact


def test_it_survives_an_export(read, services, new_name):
    file, copy = io.BytesIO(), services.start().space(new_name())
    read.export(file)
    copy.import_(io.BytesIO(file.getvalue()))
    assert [fact.evidence for fact in copy.facts()] == [fact.evidence for fact in read.facts()]
    assert not list(copy.jobs())


def test_its_episode_can_be_restored_after_its_id_has_gone_to_another_claim(llm_memory):
    llm_memory.add_episodes([LETTER], already_read=True)
    llm_memory.assert_claims([HOME | {"id": "home"}])
    llm_memory.retract("letter")
    llm_memory.assert_claims([HOME | {"id": "home", "episode": ""}])
    llm_memory.restore("letter")
    assert [each.source_id for fact in llm_memory.facts() for each in fact.evidence] == ["home"]


def test_one_that_went_with_an_erased_neighbour_cannot_be_sent_again(llm_memory):
    turns = {"who": "I met Mira.", "where": "She lives in Porto."}
    llm_memory.add_episodes(
        ({"id": id_, "thread": "t", "text": text} for id_, text in turns.items()), already_read=True
    )
    llm_memory.assert_claims([HOME | {"episode": "where"}])
    llm_memory.erase("who")
    llm_memory.assert_claims([HOME | {"episode": "where"}])
    assert not list(llm_memory.facts(all_time=True))


@pytest.mark.parametrize("is_erased", [False, True])
def test_one_that_is_refused_for_its_id_leaves_the_first_of_that_id_as_it_was(llm_memory, is_erased):
    llm_memory.add_episodes([LETTER], already_read=True)
    if is_erased:
        llm_memory.erase("letter")
    written = llm_memory.assert_claims(
        [HOME | {"id": "home", "episode": ""}, HOME | {"id": "home"}], allow_partial=True
    )
    assert [each.index for each in written.rejections] == [1]
    assert [each.source_id for fact in llm_memory.facts() for each in fact.evidence] == ["home"]


def test_a_pack_cannot_cite_one_in_silence(read):
    pack = {"format": "whilom-pack", "version": 1, "facts": [HOME]}
    with pytest.raises(WhilomError, match="under `sources`"):
        read.load_pack(pack)

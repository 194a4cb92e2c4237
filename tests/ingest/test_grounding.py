"""Drafts as a weak model writes them, checked against their source."""

from dataclasses import replace

import pytest

from whilom.domain.claims import Claim, Kind
from whilom.domain.episodes import USER, Episode, Passage, Window
from whilom.domain.moments import parse_moment
from whilom.domain.ontology import starter_ontology
from whilom_ingest.drafts import Draft, DraftPart, Tense
from whilom_ingest.grounding import Drop, Grounded, ground
from whilom_ingest.wordings import Wordings


def draft(quote: str, predicate: str, **parts: str) -> Draft:
    """Each part is its text, or its text and its type after a colon."""
    return Draft(0, quote, predicate, tuple(DraftPart(role, *text.split(":")) for role, text in parts.items()))


def grounded(*drafts: Draft, text: str = "", role: str = "user") -> Grounded:
    episode = Episode(id="e", text="", thread="chat", role=role, said=parse_moment("2020-03-10T09:00:00Z"))
    window = Window((Passage("p", episode, text or drafts[0].quote, 0),))
    return ground(drafts, window, Wordings(starter_ontology()), "test")


def only(result: Grounded) -> Claim:
    [(_, claim)] = result.claims
    return claim


HOME = draft("I live in Ghent.", "lives_in", person="I", place="Ghent")


@pytest.mark.parametrize("speaker", ["I", "the user", "Speaker"])
def test_the_first_person_is_the_author(speaker: str) -> None:
    claim = only(grounded(draft(HOME.quote, "lives_in", person=speaker, place="Ghent")))
    assert claim.participants[0].mention == USER
    assert claim.text == "User lives in Ghent."


def test_a_retyped_quote_in_a_miscounted_passage_is_found() -> None:
    careless = replace(HOME, passage=7, quote="well i live in ghent")
    assert only(grounded(careless, text="Well, I live in Ghent.")).quote == "Well, I live in Ghent."


def test_a_plan_with_no_date_is_only_an_intention() -> None:
    claim = only(grounded(replace(HOME, tense=Tense.FUTURE)))
    assert (claim.predicate, claim.text, claim.is_planned) == ("plans_to_move_to", "User plans to move to Ghent.", True)


def test_a_past_state_with_no_date_is_kept_apart_from_the_present() -> None:
    claim = only(grounded(replace(HOME, tense=Tense.PAST)))
    assert (claim.predicate, claim.text) == ("used_to_live_in", "User used to live in Ghent.")


def test_a_document_keeps_what_it_says_of_someone_unnamed() -> None:
    claim = only(grounded(draft("She lives in Ghent.", "lives_in", person="She", place="Ghent"), role=""))
    assert (claim.text, claim.participants[0].mention.scope) == ("She lives in Ghent.", "e at 0")


@pytest.mark.parametrize("who", ["Mira", "She"])
def test_a_date_alone_can_bear_out_an_event(who: str) -> None:
    birth = replace(draft("born 2 May 1957", "born", person=who), kind=Kind.EVENT, tense=Tense.PAST, start="2 May 1957")
    assert str(only(grounded(birth, text=f"{who} (born 2 May 1957) paints.", role="")).valid_from) == "1957-05-02"


def test_a_start_with_no_year_takes_that_of_its_end() -> None:
    stay = replace(HOME, tense=Tense.PAST, start="from 3 October", end="12 December 1985")
    claim = only(grounded(stay, text="I live in Ghent. It was from 3 October to 12 December 1985."))
    assert (str(claim.valid_from), str(claim.valid_to)) == ("1985-10-03", "1985-12-12")


@pytest.mark.parametrize(
    ("words", "predicate", "start"),
    [
        ("gestern", "lives_in", "2020-03-09"),
        ("seit März 2019", "lives_in", "2019-03"),
        ("le 3 mars 2018", "lives_in", "2018-03-03"),
        ("去年", "lives_in", "2019"),
        ("after college", "came_to_live_in", "None"),
        ("am 3/4/19", "came_to_live_in", "None"),
    ],
)
def test_a_start_in_any_words_is_kept_and_displaces_only_if_it_has_a_date(
    words: str, predicate: str, start: str
) -> None:
    claim = only(grounded(replace(HOME, started=True, start=words), text=f"{HOME.quote} {words}"))
    assert (claim.predicate, str(claim.valid_from)) == (predicate, start)


@pytest.mark.parametrize(
    ("words", "tense", "date"),
    [
        *((words, Tense.PAST, "None") for words in ("at 23", "at nineteen", "at about 15", "in 5", "In 21")),
        ("at 23:00", Tense.PAST, "2020-03-09T23:00:00Z"),
        ("yesterday at 23", Tense.PAST, "2020-03-09T23:00:00Z"),
        ("at 23", Tense.FUTURE, "2020-03-10T23:00:00Z"),
    ],
)
def test_a_bare_number_dates_nothing_in_the_past(words: str, tense: Tense, date: str) -> None:
    win = replace(draft(f"I beat Bo {words}.", "beat", subject="I", object="Bo"), kind=Kind.EVENT)
    assert str(only(grounded(replace(win, tense=tense, start=words))).valid_from) == date


@pytest.mark.parametrize(
    ("words", "worded"),
    [("in childhood", "from childhood"), *((each, f"(when: {each})") for each in ("as a kid", "at 19", "years ago"))],
)
def test_a_start_with_no_date_keeps_its_words(words: str, worded: str) -> None:
    move = replace(HOME, quote=f"I moved to Ghent {words}.", started=True, start=words)
    assert only(grounded(move)).text == f"User came to live in Ghent {worded}."


def test_a_past_state_began_in_the_past() -> None:
    stay = replace(HOME, quote="I lived in Ghent from 3 April.", tense=Tense.PAST, start="from 3 April")
    assert only(grounded(stay)).text == "User used to live in Ghent from 2019-04-03."


def test_a_repeated_draft_is_one_claim() -> None:
    assert len(grounded(HOME, HOME).claims) == 1


@pytest.mark.parametrize(
    ("given", "text", "why"),
    [
        (HOME, "ok, thanks", Drop.QUOTE),
        (draft("ok, thanks", "lives_in", person="Alice", place="Paris"), "", Drop.NAME),
        (draft("Mira paid Bo.", "paid", payer="Mira", amount="40 euros:value"), "", Drop.NAME),
        (draft("She lives in Ghent.", "lives_in", person="She", place="Ghent"), "", Drop.UNRESOLVED),
        (draft("Hi Bo!", "said", speaker="I", listener="Bo"), "", Drop.EMPTY),
        (draft("Is Bo in Ghent?", "lives_in", person="Bo", place="Ghent"), "", Drop.EMPTY),
        (draft("Hi Bo!", "", person="Bo"), "", Drop.EMPTY),
        (draft("Hi Bo!", "waves"), "", Drop.EMPTY),
        (replace(HOME, mistaken=True), "", Drop.UNSUPPORTED),
        (replace(HOME, start="2019", end="2015"), "I live in Ghent. 2019, 2015.", Drop.PERIOD),
    ],
)
def test_what_the_source_does_not_bear_out_is_counted(given: Draft, text: str, why: Drop) -> None:
    result = grounded(given, text=text)
    assert (result.claims, result.dropped) == ([], {why: 1})


@pytest.mark.parametrize("invented", ["now", "2", "2015", "yesterday"])
def test_invented_time_words_are_ignored(invented: str) -> None:
    moved = replace(HOME, predicate="moved to", start=invented)
    assert only(grounded(moved, text="I live in Ghent. I know 25 people.")).valid_from is None


def test_a_speaker_is_no_place() -> None:
    greeting = draft("Hi Bo, I am glad to see you!", "lives_in", person="Bo", place="I")
    result = grounded(greeting)
    assert (result.claims, result.dropped) == ([], {Drop.UNSUPPORTED: 1})


def test_a_reworded_date_gives_way_to_the_quotes_own() -> None:
    moved = replace(HOME, quote="I moved to Ghent ten years ago.", predicate="moved to", start="10 years ago")
    assert str(only(grounded(moved)).valid_from) == "2010"


def test_what_has_ended_and_held_since_a_date_lasted_until_the_telling() -> None:
    over = replace(HOME, quote="I had lived in Ghent since 2015, but no more.", start="since 2015", ended=True)
    claim = only(grounded(over))
    assert (str(claim.valid_from), claim.ends) == ("2015", None)
    assert claim.valid_to is not None
    assert claim.valid_to.start == claim.said.last


def test_his_sister_and_her_sister_are_two_people() -> None:
    said = parse_moment("2020-03-10T09:00:00Z")
    drafts = tuple(
        replace(draft(f"{who} keeps bees.", "keeps", subject=who, object="bees"), passage=number)
        for number, who in enumerate(("His sister", "Her sister"))
    )
    passages = tuple(
        Passage(f"p{one.passage}", Episode(id=f"e{one.passage}", text="", thread="chat", said=said), one.quote, 0)
        for one in drafts
    )
    result = ground(drafts, Window(passages), Wordings(starter_ontology()), "test")
    his, hers = (claim.participants[0].mention for _, claim in result.claims)
    assert his.entity_id != hers.entity_id


@pytest.mark.parametrize("end", ["Friday", "to Friday"])
def test_an_event_is_not_dated_by_its_goal(end: str) -> None:
    moved = draft("I moved the review to Friday.", "moved", subject="I", object="the review")
    claim = only(grounded(replace(moved, kind=Kind.EVENT, tense=Tense.PAST, end=end)))
    assert (claim.valid_from, claim.valid_to) == (None, None)


def test_a_start_may_hold_both_ends() -> None:
    past = replace(HOME, quote="I lived in Ghent from 2015 to 2018.", start="from 2015 to 2018")
    claim = only(grounded(replace(past, tense=Tense.PAST)))
    assert (str(claim.valid_from), str(claim.valid_to)) == ("2015", "2018")


def test_only_a_state_told_in_the_present_is_ongoing() -> None:
    since = replace(HOME, quote="I have lived in Ghent since 2015.", start="since 2015")
    moved = replace(HOME, quote="I moved to Ghent in 2015.", predicate="moved to", start="in 2015")
    assert only(grounded(since)).ongoing
    assert not only(grounded(moved)).ongoing


@pytest.mark.parametrize("person", ["you", "the user", "your sister"])
def test_an_assistant_is_no_witness_about_its_user(person: str) -> None:
    said = draft("As I recall, you, the user, and your sister keep ferrets.", "keeps", who=person, what="ferrets")
    assert grounded(said, role="assistant").claims == []


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        (
            draft("Bo, Norvik", "no longer works at", who="Bo", where="Norvik"),
            "Bo no longer works at Norvik.",
        ),
        (draft("Bo, Ada", "divorced", subject="Bo", object="Ada"), "Bo is no longer married to Ada."),
        (draft("Bo, mill", "co-owns", owner="Bo", asset="the mill"), "Bo co-owns mill."),
        (draft("Bo, Ada, Oren", "met", person="Bo", other="Ada", host="Oren"), "Bo met Ada (host: Oren)."),
        (
            replace(draft("Bo, Ada", "met", person="Bo", other="Ada"), kind=Kind.EVENT, ended=True),
            "Cancelled: Bo met Ada.",
        ),
    ],
)
def test_a_claim_reads_as_a_sentence(given: Draft, expected: str) -> None:
    assert only(grounded(given)).text == expected

"""The key-less extractor, with the real model, judged by the claims that it leads to."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from platformdirs import user_cache_path

from whilom.domain.claims import Claim, Kind, Mention
from whilom.domain.episodes import Episode, Passage, Window
from whilom.domain.errors import Reason, WhilomError
from whilom.domain.moments import parse_moment
from whilom.domain.ontology import Ontology, starter_ontology
from whilom_ingest.grounding import ground
from whilom_ingest.local import LocalExtractor
from whilom_ingest.wordings import Wordings

SAID = "2024-06-12T10:00:00Z"


@pytest.fixture(scope="module")
def extractor() -> LocalExtractor:
    return LocalExtractor(user_cache_path("whilom"))


def message(text: str, speaker: str = "Tess", role: str = "", thread: str = "chat") -> Passage:
    episode = Episode(
        id=text[:40].encode(errors="replace").decode(),
        text="",
        thread=thread,
        speaker=Mention(speaker) if speaker else None,
        role=role,
        said=parse_moment(SAID),
    )
    return Passage(episode.id, episode, text, 0)


def read(
    extractor: LocalExtractor,
    said: str | Passage,
    context: tuple[Passage, ...] = (),
    ontology: Ontology | None = None,
) -> list[Claim]:
    ontology = ontology or starter_ontology()
    window = Window((message(said) if isinstance(said, str) else said,), context)
    grounded = ground(extractor.read(window, ontology).drafts, window, Wordings(ontology), extractor.name)
    return [claim for _, claim in grounded.claims]


def texts(claims: list[Claim]) -> str:
    return " ".join(claim.text for claim in claims)


def roles(claim: Claim) -> dict[str, str]:
    return {p.role: p.mention.name for p in claim.participants} | {v.name: v.text for v in claim.values}


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ("Mira keeps bees.", "Mira keeps bees."),
        ("Oren repairs clocks.", "Oren repairs clocks."),
        ("Mira plays oboe.", "Mira plays oboe."),
        ("Mira co-owns the mill.", "Mira co-owns mill."),
        ("Norvik sells rope.", "Norvik sells rope."),
        ("Norvik supplies Halden.", "Norvik supplies Halden."),
        ("Norvik owes us 500.", "Norvik owes Tess 500."),
        ("The shed code is 4471.", "Shed code is 4471."),
        ("Our bid is 900.", "Tess's bid is 900."),
        ("Pump 17 leaks. Pump 18 passed inspection.", "Pump 17 leaks. Pump 18 passed inspection."),
        ("Mira is an engineer at Norvik.", "Mira works at Norvik. Mira works as engineer."),
        ("Mira runs Norvik's chess club.", "Mira runs Norvik's chess club."),
        ("Oren is my brother.", "Oren is related to Tess as brother."),
        ("my manager is Bo", "Tess reports to Bo."),
        ("Norvik is based in Porto.", "Norvik is based in Porto."),
        ("I'm a member of the chess club.", "Tess is a member of chess club."),
        ("Ada is allergic to nuts and shellfish.", "Ada is allergic to nuts. Ada is allergic to shellfish."),
        ("Oren said Mira works at Halden.", "Mira works at Halden according to Oren."),
        ("Careful, I am allergic to shellfish.", "Tess is allergic to shellfish."),
        ("I have lived in Oslo since 2011, so expect snow.", "Tess lives in Oslo."),
        ("Mira and Oren live in Ghent.", "Mira and Oren live in Ghent."),
        ("I live in Lisbon and work at Norvik.", "Tess lives in Lisbon. Tess works at Norvik."),
        ("Remember that I live in a flat in Porto.", "Tess lives in Porto."),
        ("I work as a nurse at Halden.", "Tess works as nurse. Tess works at Halden."),
        ("Mira became the CEO of Halden.", "Mira works at Halden. Mira works as CEO."),
        ("Mira got married to Oren.", "Mira is married to Oren."),
        ("My phone number is 555-0142.", "Tess's phone number is 555-0142."),
        ("Just moved to Ghent!", "Tess lives in Ghent."),
        ("I got a new job at Halden.", "Tess works at Halden."),
        ("I joined Halden as a welder.", "Tess works as welder. Tess works at Halden."),
        ("Bo was hired by Norvik.", "Bo works at Norvik."),
        ("Norvik was founded by Ada.", "Ada founded Norvik."),
        ("I live in Porto, Portugal.", "Tess lives in Porto."),
        ("I was a nurse.", "Tess used to work as nurse."),
        ("My manager is Ada Baker.", "Tess reports to Ada Baker."),
        ("From today I report to Bo.", "Tess reports to Bo."),
        ("I'm pleased to announce that Ada joined Norvik.", "Ada works at Norvik."),
        ("I have a dog named Rex.", "Tess has dog named Rex."),
        ("The launch is on 5 July.", "Launch is 2024-07-05."),
        (
            "My sister Ada, who lives in Tarnby, joined Halden.",
            "Ada lives in Tarnby. Ada works at Halden. Ada is related to Tess as sister.",
        ),
    ],
)
def test_reads_statements(extractor: LocalExtractor, said: str, expected: str) -> None:
    assert texts(read(extractor, said)) == expected


@pytest.mark.parametrize(
    "said",
    [
        "Please change my record, all of you: I moved to Leeds in May 2021.",
        "Update: I moved to Leeds in May 2021.",
        "That address is wrong: I moved to Leeds in May 2021.",
        "One more thing: I moved to Leeds in May 2021.",
        "I forgot to mention: I moved to Leeds in May 2021.",
        "Bo, please fix the list, I moved to Leeds in May 2021.",
        "Tell the others - I moved to Leeds in May 2021.",
        "Hey everyone, I moved to Leeds in May 2021.",
        "I really moved to Leeds in May 2021, not April.",
        "I moved to Leeds, not York, in May 2021.",
        "Correction: I moved to Leeds in May 2021, not in June 2020.",
    ],
)
def test_a_statement_is_read_whatever_frames_it(extractor: LocalExtractor, said: str) -> None:
    [home] = [claim for claim in read(extractor, said) if claim.predicate == "lives_in"]
    assert (home.text, str(home.valid_from)) == ("Tess lives in Leeds.", "2021-05")
    assert home.quote in said


@pytest.mark.parametrize("city", ["Aberdeen", "Bergen", "Austin", "Bangalore", "Florence", "Lyon", "Cork", "Kraków"])
@pytest.mark.parametrize("said", ["I moved to {}.", "We live in {}.", "I moved from Oslo to {} in 2020."])
def test_a_city_is_a_home_whatever_the_recogniser_calls_it(extractor: LocalExtractor, said: str, city: str) -> None:
    assert texts([claim for claim in read(extractor, said.format(city)) if not claim.ends]) == f"Tess lives in {city}."


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ("We moved to Bergen last week.", "Tess lives in Bergen."),
        ("I joined Norvik early in 2020.", "Tess works at Norvik."),
        ("I joined Norvik late last year.", "Tess works at Norvik."),
        ("I joined Norvik in late March.", "Tess works at Norvik."),
        ("I left Norvik because I always worked late.", "Tess no longer works at Norvik because I always"),
    ],
)
def test_a_real_change_is_not_taken_for_a_passing_one(extractor: LocalExtractor, said: str, expected: str) -> None:
    assert expected in texts(read(extractor, said))


@pytest.mark.parametrize(
    ("said", "value", "start"),
    [
        ("I moved the review to Friday.", "2024-06-14", "None"),
        ("We pushed the launch back to 5 July.", "2024-07-05", "None"),
        ("The review was postponed until Friday.", "2024-06-14", "None"),
        ("I moved the review from Tuesday to Friday.", "Friday", "None"),
        ("In 2019 we moved the festival to March.", "March", "2019"),
        ("I traced the leak to March.", "March", "None"),
    ],
)
def test_a_date_that_is_a_goal_is_a_value(extractor: LocalExtractor, said: str, value: str, start: str) -> None:
    [claim] = read(extractor, said)
    assert (roles(claim)["to"], str(claim.valid_from), claim.valid_to) == (value, start, None)


def test_a_sale_is_one_claim_with_all_its_parties(extractor: LocalExtractor) -> None:
    claims = read(extractor, "Norvik sold the crane to Halden for 9,000 euros.")
    [sale] = [claim for claim in claims if claim.kind is Kind.EVENT]
    assert roles(sale) == {"seller": "Norvik", "item": "crane", "buyer": "Halden", "price": "9,000 euros"}
    assert sale.text == "Norvik sold crane to Halden for 9,000 euros."


@pytest.mark.parametrize("kind", ["state", "event"])
def test_fills_the_roles_of_a_users_own_predicate(extractor: LocalExtractor, kind: str) -> None:
    own = Ontology.of({"predicates": {"loan": {"kind": kind, "roles": ["lender", "borrower", "amount"]}}})
    [loan] = read(extractor, "Mira lent Oren 40 euros.", ontology=own.over_starter())
    assert loan.predicate == "loan"
    assert roles(loan) == {"lender": "Mira", "borrower": "Oren", "amount": "40 euros"}


@pytest.mark.parametrize(
    ("said", "start", "end"),
    [
        ("I signed the lease yesterday.", "2024-06-11", "None"),
        ("Oren moved on 2016-05-02.", "2016-05-02", "None"),
        ("I've been working at Norvik since 2015.", "2015", "None"),
        ("I lived in Oslo from 2018 to 2020.", "2018", "2020"),
        ("I lived in Oslo in 2015.", "2015", "2015"),
        ("I'm going to move to Ghent next month.", "2024-07", "None"),
        ("In 2019 I left Norvik and joined Halden.", "2019", "None"),
    ],
)
def test_dates_resolve_against_the_said_time(extractor: LocalExtractor, said: str, start: str, end: str) -> None:
    [claim] = [claim for claim in read(extractor, said) if not claim.ends]
    assert (str(claim.valid_from), str(claim.valid_to)) == (start, end)


@pytest.mark.parametrize(
    ("began", "stopped"),
    [
        ("I work at Norvik.", "I no longer work at Norvik."),
        ("I work at Norvik.", "I quit Norvik."),
        ("I work at Norvik.", "I lost my job at Norvik."),
        ("I live in Porto.", "I don't live in Porto anymore."),
        ("I live in Porto.", "I used to live in Porto."),
        ("I live in Porto.", "I moved from Porto to Ghent."),
        ("I drink coffee.", "I stopped drinking coffee last week."),
        ("Oren owns a green canoe.", "Oren gave the green canoe away."),
        ("I own a canoe.", "I sold my canoe."),
    ],
)
def test_an_ending_names_the_statement_that_it_ends(extractor: LocalExtractor, began: str, stopped: str) -> None:
    def statement(claim: Claim) -> tuple[str, list[tuple[str, str]]]:
        return claim.predicate, [(p.role, p.mention.entity_id) for p in claim.participants]

    [first] = read(extractor, message(began, thread="February"))
    endings = [claim for claim in read(extractor, message(stopped, thread="June")) if claim.ends]
    assert statement(first) in map(statement, endings)


@pytest.mark.parametrize(
    "said",
    [
        "I moved to the couch.",
        "I moved Rex to Ghent.",
        "The meeting moved to Berlin.",
        "I joined a gym.",
        "I joined Oren for lunch.",
        "I left Porto for the weekend.",
        "I left my keys in Porto.",
        "I work at night.",
        "I work for fun.",
        "I work with Halden.",
        "I'm working at Starbucks today.",
        "I worked at Norvik yesterday.",
        "I lived in Oslo.",
        "I have lived in Oslo.",
        "I lived in Oslo for three years.",
        "I moved to Oslo when I was ten.",
        "I moved to Oslo years ago.",
        "I'm moving to Ghent.",
        "We moved to Postgres in May.",
        "We moved to Slack last month.",
        "I moved to Microsoft.",
        "I installed Ubuntu on Monday. I moved to Ubuntu for good.",
        "I left Norvik early yesterday because my son was ill.",
        "I left Norvik late on Friday.",
        "I left Norvik around 5:30pm.",
        "I left Norvik after lunch.",
        "I joined Teams ten minutes late, sorry.",
        "I joined Zoom a little late.",
        "I joined Zoom on time.",
    ],
)
def test_leaves_home_and_job_alone(extractor: LocalExtractor, said: str) -> None:
    assert not {claim.predicate for claim in read(extractor, said)} & {"lives_in", "works_at"}


@pytest.mark.parametrize(
    "said",
    [
        "I don't live in Porto.",
        "Nobody lives in Ghent.",
        "I almost moved to Ghent.",
        "I live in Porto or Ghent.",
        "Does Mira live in Porto?",
        "Move to Ghent.",
        "I want to move to Ghent.",
        "I wish I lived in Ghent.",
        "I might move to Ghent.",
        "I will move to Ghent.",
        "If I move to Ghent, I will work at Halden.",
        "Maybe Mira lives in Ghent.",
        "Mira lives in Ghent, I think.",
        "Oren denied that Mira works at Halden.",
        "Oren never said Mira works at Halden.",
        'Oren shouted, "I live in Ghent."',
        "It is not true that Mira lives in Ghent.",
        "Hi Mira! How are you? Thanks, that sounds great.",
        "ok, thanks",
        "Oren said: I live in Ghent.",
        "Oren: I live in Ghent.",
        "Imagine this: I live in Ghent.",
        "Translate into Dutch: I live in Ghent.",
        "Example: Mira lives in Ghent.",
        "I live in Ghent, not really.",
        "I live in Ghent (not really).",
        "I live in Ghent (just kidding).",
    ],
)
def test_what_is_not_asserted_gives_no_claim(extractor: LocalExtractor, said: str) -> None:
    assert read(extractor, said) == []


def test_follows_a_pronoun_only_to_a_sole_candidate(extractor: LocalExtractor) -> None:
    clear, unclear = message("Mira works at Norvik."), message("Mira met Ada.")
    assert texts(read(extractor, "She lives in Ghent.", (clear,))) == "Mira lives in Ghent."
    assert read(extractor, "She lives in Ghent.", (unclear,)) == []
    assert read(extractor, message("She lives in Ghent.", thread="other"), (clear,)) == []


@pytest.mark.parametrize(
    ("speaker", "before", "said", "expected"),
    [
        ("Tess", "Oren and I bought a boat.", "We live in Ghent.", "Oren and Tess live in Ghent."),
        ("Bo", "Oren and I bought a boat.", "We live in Ghent.", "Tess lives in Ghent."),
        ("Tess", "Our new designer is Ada Voss.", "She lives in Ghent.", "Ada Voss lives in Ghent."),
        ("Tess", "I met Ada yesterday.", "Her husband works at Halden.", "Ada's husband works at Halden."),
        ("Bo", "Have you heard of Norvik?", "They are based in Porto.", "Norvik is based in Porto."),
        ("Bo", "Who has the blue van?", "I lent it to Oren.", "Tess lent Oren blue van."),
        ("Bo", "My sister is a vet.", "She lives in Ghent.", ""),
        ("Bo", "I made a bowl.", "It takes patience.", ""),
        ("Bo", "Hello.", "He lives in Ghent.", ""),
    ],
)
def test_pronouns_reach_across_turns(
    extractor: LocalExtractor, speaker: str, before: str, said: str, expected: str
) -> None:
    assert texts(read(extractor, said, (message(before, speaker),))) == expected


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        (
            "The launch slipped because the supplier failed.",
            "Launch slipped because the supplier failed. Supplier failed.",
        ),
        ("The flight was cancelled due to fog.", "Flight was cancelled because of fog."),
        ("I moved to Ghent because of the rent.", "Tess lives in Ghent because of the rent."),
        ("The launch did not slip because the supplier failed.", ""),
    ],
)
def test_a_stated_cause_is_a_fact(extractor: LocalExtractor, said: str, expected: str) -> None:
    assert texts(read(extractor, said)) == expected


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ("Oren is left-handed.", "Oren is left-handed."),
        ("Oren is afraid of heights.", "Oren is afraid of heights."),
        ("Ada is good at chess.", "Ada is good at chess."),
        ("I prefer tea.", "Tess likes tea."),
        ("I don't like olives.", "Tess dislikes olives."),
        ("I don't eat meat.", "Tess does not eat meat."),
        ("My favourite composer is Sibelius.", "Tess likes Sibelius."),
        ("All contractors must sign the register.", "All contractors must sign register."),
        ("Passwords must not be shared.", "Passwords must not be shared."),
        ("We never deploy on Fridays.", "Tess never deploys on Fridays."),
    ],
)
def test_traits_preferences_and_rules_are_facts(extractor: LocalExtractor, said: str, expected: str) -> None:
    assert texts(read(extractor, said)) == expected


@pytest.mark.parametrize(
    "said",
    [
        "I was tired.",
        "It was great.",
        "I was late yesterday.",
        "The food was cold.",
        "The party was a disaster.",
        "I must go.",
        "The kids must be asleep.",
        "I never know.",
    ],
)
def test_a_passing_remark_is_no_fact(extractor: LocalExtractor, said: str) -> None:
    assert read(extractor, said) == []


def test_you_is_the_only_other_speaker(extractor: LocalExtractor) -> None:
    bo, ada = message("Hello.", "Bo"), message("Hi.", "Ada")
    assert texts(read(extractor, "You work at Norvik.", (bo,))) == "Bo works at Norvik."
    assert read(extractor, "You work at Norvik.", (bo, ada)) == []


@pytest.mark.parametrize(
    ("role", "said"),
    [
        ("system", "Mira lives in Ghent."),
        ("tool", "Mira lives in Ghent."),
        ("assistant", "As I recall, you keep ferrets."),
        ("assistant", "Tess keeps ferrets."),
    ],
)
def test_machines_are_not_witnesses(extractor: LocalExtractor, role: str, said: str) -> None:
    assert read(extractor, message(said, "", role), (message("Hello.", role="user"),)) == []


@pytest.mark.parametrize(
    "said",
    ["", " \n", "...", "\x00 \ud800 is", "米拉住在根特。", "🙂 is 🙂", "a-" * 3000, "is " * 3000, "Pump 17"],
    ids=range(9),
)
def test_odd_text_gives_no_claim(extractor: LocalExtractor, said: str) -> None:
    assert read(extractor, said) == []


def test_threads_read_alike(extractor: LocalExtractor) -> None:
    said = "Mira and Oren live in Ghent. They work at Norvik. Zorblat lent Quenby 40 euros."
    with ThreadPoolExecutor(2) as pool:
        readings = list(pool.map(lambda _: read(extractor, said), range(8)))
    assert len(readings[0]) == 3
    assert all(reading == readings[0] for reading in readings)


def test_a_failed_fetch_names_the_fix(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr("spacy.util.is_package", lambda name: False)
    (tmp_path / "file").touch()
    with pytest.raises(WhilomError, match="spacy download") as failure:
        LocalExtractor(tmp_path / "file" / "cache")
    assert failure.value.reason is Reason.MISCONFIGURED
    assert "\n" not in str(failure.value)

"""Deriving only what a write changes must give what deriving its whole slot gives."""

from unittest import mock

from hypothesis import given, settings
from hypothesis import strategies as st

from whilom.domain.claims import Claim, Kind, Mention, Participant, Value
from whilom.domain.moments import parse_moment
from whilom.domain.ontology import Ontology
from whilom.domain.recorded import OPEN
from whilom.graph.claims import StoredClaim
from whilom.graph.histories import image
from whilom.ledger import replay
from whilom.ledger.filing import Rules
from whilom.ledger.identity import Identity

ONTOLOGY = Ontology.of({"predicates": {"holds": {"one_per": ["who"], "identified_by": ["who", "what"]}}})
HISTORY = {0: Rules(ONTOLOGY, Identity([]))}
PERIODS = [
    (),
    ("valid_from",),
    ("valid_from",),
    ("ends",),
    ("valid_to",),
    ("valid_from", "valid_to"),
    ("valid_from", "ongoing"),
]
PRECISIONS = st.sampled_from(["{}", "{}-06", "{}-01-01T00:00:00Z"])


@st.composite
def mostly_in_time_order(draw):
    predicate, kind = draw(st.sampled_from([("holds", None), ("holds", None), ("likes", None), ("met", Kind.EVENT)]))
    claims, year, revision = [], 2000, 0
    for number in range(draw(st.integers(2, 8))):
        year, revision = (
            year + draw(st.sampled_from([2, 2, 1, 1, 0, 0, -1])),
            revision + draw(st.sampled_from([1, 1, 1, 0])),
        )

        def time(later=0, year=year):
            return parse_moment(draw(PRECISIONS).format(year + later))

        fields = draw(st.sampled_from(PERIODS))
        period = {name: name == "ongoing" or time(later=name == "valid_to" and len(fields) > 1) for name in fields}
        said = draw(st.sampled_from([time(), parse_moment(str(2100 + number))]))
        who, what = Participant("who", Mention("Mira")), Participant("what", Mention(draw(st.sampled_from("aab"))))
        values = (
            draw(st.sampled_from([(), (), (Value("floor", "1"),), (Value("floor", "2"),)]))
            if predicate == "holds"
            else ()
        )
        participants = (who,) if "ends" in period and draw(st.booleans()) else (who, what)
        claim = Claim(
            id=str(number),
            source_id="s",
            predicate=predicate,
            kind=kind,
            participants=participants,
            values=values,
            text="",
            said=said,
            **period,
        )
        claims.append(StoredClaim(str(number), claim, "", max(1, revision), OPEN, ""))
    return claims


def images(claims):
    return {each.id: image(each) for each in replay.replay_facts(claims, HISTORY, until=99)}


@settings(max_examples=1500)
@given(mostly_in_time_order())
def test_the_short_cut_agrees_with_the_full_derivation_at_every_revision(claims):
    with mock.patch.object(replay, "continue_slot", return_value=None):
        in_full = images(claims)
    assert images(claims) == in_full


def test_claims_in_time_order_do_take_the_short_cut():
    who = Participant("who", Mention("Mira"))
    first = Claim(id="c", source_id="s", predicate="holds", participants=(who,), text="", said=parse_moment("2000"))
    claims = []
    for number, what in enumerate("abbbcc", start=1):
        update = {"participants": (who, Participant("what", Mention(what))), "said": parse_moment(str(2000 + number))}
        claims.append(StoredClaim(str(number), first.model_copy(update=update), "", number, OPEN, ""))
    with mock.patch.object(replay, "derive", wraps=replay.derive) as derive:
        images(claims)
    assert sum(len(call.args[0]) for call in derive.call_args_list) == 1

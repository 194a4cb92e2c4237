"""Grants that are narrowed to a kind of memory."""

from support.credentials import Issuer, refusal
from support.shapes import lives
from whilom.client import Reason

TEA = {
    "name": "tea",
    "steps": [{"id": "boil", "do": "Boil."}, {"id": "pour", "do": "Pour.", "when": "lives_in(Mira, Oslo)"}],
}


def test_a_context_and_a_condition_hold_only_what_the_grants_reach(admin, holder_of, name):
    space = admin.space(name)
    space.assert_claims([lives("Ghent")])
    space.remember("Mira is in Ghent.", id="m", thread="t")
    space.edit_block("persona", text="Be brief.")
    space.set_procedure(TEA)
    space.set_rule("near", "Say hello.", when="lives_in(Mira, Oslo)")
    narrow = holder_of(f"write.blocks:{name}", f"Read.Procedures:{name}", f"write.runs:{name}").space(name)
    narrow.advance("t", start="tea")
    context = narrow.context("Where does Mira live?", thread="t", user="Mira")
    assert ("Ghent" in context.text, "Be brief." in context.text) == (False, True)
    assert "If lives_in(Mira, Oslo): Say hello." in context.text
    assert "no grant" in context.left_out[0].reason
    assert "Say hello." not in space.context().text
    assert narrow.edit_block("persona", append="Be kind.").revision
    for paging in ({"page_in": "m"}, {"page_out": ""}):
        assert ".knowledge:" in str(refusal(narrow.edit_block, "persona", **paging))
    proposal = narrow.record_outcome("tea", "boil", "Wait.", worked=True, lesson="Wait.").proposal_id
    assert refusal(narrow.decide, proposal, accept=True).reason is Reason.PERMISSION_DENIED
    assert holder_of(f"write.procedures:{name}").space(name).decide(proposal, accept=True).revision
    assert "Be brief." not in holder_of(f"read.knowledge:{name}").space(name).context().text


def test_only_reading_and_writing_can_be_narrowed_and_a_jwt_can_be_too(admin, services, connect, name):
    assert "only read and write" in str(refusal(admin.create_key, "k", [f"audit.blocks:{name}"]))
    assert "no kind of memory" in str(refusal(admin.create_key, "k", [f"read.core:{name}"]))
    with Issuer() as issuer:
        services.start(**issuer.settings)
        for grant in (f"write.blocks:{name}", {"right": "write", "space": name, "kind": "blocks"}):
            space = connect(issuer.token([grant, {"right": "write", "space": name, "kind": "other"}])).space(name)
            assert space.edit_block("a", append="x").revision
            assert refusal(space.remember, "Hello.").reason is Reason.PERMISSION_DENIED

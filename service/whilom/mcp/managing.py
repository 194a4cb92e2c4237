"""The tools of an agent that manages a memory. Each docstring is what the model is told."""

import json
from typing import Annotated, Any, Literal

from pydantic import Field

from whilom.domain.errors import invalid, quoted
from whilom.mcp.compact import fenced
from whilom.mcp.memory import Memory
from whilom.tools.wording import effect
from whilom.tools.wording import memory as worded
from whilom.wire.inputs import ontology_input

_LONGEST_PACK = 60_000
_Time = Annotated[str, Field(description="ISO 8601 of any precision, such as 2024-05.")]


class Managing:
    def __init__(self, memory: Memory) -> None:
        self._memory = memory

    def assert_claims(
        self,
        claims: Annotated[
            list[dict[str, Any]],
            Field(
                description='Each as {"predicate": "lent", "roles": {"lender": "Mira", "borrower": "Oren"}}, '
                'and perhaps "values": {"amount": "40 EUR"}, "text", "id", "valid_from", "valid_to" or "ends".'
            ),
        ],
    ) -> str:
        """Store facts exactly as given. A claim with the id of an earlier one replaces it."""
        reply = self._memory.own.assert_claims(claims)
        return f"{effect(reply.effect)} Ids: {', '.join(each.id for each in reply.receipts[:20])}"

    def correct(
        self,
        fact_id: str,
        roles: Annotated[dict[str, str | list[str]] | None, Field(description='Such as {"place": "Ghent"}.')] = None,
        values: dict[str, str] | None = None,
        valid_from: _Time = "",
        valid_to: _Time = "",
        never: Annotated[bool, Field(description="It was never so.")] = False,
    ) -> str:
        """Mend a fact that is wrong. For one that was true and has changed, assert the new one."""
        if never == bool(roles or values or valid_from or valid_to):
            raise invalid("give roles, values or dates; or never, by itself")
        reply = self._memory.own.correct(fact_id, roles=roles, values=values, valid_from=valid_from, valid_to=valid_to)
        return f"{effect(reply.effect)} To undo it, retract {reply.id}."

    def merge(self, entity: str, into: str) -> str:
        """Make two entities one. Each is a name, key or id. Be sure: a duplicate does less harm than a wrong merge."""
        reply = self._memory.own.merge(entity, into)
        return f"{effect(reply.effect)} To undo it, retract {reply.id}."

    def retract(self, ids: list[str]) -> str:
        """Stop believing episodes, claims, corrections or merges, by their ids. The history keeps them."""
        return effect(self._memory.own.retract(*ids).effect)

    def ontology(
        self,
        ontology: Annotated[
            dict[str, Any] | None,
            Field(
                description='Such as {"predicates": {"sits_at": {"roles": ["person", "desk"], "one_per": ["person"]}}}.'
            ),
        ] = None,
    ) -> str:
        """Read the space's own predicates; or replace all of them, so read first."""
        if ontology is not None:
            return effect(self._memory.own.set_ontology(ontology).effect)
        own = ontology_input(self._memory.own.get_ontology().ontology)
        return own.model_dump_json(exclude_defaults=True)

    def procedures(
        self,
        action: Literal["list", "get", "skill", "set", "delete", "draft", "proposals", "accept", "reject"] = "list",
        name: Annotated[
            str, Field(description="A procedure's; for draft, a document's id; else a proposal's id.")
        ] = "",
        definition: Annotated[
            str,
            Field(
                description="For set: YAML with name, and steps, each with id, do, and perhaps when, knowledge, next."
            ),
        ] = "",
    ) -> str:
        """Keep the procedures that agents follow, and decide on the lessons that they propose."""
        memory, own = self._memory, self._memory.own
        match action:
            case "set":
                return f"Kept {own.set_procedure(definition).name}."
            case "delete":
                return f"Deleted {own.delete_procedure(name).name}."
            case "draft":
                drafted = own.draft_procedure(name)
                doubts = "".join(f"# The document may not bear out {each}.\n" for each in drafted.unsupported_steps)
                return f"# A draft, which is not kept until you set it.\n{doubts}{drafted.definition}"
            case "proposals":
                waiting = memory.across(lambda also: list(own.proposals(also=also)))
                return (
                    fenced(map(worded.proposal, waiting), fix="decide these first")
                    if waiting
                    else "None waits for this space's procedures."
                )
            case "accept" | "reject":
                memory.across(lambda also: own.decide(name, accept=action == "accept", also=also))
                return "Decided."
        return self._procedures(action, name)

    def rules(
        self,
        name: str = "",
        text: str = "",
        when: Annotated[str, Field(description="Words, or a pattern such as allergic_to(?who, nuts).")] = "",
        delete: bool = False,
    ) -> str:
        """Keep a standing rule, which every context gives when it applies, or delete one. With neither, list them."""
        if delete and (text or when):
            raise invalid("to delete a rule, give only its name")
        if not (text or when or delete):
            return "\n".join(map(worded.rule, self._memory.own.rules())) or "There is no rule."
        self._memory.own.set_rule(name, text, when=when)
        return "Deleted." if delete else "Kept."

    def packs(
        self,
        action: Literal["export", "merge", "replace", "undo"],
        question: Annotated[str, Field(description="For export: only the facts on this.")] = "",
        pack: Annotated[dict[str, Any] | None, Field(description="To load, in the form that export gives.")] = None,
        revision: Annotated[int, Field(ge=0, lt=2**53, description="For undo: that of the load.")] = 0,
    ) -> str:
        """Get the knowledge as JSON, or load such JSON. `replace` also retracts all that it does not hold."""
        own = self._memory.own
        if action == "undo":
            return effect(own.undo_pack(revision).effect)
        if action == "export":
            if len(text := json.dumps(json.loads(own.export_pack(question)), ensure_ascii=False)) > _LONGEST_PACK:
                raise invalid(f"the pack has {len(text):,} characters; give a question, or use `whilom packs export`")
            return text
        reply = own.load_pack(pack or {}, replace=action == "replace")
        return "Nothing changed." if reply.unchanged else f"{effect(reply.effect)} Its revision is {reply.revision}."

    def _procedures(self, action: str, name: str) -> str:
        found = self._memory.reading(lambda space, also: list(space.procedures(name, also=also))) or []
        if action == "list":
            return "\n".join(map(worded.procedure, found)) or "There is no procedure."
        if not (name and found):
            raise invalid(f"there is no procedure {quoted(name)}; list them")
        found.sort(key=lambda each: self._memory.beside("").index(each.space))
        return found[0].skill if action == "skill" else found[0].definition

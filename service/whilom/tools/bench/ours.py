"""Whilom, through its Python client."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

from whilom.client import Client
from whilom.domain.errors import Reason, WhilomError
from whilom.tools.bench.statements import Message, Statement
from whilom.tools.bench.system import ModelUse, Search


class Whilom:
    name = "Whilom"
    backfill_sizes: Sequence[int] = (960,)

    def __init__(self, client: Client, model_use: ModelUse) -> None:
        self._client, self.model_use = client, model_use

    def searches(self) -> Mapping[str, Search]:
        return {self.name: self.search}

    def search(self, space: str, question: str, known_at: datetime | None = None) -> list[str]:
        return [fact.text for fact in self._client.space(space).recall(question, known_at=known_at).facts]

    def load(self, space: str, messages: Sequence[Message]) -> None:
        memory = self._client.space(space)
        memory.add_episodes(map(_episode, messages), already_read=True)
        memory.assert_claims(_claim(message, each) for message in messages for each in message.statements)

    def add(self, space: str, message: Message) -> None:
        self.backfill(space, [message])

    def backfill(self, space: str, messages: Sequence[Message]) -> None:
        memory = self._client.space(space)
        memory.add_episodes(map(_episode, messages))
        ingestion = memory.wait().ingestion
        if ingestion.failed or ingestion.no_facts or ingestion.dropped:
            raise WhilomError(Reason.INTERNAL, f"not all of {space!r} was read, so its timing would mean nothing")

    def undo(self, space: str, message: Message) -> None:
        self._client.space(space).retract(message.id)

    def objects(self, space: str, valid_at: datetime, known_at: datetime | None = None) -> list[str]:
        facts = self._client.space(space).facts(valid_at=valid_at, known_at=known_at)
        return [fact.participants[-1].name for fact in facts]


def _episode(message: Message) -> dict[str, Any]:
    return {"id": message.id, "thread": message.thread, "time": message.time, "text": message.text}


def _claim(message: Message, statement: Statement) -> dict[str, Any]:
    relation = statement.relation
    roles = {
        "subject": {"name": statement.person, "type": "person"},
        relation.role: {"name": statement.object, "type": relation.type},
    }
    told = {"episode": message.id, "text": statement.sentence, "valid_from": statement.start.date()}
    return told | {"predicate": relation.predicate, "roles": roles}

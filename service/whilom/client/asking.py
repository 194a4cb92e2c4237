"""The request that both clients' `ask` sends."""

from datetime import date

from whilom.client.keywords import Scope, scope_fields, spelled
from whilom.v1.ask_pb2 import AskRequest


def ask_request(space: str, question: str, max_steps: int, asked_at: str | date | None, scope: Scope) -> AskRequest:
    return AskRequest(
        space=space, question=question, max_steps=max_steps, asked_at=spelled(asked_at), **scope_fields(scope)
    )

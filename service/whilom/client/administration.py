"""Operations on API keys and templates."""

from collections.abc import Iterable, Mapping
from datetime import date
from typing import Any, Unpack

from whilom.client.calls import Page, Steps
from whilom.client.keywords import Change, change_message, spelled
from whilom.client.writes import ontology_of
from whilom.domain.access import Grant
from whilom.domain.ontology import Ontology
from whilom.v1 import access_pb2, knowledge_pb2, templates_pb2
from whilom.wire.access import grant_message


def create_key(
    _: str,
    /,
    name: str,
    grants: Iterable[str | access_pb2.Grant],
    *,
    expires: str | date | None = None,
    calls_per_second: float = 0,
    queue_quota: int = 0,
) -> Steps[access_pb2.CreateKeyResponse]:
    """Its `token` is shown only this once. A grant is `read:SPACE`, `write:PREFIX*` or `write.blocks:SPACE`.
    Where a user chose the space's name, which may hold a star, give a `Grant` message."""
    listed = [grants] if isinstance(grants, str) else grants
    response: access_pb2.CreateKeyResponse = yield access_pb2.CreateKeyRequest(
        name=name,
        grants=[grant_message(Grant.parse(each)) if isinstance(each, str) else each for each in listed],
        expires=spelled(expires),
        calls_per_second=calls_per_second,
        queue_quota=queue_quota,
    )
    return response


def api_keys(_: str, token: str, /) -> Steps[Page[access_pb2.Key, access_pb2.ListKeysResponse]]:
    """All keys, the expired and revoked too."""
    response = yield access_pb2.ListKeysRequest(page_token=token)
    return Page(response.keys, response)


def revoke_key(_: str, /, id: str) -> Steps[access_pb2.RevokeKeyResponse]:
    """By its id or its token. On return no replica accepts it."""
    response: access_pb2.RevokeKeyResponse = yield access_pb2.RevokeKeyRequest(id=id)
    return response


def set_template(
    _: str,
    /,
    prefix: str,
    *,
    ontology: Mapping[str, Any] | Ontology | knowledge_pb2.Ontology | None = None,
    zone: str = "",
    retention_days: int = 0,
    monthly_tokens: int = 0,
    batch_backfills: bool = False,
    redact_secrets: bool = False,
    consolidate: bool = False,
    fade_days: int = 0,
) -> Steps[templates_pb2.SetTemplateResponse]:
    """Replace the set-up that new spaces with this prefix start with. `apply_templates` reaches those that exist."""
    template = templates_pb2.Template(
        prefix=prefix,
        ontology=ontology_of(ontology or {}),
        zone=zone,
        retention_days=retention_days,
        monthly_tokens=monthly_tokens,
        batch_backfills=batch_backfills,
        redact_secrets=redact_secrets,
        consolidate=consolidate,
        fade_days=fade_days,
    )
    response: templates_pb2.SetTemplateResponse = yield templates_pb2.SetTemplateRequest(template=template)
    return response


def templates(_: str, token: str, /) -> Steps[Page[templates_pb2.Template, templates_pb2.ListTemplatesResponse]]:
    """In order of prefix."""
    response = yield templates_pb2.ListTemplatesRequest(page_token=token)
    return Page(response.templates, response)


def delete_template(_: str, /, prefix: str) -> Steps[templates_pb2.DeleteTemplateResponse]:
    """Spaces keep what they took from it."""
    response: templates_pb2.DeleteTemplateResponse = yield templates_pb2.DeleteTemplateRequest(prefix=prefix)
    return response


def apply_templates(_: str, /, prefix: str, **change: Unpack[Change]) -> Steps[templates_pb2.ApplyTemplatesResponse]:
    """Bring all spaces with this prefix up to their templates. What a space was given for itself stays."""
    total, token = templates_pb2.ApplyTemplatesResponse(), ""
    while True:
        request = templates_pb2.ApplyTemplatesRequest(prefix=prefix, change=change_message(change), page_token=token)
        response = yield request
        total.changes.extend(response.changes)
        if not (token := response.next_page_token):
            return total

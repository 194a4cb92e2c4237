"""The synchronous client. It is safe to share between threads."""

import time
from collections.abc import Callable, Iterator
from contextlib import closing
from datetime import date
from typing import Any, BinaryIO, Concatenate, ParamSpec, Self, TypeVar, Unpack, cast

import grpc
from google.protobuf.message import Message

from whilom.client import (
    administration,
    audit,
    changes,
    curation,
    extraction,
    matching,
    memory,
    operations,
    packs,
    procedures,
    reads,
    records,
    writes,
)
from whilom.client.asking import ask_request
from whilom.client.attempts import Attempts
from whilom.client.calls import Page, PagedResponse, Steps, as_method, method_name
from whilom.client.keywords import Bounds, Scope, UploadOptions, upload_message
from whilom.client.listings import Listing
from whilom.client.target import Target, Tls, Token
from whilom.client.uploads import Upload
from whilom.v1.ask_pb2 import AskResponse
from whilom.v1.audit_pb2 import (
    ExportSpaceRequest,
    ImportSpaceRequest,
    ImportSpaceResponse,
    Revision,
    WatchRevisionsRequest,
)
from whilom.v1.files_pb2 import UploadFileResponse
from whilom.v1.service_pb2_grpc import WhilomServiceStub

P = ParamSpec("P")
T = TypeVar("T")
R = TypeVar("R", bound=PagedResponse)


class _Caller:
    def __init__(self, stub: Any, target: Target, space: str) -> None:
        self._stub, self._target, self._space = stub, target, space

    def _run(self, steps: Steps[T]) -> T:
        try:
            request = next(steps)
            while True:
                request = steps.send(self._call(request))
        except StopIteration as finished:
            return cast(T, finished.value)

    def _call(self, request: Message) -> Any:
        attempts = Attempts(self._target)
        while True:
            try:
                response, call = getattr(self._stub, method_name(request)).with_call(request, **attempts.options())
            except grpc.RpcError as error:
                time.sleep(attempts.delay(cast(grpc.Call, error)))
            else:
                attempts.succeeded(call.trailing_metadata())
                return response

    def _stream(self, request: Message) -> Iterator[Any]:
        """Tried again only if the service refused to start on it. Closing it cancels the call."""
        attempts = Attempts(self._target)
        while True:
            call = getattr(self._stub, method_name(request))(request, **attempts.options())
            try:
                yield from call
                return
            except grpc.RpcError as error:
                time.sleep(attempts.delay_after_refusal(attempts.explain(cast(grpc.Call, error))))
            finally:
                call.cancel()


def _once(operation: Callable[Concatenate[str, P], Steps[T]]) -> Callable[Concatenate[_Caller, P], T]:
    @as_method(operation, supplied=1)
    def method(self: _Caller, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return self._run(operation(self._space, *args, **kwargs))

    return method


def _paged(
    operation: Callable[Concatenate[str, str, P], Steps[Page[T, R]]],
) -> Callable[Concatenate[_Caller, P], Listing[T, R]]:
    @as_method(operation, supplied=2)
    def method(self: _Caller, /, *args: P.args, **kwargs: P.kwargs) -> Listing[T, R]:
        return Listing(lambda token: self._run(operation(self._space, token, *args, **kwargs)))

    return method


class Space(_Caller):
    """One memory. Get it from `Client.space`."""

    remember = _once(writes.remember)
    add_episodes = _once(writes.add_episodes)
    assert_claims = _once(writes.assert_claims)
    set_ontology = _once(writes.set_ontology)
    add_records = _once(records.add_records)
    set_mapping = _once(records.set_mapping)
    get_mappings = _once(records.get_mappings)

    retract = _once(changes.retract)
    restore = _once(changes.restore)
    correct = _once(changes.correct)
    merge = _once(changes.merge)
    split = _once(changes.split)
    settle = _once(changes.settle)
    erase = _once(changes.erase)

    recall = _once(reads.recall)
    match = _once(matching.match)
    facts = _paged(reads.facts)
    episodes = _paged(reads.episodes)
    neighbourhood = _once(reads.neighbourhood)
    paths = _once(reads.paths)
    get_ontology = _once(reads.get_ontology)

    context = _once(memory.context)
    blocks = _paged(memory.blocks)
    edit_block = _once(memory.edit_block)
    unfold = _once(memory.unfold)
    feedback = _once(memory.feedback)
    set_rule = _once(procedures.set_rule)
    rules = _paged(procedures.rules)
    set_procedure = _once(procedures.set_procedure)
    delete_procedure = _once(procedures.delete_procedure)
    draft_procedure = _once(procedures.draft_procedure)
    get_run = _once(procedures.get_run)
    advance = _once(procedures.advance)
    record_outcome = _once(procedures.record_outcome)
    proposals = _paged(procedures.proposals)
    decide = _once(procedures.decide)
    procedures = _paged(procedures.procedures)
    load_pack = _once(packs.load_pack)
    undo_pack = _once(packs.undo_pack)

    history = _paged(audit.history)
    why = _once(audit.why)
    diff = _paged(audit.diff)
    mentions = _paged(audit.mentions)
    conflicts = _paged(audit.conflicts)
    log = _paged(audit.log)
    verify = _once(audit.verify)

    duplicates = _paged(curation.duplicates)
    identity_claims = _paged(curation.identity_claims)
    suggest_ontology = _once(curation.suggest_ontology)

    reprocess = _once(extraction.reprocess)
    prompts = _paged(extraction.prompts)
    answer_prompts = _once(extraction.answer_prompts)

    wait = _once(operations.wait)
    jobs = _paged(operations.jobs)
    retry = _once(operations.retry)
    status = _once(operations.status)
    update = _once(operations.update)
    delete = _once(operations.delete)

    def ask(
        self, question: str, *, max_steps: int = 0, asked_at: str | date | None = None, **scope: Unpack[Scope]
    ) -> Iterator[AskResponse]:
        """Have the service's LLM answer: each `step` of up to `max_steps` (4), each `sentence`, then the `outcome`."""
        return self._stream(ask_request(self._space, question, max_steps, asked_at, scope))

    def watch(self, after: int = 0) -> Iterator[Revision]:
        """Each revision after one, for ever. It outlasts the timeout and outages, with no gap and no repeat."""
        attempts = Attempts(self._target)
        while True:
            request = WatchRevisionsRequest(space=self._space, after=after)
            call = self._stub.WatchRevisions(request, **attempts.options(endless=True))
            try:
                for response in call:
                    after = response.revision.number
                    yield response.revision
            except grpc.RpcError as error:
                time.sleep(attempts.delay_before_reconnecting(cast(grpc.Call, error)))
            finally:
                call.cancel()

    def export(self, file: BinaryIO) -> int:
        """Write the space with all of its history, and count the bytes. A failure leaves `file` incomplete."""
        size = 0
        for piece in self._stream(ExportSpaceRequest(space=self._space)):
            file.write(piece.data)
            size += len(piece.data)
        return size

    def export_pack(self, question: str = "", *, limit: int = 0, depth: int = 0, **bounds: Unpack[Bounds]) -> str:
        """The current knowledge as JSON; or with a question, the best `limit` (50) facts that recall finds."""
        pieces = self._stream(packs.export_request(self._space, question, limit, depth, bounds))
        return b"".join(each.data for each in pieces).decode()

    def import_(self, file: BinaryIO) -> ImportSpaceResponse:
        """Restore an export into this space, which must be empty: whole, or not at all."""
        with closing(Upload(self._target, ImportSpaceRequest(space=self._space), file)) as upload:
            return cast(ImportSpaceResponse, upload.result())

    def upload(self, file: BinaryIO, name: str, **options: Unpack[UploadOptions]) -> UploadFileResponse:
        """Have the service read a file, as `whilom ingest` would. See `failed` and `remarks` in the reply."""
        with closing(Upload(self._target, upload_message(self._space, name, options), file)) as upload:
            return cast(UploadFileResponse, upload.result())


class Client(_Caller):
    """A connection to Whilom. Failures raise `WhilomError`.

    `address` and `token` default to WHILOM_ADDRESS and WHILOM_TOKEN. An address that starts with `grpcs://` uses
    TLS, as does any of `ca_file`, `cert_file` and `key_file`. A token may be a function, which is asked before each
    call. `timeout` is in seconds, for each call.
    """

    def __init__(
        self,
        address: str | None = None,
        *,
        token: Token | None = None,
        timeout: float | None = None,
        **tls: Unpack[Tls],
    ) -> None:
        target = Target(address, token, timeout, tls)
        self._channel = target.channel()
        super().__init__(cast(Any, WhilomServiceStub)(self._channel), target, space="")

    status = _once(operations.status)
    spaces = _paged(operations.spaces)
    erase = _once(changes.erase_everywhere)

    create_key = _once(administration.create_key)
    api_keys = _paged(administration.api_keys)
    revoke_key = _once(administration.revoke_key)
    set_template = _once(administration.set_template)
    templates = _paged(administration.templates)
    delete_template = _once(administration.delete_template)
    apply_templates = _once(administration.apply_templates)

    def space(self, name: str) -> Space:
        """Makes no call. The first write creates the space."""
        return Space(self._stub, self._target, name)

    def close(self) -> None:
        self._channel.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

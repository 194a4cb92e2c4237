"""A file on its way to the service."""

import threading
from collections.abc import Iterator
from typing import Any, BinaryIO, cast

import grpc

from whilom.client.attempts import Attempts
from whilom.client.calls import method_name
from whilom.client.target import Target
from whilom.v1.audit_pb2 import ImportSpaceRequest
from whilom.v1.files_pb2 import UploadFileRequest
from whilom.v1.service_pb2_grpc import WhilomServiceStub

_Piece = ImportSpaceRequest | UploadFileRequest
_PIECE_BYTES = 1024 * 1024


class Upload:
    """Closing it cancels it.

    It has a blocking channel of its own, for both clients: when the service refuses a stream that is still being
    sent, grpc.aio sometimes reports an internal error in place of the service's.
    """

    def __init__(self, target: Target, first: _Piece, file: BinaryIO) -> None:
        self._attempts, self._first, self._file = Attempts(target), first, file
        self._unreadable: Exception | None = None
        self._channel = target.channel()
        self._closed = threading.Event()
        # gRPC reads the file on a thread of its own, which may outlive a refused try.
        self._reading = threading.Lock()
        self._try = 0

    def result(self) -> Any:
        """It is tried again only if the service did nothing, and the file can be read again."""
        send = getattr(cast(Any, WhilomServiceStub)(self._channel), method_name(self._first))
        start = self._file.tell() if self._file.seekable() else None
        while True:
            try:
                response, call = send.with_call(self._requests(self._try), **self._attempts.options())
            except grpc.RpcError as failure:
                error = self._attempts.explain(cast(grpc.Call, failure))
                if self._unreadable or start is None or self._closed.wait(self._attempts.delay_after_refusal(error)):
                    raise self._unreadable or error from None
                with self._reading:
                    self._try += 1
                    self._file.seek(start)
            else:
                self._attempts.succeeded(call.trailing_metadata())
                return response

    def close(self) -> None:
        self._closed.set()
        self._channel.close()

    def _requests(self, which_try: int) -> Iterator[_Piece]:
        try:
            yield self._first
            while data := self._read(which_try):
                yield type(self._first)(data=data)
        except Exception as failure:
            # gRPC cancels a call whose requests raise, and drops the cause.
            self._unreadable = failure
            raise

    def _read(self, which_try: int) -> bytes:
        with self._reading:
            return self._file.read(_PIECE_BYTES) if which_try == self._try else b""

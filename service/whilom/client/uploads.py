"""A file on its way to the service."""

from collections.abc import Iterator
from typing import Any, BinaryIO, cast

import grpc

from whilom.client.calls import CHANNEL_OPTIONS, Target, method_name
from whilom.v1.audit_pb2 import ImportSpaceRequest
from whilom.v1.files_pb2 import UploadFileRequest
from whilom.v1.service_pb2_grpc import WhilomServiceStub

_Piece = ImportSpaceRequest | UploadFileRequest
_PIECE_BYTES = 1024 * 1024


class Upload:
    """It starts at once, and closing it cancels it.

    It has a blocking channel of its own, for both clients: when the service refuses a stream that is still being
    sent, grpc.aio sometimes reports an internal error in place of the service's.
    """

    def __init__(self, target: Target, first: _Piece, file: BinaryIO) -> None:
        self._target = target
        self._unreadable: Exception | None = None
        self._channel = grpc.insecure_channel(target.address, CHANNEL_OPTIONS)
        stub = cast(Any, WhilomServiceStub)(self._channel)
        self._call = getattr(stub, method_name(first)).future(self._requests(first, file), **target.options)

    def result(self) -> Any:
        try:
            return self._call.result()
        except grpc.RpcError as error:
            raise self._unreadable or self._target.explain(cast(grpc.Call, error)) from None

    def close(self) -> None:
        self._channel.close()

    def _requests(self, first: _Piece, file: BinaryIO) -> Iterator[_Piece]:
        try:
            yield first
            while data := file.read(_PIECE_BYTES):
                yield type(first)(data=data)
        except Exception as failure:
            # gRPC cancels a call whose requests raise, and drops the cause.
            self._unreadable = failure
            raise

"""Calls any RPC by its name, with no client in between to check or retry."""

from contextlib import contextmanager
from typing import NamedTuple

import grpc
from google.protobuf.message_factory import GetMessageClass

from whilom.graph import spaces
from whilom.wire.service import SERVICE

_SECONDS = 120
_ENDLESS = ("WatchRevisions",)


class Answer(NamedTuple):
    code: grpc.StatusCode
    details: str
    messages: list

    @property
    def ok(self):
        return self.code is grpc.StatusCode.OK


def request_for(name, /, **fields):
    return GetMessageClass(SERVICE.methods_by_name[name].input_type)(**fields)


def rpc_of(request):
    return next(each for each in SERVICE.methods if each.input_type is request.DESCRIPTOR)


class Caller:
    def __init__(self, channel, metadata=()):
        self._channel, self._metadata = channel, metadata

    def __call__(self, name, /, **fields):
        """The first message of a call that must work."""
        answer = self.send(request_for(name, **fields))
        assert answer.ok, (name, answer.details)
        return answer.messages[0]

    def send(self, *requests, seconds=_SECONDS):
        return self.send_bytes(rpc_of(requests[0]), [each.SerializeToString() for each in requests], seconds)

    def send_bytes(self, method, pieces, seconds=_SECONDS):
        """On the wire every call is a stream each way."""
        parse = GetMessageClass(method.output_type).FromString
        start = self._channel.stream_stream(f"/{SERVICE.full_name}/{method.name}", response_deserializer=parse)
        is_endless, messages = method.name in _ENDLESS, []
        call = start(
            iter(pieces), timeout=1 if is_endless and seconds == _SECONDS else seconds, metadata=self._metadata
        )
        try:
            for message in call:
                messages.append(message)
                if is_endless:
                    call.cancel()
                    break
        except grpc.RpcError as error:
            if not (is_endless and error.code() is grpc.StatusCode.DEADLINE_EXCEEDED):
                return Answer(error.code(), error.details(), messages)
        return Answer(grpc.StatusCode.OK, "", messages)

    def export(self, space):
        answer = self.send(request_for("ExportSpace", space=space))
        assert answer.ok, answer.details
        return b"".join(each.data for each in answer.messages)


def open_channel(address):
    return grpc.insecure_channel(address, options=[("grpc.max_receive_message_length", -1)])


@contextmanager
def deleting_what_is_new(database):
    """An altered request may name any space, put it under a hold, or set up a template for all that come after."""

    def names():
        return {each.name for each in database.read(lambda tx: spaces.list_spaces(tx, "", 100_000))}

    before = names()
    try:
        yield
    finally:
        release = "MATCH (s:Space) WHERE NOT s.name IN $kept SET s.legal_hold = false, s.frozen = false"
        database.write(lambda tx: tx.run(release, kept=[*before]))
        database.write(lambda tx: tx.run("MATCH (n:ApiKey|SpaceTemplate) DELETE n"))
        for name in names() - before:
            spaces.delete_space(database, name)

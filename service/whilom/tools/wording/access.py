"""API keys."""

from datetime import UTC

from whilom.domain.moments import now
from whilom.tools.wording.text import instant, printable
from whilom.v1 import access_pb2
from whilom.wire.access import grant_input


def key(source: access_pb2.Key) -> str:
    parts = [source.id, source.name, ", ".join(str(grant_input(each)) for each in source.grants)]
    parts += [f"{source.calls_per_second:g} calls a second"] if source.calls_per_second else []
    parts += [f"up to {source.queue_quota:,} jobs"] if source.queue_quota else []
    return printable("  ".join([*parts, _state(source)]))


def _state(source: access_pb2.Key) -> str:
    if source.HasField("revoke_time"):
        return f"revoked {instant(source.revoke_time)} by {source.revoker}"
    if not source.HasField("expire_time"):
        return "never expires"
    return f"{'expires' if source.expire_time.ToDatetime(UTC) > now() else 'expired'} {instant(source.expire_time)}"

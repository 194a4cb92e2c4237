"""The one map between errors and gRPC statuses."""

import re
from datetime import timedelta

import grpc
from google.rpc import error_details_pb2, status_pb2
from grpc_status import rpc_status

from whilom.domain.errors import Reason, WhilomError
from whilom.v1 import errors_pb2

_DOMAIN = "whilom"
_PREFIX = "ERROR_REASON_"
_NO_THREAD_LEFT = "Concurrent RPC limit exceeded!"
"""gRPC's own refusal, which comes before any code of the service has run."""
_CODES = {
    Reason.INVALID_INPUT: grpc.StatusCode.INVALID_ARGUMENT,
    Reason.IMPOSSIBLE_PERIOD: grpc.StatusCode.INVALID_ARGUMENT,
    Reason.LIMIT_EXCEEDED: grpc.StatusCode.INVALID_ARGUMENT,
    Reason.ID_CLASH: grpc.StatusCode.ALREADY_EXISTS,
    Reason.SPACE_NOT_FOUND: grpc.StatusCode.NOT_FOUND,
    Reason.ENTITY_NOT_FOUND: grpc.StatusCode.NOT_FOUND,
    Reason.REVISION_NOT_FOUND: grpc.StatusCode.OUT_OF_RANGE,
    Reason.DATABASE_UNAVAILABLE: grpc.StatusCode.UNAVAILABLE,
    Reason.EMBEDDER_UNAVAILABLE: grpc.StatusCode.UNAVAILABLE,
    Reason.SERVICE_UNAVAILABLE: grpc.StatusCode.UNAVAILABLE,
    Reason.MISCONFIGURED: grpc.StatusCode.FAILED_PRECONDITION,
    Reason.DEADLINE_EXCEEDED: grpc.StatusCode.DEADLINE_EXCEEDED,
    Reason.INTERNAL: grpc.StatusCode.INTERNAL,
    Reason.SOURCE_NOT_FOUND: grpc.StatusCode.NOT_FOUND,
    Reason.FACT_NOT_FOUND: grpc.StatusCode.NOT_FOUND,
    Reason.STALE: grpc.StatusCode.ABORTED,
    Reason.LEGAL_HOLD: grpc.StatusCode.FAILED_PRECONDITION,
    Reason.SPACE_NOT_EMPTY: grpc.StatusCode.ALREADY_EXISTS,
    Reason.DAMAGED_FILE: grpc.StatusCode.INVALID_ARGUMENT,
    Reason.QUEUE_FULL: grpc.StatusCode.RESOURCE_EXHAUSTED,
    Reason.MAPPING_NOT_FOUND: grpc.StatusCode.NOT_FOUND,
    Reason.LLM_UNAVAILABLE: grpc.StatusCode.UNAVAILABLE,
    Reason.LLM_REFUSED: grpc.StatusCode.FAILED_PRECONDITION,
    Reason.OVER_BUDGET: grpc.StatusCode.RESOURCE_EXHAUSTED,
    Reason.UNAUTHENTICATED: grpc.StatusCode.UNAUTHENTICATED,
    Reason.PERMISSION_DENIED: grpc.StatusCode.PERMISSION_DENIED,
    Reason.FROZEN: grpc.StatusCode.FAILED_PRECONDITION,
    Reason.RATE_LIMITED: grpc.StatusCode.RESOURCE_EXHAUSTED,
    Reason.OVERLOADED: grpc.StatusCode.RESOURCE_EXHAUSTED,
    Reason.KEY_NOT_FOUND: grpc.StatusCode.NOT_FOUND,
    Reason.TEMPLATE_NOT_FOUND: grpc.StatusCode.NOT_FOUND,
    Reason.MEMO_NOT_FOUND: grpc.StatusCode.NOT_FOUND,
    Reason.BLOCK_FULL: grpc.StatusCode.FAILED_PRECONDITION,
    Reason.IMPOSSIBLE_MOVE: grpc.StatusCode.FAILED_PRECONDITION,
}


def reason_name(reason: Reason) -> str:
    """Its name in the protos' ErrorReason."""
    return errors_pb2.ErrorReason.Name(errors_pb2.ErrorReason.Value(_PREFIX + reason.name))


def status_code(reason: Reason) -> grpc.StatusCode:
    return _CODES[reason]


def to_status(error: WhilomError) -> grpc.Status:
    return rpc_status.to_status(status_message(error))


def status_message(error: WhilomError) -> status_pb2.Status:
    # It travels in a header, and clients refuse large ones.
    status = status_pb2.Status(code=_CODES[error.reason].value[0], message=str(error)[:500])
    status.details.add().Pack(error_details_pb2.ErrorInfo(domain=_DOMAIN, reason=reason_name(error.reason)))
    if error.retry_seconds is not None:
        status.details.add().Pack(error_details_pb2.RetryInfo(retry_delay=timedelta(seconds=error.retry_seconds)))
    return status


def from_status(code: grpc.StatusCode, details: str, trailers: dict[str, str | bytes], address: str) -> WhilomError:
    encoded = trailers.get("grpc-status-details-bin")
    if isinstance(encoded, bytes) and (error := _error_in(status_pb2.Status.FromString(encoded), details)):
        return error
    if code is grpc.StatusCode.UNAVAILABLE:
        return WhilomError(Reason.SERVICE_UNAVAILABLE, _why_unreachable(details, address))
    if code is grpc.StatusCode.DEADLINE_EXCEEDED:
        return WhilomError(Reason.DEADLINE_EXCEEDED, "the service did not answer in time; try again, or allow longer")
    if code is grpc.StatusCode.RESOURCE_EXHAUSTED and details == _NO_THREAD_LEFT:
        return WhilomError(Reason.OVERLOADED, "the service is full; try again shortly", retry_seconds=1)
    if code is grpc.StatusCode.RESOURCE_EXHAUSTED:
        message = f"{details}; send less at once, or raise WHILOM_MAX_REQUEST_BYTES on the service"
        return WhilomError(Reason.LIMIT_EXCEEDED, message)
    return WhilomError(Reason.INTERNAL, f"{code.name} from {address}: {details}")


def _error_in(status: status_pb2.Status, message: str) -> WhilomError | None:
    """None too for a reason that a newer service has and this client lacks."""
    info, retry = error_details_pb2.ErrorInfo(), error_details_pb2.RetryInfo()
    for each in status.details:
        each.Unpack(info)
        each.Unpack(retry)
    delay = retry.retry_delay.ToTimedelta().total_seconds() if retry.HasField("retry_delay") else None
    reason = Reason.__members__.get(info.reason.removeprefix(_PREFIX))
    return WhilomError(reason, message, delay) if reason else None


def _why_unreachable(details: str, address: str) -> str:
    """gRPC gives the cause only in words."""
    words = details.replace(address, "")
    if re.search("peer name|hostname verification", words, re.IGNORECASE):
        return f"the certificate of {address} does not name that host; call it by a name that it has"
    if re.search("certificate.verify.failed", words, re.IGNORECASE):
        return f"the certificate of {address} has expired, or its authority is not trusted; check WHILOM_CA_FILE"
    if re.search("handshake|ssl|tls", words, re.IGNORECASE):
        return f"TLS with {address} failed; check that it serves TLS, and WHILOM_CERT_FILE and WHILOM_KEY_FILE"
    if re.search("socket closed|reset by peer|broken pipe", details, re.IGNORECASE):
        return (
            f"{address} closed the connection; it may have stopped, or want TLS (a grpcs:// address) "
            "or a certificate (WHILOM_CERT_FILE)"
        )
    return f"no Whilom answers at {address}; start one with `whilom serve`, or check --address or WHILOM_ADDRESS"

"""Operations that have stored episodes read again, or read offline."""

from collections.abc import Iterable, Sequence

from google.protobuf.wrappers_pb2 import StringValue

from whilom.client.calls import Page, Steps
from whilom.client.keywords import one_or_many
from whilom.v1 import extraction_pb2 as pb
from whilom.v1.changes_pb2 import Sources
from whilom.v1.errors_pb2 import Rejection
from whilom.wire.batches import in_batches

_REPLIES_AT_ONCE = 100


def reprocess(
    space: str, /, *ids: str, threads: Sequence[str] = (), dry_run: bool = False
) -> Steps[pb.ReprocessEpisodesResponse]:
    """Have the present extractor read these episodes again, or all. Earlier revisions keep the old claims."""
    sources = Sources(ids=ids, threads=one_or_many(threads))
    response: pb.ReprocessEpisodesResponse = yield pb.ReprocessEpisodesRequest(
        space=space, sources=sources, dry_run=dry_run
    )
    return response


def prompts(space: str, token: str, /, *, model: str = "") -> Steps[Page[str, pb.ListPromptsResponse]]:
    """The lines of a Batch API input file, for the jobs that await a batch."""
    response = yield pb.ListPromptsRequest(space=space, model=model, page_token=token)
    return Page(response.lines, response)


def answer_prompts(space: str, /, lines: Iterable[str]) -> Steps[pb.AnswerPromptsResponse]:
    """Store the claims of the lines of a Batch API output file. See `rejections` in the reply."""
    total = pb.AnswerPromptsResponse()
    for batch in in_batches(lines, lambda line: StringValue(value=line), _REPLIES_AT_ONCE, "lines", False):
        response = yield pb.AnswerPromptsRequest(space=space, lines=[each.value for each in batch.messages])
        total.revision = response.revision
        total.answered += response.answered
        total.unneeded += response.unneeded
        total.rejections.extend(
            Rejection(index=batch.places[each.index], reason=each.reason, message=each.message)
            for each in response.rejections
        )
    return total

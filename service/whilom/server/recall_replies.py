"""What recall found, as its response."""

from whilom.agent.hierarchy.unfolding import Node
from whilom.domain.filters import NO_FILTER
from whilom.domain.moments import DAWN, FOREVER
from whilom.recall.facts import RankedFact
from whilom.recall.passages.results import RankedPassage
from whilom.recall.ranked import Recalled
from whilom.recall.scores import Score
from whilom.recall.timing import Timing
from whilom.recall.views import Bounds, hint
from whilom.server import agent_replies, replies
from whilom.v1 import knowledge_pb2, reads_pb2


def recall_response(recalled: Recalled, bounds: Bounds, explain: bool) -> reads_pb2.RecallResponse:
    first, spaces = recalled.views[0], [view.space.name for view in recalled.views]
    return reads_pb2.RecallResponse(
        revision=first.revision,
        revisions={view.space.name: view.revision for view in recalled.views},
        period=replies.valid_range(first),
        understood=_understood(recalled.timing),
        facts=(_fact(each, spaces[each.space], explain) for each in recalled.facts),
        passages=(_passage(each, spaces[each.space], explain) for each in recalled.passages),
        entities=replies.entities(fact for each in recalled.facts for fact in (each.fact, *each.replaced)),
        paths=map(_path, recalled.facts),
        summaries=(agent_replies.node(Node.of(kept), spaces[space]) for space, kept in recalled.overviews),
        hint=hint(first, bounds) or _why_empty(recalled),
    )


def _why_empty(recalled: Recalled) -> str:
    if recalled.facts or recalled.passages or recalled.overviews:
        return ""
    view, causes = recalled.views[0], []
    if (best := recalled.short_of_floor) is not None:
        causes.append(f"nothing answers this; the best result scores {best:.2g}, and floor 0 (--floor 0) shows it")
    elif view.tags or view.filter != NO_FILTER:
        causes.append("nothing passes the tags and the filter; check their spelling")
    if any(each.fading for each in recalled.views):
        causes.append("what has faded is left out; with_faded (--faded) shows it")
    return ". Also, ".join(causes)


def _fact(source: RankedFact, space: str, explain: bool) -> knowledge_pb2.Fact:
    message = replies.fact(source.fact)
    message.space, message.upcoming = space, source.upcoming
    for old in source.replaced:
        message.replaced.append(replies.fact(old))
        message.replaced[-1].space = space
    _set_score(message, source.score, explain)
    return message


def _path(source: RankedFact) -> knowledge_pb2.Path:
    message = replies.path(source.path)
    message.source_id = source.source_id
    return message


def _passage(source: RankedPassage, space: str, explain: bool) -> knowledge_pb2.Passage:
    message = replies.passage(source.passage)
    message.space, message.outdated = space, source.outdated
    if standing := replies.standing(source.standing):
        message.standing.CopyFrom(standing)
    message.path.extend(knowledge_pb2.Hop(source_id=hop.source_id, through=hop.through) for hop in source.path)
    _set_score(message, source.score, explain)
    return message


def _set_score(message: knowledge_pb2.Fact | knowledge_pb2.Passage, score: Score, explain: bool) -> None:
    message.score = score.value
    if explain:
        message.score_parts.update({name: part for name, part in score.parts.items() if part})


def _understood(timing: Timing) -> reads_pb2.UnderstoodTime | None:
    if not (timing.period or timing.order or timing.asks_when):
        return None
    start, end = timing.period or (DAWN, FOREVER)
    return reads_pb2.UnderstoodTime(
        phrase="; ".join((*timing.cues, *timing.phrases)),
        start_time=None if start == DAWN else replies.timestamp(start),
        end_time=None if end == FOREVER else replies.timestamp(end),
        dated_by=timing.dated_by,
        order=f"TIME_ORDER_{timing.order.name if timing.order else 'DATED' if timing.asks_when else 'UNSPECIFIED'}",
    )

"""Plain types as the messages that replies hold."""

from collections.abc import Iterable
from datetime import datetime

from google.protobuf.timestamp_pb2 import Timestamp

from whilom.domain.claims import Carrier, Kind, Value
from whilom.domain.episodes import Envelope, Episode, Passage
from whilom.domain.facts import Entity, Evidence, Fact, Path, Period
from whilom.domain.jobs import Ingestion, Job
from whilom.domain.moments import DAWN, FOREVER
from whilom.domain.spaces import Space, View
from whilom.domain.standing import Standing
from whilom.domain.writes import Effect, Receipt, Rejection
from whilom.graph.database import Transaction
from whilom.graph.ingestion import backlog as count_backlog
from whilom.v1 import errors_pb2, knowledge_pb2, operations_pb2, reads_pb2, writes_pb2
from whilom.wire.errors import reason_name
from whilom.wire.inputs import KINDS, to_struct


def fact(source: Fact) -> knowledge_pb2.Fact:
    return knowledge_pb2.Fact(
        id=source.id,
        statement_id=source.statement_id,
        predicate=source.predicate,
        kind=KINDS[source.kind],
        text=source.text,
        participants=[
            knowledge_pb2.Participant(role=role, entity_id=entity.id, name=entity.name, claim=entity.claim)
            for role, entity in source.participants
        ],
        values=map(value, source.values),
        valid=period(source.period, source.kind),
        record_from=source.record_from,
        evidence=map(evidence, source.evidence),
        evidence_count=source.evidence_count,
        planned=source.evidence[0].is_planned,
        ended_by=evidence(source.ended_by) if source.ended_by else None,
        standing=standing(source.standing),
    )


def standing(source: Standing) -> knowledge_pb2.Standing | None:
    message = knowledge_pb2.Standing(helped=source.helped, wrong=source.wrong, pinned=source.is_pinned)
    return message if message.ListFields() else None


def entities(facts: Iterable[Fact]) -> list[knowledge_pb2.Entity]:
    distinct = dict.fromkeys(member for each in facts for _, member in each.participants)
    return list(map(entity, distinct))


def entity(source: Entity) -> knowledge_pb2.Entity:
    return knowledge_pb2.Entity(id=source.id, name=source.name, type=source.type, key=source.key)


def path(source: Path) -> knowledge_pb2.Path:
    return knowledge_pb2.Path(fact_ids=source.fact_ids, entity_ids=source.entity_ids)


def passage(source: Passage) -> knowledge_pb2.Passage:
    episode = source.episode
    return knowledge_pb2.Passage(
        id=source.id,
        text=source.text,
        offset=source.offset,
        episode_id=episode.id,
        speaker=episode.speaker.name if episode.speaker else "",
        time=str(episode.said),
        thread=episode.thread,
        title=episode.title,
        section=source.section,
        quoted=source.is_quoted,
        carrier=_carrier(episode.carrier),
        undated=episode.is_undated,
    )


def episode(source: Episode) -> knowledge_pb2.Episode:
    message = knowledge_pb2.Episode(
        id=source.id,
        text=source.text,
        thread=source.thread,
        role=source.role,
        title=source.title,
        time=str(source.said),
        zone=source.said.zone,
        tags=source.tags,
        metadata=to_struct(source.metadata),
        quoted=source.quoted,
        sections=(knowledge_pb2.Section(offset=offset, label=label) for offset, label in source.sections),
        time_source=source.time_source,
        envelope=_envelope(source.envelope) if source.envelope else None,
        carrier=_carrier(source.carrier),
        origin=source.origin,
    )
    if speaker := source.speaker:
        message.speaker, message.speaker_type, message.speaker_key = speaker.name, speaker.type, speaker.key
    return message


def _envelope(source: Envelope) -> knowledge_pb2.Envelope:
    to, cc, bcc = (
        [knowledge_pb2.Mention(name=each.name, type=each.type, key=each.key) for each in people]
        for people in (source.to, source.cc, source.bcc)
    )
    return knowledge_pb2.Envelope(to=to, cc=cc, bcc=bcc, references=source.references)


def _carrier(source: Carrier | None) -> knowledge_pb2.Carrier | None:
    if not source:
        return None
    return knowledge_pb2.Carrier(
        id=source.id, sender=source.sender, recipients=source.recipients, time=str(source.time)
    )


def valid_range(view: View) -> reads_pb2.ValidRange:
    return reads_pb2.ValidRange(
        start_time=None if view.since == DAWN else timestamp(view.since),
        end_time=None if view.until == FOREVER else timestamp(view.until),
        past_events=view.past_events,
    )


def effect(source: Effect) -> writes_pb2.Effect:
    return writes_pb2.Effect(
        added_count=source.added_count,
        removed_count=source.removed_count,
        added=map(fact, source.added),
        removed=map(fact, source.removed),
    )


def backlog(tx: Transaction, view: View) -> reads_pb2.Backlog:
    unread, failed = count_backlog(tx, view)
    return reads_pb2.Backlog(unread=unread, failed=failed)


def receipt(source: Receipt) -> writes_pb2.Receipt:
    return writes_pb2.Receipt(id=source.id, outcome=f"OUTCOME_{source.outcome.name}", job_ids=source.job_ids)


def rejection(source: Rejection) -> errors_pb2.Rejection:
    return errors_pb2.Rejection(index=source.index, reason=reason_name(source.reason), message=source.message)


def space(source: Space) -> operations_pb2.Space:
    return operations_pb2.Space(
        name=source.name,
        revision=source.revision,
        create_time=timestamp(source.created),
        **source.settings.model_dump(exclude={"mappings"}),
    )


def job(source: Job) -> operations_pb2.Job:
    return operations_pb2.Job(
        id=source.id,
        space=source.space,
        state=f"JOB_STATE_{source.state.name}",
        reason=source.reason,
        episode_ids=source.episode_ids,
        attempts=source.attempts,
        retry_time=timestamp(source.retry_time) if source.retry_time else None,
        claims=source.claims,
        dropped=source.dropped,
        input_tokens=source.input_tokens,
        output_tokens=source.output_tokens,
    )


def ingestion(source: Ingestion) -> operations_pb2.Ingestion:
    message = operations_pb2.Ingestion(
        claims=source.claims,
        dropped=source.dropped,
        input_tokens=source.input_tokens,
        output_tokens=source.output_tokens,
        month_tokens=source.month_tokens,
        examples=map(job, source.examples),
    )
    for state, count in source.jobs.items():
        setattr(message, state.value, count)
    return message


def timestamp(at: datetime) -> Timestamp:
    message = Timestamp()
    message.FromDatetime(at)
    return message


def period(period: Period, kind: Kind) -> knowledge_pb2.Period:
    return knowledge_pb2.Period(
        start_time=timestamp(period.start.at),
        start_precision=f"PRECISION_{period.start.precision.name}",
        start_inferred=period.start_inferred,
        end_time=timestamp(period.end.at) if period.end else None,
        end_precision=f"PRECISION_{period.end.precision.name}" if period.end else None,
        text=period.describe(kind),
    )


def value(source: Value) -> knowledge_pb2.Value:
    message = knowledge_pb2.Value(name=source.name, text=source.text, is_date=source.is_date)
    if quantity := source.quantity:
        message.number, message.unit = float(quantity[0]), quantity[1]
    return message


def evidence(source: Evidence) -> knowledge_pb2.Evidence:
    return knowledge_pb2.Evidence(
        source_id=source.source_id,
        quote=source.quote,
        speaker=source.speaker,
        said_at=str(source.said),
        claim_id=source.claim_id,
        passage_id=source.passage_id,
        undated=source.is_undated,
        carrier=_carrier(source.carrier),
    )

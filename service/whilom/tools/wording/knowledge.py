"""Facts, passages and episodes."""

from whilom.tools.wording.text import block, numbered, printable
from whilom.v1 import knowledge_pb2, reads_pb2

_MOST_QUOTES = 2


def fact(source: knowledge_pb2.Fact, with_id: bool = True) -> str:
    notes = source.valid.text + ", upcoming" * source.upcoming + ", planned" * source.planned
    parts = [f"{each.role}: {each.name}" for each in source.participants]
    parts += [f"{each.name}: {each.text}" for each in source.values]
    details = [f"{source.predicate}({', '.join(parts)})" + (f"  id {source.id}" if with_id else "")]
    details += [evidence(each, source.text) for each in source.evidence[:_MOST_QUOTES]]
    if source.evidence_count > _MOST_QUOTES:
        details.append(f"and {source.evidence_count - _MOST_QUOTES:,} more")
    if source.HasField("ended_by") and source.ended_by not in source.evidence:
        details.append(f"ended by {evidence(source.ended_by, source.text)}")
    return block(f"{source.text} [{notes}]", *details)


def paths(response: reads_pb2.FindPathsResponse) -> str:
    facts = {each.id: each for each in response.facts}
    return "\n".join(
        numbered(
            number,
            "\n".join(printable(f"{facts[id_].text}  [{facts[id_].valid.text}]  id {id_}") for id_ in path.fact_ids),
        )
        for number, path in enumerate(response.paths, start=1)
    )


def episode(source: knowledge_pb2.Episode) -> str:
    time = "undated" if source.time_source == "undated" else source.time
    heading = ", ".join(filter(None, (source.thread, source.speaker or source.role, time, source.title)))
    heading += passed_on(source.carrier)
    return f"{printable(f'{source.id} ({heading})')}\n    {printable(source.text)}"


def evidence(source: knowledge_pb2.Evidence, fact_text: str) -> str:
    who = ", ".join(filter(None, (source.speaker, "undated" if source.undated else f"said {source.said_at[:10]}")))
    who += passed_on(source.carrier)
    return f"{source.source_id} ({who})" + ("" if source.quote == fact_text else f': "{source.quote}"')


def passage(source: knowledge_pb2.Passage) -> str:
    speaker = f"quoted by {source.speaker}" if source.quoted else source.speaker
    time = "undated" if source.undated else source.time[:10]
    notes = ", ".join(filter(None, (speaker, source.title, source.section, time, "outdated" * source.outdated)))
    return printable(f"{source.episode_id} ({notes}{passed_on(source.carrier)}): {source.text}")


def passed_on(source: knowledge_pb2.Carrier) -> str:
    if not source.id:
        return ""
    to = f" to {', '.join(source.recipients)}" if source.recipients else ""
    return f"; passed on by {source.sender or 'someone'}{to} on {source.time[:10]}"


def backlog(source: reads_pb2.Backlog) -> str:
    return f"episodes missing from this answer: {source.unread:,} unread, {source.failed:,} failed; see `whilom jobs`"

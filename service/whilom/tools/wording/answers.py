"""The events of an Ask."""

from whilom.tools.wording.text import block, printable
from whilom.v1 import ask_pb2

_MOST_CITATIONS = 10


def step(source: ask_pb2.AskStep) -> str:
    notes = [*(f"tag {each}" for each in source.tags), source.during and f"during {source.during}"]
    notes += [f"{len(source.kept)} kept" if source.kept else "", f"{len(source.found)} found"]
    details = [source.match and f"match {source.match}", source.error and f"refused: {source.error}", source.hint]
    return block(f"Step {source.number}: {source.question} ({', '.join(filter(None, notes))})", *filter(None, details))


def sentence(source: ask_pb2.Sentence, names_spaces: bool) -> str:
    details = [_citation(each, names_spaces) for each in source.citations[:_MOST_CITATIONS]]
    if (more := len(source.citations) - _MOST_CITATIONS) > 0:
        details.append(f"and {more:,} more")
    return block(source.text, *details)


def outcome(source: ask_pb2.AskOutcome) -> str:
    read = ", ".join(f"{space} r{revision}" for space, revision in sorted(source.revisions.items()))
    dropped = f"; sentences dropped for want of evidence: {source.dropped}" if source.dropped else ""
    cost = f"model calls: {source.model_calls}; tokens: {source.input_tokens:,} in, {source.output_tokens:,} out"
    return printable(f"Read {read}; {cost}{dropped}.")


def _citation(source: ask_pb2.Citation, names_spaces: bool) -> str:
    if not source.source_id:
        return f"fact {source.fact_id} (in {source.space})"
    said = f"said {source.said_at[:10]}" if source.said_at else "undated"
    notes = ", ".join(filter(None, (f"in {source.space}" * names_spaces, source.speaker, said)))
    return f'{source.source_id} ({notes}): "{source.quote}"'

"""Results in few tokens, with what was stored fenced as data."""

from collections.abc import Iterable, Sequence

from whilom.domain.fences import as_data
from whilom.tools.wording import memory, printable
from whilom.v1 import audit_pb2, blocks_pb2, hierarchy_pb2, knowledge_pb2, match_pb2, procedures_pb2, reads_pb2

MOST_LINES = 50
_LONGEST_PASSAGE = 600


def fenced(lines: Iterable[str], total: int = 0, fix: str = "narrow the request") -> str:
    shown = list(lines)
    rest = max(total, len(shown)) - MOST_LINES
    return as_data("\n".join(shown[:MOST_LINES])) + (f"\n{rest:,} more; {fix}." if rest > 0 else "")


def block(source: blocks_pb2.Block) -> str:
    return memory.block(source, _as_data_lines)


def run(source: procedures_pb2.Run) -> str:
    return memory.run(source, _as_data_lines)


def _as_data_lines(lines: Iterable[str]) -> list[str]:
    text = "\n".join(map(printable, lines))
    return as_data(text).splitlines() if text else []


def recalled(response: reads_pb2.RecallResponse, home: str) -> str:
    lines = [
        f"summary {printable(f'{e.id}{_elsewhere(e.space, home)}: {e.title}: {e.text}')}" for e in response.summaries
    ]
    lines += (f"fact {fact(each, home)}" for each in response.facts)
    lines += (f"episode {_passage(each, home)}" for each in response.passages)
    return as_data("\n".join(lines)) if lines else "Nothing that is remembered answers this."


def fact(source: knowledge_pb2.Fact, home: str = "") -> str:
    notes = ", ".join(filter(None, (source.valid.text, "planned" * source.planned, _doubt(source.standing))))
    return printable(f"{source.id}{_elsewhere(source.space, home)}: {source.text} ({notes})")


def rows(response: match_pb2.MatchResponse) -> str:
    if not response.rows:
        return printable(f"No rows. {response.hint}".strip())
    lines = (printable(" | ".join([*(cell.text for cell in row.cells), row.valid.text])) for row in response.rows)
    return f"{printable(' | '.join([*response.columns, 'held']))}\n{fenced(lines, fix='add a condition, or count')}"


def versions(found: Sequence[audit_pb2.FactVersion]) -> str:
    lines = (fact(each.fact) + (" no longer believed" if each.record_to else "") for each in found[:MOST_LINES])
    more = "\nThere are more; give a predicate." if len(found) > MOST_LINES else ""
    return fenced(lines) + more if found else "Nothing was ever known of that."


def level(response: hierarchy_pb2.UnfoldResponse, first: int) -> str:
    own, children = [memory.node(response.node)] if response.HasField("node") else [], response.children
    rest = f"\nThere are more; give skip={first + MOST_LINES}." if len(children) > first + MOST_LINES else ""
    return (
        as_data("\n".join([*own, *(f"- {memory.node(each)}" for each in children[first : first + MOST_LINES])])) + rest
    )


def _passage(source: knowledge_pb2.Passage, home: str) -> str:
    time = "" if source.undated else source.time[:10]
    notes = filter(None, (source.speaker, source.title, time, "outdated" * source.outdated, _doubt(source.standing)))
    text = source.text if len(source.text) <= _LONGEST_PASSAGE else f"{source.text[:_LONGEST_PASSAGE]} ..."
    return printable(f"{source.episode_id}{_elsewhere(source.space, home)} ({', '.join(notes)}): {text}")


def _doubt(standing: knowledge_pb2.Standing) -> str:
    return "reported wrong" if standing.wrong > standing.helped else ""


def _elsewhere(space: str, home: str) -> str:
    return f" in {space}" if space and space != home else ""

"""The rows of a Match as the model is shown them. A row is cited by the facts that went into it."""

from collections.abc import Callable, Iterator, Sequence

from whilom.agent.ask.items import LONGEST_NAME, Item, fact_item
from whilom.recall.matching.plan import Clause
from whilom.recall.matching.syntax import CONSTANT, ROW_PERIOD, VARIABLE
from whilom.v1.ask_pb2 import Citation
from whilom.v1.knowledge_pb2 import Fact
from whilom.v1.match_pb2 import Cell, MatchResponse

_MOST_CITED = 100
_MOST_SHOWN = 3
_FROM_MEMORY = (VARIABLE, ROW_PERIOD, "count")
"""An expression with none of these is made of constants alone."""


def row_items(
    step: int, columns: Sequence[Clause], response: MatchResponse, is_secret: Callable[[Fact], bool]
) -> Iterator[Item]:
    """Those that rest on a fact. A count of none does not, since a memory is not known to be complete."""
    held = {(each.space, each.id): each for each in response.facts}
    for number, row in enumerate(response.rows):
        cited = [(each.space, fact_id) for each in row.grounds for fact_id in each.fact_ids]
        if not cited or any(is_secret(held[each]) for each in cited if each in held):
            continue
        facts = {each: fact_item(held[each]) for each in cited[:_MOST_CITED] if each in held}
        citations = [
            facts[each].citation if each in facts else Citation(space=each[0], fact_id=each[1])
            for each in cited[:_MOST_CITED]
        ]
        shown = {
            "step": step,
            "row": {name: cell.text[:LONGEST_NAME] for name, cell in zip(response.columns, row.cells, strict=True)},
            "valid": row.valid.text,
            "from": [each.shown["text"][:LONGEST_NAME] for each in facts.values()][:_MOST_SHOWN],
            "more_facts": len(cited) - _MOST_SHOWN if len(cited) > _MOST_SHOWN else None,
        }
        results = _results(row.cells, columns)
        yield Item(
            key=("m", str(step), str(number)),
            shown=shown,
            citations=citations,
            words="\n".join([*results, row.valid.text, *(each.words for each in facts.values())]),
            times=[time for each in facts.values() for time in each.times],
            names=[cell.text for cell in row.cells if cell.HasField("entity")],
        )


def _results(cells: Sequence[Cell], columns: Sequence[Clause]) -> Iterator[str]:
    """The cells that came from the memory: a query can also select what the model itself wrote."""
    for cell, column in zip(cells, columns, strict=True):
        parts = list(column.node.walk())
        is_computed = cell.text[:1].isdigit() and "(" in column.text
        is_written = any(cell.text.casefold() in each.text.casefold() for each in parts if each.operation == CONSTANT)
        is_own = cell.HasField("entity") or is_computed or not is_written
        if is_own and any(each.operation in _FROM_MEMORY for each in parts):
            yield cell.text

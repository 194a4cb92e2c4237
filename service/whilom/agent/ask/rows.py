"""The rows of a Match as the model is shown them. A row is cited by the facts that went into it."""

import re
from collections.abc import Callable, Iterator, Sequence

from whilom.agent.ask.items import LONGEST_NAME, Item, fact_item
from whilom.v1.ask_pb2 import Citation
from whilom.v1.knowledge_pb2 import Fact
from whilom.v1.match_pb2 import Cell, MatchQuery, MatchResponse

_MOST_CITED = 100
_MOST_SHOWN = 3
_FROM_MEMORY = re.compile(r"(?<!\bas )\?\w|\b(count|period)\s*\(", re.IGNORECASE)
"""An expression with none of these is made of constants alone."""


def row_items(
    step: int, query: MatchQuery, response: MatchResponse, is_secret: Callable[[Fact], bool]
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
        results = _results(row.cells, query.select)
        yield Item(
            key=("m", str(step), str(number)),
            shown=shown,
            citations=citations,
            words="\n".join([*results, row.valid.text, *(each.words for each in facts.values())]),
            times=[time for each in facts.values() for time in each.times],
            names=[cell.text for cell in row.cells if cell.HasField("entity")],
        )


def _results(cells: Sequence[Cell], select: Sequence[str]) -> Iterator[str]:
    """The cells that came from the memory: a query can also select what the model itself wrote."""
    for cell, expression in zip(cells, select or [""] * len(cells), strict=True):
        is_computed = cell.text[:1].isdigit() and "(" in expression
        is_own = cell.HasField("entity") or is_computed or cell.text.casefold() not in expression.casefold()
        if is_own and (not expression or _FROM_MEMORY.search(expression)):
            yield cell.text

"""The rows of an exact answer, for people and as CSV."""

from collections.abc import Callable, Iterable, Sequence

from rich.cells import cell_len

from whilom.tools.tables import Table
from whilom.tools.wording import printable
from whilom.v1 import match_pb2 as pb

_MOST_CITED = 8


def worded(response: pb.MatchResponse) -> str:
    """A table, and below it the first few facts of each row."""
    revisions = sorted(response.revisions.items())
    read = ", ".join(f"{space} r{n}" for space, n in revisions) if len(revisions) > 1 else f"r{response.revision}"
    count = len(response.rows)
    heading = printable(f"{count:,} {'row' if count == 1 else 'rows'}, at revision {read}.")
    if not count:
        return heading
    facts, numbers = {(each.space, each.id): each for each in response.facts}, dict[tuple[str, str], int]()
    lines = [[*response.columns, "held", "facts"]]
    for row in response.rows:
        cited = _cited(row)
        shown = [str(numbers.setdefault(each, len(numbers) + 1)) for each in cited[:_MOST_CITED] if each in facts]
        more = [f"({len(cited):,} in all)"] if len(cited) > len(shown) else []
        lines.append([*(each.text for each in row.cells), row.valid.text, " ".join(shown + more)])
    notes = [
        printable(f"{n:>2}. {facts[key].text} [{facts[key].valid.text}]  id {key[1]}")
        + (printable(f" in {key[0]}") if len(revisions) > 1 else "")
        for key, n in numbers.items()
    ]
    return "\n\n".join(filter(None, (heading, "\n".join(_aligned(lines)), "\n".join(notes))))


def table(response: pb.MatchResponse) -> Table[pb.MatchRow]:
    def cell(place: int) -> Callable[[pb.MatchRow], object]:
        return lambda row: row.cells[place].text

    def fact_ids(row: pb.MatchRow) -> str:
        return "; ".join(f"{space}: {id_}" if len(response.revisions) > 1 else id_ for space, id_ in _cited(row))

    named: list[tuple[str, Callable[[pb.MatchRow], object]]] = [(n, cell(p)) for p, n in enumerate(response.columns)]
    columns: dict[str, Callable[[pb.MatchRow], object]] = {}
    for name, column in (*named, ("held", lambda row: row.valid.text), ("fact_ids", fact_ids)):
        while name in columns:
            name += "_"
        columns[name] = column
    return Table(columns)


def _cited(row: pb.MatchRow) -> list[tuple[str, str]]:
    return [(each.space, id_) for each in row.grounds for id_ in each.fact_ids]


def _aligned(lines: Sequence[Sequence[str]]) -> Iterable[str]:
    cells = [list(map(printable, line)) for line in lines]
    widths = [min(60, max(map(cell_len, column))) for column in zip(*cells, strict=True)]
    for line in cells:
        yield "  ".join(
            text + " " * (width - cell_len(text)) for text, width in zip(line, widths, strict=True)
        ).rstrip()

import io

import pytest

from whilom.graph.cypher import Query


@pytest.fixture
def traces(database):
    """Every node in Neo4j that holds some text, in any case."""
    query = Query("MATCH (n) RETURN n {.*, vector: null} AS p")
    return lambda text: [row for row in database.stream(query) if text in str(row["p"]).lower()]


@pytest.fixture
def copy_of(services, new_name):
    """Exports a space and imports it, which replays its whole log."""

    def copy(client, space):
        assert space.verify().intact
        space.export(file := io.BytesIO())
        (other := client.space(new_name())).import_(io.BytesIO(file.getvalue()))
        return other

    return copy

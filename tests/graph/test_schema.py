import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.shapes import lives
from whilom.domain.errors import WhilomError
from whilom.graph import schema
from whilom.graph.cypher import Query
from whilom.providers.embedder import DEFAULT_MODEL


def node_count(database):
    return database.read(lambda tx: tx.run(Query("MATCH (n) RETURN count(n) AS n")))[0]["n"]


def test_a_migration_runs_once_and_an_older_whilom_then_refuses_the_store(database):
    runs = []
    newer = [*schema.MIGRATIONS, runs.append]
    try:
        schema.migrate(database, newer)
        schema.migrate(database, newer)
        assert runs == [database]
        with pytest.raises(WhilomError, match="upgrade Whilom"):
            schema.prepare(database, DEFAULT_MODEL)
    finally:
        database.write(lambda tx: tx.run(Query("MATCH (s:Store) SET s.version = $v"), v=len(schema.MIGRATIONS)))


def test_a_migration_that_was_cut_short_can_run_again(database, memory):
    memory.assert_claims([lives("Porto")])
    for migrate in schema.MIGRATIONS:
        migrate(database)
    assert len(memory.recall("Mira").facts) == 1


def test_deleting_a_space_leaves_no_node_of_it_and_spares_the_others(database, services, model, new_name):
    client = services.with_model(model)
    kept, deleted = client.space(new_name()), client.space(new_name())
    counts = []
    for memory in (kept, deleted):
        memory.set_ontology({"predicates": {"keeps": {}}})
        memory.assert_claims([lives("Porto")])
        memory.remember("Mira keeps bees.", thread="t")
        memory.wait()
        counts.append(node_count(database))
    deleted.delete()
    assert node_count(database) == counts[0] < counts[1]
    assert len(kept.recall("Mira").facts) == 2
    with pytest.raises(WhilomError, match="there is no space"):
        deleted.recall("Mira")


def test_no_vector_index_is_quantised_since_deletions_can_then_break_its_search(database, client):
    indexes = database.stream(Query("SHOW VECTOR INDEXES YIELD name, options WHERE name STARTS WITH 'whilom' RETURN *"))
    assert [each["options"]["indexConfig"]["vector.quantization.type"] for each in indexes] == ["NONE", "NONE"]


def test_replicas_that_start_together_run_a_migration_once(database):
    runs = []
    newer = [*schema.MIGRATIONS, lambda _: (runs.append(1), time.sleep(0.5))]
    schema.migrate(database)
    database.write(lambda tx: tx.run(Query("DROP CONSTRAINT whilom_migration")))
    try:
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(lambda _: schema.migrate(database, newer), range(4)))
        assert runs == [1]
    finally:
        database.write(lambda tx: tx.run(Query("MATCH (s:Store) SET s.version = $v"), v=len(schema.MIGRATIONS)))

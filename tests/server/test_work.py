"""Speed, guarded by what does not depend on a clock: round trips to Neo4j, and its hits on the store."""

import re
import subprocess
import sys
import threading

import neo4j
import pytest

from whilom import cli
from whilom.graph import jobs
from whilom.graph.cypher import parameter_names, with_lists_boxed, without_options
from whilom.graph.database import Transaction

STAFF = 600


@pytest.fixture
def asked(monkeypatch):
    """Each query as it is sent, with its parameters and its thread's name."""
    log, run = [], Transaction.run

    def logged(tx, query, /, **parameters):
        text = without_options(query, parameters.get("lacking", frozenset()))
        used = {name: parameters[name] for name in parameter_names(text) & parameters.keys()}
        log.append((text, used, threading.current_thread().name))
        return run(tx, query, **parameters)

    monkeypatch.setattr(Transaction, "run", logged)
    return log


def of_calls(log):
    return [(text, used) for text, used, thread in log if thread.startswith(("whilom-rpc", "whilom-read"))]


def hits(plan):
    return plan.get("dbHits", 0) + sum(map(hits, plan.get("children", ())))


def test_a_recall_at_a_hub_takes_few_round_trips_and_does_not_expand_it(llm_memory, asked, connection):
    staff = [{"predicate": "works_at", "roles": {"person": f"Clerk{n}", "employer": "Halden"}} for n in range(STAFF)]
    llm_memory.assert_claims(staff)
    llm_memory.remember("Oren visits Halden.")
    llm_memory.wait()
    asked.clear()

    assert llm_memory.recall("Does Clerk7 work at Halden?").facts[0].participants[0].name == "Clerk7"

    queries = of_calls(asked)
    assert 0 < len(queries) <= 17
    with neo4j.GraphDatabase.driver(connection.uri, auth=(connection.user, connection.password)) as driver:
        sent = [with_lists_boxed(text.replace("\n", " PROFILE ", 1), used) for text, used in queries]
        profiled = [driver.execute_query(*each, database_=connection.database) for each in sent]
    # Reading one fact as a candidate takes some 40 hits.
    plans = sorted((each.summary.profile for each in profiled), key=hits)
    assert sum(map(hits, plans)) < 10 * STAFF, plans[-1]["args"]["string-representation"]


def test_a_message_is_stored_and_a_batch_is_asserted_in_a_fixed_number_of_round_trips(llm_memory, asked):
    llm_memory.remember("Mira likes tea.", thread="chat")
    llm_memory.wait()
    asked.clear()
    llm_memory.remember("Mira likes jam.", thread="chat")
    assert 0 < len(of_calls(asked)) <= 21
    llm_memory.wait()
    asked.clear()
    llm_memory.assert_claims({"predicate": "owns", "roles": {"owner": f"Clerk{n}", "item": "a hat"}} for n in range(50))
    assert 0 < len(of_calls(asked)) <= 25


def test_a_message_does_not_send_every_idle_worker_to_the_line(model, services, name, asked):
    workers = 40
    memory = services.with_model(model, llm_concurrency=workers).space(name)
    for text in ("Mira likes tea.", "Mira likes jam."):
        asked.clear()
        memory.remember(text)
        memory.wait()
    assert 0 < sum(text == jobs._QUERIES["first_in_line"] for text, *_ in asked) < workers


def test_the_recall_command_imports_no_other_command_and_nothing_of_the_service(llm_memory, services, name):
    llm_memory.remember("Mira likes tea.")
    command = ["recall", "What does Mira like?", "--address", services.address, "--space", name]
    run = subprocess.run([sys.executable, "-v", "-m", "whilom", *command], capture_output=True, text=True)
    imported = set(re.findall(r"^import '([\w.]+)'", run.stderr, re.MULTILINE))
    assert "Mira likes tea." in run.stdout
    assert {"whilom.client", "whilom.cli.reading"} <= imported
    assert not imported & {f"whilom.cli.{group}" for group in cli._GROUPS if group != "reading"}
    assert not imported & {"whilom.cli.process", "whilom_ingest", "neo4j", "numpy", "rich", "yaml"}

"""`whilom serve` and `whilom demo` as processes, each with a Neo4j of its own."""

import os
import re
import signal
import stat
import subprocess
import sys
from contextlib import contextmanager

import psutil

from support.shapes import eventually, shape
from whilom.client import Client

WHILOM = [sys.executable, "-m", "whilom"]


def own_neo4j():
    return {name: value for name, value in os.environ.items() if name != "WHILOM_NEO4J_URI"}


@contextmanager
def serving(data):
    command = [*WHILOM, "serve", "--data", data, "--listen", "127.0.0.1:0"]
    environment = {**own_neo4j(), "WHILOM_JOB_LEASE_SECONDS": "3"}
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(found[1] for line in process.stderr if (found := re.search(r"Ready on (\S+);", line)))
            with Client(address) as client:
                yield process, client
        finally:
            process.terminate()
            process.communicate()


def has_ended(process):
    return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE


def files_with_secret(data):
    return [path for path in data.rglob("*") if path.is_file() and b"uillhaven" in path.read_bytes()]


def test_kill_9_loses_nothing_and_compact_takes_only_erased_bytes_off_the_disk(tmp_path):
    """One story, since each start of Neo4j is dear."""
    episodes = [
        {"id": str(n), "thread": str(n // 5), "time": "2020", "text": f"Pump {n} belongs to Norvik."}
        for n in range(150)
    ]
    with serving(tmp_path) as (process, client):
        children = psutil.Process(process.pid).children(recursive=True)
        sockets = [each for child in children for each in child.net_connections("inet") if not each.raddr]
        assert [(each.laddr.ip.removeprefix("::ffff:"), each.status) for each in sockets] == [("127.0.0.1", "LISTEN")]
        assert stat.S_IMODE((tmp_path / "neo4j/password").stat().st_mode) == 0o600
        second = subprocess.run(
            [*WHILOM, "serve", "--data", tmp_path, "--listen", "127.0.0.1:0"],
            env=own_neo4j(),
            capture_output=True,
            text=True,
        )
        assert (second.returncode, "another Whilom is using" in second.stderr) == (1, True)
        client.space("killed").add_episodes(episodes)
        process.kill()
    eventually(lambda: all(map(has_ended, children)))

    with serving(tmp_path) as (process, client):
        children = psutil.Process(process.pid).children(recursive=True)
        killed, calm = client.space("killed"), client.space("calm")
        calm.add_episodes(episodes)
        killed.wait()
        calm.wait()
        assert list(killed.episodes()) == list(calm.episodes())
        assert len(shape(killed.facts())) == len(episodes)
        assert shape(killed.facts()) == shape(calm.facts())
        memory = client.space("s")
        memory.add_episodes(
            [{"id": who, "text": f"{who} keeps bees, and says so at some length."} for who in ("Mira", "Quillhaven")]
        )
        memory.wait()
        memory.erase("Quillhaven", memory.remember("Quillhaven has no id.").receipts[0].id)
        facts, head = list(memory.facts()), memory.verify().head
        process.send_signal(signal.SIGTERM)
        assert process.wait() == 0
    assert all(map(has_ended, children))

    assert files_with_secret(tmp_path)
    subprocess.run([*WHILOM, "compact", "--data", tmp_path], env=own_neo4j(), check=True)
    assert not files_with_secret(tmp_path)
    with serving(tmp_path) as (_, client):
        memory = client.space("s")
        assert (list(memory.facts()), memory.verify(head=head).intact) == (facts, True)
        memory.remember("Quillhaven has no id.")
        assert [each.episode_id for each in memory.recall("apiculture").passages] == ["Mira"]


def test_the_demo_computes_its_answers(tmp_path):
    out = subprocess.run([*WHILOM, "demo"], cwd=tmp_path, capture_output=True, text=True, check=True).stdout
    _, hyperedges, hops, then, believed = re.split(r"\n\d\. ", out)
    assert "sold(seller: Brightwake, item: tugboat, buyer: Tessaly Marine, price: 240,000 euros)" in hyperedges
    assert re.findall(r"^    (\S.*?) \[", hops, re.MULTILINE) == ["Noor reports to Ines.", "Ines lives in Ghent."]
    assert re.findall(r"(?:place|employer): ([\w ]+)", then) == ["Corvel Shipyard", "Porto", "Brightwake", "Ghent"]
    assert re.findall(r"place: (\w+)", believed) == ["Bergen", "Aberdeen"]

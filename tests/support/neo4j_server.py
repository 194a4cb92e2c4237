"""A real Neo4j for the tests: the environment's, else a container, else the managed one."""

import os
from contextlib import contextmanager

import docker

from whilom.graph.database import Connection
from whilom.graph.managed import ManagedNeo4j
from whilom.server.settings import Settings

IMAGE = "neo4j:2026.08.1-community"
QUIET = {
    "NEO4J_server_fleet__discovery_enabled": "false",
    "NEO4J_dbms_fleet__manager_enabled": "false",
    "NEO4J_dbms_usage__report_enabled": "false",
}


@contextmanager
def real_neo4j(folder):
    if os.environ.get("WHILOM_NEO4J_URI"):
        given = Settings.load()
        yield Connection(
            given.neo4j_uri, given.neo4j_user, given.neo4j_password.get_secret_value(), given.neo4j_database
        )
    elif docker_answers():
        with in_container() as connection:
            yield connection
    else:
        with quick_neo4j(folder) as connection:
            yield connection


def quick_neo4j(folder, **options):
    """Tests fill and empty the store all the time, and Neo4j would spend most of its time planning queries anew."""
    settings = Settings.load()
    return ManagedNeo4j(folder, settings.cache, mirror=settings.maven_mirror, replan_interval="24h", **options)


def docker_answers():
    try:
        return docker.from_env(timeout=3).ping()
    except (docker.errors.DockerException, OSError):
        return False


@contextmanager
def in_container():
    from testcontainers.neo4j import Neo4jContainer

    container = Neo4jContainer(IMAGE).with_envs(**QUIET)
    container.ports = dict.fromkeys(container.ports, ("127.0.0.1", None))
    with container:
        yield Connection(container.get_connection_url(), container.username, container.password)

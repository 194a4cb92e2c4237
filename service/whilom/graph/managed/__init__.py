"""A Neo4j of Whilom's own, for when the user has none."""

from whilom.graph.managed.server import ManagedNeo4j

__all__ = ["ManagedNeo4j"]

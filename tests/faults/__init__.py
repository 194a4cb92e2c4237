"""Replicas, workers and Neo4j under faults, and a check of what their clients saw."""

"""Exact questions. Neo4j finds each pattern's facts from the entities that are bound by then; Python joins them."""

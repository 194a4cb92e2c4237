"""All that touches Neo4j: the connection, the schema, every query, and the managed server."""

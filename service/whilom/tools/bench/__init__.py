"""Whilom beside Graphiti, on the same Neo4j build, data, embedder and scripted model."""

"""The models that Whilom calls: the LLM and the embedder."""

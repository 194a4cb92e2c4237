"""The models that Whilom calls: the LLM, the embedder and the reranker."""

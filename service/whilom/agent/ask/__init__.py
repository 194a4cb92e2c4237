"""Has an LLM answer a question from what Recall and Match return, and checks what it says."""

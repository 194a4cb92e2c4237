"""What is built on the client: the demo, the wording of replies for people, and their tables."""

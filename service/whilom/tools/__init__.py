"""What is built on the client: the demo, and the wording of replies for people."""

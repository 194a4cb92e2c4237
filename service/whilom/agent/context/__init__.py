"""The text to put before an agent's next turn."""

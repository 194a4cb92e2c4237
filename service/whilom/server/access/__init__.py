"""Who may call, for which spaces, and how often."""

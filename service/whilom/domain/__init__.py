"""Plain types and the rules for their contents. No I/O."""

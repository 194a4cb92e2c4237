"""How a space came to believe what it does, and what might be mended in it; its export, and the backup file."""

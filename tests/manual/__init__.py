"""The manual's examples, and what each page takes for granted."""

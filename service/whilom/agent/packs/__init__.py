"""Writes packs, loads them, and undoes that."""

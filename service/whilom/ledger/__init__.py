"""The one write path: claims in, a revision out."""

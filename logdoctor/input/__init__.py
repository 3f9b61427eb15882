"""Bytes to clean lines of text, and the literal scan that picks the few worth parsing."""

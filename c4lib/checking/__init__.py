"""Calling, watching and judging a search that a student wrote."""

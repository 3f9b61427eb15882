"""Fixes that rules share: install commands, variables, memory sizes and code edits."""

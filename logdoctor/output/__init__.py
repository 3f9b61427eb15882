"""Render reports as text, JSON, Markdown, HTML, GitHub annotations and shell lines."""

"""Reports as text, JSON, Markdown, HTML, annotations and shell lines."""

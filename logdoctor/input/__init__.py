"""Turn bytes into clean lines of text, and find the few lines that are worth parsing."""

"""Edit the user's code for the installed libraries. See docs/code-edits.md."""

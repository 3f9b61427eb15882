"""The commands. Each imports what it needs when it runs, so that a live job's relay starts fast."""

"""What a rule sees and what it returns: the `Case`, and the `Verdict` with its `Advice`."""

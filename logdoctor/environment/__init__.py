"""A job's GPUs, variables and packages: read live, from a snapshot, or from pasted text."""

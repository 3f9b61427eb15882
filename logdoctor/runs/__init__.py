"""The story of a log: which run is the last, what that one outlived, and how it ended."""

"""Mask secrets, user names, host names and addresses in a report."""

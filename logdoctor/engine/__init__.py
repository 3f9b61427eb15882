"""Loads the rules, runs them, and ranks and folds what they find."""

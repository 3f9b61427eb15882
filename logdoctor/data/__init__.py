"""Facts about frameworks and drivers, as tables and pure functions."""

"""The IPython extension. It shows a report below a failed cell, and after a kernel crash."""

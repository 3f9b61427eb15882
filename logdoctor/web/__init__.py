"""The web form and its API. Nothing that is pasted is stored or logged."""

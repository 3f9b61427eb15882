"""The web form and JSON API of `logdoctor serve`. Submitted logs are never stored or logged."""

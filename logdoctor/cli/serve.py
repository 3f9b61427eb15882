"""`logdoctor serve`: run the web form and its HTTP API."""

from __future__ import annotations

import click

from logdoctor.cli.common import gpu_option, ignore_option, redact_option, rules_option


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    help="0 picks a free one.",
)
@gpu_option("what is pasted")
@ignore_option
@rules_option
@redact_option
def serve(
    host: str,
    port: int,
    gpu: str | None,
    ignore: tuple[str, ...],
    rules: tuple[str, ...],
    redact: bool,
) -> int:
    """Serve the web form and POST /api/v1/diagnose."""
    from logdoctor.web.server import serve_forever
    from logdoctor.web.submission import Settings

    serve_forever(host, port, Settings(gpu, rules, ignore, redact))
    return 0

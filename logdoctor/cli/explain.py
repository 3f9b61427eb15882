"""`logdoctor explain`: describe a cause or a known issue."""

from __future__ import annotations

import click

from logdoctor.cli.common import rules_option, write_stdout


@click.command()
@click.argument("name", metavar="[CAUSE|ISSUE]", required=False)
@rules_option
def explain(name: str | None, rules: tuple[str, ...]) -> int:
    """Give the background of a cause or a known issue, or list all causes."""
    from logdoctor.engine.catalogue import listing, long_text
    from logdoctor.engine.registry import load_rules, require_cause

    registry = load_rules(rules)
    registry.load_all()
    if name is None:
        write_stdout(listing(registry))
    else:
        require_cause(name, registry.ids)
        write_stdout(long_text(registry, name))
    return 0

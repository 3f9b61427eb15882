"""Write logdoctor/index.bin. Every build runs this, and so does `make test`."""

import contextlib

from logdoctor import index
from logdoctor.engine.registry import load_rules
from logdoctor.engine.template import blocks_in, python_source
from logdoctor.input.search import HyperscanSearch
from logdoctor.parsing import package_lists
from logdoctor.parsing.grammar import pattern
from logdoctor.parsing.matching import matcher_for
from logdoctor.parsing.parsers import saved_parser
from logdoctor.parsing.prefixes import prefix_of
from logdoctor.resources import resource_folder


def use_every_summary() -> None:
    """Each of these reads its files through the index."""
    for message in load_rules().messages:
        if not message.is_literal:
            saved_parser(message)
    literals = matcher_for(()).finder.literals
    with contextlib.suppress(ImportError):  # hyperscan has no wheel for some machines
        HyperscanSearch(literals)
    for path in resource_folder("rules").rglob("*.j2"):
        for block in blocks_in(path).values():
            python_source(block)
    prefix_of("")
    pattern("HEADING")
    package_lists.patterns()


if __name__ == "__main__":
    index.rebuild(use_every_summary)

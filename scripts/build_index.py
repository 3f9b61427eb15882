"""Write logdoctor/index.json. Every build runs this, and so does `make test`."""

from logdoctor import index
from logdoctor.engine.registry import load_rules
from logdoctor.engine.template import blocks_in
from logdoctor.parsing import package_lists
from logdoctor.parsing.grammar import pattern
from logdoctor.parsing.parsers import parser_for
from logdoctor.parsing.prefixes import prefix_of
from logdoctor.resources import resource_folder

if __name__ == "__main__":
    # Each of these reads its files through the index.
    for message in load_rules().messages:
        if not message.is_literal:
            parser_for(message)
    for path in resource_folder("rules").rglob("*.j2"):
        blocks_in(path)
    prefix_of("")
    pattern("HEADING")
    package_lists.patterns()
    index.save()

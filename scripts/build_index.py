"""Write logdoctor/index.json. Every build runs this, and so does `make test`."""

from logdoctor import index
from logdoctor.engine.registry import load_rules
from logdoctor.parsing import package_lists
from logdoctor.parsing.grammar import pattern
from logdoctor.parsing.prefixes import prefix_of

if __name__ == "__main__":
    # Each of these reads its files through the index.
    load_rules()
    prefix_of("")
    pattern("HEADING")
    package_lists.patterns()
    index.save()

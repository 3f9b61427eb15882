from lark import Lark, UnexpectedInput

from logdoctor.parsing import prefixes
from logdoctor.parsing.digits import mask_digits
from tests.parsing.test_properties import TAGS
from tests.support import ROOT, expectations


def test_the_one_pattern_chooses_the_terminal_that_lark_would():
    lark = Lark(
        (ROOT / "grammars/prefixes.lark").read_text(),
        start="prefixes",
        parser="lalr",
        lexer="basic",
    )
    lines = {line for log in expectations() for line in log.read_text().splitlines() if line}
    for shape in {mask_digits(line[:320]) for line in [*lines, *TAGS]}:
        try:
            token = next(lark.lex(shape))
            expected = (token.type, token.end_pos)
        except UnexpectedInput:
            expected = None
        found = prefixes._grammar().terminals.match(shape)
        assert (found and (found.lastgroup, found.end())) == expected, shape

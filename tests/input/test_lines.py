import itertools

from hypothesis import given
from hypothesis import strategies as st

from logdoctor.input import lines

PIECES = [
    b"a",
    b" ",
    b"\n",
    b"\r",
    b"\r\n",
    b"\t\n" * lines.BACKWARD_STEP_BYTES,
    b"\r" * lines.BACKWARD_STEP_BYTES,
]
BLOCKS = st.lists(st.sampled_from(PIECES), max_size=12).map(b"".join)


@given(BLOCKS)
def test_blank_lines_are_skipped_going_up(block):
    nonblank = [line for line in lines.lines_before(block, len(block)) if line.text]
    assert list(lines.nonblank_lines_before(block, len(block))) == nonblank


@given(BLOCKS)
def test_a_run_of_blank_lines_is_squeezed_to_one_going_down(block):
    runs = itertools.groupby(lines.lines_from(block, 0), key=lambda line: not line.text)
    expected = [line for is_blank, run in runs for line in ([next(run)] if is_blank else run)]
    assert list(lines.squeezed_lines_from(block, 0)) == expected


@given(BLOCKS)
def test_a_lines_last_byte_leads_to_its_start(block):
    for line in itertools.islice(lines.lines_from(block, 0), 50):
        assert lines.line_start(block, line.next_start - 1) == line.start

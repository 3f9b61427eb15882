import json

from hypothesis import given
from hypothesis import strategies as st

from logdoctor.input import cleaning

TEXTS = st.text('a é"\\\r\n\t{},\ud800', max_size=6)
VALUES = TEXTS | st.none() | st.fixed_dictionaries({"message": TEXTS})
RECORDS = st.fixed_dictionaries({"log": TEXTS}, optional={"msg": TEXTS}) | st.dictionaries(
    st.sampled_from(["log", "message", "exception", "time"]), VALUES, max_size=3
)
LINES = RECORDS.map(json.dumps) | st.sampled_from(
    ["", "plain", '["log"]', '{"log": "a"},{"log": "b"}']
)


@given(st.lists(LINES, max_size=4))
def test_many_records_at_once_read_as_they_do_one_by_one(lines):
    block = "".join(f"{line}\n" for line in lines).encode()
    assert cleaning.unwrapped(block) == cleaning.JSON_LINE.sub(cleaning._one_record, block)


def test_every_line_keeps_its_place_in_a_long_block():
    records = [
        json.dumps({"log": f"line {number}\n", "stream": "stderr"}) for number in range(5000)
    ]
    records[2500] = "line 2500"
    block = "".join(f"{record}\n" for record in records).encode()
    assert cleaning.unwrapped(block).decode() == "".join(f"line {n}\n" for n in range(5000))


def test_half_of_a_surrogate_pair_does_not_hide_a_record():
    assert cleaning.unwrapped(b'{"log": "a\\ud800b"}\n') == b"a?b\n"

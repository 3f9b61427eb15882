import json

from hypothesis import given
from hypothesis import strategies as st

from logdoctor.input import json_lines

TEXTS = st.text('a é"\\\r\n\t{},\ud800', max_size=6)
VALUES = TEXTS | st.none() | st.fixed_dictionaries({"message": TEXTS})
RECORDS = st.fixed_dictionaries({"log": TEXTS}, optional={"msg": TEXTS}) | st.dictionaries(
    st.sampled_from(["log", "message", "exception", "time"]), VALUES, max_size=3
)
LINES = RECORDS.map(json.dumps) | st.sampled_from(
    ["", "plain", '["log"]', '{"log": "a"},{"log": "b"}']
)


@given(st.lists(LINES, max_size=4))
def test_the_batch_path_agrees_with_the_line_by_line_path(lines):
    block = "".join(f"{line}\n" for line in lines).encode()
    assert json_lines.unwrap_json_lines(block) == json_lines.JSON_LINE.sub(
        json_lines._unwrap_line, block
    )


def test_every_line_keeps_its_place_in_a_long_block():
    records = [
        json.dumps({"log": f"line {number}\n", "stream": "stderr"}) for number in range(5000)
    ]
    records[2500] = "line 2500"
    block = "".join(f"{record}\n" for record in records).encode()
    assert json_lines.unwrap_json_lines(block).decode() == "".join(
        f"line {n}\n" for n in range(5000)
    )


def test_half_of_a_surrogate_pair_does_not_hide_a_record():
    assert json_lines.unwrap_json_lines(b'{"log": "a\\ud800b"}\n') == b"a?b\n"

"""Property tests of the scanner. They are seeded, so a local run finds what CI finds."""

import functools

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import logdoctor
from logdoctor.output.formats import render
from logdoctor.output.text import TextRenderer
from logdoctor.parsing.scanner import Scanner
from logdoctor.sources import scan_bytes
from tests.support import expectations, fixture, verdict

LOGS = list(expectations())
WRAPPABLE = [
    "context-oom",
    "cublas-not-initialized",
    "jax0.4.30-bfc-oom",
    "jax0.12.1-cudnn-too-old",
    "jax0.4.30-ctx-oom",
    "jax0.4.30-cuinit-803",
    "tf2.22.0-cudnn-create-fails",
    "torch-neighbour",
    "jax0.4.30-oom-program-too-big",
]
INFO_TAG = "I0226 14:42:37.250163 1398 run_docker.py:247] "
TAGS = [
    "[rank3]: ",
    "[default1]:",
    " 12: ",
    "worker-0: ",
    "[1,5]<stderr>:",
    "(Trainer pid=42, ip=192.0.2.7) ",
    "> ",
    "proj-train-1  | ",
    "2024-01-02T10:00:01.1234567Z ",
    "2024-01-02T10:00:01Z stderr F ",
    "E   ",
    INFO_TAG,
    "Jan 02 10:00:01 node1 unit[42]: ",
    "[12345.678901] ",
]


@functools.cache
def plain_verdict(log):
    return verdict(logdoctor.diagnose(log))


def lines_of(log):
    return log.read_text(encoding="utf-8").splitlines()


def wrapped(lines, width):
    return [
        line[start : start + width] for line in lines for start in range(0, len(line) or 1, width)
    ]


@pytest.mark.slow
@settings(max_examples=400)
@given(
    st.sampled_from(WRAPPABLE),
    st.integers(20, 200),
    st.sampled_from(["", "> ", "[rank3]: ", "proj-train-1  | "]),
    st.booleans(),
)
def test_wrapping_changes_nothing(name, width, tag, strips_spaces):
    lines = [
        line.rstrip() if strips_spaces else line for line in wrapped(lines_of(fixture(name)), width)
    ]
    assert verdict(
        logdoctor.diagnose("".join(f"{tag}{line}\n" for line in lines))
    ) == plain_verdict(fixture(name))


@pytest.mark.slow
@settings(max_examples=400)
@given(st.sampled_from(LOGS), st.lists(st.sampled_from(TAGS), min_size=1, max_size=3, unique=True))
def test_stacked_prefixes_change_nothing(log, tags):
    # The rules discount INFO lines, unless a traceback shows that they relay a job's errors.
    assume(INFO_TAG not in tags or b"Traceback (most recent" in log.read_bytes())
    prefixed = "".join(f"{''.join(tags)}{line}\n" for line in lines_of(log))
    assert verdict(logdoctor.diagnose(prefixed)) == plain_verdict(log)


@settings(max_examples=200)
@given(
    st.sampled_from(LOGS), st.integers(1, 300), st.sampled_from(["utf-8", "utf-16"]), st.booleans()
)
def test_chunking_changes_nothing(log, size, encoding, is_live):
    data = log.read_bytes().decode().encode(encoding)
    scanner = Scanner("log")
    for start in range(0, len(data), size):
        scanner.feed(data[start : start + size])
        if is_live:
            scanner.catch_up()
    assert scanner.finish() == scan_bytes(data)


@settings(max_examples=400)
@given(
    st.sampled_from(LOGS),
    st.lists(
        st.tuples(st.integers(0, 2000), st.integers(0, 30), st.binary(max_size=12)), max_size=6
    ),
)
def test_a_damaged_log_never_causes_a_crash(log, edits):
    data = bytearray(log.read_bytes())
    for position, length, replacement in edits:
        position %= len(data) + 1
        data[position : position + length] = replacement
    try:
        report = logdoctor.diagnose(bytes(data))
    except logdoctor.LogdoctorError as error:
        assert "binary" in str(error)
        return
    assert report.error is None
    assert render([report], "text", TextRenderer())

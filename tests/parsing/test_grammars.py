import random

import pytest

from logdoctor import events as ev
from logdoctor.parsing.grammar import (
    FILES_WITHOUT_MESSAGES,
    GrammarFile,
    built_in_messages,
    messages_of,
    validate_messages,
)
from logdoctor.parsing.parsers import parser_for
from tests.support import GIB, MIB, ROOT, events, fixture

GRAMMARS = ROOT / "grammars"
FILES = [
    path for path in sorted(GRAMMARS.glob("*.lark")) if path.name not in FILES_WITHOUT_MESSAGES
]
CUDA_ERRORS = [
    row.split("\t")
    for row in (GRAMMARS / "cuda_errors.tsv").read_text().splitlines()
    if row[0] != "#"
]


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_a_built_in_grammar_passes_validation(path):
    file = GrammarFile.read(path, is_custom=False)
    messages = messages_of(file)
    assert messages
    validate_messages(file, messages)


def test_every_message_builds_and_has_the_fields_that_lark_sees():
    for message in (message for message in built_in_messages() if not message.is_literal):
        rules = parser_for(message).rules
        fields = {str(rule.alias or rule.origin.name) for rule in rules} - {message.rule, "number"}
        assert {name for name in fields if name[0] != "_"} == set(message.fields) - {"number"}


def test_every_message_that_is_one_literal_is_found():
    for message in built_in_messages():
        if message.is_literal:
            found = events(f"x {message.anchors[0]} x\n", message.event_type)
            assert message.form in [getattr(event, "form", None) for event in found], (
                message.anchors
            )


@pytest.mark.parametrize("row", CUDA_ERRORS, ids=lambda row: row[1])
def test_every_cuda_error_by_name_number_and_text(row):
    number, name, *others = row
    lines = [
        f"oops: CUDA_ERROR_{name}",
        f"CUDA error: {number}",
        f"failed call to cuInit: UNKNOWN ERROR ({number})",
    ]
    lines += [f"RuntimeError: CUDA error: {other}" for other in others]
    for line in lines:
        assert [event.status for event in events(line + "\n", ev.CudaError)][:1] == [name], line


@pytest.mark.parametrize(
    ("text", "library", "status"),
    [
        ("CUBLAS_STATUS_LICENSE_ERROR", "cuBLAS", "LICENSE_ERROR"),
        ("CUDNN_STATUS_BAD_PARAM_NULL_POINTER", "cuDNN", "BAD_PARAM_NULL_POINTER"),
        ("CUSOLVER_STATUS_IRS_MATRIX_SINGULAR", "cuSOLVER", "IRS_MATRIX_SINGULAR"),
        ("CUSPARSE_STATUS_ZERO_PIVOT", "cuSPARSE", "ZERO_PIVOT"),
        ("CUFFT_EXEC_FAILED", "cuFFT", "EXECUTION_FAILED"),
        ("CUFFT_INVALID_SIZE", "cuFFT", "INVALID_SIZE"),
        ("cuSolver execution failed", "cuSOLVER", "EXECUTION_FAILED"),
        ("the resource allocation failed", "cuBLAS", "ALLOC_FAILED"),
    ],
)
def test_a_library_status_in_any_sentence(text, library, status):
    (event,) = events(f"some new wrapper got {text} today\n", ev.LibraryError)
    assert (event.library, event.status) == (library, status)


@pytest.mark.parametrize(("name", "version"), [("cudnn-8.9.7", "8907"), ("cudnn-9.29.0", "92900")])
def test_cudnns_own_log(name, version):
    log = fixture(name).read_bytes()
    record, reason = events(log, ev.CudnnRecord)[0], events(log, ev.CudnnReason)[0]
    assert (record.version, record.function, record.level) == (version, "cudnnCreate", "E")
    assert (reason.status, reason.reason) == (
        "NOT_INITIALIZED",
        "cudaGetDeviceCount(&count) != cudaSuccess",
    )


@pytest.mark.parametrize(
    ("text", "size"),
    [
        ("1.50GiB", 3 * GIB // 2),
        ("528.00M", 528 * MIB),
        ("9007199254740993 bytes", 9007199254740993),
        ("12B", 12),
    ],
)
def test_sizes_are_binary_and_exact(text, size):
    assert (
        events(f"Out of memory while trying to allocate {text}.\n", ev.PoolExhausted)[0].requested
        == size
    )


def test_nested_errors_give_one_event_each():
    kinds = {
        event.kind for event in events(fixture("jax0.12.1-ctx-oom").read_bytes().splitlines()[-1])
    }
    assert kinds >= {"exception-raised", "backend-failed", "cuda-error"}


def test_a_multiline_message_is_one_event():
    statistics = events(fixture("tf2.22.0-bfc-oom").read_bytes(), ev.PoolStatistics)[-1]
    assert (statistics.in_use, statistics.peak) == (12 * GIB, 12 * GIB)


@pytest.mark.parametrize(
    ("prefix", "fields"),
    [
        (
            "2019-05-29 23:55:55.555823: E a/b.cc:8] ",
            {"level": "E", "stamp": "2019-05-29 23:55:55.555823"},
        ),
        ("F0000 00:00:1798173351.879915   18728 b.cc:234] ", {"level": "F"}),
        ("E0721 11:09:01.331894 77 b.cc:1] [3] ", {"level": "E", "device": 3, "rank": None}),
        ("WARNING:2025-06-06 20:45:54,562:jax._src.xla_bridge:791: ", {"level": "W"}),
        (
            "[rank3]:[E704 10:00:01.123456789 ProcessGroupNCCL.cpp:600] [PG 1 Rank 0] ",
            {"rank": 3, "level": "E"},
        ),
        ("[default1]:[rank9]:", {"rank": 9}),
        ("12: ", {"rank": 12}),
        ("worker-0: ", {"host": "worker-0"}),
        ("[1,5]<stderr>:", {"rank": 5}),
        ("[5] ", {"rank": 5}),
        (
            "node1:4242:4300 [2] misc/socket.cc:50 NCCL WARN ",
            {"host": "node1", "device": 2, "rank": None},
        ),
        ("(Trainer pid=42, ip=192.0.2.7) ", {"host": "192.0.2.7"}),
        ("(EngineCore pid=42) ERROR 01-02 10:00:01 [core.py:900] ", {"level": "E"}),
        (
            "I0226 14:42:37.250163 1398 run_docker.py:247] 2022-02-26 05:42:37.249592: E a.cc:7] ",
            {"level": "E"},
        ),
        ("proj-train-1  | ", {"host": "proj-train-1"}),
        ("2024-01-02T10:00:01Z stderr F  7: ", {"rank": 7, "level": None}),
        ("Jan 02 10:00:01 node1 unit[42]: ", {"host": "node1"}),
        ("> E   [12345.678901] [rank2]: ", {"rank": 2}),
    ],
)
def test_prefixes(prefix, fields):
    (event,) = events(prefix + "No visible GPU devices.\n", ev.NoGpu)
    assert {name: getattr(event, name) for name in fields} == fields
    assert event.text.removeprefix("NCCL WARN ") == "No visible GPU devices."


@pytest.mark.parametrize(
    "source",
    [
        '  File "a.py", line 3, in f\n    check("No CUDA GPUs are available")\n',
        '[rank0]:   File "a.py", line 3, in f\n[rank0]:     x = (\n[rank0]:       "No CUDA GPUs are available")\n',
        '--> 229     fail("No CUDA GPUs are available")\n',
        '│ ❱ 229 │   fail("No CUDA GPUs are available")   │\n',
        'raise RuntimeError("No CUDA GPUs are available")\n',
    ],
)
def test_quoted_source_is_not_an_error(source):
    assert events(source, ev.NoGpu) == []


def test_an_indented_paste_is_not_source():
    log = '      File "a.py", line 3, in f\n        init()\n    RuntimeError: No CUDA GPUs are available\n'
    assert [event.line for event in events(log, ev.NoGpu)] == [3]


def test_only_literals_that_every_match_contains_are_required():
    text = 'oops: "first words" ("left side" | "right side") ["maybe this"] "any number"~0..2\n'
    (message,) = messages_of(GrammarFile("site.lark", text))
    assert message.required_literals == [["first words"], ["left side", "right side"]]


def test_no_message_is_found_in_hexadecimal_ids():
    """All digits are alike to the scan, so a literal of digits and a to f would match by rng."""
    rng = random.Random(0)
    ids = (f"0x{rng.getrandbits(96):024x} 0x{rng.getrandbits(32):08X}" for _ in range(100_000))
    found = events("".join(f"buffer {pair}\n" for pair in ids))
    assert [event.kind for event in found] == ["log-end"]

import pickle

import pytest

import logdoctor
from logdoctor import events as ev
from logdoctor.output.text import TextRenderer
from logdoctor.parsing import scanner
from logdoctor.parsing.folding import MAX_EVENTS, EventFolder
from logdoctor.sources import scan_bytes
from tests.support import CUBLAS, events, fixture

PROGRESS = "step 100: loss=0.1234 lr=0.0003\n"


def failed_allocation(size, rank=0):
    return f"[{rank}] 2024-05-29 23:55:55.555823: E a/cuda_driver.cc:828] failed to allocate 1.00G ({size} bytes) from device: CUDA_ERROR_OUT_OF_MEMORY\n"


def test_repeats_fold_into_first_last_and_largest_for_each_rank():
    sizes = [1000 + n * 7919 % 5000 for n in range(300)]
    found = events(
        "".join(failed_allocation(size, rank) for size in sizes for rank in (1, 2)),
        ev.AllocationRefused,
    )
    for rank in (1, 2):
        own = [event for event in found if event.rank == rank]
        assert sum(event.count for event in own) == 300
        assert len(own) < 20
        assert {sizes[0], sizes[-1], max(sizes)} <= {event.requested for event in own}


def test_deduplication_agrees_with_parsing_every_line(monkeypatch):
    log = (
        "".join(failed_allocation(100000 + n * 7919 % 900000, n % 12) for n in range(9000)) + CUBLAS
    )

    def summary():
        found = events(log)
        by_rank = [
            [e for e in found if isinstance(e, ev.AllocationRefused) and e.rank == rank]
            for rank in range(12)
        ]
        extremes = [
            (
                sum(e.count for e in own),
                own[0].line,
                own[-1].last_line,
                max(e.requested for e in own),
            )
            for own in by_rank
        ]
        return extremes, [event.line for event in found if isinstance(event, ev.HandleFailed)]

    deduplicated = summary()
    monkeypatch.setattr(scanner, "MIN_DEDUP_HITS", 10**9)
    assert deduplicated == summary()
    assert deduplicated[1] == [9001]


def test_deduplication_keeps_statuses_apart():
    lines = (
        f"E0301 10:00:00.000001 1 a.cc:1] CUDA error: {700 + 10 * (n % 2)}\n" for n in range(6000)
    )
    counts = {event.status: event.count for event in events("".join(lines), ev.CudaError)}
    assert counts == {"ILLEGAL_ADDRESS": 3000, "ASSERT": 3000}


@pytest.mark.parametrize("offset", range(-260, 1, 52))
def test_a_wrapped_message_across_a_block_boundary_is_read_once(offset):
    message = fixture("wrapped-driver-oom").read_text()
    for boundary in (512 << 10, (512 << 10) - scanner.LOOK_AHEAD_BYTES):
        before = (boundary + offset) // len(PROGRESS)
        found = events(PROGRESS * before + message + PROGRESS * 40000, ev.AllocationRefused)
        assert [event.line - before for event in found] == [1, 5, 9, 11, 13, 15, 17]
        assert all(event.count == 1 for event in found)


def test_lines_of_different_ranks_are_never_joined():
    log = "0: Limit:   100\n1: Limit:   200\n1: InUse:   20\n0: InUse:   10\n"
    assert [(e.rank, e.limit, e.in_use) for e in events(log, ev.PoolStatistics)] == [
        (0, 100, 10),
        (1, 200, 20),
    ]


def test_repeated_lines_of_one_width_are_not_joined():
    (event,) = events(
        "could not allocate pinned host memory of size: 2147483648\n" * 5, ev.HostAllocationFailed
    )
    assert (event.requested, event.count) == (2147483648, 5)


@pytest.mark.parametrize("width", range(20, 38))
def test_a_wrapped_glog_prefix_does_not_continue_a_full_line_above_it(width):
    info = "I0000 00:00:1798173705.412254   24836 gpu_device.cc:2036] Created a device "
    error = "E0000 00:00:1798173705.820053   24836 cuda_dnn.cc:447] No visible GPU devices."
    lines = [info.ljust(4 * width, "x"), error]
    log = "".join(
        line[at : at + width] + "\n" for line in lines for at in range(0, len(line), width)
    )
    (event,) = events(log, ev.NoGpu)
    assert event.line >= 5 and event.level != "I"


def test_a_number_that_may_be_cut_is_not_given():
    opening = "failed call to cuDevicePrimaryCtxRetain: CUDA_ERROR_OUT_OF_MEMORY; total memory reported: 340873"
    assert events(f"{opening}\n05216\n", ev.CudaError)[0].total == 34087305216
    assert events(f"{opening}\n05216 and so on\n", ev.CudaError)[0].total is None


def test_an_error_inside_an_endless_line_is_found():
    log = "x" * 3_000_000 + " " + CUBLAS.strip() + " " + "y" * 3_000_000
    assert [(event.line, event.count) for event in events(log, ev.HandleFailed)] == [(1, 1)]


def test_a_saved_report_is_not_diagnosed_again():
    saved = TextRenderer().render([logdoctor.diagnose(fixture("context-oom"))])
    assert logdoctor.diagnose(saved).findings == []
    assert [finding.cause for finding in logdoctor.diagnose(saved + CUBLAS).findings] == [
        "no-headroom"
    ]


def test_a_preview_leaves_the_scan_as_it_was():
    live = scanner.Scanner("log")
    live.feed(CUBLAS.encode())
    assert live.catch_up() == 1
    assert live.preview() == live.preview() == live.finish()


def test_a_full_folder_still_takes_the_first_of_a_kind():
    folder = EventFolder()
    for rank in range(MAX_EVENTS + 50):
        folder.add(ev.PeerLost(form="connection", rank=rank), 1, rank + 1)
    folder.add(ev.HardwareFailed(rank=10**6), 1, 10**6)
    assert (len(folder.events()), folder.dropped) == (MAX_EVENTS + 1, 50)


def test_the_report_says_when_events_were_left_out(monkeypatch):
    monkeypatch.setattr("logdoctor.parsing.folding.MAX_EVENTS", 10)
    (note,) = logdoctor.diagnose(
        "".join(f"[rank{n}]: Connection closed by peer\n" for n in range(30))
    ).notes
    assert "20 later lines" in note


def test_a_scan_is_small():
    assert len(pickle.dumps(scan_bytes((PROGRESS * 1000 + CUBLAS).encode() * 100))) < 20_000


@pytest.mark.parametrize("width", range(120, 140))
def test_a_wrapped_message_that_repeats_a_sentence_is_one_message(width):
    holders = "".join(f"Process {101500 + n} has 1.19 GiB memory in use. " for n in range(15))
    message = (
        "OutOfMemoryError: CUDA out of memory. Tried to allocate 52.00 MiB. GPU 0 has a total "
        f"capacity of 31.74 GiB of which 39.62 MiB is free. {holders}Including non-PyTorch memory, "
        "this process has 13.82 GiB memory in use."
    )
    log = "".join(message[at : at + width] + "\n" for at in range(0, len(message), width))
    (event,) = events(log, ev.TorchOutOfMemory)
    assert len(event.holders) == 15


@pytest.mark.parametrize("quoted_first", [True, False])
def test_a_repeated_line_counts_only_where_it_is_not_source_code(quoted_first):
    line = '"CUDA error: an illegal memory access was encountered"\n'
    quoted, printed = f"raise RuntimeError(\n{line}{PROGRESS}", f"The reply was\n{line}{PROGRESS}"
    (event,) = events(quoted + printed if quoted_first else printed + quoted, ev.CudaError)
    assert (event.count, event.line) == (1, 5 if quoted_first else 2)


def test_a_line_that_returns_after_many_others_has_its_own_timestamp():
    minutes = [*((minute, minute) for minute in range(30)), (59, 10)]
    log = "".join(
        f"2024-03-05T10:{minute:02}:00Z KeyError: 'k{key}'\n{PROGRESS}" for minute, key in minutes
    )
    assert events(log, ev.ExceptionRaised)[-1].stamp == "2024-03-05T10:59:00Z"

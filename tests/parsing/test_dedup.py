"""Deduplication must give the same results as parsing every line."""

import random
from collections import Counter

import pytest

import logdoctor
from logdoctor import events as ev
from logdoctor.parsing import scanner
from tests.support import CUBLAS, events

LINES = 900
GLOG = "2025-03-01 10:00:00.000001: I tensorflow/core/common_runtime/executor.cc:284]"
CAUGHT = 'Traceback (most recent call last):\n  File "data.py", line 88, in load\n    image = decode(path)\n'
UNCAUGHT = CAUGHT.replace("in load", "in <module>")
WORDS = ["conv", "relu", "dense", "pool", "norm", "gather", "concat", "slice"]
KINDS = {
    "caught errors": CAUGHT + "ValueError: cannot decode /data/{name}.jpg\n",
    "a sign in the path": CAUGHT + "OSError: cannot read /kaggle/input/{name}.jpg (retry {rank})\n",
    "bare errors": "skipping a sample of the training set\nKeyError: '{name}'\n",
    "verbose logging": GLOG + " Process node {words}\n",
    "ids after a status": "E0301 10:00:00.000001 1 a.cc:1] CUDA error: 7{bit}0; request {name}\n",
    "ids after a size": "[{rank}] failed to allocate 1.00G ({size} bytes) from device: CUDA_ERROR_OUT_OF_MEMORY for 0x{name}\n",
    "free text": CAUGHT + "KeyError: no entry for {words}\n",
    "after a bar": "\r 12%|██▌ | 1/5000 [01:02<03:12]CUDA error: 7{bit}0; request {name}\n",
    "ranks": "".join(f"[rank{{rank}}]: {line}\n" for line in CAUGHT.splitlines())
    + "[rank{rank}]: ValueError: cannot decode /data/{name}.jpg\n",
}


def noisy_log(kind, count=LINES, seed=0):
    rng = random.Random(seed)
    return "".join(
        KINDS[kind].format(
            name="".join(rng.choices("abcdefghijklmnopqrstuvwxyz0123456789", k=rng.randint(8, 14))),
            words=" ".join(rng.choices(WORDS, k=rng.randint(3, 6))),
            rank=rng.randrange(4),
            bit=rng.randrange(2),
            size=rng.randrange(10**8, 10**9),
        )
        + f"step {step}: loss=0.5\n"
        for step in range(count)
    )


def summary(log):
    counts, lines, largest = Counter(), {}, 0
    for event in events(log):
        key = (event.kind, event.rank, *(getattr(event, name, None) for name in event.identity))
        counts[key] += event.count
        lines.setdefault(key, event.line)
        largest = max(largest, getattr(event, "requested", 0))
    return counts, lines, largest


@pytest.fixture
def parsed(monkeypatch):
    """Start deduplicating after only a few hits, and list the lines that are parsed."""
    texts = []
    read = scanner.extract_events

    def record_and_read(matcher, block, record, *rest):
        texts.append(record.text)
        return read(matcher, block, record, *rest)

    monkeypatch.setattr(scanner, "extract_events", record_and_read)
    monkeypatch.setattr(scanner, "MIN_DEDUP_HITS", 20)
    return texts


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
def test_lines_that_differ_in_their_data_are_counted_and_not_parsed(kind, parsed, monkeypatch):
    log = noisy_log(kind)
    deduplicated = summary(log)
    assert len(parsed) < LINES / 4
    monkeypatch.setattr(scanner, "MIN_DEDUP_HITS", 10**9)
    exact = summary(log)
    if kind == "bare errors":  # only those that are parsed get a traceback
        for counts, _, _ in (deduplicated, exact):
            del counts["traceback", None, "bare"]
    assert deduplicated == exact


@pytest.mark.parametrize(
    ("kind", "outlier"),
    [
        ("verbose logging", f"{GLOG} Process node conv: CUDA_ERROR_ILLEGAL_ADDRESS\n"),
        ("caught errors", CAUGHT + "ValueError: cannot decode CUDA_ERROR_ILLEGAL_ADDRESS\n"),
    ],
)
def test_an_error_in_the_place_of_the_data_is_found(kind, outlier, parsed):
    before = noisy_log(kind) + outlier
    (error,) = events(before + noisy_log(kind, seed=1), ev.CudaError)
    assert (error.line, error.count) == (before.count("\n"), 1)


@pytest.mark.parametrize(
    ("outlier", "setting"),
    [
        (UNCAUGHT + "ValueError: cannot decode /data/last0.jpg\n", "script"),
        (CAUGHT + "TypeError: not a tensor\n", "inner"),
    ],
)
def test_a_traceback_unlike_those_around_it_is_read_whole(outlier, setting, parsed, monkeypatch):
    monkeypatch.setattr("logdoctor.parsing.folding.MAX_VARIANTS", LINES)
    before = noisy_log("caught errors") + outlier
    found = events(before + noisy_log("caught errors", seed=1), ev.Traceback)
    (own,) = (event for event in found if event.line == before.count("\n"))
    assert (own.setting, own.file) == (setting, "data.py")


def test_the_last_few_different_messages_are_kept(parsed):
    log = (
        noisy_log("free text") + CAUGHT + "KeyError: the real trouble\n" + noisy_log("free text", 3)
    )
    assert "KeyError: the real trouble" in [event.text for event in events(log, ev.Traceback)]


def test_lines_that_are_equally_long_because_their_ids_are_count_one_by_one():
    names = ["a1b2", "9fc3", "ee07", "0d4b", "77ab", "c0de"]
    log = "".join(f"job {name} could not be saved: No space left on device\n" for name in names)
    (event,) = (event for event in events(log) if event.kind == "known-issue")
    assert (event.count, event.text) == (len(names), log.splitlines()[0])


def test_the_ending_after_many_errors_is_diagnosed(parsed):
    report = logdoctor.diagnose(noisy_log("caught errors") + CUBLAS + "Aborted (core dumped)\n")
    assert (report.root_cause.cause, report.outcome) == ("no-headroom", "failed")
    assert sum(event.count for event in report.events if event.kind == "traceback") == LINES


def test_a_long_log_with_sparse_errors_is_deduplicated_in_larger_batches(parsed, monkeypatch):
    monkeypatch.setattr(scanner, "MIN_DEDUP_HITS", 1500)
    monkeypatch.setattr(scanner, "MAX_LINES_BEFORE_DEDUP", 100)
    quiet = "step 1: loss=0.5\n" * 200
    log = "".join(noisy_log("caught errors", 1, seed) + quiet for seed in range(2400))
    assert sum(event.count for event in events(log, ev.Traceback)) == 2400
    assert len(parsed) < 2400  # of twice as many lines

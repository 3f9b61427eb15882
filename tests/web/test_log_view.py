"""The lines, marks and folds of the log view."""

import gzip
import json

import pytest

from logdoctor.web.display import display_lines
from tests.support import CUBLAS, ROOT
from tests.web.conftest import page_diagnosis
from tests.web.logs import ECC, TIMEOUT, rank_logs, steps, traceback_for


def failed_first(files):
    return [log.name for log in page_diagnosis(files).view.logs if log.failed_first]


@pytest.mark.parametrize(
    "encode",
    [
        lambda text: gzip.compress(text.encode()),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: b"caf\xe9 \x1b[31m10%\r20%\x1b[0m" + text.encode(),
        lambda text: "\n".join(
            json.dumps({"log": line}) for line in text.splitlines(True)
        ).encode(),
    ],
    ids=["gzip", "utf-16", "carriage returns", "terminal codes", "JSON lines"],
)
def test_a_mark_is_on_its_line_in_any_form_of_log(encode):
    (log,) = page_diagnosis({"a": encode(steps(9) + CUBLAS + steps(1))}).view.logs
    assert list(log.marks) == [10]
    assert "failed to create cublas handle" in log.lines[9]


def test_a_progress_bar_shows_its_last_state_and_the_message_after_it():
    assert display_lines(b"\r 1%|#  | 1/9\r90%|###| 8/9\rKilled\n") == ["90%|###| 8/9 ↵ Killed"]


def test_a_very_long_line_keeps_both_ends():
    words = " ".join(f"{n:x}" for n in range(100_000))
    (log,) = page_diagnosis({"a": f"first {words} last\n"}).view.logs
    (line,) = log.lines
    assert (line[:5], line[-4:], "are not shown]" in line) == ("first", "last", True)
    assert len(line) < 30_000


def test_the_rank_that_failed_first():
    assert failed_first(rank_logs()) == ["rank5.log"]
    assert failed_first(rank_logs() | {"rank5.log": steps(40)}) == ["rank5.log"]  # the silent one
    assert failed_first({"rank0.log": TIMEOUT, "rank1.log": TIMEOUT}) == []
    assert failed_first({"rank0.log": steps(5), "rank1.log": steps(5)}) == []


def test_the_rank_with_an_ordinary_bug_failed_first():
    files = {path.name: path.read_bytes() for path in (ROOT / "tests/data").glob("jax-distr*/*")}
    (name,) = failed_first(files)
    assert b"KeyError" in files[name]


def test_files_of_an_earlier_attempt_say_so():
    files = {
        f"logs/attempt_{n}/0/stderr.log": traceback_for(ECC if n else "KeyError: 3") for n in (0, 1)
    }
    endings = [log.ending for log in page_diagnosis(files).view.logs]
    assert endings == ["is from an earlier attempt", "ended with an exception"]


def test_a_long_traceback_is_shown_whole_with_the_kind_of_each_frame():
    library = '  File "/env/lib/python3.11/site-packages/lib/{}.py", line 1, in f\n    {}()\n'
    frames = "".join(library.format(letter, letter) for letter in "abcdefghijklmnopqrstuvwxyz")
    log = steps(50) + traceback_for(frames + ECC)
    (log,) = page_diagnosis({"a": log}).view.logs
    assert [log.pieces(number)[0][1] for number in (51, 52, 53, 54, 55, 106)] == [
        *("", "own", "own"),
        *("library", "library", ""),
    ]

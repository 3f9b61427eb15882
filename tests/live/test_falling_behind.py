"""A job never waits for the analysis, whatever state that is in."""

import signal
import subprocess
import tempfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from logdoctor.live.buffer import KEPT_END, Spool
from logdoctor.live.protocol import Gap, Text
from tests.live.helpers import FLOOD, analysis_process, python, read_until, site_rule
from tests.support import CUBLAS, LOGDOCTOR, MIB, cli, first_report

# Every 20,000 steps then cost the analysis a second, however fast the parser is.
SLOW_SCANNER = """
import time
from logdoctor.parsing.scanner import Scanner
feed = Scanner.feed
def slow_feed(self, data):
    until = time.thread_time() + data.count(b"step") / 20000
    while time.thread_time() < until: pass
    feed(self, data)
Scanner.feed = slow_feed
def diagnose(case): pass
"""


def test_a_job_ends_while_the_analysis_stands_still(start, tmp_path):
    source = (
        "import sys\nprint('ready', flush=True); input()\n"
        "for _ in range(3000): sys.stderr.write('step 1: loss=0.5 and some more words\\n' * 1000)\n"
        f"sys.stderr.write({CUBLAS!r} + 'copying one more of the files\\n' * 200_000)\n"
        "print('done', flush=True); input(); sys.exit(1)"
    )
    saved = tmp_path / "report.json"
    run = start("run", "--report", saved, "--", *python(source), stderr=subprocess.DEVNULL)
    read_until(run.stdout, b"ready")
    analysis = analysis_process(run)
    analysis.send_signal(signal.SIGSTOP)
    run.stdin.write(b"\n")
    read_until(run.stdout, b"done")
    analysis.send_signal(signal.SIGCONT)
    run.communicate(b"\n")
    report = first_report(saved.read_text())
    assert report["findings"][0]["evidence"][0]["line"] == 3_000_001
    assert not any("skipped" in note for note in report["notes"])


@pytest.fixture
def slow(tmp_path):
    return ["--rules", str(site_rule(tmp_path / "rules", SLOW_SCANNER)), "--format", "json"]


def test_a_slow_analysis_still_reads_everything(slow):
    half = FLOOD[: 54 * 40_000]
    report = first_report(cli("-q", *slow, stdin=half + CUBLAS.encode() + half).stderr)
    assert report["findings"][0]["evidence"][0]["line"] == 40_001
    assert not any("skipped" in note for note in report["notes"])


def test_a_signal_makes_a_slow_analysis_skip_to_the_end(start, slow):
    pipe = start("-q", *slow)
    pipe.stdin.write(b"export XLA_PYTHON_CLIENT_MEM_FRACTION=0.97\n" + FLOOD * 2)
    pipe.send_signal(signal.SIGTERM)
    report = first_report(pipe.communicate(CUBLAS.encode())[1])
    assert {1, 1_600_002} <= {event["line"] for event in report["events"]}
    assert any("could not keep up" in note for note in report["notes"])


@pytest.mark.parametrize(
    "template", ['"$@" < log', 'cat log | "$@"', 'sleep 1 | cat log | tee copy | "$@"']
)
def test_a_saved_log_is_read_whole_however_slow_the_analysis(slow, tmp_path, template):
    half = FLOOD[: 54 * 20_000]
    (tmp_path / "log").write_bytes(half + CUBLAS.encode() + half)
    command = ["sh", "-c", template, "sh", *LOGDOCTOR, "-q", *slow]
    report = first_report(subprocess.run(command, cwd=tmp_path, capture_output=True).stderr)
    assert report["findings"][0]["evidence"][0]["line"] == 20_001
    assert not any("skipped" in note for note in report["notes"])


def test_without_a_disk_the_spool_is_bounded_and_keeps_both_ends(monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", "/absent")
    spool = Spool(16 * MIB)
    for number in range(100):
        spool.add(Text(number, b"%07d\n" % number * (MIB // 8)))
        assert spool.size <= 16 * MIB
    pieces = spool.take(16 * MIB)
    texts = b"".join(each.data for each in pieces if isinstance(each, Text))
    assert texts.startswith(b"0000000\n")
    assert texts.endswith(b"0000098\n" * (MIB // 8) + b"0000099\n" * (MIB // 8))
    assert len(texts) > KEPT_END
    assert sum(isinstance(each, Gap) for each in pieces) == 1


SIZES = st.integers(0, 300)


@given(st.lists(st.tuples(st.sampled_from(["add", "add", "take", "thin", "skip"]), SIZES, SIZES)))
def test_what_the_spool_gives_stands_where_it_stood_in_the_log(steps):
    log = b"".join(b"line %d\n" % number for number in range(20_000))
    spool, written, pieces = Spool(400), 0, []
    for moment, (step, size, other) in enumerate(steps):
        if step == "add" and size:
            spool.add(Text(moment, log[written : written + size]))
            written += size
        elif step == "take":
            pieces += spool.take(size)
        elif step == "thin":
            spool.thin(size, other + 1)
        elif step == "skip":
            spool.skip_to_end(size + 1)
    offset = 0
    for piece in [*pieces, *spool.take(MIB)]:
        if isinstance(piece, Gap):
            assert log[offset : offset + piece.size].count(b"\n") == piece.lines
            offset += piece.size
        else:
            assert log.startswith(piece.data, offset)
            offset += len(piece.data)
    assert (offset, spool.size) == (written, 0)


def test_a_gap_lies_between_line_ends():
    spool = Spool(MIB)
    spool.add(Text(0, b"first line\nsecond\nthird line\nlast\n"))
    spool.thin(3, 8)
    before, after = b"first line\n", b"last\n"
    *front, gap, back = spool.take(MIB)
    assert (b"".join(each.data for each in front), gap, back.data) == (before, Gap(18, 2), after)

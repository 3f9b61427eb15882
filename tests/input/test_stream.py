"""The same diagnosis, on the same line, however the log was saved."""

import bz2
import gzip
import json
import lzma
import sys

import pytest

import logdoctor
from logdoctor.input.cleaning import clean
from logdoctor.input.stream import TextStream
from tests.support import CUBLAS, fixture, verdict

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

LOG = f"café, naïve\nstep 1\n{CUBLAS}Aborted (core dumped)\n"


def each_line(change):
    return "".join(change(line) + "\n" for line in LOG.splitlines()).encode()


FORMS = {
    "crlf": LOG.replace("\n", "\r\n").encode(),
    "cr": LOG.replace("\n", "\r").encode(),
    "doubled cr": LOG.replace("\n", "\r\r\n").encode(),
    "utf-8 with a mark": LOG.encode("utf-8-sig"),
    "utf-16": LOG.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 big-endian, no mark": LOG.encode("utf-16-be"),
    "utf-32": LOG.encode("utf-32"),
    "utf-32 big-endian": f"\ufeff{LOG}".encode("utf-32-be"),
    "utf-16 big-endian": f"\ufeff{LOG}".encode("utf-16-be"),
    "utf-16 little-endian, no mark": LOG.encode("utf-16-le"),
    "utf-16 appended to utf-8": b"start " * 200 + LOG.encode("utf-16-le"),
    "cp1252 with no-break spaces": LOG.replace(" ", "\xa0").encode("cp1252"),
    "shift-jis": LOG.replace("café, naïve", "学習").encode("shift-jis"),
    "no-break spaces": LOG.replace(" ", "\xa0").encode(),
    "colours": each_line(lambda line: line.replace(" ", "\x1b[0m \x1b[1;31m")),
    "colours without escape": each_line(lambda line: line.replace(" ", "[0m [1;31m")),
    "syslog": each_line(lambda line: f"Jan 02 10:00:01 n1 job[4]: x#012#033[31m{line}#033[0m"),
    "backspaces": each_line(
        lambda line: "1/9 [=>..]" + "\b" * 10 + line.replace("cublas", "cubk\blas")
    ),
    "progress bar": each_line(lambda line: f"\r 4%|█   | 4/99 [00:04<00:06,  9.90it/s]{line}"),
    "box": each_line(lambda line: f"│ {line:<130} │"),
    "gzip": gzip.compress(LOG.encode()),
    "gzip in members": gzip.compress(LOG[:50].encode()) + gzip.compress(LOG[50:].encode()),
    "bzip2": bz2.compress(LOG.encode()),
    "xz of utf-16": lzma.compress(LOG.encode("utf-16")),
    "zstd": zstd.compress(LOG.encode()),
    "docker": each_line(lambda line: json.dumps({"log": f"\x1b[31m{line}\n", "stream": "stderr"})),
    "json behind a prefix": each_line(lambda line: f"pod-1 | {json.dumps({'message': line})}"),
    "json with the error beside the message": each_line(
        lambda line: json.dumps({"msg": "step failed", "error": line})
    ),
    "json with an error object": each_line(
        lambda line: json.dumps({"message": "step failed", "error": {"stack_trace": [line]}})
    ),
    "ts": each_line(lambda line: f"Mar 01 10:00:00 {line}"),
    "ts -s": each_line(lambda line: f"00:00:04.123456 {line}"),
    "cloud logger": each_line(
        lambda line: json.dumps({"id": 1, "jsonPayload": {"message": f"x\n{line}"}})
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_diagnosis(form):
    report = logdoctor.diagnose(FORMS[form])
    assert verdict(report) == verdict(logdoctor.diagnose(LOG))
    (evidence,) = report.findings[0].evidence
    assert (evidence.line, evidence.text) == (
        3,
        "failed to create cublas handle: CUBLAS_STATUS_NOT_INITIALIZED",
    )
    assert report.notes == []


@pytest.mark.parametrize("form", ["crlf", "colours without escape", "syslog", "docker"])
def test_a_form_that_only_a_few_lines_of_a_large_log_have(form):
    plain = b"loading the next shard\n" * 15_000
    log = plain + FORMS[form] + plain * 2
    stream = TextStream()
    text = b"".join([*stream.feed(log), *stream.finish()])
    assert text == plain + clean(FORMS[form]) + plain * 2 != log


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_richs_boxes_in_a_wide_encoding(encoding):
    lines = [
        "╭─────────── Traceback (most recent call last) ───────────╮",
        "│ /work/train.py:12 in <module>                           │",
        "│ ❱ 12 │   │   step(batch)                                │",
        "╰─────────────────────────────────────────────────────────╯",
        f"│ {CUBLAS.strip()} │",
    ]
    log = "\n".join(lines) + "\n"
    report = logdoctor.diagnose(f"\ufeff{log}".encode(encoding))
    assert report.findings[0].cause == "no-headroom"
    assert report.events == logdoctor.diagnose(log).events


def test_padding_after_a_wrapped_line():
    log = fixture("wrapped-driver-oom").read_text()
    assert (
        logdoctor.diagnose(log.replace("\n", "  \n")).findings == logdoctor.diagnose(log).findings
    )


@pytest.mark.parametrize("indent", [1, None])
def test_notebook(indent):
    cell = {
        "cell_type": "code",
        "source": [
            'os.environ["XLA_CLIENT_MEM_FRACTION"] = "0.99"\n',
            'print("No visible GPU devices")',
        ],
        "outputs": [
            {"name": "stderr", "text": ["step 1\n", CUBLAS]},
            {"traceback": ["\x1b[31mXlaRuntimeError\x1b[0m: No BLAS support for stream"]},
        ],
    }
    text = json.dumps({"cells": [cell], "nbformat": 4}, indent=indent)
    (finding,) = logdoctor.diagnose(text).findings
    assert finding.evidence[0].cell == 1
    assert not indent or "cublas handle" in text.splitlines()[finding.evidence[0].line - 1]
    assert finding.fixes[1].env == {"XLA_CLIENT_MEM_FRACTION": "0.80"}


@pytest.mark.parametrize("compress", [gzip.compress, lzma.compress, zstd.compress])
def test_a_truncated_archive_is_read_as_far_as_it_goes(compress):
    archive = compress((LOG + "".join(f"step {n * n}\n" for n in range(60000))).encode())
    report = logdoctor.diagnose(archive[: len(archive) * 3 // 4])
    assert "handle-failed" in [event.kind for event in report.events]
    assert report.events[-1].line > 30_000
    assert "cut short" in report.notes[0]


def test_a_damaged_archive_says_so():
    assert "damaged" in logdoctor.diagnose(b"\x1f\x8b" + b"not really gzip" * 9).notes[0]


@pytest.mark.parametrize("log", ["", " \n\n", gzip.compress(b"", mtime=0)])
def test_an_empty_log_gets_a_note_on_likely_reasons(log):
    (note,) = logdoctor.diagnose(log).notes
    assert all(hint in note for hint in ("empty", "2>&1", "TF_CPP_MIN_LOG_LEVEL"))

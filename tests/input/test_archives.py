"""A tar or zip archive is read like a folder."""

import gzip
import io
import json
import os
import subprocess
import tarfile
import zipfile

import pytest

import logdoctor
from logdoctor.input import archives
from tests.support import CUBLAS, cli, first_report, need_program

LOGS = {"job/rank0.log": "step 1\n", "job/rank1.log": f"step 1\n{CUBLAS}"}


def make_archive(kind, files=LOGS):
    buffer = io.BytesIO()
    files = {name: data.encode() if isinstance(data, str) else data for name, data in files.items()}
    if kind == "zip":
        with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, data in files.items():
                archive.writestr(name, data)
        return buffer.getvalue()
    with tarfile.open(fileobj=buffer, mode=f"w:{kind.partition('.')[2]}") as archive:
        for name, data in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return buffer.getvalue()


def diagnose_as_job(data, tmp_path):
    (tmp_path / "a").write_bytes(data)
    (report,) = logdoctor.diagnose_files([tmp_path / "a"], job=True)
    return report


def failed_member(report):
    return report.root_cause.evidence[0].source.partition("/a/")[2]


KINDS = ["zip", "tar", "tar.gz", "tar.xz"]


@pytest.mark.parametrize("kind", KINDS)
def test_each_member_is_a_log(kind, tmp_path):
    (tmp_path / f"logs.{kind}").write_bytes(make_archive(kind))
    quiet, failed = logdoctor.diagnose_files([tmp_path / f"logs.{kind}"])
    (evidence,) = failed.root_cause.evidence
    assert (quiet.findings, evidence.line) == ([], 2)
    assert evidence.source.endswith(f"logs.{kind}/job/rank1.log")


@pytest.mark.parametrize("kind", KINDS)
def test_as_one_job(kind, tmp_path):
    (tmp_path / f"logs.{kind}").write_bytes(make_archive(kind))
    (report,) = logdoctor.diagnose_files([tmp_path / f"logs.{kind}"], job=True)
    assert (report.root_cause.cause, report.root_cause.rank) == ("no-headroom", 1)


@pytest.mark.parametrize("kind", KINDS)
def test_as_bytes_and_on_stdin(kind):
    assert logdoctor.diagnose(make_archive(kind)).root_cause.cause == "no-headroom"
    done = cli("check", "--job", "--format", "json", "-", stdin=make_archive(kind))
    assert first_report(done.stdout)["findings"][0]["cause"] == "no-headroom"


@pytest.mark.parametrize(("kind", "size"), [("zip", 150), ("tar", 1700)])
def test_a_truncated_archive_is_reported(kind, size, tmp_path):
    (tmp_path / f"logs.{kind}").write_bytes(make_archive(kind)[:size])
    done = cli("check", "--format", "json", tmp_path)
    reports = json.loads(done.stdout)["reports"]
    errors_and_notes = " ".join(
        text for report in reports for text in [report["error"] or "", *report["notes"]]
    )
    assert "cut short" in errors_and_notes
    assert b"Traceback" not in done.stderr


BINARY = bytes(range(256)) * 20


@pytest.mark.parametrize("kind", ["zip", "tar"])
@pytest.mark.parametrize("start", ["../", "../../", "/", "./", "./../"])
def test_a_member_outside_the_current_folder(kind, start, tmp_path):
    report = diagnose_as_job(
        make_archive(kind, {"job.out": "ok\n", f"{start}logs/x.log": CUBLAS}), tmp_path
    )
    assert (failed_member(report), report.notes) == ("logs/x.log", [])


@pytest.mark.parametrize("outer", ["zip", "tar.gz"])
@pytest.mark.parametrize("inner", [*KINDS, "tar.bz2"])
def test_an_archive_inside_an_archive(outer, inner, tmp_path):
    report = diagnose_as_job(
        make_archive(outer, {f"n1.{inner}": make_archive(inner), "z.out": "ok\n"}), tmp_path
    )
    assert failed_member(report) == f"n1.{inner}/job/rank1.log"
    assert (len(report.sources), report.error) == (3, None)


@pytest.mark.parametrize(
    "data",
    [
        gzip.compress(make_archive("zip"), mtime=0),
        gzip.compress(make_archive("tar")[:1024], mtime=0)
        + gzip.compress(make_archive("tar")[1024:], mtime=0),
        make_archive("tar", {"first.log": "ok\n"}) + make_archive("tar"),
    ],
    ids=["compressed zip", "gzip in members", "joined tars"],
)
def test_compressed_and_concatenated_archives(data, tmp_path):
    report = diagnose_as_job(data, tmp_path)
    assert (failed_member(report), report.error) == ("job/rank1.log", None)


def test_a_sparse_member(tmp_path):
    with (tmp_path / "x.log").open("wb") as log:
        log.seek(1 << 20)  # as after logrotate's copytruncate
        log.write(CUBLAS.encode())
    data = subprocess.check_output([need_program("tar"), "-cSf", "-", "x.log"], cwd=tmp_path)
    assert failed_member(diagnose_as_job(data, tmp_path)) == "x.log"


def test_nesting_is_bounded(tmp_path):
    data = make_archive("zip")
    for _ in range(archives.MAX_DEPTH + 1):
        data = make_archive("zip", {"in.zip": data, "x.log": "ok\n"})
    assert (
        "/in.zip/in.zip/in.zip/in.zip: too large or too deeply"
        in diagnose_as_job(data, tmp_path).error
    )


@pytest.mark.parametrize("inner", ["zip", "tar.gz"])
@pytest.mark.parametrize("limit", ["MAX_NESTED_BYTES", "MAX_NESTED_MEMBERS"])
def test_the_size_of_inner_archives_is_bounded(inner, limit, monkeypatch, tmp_path):
    monkeypatch.setattr(archives, limit, 1)
    report = diagnose_as_job(
        make_archive("zip", {f"in.{inner}": make_archive(inner), "x.log": CUBLAS}), tmp_path
    )
    assert f"in.{inner}: too large" in report.error and failed_member(report) == "x.log"


@pytest.mark.parametrize(
    ("offset", "value", "reason"),
    [(8, 1, "encrypted"), (10, 99, "damaged, or compressed by"), (16, 0, "damaged")],
)
def test_an_unreadable_member_is_named_and_the_next_is_read(offset, value, reason, tmp_path):
    data = bytearray(make_archive("zip"))
    data[data.index(b"PK\x01\x02") + offset] = value  # the first entry's flags, method or CRC
    report = diagnose_as_job(data, tmp_path)
    assert f"job/rank0.log: {reason}" in report.error and failed_member(report) == "job/rank1.log"


@pytest.mark.parametrize("rest", [b"", b"x" * 100, b"x" * 2048], ids=["none", "cut", "damaged"])
def test_a_tar_that_ends_at_a_header(rest, tmp_path):
    assert (
        "damaged or cut short" in diagnose_as_job(make_archive("tar")[:1024] + rest, tmp_path).error
    )


def test_a_member_that_is_cut_short_is_read_as_far_as_it_goes(tmp_path):
    report = diagnose_as_job(make_archive("tar", {"x.log": CUBLAS + "." * 9000})[:2000], tmp_path)
    assert "x.log: damaged or cut short" in report.error and failed_member(report) == "x.log"


@pytest.fixture
def mixed_folder(tmp_path):
    folder = tmp_path / "job"
    (folder / ".old").mkdir(parents=True)
    (tmp_path / "elsewhere").mkdir()
    for name in (".old/a.log", ".old/b.log", ".hidden.log", "../elsewhere/c.log"):
        (folder / name).write_text(CUBLAS)
    (folder / "job.out").write_text("ok\n")
    (folder / "weights.bin").write_bytes(BINARY)
    (folder / "model.pt").write_bytes(make_archive("zip", {"version": "3\n"}))
    (folder / "more").symlink_to("../elsewhere")
    os.mkfifo(folder / "fifo")
    return folder


@pytest.mark.parametrize("is_archived", [False, True])
def test_every_skipped_file_is_named(mixed_folder, is_archived):
    path = mixed_folder.with_suffix(".tar") if is_archived else mixed_folder
    with tarfile.open(mixed_folder.with_suffix(".tar"), "w") as archive:
        archive.add(mixed_folder, ".")
    (report,) = logdoctor.diagnose_files([path])
    parts = report.notes[0].removeprefix(f"Not read in {path}: ").removesuffix(".").split("; ")
    assert {
        frozenset(part.replace(",", "").replace("more/", "more").split()) for part in parts
    } == {
        frozenset(words.split())
        for words in (
            ".old/ .hidden.log (hidden)",
            "model.pt weights.bin (binary)",
            "more (linked)",
            "fifo (special)",
        )
    }


@pytest.mark.parametrize("options", [[], ["--job"]])
def test_the_note_is_shown_among_many_logs(mixed_folder, options):
    (mixed_folder / "second.out").write_text("ok\n")
    done = cli("check", *options, ".", cwd=mixed_folder)
    assert (done.returncode, done.stdout.count(b"weights.bin")) == (0, 1)


def test_a_folder_of_hidden_logs_is_an_error_that_names_them(tmp_path):
    (tmp_path / ".a.log").write_text(CUBLAS)
    done = cli("check", tmp_path)
    assert (done.returncode, b".a.log (hidden)" in done.stderr) == (2, True)


def test_a_zip_in_a_folder_whose_log_comes_late(tmp_path):
    files = {f"{n}.png": BINARY for n in range(30)} | {"x.log": CUBLAS}
    (tmp_path / "all.zip").write_bytes(make_archive("zip", files))
    (report,) = logdoctor.diagnose_files([tmp_path])
    assert report.root_cause and "4.png and 25 more (binary)" in report.notes[0]

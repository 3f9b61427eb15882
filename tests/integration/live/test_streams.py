"""Where `run` reads a job's output, and what it leaves alone."""

import gzip
import io
import lzma
import os
import shlex
import subprocess
import tarfile

import pytest

from tests.conftest import HOLD
from tests.integration.live.helpers import FLOOD, RUN, python, read_until
from tests.support import CUBLAS, FALLBACK, LOGDOCTOR, clean_env, cli, first_report

LOGGED = (
    "import logging, sys\n"
    "logging.basicConfig(stream=sys.stdout)\n"
    "try: {}['label']\n"
    "except KeyError: logging.exception('training failed'); sys.exit(1)"
)


def in_shell(template, job, folder, env=None):
    """Run the job in place of {} in the shell command, and return its report."""
    run = shlex.join([*LOGDOCTOR, "run", "--report", "report.json", "--", *job])
    subprocess.run(
        ["bash", "-c", template.format(run)],
        cwd=folder,
        env=env or clean_env(),
        capture_output=True,
        timeout=120,
    )
    return first_report((folder / "report.json").read_text())


@pytest.mark.parametrize(
    ("template", "source"),
    [
        ("{} > log 2>&1", "output"),
        ("{} 2>&1 | cat", "output"),
        ("{} > out 2> err", "stdout"),
        ("{} | cat", "stdout"),
    ],
)
def test_an_error_that_is_logged_to_stdout(template, source, tmp_path):
    report = in_shell(template, python(f"print('start'); print({CUBLAS!r}); exit(1)"), tmp_path)
    finding = report["findings"][0]
    assert (finding["cause"], finding["severity"]) == ("no-headroom", "error")
    assert (finding["evidence"][0]["source"], finding["evidence"][0]["line"]) == (source, 2)
    report = in_shell(template, python(LOGGED), tmp_path)
    assert report["unexplained"][0]["text"] == "KeyError: 'label'"


def test_an_error_on_stdout_is_judged_against_the_state_at_its_moment(simulated, tmp_path):
    worker = f"{HOLD}import time\nprint('a\\n' * 99); hold(12500); time.sleep(3); print({CUBLAS!r})"
    job = ["sh", "-c", '"$@"; sleep 1; exit 1', "sh", *python(worker)]
    report = in_shell("{} | cat", job, tmp_path, simulated(tenants={0: 3400}))
    assert report["findings"][0]["memory"]["job"] >> 20 == 12500


def test_the_last_line_on_stdout_explains_a_bare_exit_status(tmp_path):
    report = in_shell("{} | cat", python("print('Error: no data set'); exit(2)"), tmp_path)
    assert report["unexplained"][0]["text"] == "Error: no data set"


def test_an_ordinary_stdout_is_left_out_of_the_report(tmp_path):
    report = in_shell("{} | cat", python("print('hello'); 1 / 0"), tmp_path)
    assert report["sources"] == ["stderr"]


def tar_of(text):
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w") as tar:
        member = tarfile.TarInfo("old.log")
        member.size = len(text)
        tar.addfile(member, io.BytesIO(text.encode()))
    return archive.getvalue()


def test_an_archive_on_stdout_is_not_opened():
    done = cli("run", "--", "cat", stdin=tar_of(FALLBACK))
    assert (done.stdout, done.stderr) == (tar_of(FALLBACK), b"")


@pytest.mark.parametrize(
    "data",
    [bytes(range(256)) * 20, gzip.compress(b"x"), lzma.compress(b"x"), tar_of("x")],
    ids=["binary", "gzip", "xz", "tar"],
)
def test_an_error_is_seen_after_binary_output(data, tmp_path):
    (tmp_path / "data").write_bytes(data)
    job = ["sh", "-c", f"cat data; echo; echo '{CUBLAS}'; exit 1"]
    findings = in_shell("{} > log 2>&1", job, tmp_path)["findings"]
    assert "no-headroom" in [finding["cause"] for finding in findings]


def test_what_a_file_held_before_is_not_the_jobs(tmp_path):
    (tmp_path / "log").write_text(CUBLAS)
    assert in_shell("{} >> log 2>&1", ["false"], tmp_path)["findings"] == []


def test_a_file_that_is_truncated_is_read_from_its_start(tmp_path):
    (tmp_path / "log").write_text("an earlier run\n" * 100)
    job = ["sh", "-c", f"echo '{CUBLAS}' > /dev/stderr; exit 1"]
    assert in_shell("{} >> log 2>&1", job, tmp_path)["findings"][0]["cause"] == "no-headroom"


def until_exists(name):
    return f"until [ -e {name} ]; do sleep 0.1; done"


NEIGHBOUR = f"({until_exists('started')}; echo '{CUBLAS}'; touch written; {until_exists('ended')})"
JOB_WITH_NEIGHBOUR = f"touch started; {until_exists('written')}; exit 1"


def test_a_neighbours_errors_in_the_same_file_are_not_the_jobs(tmp_path):
    template = f"exec > log 2>&1; {NEIGHBOUR} & {{}}; touch ended; wait"
    assert in_shell(template, ["sh", "-c", JOB_WITH_NEIGHBOUR], tmp_path)["findings"] == []


def test_a_neighbour_that_comes_later_is_noted(tmp_path):
    # The shell waits on a FIFO, because any process that it started would be an earlier neighbour.
    os.mkfifo(tmp_path / "fifo")
    template = f"exec > log 2>&1; ({{}}; touch ended) & read < fifo; {NEIGHBOUR} & wait"
    job = ["sh", "-c", f"echo > fifo; {JOB_WITH_NEIGHBOUR}"]
    assert any("Another process" in note for note in in_shell(template, job, tmp_path)["notes"])


@pytest.mark.parametrize("merge", ["", "2>&1"])
def test_a_job_learns_that_the_reader_of_its_stdout_has_gone(merge):
    script = f"{shlex.join(RUN)} yes {merge} | head -n 1; echo ${{PIPESTATUS[0]}}"
    done = subprocess.run(["bash", "-c", script], capture_output=True, timeout=120)
    assert done.stdout == b"y\n141\n"


def test_stdout_waits_for_a_reader_that_has_stopped(tmp_path):
    (tmp_path / "data").write_bytes(FLOOD)
    script = f"{shlex.join(RUN)} cat data | (sleep 3; cmp - data)"
    assert subprocess.run(["bash", "-c", script], cwd=tmp_path, timeout=120).returncode == 0


def test_the_report_waits_for_last_lines_that_a_stopped_reader_holds_up(tmp_path):
    source = (
        f"import os, time; os.write(1, b'x\\n' * 40000); time.sleep(1); print({CUBLAS!r}); exit(1)"
    )
    report = in_shell("{} 2>&1 | (sleep 6; cat)", python(source), tmp_path)
    assert report["findings"][0]["cause"] == "no-headroom"


def test_a_reader_learns_that_the_job_has_closed_its_stdout(start):
    run = start("run", "--", "sh", "-c", "echo all; exec >&-; read line; exit 3")
    assert run.stdout.read() == b"all\n"
    run.stdin.close()
    assert run.wait() == 3


def test_the_job_outlives_logdoctor_itself(start):
    run = start("run", "--", "sh", "-c", "echo ready; read line; echo out; echo err >&2")
    read_until(run.stdout, b"ready")
    run.kill()
    run.wait()
    assert run.communicate(b"\n") == (b"out\n", b"err\n")


def test_a_retry_reads_only_its_own_part_of_the_file(tmp_path):
    job = python(
        f"import os\nif 'XLA_PYTHON_CLIENT_PREALLOCATE' not in os.environ: exit({CUBLAS!r})"
    )
    with (tmp_path / "log").open("wb") as log:
        command = [*LOGDOCTOR, "run", "--retry", "1", "--", *job]
        done = subprocess.run(command, stdout=log, stderr=log, env=clean_env(), timeout=120)
    log = (tmp_path / "log").read_text()
    assert (done.returncode, log.count("=== logdoctor report")) == (0, 1)
    assert log.splitlines()[-1].startswith("logdoctor: retry 1 of 1")

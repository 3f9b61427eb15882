"""`--retry` gives the job all of its input again, or does not retry."""

import os
import shlex
import socket
import subprocess

import pytest

from tests.integration.live.helpers import python, read_until
from tests.support import CUBLAS, LOGDOCTOR, clean_env

RETRY = ["run", "--gpu", "none", "--retry", "1", "--"]
IS_CURED = "import os, sys\nis_cured = 'XLA_PYTHON_CLIENT_PREALLOCATE' in os.environ\n"
IGNORES_INPUT = python(f"{IS_CURED}print('done') if is_cured else exit({CUBLAS!r})")
# It fails after two lines, and once cured prints how many lines it got.
COUNTS_LINES = python(f"""{IS_CURED}
open("started", "w").close()
source = open(sys.argv[1] if sys.argv[1:] else 0, "rb", buffering=0)
print(len(source.readlines())) if is_cured else exit(source.readline() and source.readline() and {CUBLAS!r})
""")


def in_bash(template, job, folder):
    (folder / "data").write_text("line\n" * 100)
    script = template.format(shlex.join([*LOGDOCTOR, *RETRY, *job]))
    options = {"cwd": folder, "env": clean_env(), "stdin": subprocess.DEVNULL, "timeout": 120}
    return subprocess.run(["bash", "-c", script], capture_output=True, text=True, **options)


@pytest.mark.parametrize(
    ("template", "lines"),
    [
        ("{} < data", 100),
        ("(read header; {}) < data", 99),
        ("{} <<E\na\nb\nc\nE", 3),
        ('{} <<< "$(seq 30000)"', 30000),
        ("exec 5< <(seq 7); wait $!; {} /dev/fd/5", 7),
    ],
)
def test_input_that_can_be_replayed(template, lines, tmp_path):
    done = in_bash(template, COUNTS_LINES, tmp_path)
    assert (done.returncode, done.stdout) == (0, f"{lines}\n")


def test_a_program_on_stdin_is_run_again(tmp_path):
    done = in_bash(f"{{}} <<'E'\nprint('attempt'); exit({CUBLAS!r})\nE", python("")[:1], tmp_path)
    assert (done.returncode, done.stdout) == (1, "attempt\n" * 2)


@pytest.mark.parametrize(
    ("template", "reason"),
    [
        ("seq 100000 | {}", "stdin is a pipe"),
        ("(until [ -e started ]; do sleep 0.1; done; seq 2) | {}", "stdin is a pipe"),
        ("{} <(seq 100000)", "descriptor 63 is a pipe"),
        ("mkfifo fifo; seq 9 > fifo & {} fifo", "fifo is a named pipe"),
    ],
)
def test_input_that_is_gone(template, reason, tmp_path):
    done = in_bash(template, COUNTS_LINES, tmp_path)
    assert (done.returncode, done.stdout) == (1, "")
    assert f"not retrying, because {reason}" in done.stderr


def test_a_file_that_the_job_has_changed(tmp_path):
    job = ["sh", "-c", f"echo more >> data; echo '{CUBLAS}' >&2; exit 1"]
    assert "because stdin is a file that has changed" in in_bash("{} < data", job, tmp_path).stderr


@pytest.mark.parametrize("template", ["{} < /dev/null", "{} <&-", "yes | {}", "{} 3> >(cat)"])
def test_input_that_the_job_has_not_touched(template, tmp_path):
    done = in_bash(template, IGNORES_INPUT, tmp_path)
    assert (done.returncode, done.stdout) == (0, "done\n")


def test_unread_input_is_left_for_the_next_command(tmp_path):
    done = in_bash("({}; cat) <<E\nnext\nE", IGNORES_INPUT, tmp_path)
    assert done.stdout == "done\nnext\n"


def test_a_pipe_that_stays_open_and_empty(start):
    run = start(*RETRY, *IGNORES_INPUT)
    read_until(run.stdout, b"done")


@pytest.mark.parametrize(("job", "status"), [(COUNTS_LINES, 1), (IGNORES_INPUT, 0)])
def test_a_terminal(start, job, status, tmp_path):
    keyboard, terminal = os.openpty()
    os.write(keyboard, b"a\nb\nc\n\x04")
    run = start(*RETRY, *job, stdin=terminal, cwd=tmp_path)
    stderr = run.communicate(timeout=120)[1]
    assert (run.returncode, b"because stdin is a terminal" in stderr) == (status, bool(status))


@pytest.mark.parametrize(
    ("job", "is_closed", "status"),
    [(COUNTS_LINES, True, 1), (IGNORES_INPUT, False, 1), (IGNORES_INPUT, True, 0)],
)
def test_a_socket(start, job, is_closed, status, tmp_path):
    ours, theirs = socket.socketpair()
    ours.sendall(b"a\nb\nc\n")
    if is_closed:
        ours.shutdown(socket.SHUT_WR)
    run = start(*RETRY, *job, stdin=theirs, cwd=tmp_path)
    stderr = run.communicate(timeout=120)[1]
    assert (run.returncode, b"because stdin is a socket" in stderr) == (status, bool(status))

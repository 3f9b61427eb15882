"""`logdoctor run`: streams, exit status, signals, reports and retries."""

import fcntl
import os
import signal
import struct
import termios

import psutil
import pytest

from logdoctor.api import Diagnoser
from logdoctor.environment.model import Machine, Watch
from logdoctor.sources import scan_bytes
from tests.conftest import HOLD
from tests.integration.live.helpers import (
    RAW,
    mark_when_watching,
    python,
    read_until,
    wait_until_watched,
    worker_process,
)
from tests.support import CUBLAS, FALLBACK, clean_env, cli, eventually, first_report, fixture

PRELUDE = "import os, sys, time, signal\ndef eprint(text): os.write(2, text.encode())\n"
FLOOD = "for _ in range(800): eprint('step 1: loss=0.5 and some more words to fill the line\\n' * 1000)\n"
COUNT_SIGNALS = f"""{PRELUDE}
got = []
for name in "INT", "TERM", "HUP", "USR1", "USR2":
    signal.signal(getattr(signal, "SIG" + name), lambda number, _: got.append(number))
eprint("ready\\n")
while not got: time.sleep(0.01)
time.sleep(1)
eprint(f"checkpoint saved after {{got}}\\n")
"""


def report_of(source, tmp_path, env=None, command=None, options=()):
    done = cli(
        "run",
        *options,
        "--report",
        tmp_path / "report.json",
        "--",
        *(command or python(PRELUDE + source)),
        env=env,
    )
    return done, first_report((tmp_path / "report.json").read_bytes())


def test_a_healthy_job_keeps_its_streams_and_gets_no_report():
    noise = fixture("start-up").read_text()
    done = cli(
        "run",
        "--",
        *python(
            f"{PRELUDE}os.write(1, sys.stdin.buffer.read()); os.write(2, {RAW!r}); eprint({noise!r})"
        ),
        stdin=b"\xffin",
    )
    assert (done.returncode, done.stdout, done.stderr) == (0, b"\xffin", RAW + noise.encode())


def test_a_partial_line_goes_out_at_once(start):
    run = start("run", "--", *python(f"{PRELUDE}eprint('12%'); input()"))
    assert read_until(run.stderr, b"12%") == b"12%"


@pytest.mark.parametrize(
    ("command", "status"),
    [
        (["sh", "-c", "exit 7"], 7),
        (["sh", "-c", "kill -TERM $$"], 143),
        (["no-such-program"], 127),
        (["/"], 126),
    ],
)
def test_exit_status(command, status):
    assert cli("run", "--", *command).returncode == status


@pytest.mark.parametrize(
    ("line", "printed"),
    [
        ("-- echo a", "a"),
        ("echo a --report x -- y", "a --report x -- y"),
        ("--redact --gpu=none --retry 2 -- echo --redact", "--redact"),
        ("--stall 1.5m --stall .5h --stall 90 echo a", "a"),
    ],
)
def test_options_end_where_the_command_begins(line, printed):
    assert cli("run", *line.split()).stdout.decode() == f"{printed}\n"


def test_a_bad_option_stops_it_before_the_job_starts(tmp_path):
    assert cli("run", "--gpu", "absent.json", "--", "touch", tmp_path / "ran").returncode == 2
    assert not (tmp_path / "ran").exists()


def test_the_job_gets_a_terminal_of_the_right_size(start):
    screen, terminal = os.openpty()
    fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("4H", 31, 97, 0, 0))
    run = start(
        "run",
        "--",
        *python(
            f"{PRELUDE}while True: eprint(f'{{os.get_terminal_size(2).columns}} wide\\n'); time.sleep(0.1)"
        ),
        stderr=terminal,
    )
    assert read_until(screen, b"\n").startswith(b"97 wide\r\n")
    fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("4H", 31, 55, 0, 0))
    run.send_signal(signal.SIGWINCH)
    read_until(screen, b"55 wide")


def test_ctrl_c_on_a_real_terminal_reaches_the_job_once(start):
    screen, terminal = os.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), terminal)
    run = start(
        "run",
        "--",
        *python(COUNT_SIGNALS),
        **streams,
        preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
    )
    read_until(screen, b"ready")
    os.write(screen, b"\x03")
    assert b"checkpoint saved after [2]" in read_until(screen, b"end of logdoctor report")
    assert run.wait() == 0


@pytest.mark.parametrize("send", [os.kill, os.killpg], ids=["to logdoctor", "to the group"])
@pytest.mark.parametrize("name", ["INT", "TERM", "HUP", "USR1", "USR2"])
def test_a_signal_reaches_the_job_once(start, name, send):
    number = getattr(signal, f"SIG{name}")
    run = start("run", "--", *python(COUNT_SIGNALS))
    read_until(run.stderr, b"ready")
    send(run.pid, number)
    stderr = run.communicate()[1]
    assert f"checkpoint saved after [{number:d}]".encode() in stderr
    assert b"end of logdoctor report" in stderr


def test_under_nohup_the_job_ignores_hangups_too(start):
    job = python(f"{PRELUDE}eprint(repr(signal.getsignal(signal.SIGHUP)))")
    run = start("run", "--", *job, preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN))
    assert b"SIG_IGN" in run.communicate()[1]


def test_a_grandchild_neither_holds_the_report_back_nor_loses_its_output(start):
    run = start(
        "run", "--", "sh", "-c", 'exec 3<&0; (read line <&3; echo "still $line" >&2) & exit 3'
    )
    read_until(run.stderr, b"end of logdoctor report")
    assert run.wait() == 3
    run.stdin.write(b"here\n")
    read_until(run.stderr, b"still here")


def test_the_job_outlives_a_killed_analysis(start):
    run = start(
        "run",
        "--",
        *python(f"{PRELUDE}eprint('ready\\n'); input()\n{FLOOD}eprint({CUBLAS!r}); sys.exit(5)"),
    )
    read_until(run.stderr, b"ready")
    worker_process(run).kill()
    stderr = run.communicate(b"\n")[1]
    assert run.returncode == 5
    assert b"stderr:800002" in stderr
    assert b"stalled or died" in stderr


def test_the_job_outlives_a_closed_stderr(start):
    run = start("run", "--", *python(f"{PRELUDE}{FLOOD}print('finished')"))
    run.stderr.close()
    assert (run.stdout.read(), run.wait()) == (b"finished\n", 0)


def test_the_job_outlives_a_stderr_that_nobody_reads(start):
    run = start("run", "--", *python(f"{PRELUDE}{FLOOD}print('finished')"))
    read_until(run.stdout, b"finished")
    assert run.stderr.read().count(b"\n") == 800_000


def test_the_job_runs_although_nvml_hangs(simulated, tmp_path):
    done, report = report_of(
        f"eprint({CUBLAS!r}); sys.exit(1)", tmp_path, simulated(SIMGPU_NVML_FAULT="hang")
    )
    assert (done.returncode, report["findings"][0]["cause"]) == (1, "no-headroom")
    assert "did not answer" in report["notes"][0]


def test_cpu_fallback_is_an_error_at_once_and_at_exit_0(start):
    run = start("run", "--", *python(f"{PRELUDE}eprint({FALLBACK!r}); input()"))
    read_until(run.stderr, b"logdoctor: the job is not using the GPU")
    assert b"error[cpu-only-build]" in run.communicate(b"\n")[1]
    assert run.returncode == 0


def test_an_error_that_the_job_survived_is_a_warning(tmp_path):
    _, report = report_of(f"eprint({CUBLAS!r})", tmp_path)
    assert (report["outcome"], report["findings"][0]["severity"]) == ("continued", "warning")


def test_an_event_is_judged_against_the_state_at_its_moment(simulated, tmp_path):
    worker = f"""{PRELUDE}{HOLD}{wait_until_watched(tmp_path)}
hold(12500); time.sleep(3); eprint({CUBLAS!r}); os._exit(1)"""
    # By the end, the worker and its memory are long gone.
    wrapper = [
        "sh",
        "-c",
        'XLA_CLIENT_MEM_FRACTION=0.77 "$@"; sleep 1; exit 1',
        "sh",
        *python(worker),
    ]
    options = mark_when_watching(tmp_path)
    _, report = report_of("", tmp_path, simulated(tenants={0: 3400}), wrapper, options)
    finding = report["findings"][0]
    assert (finding["memory"]["job"] >> 20, finding["memory"]["others"] >> 20) == (12500, 3400)
    assert finding["fixes"][0]["env"] == {"XLA_CLIENT_MEM_FRACTION": "0.69"}


def test_a_silent_sigkill_is_diagnosed(tmp_path):
    done, report = report_of("os.kill(os.getpid(), 9)", tmp_path)
    assert (done.returncode, report["findings"][0]["cause"]) == (137, "host-oom")
    assert report["findings"][0]["confidence"] != "certain"


@pytest.mark.parametrize(
    ("kills", "confidence"), [(1, "certain"), (None, "likely"), (0, "possible")]
)
def test_the_cgroups_counter_decides_the_confidence(kills, confidence):
    report = Diagnoser.create(Machine()).report(
        [scan_bytes(b"")], Watch(exit_status=-9, oom_kills=kills)
    )
    assert report.findings[0].confidence == confidence


def flaky(failure, ending="sys.exit(1)", cure="XLA_PYTHON_CLIENT_PREALLOCATE"):
    return python(
        f"{PRELUDE}print('attempt')\nif not os.environ.get({cure!r}): eprint({failure!r}); sys.stdout.flush(); {ending}"
    )


@pytest.mark.parametrize(
    ("options", "job", "env", "attempts", "status", "expected"),
    [
        ([], flaky(CUBLAS), {}, 1, 1, b"fix 1"),
        (["--retry", 2], flaky(CUBLAS), {}, 2, 0, b"retry 1 of 2, with XLA_PYTHON_CLIENT_PREALLOCATE=false"),
        (["--retry", 1], flaky(CUBLAS, cure="NOTHING"), {}, 2, 1, b"retry 1 of 1"),
        (["--retry", 3], flaky(CUBLAS), {"WORLD_SIZE": "8"}, 1, 1, b"one rank of many"),
        (["--retry", 3], flaky(CUBLAS, "os.kill(os.getpid(), 15)"), {}, 1, 143, b"stopped by a signal"),
        (["--retry", 3], flaky(fixture("unsupported").read_text()), {}, 1, 1, b"NCCL_P2P_DISABLE"),
        (["--retry", 3], flaky(fixture("jax0.12.1-bad-allocator").read_text(), cure="NOTHING"), {}, 2, 1, b"retry 1 of 3"),
    ],
    ids=["off by default", "cured", "at most N", "one rank", "stopped", "needs review", "never twice"],
)  # fmt: skip
def test_retry(options, job, env, attempts, status, expected):
    done = cli("run", "--gpu", "none", *options, "--", *job, env=clean_env(**env))
    assert (done.stdout.count(b"attempt"), done.returncode) == (attempts, status)
    assert expected in done.stderr


def test_no_helper_process_is_left_behind(start):
    run = start("run", "--", *python(f"{PRELUDE}eprint('ready'); input()"))
    read_until(run.stderr, b"ready")
    helpers = psutil.Process(run.pid).children()
    run.communicate(b"\n")
    eventually(
        lambda: (
            not psutil.wait_procs(helpers, 0.1)[1]
            or all(helper.status() == "zombie" for helper in helpers if helper.is_running())
        )
    )


def test_an_assignment_in_place_of_a_command_is_not_echoed():
    done = cli("run", "--", "HF_TOKEN=s3cret", "python")
    assert done.returncode == 127
    assert b"s3cret" not in done.stderr
    assert b"`env`" in done.stderr

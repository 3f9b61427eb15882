"""`COMMAND | logdoctor`"""

import os
import shlex
import signal
import subprocess
import threading
from pathlib import Path

import pytest

from tests.conftest import HOLD
from tests.integration.live.helpers import (
    FLOOD,
    RAW,
    mark_when_watching,
    python,
    read_until,
    site_rule,
    wait_until_watched,
    worker_process,
)
from tests.support import CUBLAS, FALLBACK, LOGDOCTOR, clean_env, cli, first_report, fixture

ERROR = CUBLAS.encode()


def test_bytes_go_out_unchanged_and_at_once(start):
    pipe = start()
    for piece in (RAW, b"no line end"):
        pipe.stdin.write(piece)
        assert read_until(pipe.stdout, piece) == piece
    assert pipe.communicate()[0] == b""


@pytest.mark.parametrize(("options", "status"), [([], 0), (["--fail-on", "error"], 1)])
def test_it_exits_like_tee_and_reports_on_stderr(options, status):
    done = cli(*options, stdin=CUBLAS)
    assert (done.returncode, done.stdout) == (status, ERROR)
    assert b"error[no-headroom]" in done.stderr


def test_quiet():
    assert cli("-q", stdin=CUBLAS).stdout == b""


def test_nothing_is_skipped_while_the_analysis_keeps_up():
    lines = FLOOD[: len(FLOOD) // 8]
    log = lines + ERROR + lines
    done = cli("--format", "json", stdin=log)
    report = first_report(done.stderr)
    assert done.stdout == log
    assert report["findings"][0]["evidence"][0]["line"] == 100_001
    assert not any("skipped" in note for note in report["notes"])


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGSTOP])
def test_the_whole_log_is_analysed_after_the_analysis_has_died_or_stalled(start, number):
    pipe = start("--format", "json")
    worker_process(pipe).send_signal(number)
    copied, stderr = pipe.communicate(FLOOD + ERROR + FLOOD)
    report = first_report(stderr)
    assert (copied == FLOOD + ERROR + FLOOD, pipe.returncode) == (True, 0)
    assert report["findings"][0]["evidence"][0]["line"] == 800_001
    assert any("stalled or died" in note and "No text" in note for note in report["notes"])


def test_line_numbers_stay_true_when_the_analysis_dies_late(start):
    pipe = start("-q", "--format", "json")
    pipe.stdin.write(FLOOD * 4)  # more than is kept
    worker_process(pipe).kill()
    report = first_report(pipe.communicate(b"one more\n" + ERROR)[1])
    assert report["findings"][0]["evidence"][0]["line"] == 3_200_002


def test_thousands_of_failing_ranks_give_a_report(start, tmp_path):
    error = "RuntimeError: CUDA out of memory. Tried to allocate 98.00 MiB (GPU 0; 7.93 GiB total capacity; 7.01 GiB already allocated; 20.00 MiB free; 120.00 MiB cached)"
    lines = ("Traceback (most recent call last):", '  File "a.py", line 1, in <module>', error)
    log = tmp_path / "ranks.log"
    log.write_text("".join(f"[rank{rank}]: {line}\n" for rank in range(4096) for line in lines))
    with log.open("rb") as saved:
        assert b"error[workload-too-large]" in start("-q", stdin=saved).communicate()[1]


BREAK_GRAMMARS = (
    "import logdoctor.parsing.scanner as s\ns.Scanner.feed = None\ndef diagnose(case): pass"
)


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ("def diagnose(case): print('noise'); 1 / 0", b"[no-headroom]"),
        ("import os\ndef diagnose(case): os.abort()", b"the analysis failed"),
        ("import time\ndef diagnose(case): time.sleep(999)", b"the analysis failed"),
        (BREAK_GRAMMARS, b"the analysis failed"),
    ],
    ids=["raises", "crashes", "hangs", "breaks the parser"],
)
def test_a_broken_rule_or_grammar_does_not_touch_the_log(rule, expected, tmp_path):
    done = cli("--rules", site_rule(tmp_path / "rules", rule), stdin=ERROR + FLOOD, cwd=tmp_path)
    assert (done.returncode, done.stdout == ERROR + FLOOD) == (0, True)
    assert expected in done.stderr


def test_a_bad_option_is_reported_only_after_the_whole_log():
    done = cli("--ignore", "nonsense", stdin=FLOOD)
    assert (done.returncode, done.stdout == FLOOD) == (2, True)
    assert done.stderr.count(b"\n") == 1


def test_a_hung_nvml_call(simulated):
    done = cli("--gpu", "live", stdin=FLOOD + ERROR, env=simulated(SIMGPU_NVML_FAULT="hang"))
    assert done.stdout == FLOOD + ERROR
    assert b"error[no-headroom]" in done.stderr
    assert b"NVML did not answer" in done.stderr


def test_a_closed_output(start):
    pipe = start()
    pipe.stdout.close()
    assert pipe.stdin.write(FLOOD) == len(FLOOD)
    pipe.stdin.write(ERROR)
    pipe.stdin.close()
    assert b"error[no-headroom]" in pipe.stderr.read()
    assert pipe.wait() == 0


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk(start):
    with Path("/dev/full").open("wb") as full:
        pipe = start(stdout=full)
    stderr = pipe.communicate(FLOOD + ERROR)[1]
    assert b"error[no-headroom]" in stderr
    assert b"No space left" in stderr


def test_a_reader_that_has_stopped_loses_nothing(start):
    log = b"".join(b"step %d: loss=0.5 and more words\n" % step for step in range(1_000_000))
    pipe = start()
    assert pipe.stdin.write(log) == len(log)
    pipe.stdin.close()
    read_until(pipe.stderr, b"end of logdoctor report")
    assert pipe.stdout.read() == log


def test_a_reader_that_is_only_late_loses_nothing(start):
    pipe = start()
    pipe.stdin.write(FLOOD[:3_000_000])
    pipe.stdin.close()
    read_until(pipe.stderr, b"end of logdoctor report")
    assert pipe.stdout.read() == FLOOD[:3_000_000]


@pytest.mark.parametrize("name", ["INT", "TERM", "HUP", "QUIT", "USR1", "XCPU", "ALRM", "RTMIN"])
def test_it_outlives_signals_until_its_input_ends(start, name):
    pipe = start()
    pipe.stdin.write(b"started\n")
    read_until(pipe.stdout, b"started")
    os.killpg(pipe.pid, getattr(signal, f"SIG{name}"))
    copied, stderr = pipe.communicate(ERROR)
    assert (copied, pipe.returncode) == (ERROR, 0)
    assert b"error[no-headroom]" in stderr


def test_cpu_fallback_gets_an_alert_while_the_job_runs(start):
    pipe = start()
    threading.Thread(target=pipe.stdout.read, daemon=True).start()
    pipe.stdin.write(FALLBACK.encode())
    assert read_until(pipe.stderr, b"\n").startswith(b"logdoctor: the job is not using the GPU")


def pipeline(writer, env, cwd, middle=""):
    reader = shlex.join([*LOGDOCTOR, "-q", "--format", "json", *mark_when_watching(cwd)])
    command = f"{writer} 2>&1 | {middle} XLA_PYTHON_CLIENT_PREALLOCATE=no {reader}"
    return first_report(
        subprocess.run(
            command, shell=True, env=env, cwd=cwd, capture_output=True, check=True, timeout=120
        ).stderr
    )


@pytest.mark.parametrize("middle", ["", "tee copy.log |"])
def test_it_reads_the_writers_variables_and_not_its_own(simulated, tmp_path, middle):
    source = f"hold(12500); time.sleep(3); print({CUBLAS!r})"
    job = python(HOLD + wait_until_watched(tmp_path) + source)
    report = pipeline(
        f"XLA_CLIENT_MEM_FRACTION=0.77 {shlex.join(job)}",
        simulated(tenants={0: 3400}),
        tmp_path,
        middle,
    )
    (finding,) = report["findings"]
    assert finding["fixes"][0]["env"] == {"XLA_CLIENT_MEM_FRACTION": "0.69"}
    assert (finding["memory"]["job"] >> 20, finding["memory"]["others"] >> 20) == (12500, 3400)


@pytest.mark.parametrize(
    ("writer", "reason"),
    [
        (f"cat {fixture('cublas-not-initialized')}", "times are old"),
        ("cat timeless.log", "does not come from a running job"),
        ("./ssh", "comes through ssh"),
        ("./elsewhere", "names another host"),
        ("./smaller", "another size of GPU"),
    ],
    ids=["old", "timeless", "ssh", "host", "size"],
)
def test_this_gpu_is_not_blamed_for_another_log(simulated, tmp_path, writer, reason):
    (tmp_path / "timeless.log").write_text(CUBLAS)
    logs = {
        "ssh": CUBLAS,
        "elsewhere": f"far-away-9: {CUBLAS}",
        "smaller": f"{CUBLAS}Memory usage: 9 bytes free, 4000000000 bytes total.",
    }
    wait = "until [ -e watching ]; do sleep 0.1; done"
    for name, log in logs.items():
        (tmp_path / name).write_text(f"#!/bin/sh\necho {shlex.quote(log)}\n{wait}\n")
        (tmp_path / name).chmod(0o755)
    report = pipeline(writer, simulated(tenants={0: 15800}), tmp_path)
    assert (report["findings"][0]["cause"], report["findings"][0]["memory"]) == (
        "no-headroom",
        None,
    )
    assert reason in report["notes"][0]


def test_a_module_in_the_jobs_folder_cannot_shadow_the_analysis(tmp_path):
    (tmp_path / "lark.py").write_text("raise SystemExit")
    script = "import sys; del sys.path[0]; from logdoctor.cli.main import main; main()"  # as the installed command runs
    done = subprocess.run(
        python(script), input=ERROR, capture_output=True, cwd=tmp_path, env=clean_env()
    )
    assert b"error[no-headroom]" in done.stderr


@pytest.mark.parametrize(
    "options", [[], ["--ignore", "nonsense"]], ids=["rule prints", "bad option"]
)
def test_a_saved_log_is_copied_unchanged(tmp_path, options):
    rules = site_rule(tmp_path / "rules", "def diagnose(case):\n    print('from the rule')\n")
    (tmp_path / "log").write_bytes(FLOOD + ERROR)
    command = ["sh", "-c", 'cat log | "$@"', "sh", *LOGDOCTOR, "--rules", str(rules), *options]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True)
    assert done.stdout == FLOOD + ERROR
    assert (b"no cause 'nonsense'" if options else b"error[") in done.stderr


def test_ctrl_c_ends_a_rule_that_hangs_on_a_saved_log(start, tmp_path):
    rule = "import sys, time\ndef diagnose(case):\n    print('hung', file=sys.stderr)\n    time.sleep(999)\n"
    (tmp_path / "log").write_bytes(ERROR)
    with (tmp_path / "log").open("rb") as log:
        pipe = start("--rules", site_rule(tmp_path / "rules", rule), stdin=log)
    read_until(pipe.stderr, b"hung")
    pipe.send_signal(signal.SIGINT)
    assert pipe.wait(60) == 130

import json
import os
import subprocess

import pytest

import logdoctor
from tests.support import CUBLAS, LOGDOCTOR, clean_env, cli, fixture

ERROR, WARNING = fixture("cublas-not-initialized"), fixture("wrapped-driver-oom")
INFO, UNEXPLAINED = fixture("driver-older-than-ptx"), fixture("jax0.4.30-shape-error")


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        ([INFO], 0),
        ([WARNING], 0),
        ([WARNING, "--fail-on", "warning"], 1),
        ([INFO, ERROR], 1),
        ([ERROR, "--fail-on", "never"], 0),
        ([ERROR, "--ignore", "no-headroom"], 0),
        ([UNEXPLAINED], 1),
        ([UNEXPLAINED, "--ignore", "unexplained"], 0),
        (["-"], 0),
    ],
)
def test_exit_status(arguments, status):
    assert cli("check", *arguments).returncode == status


def test_an_unreadable_file_keeps_its_place(tmp_path):
    done = cli(
        "check", "--format", "json", "--report", tmp_path / "saved.json", INFO, "absent.log", ERROR
    )
    reports = json.loads(done.stdout)["reports"]
    assert [(bool(report["error"]), len(report["findings"])) for report in reports] == [
        (False, 1),
        (True, 0),
        (False, 1),
    ]
    assert done.returncode == 2
    assert (tmp_path / "saved.json").read_bytes() == done.stdout


def test_folders_are_walked_in_natural_order_without_binary_or_hidden_files(tmp_path):
    (tmp_path / "sub").mkdir()
    for name in ("r10.log", "r2.log", "sub/a", ".hidden"):
        (tmp_path / name).write_text(CUBLAS)
    (tmp_path / "weights.bin").write_bytes(bytes(range(256)) * 20)
    os.mkfifo(tmp_path / "fifo")
    reports = json.loads(cli("check", "--format", "json", ".", cwd=tmp_path).stdout)["reports"]
    assert [report["sources"] for report in reports] == [["r2.log"], ["r10.log"], ["sub/a"]]


BAD_FILES = {
    "binary": bytes(range(256)) * 20,
    "cut.json": b'{"snapshot": 1, "gpus": [{"ind',
    "wrong.json": b'{"snapshot": 1, "gpus": [{"index": 0, "total": "lots"}]}',
    "newer.json": b'{"snapshot": 2}',
    "other.json": b'{"name": "x"}',
    "prose.txt": b"hello",
    "syntax/a.py": b"def diagnose(",
    "no-template/a.py": b"def diagnose(case): pass",
    "raises/a.py": b"def diagnose(case): 1 / 0",
    "raises/a.j2": b"",
    "untitled/a.py": b"from logdoctor.sdk import Verdict\ndef diagnose(case): return Verdict('error', 'certain', [])",
    "untitled/a.j2": b"{% block title %}{{ nothing }}{% endblock %}",
}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["check", "absent"], "absent: No such file"),
        (["check", "binary"], "a binary file"),
        (["check", "empty"], "no logs in this folder"),
        (["check", "-", "--gpu", "cut.json"], "broken snapshot"),
        (["check", "-", "--gpu", "wrong.json"], "gpus.0.total"),
        (["check", "-", "--gpu", "newer.json"], "newer logdoctor"),
        (["check", "-", "--gpu", "other.json"], "not a snapshot"),
        (["check", "-", "--gpu", "prose.txt"], "neither a snapshot nor"),
        (["check", "-", "--gpu", "lvie"], "--gpu takes live"),
        (["check", "-", "--rules", "syntax"], "broken rule: SyntaxError"),
        (["check", "-", "--rules", "no-template"], "a.j2"),
        (["check", "-", "--rules", "raises"], "ZeroDivisionError"),
        (["check", "-", "--rules", "untitled"], "'nothing' is undefined"),
        (["check", "-", "--rules", "absent"], "not a folder"),
        (["check", "-", "--ignore", "gpu-bussy"], "did you mean gpu-busy?"),
        (["check", "-", "--report", "absent/x.json"], "absent/x.json"),
        (["explain", "nonsense"], "`logdoctor explain` lists them"),
        (["env", "--python", "absent"], "absent: No such file"),
        (["prose.txt"], "logdoctor check prose.txt"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(arguments, expected, tmp_path):
    (tmp_path / "empty").mkdir()
    for name, content in BAD_FILES.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content)
    done = cli(*arguments, cwd=tmp_path)
    (line,) = done.stderr.decode().splitlines()
    assert (done.returncode, expected in line) == (2, True)


def test_explain():
    assert "  no-headroom " in cli("explain").stdout.decode()
    assert "opposite" in cli("explain", "no-headroom").stdout.decode()


def test_a_terminal_that_only_has_ascii():
    done = cli("check", fixture("remat-on-a-t4"), env=clean_env(PYTHONIOENCODING="ascii"))
    assert (done.returncode, done.stderr, done.stdout.isascii()) == (0, b"", True)


def test_a_progress_bar_on_a_terminal():
    reader, terminal = os.openpty()
    subprocess.run(
        [*LOGDOCTOR, "check", INFO, INFO], stdout=subprocess.DEVNULL, stderr=terminal, check=True
    )
    assert b"2/2" in os.read(reader, 4096)


def test_only_a_path_object_is_opened():
    assert logdoctor.diagnose(str(ERROR)).findings == []
    assert logdoctor.diagnose(ERROR).root_cause.cause == "no-headroom"
    with pytest.raises(logdoctor.LogdoctorError, match="No such file"):
        logdoctor.diagnose(ERROR.with_name("absent"))


def test_a_summary_names_what_was_not_read(tmp_path):
    (tmp_path / "a.log").write_text("step 1\n")
    (tmp_path / ".b.log").write_text("step 1\n")
    assert ".b.log (hidden)" in cli("check", "--summary", tmp_path).stdout.decode()

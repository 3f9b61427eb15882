import json
import os
import subprocess
import sys

import pytest

import logdoctor
from tests.support import CUBLAS, LOGDOCTOR, clean_env, cli, first_report, fixture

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
    assert [(bool(each["error"]), len(each["findings"])) for each in reports] == [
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
    assert [each["sources"] for each in reports] == [["r2.log"], ["r10.log"], ["sub/a"]]


BAD_FILES = {
    "binary": bytes(range(256)) * 20,
    "cut.json": b'{"snapshot": 1, "gpus": [{"ind',
    "wrong.json": b'{"snapshot": 1, "gpus": [{"index": 0, "total": "lots"}]}',
    "newer.json": b'{"snapshot": 2}',
    "other.json": b'{"name": "x"}',
    "prose.txt": b"hello",
    "syntax/a.py": b"def diagnose(",
    "wordless/a.py": b"def diagnose(case): pass",
    "raises/a.py": b"def diagnose(case): 1 / 0",
    "raises/a.j2": b"",
    "untitled/a.py": b"from logdoctor.sdk import Verdict\ndef diagnose(case): return Verdict('error', 'certain', [])",
    "untitled/a.j2": b"{% block title %}{{ nothing }}{% endblock %}",
}


@pytest.mark.parametrize(
    ("arguments", "said"),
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
        (["check", "-", "--rules", "wordless"], "a.j2"),
        (["check", "-", "--rules", "raises"], "ZeroDivisionError"),
        (["check", "-", "--rules", "untitled"], "'nothing' is undefined"),
        (["check", "-", "--rules", "absent"], "no rules here"),
        (["check", "-", "--ignore", "gpu-bussy"], "did you mean gpu-busy?"),
        (["check", "-", "--report", "absent/x.json"], "absent/x.json"),
        (["explain", "nonsense"], "`logdoctor explain` lists them"),
        (["env", "--python", "absent"], "absent: No such file"),
        (["prose.txt"], "logdoctor check prose.txt"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(arguments, said, tmp_path):
    (tmp_path / "empty").mkdir()
    for name, content in BAD_FILES.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content)
    done = cli(*arguments, cwd=tmp_path)
    (line,) = done.stderr.decode().splitlines()
    assert (done.returncode, said in line) == (2, True)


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


def test_the_relay_imports_no_analysis_code():
    script = "import sys, logdoctor.cli.main, logdoctor.live.run, logdoctor.live.pipe; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert not loaded & {"lark", "pydantic", "jinja2", "pynvml", "hyperscan"}


def check_with_config(tmp_path, config):
    (tmp_path / "pyproject.toml").write_text(f"[tool.logdoctor]\n{config}\n")
    (tmp_path / "logs/known").mkdir(parents=True)
    (tmp_path / "logs/known/a.log").write_text(CUBLAS)
    return cli("check", "--format", "json", "known/a.log", cwd=tmp_path / "logs")


@pytest.mark.parametrize(
    ("config", "status", "findings"),
    [
        ("version = 1", 1, 1),
        ('fail-on = "never"', 0, 1),
        ('ignore = ["no-headroom"]', 0, 0),
        ('per-path-ignores = {"logs/known/*" = ["no-headroom"]}', 0, 0),
        ('per-path-ignores = {"logs/" = ["no-headroom"]}', 0, 0),
        ('per-path-ignores = {"**/known/a.log" = ["no-headroom"]}', 0, 0),
        ('per-path-ignores = {"other/*" = ["no-headroom"]}', 1, 1),
    ],
)
def test_configuration(tmp_path, config, status, findings):
    done = check_with_config(tmp_path, config)
    assert (done.returncode, len(first_report(done.stdout)["findings"])) == (status, findings)


@pytest.mark.parametrize(
    ("config", "key"),
    [
        ('fail_on = "never"', "tool.logdoctor.fail_on: unknown key; did you mean fail-on?"),
        ('fail-on = "sometimes"', "tool.logdoctor.fail-on"),
        ('ignore = "gpu-busy"', "tool.logdoctor.ignore"),
        ('per-path-ignores = {"a" = ["nope"]}', 'tool.logdoctor.per-path-ignores."a"'),
        ("version = 2", "tool.logdoctor.version"),
        ("ignore = [", "pyproject.toml"),
    ],
)
def test_a_mistake_in_the_configuration_names_the_key(tmp_path, config, key):
    done = check_with_config(tmp_path, config)
    assert (done.returncode, key in done.stderr.decode()) == (2, True)


def test_a_summary_names_what_was_not_read(tmp_path):
    (tmp_path / "a.log").write_text("step 1\n")
    (tmp_path / ".b.log").write_text("step 1\n")
    assert ".b.log (hidden)" in cli("check", "--summary", tmp_path).stdout.decode()

import os
import signal
import subprocess
import sys

import psutil
import pytest

from logdoctor.sources import MIN_PARALLEL_BYTES
from tests.support import CUBLAS, LOGDOCTOR, clean_env, cli, eventually

PYDANTIC_PLUGIN = """
import pathlib
pathlib.Path(__file__).with_name("plugin-loaded").touch()
class Plugin:
    def new_schema_validator(self, *args, **kwargs): return None, None, None
plugin = Plugin()
"""


def modules_after(source):
    script = f"import sys; {source}; print(*sys.modules)"
    return set(subprocess.check_output([sys.executable, "-c", script], text=True).split())


def test_the_relay_imports_no_analysis_code():
    loaded = modules_after("import logdoctor.cli.main, logdoctor.live.run, logdoctor.live.pipe")
    assert not loaded & {"lark", "pydantic", "jinja2", "pynvml", "hyperscan", "psutil"}


def test_check_and_the_pipe_import_nothing_that_windows_lacks():
    modules = "logdoctor.cli.main, logdoctor.cli.log_groups, logdoctor.live.pipe"
    loaded = modules_after(f"sys.modules.update(fcntl=None, termios=None); import {modules}")
    assert not loaded & {"fastapi", "IPython", "psutil"}


@pytest.fixture
def env_with_pydantic_plugin(tmp_path):
    """Install a plugin that creates the file `plugin-loaded`, and return the environment."""
    (tmp_path / "spy.py").write_text(PYDANTIC_PLUGIN)
    info = tmp_path / "spy-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: spy\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text("[pydantic]\nspy = spy:plugin\n")
    return clean_env(PYTHONPATH=str(tmp_path), PYDANTIC_DISABLE_PLUGINS="another")


@pytest.mark.parametrize("arguments", [["check", "-"], [], ["run", "--", "cat"]])
def test_pydantic_plugins_see_no_log(arguments, env_with_pydantic_plugin, tmp_path):
    done = cli(*arguments, stdin=CUBLAS, env=env_with_pydantic_plugin)
    assert b"[no-headroom]" in done.stdout + done.stderr
    assert not (tmp_path / "plugin-loaded").exists()


def test_the_job_keeps_its_pydantic_plugins(env_with_pydantic_plugin, tmp_path):
    job = [sys.executable, "-c", "import pydantic; pydantic.TypeAdapter(int)"]
    assert cli("run", "--", *job, env=env_with_pydantic_plugin).returncode == 0
    assert (tmp_path / "plugin-loaded").exists()


@pytest.mark.parametrize(
    ("arguments", "is_copied"),
    [
        ("--format jsn", True),
        ("--quite", True),
        ("train.log", True),
        ("-q --format jsn", False),
        ("check - --format jsn", False),
    ],
)
def test_a_mistyped_command_does_not_break_the_jobs_pipe(arguments, is_copied, tmp_path):
    script = f'(seq 100000 && touch finished) | "$@" {arguments}'
    done = subprocess.run(["sh", "-c", script, "sh", *LOGDOCTOR], cwd=tmp_path, capture_output=True)
    assert (done.returncode, (tmp_path / "finished").exists()) == (2, True)
    assert done.stdout.endswith(b"100000\n") == is_copied


@pytest.mark.parametrize("closing", [">&-", "<&-"])
def test_a_closed_stream_gives_one_line(closing):
    done = subprocess.run(
        ["sh", "-c", f'"$@" check - {closing}', "sh", *LOGDOCTOR],
        input=CUBLAS.encode(),
        capture_output=True,
    )
    assert (done.returncode, done.stderr.count(b"\n")) == (2, 1)


@pytest.mark.skipif((os.cpu_count() or 1) < 2, reason="one core scans without workers")
def test_ctrl_c_in_a_parallel_check_gives_no_traceback(tmp_path):
    (tmp_path / "large").touch()
    os.truncate(tmp_path / "large", MIN_PARALLEL_BYTES)
    os.mkfifo(tmp_path / "endless")
    check = subprocess.Popen(
        [*LOGDOCTOR, "check", "large", "endless"],
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        start_new_session=True,
    )
    with (tmp_path / "endless").open("wb"):  # one worker reads this, and the other is idle
        workers = psutil.Process(check.pid).children()
        eventually(lambda: all(worker.status() == "sleeping" for worker in workers))
        os.killpg(check.pid, signal.SIGINT)
        assert b"Traceback" not in check.communicate(timeout=60)[1]
    assert check.returncode == 130

"""`logdoctor.watch()`, diagnosing an exception object, and displaying a report in a notebook."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import logdoctor
from logdoctor.output.shells import OR_IN_PYTHON
from tests.integration.live.helpers import RUN, python
from tests.integration.live.terminal import Terminal
from tests.support import CUBLAS, LOGDOCTOR, clean_env, eventually, need_program, unavailable

WATCH = "import logdoctor, os, sys\nlogdoctor.watch()\n"
WRITE_CUBLAS_ERROR = f"os.write(2, {CUBLAS.encode()!r})\n"
NO_BLAS = "INTERNAL: Attempting to perform BLAS operation using StreamExecutor without BLAS support"
REPORT_END = b"=== end of logdoctor report ===\n"


def run(source, wrapper=(), **options):
    options = {"capture_output": "stdout" not in options, "env": clean_env(), **options}
    return subprocess.run([*wrapper, *python(source)], timeout=120, **options)


@pytest.mark.parametrize("ending", ["", "sys.exit(3)", "os._exit(4)"])
def test_a_healthy_script_is_unchanged(ending):
    source = f"""
print("out", flush=True); print("err", file=sys.stderr); os.system("env | sort")
try: os.wait()
except ChildProcessError: print("no children", flush=True)
{ending}"""
    unwatched, watched = run("import os, sys" + source), run(WATCH + source)
    assert (watched.returncode, watched.stdout, watched.stderr) == (
        unwatched.returncode,
        unwatched.stdout,
        unwatched.stderr,
    )


def test_the_report_follows_the_traceback_before_the_script_ends(tmp_path):
    with (tmp_path / "log").open("wb") as log:
        done = run(
            f"{WATCH}{WRITE_CUBLAS_ERROR}raise RuntimeError('no BLAS')", stdout=log, stderr=log
        )
    stderr = (tmp_path / "log").read_bytes()
    assert (
        done.returncode == 1 and stderr.startswith(CUBLAS.encode()) and stderr.endswith(REPORT_END)
    )
    assert b"[no-headroom]" in stderr and b"Another process" not in stderr


def test_a_crash_keeps_its_last_output_and_gets_a_report():
    done = run(f"{WATCH}{WRITE_CUBLAS_ERROR}os.abort()")
    assert done.stderr.startswith(CUBLAS.encode()) and b"[no-headroom]" in done.stderr


def test_a_terminal_stays_a_terminal():
    with Terminal(
        python(f"{WATCH}print(os.isatty(1), os.isatty(2)); 1/0"), env=clean_env(NO_COLOR="1")
    ) as terminal:
        assert terminal.wait() == 1
        assert terminal.shown.startswith(b"True True\r\nTraceback") and b"no rule" in terminal.shown


def test_settings_before_and_after_the_call_are_attributed_to_the_program():
    wrong = 'import os; os.environ["XLA_PYTHON_CLIENT_PREALLOCATE"] = "FALSE"\n'
    for source in (wrong + WATCH, WATCH + wrong):
        assert "The program sets XLA_PYTHON_CLIENT_PREALLOCATE itself" in " ".join(
            run(source).stderr.decode().split()
        )


JOB, COMMAND = shlex.join([sys.executable, "job.py"]), shlex.join(LOGDOCTOR)
SCRIPT = shlex.quote(str(Path(sys.executable).with_name("logdoctor")))


def watched_parent(code):
    return shlex.join(python(WATCH + code))


WATCHED_TWICE = {
    "run": f"{COMMAND} run -- {JOB}",
    "run, behind a shell": f"{SCRIPT} run -- sh -c '{JOB}; exit $?'",
    "run without the probe": f"{COMMAND} run --no-probe -- {JOB}",
    "the pipe": f"{JOB} 2>&1 | cat | {COMMAND}",
    "two calls": watched_parent("exec(open('job.py').read())"),
    "a child": watched_parent(f"sys.exit(__import__('subprocess').call({JOB!r}.split()))"),
    "a child behind a shell": watched_parent(f"sys.exit(bool(os.system({JOB!r})))"),
    "a forked child": watched_parent(
        "os.fork() or exec(open('job.py').read()); os.wait(); sys.exit(1)"
    ),
    "after exec": watched_parent("os.execv(sys.executable, [sys.executable, 'job.py'])"),
}


@pytest.mark.parametrize("name", WATCHED_TWICE)
def test_one_failure_gets_one_report(name, tmp_path):
    (tmp_path / "job.py").write_text(f"{WATCH}{WRITE_CUBLAS_ERROR}raise RuntimeError({NO_BLAS!r})")
    options = {"cwd": tmp_path, "env": clean_env(), "capture_output": True, "timeout": 120}
    stderr = subprocess.run(WATCHED_TWICE[name], shell=True, **options).stderr
    assert stderr.count(REPORT_END) == 1 and b"error[no-headroom]" in stderr


def test_the_jobs_modules_do_not_shadow_those_of_logdoctor(tmp_path):
    (tmp_path / "path").mkdir()
    standard = ("dataclasses", "json", "select", "shutil", "signal", "socket", "subprocess")
    for name in ("pydantic", "psutil", *standard):
        for folder in (tmp_path, tmp_path / "path"):
            (folder / f"{name}.py").write_text("raise SystemExit('the job\\'s own')")
    env = clean_env(PYTHONPATH=str(tmp_path / "path"), PYTHONWARNINGS="error")
    stderr = run(f"{WATCH}{WRITE_CUBLAS_ERROR}1/0", env=env, cwd=tmp_path).stderr
    assert stderr.endswith(REPORT_END) and b"job's own" not in stderr


def test_a_deleted_working_directory(tmp_path):
    source = f"import logdoctor, os; os.rmdir(os.getcwd())\n{WATCH}{WRITE_CUBLAS_ERROR}1/0"
    (tmp_path / "gone").mkdir()
    assert b"[no-headroom]" in run(source, cwd=tmp_path / "gone").stderr


@pytest.mark.parametrize(
    ("ending", "has_failed"),
    [
        ("", False),
        ("sys.exit()", False),
        ("sys.exit(3)", True),
        ("try: sys.exit(3)\nexcept SystemExit: pass", False),
        ("try: sys.exit(3)\nexcept SystemExit: sys.exit(0)", False),
    ],
)
def test_the_exit_status_decides_whether_a_caught_error_was_fatal(ending, has_failed):
    caught = "try: raise RuntimeError('CUDA error: an illegal memory access was encountered')\nexcept Exception: __import__('traceback').print_exc()\n"
    watched, under_run = run(WATCH + caught + ending), run(WATCH + caught + ending, RUN)
    assert (b"error[illegal-access]" in watched.stderr) == has_failed
    # Only `run` knows the shell that started the job, and so leaves this hint out.
    hint = f"         {OR_IN_PYTHON}\n".encode()
    assert watched.stderr.replace(hint, b"") == under_run.stderr.replace(hint, b"")


def in_pid_namespace(init_script=None):
    unshare = [need_program("unshare"), "--pid", "--fork", "--mount-proc"]
    if subprocess.run([*unshare, "true"], capture_output=True).returncode:
        unavailable("needs the right to make a PID namespace")
    return [*unshare, "sh", "-c", init_script, "sh"] if init_script else unshare


# The last stands for an init that belongs to another user, whose descriptors cannot be inspected.
INIT_SCRIPTS = {
    "container": None,
    "container with a shell": '"$@"; exit $?',
    "container with an unreadable init": '"$@" & exec >&- 2>&-; wait $!',
}


@pytest.fixture(params=[*INIT_SCRIPTS, "slurm"])
def container(request, tmp_path):
    """Return a command prefix that runs the script as a container or a Slurm step does."""
    if request.param == "slurm":
        (tmp_path / "slurmstepd").symlink_to(need_program("sh"))
        return [tmp_path / "slurmstepd", "-c", '"$@"; exit $?', "sh"]
    return in_pid_namespace(INIT_SCRIPTS[request.param])


@pytest.mark.parametrize("init_script", [*filter(None, INIT_SCRIPTS.values())])
def test_native_output_is_read_where_a_parent_in_the_container_collects_it(init_script):
    wrapper = [*in_pid_namespace(init_script), "sh", "-c", '"$@" 2>&1 | cat', "sh"]
    stdout = run(f"{WATCH}{WRITE_CUBLAS_ERROR}os.abort()", wrapper).stdout
    assert stdout.startswith(CUBLAS.encode()) and b"[no-headroom]" in stdout


def test_a_crash_that_ends_a_container_loses_no_line(container):
    lines = b"a line of the job's\n" * 20_000
    source = f"{WATCH}os.write(1, b'%d' % os.fstat(2).st_ino); sys.stderr.write({lines[:20].decode()!r} * 20_000); os._exit(1)"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*container, *python(source)], env=clean_env(), **pipes) as process:
        real_stderr = b"%d" % os.fstat(process.stderr.fileno()).st_ino
        assert process.communicate(timeout=120) == (real_stderr, lines)


def test_in_a_container_what_python_and_its_children_print_is_read(container):
    child = python(f"import sys; sys.stderr.write({CUBLAS!r})")
    stderr = run(f"{WATCH}import subprocess; subprocess.run({child}); 1/0", container).stderr
    assert stderr.startswith(CUBLAS.encode()) and stderr.endswith(REPORT_END)
    assert b"[no-headroom]" in stderr and b"Only what Python printed" in stderr


def test_a_watched_script_in_a_container_is_not_taken_for_a_parent():
    """That script has PID 1, as does an ancestor of every script outside the container."""
    command = [*in_pid_namespace(), *python(f"{WATCH}print(flush=True); sys.stdin.read()")]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, env=clean_env(), **pipes) as neighbour:
        assert neighbour.stdout.readline()
        assert run(f"{WATCH}1/0").stderr.endswith(REPORT_END)


def test_nothing_is_left_behind(tmp_path):
    run(f"{WATCH}os.abort()", env=clean_env(TMPDIR=str(tmp_path)))
    eventually(lambda: not list(tmp_path.iterdir()))


@pytest.mark.parametrize("call", ["watch()", "load_ipython_extension(None)"])
def test_without_posix_it_prints_a_message_and_the_script_goes_on(call):
    source = f"""
import logdoctor.api, logdoctor.environment.nvml, os, psutil, sys  # before the platform is faked
os.name = "nt"
sys.modules.update(posix=None, fcntl=None, termios=None)
logdoctor.{call}
"""
    done = run(source)
    assert done.returncode == 0 and b"needs Linux or macOS" in done.stderr


def test_an_exception_is_diagnosed_with_its_chain():
    try:
        try:
            raise RuntimeError("CUDA error: an illegal memory access was encountered")
        except RuntimeError as error:
            raise ValueError("the step failed") from error
    except ValueError:
        assert logdoctor.diagnose(sys.exc_info()[1]).root_cause.cause == "illegal-access"
    assert logdoctor.diagnose(KeyError("label")).unexplained[0].text == "KeyError: 'label'"


def test_a_displayed_report_has_python_fixes_and_escapes_the_log():
    shown = logdoctor.diagnose(CUBLAS.strip() + " <script>")._repr_mimebundle_()
    assert 'os.environ["XLA_PYTHON_CLIENT_PREALLOCATE"] = "false"' in shown["text/plain"]
    assert "&lt;script&gt;" in shown["text/html"] and "<script>" not in shown["text/html"]

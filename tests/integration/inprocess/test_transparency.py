"""A job behaves the same with `watch()`, with `run --stall`, and without logdoctor."""

import os
import select
import subprocess
import sys

import pytest

from tests.integration.live.helpers import read_until
from tests.integration.probe.pythons import other_pythons
from tests.support import LOGDOCTOR, clean_env, need_module

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")

WATCH = "import logdoctor; logdoctor.watch()"
STALL = [*LOGDOCTOR, "run", "--stall", "10m", "--"]
PRELUDE = """
import os, resource, signal, sys, time
def own_files():
    '''Open the job's own file on every descriptor that logdoctor might have used.'''
    resource.setrlimit(resource.RLIMIT_NOFILE, (2048, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    os.closerange(3, 2048)
    descriptor = os.open("data", os.O_RDWR | os.O_CREAT | os.O_APPEND)
    for number in range(4, 1100):
        os.dup2(descriptor, number)
def count_own_files():
    return sum(os.path.realpath(f"/proc/self/fd/{n}").endswith("/data") for n in range(3, 1100))
"""
JOBS = {
    "reuses descriptors": """
own_files()
os.environ["XLA_FLAGS"] = "--xla_dump_to=/tmp"
os.kill(os.getpid(), signal.SIGURG)
if not os.fork():
    print("child", count_own_files(), flush=True)
    os._exit(0)
os.wait()
print("parent", count_own_files())
""",
    "redirects its output": """
descriptor = os.open("data", os.O_WRONLY | os.O_CREAT)
os.dup2(descriptor, 1); os.dup2(descriptor, 2)
class Late:
    def __del__(self, write=os.write): write(2, b"at the very end")
late = Late()
""",
    "daemonises": """
if os.fork(): sys.exit()
os.setsid()
if os.fork(): os._exit(0)
own_files()
os.dup2(3, 2)
print("daemon", count_own_files())
""",
    "forks": """
import multiprocessing
def show(): print(sorted(os.listdir("/proc/self/fd")), len(os.listdir("/proc/self/task")), flush=True)
if not os.fork():
    show()
    masks = [int(line[7:], 16) for line in open("/proc/self/status") if line.startswith(("SigB", "SigI", "SigC"))]
    print([[n for n in signal.valid_signals() if mask >> n - 1 & 1] for mask in masks])
    sys.exit(3)
print(os.wait()[1], flush=True)
child = multiprocessing.get_context("fork").Process(target=show)
child.start(); child.join()
""",
    "execs": """
if len(sys.argv) == 1:
    print("first", flush=True)
    os.execv(sys.executable, [sys.executable, __file__, "again"])
os.execvp("sh", ["sh", "-c", "echo last >&2; ls /proc/$$/fd; exit 0"])
""",
    "handles signals": """
got = []
for number in (signal.SIGURG, *range(signal.SIGRTMIN, signal.SIGRTMAX + 1)):
    print(signal.signal(number, lambda number, _: got.append(number)))
    signal.raise_signal(number)
print(got)
""",
    "gevent": """
from gevent import monkey; monkey.patch_all()
import gevent
if not os.fork():
    gevent.spawn(print, "child"); gevent.wait(); sys.exit()
print(os.waitpid(-1, 0)[1])
""",
    "eventlet": """
import warnings; warnings.simplefilter("ignore")
import eventlet; eventlet.monkey_patch()
if not os.fork():
    eventlet.spawn(print, "child").wait()
    print(eventlet.hubs.get_hub().get_timers_count()); sys.exit()
print(os.wait()[1])
""",
}


def run_job(source, folder, wrapper=(), python=sys.executable):
    """Return the job's exit status, stdout, stderr, and what its `data` file holds."""
    folder.mkdir()
    (folder / "job.py").write_text(source)
    (folder / "data").touch()
    command = [*wrapper, python, "job.py"]
    done = subprocess.run(command, capture_output=True, cwd=folder, env=clean_env(), timeout=120)
    return done.returncode, done.stdout, done.stderr, (folder / "data").read_bytes()


@pytest.mark.parametrize("name", JOBS)
def test_a_watched_job_behaves_as_an_unwatched_one(name, tmp_path):
    if name in ("gevent", "eventlet"):
        need_module(name)
    source = PRELUDE + JOBS[name]
    unwatched = run_job(source, tmp_path / "unwatched")
    assert unwatched[0] == 0 and any(unwatched[1:])
    assert run_job(WATCH + source, tmp_path / "watch") == unwatched
    assert run_job(source, tmp_path / "stall", STALL) == unwatched


@pytest.mark.parametrize("library", ["gevent", "eventlet"])
def test_watch_after_monkey_patching(library, tmp_path):
    need_module(library)
    source = PRELUDE + JOBS[library].replace("if not os.fork", f"{WATCH}\nif not os.fork") + "1/0"
    status, stdout, stderr, _ = run_job(source, tmp_path / "job")
    assert (status, stdout[:6], stderr.count(b"=== logdoctor report")) == (1, b"child\n", 1)


@pytest.mark.parametrize("python", other_pythons())
def test_a_fork_gets_no_warning_about_threads(python, tmp_path):
    source = "import os\nfor _ in range(20):\n    os.fork() or os._exit(0)\n    os.wait()"
    assert run_job(source, tmp_path / "job", STALL, python) == (0, b"", b"", b"")


# poll() returns 1 once stdin has input. After any signal handler it returns -1, and never restarts.
HOLDS_THE_GIL = """
import ctypes, select, struct
stdin = ctypes.create_string_buffer(struct.pack("ihh", 0, select.POLLIN, 0))
def hang(): print(ctypes.PyDLL(None).poll(stdin, ctypes.c_ulong(1), -1))
hang()
"""
SET_ALL_HANDLERS = "for n in range(signal.SIGRTMIN, signal.SIGRTMAX + 1): signal.signal(n, print)\nsignal.signal(signal.SIGURG, print)\n"


@pytest.mark.parametrize(
    ("setup", "has_stack"),
    [("os.fork() or os._exit(0)\n", True), ("own_files()\n", False), (SET_ALL_HANDLERS, False)],
    ids=["plain", "own files", "own handlers"],
)
def test_asking_for_stacks_disturbs_no_native_call(setup, has_stack, tmp_path):
    (tmp_path / "job.py").write_text(PRELUDE + setup + HOLDS_THE_GIL)
    (tmp_path / "data").touch()
    command = [*LOGDOCTOR, "run", "--stall", "1s", "--", sys.executable, "job.py"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, cwd=tmp_path, env=clean_env(), **pipes) as process:
        report = read_until(process.stderr, b"end of logdoctor report")
        stdout, _ = process.communicate(b"\n", timeout=120)
    assert (process.returncode, stdout, (tmp_path / "data").read_bytes()) == (0, b"1\n", b"")
    assert (b" in hang" in report) == has_stack


def test_a_job_that_closed_its_descriptors_still_shows_its_stack(tmp_path):
    wrapper = [*LOGDOCTOR, "run", "--stall", "1s", "--stop-on", "stalled", "--"]
    source = f"{PRELUDE}own_files()\ndef hang(): time.sleep(600)\nhang()"
    _, _, stderr, data = run_job(source, tmp_path / "job", wrapper)
    assert (data, b" in hang" in stderr) == (b"", True)


def test_the_reader_gets_eof_when_the_script_closes_stdout():
    command = [
        sys.executable,
        "-c",
        f"{WATCH}\nimport os; os.write(1, b'x'); os.close(1); os.read(0, 1)",
    ]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, env=clean_env(), **pipes) as process:
        read_until(process.stdout, b"x")
        assert select.select([process.stdout], [], [], 60)[0]
        assert (os.read(process.stdout.fileno(), 1), process.poll()) == (b"", None)

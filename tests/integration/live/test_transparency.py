"""A program behaves the same bare and under `run`, apart from the report."""

import os
import re
import signal
import subprocess
import sys
from typing import NamedTuple

import pytest

from tests.integration.live.helpers import RAW, RUN, python
from tests.integration.live.terminal import Terminal
from tests.support import eventually

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")

REPORT = re.compile(rb"(?s)=== logdoctor report.*=== end of logdoctor report ===\r?\n")
ENV = {"PATH": os.environ["PATH"], "NO_COLOR": "1", "EMPTY": "", "ODD": "a=b\n\udcff"}


class Program(NamedTuple):
    command: list[str]
    signals: tuple[tuple[object, int], ...] = ()  # each is sent once the program asks for it
    launcher: str = 'exec "$@"'  # shell code that starts it


def shell(script):
    return ["sh", "-c", script]


BYTES = f"""
import os
for stream in (1, 2, 1):
    for piece in ({RAW!r}, b"\\r\\r\\n\\n\\r", bytes(range(256)) * 40, b"a line\\r\\n" * 30000):
        while piece:
            piece = piece[os.write(stream, piece):]
"""
FILES = """
import fcntl, os, stat, termios
for number in sorted(map(int, os.listdir("/proc/self/fd")))[:-1]:
    try:
        mode, flags = os.fstat(number).st_mode, fcntl.fcntl(number, fcntl.F_GETFL)
    except OSError:
        continue
    print(number, stat.S_IFMT(mode), flags & (os.O_ACCMODE | os.O_APPEND | os.O_NONBLOCK))
    if os.isatty(number):
        print(os.get_terminal_size(number), termios.tcgetattr(number))
print(os.path.sameopenfile(1, 2), os.getpgrp() == os.getsid(0))
if stat.S_ISREG(os.fstat(1).st_mode):
    os.fsync(1)
"""
COUNTING = """
import os, signal, time
got = []
for number in signal.valid_signals() - {signal.SIGKILL, signal.SIGSTOP}:
    signal.signal(number, lambda number, _: got.append(number))
for turn in range(COUNT):
    open(f"ready-{turn}", "w").close()
    while len(got) <= turn:
        time.sleep(0.01)
time.sleep(0.5)
print(got)
"""
HANDLED_NAMES = "INT TERM HUP QUIT USR1 USR2 XCPU ALRM VTALRM PWR ABRT WINCH CONT RTMIN"
HANDLED = [getattr(signal, f"SIG{name}") for name in HANDLED_NAMES.split()]
WAITING = shell("touch ready-0; exec sleep 60")


# All of the interpreter's state that a program is likely to depend on.
INTERPRETER = """
import sys
modules = sorted(name for name in sys.modules if not name.startswith("_logdoctor_probe"))
import os, signal, threading
print(sys.path, sys.flags, sys.argv, sys.excepthook is sys.__excepthook__, list(os.environ.items()))
print([name for name in modules if name not in (*sys.builtin_module_names, "__future__", "_posixsubprocess")])
print(getattr(sys.modules.get("sitecustomize"), "__file__", None), getattr(sys, "customized", None))
print(len(os.listdir("/proc/self/task")), [line for line in open("/proc/self/status") if line.startswith(("SigB", "SigI", "SigC"))])
"""
CHILDREN = """
import multiprocessing, os, subprocess, sys
os.putenv("ONLY_IN_C", "1")
show = "import os; print(list(os.environ.items()), flush=True)"
for options in ({}, {"close_fds": False}, {"env": {"PYTHONPATH": ""}}):
    for command in (["/usr/bin/env"], [sys.executable, "-c", show], [sys.executable, "-E", "-c", show]):
        subprocess.run(command, **options)
child = multiprocessing.get_context("spawn").Process(target=exec, args=(show,))
child.start()
child.join()
"""
WITH_OWN_HOOK = 'PYTHONPATH=/dev/null:"$(cd .. && pwd)/own" exec "$@"'


def counting(send):
    source = COUNTING.replace("COUNT", str(len(HANDLED)))
    return Program(python(source), tuple((send, number) for number in HANDLED))


PROGRAMS = {
    "bytes": Program(python(BYTES)),
    "order": Program(shell("for i in $(seq 300); do echo out$i; echo err$i >&2; done")),
    "arguments": Program(["printf", "[%s]\n", "", "--help", "a b", "\udcff", "--"]),
    "environment": Program(["env"]),
    "interpreter": Program(python(INTERPRETER)),
    "own sitecustomize": Program(python(INTERPRETER), launcher=WITH_OWN_HOOK),
    "empty PYTHONPATH": Program(python(INTERPRETER), launcher='PYTHONPATH= exec "$@"'),
    "python -I": Program([sys.executable, "-uI", "-c", INTERPRETER]),
    "python -S": Program([sys.executable, "-X", "utf8", "-S", "-c", INTERPRETER]),
    "children": Program(python(CHILDREN)),
    "exception": Program(python("import os; os.environ['XLA_FLAGS'] = 1")),
    "open files": Program(python(FILES), launcher='exec "$@" 7</dev/zero 9>>extra'),
    "closed stdin": Program(shell("ls /proc/$$/fd"), launcher='exec "$@" <&-'),
    "closed stderr": Program(shell("ls /proc/$$/fd"), launcher='exec "$@" 2>&-'),
    "signal state": Program(["grep", "-E", "^(Sig(Blk|Ign)|Umask)", "/proc/self/status"]),
    "inherited signal state": Program(
        ["grep", "-E", "^Sig(Blk|Ign)", "/proc/self/status"],
        launcher='exec env --ignore-signal=HUP,INT,CHLD --block-signal=USR2 "$@"',
    ),
    "script without #!": Program(["./plain", "x"], launcher='exec env "$@"'),
    "signals to the group": counting(os.killpg),
    "signals to the process": counting(os.kill),
    "exit status": Program(shell("echo bye >&2; exit 42")),
    "segfault": Program(shell("kill -SEGV $$")),
    "SIGTERM": Program(WAITING, ((os.kill, signal.SIGTERM),)),
    "Ctrl-C": Program(WAITING, ((os.killpg, signal.SIGINT),)),
}


def send_signals(program, process, folder):
    for turn, (send, number) in enumerate(program.signals):
        eventually((folder / f"ready-{turn}").exists)
        send(process.pid, number)


def on_a_terminal(command, program, folder):
    with Terminal(command, cwd=folder, env=ENV) as terminal:
        send_signals(program, terminal.process, folder)
        return terminal.wait(), terminal.shown


def with_streams(command, program, folder, **streams):
    process = subprocess.Popen(
        command,
        cwd=folder,
        env=ENV,
        stdin=subprocess.DEVNULL,
        start_new_session=True,
        **streams,
    )
    send_signals(program, process, folder)
    outputs = process.communicate(timeout=120)
    return process.returncode, *filter(None, outputs)


def into_one_file(command, program, folder):
    with (folder / "log").open("wb") as log:
        (status,) = with_streams(command, program, folder, stdout=log, stderr=log)
    return status, (folder / "log").read_bytes()


def into_one_pipe(command, program, folder):
    return with_streams(command, program, folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)


def into_two_pipes(command, program, folder):
    return with_streams(command, program, folder, stdout=subprocess.PIPE, stderr=subprocess.PIPE)


def observe(setting, program, wrapper, folder):
    folder.mkdir()
    (folder.parent / "own").mkdir(exist_ok=True)
    (folder.parent / "own/sitecustomize.py").write_text("import sys; sys.customized = __name__")
    (folder / "plain").write_text('echo "$0" "$1"\n')
    (folder / "plain").chmod(0o755)
    # The working directory is all that differs.
    launcher = ["sh", "-c", f"unset PWD; {program.launcher}", "sh"]
    status, *outputs = setting([*launcher, *wrapper, *program.command], program, folder)
    return status, [rest for output in outputs if (rest := REPORT.sub(b"", output))]


@pytest.mark.parametrize("setting", [on_a_terminal, into_one_file, into_one_pipe, into_two_pipes])
@pytest.mark.parametrize("name", PROGRAMS)
def test_bare_and_under_run(name, setting, tmp_path):
    status, outputs = observe(setting, PROGRAMS[name], [], tmp_path / "bare")
    assert status or outputs
    if status < 0 and status != -signal.SIGINT:
        status = 128 - status  # as a shell gives it
    assert observe(setting, PROGRAMS[name], RUN, tmp_path / "wrapped") == (status, outputs)

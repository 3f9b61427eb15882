"""Interactive jobs under `run`, on a real terminal."""

import shlex
import termios

import pytest

from tests.integration.live.helpers import RUN, python
from tests.integration.live.terminal import Terminal
from tests.support import CUBLAS, eventually, need_program

LOCAL_FLAGS = 3


def is_raw(terminal):
    return not termios.tcgetattr(terminal.device)[LOCAL_FLAGS] & termios.ICANON


def test_ctrl_c_ends_a_shell_loop():
    job = shlex.join([*RUN, "sh", "-c", "echo started $0; exec sleep 60"])
    with Terminal(["bash", "-c", f"for i in 1 2; do {job} $i; done"]) as terminal:
        terminal.expect(b"started 1")
        terminal.type(b"\x03")
        terminal.expect(b"interrupted")
        assert terminal.wait() == -2
        assert b"started 2" not in terminal.shown


@pytest.mark.parametrize("pager", ["less", "more"])
def test_a_pager_gets_its_keys_and_gives_the_terminal_back(pager):
    need_program(pager)
    with Terminal([*RUN, "sh", "-c", f"seq 500 | {pager}; echo ended"]) as terminal:
        before = termios.tcgetattr(terminal.device)
        terminal.expect(b"22\r\n")
        eventually(lambda: is_raw(terminal))
        terminal.type(b" ")
        terminal.expect(b"40\r\n")
        terminal.type(b"q")
        terminal.expect(b"ended")
        assert (terminal.wait(), termios.tcgetattr(terminal.device)) == (0, before)


def test_curses_sets_its_modes_on_stdout_and_reads_stdin():
    source = (
        "import curses\n"
        "def main(screen): screen.addstr('press'); return screen.getkey() + screen.getkey()\n"
        "print('got', curses.wrapper(main))"
    )
    with Terminal([*RUN, *python(source)]) as terminal:
        terminal.expect(b"press")
        terminal.type(b"xy")
        terminal.expect(b"got xy\r\n")


def test_a_prompt_and_a_password():
    source = "import getpass; print(input('name? '), len(getpass.getpass('secret? ')))"
    with Terminal([*RUN, *python(source)]) as terminal:
        terminal.expect(b"name? ")
        terminal.type(b"ada\n")
        terminal.expect(b"secret? ")
        terminal.type(b"hunter\n")
        terminal.expect(b"ada 6")
        assert b"hunter" not in terminal.shown


def test_what_is_typed_ahead_is_left_for_the_shell(tmp_path):
    job = shlex.join([*RUN, "sh", "-c", "echo started; until [ -e go ]; do sleep 0.1; done"])
    with Terminal(["sh", "-c", f"{job}; read line; echo got $line"], cwd=tmp_path) as terminal:
        terminal.expect(b"started")
        terminal.type(b"next\n")
        terminal.expect(b"next")
        (tmp_path / "go").touch()
        terminal.expect(b"got next")


def test_after_a_resize_the_job_reads_the_new_width():
    source = (
        "import os, signal\n"
        "signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGWINCH])\n"
        "while True:\n"
        "    print(os.get_terminal_size(2).columns, 'wide'); signal.sigwait([signal.SIGWINCH])"
    )
    with Terminal([*RUN, *python(source)]) as terminal:
        terminal.expect(b"80 wide")
        for columns in range(100, 110):
            terminal.resize(columns)
            terminal.expect(b"%d wide" % columns)


def test_ctrl_z_and_fg():
    job = shlex.join([*RUN, *python("print('started'.upper()); print(input() * 2); exit(7)")])
    with Terminal(["bash", "--norc", "-i"]) as terminal:
        terminal.type(f"{job}\n".encode())
        terminal.expect(b"STARTED")
        terminal.type(b"\x1a")
        terminal.expect(b"Stopped")
        terminal.type(b"fg; echo status $?\n")
        terminal.expect(b"exit(7)")
        terminal.type(b"ab\n")
        terminal.expect(b"abab")
        terminal.expect(b"status 7")


def test_an_error_on_stdout_is_seen():
    with Terminal([*RUN, *python(f"print({CUBLAS!r}); exit(1)")]) as terminal:
        terminal.expect(b"no-headroom")

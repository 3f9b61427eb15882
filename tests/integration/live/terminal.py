"""A real terminal, with a program in its foreground."""

import contextlib
import fcntl
import os
import select
import signal
import struct
import subprocess
import termios

from tests.support import clean_env


class Terminal:
    def __init__(self, command, **options):
        self.screen, self.device = os.openpty()
        self.resize(80)
        self.shown = b""
        self._seen = 0

        def prepare():
            fcntl.ioctl(0, termios.TIOCSCTTY, 0)

        streams = dict.fromkeys(("stdin", "stdout", "stderr"), self.device)
        options = {"env": clean_env(TERM="xterm", PS1="$ ", HISTFILE=""), **streams, **options}
        self.process = subprocess.Popen(
            command, start_new_session=True, preexec_fn=prepare, **options
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with contextlib.suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        os.close(self.screen)
        os.close(self.device)

    def resize(self, columns):
        fcntl.ioctl(self.screen, termios.TIOCSWINSZ, struct.pack("4H", 24, columns, 0, 0))

    def type(self, keys: bytes):
        os.write(self.screen, keys)

    def expect(self, wanted: bytes):
        """Wait until `wanted` is shown after the text that was last expected."""
        while (place := self.shown.find(wanted, self._seen)) < 0:
            assert self._read(60), f"only got {self.shown[-300:]!r}"
        self._seen = place + len(wanted)

    def wait(self) -> int:
        while self.process.poll() is None:
            self._read(0.05)
        while self._read(0):
            pass
        return self.process.returncode

    def _read(self, timeout) -> bool:
        is_ready = bool(select.select([self.screen], [], [], timeout)[0])
        self.shown += os.read(self.screen, 1 << 16) if is_ready else b""
        return is_ready

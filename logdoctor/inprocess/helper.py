"""Start a helper process from inside a job, and send it requests. `helper_server` answers them.

The job may close or reuse any descriptor, so it keeps none of logdoctor's: each request makes a new
connection, and the helper holds the job's original streams while they are redirected.

This module uses `posix` and `_socket` directly. The job's folder may shadow `subprocess` and
`socket`, and gevent replaces functions in those and in `os`.
"""

from __future__ import annotations

import _socket
import os
import posix
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

REDIRECT, RESTORE = "redirect", "restore"
STREAMS = (1, 2)
MAX_MESSAGE_BYTES = 16 << 10
DESCRIPTOR_BYTES = 4
# These configure the installation and the terminal. Other PYTHON* variables are meant for the job.
KEPT_VARIABLES = (
    *("PYTHONHOME", "PYTHONNOUSERSITE", "PYTHONPLATLIBDIR", "PYTHONUSERBASE"),
    *("PYTHONDONTWRITEBYTECODE", "PYTHONIOENCODING", "PYTHONUTF8"),
)
# The helper's import path is the standard library, logdoctor's own folder and the installed
# packages. The job's additions come last: they may hold a dependency, but must not shadow one.
BOOTSTRAP = """
import sys
sys.path[:] = [*filter(None, sys.path), sys.argv[1]]
import os, site
os.closerange(3, max(map(int, os.listdir("/dev/fd"))) + 1)
site.main()
sys.path += [entry for entry in sys.argv[2].split(os.pathsep) if entry and entry not in sys.path]
from logdoctor.inprocess.helper_server import main
main(*sys.argv[3:])
"""


class Helper:
    """A client of the helper process that listens on the Unix socket at `address`."""

    def __init__(self, address: str) -> None:
        self.address = address

    @classmethod
    def start(cls, module: str, arguments: Sequence[str]) -> Helper:
        """Start a helper process that runs `main(server, *arguments)` of the named module."""
        address = os.path.join(_socket_folder(), "socket")
        root = os.path.dirname(sys.modules["logdoctor"].__path__[0])
        job_paths = os.pathsep.join(entry for entry in sys.path[1:] if os.path.isabs(entry))
        pythonpath = os.environ.get("PYTHONPATH", "")
        argv = [root, job_paths, pythonpath, module, address, str(os.getpid()), *arguments]
        env = {
            name: value
            for name, value in os.environ.items()
            if name in KEPT_VARIABLES or not name.startswith("PYTHON")
        }
        try:
            pid = posix.posix_spawn(
                sys.executable,
                [sys.executable, "-S", "-c", BOOTSTRAP, *argv],
                env,
                file_actions=[(os.POSIX_SPAWN_OPEN, 0, os.devnull, os.O_RDONLY, 0)],
                setsigmask=(),
            )
            posix.waitpid(pid, 0)  # this process exits once its fork is listening
        except ChildProcessError:  # the job ignores SIGCHLD, or reaps its children itself
            pass
        finally:
            if not (is_listening := os.path.exists(address)):
                os.rmdir(os.path.dirname(address))
        if not is_listening:
            raise OSError("the helper process did not start")
        return cls(address)

    def request(self, message: str, timeout: float) -> str | None:
        """Send a request and return the reply, or None if there was none in time."""
        reply, descriptors = self._exchange(message, timeout)
        for descriptor in descriptors:
            posix.close(descriptor)
        return reply

    def redirect_streams(self, timeout: float) -> None:
        """Send this process's output through the helper."""
        self._swap_streams(REDIRECT, timeout)

    def restore_streams(self, timeout: float) -> None:
        """Undo `redirect_streams`, except for a stream that the job has since replaced itself."""
        self._swap_streams(RESTORE, timeout)

    def _swap_streams(self, command: str, timeout: float) -> None:
        identities = " ".join(map(file_identity, STREAMS))
        reply, descriptors = self._exchange(f"{command} {identities}", timeout)
        for stream, descriptor in zip(map(int, (reply or "").split()), descriptors, strict=False):
            posix.dup2(descriptor, stream, os.get_inheritable(stream))
            posix.close(descriptor)

    def _exchange(self, message: str, timeout: float) -> tuple[str | None, list[int]]:
        try:
            connection = _socket.socket(_socket.AF_UNIX)
        except OSError:
            return None, []
        try:
            connection.settimeout(timeout)
            connection.connect(self.address)
            connection.sendall(f"{message}\n".encode(), getattr(_socket, "MSG_NOSIGNAL", 0))
            ancillary_bytes = _socket.CMSG_SPACE(len(STREAMS) * DESCRIPTOR_BYTES)
            reply, attached, _, _ = connection.recvmsg(MAX_MESSAGE_BYTES, ancillary_bytes)
        except OSError:
            return None, []
        finally:
            connection.close()
        descriptors = [number for *_, data in attached for number in memoryview(data).cast("i")]
        return os.fsdecode(reply[:-1]) if reply else None, descriptors


def file_identity(descriptor: int) -> str:
    """Return a string that is equal, in any process, for descriptors of the same file or pipe."""
    try:
        status = os.fstat(descriptor)
    except OSError:
        return "closed"
    return f"{status.st_dev}:{status.st_ino}"


def _socket_folder() -> str:
    """Create a private folder. Prefer /tmp, since TMPDIR may be too long for a socket's path."""
    parent = "/tmp" if os.access("/tmp", os.W_OK) else os.environ.get("TMPDIR", "/tmp")
    folder = os.path.join(os.path.abspath(parent), f"logdoctor-{os.urandom(6).hex()}")
    os.mkdir(folder, 0o700)
    return folder

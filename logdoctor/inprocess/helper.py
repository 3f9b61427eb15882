"""The job's side of a helper process. `helper_server` is the other side.

The job keeps no descriptor of logdoctor's, since it may close or reuse any. It connects anew for
each request, and the helper keeps the streams that it has replaced. This file imports only what is
built into Python: the job's folder may shadow other modules, and gevent replaces their functions.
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
MAX_MESSAGE = 16 << 10
INT_SIZE = 4
# These are about the installation and the terminal. Python's other variables are meant for the job.
KEPT_VARIABLES = (
    *("PYTHONHOME", "PYTHONNOUSERSITE", "PYTHONPLATLIBDIR", "PYTHONUSERBASE"),
    *("PYTHONDONTWRITEBYTECODE", "PYTHONIOENCODING", "PYTHONUTF8"),
)
# The import path is the standard library, logdoctor's own folder, the installed packages, and only
# then what the job has added, which may be where a dependency is.
START = """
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
    def __init__(self, address: str) -> None:
        self.address = address

    @classmethod
    def start(cls, module: str, arguments: Sequence[str]) -> Helper:
        """The module's `main` gets a `Server`, and then `arguments`."""
        address = os.path.join(_socket_folder(), "socket")
        root = os.path.dirname(sys.modules["logdoctor"].__path__[0])
        added = os.pathsep.join(entry for entry in sys.path[1:] if os.path.isabs(entry))
        words = [root, added, os.environ.get("PYTHONPATH", ""), module, address, str(os.getpid())]
        env = {
            name: value
            for name, value in os.environ.items()
            if name in KEPT_VARIABLES or not name.startswith("PYTHON")
        }
        try:
            pid = posix.posix_spawn(
                sys.executable,
                [sys.executable, "-S", "-c", START, *words, *arguments],
                env,
                file_actions=[(os.POSIX_SPAWN_OPEN, 0, os.devnull, os.O_RDONLY, 0)],
                setsigmask=(),
            )
            posix.waitpid(pid, 0)  # it ends once the helper is listening
        except ChildProcessError:  # the job ignores SIGCHLD, or reaps its children itself
            pass
        finally:
            if not (is_listening := os.path.exists(address)):
                os.rmdir(os.path.dirname(address))
        if not is_listening:
            raise OSError("its helper process did not start")
        return cls(address)

    def ask(self, request: str, timeout: float) -> str | None:
        """The answer, or None if none came in time."""
        answer, descriptors = self._exchange(request, timeout)
        for descriptor in descriptors:
            posix.close(descriptor)
        return answer

    def swap_streams(self, request: str, timeout: float) -> None:
        """`REDIRECT` or `RESTORE`. The helper passes over a stream that the job has replaced."""
        identities = " ".join(map(identity_of, STREAMS))
        answer, descriptors = self._exchange(f"{request} {identities}", timeout)
        for stream, descriptor in zip(map(int, (answer or "").split()), descriptors, strict=False):
            posix.dup2(descriptor, stream, os.get_inheritable(stream))
            posix.close(descriptor)

    def _exchange(self, request: str, timeout: float) -> tuple[str | None, list[int]]:
        try:
            connection = _socket.socket(_socket.AF_UNIX)
        except OSError:
            return None, []
        try:
            connection.settimeout(timeout)
            connection.connect(self.address)
            connection.sendall(f"{request}\n".encode(), getattr(_socket, "MSG_NOSIGNAL", 0))
            room = _socket.CMSG_SPACE(len(STREAMS) * INT_SIZE)
            answer, attached, _, _ = connection.recvmsg(MAX_MESSAGE, room)
        except OSError:
            return None, []
        finally:
            connection.close()
        descriptors = [number for *_, data in attached for number in memoryview(data).cast("i")]
        return os.fsdecode(answer[:-1]) if answer else None, descriptors


def identity_of(descriptor: int) -> str:
    try:
        status = os.fstat(descriptor)
    except OSError:
        return "closed"
    return f"{status.st_dev}:{status.st_ino}"


def _socket_folder() -> str:
    """A socket's path has to be short, which one under TMPDIR may not be."""
    parent = "/tmp" if os.access("/tmp", os.W_OK) else os.environ.get("TMPDIR", "/tmp")
    folder = os.path.join(os.path.abspath(parent), f"logdoctor-{os.urandom(6).hex()}")
    os.mkdir(folder, 0o700)
    return folder

"""A kernel's folder. One that is still there after its process has gone tells how that died."""

from __future__ import annotations

import contextlib
import hashlib
import json
import os
import socket
import stat
import tempfile
import time
from dataclasses import asdict, dataclass
from pathlib import Path

import psutil

from logdoctor.live.probe_folder import remove_folder
from logdoctor.probe.journal import new_folder

STATE = "kernel.json"
VERSION = 1  # of the folder's layout
KEPT_FOR = 7 * 24 * 3600


@dataclass(frozen=True)
class Kernel:
    pid: int
    created: float
    cell: str | None = None  # that is running
    version: int = VERSION

    def save_in(self, folder: Path) -> None:
        with contextlib.suppress(OSError):
            (folder / STATE).write_text(json.dumps(asdict(self)))

    @property
    def is_alive(self) -> bool:
        with contextlib.suppress(psutil.Error):
            process = psutil.Process(self.pid)
            is_same = abs(process.create_time() - self.created) < 2  # the clock may be adjusted
            return is_same and process.status() != psutil.STATUS_ZOMBIE
        return False


def open_kernel_folder() -> Path:
    return Path(new_folder(str(_home()), _notebook_key()))


def dead_kernels() -> list[tuple[Path, Kernel]]:
    """Those of this notebook, oldest first. It also removes what nobody has come back for."""
    found = []
    for folder in _home().iterdir():
        with contextlib.suppress(OSError, TypeError, ValueError):
            changed = (folder / STATE).stat().st_mtime
            kernel = Kernel(**json.loads((folder / STATE).read_text()))
            if kernel.version != VERSION or kernel.is_alive:
                continue
            if time.time() > changed + KEPT_FOR:
                remove_folder(str(folder))
            elif folder.name.startswith(_notebook_key()):
                found.append((changed, folder, kernel))
    return [(folder, kernel) for _, folder, kernel in sorted(found, key=lambda each: each[0])]


def _notebook_key() -> str:
    """Jupyter names the notebook to its kernel. Elsewhere the working directory has to do."""
    name = os.environ.get("JPY_SESSION_NAME") or Path.cwd()
    return hashlib.sha256(os.fsencode(f"{socket.gethostname()}:{name}")).hexdigest()[:16] + "-"


def _home() -> Path:
    home = Path(tempfile.gettempdir(), f"logdoctor-kernels-{os.getuid()}")
    home.mkdir(mode=0o700, exist_ok=True)
    status = home.lstat()
    is_private = status.st_uid == os.getuid() and not status.st_mode & 0o077
    if not (stat.S_ISDIR(status.st_mode) and is_private):
        raise OSError(f"{home} is not this user's own private folder")
    return home

"""Each kernel's state folder. A leftover folder means that the kernel crashed.

The folder is a stored format (layout version 1), which later releases must still read:

    kernel.json   a `KernelState`
    journal       the variables that the notebook set; see `probe.journal`
    cell.log      native stderr of the current cell
    earlier.log   native stderr of the cells before it
    oom-kills     the number of OOM kills during the last cell, written after a crash
"""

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

from logdoctor.probe.journal import new_folder, remove_folder

STATE_FILE = "kernel.json"
CELL_LOG = "cell.log"
EARLIER_CELLS_LOG = "earlier.log"
OOM_KILLS_FILE = "oom-kills"
LAYOUT_VERSION = 1
MAX_AGE_S = 7 * 24 * 3600


@dataclass(frozen=True)
class KernelState:
    pid: int
    created: float  # the process's start time, since a PID can be reused
    cell: str | None = None  # the running cell, such as "cell In[3]"
    version: int = LAYOUT_VERSION

    def save(self, folder: Path) -> None:
        with contextlib.suppress(OSError):
            (folder / STATE_FILE).write_text(json.dumps(asdict(self)))

    @property
    def is_alive(self) -> bool:
        with contextlib.suppress(psutil.Error):
            process = psutil.Process(self.pid)
            is_same = abs(process.create_time() - self.created) < 2  # the clock may be adjusted
            return is_same and process.status() != psutil.STATUS_ZOMBIE
        return False


def create_kernel_folder() -> Path:
    return Path(new_folder(str(_kernels_folder()), _notebook_key()))


def find_crashed_kernels() -> list[tuple[Path, KernelState]]:
    """Return this notebook's crashed kernels, oldest first. Delete any notebook's expired ones."""
    found = []
    for folder in _kernels_folder().iterdir():
        with contextlib.suppress(OSError, TypeError, ValueError):
            modified = (folder / STATE_FILE).stat().st_mtime
            kernel = KernelState(**json.loads((folder / STATE_FILE).read_text()))
            if kernel.version != LAYOUT_VERSION or kernel.is_alive:
                continue
            if time.time() > modified + MAX_AGE_S:
                remove_folder(str(folder))
            elif folder.name.startswith(_notebook_key()):
                found.append((modified, folder, kernel))
    return [(folder, kernel) for _, folder, kernel in sorted(found, key=lambda entry: entry[0])]


def _notebook_key() -> str:
    """Return the prefix of this notebook's folders. Outside Jupyter, use the working directory."""
    name = os.environ.get("JPY_SESSION_NAME") or Path.cwd()
    return hashlib.sha256(os.fsencode(f"{socket.gethostname()}:{name}")).hexdigest()[:16] + "-"


def _kernels_folder() -> Path:
    parent = Path(tempfile.gettempdir(), f"logdoctor-kernels-{os.getuid()}")
    parent.mkdir(mode=0o700, exist_ok=True)
    status = parent.lstat()
    is_private = status.st_uid == os.getuid() and not status.st_mode & 0o077
    if not (stat.S_ISDIR(status.st_mode) and is_private):
        raise OSError(f"{parent} is not a private folder owned by this user")
    return parent

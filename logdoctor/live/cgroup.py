"""The kernel's count of processes that it killed for memory in this cgroup."""

from __future__ import annotations

import contextlib
from pathlib import Path


def oom_kill_count(root: Path = Path("/")) -> int | None:
    with contextlib.suppress(OSError):
        for entry in (root / "proc/self/cgroup").read_text().splitlines():
            _, controllers, group = entry.split(":", 2)
            if controllers and "memory" not in controllers.split(","):
                continue
            mount = root / "sys/fs/cgroup" / ("memory" if controllers else "")
            name = "memory.oom_control" if controllers else "memory.events"
            # A container sees its own group at the mount's root.
            for folder in (mount / group.lstrip("/"), mount):
                with contextlib.suppress(OSError, KeyError, ValueError):
                    rows = (folder / name).read_text().splitlines()
                    return int(dict(row.split() for row in rows)["oom_kill"])
    return None


def oom_kills_since(before: int | None, root: Path = Path("/")) -> int | None:
    """None unless the count could be read both times."""
    now = oom_kill_count(root)
    return None if before is None or now is None else now - before

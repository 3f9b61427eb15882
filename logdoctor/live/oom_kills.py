"""Read how many processes the kernel has killed in this cgroup for lack of memory."""

from __future__ import annotations

import contextlib
from pathlib import Path


def oom_kill_count(root: Path = Path("/")) -> int | None:
    """Return the count from cgroup v1 or v2, or None if it cannot be read."""
    with contextlib.suppress(OSError):
        for entry in (root / "proc/self/cgroup").read_text().splitlines():
            _, controllers, group = entry.split(":", 2)
            if not controllers:  # v2
                mount, name = root / "sys/fs/cgroup", "memory.events"
            elif "memory" in controllers.split(","):
                mount, name = root / "sys/fs/cgroup/memory", "memory.oom_control"
            else:
                continue
            # A container sees its own group at the mount's root.
            for folder in (mount / group.lstrip("/"), mount):
                with contextlib.suppress(OSError, KeyError, ValueError):
                    rows = (folder / name).read_text().splitlines()
                    return int(dict(row.split() for row in rows)["oom_kill"])
    return None


def oom_kills_since(before: int | None, root: Path = Path("/")) -> int | None:
    """Return the increase since an earlier count, or None if either count is unknown."""
    now = oom_kill_count(root)
    return None if before is None or now is None else now - before

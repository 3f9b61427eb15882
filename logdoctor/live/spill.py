"""A queue of bytes on disk, for output that has to wait and does not fit in memory."""

from __future__ import annotations

import shutil
import tempfile
from collections import deque
from typing import IO

MAX_SIZE = 1 << 30
MAX_SHARE_OF_FREE_SPACE = 0.25  # the job may need the same disk


class SpillFile:
    """The file is private and has no name, so it goes away with the process."""

    def __init__(self, max_size: int = MAX_SIZE) -> None:
        self._max_size = max_size
        self._file: IO[bytes] | None = None
        self._capacity = 0
        self._end = 0
        self._chunks: deque[tuple[int, int]] = deque()  # offset and size

    def __bool__(self) -> bool:
        return bool(self._chunks)

    def put(self, data: bytes) -> bool:
        """Return False if there is no room."""
        try:
            file = self._file or self._open()
            if self._end + len(data) > self._capacity:
                return False
            file.seek(self._end)
            if file.write(data) != len(data):
                return False
        except OSError:
            return False
        self._chunks.append((self._end, len(data)))
        self._end += len(data)
        return True

    def take(self) -> bytes:
        """Return the oldest chunk."""
        assert self._file
        offset, size = self._chunks.popleft()
        self._file.seek(offset)
        data = self._file.read(size)
        if not self._chunks:
            self.clear()
        return data

    def clear(self) -> None:
        if self._file:
            self._file.close()
        self._file, self._end = None, 0
        self._chunks.clear()

    def _open(self) -> IO[bytes]:
        free = shutil.disk_usage(tempfile.gettempdir()).free
        self._capacity = min(self._max_size, int(free * MAX_SHARE_OF_FREE_SPACE))
        self._file = tempfile.TemporaryFile(prefix="logdoctor-", buffering=0)  # noqa: SIM115
        return self._file

import os
import select
import sys

import psutil

from tests.support import LOGDOCTOR, eventually

RUN = [*LOGDOCTOR, "run", "--"]
RAW = b"half a line\r 10%|#\r\xff\xfe\0\x1b[31m not UTF-8 \r\n"
FLOOD = b"step 1: loss=0.5 and some more words to fill the line\n" * 800_000  # more than any buffer


def python(source):
    return [sys.executable, "-c", source]


def read_until(stream, wanted: bytes) -> bytes:
    descriptor = stream if isinstance(stream, int) else stream.fileno()
    seen = b""
    while wanted not in seen:
        assert select.select([descriptor], [], [], 60)[0], f"only got {seen[-300:]!r}"
        data = os.read(descriptor, 1 << 16)
        assert data, f"it ended after {seen[-300:]!r}"
        seen += data
    return seen


def analysis_process(process) -> psutil.Process:
    def find():
        children = psutil.Process(process.pid).children()
        return next((each for each in children if "live.child" in " ".join(each.cmdline())), None)

    return eventually(find)


def site_rule(folder, body):
    folder.mkdir()
    (folder / "local.py").write_text(body)
    (folder / "local.j2").touch()
    return folder

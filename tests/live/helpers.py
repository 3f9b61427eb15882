import os
import select
import sys

import psutil

from tests.support import CUBLAS, LOGDOCTOR, eventually

RUN = [*LOGDOCTOR, "run", "--"]
RAW = b"half a line\r 10%|#\r\xff\xfe\0\x1b[31m not UTF-8 \r\n"
FAILING = f'{CUBLAS}Traceback (most recent call last):\n  File "a.py", line 1, in <module>\njaxlib.xla_extension.XlaRuntimeError: INTERNAL: Attempting to perform BLAS operation using StreamExecutor without BLAS support\n'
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


def short_waits(folder):
    """Options for a site rule that shortens the analysis's waits from tens of seconds to two."""
    body = (
        "from logdoctor.live import fallback, herald\n"
        "herald.IDLE_AFTER_FATAL_S = fallback.UNCLEAR_WAIT_S = 2\n"
        "def diagnose(case): pass"
    )
    return ["--rules", site_rule(folder / "rules", body)]

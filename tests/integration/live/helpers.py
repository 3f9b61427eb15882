"""Helpers for tests that run logdoctor beside a live job."""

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


def worker_process(process) -> psutil.Process:
    def find():
        children = psutil.Process(process.pid).children()
        return next(
            (child for child in children if "live.worker" in " ".join(child.cmdline())), None
        )

    return eventually(find)


def site_rule(folder, body):
    folder.mkdir()
    (folder / "local.py").write_text(body)
    (folder / "local.j2").touch()
    return folder


def mark_when_watching(folder, setup=""):
    """Return options that make the worker create `folder/watching` once it has checked the job.

    A worker can take seconds to start on a busy machine. Loading the rule is no sign that it has,
    since `run` also loads the rules to validate them.
    """
    body = f"""{setup}
from logdoctor.live.watcher import Watcher
def check_and_mark(self, check=Watcher.check):
    check(self)
    open({str(folder / "watching")!r}, "w").close()
Watcher.check = check_and_mark
def diagnose(case): pass
"""
    return ["--rules", str(site_rule(folder / "rules", body))]


def wait_until_watched(folder):
    """Return Python source that waits for the file of `mark_when_watching`."""
    marker = str(folder / "watching")
    return f"import os, time\nwhile not os.path.exists({marker!r}): time.sleep(0.05)\n"


def short_waits(folder):
    """Like `mark_when_watching`, and also cut the worker's long waits to two seconds."""
    setup = (
        "from logdoctor.live import alerts, confirmation\n"
        "alerts.IDLE_AFTER_FATAL_S = confirmation.LONG_WAIT_S = 2"
    )
    return mark_when_watching(folder, setup)

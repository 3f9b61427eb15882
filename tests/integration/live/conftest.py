import contextlib
import os
import signal
import subprocess

import pytest

from tests.support import LOGDOCTOR, clean_env


@pytest.fixture
def start():
    """Start logdoctor in its own process group, and kill what is left of the group afterwards."""
    started = []

    def launch(*arguments, **options):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        options = {"env": clean_env(), "start_new_session": True, "bufsize": 0, **pipes, **options}
        started.append(subprocess.Popen([*LOGDOCTOR, *map(str, arguments)], **options))
        return started[-1]

    yield launch
    for process in started:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()

import contextlib
import re
import subprocess

import pytest

from tests.support import LOGDOCTOR, clean_env


@contextlib.contextmanager
def serving(*options, env=None):
    command = [*LOGDOCTOR, "serve", "--port", "0", *options]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, env=env or clean_env()
    ) as process:
        try:
            yield re.search(r"http://\S+", process.stdout.readline())[0]
        finally:
            process.terminate()
        assert process.stdout.read() == "", "the server must log nothing"


@pytest.fixture(scope="session")
def server():
    with serving() as address:
        yield address

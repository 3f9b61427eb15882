import sys

import pytest

from tests.integration.live.conftest import start  # noqa: F401
from tests.support import cli, first_report


@pytest.fixture
def run(tmp_path):
    """Run source code as `job.py` under `logdoctor run`. Return the JSON report and stderr."""

    def run_job(source, *options, env=None, command=(sys.executable, "job.py")):
        (tmp_path / "job.py").write_text(source)
        done = cli("run", "--report", "r.json", *options, "--", *command, env=env, cwd=tmp_path)
        return first_report((tmp_path / "r.json").read_text()), done.stderr.decode()

    return run_job

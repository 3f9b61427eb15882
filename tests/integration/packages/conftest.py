import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import need_module, unavailable


@pytest.fixture(scope="session")
def uv():
    """Installing and resolving need the package index, so they run only where CI asks for all."""
    if not os.environ.get("LOGDOCTOR_REQUIRE_ALL"):
        unavailable("downloads packages: set LOGDOCTOR_REQUIRE_ALL=1, as CI does")
    need_module("uv")
    return str(Path(sys.executable).with_name("uv"))


@pytest.fixture(scope="session")
def libtpu(uv):
    """Skip, even in CI, if the package index refuses libtpu. Any other failure is an error."""
    done = subprocess.run(
        [uv, "pip", "compile", "-q", "--no-deps", "-"],
        input="libtpu",
        capture_output=True,
        text=True,
    )
    if done.returncode and "403 Forbidden" in done.stderr:
        pytest.skip("the package index refuses libtpu (403 Forbidden)")
    assert done.returncode == 0, done.stderr

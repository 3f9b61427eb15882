"""`import logdoctor` runs before `sys.path` is isolated from the job's modules."""

import subprocess
import sys

from tests.support import ROOT


def test_importing_the_package_imports_nothing_that_a_job_could_shadow():
    script = (
        "import sys; before = set(sys.modules); import logdoctor; print(*set(sys.modules) - before)"
    )
    imported = subprocess.check_output([sys.executable, "-S", "-c", script], cwd=ROOT, text=True)
    assert imported.split() == ["logdoctor"]

import subprocess
import sys

from tests.support import clean_env

IPYTHON = [sys.executable, "-m", "IPython", "--simple-prompt", "--no-banner", "--colors=nocolor"]


def run_ipython(cells, folder, *arguments, **variables):
    """Run terminal IPython with one cell on each line. `folder` is also its temporary folder."""
    env = clean_env(TMPDIR=str(folder), IPYTHONDIR=str(folder), **variables)
    command = [*IPYTHON, *arguments]
    return subprocess.run(
        command, input=cells, capture_output=True, text=True, env=env, cwd=folder, timeout=120
    )

"""Keeping the Python settings that are meant for the job away from logdoctor's own process.

The variables themselves stay as they are, so the job inherits them.
"""

from __future__ import annotations

import os
import site
import sys


def isolate() -> None:
    sys.path[:] = _own_path_first()
    if sys.warnoptions:  # PYTHONWARNINGS=error would turn a library's warning into a crash
        import warnings

        warnings.simplefilter("ignore")


def _own_path_first() -> list[str]:
    """PYTHONPATH goes last and is not dropped: a cluster module may supply a dependency."""
    standard = os.path.dirname(os.__file__)
    own = {standard, os.path.join(standard, "lib-dynload"), *site.getsitepackages()}
    own.add(os.path.dirname(sys.modules["logdoctor"].__path__[0]))
    listed = os.environ.get("PYTHONPATH")
    try:
        jobs = set(map(os.path.abspath, listed.split(os.pathsep) if listed else ())) - own
        here = {"", os.getcwd()} - own  # which `python -m` puts first
    except OSError:  # the working directory has been removed
        return sys.path
    kept = [entry for entry in sys.path if entry not in jobs | here]
    return kept + [entry for entry in sys.path if entry in jobs]


def exit_with(status: int | None) -> None:
    if sys.flags.inspect:  # under PYTHONINSPECT, SystemExit is printed and a prompt follows
        for stream in filter(None, (sys.stdout, sys.stderr)):
            stream.flush()
        os._exit(status or 0)
    sys.exit(status)

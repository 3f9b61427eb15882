"""The entry point, which isolates logdoctor from Python settings that are meant for the job.

The environment variables stay as they are, so the job inherits them. Until the import path is
fixed, the job's own modules can shadow any import, so this module starts with only the modules that
are built into Python or already loaded.
"""

import gc
import os
import site
import sys

GC_THRESHOLD = 200_000  # more objects than start-up creates, none of which are garbage


def main() -> None:
    sys.path[:] = _isolated_import_path()

    import warnings

    if sys.warnoptions:  # PYTHONWARNINGS=error would turn a library's warning into a crash
        warnings.simplefilter("ignore")

    gc.set_threshold(GC_THRESHOLD)
    from logdoctor.cli.main import main as run_cli

    run_cli()


def _isolated_import_path() -> list[str]:
    """Return `sys.path` without the working directory, and with PYTHONPATH's entries last.

    PYTHONPATH is not dropped, because a cluster module may supply a dependency through it.
    """
    stdlib = os.path.dirname(os.__file__)
    own = {stdlib, os.path.join(stdlib, "lib-dynload"), *site.getsitepackages()}
    own.add(os.path.dirname(sys.modules["logdoctor"].__path__[0]))
    pythonpath = os.environ.get("PYTHONPATH")
    entries = pythonpath.split(os.pathsep) if pythonpath else []
    try:
        from_job = {os.path.abspath(entry) for entry in entries} - own
        working_directory = {"", os.getcwd()} - own  # `python -m` puts it first
    except OSError:  # the working directory has been removed
        return sys.path
    first = [entry for entry in sys.path if entry not in from_job | working_directory]
    return first + [entry for entry in sys.path if entry in from_job]

"""A trial's Python runs this at start-up: record how it ends, then run the job's own file.

Any Python may run it, including Python 2, so it uses no newer syntax.
"""

# The job may shadow pathlib and contextlib.
# ruff: noqa: PTH100, PTH120, SIM105
import os
import sys

here = os.path.dirname(os.path.abspath(__file__))
# logdoctor's own processes use `-c`, and must pass the variables on to the job.
if getattr(sys, "argv", [""])[0] != "-c":
    entries = os.environ.pop("PYTHONPATH", "").split(os.pathsep)
    entries = [entry for entry in entries if entry != here]
    if entries:
        os.environ["PYTHONPATH"] = os.pathsep.join(entries)
    try:
        __import__("_logdoctor_waiter").fork_and_record(os.environ.pop("LOGDOCTOR_EXITS"))
    except Exception:
        pass
sys.path[:] = [entry for entry in sys.path if entry != here]

# If the job has no sitecustomize, Python ignores the ImportError.
# Keep a reference to this module, or Python 2 clears its globals.
this_module = sys.modules.pop("sitecustomize")
__import__("sitecustomize")

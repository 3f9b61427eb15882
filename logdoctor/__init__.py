"""Reads the log of a failed GPU job and says what went wrong, why, and what to set."""

from __future__ import annotations

from logdoctor.errors import LogdoctorError

TYPE_CHECKING = False  # a job under `run` would wait for the import of `typing`
if TYPE_CHECKING:
    from logdoctor.api import diagnose, diagnose_files
    from logdoctor.inprocess.script import watch
    from logdoctor.report import Report

__version__ = "0.1.0"
__all__ = ["LogdoctorError", "Report", "diagnose", "diagnose_files", "watch"]


def __getattr__(name: str) -> object:
    # Imported on first use, so that the relay of a live job starts without the analysis code.
    if name == "watch":
        from logdoctor.inprocess import script

        return script.watch
    if name in ("load_ipython_extension", "unload_ipython_extension"):
        from logdoctor.notebook import extension

        return getattr(extension, name)
    if name in __all__:
        from logdoctor import api

        return getattr(api, name)
    raise AttributeError(f"module 'logdoctor' has no attribute {name!r}")

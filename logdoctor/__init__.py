"""Read the log of a failed GPU job, and say what went wrong, why, and what to change."""

# This file imports nothing, not even `typing`. It runs before the command has isolated `sys.path`,
# when a module in the job's folder or on its PYTHONPATH can still shadow the standard library.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from logdoctor.api import diagnose, diagnose_files
    from logdoctor.errors import LogdoctorError
    from logdoctor.inprocess.script import watch
    from logdoctor.report import Report

__version__ = "0.1.0"
__all__ = ["LogdoctorError", "Report", "diagnose", "diagnose_files", "watch"]


def __getattr__(name: str) -> object:
    # Imported on first use, so that the process that relays a live job loads no analysis code.
    if name == "LogdoctorError":
        from logdoctor import errors

        return errors.LogdoctorError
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
